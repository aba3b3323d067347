//! What a move cost, and how bad that is.

use std::cmp::Ordering;

use ugolki_core::{
    engine::BestLine,
    eval::MOVE,
    rules::{Color, Game, Move, Reason},
    search::{Limits, Score},
};

use super::{
    Cancel, Remark, Thinker, Verdict,
    advice::moves_needed,
    count::{end_of, must_capture},
    remark,
    scale::{CERTAIN, DECIDED, own_chances, proof, seen_by},
};

/// Two searches of equal moves differ by as much as this.
const NOISE: i32 = 10;
/// What a proven result counts as, where scores are subtracted or drawn.
const PROVEN: i32 = 10 * MOVE;
/// A line that the search has cut short is played on for so many plies: an open one, and a proven one.
const PLIES_SHOWN: [usize; 2] = [8, 30];
const NODES_TO_PLAY_ON: u64 = 2000;
/// A side with these chances may have a forced win that the search has not reached.
const FAVOURED: u32 = 550;
/// For each ply of a line that is played out to look for one.
const NODES_TO_PLAY_OUT: u64 = 20_000;
/// On the big boards, the count of a longer race than this can be out by several moves.
const LONGEST_SURE_COUNT: u32 = 8;

/// What there is to say of a move, where a count of moves or men would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    LosesByForce,
    MissesWin,
    /// It wastes a move or a man, but the game is as good as won.
    StillWon,
    /// The same in a game that was as good as lost.
    LostAlready,
}

#[derive(Clone, Debug)]
pub struct Rating {
    /// From 1.
    pub ply: usize,
    pub move_number: u32,
    pub color: Color,
    pub played: Move,
    pub best: Move,
    /// The expected play, which begins with `best`.
    pub line: Vec<Move>,
    /// The same, from `played`.
    pub sequel: Vec<Move>,
    /// 100 is a move of a race, or a man.
    pub loss: i32,
    pub verdict: Verdict,
    pub remark: Option<Remark>,
    pub stakes: Option<Stakes>,
    /// White's lead after the move, with a proven result as ±1000.
    pub white_lead: i32,
    /// White's chances after `best`, and after `played`.
    pub chances: [u32; 2],
}

pub struct Coach {
    thinker: Thinker,
    limits: Limits,
}

impl Coach {
    /// The length of each search, unless the user asks for another.
    pub const NODES: u64 = 50_000;
    /// A hint is a single search, so it can afford more.
    const HINT_FACTOR: u64 = 6;

    pub fn new(nodes: u64, cancel: Cancel) -> Self {
        Self::with_limits(Limits::nodes(nodes), cancel)
    }

    /// The limits hold for each search.
    pub fn with_limits(limits: Limits, cancel: Cancel) -> Self {
        Self { thinker: Thinker::analysing(cancel), limits }
    }

