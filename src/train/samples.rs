//! Turns games into the records that a net is fitted to; `docs/training.md` gives their format.

use std::io::Write;

use anyhow::{Context, ensure};
use ugolki_core::{
    eval::{net::Inputs, nets},
    excerpt::excerpt,
    rules::{Game, Settings, Variant},
};

use super::episode::Episode;

/// Scores are blended as chances, `1 / (1 + e^(-score / SCALE))`.
const SCALE: f64 = 100.0;
/// The weight of the rest of the game in a target, against the position's own search.
const HINDSIGHT: f64 = 0.75;
const GREATEST_TARGET: i32 = 2500;

pub(super) const HEADER: usize = 44;

/// A sample lists at most this many of its moves, and leaves out those that lose the most ground. The policy never
/// learns that those are bad, so nearly every position must fit. Few have four times the moves of the first one.
fn most_moves(variant: Variant) -> usize {
    4 * Game::new(variant, Settings::default()).legal_moves().len() - 1
}

/// The bytes in which a sample has the number of its moves, and the policy's two outputs for each.
pub(super) fn moves_size(variant: Variant) -> usize {
    if nets::allows_policy(variant) { 1 + 2 * most_moves(variant) } else { 0 }
}

/// The variant's name, padded with zeros, the shape of its net, and the room for moves.
pub(super) fn header(variant: Variant) -> Vec<u8> {
    let shape = nets::shape(variant);
    let mut header = variant.name().as_bytes().to_vec();
    header.resize(HEADER - 12, 0);
    header.extend(
        [shape.features, shape.hints, moves_size(variant)]
            .into_iter()
            .flat_map(|count| (count as u32).to_le_bytes()),
    );
    header
}

pub struct SampleWriter<W> {
    variant: Variant,
    moves_size: usize,
    output: W,
    written: u64,
}

impl<W: Write> SampleWriter<W> {
    pub fn new(variant: Variant, output: W) -> Self {
        Self { variant, moves_size: moves_size(variant), output, written: 0 }
    }

    pub fn write_episode(&mut self, episode: &Episode) -> anyhow::Result<()> {
        ensure!(
            episode.variant == self.variant.name(),
            "this is a game of {}, and not of {}; see --variant",
            excerpt(&episode.variant),
            self.variant
        );
        ensure!(episode.scores.len() == episode.moves.len(), "the game needs one score for each move");
        let targets = targets(episode);
        for (ply, symmetries) in nets::inputs(&episode.replay()?).iter().enumerate() {
            for inputs in symmetries {
                // At a break the move may be a random one, from which the policy must not learn.
                let moves = if episode.breaks.contains(&ply) { &[] } else { &inputs.moves[..] };
                self.write_sample(inputs, targets[ply], moves)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<W> {
        ensure!(
            self.written > 0,
            "the games hold no position that a net of {} could learn from",
            self.variant
        );
        Ok(self.output)
    }

    fn write_sample(&mut self, inputs: &Inputs, target: i16, moves: &[[u8; 2]]) -> anyhow::Result<()> {
        let mut record = Vec::with_capacity(256);
        if self.written == 0 {
            record.extend(header(self.variant));
        }
        let [ours, theirs] = &inputs.perspectives;
        for (members, size) in [
            (ours, inputs.shape.features),
            (theirs, inputs.shape.features),
            (&inputs.hints, inputs.shape.hints),
        ] {
            let start = record.len();
            record.resize(start + size.div_ceil(8), 0u8);
            for member in members.iter() {
                record[start + member / 8] |= 1 << (member % 8);
            }
        }
        record.extend(i16::try_from(inputs.base).context("the base score is out of range")?.to_le_bytes());
        record.extend(target.to_le_bytes());
        let end = record.len() + self.moves_size;
        let moves = &moves[..moves.len().min(self.moves_size / 2)];
        record.push(moves.len() as u8);
        record.extend(moves.as_flattened());
        record.resize(end, 0);
        self.written += 1;
        Ok(self.output.write_all(&record)?)
    }
}

/// Each search score, blended with those later in the game as far as the next break.
fn targets(episode: &Episode) -> Vec<i16> {
    let mut targets = vec![0; episode.scores.len()];
    let mut later: Option<f64> = None;
    for (ply, &score) in episode.scores.iter().enumerate().rev() {
        let own = 1.0 / (1.0 + (-f64::from(score.clamp(-GREATEST_TARGET, GREATEST_TARGET)) / SCALE).exp());
        let chance = match later {
            Some(opponents) if !episode.breaks.contains(&ply) => {
                (1.0 - HINDSIGHT) * own + HINDSIGHT * (1.0 - opponents)
            }
            _ => own,
        };
        targets[ply] = (SCALE * (chance / (1.0 - chance)).ln()).round() as i16;
        later = Some(chance);
    }
    targets
}

#[cfg(test)]
mod tests {
    use ugolki_core::engine::Options;

    use super::*;
    use crate::SelfPlay;

    #[test]
    fn a_sample_has_room_for_all_the_moves_of_nearly_every_position() {
        for variant in Variant::all().filter(|&variant| nets::allows_policy(variant)) {
            let room = most_moves(variant);
            assert!(room <= usize::from(u8::MAX), "{variant}");
            let mut options = Options::default();
            options.variant = variant;
            let mut self_play = SelfPlay::new(options, 100, 1);
            let games: Vec<_> = (0..5).map(|_| self_play.play().replay().unwrap()).collect();
            let positions: Vec<_> = games.iter().flat_map(nets::inputs).flatten().collect();
            let cut = positions.iter().filter(|inputs| inputs.moves.len() > room).count();
            assert!(20 * cut < positions.len(), "{variant}: {cut} of {}", positions.len());
        }
    }

    #[test]
    fn hindsight_reaches_back_as_far_as_a_break() {
        let episode =
            serde_json::from_str(r#"{"variant":"corners","moves":[],"scores":[40,0,-200],"breaks":[0]}"#)
                .unwrap();
        // 0.25 × 0.5 + 0.75 × 0.8808 = 0.7856, whose logit is 1.30.
        assert_eq!(targets(&episode), [40, 130, -200]);
    }
}
