//! Hands a match's games to referees that work side by side, and keeps what they bring back.

use std::{
    sync::{Mutex, PoisonError, mpsc},
    thread,
};

use anyhow::{Context, bail};
use ugolki_core::record::Record;

use super::{
    MatchFile, Monitor, Plan, Summary, Tally, client::check_options, forfeit::Failure, referee::Referee,
    schedule::Fixture, tags,
};

/// Is told how a match goes.
pub trait Observer {
    /// The game has been kept and counted.
    fn game_over(&mut self, record: &Record, tally: &Tally) -> anyhow::Result<()>;

    fn warn(&mut self, warning: &str);
}

type PlayedGame = (Fixture, Result<Record, Failure>);

/// Plays the games that `tally` does not hold yet, until they are done, the test is decided or `monitor`
/// is stopped. Every engine has ended when it returns.
pub fn run(
    plan: &Plan,
    monitor: &Monitor,
    tally: &mut Tally,
    match_file: Option<MatchFile>,
    observer: &mut dyn Observer,
) -> anyhow::Result<()> {
    check_options(plan, monitor).map_err(anyhow::Error::msg)?;
    let (orders, queue) = mpsc::channel();
    let (reporter, reports) = mpsc::channel();
    let queue = Mutex::new(queue);
    let fingerprint =
        match_file.as_ref().map_or_else(|| plan.fingerprint(), |match_file| match_file.fingerprint.clone());
    let mut dispatcher =
        Dispatcher { plan, monitor, fingerprint, tally, match_file, observer, running: Vec::new() };
    thread::scope(|scope| {
        let start_referees = || {
            for _ in 0..plan.concurrency {
                let queue = &queue;
                let reporter = reporter.clone();
                let referee = move || work(plan, monitor, queue, &reporter);
                thread::Builder::new().spawn_scoped(scope, referee).context("cannot start a thread")?;
            }
            Ok(())
        };
        let started = start_referees();
        drop(reporter);
        let outcome = started.and_then(|()| dispatcher.run(&orders, &reports));
        drop(orders);
        outcome.inspect_err(|_| monitor.stop())
    })?;
    if let Some(match_file) = dispatcher.match_file {
        match_file.close()?;
    }
    Ok(())
}

fn work(
    plan: &Plan,
    monitor: &Monitor,
    queue: &Mutex<mpsc::Receiver<Fixture>>,
    reporter: &mpsc::Sender<PlayedGame>,
) {
    let mut referee = Referee::new(plan, monitor);
    loop {
        // The lock must be released before the game is played.
        let next = queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        let Ok(fixture) = next else { break };
        reporter.send((fixture, referee.play(fixture))).ok();
    }
}

/// Decides which game is played next, and stores and counts the finished ones.
struct Dispatcher<'a> {
    plan: &'a Plan,
    monitor: &'a Monitor,
    fingerprint: String,
    tally: &'a mut Tally,
    match_file: Option<MatchFile<'a>>,
    observer: &'a mut dyn Observer,
    running: Vec<Fixture>,
}

impl Dispatcher<'_> {
    fn run(
        &mut self,
        orders: &mpsc::Sender<Fixture>,
        reports: &mpsc::Receiver<PlayedGame>,
    ) -> anyhow::Result<()> {
        let mut fixtures = self.plan.schedule.fixtures(self.plan.engines.len()).peekable();
        loop {
            while self.running.len() < self.plan.concurrency && !self.monitor.is_stopped() {
                while fixtures.next_if(|&fixture| self.is_played(fixture)).is_some() {}
                let Some(fixture) = fixtures.next_if(|&fixture| self.is_wanted(fixture)) else { break };
                self.running.push(fixture);
                orders.send(fixture).context("the referees have gone")?;
            }
            if self.running.is_empty() {
                return Ok(());
            }
            let (fixture, played) = reports.recv().context("the referees have gone")?;
            self.accept(fixture, played)?;
        }
    }

    fn is_played(&self, fixture: Fixture) -> bool {
        self.tally.holds(fixture.round, fixture.seats)
    }

    /// A decided test only completes its pairs. If those bring it back within its bounds it goes on,
    /// so that the verdict is always the one that the whole file gives.
    fn is_wanted(&self, fixture: Fixture) -> bool {
        // A test would never end if a whole turn of the openings brought nothing new.
        let is_stuck =
            self.plan.sprt.is_some() && self.tally.repeats_in_a_row() >= self.plan.openings.cycle();
        let verdict = || self.plan.sprt?.verdict(self.tally.first()?.pairs);
        self.running.contains(&fixture.partner())
            || self.is_played(fixture.partner())
            || (verdict().is_none() && !is_stuck)
    }

    fn accept(&mut self, fixture: Fixture, played: Result<Record, Failure>) -> anyhow::Result<()> {
        self.running.retain(|&other| other != fixture);
        let mut record = match played {
            Ok(record) => record,
            Err(Failure::Stopped) => return Ok(()),
            Err(Failure::Fatal(cause) | Failure::Forfeit(_, cause)) => bail!(cause),
        };
        tags::label(&mut record, self.plan, &self.fingerprint, fixture);
        if let Some(match_file) = &mut self.match_file {
            match_file.append(&record)?;
        }
        self.tally.add(&Summary::of(&record));
        for warning in self.monitor.take_warnings() {
            self.observer.warn(&warning);
        }
        self.observer.game_over(&record, self.tally)
    }
}
