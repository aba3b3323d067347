//! What a move cost, and how bad that is.

use ugolki_core::{
    engine::BestLine,
    eval::MOVE,
    rules::{Color, Game, Move, Reason},
    search::{Limits, Score},
};

use super::{
    Cancel, Remark, Thinker, Verdict,
    advice::moves_needed,
    line::{end_of, must_capture},
    remark,
    scale::{CERTAIN, DECIDED, Proof, own_chances, proof, seen_by},
};

/// Two searches of equal moves differ by as much as this.
const NOISE: i32 = 10;
/// What a proven result counts as, where scores are subtracted or drawn.
const PROVEN: i32 = 10 * MOVE;
/// A line that the search has cut short is extended to this many plies.
const PLIES_SHOWN: usize = 8;
/// A line with a proven result is extended further, to show how the game ends.
const PROVEN_PLIES_SHOWN: usize = 30;
/// The nodes for each ply by which a line is extended.
const EXTENSION_NODES: u64 = 2000;
/// A side with these chances may have a forced win that the search has not reached.
const FAVOURED: u32 = 550;
/// The nodes for each ply of a game that is played out to look for a forced win.
const PLAYOUT_NODES: u64 = 20_000;
/// On the big boards, the count of a longer race than this can be out by several moves.
const LONGEST_SURE_COUNT: u32 = 8;

/// What there is to say of a move, where a count of moves or men would mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    LosesByForce,
    MissesWin,
    /// It wastes a move or a man, but the game is as good as won.
    StillWon,
    /// It wastes a move or a man, but the game was as good as lost before it.
    LostAlready,
}

/// The coach's judgement of one move.
#[derive(Clone, Debug)]
pub struct Rating {
    /// The move's place in the game, counted from 1.
    pub ply: usize,
    pub move_number: u32,
    pub color: Color,
    pub played: Move,
    pub best: Move,
    /// The expected play, which begins with `best`.
    pub line: Vec<Move>,
    /// The expected play, which begins with `played`.
    pub sequel: Vec<Move>,
    /// What the move cost, where 100 is one move of a race or one man.
    pub loss: i32,
    pub verdict: Verdict,
    pub remark: Option<Remark>,
    pub stakes: Option<Stakes>,
    /// White's lead after the move, with a proven result as ±1000.
    pub white_lead: i32,
    /// White's chances after `best`, and after `played`.
    pub chances: [u32; 2],
}

