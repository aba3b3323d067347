//! A search under way, as the library offers it.

use std::sync::{Weak, mpsc::Receiver};

use super::analysis::{Analysis, Event};
use crate::search::Signals;

/// A search that is under way. As an iterator it waits for each depth in turn, and for the bounds between
/// them. Its last item is the answer. Dropping it stops the search.
///
/// ```
/// use ugolki_core::{Engine, Game, Limits, Settings, Variant};
///
/// let mut engine = Engine::new();
/// let thinking = engine.start(&Game::new(Variant::default(), Settings::default()), Limits::default());
/// let stopper = thinking.stopper();
/// let answer = thinking.inspect(|analysis| if analysis.lines[0].depth == 6 { stopper.stop() }).last();
/// assert!(answer.unwrap().lines[0].depth >= 6);
/// ```
#[derive(Debug)]
pub struct Thinking {
    pub(super) events: Receiver<Event>,
    pub(super) stopper: Stopper,
}

impl Thinking {
    /// A handle that can stop this search, from any thread.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }
}

impl Iterator for Thinking {
    type Item = Analysis;

    fn next(&mut self) -> Option<Analysis> {
        match self.events.recv().ok()? {
            Event::Progress(analysis) => Some(analysis),
            Event::Done(_) => None,
        }
    }
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

/// Stops one search.
#[derive(Clone, Debug)]
pub struct Stopper(pub(super) Weak<Signals>);

impl Stopper {
    /// Ends the search, which still gives its answer. After its end, this does nothing.
    pub fn stop(&self) {
        if let Some(signals) = self.0.upgrade() {
            signals.stop();
        }
    }
}
