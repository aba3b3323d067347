//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::sync::{Mutex, PoisonError, atomic::Ordering::Relaxed};

use rayon::ThreadPool;

use super::{
    Limits, Progress, Score, Table, Timer, Tuning,
    root::Report,
    worker::{Memory, Pulse, Team, Worker},
};
use crate::{
    cpu::{Fast, Isa, Portable},
    eval::Evaluator,
    rules::Position,
};

/// One position to search.
pub(crate) struct Task<'a, P: Position> {
    pub position: P,
    /// The keys of the positions before it that could come again, the oldest first.
    pub earlier_keys: &'a [u64],
    /// The legal moves to choose from; at least one.
    pub moves: &'a [P::Move],
    /// If there are any, the best line begins with one of these, unless they are all proven to lose.
    pub favoured: &'a [P::Move],
    /// How many best lines are wanted.
    pub lines: usize,
    pub limits: &'a Limits,
    pub timer: Timer<'a>,
    pub table: &'a Table,
    /// Without a pool, the calling thread searches alone.
    pub pool: Option<&'a ThreadPool>,
    pub report: Report<'a, P::Move>,
}

/// The search of one variant, with what its threads remember.
pub(crate) struct Search<P: Position, E: Evaluator<P>> {
    rules: P::Rules,
    evaluator: E,
    tuning: Tuning,
    memories: Vec<Mutex<Memory<P, E>>>,
}

/// Ends the whole search when the leader leaves it, or any thread panics, which would else hang `broadcast`.
struct FinishOnDrop<'a> {
    team: &'a Team,
    leads: bool,
}

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        if self.leads || std::thread::panicking() {
            self.team.finished.store(true, Relaxed);
        }
    }
}

impl<P: Position, E: Evaluator<P>> Search<P, E> {
    pub fn new(rules: P::Rules, evaluator: E, tuning: Tuning) -> Self {
        Self { rules, evaluator, tuning, memories: Vec::new() }
    }

    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    pub fn evaluator_mut(&mut self) -> &mut E {
        &mut self.evaluator
    }

    /// Forgets what earlier searches have taught, other than the table.
    pub fn forget(&mut self) {
        self.memories.clear();
    }

    pub fn run(&mut self, task: &Task<P>) -> Progress<P::Move> {
        let threads = task.pool.map_or(1, ThreadPool::current_num_threads);
        self.memories.resize_with(threads, || Mutex::new(Memory::new()));
        task.table.begin_search();
        let team = Team::default();
        let work = |thread| match Fast::detect() {
            Some(fast) => self.work(fast, task, &team, thread),
            None => self.work(Portable, task, &team, thread),
        };
        let mut results = match task.pool {
            Some(pool) => pool.broadcast(|context| work(context.index())),
            None => vec![work(0)],
        };
        let chosen = if task.lines > 1 { 0 } else { most_trusted(&results) };
        Progress { nodes: team.nodes.load(Relaxed), ..results.swap_remove(chosen) }
    }

    fn work(&self, isa: impl Isa, task: &Task<P>, team: &Team, thread: usize) -> Progress<P::Move> {
        let leads = thread == 0;
        let _guard = FinishOnDrop { team, leads };
        let mut memory = self.memories[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let Memory { history, frames } = &mut *memory;
        let (rules, evaluator, table) = (&self.rules, &self.evaluator, task.table);
        let mut worker = Worker {
            isa,
            tuning: self.tuning,
            task,
            rules,
            evaluator,
            table,
            team,
            history,
            frames,
            pulse: Pulse::default(),
        };
        worker.pulse.may_stop = !leads;
        worker.deepen(leads.then_some(task.report))
    }
}

/// The leader, unless a helper has proved a quicker win or has seen deeper.
fn most_trusted<M>(results: &[Progress<M>]) -> usize {
    let trust = |thread: usize| {
        let line = &results[thread].lines[0];
        let win = if matches!(line.score, Score::Win(_)) { line.score.rank() } else { 0 };
        (win, line.depth, thread == 0)
    };
    (0..results.len()).max_by_key(|&thread| trust(thread)).unwrap_or(0)
}
