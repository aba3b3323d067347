//! The search of one variant, behind a face that is the same for all of them.

use std::time::Instant;

use rayon::ThreadPool;

use super::{Analysis, BestLine, Options, evaluation::Evaluation, strategies};
use crate::{
    eval::{Evaluator, Term, net::Inputs},
    rules::{Color, Game, Notation, Settings, TypedGame, Variant},
    search::{Limits, Progress, Score, Search, Signals, Task, Timer},
};

/// One position to think about, and the means to do it.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub options: &'a Options,
    pub signals: &'a Signals,
    pub began: Instant,
    pub pool: Option<&'a ThreadPool>,
    /// Told of each completed depth but the last.
    pub report: Option<&'a (dyn Fn(Analysis) + Sync)>,
}

/// What each family of games adds to the common search. The game is of its own variant, and not over.
pub(super) trait Strategy: Send {
    fn think(&mut self, turn: &Turn) -> Option<Analysis>;
    fn forget(&mut self);
    fn terms(&self, game: &Game) -> Option<Vec<Term>>;

    fn moves_needed(&self, _game: &Game, _color: Color) -> Option<u32> {
        None
    }

    fn lead(&self, _game: &Game) -> Option<i32> {
        None
    }

    fn net_inputs(&self, _game: &Game) -> Option<Vec<Inputs>> {
        None
    }
}

/// Thinks on the calling thread, about games of one variant and one set of house settings.
pub(crate) struct Player {
    variant: Variant,
    settings: Settings,
    evaluation: Evaluation,
    strategy: Box<dyn Strategy>,
}

impl Player {
    pub fn new(variant: Variant, settings: Settings, options: &Options) -> Self {
        Self {
            variant,
            settings,
            evaluation: options.evaluation.clone(),
            strategy: strategies::for_variant(variant, settings, options),
        }
    }

    pub fn suits(&self, variant: Variant, settings: Settings, options: &Options) -> bool {
        (self.variant, self.settings, &self.evaluation) == (variant, settings, &options.evaluation)
    }

    pub fn think(&mut self, turn: &Turn) -> Analysis {
        match turn.game.outcome().filter(|_| turn.game.legal_moves().is_empty()) {
            None => self.strategy.think(turn).unwrap_or_default(),
            Some(outcome) => {
                let line = BestLine {
                    score: Score::of_outcome(outcome, turn.game.turn()),
                    depth: 0,
                    moves: Vec::new(),
                };
                Analysis { lines: vec![line], ..Analysis::default() }
            }
        }
    }

    /// Forgets what earlier searches have taught, other than the table.
    pub fn forget(&mut self) {
        self.strategy.forget();
    }

    /// In a race, the moves that a side would need to fill its target with the board to itself.
    pub fn moves_needed(&self, game: &Game, color: Color) -> Option<u32> {
        self.strategy.moves_needed(game, color)
    }

    /// In a race, roughly the score by which the side to move would win if neither hindered the other.
    pub fn lead(&self, game: &Game) -> Option<i32> {
        self.strategy.lead(game)
    }

    /// What a net may learn from the position: itself and its symmetric twins, or nothing.
    pub fn net_inputs(&self, game: &Game) -> Vec<Inputs> {
        self.strategy.net_inputs(game).unwrap_or_default()
    }

    pub fn terms(&self, game: &Game) -> Vec<Term> {
        self.strategy.terms(game).unwrap_or_default()
    }
}

/// The steps that all strategies share.
impl<'a> Turn<'a> {
    /// The legal moves among `searchmoves`, or all of them if it names none.
    pub(super) fn candidates<P: Notation>(&self, line: &TypedGame<P>) -> Vec<P::Move> {
        let mut moves = line.now.legal_moves(&line.rules);
        let wanted: Vec<_> =
            self.limits.search_moves.iter().filter_map(|text| line.read_move(text).ok()).collect();
        moves.retain(|mv| wanted.is_empty() || wanted.contains(mv));
        moves
    }

    pub(super) fn timer(&self, moves_ahead: u32) -> Timer<'a> {
        Timer::new(self.signals, self.began, self.limits, self.options.move_overhead, moves_ahead)
    }

    pub(super) fn search<P: Notation, E: Evaluator<P>>(
        &self,
        search: &mut Search<P, E>,
        line: &TypedGame<P>,
        moves: &[P::Move],
        favoured: &[P::Move],
    ) -> Progress<P::Move> {
        let timer = self.timer(search.evaluator().moves_ahead(&line.now));
        let recent = &line.past[line.past.len().saturating_sub(line.now.reversible_plies())..];
        let earlier_keys: Vec<u64> = recent.iter().map(|(position, _)| position.key(&line.rules)).collect();
        search.run(&Task {
            position: line.now,
            earlier_keys: &earlier_keys,
            moves,
            favoured,
            lines: self.options.lines,
            limits: self.limits,
            timer,
            table: &self.options.table,
            pool: self.pool,
            report: &|progress| {
                self.report.into_iter().for_each(|report| report(self.describe(line, progress)))
            },
        })
    }

    pub(super) fn describe<P: Notation>(
        &self,
        line: &TypedGame<P>,
        progress: &Progress<P::Move>,
    ) -> Analysis {
        let lines = progress.lines.iter().map(|variation| BestLine {
            score: variation.score,
            depth: variation.depth,
            moves: line.describe_all(&variation.moves),
        });
        Analysis {
            lines: lines.collect(),
            nodes: progress.nodes,
            time: self.began.elapsed(),
            deepest_ply: progress.deepest_ply.max(progress.lines[0].depth),
            permille_full: self.options.table.permille_full(),
        }
    }
}
