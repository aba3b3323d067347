//! Hands a match's games to referees that work side by side, and keeps what they bring back.

use std::{
    sync::{Mutex, PoisonError, mpsc},
    thread,
};

use anyhow::{Context, bail};
use ugolki_core::record::Record;

use super::{
    Ledger, Plan, Summary, Tally, Wire, client::check_options, forfeit::Failure, referee::Referee,
    schedule::Fixture, tags,
};

/// Is told how a match goes.
pub trait Observer {
    /// The game has been kept and counted.
    fn game_over(&mut self, record: &Record, tally: &Tally) -> anyhow::Result<()>;

    fn warn(&mut self, warning: &str);
}

type Report = (Fixture, Result<Record, Failure>);

/// Plays the games that `tally` does not hold yet, until they are done, the test is decided or `wire`
/// is stopped. Every engine has ended when it returns.
pub fn run(
    plan: &Plan,
    wire: &Wire,
    tally: &mut Tally,
    ledger: Option<Ledger>,
    observer: &mut dyn Observer,
) -> anyhow::Result<()> {
    check_options(plan, wire).map_err(anyhow::Error::msg)?;
    let (orders, queue) = mpsc::channel();
    let (reporter, reports) = mpsc::channel();
    let queue = Mutex::new(queue);
    let fingerprint = ledger.as_ref().map_or_else(|| plan.fingerprint(), |ledger| ledger.fingerprint.clone());
    let mut desk = Desk { plan, wire, fingerprint, tally, ledger, observer, running: Vec::new() };
    thread::scope(|scope| {
        let hired = (0..plan.concurrency).try_for_each(|_| {
            let queue = &queue;
            let reporter = reporter.clone();
            thread::Builder::new().spawn_scoped(scope, move || work(plan, wire, queue, &reporter)).map(drop)
        });
        drop(reporter);
        let outcome = hired.context("cannot start a thread").and_then(|()| desk.direct(&orders, &reports));
        drop(orders);
        outcome.inspect_err(|_| wire.stop())
    })?;
    desk.ledger.map_or(Ok(()), Ledger::close)
}

fn work(plan: &Plan, wire: &Wire, queue: &Mutex<mpsc::Receiver<Fixture>>, reporter: &mpsc::Sender<Report>) {
    let mut referee = Referee::new(plan, wire);
    let orders = std::iter::from_fn(|| queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok());
    for fixture in orders {
        reporter.send((fixture, referee.play(fixture))).ok();
    }
}

struct Desk<'a> {
    plan: &'a Plan,
    wire: &'a Wire,
    fingerprint: String,
    tally: &'a mut Tally,
    ledger: Option<Ledger<'a>>,
    observer: &'a mut dyn Observer,
    running: Vec<Fixture>,
}

impl Desk<'_> {
    fn direct(
        &mut self,
        orders: &mpsc::Sender<Fixture>,
        reports: &mpsc::Receiver<Report>,
    ) -> anyhow::Result<()> {
        let mut fixtures = self.plan.schedule.fixtures(self.plan.entrants.len()).peekable();
        loop {
            while self.running.len() < self.plan.concurrency && !self.wire.is_stopped() {
                while fixtures.next_if(|&fixture| self.is_played(fixture)).is_some() {}
                let Some(fixture) = fixtures.next_if(|&fixture| self.is_wanted(fixture)) else { break };
                self.running.push(fixture);
                orders.send(fixture).context("the referees have gone")?;
            }
            if self.running.is_empty() {
                return Ok(());
            }
            self.accept(reports.recv().context("the referees have gone")?)?;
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
            || verdict().is_none() && !is_stuck
    }

    fn accept(&mut self, (fixture, played): Report) -> anyhow::Result<()> {
        self.running.retain(|&other| other != fixture);
        let mut record = match played {
            Ok(record) => record,
            Err(Failure::Stopped) => return Ok(()),
            Err(Failure::Fatal(cause) | Failure::Forfeit(_, cause)) => bail!(cause),
        };
        tags::label(&mut record, self.plan, &self.fingerprint, fixture);
        if let Some(ledger) = &mut self.ledger {
            ledger.append(&record)?;
        }
        self.tally.add(&Summary::of(&record));
        for warning in self.wire.take_warnings().iter() {
            self.observer.warn(warning);
        }
        self.observer.game_over(&record, self.tally)
    }
}
