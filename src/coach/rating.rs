//! What a move cost, and how bad that is.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Cancel, Remark, Thinker, advice::moves_needed, home_warning, remark};
use crate::{
    engine::{BestLine, chances},
    eval::{MOVE, draughts::tables},
    rules::{Color, Game, Move, Reason},
    search::{Limits, Score},
};

/// The least loss of an inaccuracy, a mistake and a blunder: in a race, and where men are captured.
const RACE_GRADES: [i32; 3] = [60, 130, 250];
const CAPTURE_GRADES: [i32; 3] = [30, 60, 150];
/// Two searches of equal moves differ by as much as this.
const NOISE: i32 = 10;
/// A race with a lead like this is decided, and its scores say little about a single move.
const DECIDED: i32 = 5 * MOVE;
/// What a proven result counts as, where scores are subtracted or drawn.
const PROVEN: i32 = 10 * MOVE;
/// A line that the search has cut short is played on for so many plies: an open one, and a proven one.
const PLIES_SHOWN: [usize; 2] = [6, 30];
const NODES_TO_PLAY_ON: u64 = 2000;
/// On the big boards, the count of a longer race than this can be out by several moves.
const LONGEST_SURE_COUNT: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// The sign that books put after such a move.
    pub fn mark(self) -> &'static str {
        ["", "", "?!", "?", "??"][self as usize]
    }

    /// The same sign, as PDN numbers it.
    pub fn glyph(self) -> Option<u8> {
        [None, None, Some(6), Some(2), Some(4)][self as usize]
    }

    fn of_loss(loss: i32, grades: [i32; 3]) -> Self {
        Self::ALL[usize::from(loss > 0) + grades.iter().filter(|&&grade| loss >= grade).count()]
    }
}

/// A proven result that a move brings about or lets go of. No count of moves or men measures that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forced {
    Loss,
    MissedWin,
}

