//! Why a move was worse than the best, where the position shows a reason.

use super::home_warning;
use crate::{
    engine::BestLine,
    rules::{Game, Move, Square, Track, draughts::Goal},
};

/// A move that goes this many steps farther than another is plainly longer.
const LONGER: i32 = 2;
/// A chain that gains this many steps is worth calling a ladder.
const LADDER: i32 = 4;
/// A last man this many steps behind the middle of its side is a straggler.
const LAG: i32 = 4;
/// Captures are counted over this many plies of a line, and on to the end of an exchange.
const SHOT_PLIES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    HomeRule,
    Backwards,
    LongerChain { hops: usize },
    Ladder { reply: Move },
    Entrance { square: Square },
    Straggler { square: Square },
    LosesMen { reply: Move },
    MissedShot,
}

pub(super) fn explain(game: &Game, best: &BestLine, actual: &BestLine) -> Option<Remark> {
    match game.track(game.turn()) {
        Some(track) => {
            Choice { game, track, best: best.moves.first()?, played: actual.moves.first()? }.explain()
        }
        None if game.variant().dialect().is_some_and(|dialect| dialect.goal == Goal::Lose) => None,
        None => explain_captures(best, actual),
    }
}

fn explain_captures(best: &BestLine, actual: &BestLine) -> Option<Remark> {
    let men_won = |line: &BestLine| -> isize {
        let exchange = line.moves.iter().skip(SHOT_PLIES).take_while(|mv| !mv.captured.is_empty()).count();
        let captures = line.moves.iter().take(SHOT_PLIES + exchange).map(|mv| mv.captured.len() as isize);
        captures.zip([1, -1].into_iter().cycle()).map(|(men, sign)| men * sign).sum()
    };
    let (possible, won) = (men_won(best), men_won(actual));
    if won < possible.min(0) {
        actual.moves.get(1).map(|reply| Remark::LosesMen { reply: reply.clone() })
    } else {
        (possible > won.max(0)).then_some(Remark::MissedShot)
    }
}

/// Two moves of a race, side by side.
struct Choice<'a> {
    game: &'a Game,
    track: Track,
    best: &'a Move,
    played: &'a Move,
}

impl Choice<'_> {
    fn explain(&self) -> Option<Remark> {
        let tests = [
            Self::home_rule,
            Self::longer_chain,
            Self::backwards,
            Self::ladder,
            Self::entrance,
            Self::straggler,
        ];
        tests.into_iter().find_map(|test| test(self))
    }

    fn home_rule(&self) -> Option<Remark> {
        let from_home = |mv: &Move| self.track.is_home(mv.start());
        home_warning(self.game, self.game.turn())?;
        (from_home(self.best) && !from_home(self.played)).then_some(Remark::HomeRule)
    }

    fn longer_chain(&self) -> Option<Remark> {
        let hops = self.best.hops();
        let is_longer = self.track.gain(self.best) >= self.track.gain(self.played).max(0) + LONGER;
        (hops > 1 && is_longer).then_some(Remark::LongerChain { hops })
    }

    fn backwards(&self) -> Option<Remark> {
        (self.track.gain(self.played) < 0 && self.track.gain(self.best) > 0).then_some(Remark::Backwards)
    }

    fn ladder(&self) -> Option<Remark> {
        let theirs = self.game.track(!self.game.turn())?;
        let longest_reply =
            |mv| self.game.after(mv)?.legal_moves().into_iter().max_by_key(|mv| theirs.gain(mv));
        let reply = longest_reply(self.played)?;
        let otherwise = theirs.gain(&longest_reply(self.best)?);
        (theirs.gain(&reply) >= LADDER.max(otherwise + LONGER)).then_some(Remark::Ladder { reply })
    }

    fn entrance(&self) -> Option<Remark> {
        let (track, square) = (&self.track, self.played.end());
        let comes_through = |mv: &Move| {
            let man = mv.start();
            man != self.played.start() && !track.is_target(man) && mv.path().contains(&square)
        };
        let best_square = self.best.end();
        let best_goes_deeper =
            track.is_target(best_square) && track.progress(best_square) > track.progress(square);
        let stops_short = track.is_target(square) && track.has_room_beyond(square);
        (stops_short && (best_goes_deeper || self.game.legal_moves().iter().any(comes_through)))
            .then_some(Remark::Entrance { square })
    }

    fn straggler(&self) -> Option<Remark> {
        let men = self.track.men_from_the_rear();
        let (last, middle) = (self.track.progress(*men.first()?), self.track.progress(men[men.len() / 2]));
        let square = self.best.start();
        let is_last = |man| self.track.progress(man) == last;
        (middle - last >= LAG && is_last(square) && !is_last(self.played.start()))
            .then_some(Remark::Straggler { square })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::{Settings, Variant},
        search::Score,
    };

    fn remark(fen: &str, best: &str, played: &str) -> Option<Remark> {
        let game = Game::from_fen(Variant::default(), Settings::default(), fen).unwrap();
        let line = |mv| BestLine::new(Score::Cp(0), 1, vec![game.parse_move(mv).unwrap()]);
        explain(&game, &line(best), &line(played))
    }

    #[test]
    fn a_longer_chain_is_named() {
        let found = remark("7p/8/8/8/8/2P5/PP6/8 w 9", "a2:c2:c4", "c3-d3");
        assert_eq!(found, Some(Remark::LongerChain { hops: 2 }));
    }

    #[test]
    fn a_ladder_handed_over_shows_the_reply() {
        let found = remark("8/4p3/4p3/8/3P4/8/8/P7 w 9", "a1-a2", "d4-e4");
        assert!(matches!(found, Some(Remark::Ladder { reply }) if reply.as_str() == "e7:e5:e3"));
    }

    #[test]
    fn a_straggler_is_named() {
        let found = remark("8/8/8/3P1P2/8/8/1P5p/8 w 20", "b2-b3", "d5-d6");
        assert!(matches!(found, Some(Remark::Straggler { square }) if square.name() == "b2"));
    }

    #[test]
    fn a_blocked_entrance_is_named() {
        let found = remark("8/6P1/4P3/5P2/8/8/7p/8 w 30", "g7-g8", "e6-f6");
        assert!(matches!(found, Some(Remark::Entrance { square }) if square.name() == "f6"));
    }

    #[test]
    fn the_home_rule_comes_first_when_it_presses() {
        assert_eq!(remark("8/8/8/3P1P2/8/8/1P5p/8 w 38", "b2-b3", "d5-d6"), Some(Remark::HomeRule));
    }

    #[test]
    fn no_reason_is_made_up() {
        assert_eq!(remark("5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w 1", "c2-d2", "a3-a4"), None);
    }
}
