//! The full tables as bytes. `docs/draughts.md` gives the format.

use super::{Blocks, Layout, Lists, OutdatedTables, Scope, Tables, blocks::BLOCK};

const MAGIC: &[u8; 8] = b"UGOLKITB";
/// Goes up with any change to the index, the entries or the rules that they follow from.
const VERSION: u32 = 2;
const TRAILER: usize = MAGIC.len() + 8;

/// The checksum covers the variant's name, so that a renamed file is refused.
fn checksum(variant: &str, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(variant.as_bytes());
    hasher.update(body);
    hasher.finalize()
}

/// What a file of tables holds, by its format version.
pub enum TableFile {
    Current(Tables),
    Outdated(OutdatedTables),
}

impl TableFile {
    /// No file for a board of this width is longer.
    pub(crate) fn most_bytes(side: usize) -> usize {
        Scope::of_files(side).map(|scope| 2 * Layout::new(side, scope).len()).max().unwrap_or(0)
    }

    /// The entries come first in the file, so that they need not be copied.
    pub fn from_bytes(variant: &str, side: usize, mut bytes: Vec<u8>) -> Result<Self, String> {
        let Some([version, stored_checksum]) = take_trailer(&mut bytes) else {
            return Err("it is cut short, or not a table of this engine".into());
        };
        let is_whole = stored_checksum == checksum(variant, &bytes);
        let file = match version {
            1 | VERSION if !is_whole => None,
            1 => read_outdated(variant, side, bytes).map(Self::Outdated),
            VERSION => read_current(side, bytes).map(Self::Current),
            version => return Err(format!("it is of format version {version}, and not {VERSION}")),
        };
        file.ok_or_else(|| format!("it is damaged, or not a table of {variant}"))
    }
}

impl Tables {
    pub fn to_bytes(&self, variant: &str) -> Vec<u8> {
        let sizes = [self.lists.needs.len(), self.lists.starts.len(), self.scope().pieces].map(|n| n as u32);
        let words = [&self.entries.starts[..], &self.lists.starts, &sizes].concat();
        let needs = self.lists.needs.as_flattened();
        let mut bytes =
            Vec::with_capacity(self.entries.bytes.len() + needs.len() + 4 * words.len() + TRAILER);
        bytes.extend(&self.entries.bytes);
        bytes.extend(needs);
        bytes.extend(words.into_iter().flat_map(u32::to_le_bytes));
        let checksum = checksum(variant, &bytes);
        bytes.extend(MAGIC);
        bytes.extend([VERSION, checksum].into_iter().flat_map(u32::to_le_bytes));
        bytes
    }
}

/// Cuts the trailer off the end, and returns the version and the checksum that it holds.
fn take_trailer(bytes: &mut Vec<u8>) -> Option<[u32; 2]> {
    let words = take_words(bytes, 2)?;
    if take(bytes, MAGIC.len())? != MAGIC {
        return None;
    }
    Some([words[0], words[1]])
}

fn read_current(side: usize, mut bytes: Vec<u8>) -> Option<Tables> {
    let [needs, lists, pieces] = take_words(&mut bytes, 3)?.try_into().ok()?;
    let scope = Scope::of_files(side).find(|scope| scope.pieces == pieces as usize)?;
    let layout = Layout::new(side, scope);
    let list_starts = take_words(&mut bytes, lists as usize)?;
    let block_starts = take_words(&mut bytes, layout.len().div_ceil(BLOCK))?;
    let needs = take_words(&mut bytes, needs as usize)?.into_iter().map(u32::to_le_bytes).collect();
    let lists = Lists { starts: list_starts, needs };
    Some(Tables { layout, entries: Blocks { bytes, starts: block_starts }, lists })
}

/// A file of version 1 has a byte for each position, so its length tells the scope.
fn read_outdated(variant: &str, side: usize, bytes: Vec<u8>) -> Option<OutdatedTables> {
    let mut layouts = Scope::of_files(side).map(|scope| Layout::new(side, scope));
    let layout = layouts.find(|layout| layout.len() == bytes.len())?;
    Some(OutdatedTables::new(variant, layout, bytemuck::cast_vec(bytes)))
}

/// Cuts so many bytes off the end.
fn take(bytes: &mut Vec<u8>, count: usize) -> Option<Vec<u8>> {
    Some(bytes.split_off(bytes.len().checked_sub(count)?))
}

fn take_words(bytes: &mut Vec<u8>, count: usize) -> Option<Vec<u32>> {
    let tail = take(bytes, count.checked_mul(4)?)?;
    Some(tail.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}
