//! The nets that come with the engine. Each variant has the file `FOLDER/nets/VARIANT.net`.
//!
//! A program holds them all. WebAssembly holds only their names, and is given each net when a game first
//! needs it, so that a site's visitor downloads no other game's.

macro_rules! nets {
    ($($folder:ident $variant:literal: $kind:expr $(, $field:ident: $value:expr)*;)*) => {
        #[cfg(not(target_family = "wasm"))]
        static NETS: &[(&str, &[u8])] = &[$(($variant, include_bytes!(concat!(stringify!($folder), "/nets/", $variant, ".net")))),*];
        #[cfg(target_family = "wasm")]
        static NETS: [(&str, NetSlot); [$($variant),*].len()] = [$(($variant, NetSlot::new())),*];
    };
}

crate::rules::variants!(nets);

#[cfg(not(target_family = "wasm"))]
pub(super) fn bytes(variant: &str) -> Option<&'static [u8]> {
    NETS.iter().find(|(name, _)| *name == variant).map(|&(_, bytes)| bytes)
}

#[cfg(target_family = "wasm")]
pub(super) fn bytes(variant: &str) -> Option<&'static [u8]> {
    slot(variant).map(|slot| slot.get().expect("the package loads a net before it searches").as_slice())
}

#[cfg(target_family = "wasm")]
type NetSlot = std::sync::OnceLock<Vec<u8>>;

/// Where a variant's net is to be put, if it has one.
#[cfg(target_family = "wasm")]
pub fn slot(variant: &str) -> Option<&'static NetSlot> {
    NETS.iter().find(|(name, _)| *name == variant).map(|(_, slot)| slot)
}
