//! The public [`Engine`], which hands its work to the thread of a controller.

use std::sync::{Arc, Weak, mpsc};

use super::{
    analysis::{Analysis, BestLine, Event},
    analyst::Analyst,
    controller::{Controller, SearchJob},
    options::{EngineOption, OptionError, OptionKind, Options},
    thinking::{Stopper, Thinking},
};
use crate::{
    eval::Term,
    rules::{Game, Move, Variant},
    search::{Limits, Signals},
};

/// Searches positions on threads of its own. Work is done in the order it was asked for.
///
/// ```
/// use ugolki_core::{Engine, Game, Limits, Score, Settings, Variant};
///
/// let fen = "5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39";
/// let game = Game::from_fen(Variant::default(), Settings::default(), fen)?;
/// let analysis = Engine::new().think(&game, Limits::depth(4));
/// assert_eq!(analysis.best_move().map(|mv| mv.as_str()), Some("f5-f6"));
/// assert_eq!(analysis.lines[0].score, Score::Win(1));
/// # Ok::<(), ugolki_core::RulesError>(())
/// ```
pub struct Engine {
    pub(super) options: Options,
    controller: Controller,
    /// The signals of each search or perft that has not yet ended.
    unfinished: Vec<Weak<Signals>>,
    /// The notes on options without effect that the client has been given.
    notes: Vec<String>,
}

impl Engine {
    /// An engine with the default options.
    pub fn new() -> Self {
        Self {
            options: Options::default(),
            controller: Controller::spawn(),
            unfinished: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Sets an option by its name in the protocol, for the searches that follow. A refused value changes
    /// nothing. The variant and the house settings of a search are always those of its [`Game`].
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        match EngineOption::named(name)?.kind {
            OptionKind::Button => self.new_game(),
            _ => self.options.set(name, value)?,
        }
        Ok(())
    }

    /// Forgets all that earlier searches have found.
    pub fn new_game(&mut self) {
        let options = self.options.clone();
        self.controller.submit(move |worker| worker.forget(&options));
    }

    /// Searches and waits for the answer. Limits that would never end the search count as depth 1.
    pub fn think(&mut self, game: &Game, mut limits: Limits) -> Analysis {
        // Nobody could stop it, or tell it of a ponder hit.
        limits.analysis |= limits.infinite;
        limits.infinite = false;
        limits.ponder = false;
        if limits.is_endless() {
            limits.depth = Some(1);
        }
        self.start(game, limits).last().unwrap_or_default()
    }

    /// Starts a search that can be followed and stopped. With no limit, it analyses until it is stopped.
    pub fn start(&mut self, game: &Game, limits: Limits) -> Thinking {
        let (sender, events) = mpsc::channel();
        let stopper = self.go(game, limits, move |event| drop(sender.send(event)));
        Thinking { events, stopper }
    }

    /// Notes on the options that have no effect in this variant. Each is given once while it stays true.
    #[doc(hidden)]
    pub fn take_notes(&mut self, variant: Variant) -> Vec<String> {
        let told = std::mem::replace(&mut self.notes, self.options.idle(variant));
        self.notes.iter().filter(|note| !told.contains(note)).cloned().collect()
    }

    #[doc(hidden)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Starts a search with the present options, once earlier ones have ended; it stops those that
    /// would wait for a signal. `listener` gets exactly one [`Event::Done`], last.
    #[doc(hidden)]
    pub fn go(
        &mut self,
        game: &Game,
        limits: Limits,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Stopper {
        let signals = self.register(&limits);
        let stopper = Stopper(Arc::downgrade(&signals));
        let job = SearchJob::new(game.clone(), limits, self.options.clone());
        self.controller.submit(move |worker| worker.search(&job, signals, &listener));
        stopper
    }

    /// Counts move paths in turn with the searches. `each` gets every move's count, and `done` their
    /// total, or `None` if the count was stopped.
    #[doc(hidden)]
    pub fn perft(
        &mut self,
        game: &Game,
        depth: u32,
        each: impl Fn(&Move, u64) + Send + 'static,
        done: impl FnOnce(Option<u64>) + Send + 'static,
    ) {
        let signals = self.register(&Limits::depth(depth));
        let game = game.clone();
        self.controller.submit(move |_| {
            let counts = game.divide(depth, signals.stop_flag()).take_while(|_| !signals.is_stopped());
            let mut total = 0;
            for (mv, paths) in counts {
                each(&mv, paths);
                total += paths;
            }
            if depth == 0 {
                total = 1;
            }
            let total = if signals.is_stopped() { None } else { Some(total) };
            drop(signals);
            done(total);
        });
    }

    /// Runs `action` in turn with the searches, as if it were one.
    #[doc(hidden)]
    pub fn in_turn(&mut self, action: impl FnOnce() + Send + 'static) {
        let signals = self.register(&Limits::depth(1));
        self.controller.submit(move |_| {
            drop(signals);
            action();
        });
    }

    /// Ends every search that has been asked for so far. Each still gives its answer.
    #[doc(hidden)]
    pub fn stop(&self) {
        for signals in self.unfinished_signals() {
            signals.stop();
        }
    }

    /// Tells a pondering search that the opponent has played the expected move, which starts its clock.
    #[doc(hidden)]
    pub fn ponder_hit(&self) {
        for signals in self.unfinished_signals() {
            signals.ponder_hit();
        }
    }

    /// Whether a search is running or waiting for its turn.
    fn is_busy(&self) -> bool {
        self.unfinished_signals().next().is_some()
    }

    /// Allocates now what the next search would otherwise allocate on its own clock. During a search it
    /// does nothing, and so never waits for one.
    #[doc(hidden)]
    pub fn get_ready(&mut self) {
        if !self.is_busy() {
            let options = self.options.clone();
            self.controller.submit(move |worker| worker.prepare(&options));
            self.controller.wait();
        }
    }

    /// Waits for the searches that end by themselves, and stops the others.
    #[doc(hidden)]
    pub fn finish(&mut self) {
        self.release_held_answers();
        self.controller.wait();
    }

    /// What the `BookFile` knows of a position, the best move first. `None` if no book is in use.
    #[doc(hidden)]
    pub fn book_lines(&self, game: &Game) -> Option<Vec<BestLine>> {
        let book = self.options.book.as_ref().filter(|book| book.serves(game.variant(), game.settings()))?;
        Some(book.lines(game, &game.legal_moves()))
    }

    /// The parts of a position's evaluation, without a search.
    #[doc(hidden)]
    pub fn explain(&self, game: &Game) -> Vec<Term> {
        Analyst::new(game.variant(), game.settings(), &self.options.evaluation).terms(game)
    }

    fn unfinished_signals(&self) -> impl Iterator<Item = Arc<Signals>> {
        self.unfinished.iter().filter_map(Weak::upgrade)
    }

    /// Stops the searches that would not answer until they are told to: infinite and pondering ones.
    fn release_held_answers(&self) {
        for signals in self.unfinished_signals().filter(|signals| signals.holds_answer()) {
            signals.stop();
        }
    }

    /// Makes the signals for a new search, after stopping those that it would wait for without end.
    fn register(&mut self, limits: &Limits) -> Arc<Signals> {
        self.unfinished.retain(|signals| signals.strong_count() > 0);
        self.release_held_answers();
        let signals = Arc::new(Signals::new(limits));
        self.unfinished.push(Arc::downgrade(&signals));
        signals
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}
