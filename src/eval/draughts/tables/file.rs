//! The full tables as bytes. `docs/draughts.md` gives the format.

use super::{Layout, Scope, Tables};

const MAGIC: &[u8; 8] = b"UGOLKITB";
/// Goes up with any change to the index, the entries or the rules that they follow from.
const VERSION: u32 = 1;
const TRAILER: usize = MAGIC.len() + 8;

/// The checksum covers the variant's name, so that a renamed file is refused.
fn checksum(variant: &str, entries: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(variant.as_bytes());
    hasher.update(entries);
    hasher.finalize().to_le_bytes()
}

impl Tables {
    pub fn file_sizes(side: usize) -> impl Iterator<Item = usize> {
        Scope::of_files(side).map(move |scope| Layout::new(side, scope).len() + TRAILER)
    }

    pub fn to_bytes(&self, variant: &str) -> Vec<u8> {
        let entries = bytemuck::cast_slice(&self.entries);
        [entries, MAGIC, &VERSION.to_le_bytes(), &checksum(variant, entries)].concat()
    }

    /// The entries come first in the file, so that they need not be copied. Their number tells the scope.
    pub fn from_bytes(variant: &str, side: usize, mut bytes: Vec<u8>) -> Result<Self, String> {
        let trailer = bytes.split_off(bytes.len().saturating_sub(TRAILER));
        let rest = trailer.strip_prefix(MAGIC).ok_or("it is cut short, or not a table of this engine")?;
        if !rest.starts_with(&VERSION.to_le_bytes()) {
            return Err(format!("it is not of format version {VERSION}"));
        }
        let layout = Scope::of_files(side)
            .map(|scope| Layout::new(side, scope))
            .find(|layout| layout.len() == bytes.len() && rest.ends_with(&checksum(variant, &bytes)))
            .ok_or_else(|| format!("it is damaged, or not a table of {variant}"))?;
        Ok(Self { layout, entries: bytemuck::cast_vec(bytes) })
    }
}
