//! DXP, the DamExchange Protocol, over which programs play international draughts by TCP. Ugolki is the follower:
//! it plays the games that the other program asks for.
//!
//! Each connection has a `session` on a thread of its own, so a peer that falls silent holds up nobody else. The
//! sessions hand their [`Report`]s to the calling thread.

mod connection;
mod game;
mod game_file;
mod message;
mod session;

use std::{
    net::{TcpListener, TcpStream},
    ops::ControlFlow,
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use ugolki_core::{
    engine::{Engine, VARIANT_OPTION},
    record::Record,
    rules::Variant,
};

use connection::Connection;
pub use game_file::GameFile;
use session::Session;

const VARIANT: &str = "international";
const NAME: &str = concat!("Ugolki ", env!("CARGO_PKG_VERSION"));
const MOST_PEERS: usize = 16;
/// The wait after a call that could not be taken, as when no file can be opened.
const RETRY_PAUSE: Duration = Duration::from_millis(100);

fn variant() -> Variant {
    VARIANT.parse().expect("the variant exists")
}

/// What is told to the user. A session waits while its report is handled, so a game is kept before the peer hears
/// that it has ended.
pub enum Report {
    Game(Box<Record>),
    Remark(String),
}

/// How Ugolki plays its games.
#[derive(Clone)]
pub struct Follower {
    /// The engine's options, by name.
    options: Vec<(String, String)>,
    /// How many games to play with one peer.
    most_games: Option<u32>,
}

impl Follower {
    /// Refuses options that the engine would not take, or that have no effect here.
    pub fn new(options: Vec<(String, String)>, most_games: Option<u32>) -> Result<Self, String> {
        let follower = Self { options, most_games };
        follower.engine()?;
        Ok(follower)
    }

    fn engine(&self) -> Result<Engine, String> {
        let mut engine = Engine::new();
        engine.set_option(VARIANT_OPTION, VARIANT).map_err(|error| error.to_string())?;
        for (name, value) in &self.options {
            engine.set_option(name, value).map_err(|error| error.to_string())?;
        }
        if engine.options().variant != variant() {
            return Err(format!("DXP is for {VARIANT} draughts alone"));
        }
        match engine.take_notes(variant()).pop() {
            Some(note) => Err(note),
            None => Ok(engine),
        }
    }

    /// Plays with one peer until either side has had enough.
    pub fn play(
        self,
        stream: TcpStream,
        handle: impl FnMut(Report) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (reporter, reports) = Reporter::new();
        thread::spawn(move || self.follow(stream, &reporter));
        handle_reports(reports, handle)
    }

    /// Plays with all who call, until one of them has had the most games.
    pub fn serve(
        self,
        listener: TcpListener,
        handle: impl FnMut(Report) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (reporter, reports) = Reporter::new();
        thread::spawn(move || self.take_calls(&listener, &reporter));
        handle_reports(reports, handle)
    }

    fn take_calls(self, listener: &TcpListener, reporter: &Reporter) {
        let shared = Arc::new(self);
        loop {
            let Ok((stream, address)) = listener.accept() else {
                thread::sleep(RETRY_PAUSE);
                continue;
            };
            // Each session holds one reference.
            if Arc::strong_count(&shared) > MOST_PEERS {
                let cause = format!("{MOST_PEERS} programs are connected already");
                reporter.remark(format!("{address} was turned away: {cause}"));
                Connection::new(stream).send(&message::chat(&cause));
                continue;
            }
            let follower = Arc::clone(&shared);
            let reporter = reporter.clone();
            thread::spawn(move || follower.follow(stream, &reporter));
        }
    }

    fn follow(&self, stream: TcpStream, reporter: &Reporter) {
        let games = Session::run(self, Connection::new(stream), reporter);
        if self.most_games == Some(games) {
            reporter.send(ControlFlow::Break(()));
        }
    }
}

/// Whoever has sent a receipt waits until it is dropped.
type Receipt = Sender<()>;

/// Sends what `make` builds around a receipt, and waits until it has been dealt with. It is false if nobody listens.
fn deliver<T>(to: &Sender<T>, make: impl FnOnce(Receipt) -> T) -> bool {
    let (receipt, dropped) = mpsc::channel();
    let is_sent = to.send(make(receipt)).is_ok();
    dropped.recv().ok();
    is_sent
}

/// A report, or the end of all play.
type News = ControlFlow<(), Report>;

#[derive(Clone)]
struct Reporter(Sender<(News, Receipt)>);

impl Reporter {
    fn new() -> (Self, Receiver<(News, Receipt)>) {
        let (sender, reports) = mpsc::channel();
        (Self(sender), reports)
    }

    fn send(&self, news: News) {
        deliver(&self.0, |receipt| (news, receipt));
    }

    fn game(&self, record: Record) {
        self.send(ControlFlow::Continue(Report::Game(Box::new(record))));
    }

    fn remark(&self, text: String) {
        self.send(ControlFlow::Continue(Report::Remark(text)));
    }
}

fn handle_reports(
    reports: Receiver<(News, Receipt)>,
    mut handle: impl FnMut(Report) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for (news, _receipt) in reports {
        let ControlFlow::Continue(report) = news else { break };
        handle(report)?;
    }
    Ok(())
}
