//! The compression of the entries. Neighbours are much alike, so each block lists its distinct entries once, and
//! gives each position a place in that list with as few bits as will do.

pub(super) const BLOCK: usize = 256;
const WORD: usize = size_of::<u32>();

#[derive(Default)]
pub(super) struct Blocks {
    /// For each block: the bits of a place in one byte, the places, and the distinct entries.
    pub bytes: Vec<u8>,
    /// Where each block starts in `bytes`.
    pub starts: Vec<u32>,
}

impl Blocks {
    /// Appends a block, and stores each entry as `stored` gives it.
    pub fn push(&mut self, entries: impl Iterator<Item = u32>, mut stored: impl FnMut(u32) -> u32) {
        let mut distinct = Vec::new();
        let mut places = [0; BLOCK];
        for (place, entry) in places.iter_mut().zip(entries) {
            *place = distinct.iter().position(|&known| known == entry).unwrap_or(distinct.len());
            if *place == distinct.len() {
                distinct.push(entry);
            }
        }
        let width = distinct.len().next_power_of_two().ilog2() as usize;
        self.starts.push(self.bytes.len() as u32);
        self.bytes.push(width as u8);
        for eight in places.chunks(8) {
            let bits = eight.iter().rev().fold(0, |bits, &place| bits << width | place as u64);
            self.bytes.extend_from_slice(&bits.to_le_bytes()[..width]);
        }
        for entry in distinct {
            self.bytes.extend(stored(entry).to_le_bytes());
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u32> {
        let start = *self.starts.get(index / BLOCK)? as usize;
        let (&width, block) = self.bytes.get(start..)?.split_first()?;
        let width = usize::from(width.min(8));
        let word = |at: usize| Some(u32::from_le_bytes(*block.get(at..)?.first_chunk()?));
        let bit = index % BLOCK * width;
        let place = word(bit / 8)? >> (bit % 8) & ((1 << width) - 1);
        word(BLOCK / 8 * width + WORD * place as usize)
    }
}