    pub fn hint(&mut self, game: &Game) -> Option<Move> {
        self.thinker.options.lines = 1;
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_mul(Self::HINT_FACTOR));
        self.thinker.think(game, Limits { nodes, ..self.limits.clone() })?.best_move().cloned()
    }

    /// Rates the game's moves one after another, as the iterator advances.
    pub fn review(&mut self, game: &Game) -> impl Iterator<Item = Rating> {
        let mut replay = game.rewound(0);
        game.history().into_iter().map_while(move |mv| {
            let rating = self.rate(&replay, &mv);
            replay.play(&mv).ok().and(rating)
        })
    }

    /// Rates one of the game's moves, counted from 1.
    pub fn rate_ply(&mut self, game: &Game, ply: usize) -> Option<Rating> {
        let played = game.history().into_iter().nth(ply.checked_sub(1)?)?;
        self.rate(&game.rewound(ply - 1), &played)
    }

    /// Rates a move that is legal in the game's present position.
    pub fn rate(&mut self, game: &Game, played: &Move) -> Option<Rating> {
        // So a move gets the same verdict in play as in a review.
        self.thinker.forget();
        let (mut best, mut actual) = self.compare(game, played)?;
        let mut chances = self.chances(game, [&best, &actual])?;
        let mut verdict = Verdict::of_lost(chances[0].saturating_sub(chances[1]));
        let loss = loss(game, &best, &actual, verdict);
        if verdict.is_slip() {
            self.play_on(game, &mut best)?;
            self.play_on(game, &mut actual)?;
        } else if loss == 0 {
            verdict = Verdict::Best;
            best = actual.clone();
            chances[0] = chances[1];
        }
        let lead = bounded(actual.score);
        Some(Rating {
            ply: game.plies() + 1,
            move_number: game.move_number(),
            color: game.turn(),
            played: played.clone(),
            best: best.moves.first()?.clone(),
            loss,
            verdict,
            remark: verdict.is_slip().then(|| remark::explain(game, &best, &actual)).flatten(),
            stakes: stakes(chances, verdict, loss),
            chances: chances.map(|own| seen_by(game.turn(), own)),
            white_lead: lead * game.turn().sign(),
            line: best.moves,
            sequel: actual.moves,
        })
    }

    /// The mover's chances after each line. The search proves a quick end before a slow one, and a move is
    /// not to blame for that: a line that comes to the other's proven result is all but certain too.
    fn chances(&mut self, game: &Game, [best, actual]: [&BestLine; 2]) -> Option<[u32; 2]> {
        let mover = game.turn();
        Some(match [best, actual].map(|line| own_chances(game, line)) {
            [CERTAIN, open @ FAVOURED..CERTAIN] if self.is_won(game, actual, mover, open)? => {
                [CERTAIN, CERTAIN - 1]
            }
            [open @ 1..CERTAIN, 0]
                if CERTAIN - open >= FAVOURED && self.is_won(game, best, !mover, CERTAIN - open)? =>
            {
                [1, 0]
            }
            chances => chances,
        })
    }

    /// Whether `side`, with these chances, has as good as won after the line's first move, or goes on to a
    /// proven win when the game is played out.
    fn is_won(&mut self, game: &Game, line: &BestLine, side: Color, chances: u32) -> Option<bool> {
        if chances >= DECIDED {
            return Some(true);
        }
        let mut end = game.after(line.moves.first()?)?;
        self.thinker.options.lines = 1;
        for _ in 0..PLIES_SHOWN[1] {
            if let Some(outcome) = end.outcome() {
                return Some(outcome.winner == Some(side));
            }
            let next =
                self.thinker.think(&end, Limits::nodes(NODES_TO_PLAY_OUT))?.lines.into_iter().next()?;
            match proof(&end, &next) {
                Ordering::Equal if next.moves.first().is_some_and(|mv| end.play(mv).is_ok()) => {}
                Ordering::Equal => break,
                result => return Some(result.is_gt() == (end.turn() == side)),
            }
        }
        Some(false)
    }

    /// A table or a counted race settles a score with hardly a line, but a player wants to see the play,
    /// and the end of an exchange.
    fn play_on(&mut self, game: &Game, line: &mut BestLine) -> Option<()> {
        let mut end = end_of(game, &line.moves)?;
        let wanted = PLIES_SHOWN[usize::from(proof(game, line).is_ne())];
        self.thinker.options.lines = 1;
        while (line.moves.len() < wanted || must_capture(&end)) && end.outcome().is_none() {
            let analysis = self.thinker.think(&end, Limits::nodes(NODES_TO_PLAY_ON))?;
            let Some(next) = analysis.best_move().filter(|mv| end.play(mv).is_ok()) else { break };
            line.moves.push(next.clone());
        }
        Some(())
    }

    /// The best line and the played one. A second search of just those two takes them to one depth.
    fn compare(&mut self, game: &Game, played: &Move) -> Option<(BestLine, BestLine)> {
        let best = self.search(game, &[])?.into_iter().next()?;
        let rival = best.moves.first()?;
        if rival == played {
            return Some((best.clone(), best));
        }
        let lines = self.search(game, &[rival, played])?;
        // A very short search may not get as far as its second move.
        let mut line_of = |mv| {
            let found = lines.iter().find(|line| line.moves.first() == Some(mv)).cloned();
            found.or_else(|| self.search(game, &[mv])?.pop())
        };
        line_of(rival).zip(line_of(played))
    }

    /// A line for each of `moves`, or the best line if there are none.
    fn search(&mut self, game: &Game, moves: &[&Move]) -> Option<Vec<BestLine>> {
        self.thinker.options.lines = moves.len().max(1);
        let search_moves = moves.iter().map(ToString::to_string).collect();
        Some(self.thinker.think(game, Limits { search_moves, ..self.limits.clone() })?.lines)
    }
}

fn bounded(score: Score) -> i32 {
    score.rank().clamp(-PROVEN, PROVEN)
}

/// `chances` are the mover's own.
fn stakes(chances: [u32; 2], verdict: Verdict, loss: i32) -> Option<Stakes> {
    match chances {
        [_, 0] if verdict.is_slip() => Some(Stakes::LosesByForce),
        [CERTAIN, _] if verdict.is_slip() => Some(Stakes::MissesWin),
        _ if verdict.is_slip() || loss < MOVE => None,
        [_, DECIDED..=CERTAIN] => Some(Stakes::StillWon),
        [best, _] => (CERTAIN - best >= DECIDED).then_some(Stakes::LostAlready),
    }
}

/// What the move cost in moves of the race, or in men. Near its end a race is counted, as scores then say
/// little about a single move.
fn loss(game: &Game, best: &BestLine, actual: &BestLine, verdict: Verdict) -> i32 {
    let gap = match (best.score, actual.score) {
        // A lead on a big board is often beyond the bound, and too far from the end to be counted.
        (Score::Cp(best), Score::Cp(actual)) if game.variant().is_big_race() => best - actual,
        (best, actual) => bounded(best) - bounded(actual),
    };
    let searched = if gap > NOISE || verdict.is_slip() { gap } else { 0 };
    let is_proven = [best, actual].into_iter().any(|line| proof(game, line).is_ne());
    let is_counted = game.variant().is_race()
        && actual.score.rank() < best.score.rank()
        && (is_proven || game.sides_have_passed())
        && [best, actual].into_iter().all(|line| !ends_by_a_house_rule(game, line));
    let counted = is_counted.then(|| counted_loss(game, best, actual)).flatten();
    counted.filter(|&loss| loss > 0 || !verdict.is_slip()).unwrap_or(searched)
}

/// The race then counts for nothing.
fn ends_by_a_house_rule(game: &Game, line: &BestLine) -> bool {
    end_of(game, &line.moves).and_then(|end| end.outcome()).is_some_and(|end| end.reason != Reason::Finish)
}

/// How much longer the mover's own race is after the played move than after the best.
fn counted_loss(game: &Game, best: &BestLine, actual: &BestLine) -> Option<i32> {
    let needed = |line: &BestLine| moves_needed(&game.after(line.moves.first()?)?, game.turn());
    let least = needed(best).filter(|&moves| moves <= LONGEST_SURE_COUNT || !game.variant().is_big_race())?;
    Some(needed(actual)?.saturating_sub(least) as i32 * MOVE)
}
