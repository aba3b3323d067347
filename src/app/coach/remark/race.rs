//! Explains a bad move in a race.

use ugolki_core::rules::{Game, Move, Reason, Track};

use super::Remark;
use crate::coach::{home_warning, line::end_of};

/// A move that goes this many steps farther than another is plainly longer.
const LONGER: i32 = 2;
/// A chain that gains this many steps is worth calling a ladder.
const LADDER: i32 = 4;
/// A last man this many steps behind the middle of its side is a straggler.
const LAG: i32 = 4;

pub(super) fn explain(game: &Game, line: &[Move], sequel: &[Move]) -> Option<Remark> {
    let track = game.track(game.turn())?;
    let theirs = game.track(!game.turn())?;
    let comparison =
        Comparison { game, track, theirs, best: line.first()?, played: sequel.first()?, line, sequel };
    let reasons = [
        Comparison::home_rule,
        Comparison::longer_chain,
        Comparison::backwards,
        Comparison::ladder,
        Comparison::entrance,
        Comparison::straggler,
        Comparison::missed_ladder,
        Comparison::shorter_move,
    ];
    // The first reason that holds is given.
    reasons.into_iter().find_map(|reason| reason(&comparison))
}

/// Two moves side by side, each with the line that begins with it.
struct Comparison<'a> {
    game: &'a Game,
    /// The mover's track, and then the opponent's.
    track: Track,
    theirs: Track,
    best: &'a Move,
    played: &'a Move,
    line: &'a [Move],
    sequel: &'a [Move],
}

