//! A net as bytes. `docs/training.md` gives the format, and `scripts/fit.py` writes it.

use bytemuck::{Pod, Zeroable};

use super::{DENSE, Net, WIDTH, kernel::Kernel};

const MAGIC: &[u8; 8] = b"UGOLKINN";
const VERSION: u32 = 1;
const NAME_LENGTH: usize = 32;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| "the net is cut short".into())
    }

    fn number(&mut self) -> Result<u32, String> {
        Ok(u32::from_le(bytemuck::pod_read_unaligned(self.bytes(4)?)))
    }

    fn weights<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, String> {
        let bytes = self.bytes(count.saturating_mul(size_of::<T>()))?;
        let mut rows = vec![T::zeroed(); count];
        for (weight, pair) in
            bytemuck::cast_slice_mut::<T, i16>(&mut rows).iter_mut().zip(bytes.chunks_exact(2))
        {
            *weight = i16::from_le_bytes([pair[0], pair[1]]);
        }
        Ok(rows)
    }
}

impl Net {
    /// Reads a net, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or("it is not a net of this engine")?);
        let version = reader.number()?;
        if version != VERSION {
            return Err(format!("the net has format version {version}, and this engine reads {VERSION}"));
        }
        if reader.number()? != crc32fast::hash(reader.0) {
            return Err("the net is damaged or cut short: its checksum does not match".into());
        }
        let variant = String::from_utf8_lossy(reader.bytes(NAME_LENGTH)?).trim_end_matches('\0').into();
        let [features, hints, width, dense] =
            [reader.number()?, reader.number()?, reader.number()?, reader.number()?];
        if (width as usize, dense as usize) != (WIDTH, DENSE) {
            return Err(format!("the net's layers are {width} and {dense} wide, not {WIDTH} and {DENSE}"));
        }
        let mut net = Self {
            variant,
            features: reader.weights(features as usize)?,
            dense: Box::new(Zeroable::zeroed()),
            dense_bias: [0; DENSE],
            hints: Vec::new(),
            output: [0; DENSE],
            kernel: Kernel::chosen(),
        };
        net.dense.copy_from_slice(&reader.weights(WIDTH / 2)?);
        net.dense_bias.copy_from_slice(&reader.weights(DENSE)?);
        net.hints = reader.weights(hints as usize)?;
        net.output.copy_from_slice(&reader.weights(DENSE)?);
        if reader.0.is_empty() { Ok(net) } else { Err("the net has bytes after its end".into()) }
    }
}
