//! A net as bytes. `docs/training.md` gives the format.

use std::ops::RangeInclusive;

use bytemuck::Zeroable;

use super::{
    Block, MAX_DENSE, MAX_WIDTH, Net, POLICY_OUTPUTS, PolicyLayer, Shape, Unit, WIDTH_UNIT, kernel::Kernel,
};
use crate::eval::chances::Chances;

const MAGIC: &[u8; 8] = b"UGOLKINN";
/// Version 1 had layers of 256 and 16 only, and no features for the house rules. Version 2 had no
/// chances, and version 3 no policy.
const VERSIONS: RangeInclusive<u32> = 1..=4;
const NAME_LENGTH: usize = 32;
/// The sets of layers after the perspectives. The format counts them, so that it can hold one for each phase.
const HEADS: i16 = 1;

/// How wide a perspective is, and the dense layer, and whether there is a policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub width: usize,
    pub dense: usize,
    pub has_policy: bool,
}

impl Layers {
    pub fn policy_outputs(self) -> usize {
        if self.has_policy { POLICY_OUTPUTS } else { 0 }
    }

    pub fn check(self) -> Result<Self, String> {
        let Self { width, dense, .. } = self;
        let fits = (1..=MAX_WIDTH).contains(&width) && width % WIDTH_UNIT == 0;
        if fits && [MAX_DENSE / 2, MAX_DENSE].contains(&dense) {
            return Ok(self);
        }
        Err(format!(
            "layers of {width} and {dense} do not fit: the first is 128, 256, 384 or 512 wide, and the second 16 or 32"
        ))
    }
}

/// A net as its file has it.
pub struct Weights {
    pub variant: String,
    pub shape: Shape,
    pub layers: Layers,
    pub chances: Option<Chances>,
    pub features: Vec<i16>,
    pub dense: Vec<i16>,
    pub dense_bias: Vec<i16>,
    pub hints: Vec<i16>,
    pub output: Vec<i16>,
    /// These three are empty in a net without a policy.
    pub policy: Vec<i16>,
    pub policy_bias: Vec<i16>,
    pub policy_hints: Vec<i16>,
}

impl Weights {
    pub fn zeroed(variant: &str, shape: Shape, layers: Layers) -> Self {
        let Layers { width, dense, .. } = layers;
        let outputs = layers.policy_outputs();
        Self {
            variant: variant.into(),
            shape,
            layers,
            chances: None,
            features: vec![0; shape.features * width],
            dense: vec![0; width * dense],
            dense_bias: vec![0; dense],
            hints: vec![0; shape.hints * dense],
            output: vec![0; dense],
            policy: vec![0; width * outputs],
            policy_bias: vec![0; outputs],
            policy_hints: vec![0; shape.hints * outputs],
        }
    }

    /// The layers, in the file's order.
    pub fn layers_mut(&mut self) -> [&mut Vec<i16>; 8] {
        [
            &mut self.features,
            &mut self.dense,
            &mut self.dense_bias,
            &mut self.hints,
            &mut self.output,
            &mut self.policy,
            &mut self.policy_bias,
            &mut self.policy_hints,
        ]
    }

