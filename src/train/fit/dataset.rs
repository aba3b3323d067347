//! Files of samples, read in shuffled runs so that the memory does not grow with them.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::PathBuf,
};

use anyhow::{Context, bail, ensure};
use rand::{rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use ugolki_core::{
    eval::{net::Shape, nets},
    rules::Variant,
};

use crate::samples::{HEADER, header, moves_size};

/// The samples that are read at one go: a few games.
const RUN: u64 = 512;
/// The runs that are shuffled together.
const RUNS_IN_MEMORY: usize = 768;
/// One run in so many is held out, from the last file backwards, until there are enough.
const HELD_OUT_EVERY: usize = 32;
const MOST_HELD_OUT: usize = 400;

/// Samples that lie next to each other in one file.
#[derive(Clone, Copy)]
struct Run {
    file: usize,
    first: u64,
    samples: usize,
}

pub struct Dataset {
    pub shape: Shape,
    sample_size: usize,
    paths: Vec<PathBuf>,
    training: Vec<Run>,
    held_out: Vec<Run>,
}

/// The bytes of a perspective's features, and of the hints.
pub(super) fn field_sizes(shape: Shape) -> [usize; 2] {
    [shape.features.div_ceil(8), shape.hints.div_ceil(8)]
}

fn sample_size(variant: Variant) -> usize {
    let [features, hints] = field_sizes(nets::shape(variant));
    2 * features + hints + 4 + moves_size(variant)
}

impl Dataset {
    pub fn open(paths: &[PathBuf], variant: Variant) -> anyhow::Result<Self> {
        let shape = nets::shape(variant);
        let mut runs = Vec::new();
        for (file, path) in paths.iter().enumerate() {
            let total =
                count_samples(path, variant).with_context(|| format!("cannot use {}", path.display()))?;
            for first in (0..total).step_by(RUN as usize) {
                let samples = RUN.min(total - first) as usize;
                runs.push(Run { file, first, samples });
            }
        }
        let mut training = Vec::new();
        let mut held_out = Vec::new();
        for (index, run) in runs.into_iter().rev().enumerate() {
            if index % HELD_OUT_EVERY == 1 && held_out.len() < MOST_HELD_OUT {
                held_out.push(run);
            } else {
                training.push(run);
            }
        }
        let data = Self { shape, sample_size: sample_size(variant), paths: paths.into(), training, held_out };
        ensure!(
            !data.held_out.is_empty(),
            "a fit needs more than {RUN} samples, and the files hold {}",
            data.samples()
        );
        Ok(data)
    }

    pub fn samples(&self) -> u64 {
        self.training_samples() + self.held_out.iter().map(|run| run.samples as u64).sum::<u64>()
    }

    pub(super) fn training_samples(&self) -> u64 {
        self.training.iter().map(|run| run.samples as u64).sum()
    }

    fn append(&self, run: Run, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        let path = &self.paths[run.file];
        let size = self.sample_size;
        let start = bytes.len();
        bytes.resize(start + run.samples * size, 0);
        let read = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(HEADER as u64 + run.first * size as u64))?;
            file.read_exact(&mut bytes[start..])
        });
        read.with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn for_each_held_out(&self, mut visit: impl FnMut(&[&[u8]])) -> anyhow::Result<()> {
        for &run in &self.held_out {
            let mut bytes = Vec::new();
            self.append(run, &mut bytes)?;
            visit(&bytes.chunks(self.sample_size).collect::<Vec<_>>());
        }
        Ok(())
    }

    pub(super) fn shuffled(&self, batch: usize, rng: Xoshiro256PlusPlus) -> Batches<'_> {
        Batches { data: self, batch, rng, runs: Vec::new(), bytes: Vec::new(), order: Vec::new() }
    }
}

fn count_samples(path: &PathBuf, variant: Variant) -> anyhow::Result<u64> {
    let mut file = File::open(path)?;
    let mut found = [0; HEADER];
    let is_whole = file.read_exact(&mut found).is_ok();
    let Some(theirs) = Variant::all().find(|&other| is_whole && found[..] == header(other)) else {
        bail!("these are no samples from this version; make them with 'ugolki samples', or see --chances");
    };
    ensure!(theirs == variant, "these are samples of {theirs}, and not of {variant}; see --variant");
    let length = file.metadata()?.len().saturating_sub(HEADER as u64);
    let size = sample_size(variant) as u64;
    ensure!(length % size == 0, "it is cut short");
    Ok(length / size)
}

/// Every training sample once, in a random order, and then again.
pub(super) struct Batches<'a> {
    data: &'a Dataset,
    batch: usize,
    rng: Xoshiro256PlusPlus,
    /// What is left of this epoch, beside the samples in memory.
    runs: Vec<Run>,
    bytes: Vec<u8>,
    order: Vec<usize>,
}

impl Batches<'_> {
    pub fn next_batch(&mut self) -> anyhow::Result<Vec<&[u8]>> {
        let size = self.data.sample_size;
        if self.order.len() < self.batch {
            if self.runs.is_empty() {
                self.runs.clone_from(&self.data.training);
                self.runs.shuffle(&mut self.rng);
            }
            self.bytes.clear();
            // Equal parts, so that the last is as well mixed as the others.
            let count = self.runs.len().div_ceil(self.runs.len().div_ceil(RUNS_IN_MEMORY));
            for run in self.runs.drain(..count) {
                self.data.append(run, &mut self.bytes)?;
            }
            self.order = (0..self.bytes.len() / size).collect();
            self.order.shuffle(&mut self.rng);
        }
        let chosen = self.order.drain(self.order.len().saturating_sub(self.batch)..);
        Ok(chosen.map(|index| &self.bytes[index * size..][..size]).collect())
    }
}