/// Gives hints and rates moves.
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
            replay.play(&mv).ok()?;
            rating
        })
    }

    /// Rates one of the game's moves, counted from 1.
    pub fn rate_ply(&mut self, game: &Game, ply: usize) -> Option<Rating> {
        let played = game.history().into_iter().nth(ply.checked_sub(1)?)?;
        self.rate(&game.rewound(ply - 1), &played)
    }

    /// Rates a move that is legal in the game's present position.
    pub fn rate(&mut self, game: &Game, played: &Move) -> Option<Rating> {
        // With an empty hash table, a move gets the same verdict in play as in a review.
        self.thinker.forget();
        let (mut best, mut actual) = self.compare(game, played)?;
        let mut chances = self.chances(game, &best, &actual)?;
        let mut verdict = Verdict::of_lost(chances[0].saturating_sub(chances[1]));
        let loss = loss(game, &best, &actual, verdict);
        if verdict.is_slip() {
            self.extend_line(game, &mut best)?;
            self.extend_line(game, &mut actual)?;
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
            remark: if verdict.is_slip() { remark::explain(game, &best, &actual) } else { None },
            stakes: stakes(chances, verdict, loss),
            chances: chances.map(|own| seen_by(game.turn(), own)),
            white_lead: lead * game.turn().sign(),
            line: best.moves,
            sequel: actual.moves,
        })
    }

    /// The mover's chances after each line. The search proves a quick end before a slow one, and a move is
    /// not to blame for that: a line that comes to the other's proven result is all but certain too.
    fn chances(&mut self, game: &Game, best: &BestLine, actual: &BestLine) -> Option<[u32; 2]> {
        let mover = game.turn();
        let after_best = own_chances(game, best);
        let after_played = own_chances(game, actual);
        if after_best == CERTAIN
            && (FAVOURED..CERTAIN).contains(&after_played)
            && self.is_won(game, actual, mover, after_played)?
        {
            return Some([CERTAIN, CERTAIN - 1]);
        }
        let opponents = CERTAIN - after_best;
        if after_played == 0
            && (FAVOURED..CERTAIN).contains(&opponents)
            && self.is_won(game, best, !mover, opponents)?
        {
            return Some([1, 0]);
        }
        Some([after_best, after_played])
    }

    /// Whether `side`, with these chances, has as good as won after the line's first move, or goes on to a
    /// proven win when the game is played out.
    fn is_won(&mut self, game: &Game, line: &BestLine, side: Color, chances: u32) -> Option<bool> {
        if chances >= DECIDED {
            return Some(true);
        }
        let mut end = game.after(line.moves.first()?)?;
        self.thinker.options.lines = 1;
        for _ in 0..PROVEN_PLIES_SHOWN {
            if let Some(outcome) = end.outcome() {
                return Some(outcome.winner == Some(side));
            }
            let next = self.thinker.think(&end, Limits::nodes(PLAYOUT_NODES))?.lines.into_iter().next()?;
            match proof(&end, &next) {
                Proof::Win => return Some(end.turn() == side),
                Proof::Loss => return Some(end.turn() != side),
                Proof::Unproven => {}
            }
            let Some(mv) = next.moves.first() else { break };
            if end.play(mv).is_err() {
                break;
            }
        }
        Some(false)
    }

    /// Adds moves to a short line. A table or a counted race settles a score with hardly a line, but a
    /// player wants to see the play, and the end of an exchange.
    fn extend_line(&mut self, game: &Game, line: &mut BestLine) -> Option<()> {
        let mut end = end_of(game, &line.moves)?;
        let wanted = if proof(game, line) != Proof::Unproven { PROVEN_PLIES_SHOWN } else { PLIES_SHOWN };
        self.thinker.options.lines = 1;
        while (line.moves.len() < wanted || must_capture(&end)) && end.outcome().is_none() {
            let analysis = self.thinker.think(&end, Limits::nodes(EXTENSION_NODES))?;
            let Some(next) = analysis.best_move() else { break };
            if end.play(next).is_err() {
                break;
            }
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

/// The score as a number within ±[`PROVEN`].
fn bounded(score: Score) -> i32 {
    score.rank().clamp(-PROVEN, PROVEN)
}

/// `chances` are the mover's own, after the best move and after the played one.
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
    let is_proven = [best, actual].into_iter().any(|line| proof(game, line) != Proof::Unproven);
    let is_counted = game.variant().is_race()
        && actual.score.rank() < best.score.rank()
        && (is_proven || game.sides_have_passed())
        && [best, actual].into_iter().all(|line| !ends_by_a_house_rule(game, line));
    if is_counted
        && let Some(counted) = counted_loss(game, best, actual)
        && (counted > 0 || !verdict.is_slip())
    {
        return counted;
    }
    searched
}

/// Whether the line ends the game by a rule other than the finish, so that the race does not count.
fn ends_by_a_house_rule(game: &Game, line: &BestLine) -> bool {
    end_of(game, &line.moves).and_then(|end| end.outcome()).is_some_and(|end| end.reason != Reason::Finish)
}

/// How much longer the mover's own race is after the played move than after the best.
fn counted_loss(game: &Game, best: &BestLine, actual: &BestLine) -> Option<i32> {
    let needed = |line: &BestLine| moves_needed(&game.after(line.moves.first()?)?, game.turn());
    let least = needed(best)?;
    if least > LONGEST_SURE_COUNT && game.variant().is_big_race() {
        return None;
    }
    Some(needed(actual)?.saturating_sub(least) as i32 * MOVE)
}