    /// Reads a net, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let mut rest = bytes;
        let Header { variant, shape, layers, chances } = Header::read(&mut rest, true)?;
        // This is checked first, so that a false header cannot cause a huge allocation.
        if shape.features > rest.len() / layers.width || shape.hints > rest.len() / layers.dense {
            return Err(CUT_SHORT.into());
        }
        let mut weights = Self { chances, ..Self::zeroed(&variant, shape, layers) };
        for layer in weights.layers_mut() {
            *layer = shorts(&mut rest, layer.len())?;
        }
        if rest.is_empty() { Ok(weights) } else { Err("the net has bytes after its end".into()) }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut body = self.variant.clone().into_bytes();
        body.resize(NAME_LENGTH, 0);
        let sizes = [self.shape.features, self.shape.hints, self.layers.width, self.layers.dense];
        body.extend(sizes.into_iter().flat_map(|size| (size as u32).to_le_bytes()));
        // Chances that have not been fitted are stored as zeros.
        let Chances { curves, settled } = self.chances.unwrap_or(Chances { curves: [[0; 3]; 2], settled: 0 });
        body.extend(HEADS.to_le_bytes());
        body.extend(curves.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        body.extend(settled.to_le_bytes());
        body.extend((self.layers.policy_outputs() as i16).to_le_bytes());
        body.extend(self.layers_mut().into_iter().flatten().flat_map(|weight| weight.to_le_bytes()));
        [&MAGIC[..], &VERSIONS.end().to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

/// What comes before the weights.
pub(crate) struct Header {
    variant: String,
    shape: Shape,
    layers: Layers,
    pub chances: Option<Chances>,
}

impl Header {
    /// Reads the header, and leaves the weights in `rest`. It looks at them only if it `verifies` their
    /// checksum.
    pub fn read(rest: &mut &[u8], verifies: bool) -> Result<Self, String> {
        *rest = rest.strip_prefix(MAGIC).ok_or("it is not a net of this engine")?;
        let version = number(rest)?;
        if !VERSIONS.contains(&version) {
            return Err(format!(
                "the net has format version {version}, and this engine reads 1 to {}",
                VERSIONS.end()
            ));
        }
        let checksum = number(rest)?;
        if verifies && checksum != crc32fast::hash(rest) {
            return Err("the net is damaged or cut short: its checksum does not match".into());
        }
        let variant = String::from_utf8_lossy(take(rest, NAME_LENGTH)?).trim_end_matches('\0').into();
        let mut size = || number(rest).map(|size| size as usize);
        let shape = Shape { features: size()?, hints: size()? };
        let mut layers = Layers { width: size()?, dense: size()?, has_policy: false }.check()?;
        if version < 3 {
            return Ok(Self { variant, shape, layers, chances: None });
        }
        let heads = shorts(rest, 1)?[0];
        let fit = shorts(rest, 7)?;
        if heads != HEADS {
            return Err(format!("the net has {heads} sets of last layers, and this engine runs {HEADS}"));
        }
        let outputs = if version < 4 { 0 } else { shorts(rest, 1)?[0] };
        layers.has_policy = outputs != 0;
        if usize::try_from(outputs) != Ok(layers.policy_outputs()) {
            return Err(format!(
                "the net's policy has {outputs} outputs, and this engine runs {POLICY_OUTPUTS}"
            ));
        }
        if fit == [0; 7] {
            return Ok(Self { variant, shape, layers, chances: None });
        }
        let chances =
            Chances { curves: [[fit[0], fit[1], fit[2]], [fit[3], fit[4], fit[5]]], settled: fit[6] };
        if !chances.is_sound() {
            return Err("the net's chances are impossible".into());
        }
        Ok(Self { variant, shape, layers, chances: Some(chances) })
    }
}

const CUT_SHORT: &str = "the net is cut short";

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], String> {
    bytes.split_off(..count).ok_or_else(|| CUT_SHORT.into())
}

fn number(bytes: &mut &[u8]) -> Result<u32, String> {
    Ok(u32::from_le(bytemuck::pod_read_unaligned(take(bytes, 4)?)))
}

fn shorts(bytes: &mut &[u8], count: usize) -> Result<Vec<i16>, String> {
    Ok(take(bytes, 2 * count)?.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
}

impl Net {
    /// Lays the weights out for the kernels.
    pub fn new(weights: &Weights) -> Self {
        let Layers { width, dense, has_policy } = weights.layers;
        let padded = |row: &[i16]| {
            let mut block = Block::zeroed();
            block.0[..row.len()].copy_from_slice(row);
            block
        };
        let mut features = Vec::with_capacity(weights.features.len() / WIDTH_UNIT);
        for row in weights.features.chunks(width) {
            let (first, second) = row.split_at(width / 2);
            let halves = first.as_chunks::<{ WIDTH_UNIT / 2 }>().0.iter().zip(second.as_chunks().0);
            features.extend(halves.map(|(&first, &second)| bytemuck::must_cast::<_, Unit>([first, second])));
        }
        Self {
            variant: weights.variant.clone(),
            chances: weights.chances,
            units: width / WIDTH_UNIT,
            features,
            dense: bytemuck::pod_collect_to_vec(&[&weights.dense[..], &[0; 2 * MAX_DENSE]].concat()),
            has_wide_dense: dense == MAX_DENSE,
            dense_bias: padded(&weights.dense_bias),
            hints: weights.hints.chunks(dense).map(padded).collect(),
            output: padded(&weights.output),
            policy: has_policy.then(|| PolicyLayer::new(weights)),
            kernel: Kernel::chosen(),
        }
    }
}
