//! The nets that come with the engine. A new one is a file `FOLDER/nets/VARIANT.net` and a row below.
//!
//! A program holds them all. WebAssembly holds only their names, and is given each net when a game first
//! needs it, so that a site's visitor downloads no other game's.

macro_rules! nets {
    ($($folder:literal / $variant:literal,)*) => {
        #[cfg(not(target_family = "wasm"))]
        static NETS: &[(&str, &[u8])] = &[$(($variant, include_bytes!(concat!($folder, "/nets/", $variant, ".net")))),*];
        #[cfg(target_family = "wasm")]
        static NETS: [(&str, Slot); [$($variant),*].len()] = [$(($variant, Slot::new())),*];
    };
}

nets! {
    "race" / "corners",
    "race" / "corners-3x4",
    "race" / "corners-4x4",
    "race" / "corners-triangle",
    "race" / "corners-diagonal",
    "race" / "corners-3x4-diagonal",
    "race" / "corners-4x4-diagonal",
    "race" / "corners-triangle-diagonal",
    "race" / "chinese-checkers",
    "race" / "chinese-checkers-15",
    "race" / "halma",
    "draughts" / "russian",
    "draughts" / "international",
    "draughts" / "brazilian",
    "draughts" / "canadian",
    "draughts" / "pool",
    "draughts" / "english",
    "draughts" / "italian",
    "draughts" / "giveaway",
    "draughts" / "antidraughts",
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn bytes(variant: &str) -> Option<&'static [u8]> {
    NETS.iter().find(|(name, _)| *name == variant).map(|&(_, bytes)| bytes)
}

#[cfg(target_family = "wasm")]
pub(super) fn bytes(variant: &str) -> Option<&'static [u8]> {
    slot(variant).map(|slot| slot.get().expect("the package loads a net before it searches").as_slice())
}

#[cfg(target_family = "wasm")]
type Slot = std::sync::OnceLock<Vec<u8>>;

/// Where a variant's net is to be put, if it has one.
#[cfg(target_family = "wasm")]
pub(crate) fn slot(variant: &str) -> Option<&'static Slot> {
    NETS.iter().find(|(name, _)| *name == variant).map(|(_, slot)| slot)
}