impl Forced {
    fn of(best: Ordering, actual: Ordering) -> Option<Self> {
        (actual < best).then_some(if actual.is_lt() { Self::Loss } else { Self::MissedWin })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rating {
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
    pub forced: Option<Forced>,
    /// White's lead after the move, with a proven result as ±1000.
    pub white_lead: i32,
    /// [`white_chances`] after `best`, and after `played`.
    pub chances: [u32; 2],
}

pub(crate) struct Coach {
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
        let mut replay = game.clone();
        while replay.undo() {}
        game.history().into_iter().map_while(move |mv| {
            let rating = self.rate(&replay, &mv);
            replay.make(&mv).ok().and(rating)
        })
    }

    /// Rates one of the game's moves, counted from 1.
    pub fn rate_ply(&mut self, game: &Game, ply: usize) -> Option<Rating> {
        let (played, mut before) = (game.history().into_iter().nth(ply.checked_sub(1)?)?, game.clone());
        while before.plies() >= ply && before.undo() {}
        self.rate(&before, &played)
    }

    /// Rates a move that is legal in the game's present position.
    pub fn rate(&mut self, game: &Game, played: &Move) -> Option<Rating> {
        // So a move gets the same verdict in play as in a review.
        self.thinker.forget();
        let (mut best, mut actual) = self.compare(game, played)?;
        let (loss, verdict) = judge(game, &best, &actual);
        let lead = bounded(actual.score);
        let is_slip = verdict >= Verdict::Inaccuracy;
        if is_slip {
            self.play_on(game, &mut best)?;
            self.play_on(game, &mut actual)?;
        }
        let better = if verdict == Verdict::Best { &actual } else { &best };
        Some(Rating {
            ply: game.plies() + 1,
            move_number: game.move_number(),
            color: game.turn(),
            played: played.clone(),
            best: better.moves.first()?.clone(),
            line: better.moves.clone(),
            sequel: actual.moves.clone(),
            loss,
            verdict,
            remark: is_slip.then(|| remark::explain(game, &best, &actual)).flatten(),
            forced: Forced::of(proof(game, &best), proof(game, &actual)).filter(|_| is_slip),
            chances: [better, &actual].map(|line| white_chances(game, line)),
            white_lead: if game.turn() == Color::White { lead } else { -lead },
        })
    }

    /// A table or a counted race settles a score with hardly a line, but a player wants to see the play.
    fn play_on(&mut self, game: &Game, line: &mut BestLine) -> Option<()> {
        let (mut end, wanted) = (game.clone(), PLIES_SHOWN[usize::from(proof(game, line).is_ne())]);
        line.moves.iter().try_for_each(|mv| end.make(mv)).ok()?;
        self.thinker.options.lines = 1;
        while line.moves.len() < wanted && end.outcome().is_none() {
            let analysis = self.thinker.think(&end, Limits::nodes(NODES_TO_PLAY_ON))?;
            let Some(next) = analysis.best_move().filter(|mv| end.make(mv).is_ok()) else { break };
            line.moves.push(next.clone());
        }
        Some(())
    }

    /// The best line and the played one. A second search of just those two takes them to one depth.
    fn compare(&mut self, game: &Game, played: &Move) -> Option<(BestLine, BestLine)> {
        self.thinker.options.lines = 1;
        let best = self.thinker.think(game, self.limits.clone())?.lines.into_iter().next()?;
        let rival = best.moves.first()?;
        if rival == played {
            return Some((best.clone(), best));
        }
        self.thinker.options.lines = 2;
        let search_moves = vec![rival.to_string(), played.to_string()];
        let lines = self.thinker.think(game, Limits { search_moves, ..self.limits.clone() })?.lines;
        let line_of = |mv| lines.iter().find(|line| line.moves.first() == Some(mv)).cloned();
        line_of(rival).zip(line_of(played))
    }
}

/// White's expected score in thousandths, with a draw as half a win.
pub(crate) fn white_chances(game: &Game, line: &BestLine) -> u32 {
    let [win, draw, loss] = chances(game, line);
    draw / 2 + if game.turn() == Color::White { win } else { loss }
}

/// `Greater` for a proven win, `Less` for a proven loss, and else `Equal`.
fn proof(game: &Game, line: &BestLine) -> Ordering {
    match line.score {
        Score::Cp(cp) if game.variant().is_race() || cp.abs() < tables::LEAST_WIN => Ordering::Equal,
        score => score.rank().cmp(&0),
    }
}

fn bounded(score: Score) -> i32 {
    score.rank().clamp(-PROVEN, PROVEN)
}

fn judge(game: &Game, best: &BestLine, actual: &BestLine) -> (i32, Verdict) {
    let gap = match (best.score, actual.score) {
        // A lead on a big board is often beyond the bound, and too far from the end to be counted.
        (Score::Cp(best), Score::Cp(actual)) if game.variant().is_big_race() => best - actual,
        (best, actual) => bounded(best) - bounded(actual),
    };
    let searched = if gap > NOISE { gap } else { 0 };
    if best.moves.first() == actual.moves.first() {
        return (0, Verdict::Best);
    }
    if !game.variant().is_race() {
        return (searched, Verdict::of_loss(searched, CAPTURE_GRADES));
    }
    if forfeits(game, best, actual) {
        return (searched.max(RACE_GRADES[2]), Verdict::Blunder);
    }
    if forfeiter(game, best).is_some_and(|side| forfeiter(game, actual) == Some(side)) {
        return (0, Verdict::of_loss(0, RACE_GRADES));
    }
    let is_proven = |line: &BestLine| !matches!(line.score, Score::Cp(_));
    let by_count = is_proven(best) || is_proven(actual) || bounded(best.score).abs() >= DECIDED;
    let counted = (by_count || game.sides_have_passed()).then(|| counted_loss(game, best, actual)).flatten();
    let loss = counted.unwrap_or(searched);
    if changes_the_result(best.score, actual.score) {
        return (loss.max(MOVE), Verdict::Blunder);
    }
    match Verdict::of_loss(loss, RACE_GRADES) {
        Verdict::Inaccuracy if retreats(game, best, actual) => (loss, Verdict::Mistake),
        verdict => (loss, verdict),
    }
}

/// Whether a move loses a game that was open, or lets go of one that was won.
pub(super) fn changes_the_result(best: Score, actual: Score) -> bool {
    match (best, actual) {
        (Score::Win(_), actual) => actual.rank() <= 0,
        (best, Score::Loss(_)) => best.rank() > -MOVE,
        _ => false,
    }
}

/// Whether the move loses ground where the best gains it. That gives up two moves: itself, and the one
/// that makes it good. Scores make less of it where the sides are in each other's way.
fn retreats(game: &Game, best: &BestLine, actual: &BestLine) -> bool {
    let gain = |line: &BestLine| Some(game.track(game.turn())?.gain(line.moves.first()?));
    gain(actual).zip(gain(best)).is_some_and(|(played, best)| played < 0 && best > 0)
}

/// Whether the move needlessly loses by the home rule or by copying, which counting the race cannot see.
fn forfeits(game: &Game, best: &BestLine, actual: &BestLine) -> bool {
    let loses = |line: &BestLine| matches!(line.score, Score::Loss(_));
    let is_forfeit = |after: Game| match after.outcome() {
        Some(outcome) => matches!(outcome.reason, Reason::HomeRule | Reason::Mirror),
        None => {
            let stays_home = after.track(game.turn()).is_some_and(|track| track.home_rule().is_some());
            stays_home && home_warning(game, game.turn()).is_some()
        }
    };
    loses(actual)
        && !loses(best)
        && actual.moves.first().and_then(|mv| game.after(mv)).is_some_and(is_forfeit)
}

/// The side that the line shows to lose by a home deadline that is near. The race then counts for nothing.
fn forfeiter(game: &Game, line: &BestLine) -> Option<Color> {
    let mut end = game.clone();
    line.moves.iter().try_for_each(|mv| end.make(mv)).ok()?;
    let loser = !end.outcome().filter(|outcome| outcome.reason == Reason::HomeRule)?.winner?;
    home_warning(game, loser).map(|_| loser)
}

/// How much longer the mover's own race is after the played move than after the best.
fn counted_loss(game: &Game, best: &BestLine, actual: &BestLine) -> Option<i32> {
    let needed = |line: &BestLine| moves_needed(&game.after(line.moves.first()?)?, game.turn());
    let least = needed(best).filter(|&moves| moves <= LONGEST_SURE_COUNT || !game.variant().is_big_race())?;
    Some(needed(actual)?.saturating_sub(least) as i32 * MOVE)
}