impl Comparison<'_> {
    fn home_rule(&self) -> Option<Remark> {
        let from_home = |mv: &Move| self.track.is_home(mv.start());
        let forfeits = |moves| {
            let outcome = end_of(self.game, moves).and_then(|end| end.outcome());
            outcome.is_some_and(|end| end.reason == Reason::HomeRule && end.winner != Some(self.game.turn()))
        };
        home_warning(self.game, self.game.turn())?;
        (from_home(self.best) && !from_home(self.played) && forfeits(self.sequel) && !forfeits(self.line))
            .then_some(Remark::HomeRule)
    }

    fn longer_chain(&self) -> Option<Remark> {
        let hops = self.best.hops();
        let goes_farther = self.track.gain(self.best) >= self.track.gain(self.played).max(0) + LONGER;
        (hops > self.played.hops().max(1) && goes_farther && self.loses_ground())
            .then_some(Remark::LongerChain { hops })
    }

    fn backwards(&self) -> Option<Remark> {
        (self.track.gain(self.played) < 0 && self.track.gain(self.best) > 0 && self.loses_ground())
            .then_some(Remark::Backwards)
    }

    fn shorter_move(&self) -> Option<Remark> {
        (self.track.gain(self.best) > self.track.gain(self.played).max(0) && self.loses_ground())
            .then_some(Remark::ShorterMove)
    }

    fn ladder(&self) -> Option<Remark> {
        let reply = self.sequel.get(1)?;
        (self.is_ladder(&self.theirs, reply, &self.line[..1]) && self.loses_ground())
            .then(|| Remark::Ladder { reply: reply.clone() })
    }

    fn missed_ladder(&self) -> Option<Remark> {
        let chain = self.line.get(2)?;
        (self.is_ladder(&self.track, chain, self.sequel.get(..2)?) && self.loses_ground())
            .then(|| Remark::MissedLadder { chain: chain.clone() })
    }

    /// The man stops short, in the way of one that is still outside, and has to move again.
    fn entrance(&self) -> Option<Remark> {
        let stops_short = |mv: &Move| {
            let after = self.game.after(mv).and_then(|after| after.track(self.game.turn()));
            after.is_some_and(|track| track.is_target(mv.end()) && track.has_room_beyond(mv.end()))
        };
        let square = self.played.end();
        let comes_through = |mv: &Move| {
            let man = mv.start();
            man != self.played.start() && !self.track.is_target(man) && mv.path().contains(&square)
        };
        let moves_again = self.sequel.iter().step_by(2).any(|mv| mv.start() == square);
        let is_in_the_way = || self.game.legal_moves().iter().any(comes_through);
        let best_does_too = self.best.end() == square || stops_short(self.best);
        (stops_short(self.played) && !best_does_too && moves_again && is_in_the_way())
            .then_some(Remark::Entrance { square })
    }

    fn straggler(&self) -> Option<Remark> {
        let track = &self.track;
        let men = self.track.men_from_the_rear();
        let square = self.best.start();
        let last = track.progress(*men.first()?);
        let middle = track.progress(men[men.len() / 2]);
        let is_last = |man| track.progress(man) == last;
        let reached = |moves: &[Move]| {
            let mut at = square;
            for mv in moves {
                if mv.start() == at {
                    at = mv.end();
                }
            }
            track.progress(at)
        };
        let [line, sequel] = self.equal_length_lines();
        let is_helped = is_last(square) && track.gain(self.best) > 0 && !is_last(self.played.start());
        (middle - last >= LAG && is_helped && reached(sequel) < reached(line))
            .then_some(Remark::Straggler { square })
    }

    /// Whether `chain` is long, and its side has nothing like it after the `other` moves.
    fn is_ladder(&self, track: &Track, chain: &Move, other: &[Move]) -> bool {
        let rivals = end_of(self.game, other).map(|end| end.legal_moves()).unwrap_or_default();
        let longest = rivals.iter().map(|mv| track.gain(mv)).max();
        chain.hops() > 1 && longest.is_some_and(|longest| track.gain(chain) >= LADDER.max(longest + LONGER))
    }

    /// Whether the played line has gained fewer steps on the opponent than the better one, when both end.
    fn loses_ground(&self) -> bool {
        let gains =
            |pair: &[Move]| self.track.gain(&pair[0]) - pair.get(1).map_or(0, |mv| self.theirs.gain(mv));
        let [better, played] = self.equal_length_lines().map(|moves| moves.chunks(2).map(gains).sum::<i32>());
        played < better
    }

    /// The two lines, cut to one length.
    fn equal_length_lines(&self) -> [&[Move]; 2] {
        [self.line, self.sequel].map(|moves| &moves[..self.line.len().min(self.sequel.len())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ugolki_core::rules::{Settings, Variant};

    fn reason(fen: &str, line: &str, sequel: &str) -> Option<&'static str> {
        let game = Game::from_fen(Variant::default(), Settings::default(), fen).unwrap();
        let [line, sequel] = [line, sequel].map(|moves| {
            let mut end = game.clone();
            for mv in moves.split(' ') {
                end.play(mv).unwrap();
            }
            end.history()
        });
        explain(&game, &line, &sequel).map(|remark| remark.key())
    }

    #[test]
    fn a_longer_chain_is_no_reason_if_it_can_wait() {
        let fen = "7p/8/8/8/8/2P5/PP6/7P w 9";
        assert_eq!(reason(fen, "a2:c2:c4", "c3-d3"), Some("longer-chain"));
        assert_eq!(reason(fen, "a2:c2:c4 h8-h7 h1-h2", "h1-h2 h8-h7 a2:c2:c4"), None);
    }

    #[test]
    fn a_ladder_is_the_reply_that_is_shown() {
        let fen = "8/4p3/4p3/8/3P4/8/8/P7 w 9";
        assert_eq!(reason(fen, "a1-a2 e7:e5", "d4-e4 e7:e5:e3"), Some("ladder"));
        assert_ne!(reason(fen, "a1-a2 e7:e5", "d4-e4 e7:e5"), Some("ladder"));
    }

    #[test]
    fn a_ladder_that_was_not_built_is_named() {
        let fen = "7p/8/8/8/8/1P6/PP6/7P w 9";
        assert_eq!(reason(fen, "b3-c3 h8-h7 a2:c2:c4", "h1-h2 h8-h7 a2:c2"), Some("missed-ladder"));
    }

    #[test]
    fn a_straggler_is_still_behind_when_the_lines_end() {
        let fen = "8/8/8/3P1P2/8/8/1P5p/8 w 20";
        assert_eq!(reason(fen, "b2-b3", "d5-d6"), Some("straggler"));
        assert_eq!(reason(fen, "b2-b3 h2-g2 d5-d6", "d5-d6 h2-g2 b2-b3"), None);
    }

    #[test]
    fn an_entrance_is_blocked_only_by_a_man_that_must_move_on() {
        let fen = "8/7P/4P3/5P2/8/8/7p/8 w 30";
        assert_eq!(reason(fen, "h7-h8", "e6-f6 h2-g2 f6-g6"), Some("entrance"));
        assert_eq!(reason(fen, "h7-h8", "e6-f6 h2-g2 f5-g5"), None);
        assert_eq!(reason(fen, "f5-f6", "e6-f6 h2-g2 f6-g6"), None);
    }

    #[test]
    fn the_home_rule_is_the_reason_only_where_it_ends_the_game() {
        let fen = "8/8/8/3P4/8/2P5/7p/8 w 40";
        assert_eq!(reason(fen, "c3-c4 h2-g2", "d5-d6 h2-g2"), Some("home-rule"));
        assert_ne!(reason(&fen.replace("40", "38"), "c3-c4 h2-g2", "d5-d6 h2-g2"), Some("home-rule"));
    }
}
