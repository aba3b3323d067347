//! The follower's side of a conversation with one peer. It never waits for a search.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use ugolki_core::{
    engine::{Analysis, Engine, Event},
    excerpt::excerpt,
    rules::Color,
};

use super::{
    Follower, Receipt, Reporter,
    connection::Connection,
    deliver,
    game::{Ending, LiveGame},
    message::{self, Acceptance, GameRequest, Message, Verdict},
};
use crate::protocol::Flow;

/// pydraughts takes two messages that arrive together for one, so a move never follows an answer at once.
const PAUSE_AFTER_ANSWER: Duration = Duration::from_millis(30);
/// After this many in a row, bad messages are passed over in silence.
const MOST_COMPLAINTS: u32 = 10;

enum Input {
    /// The next message is read only when the receipt is dropped, so a flood fills no memory.
    Message {
        bytes: Vec<u8>,
        arrived: Instant,
        _receipt: Receipt,
    },
    Closed,
    Answer {
        search: u64,
        analysis: Analysis,
    },
}

pub(super) struct Session<'a> {
    follower: &'a Follower,
    connection: Connection,
    peer: String,
    reporter: &'a Reporter,
    inputs: Sender<Input>,
    /// It is made for the first game, so that a mere call costs no memory.
    engine: Option<Engine>,
    live: Option<LiveGame>,
    /// The number of the search whose answer is wanted.
    search: u64,
    games: u32,
    complaints: u32,
}

impl<'a> Session<'a> {
    /// Returns how many games were begun.
    pub fn run(follower: &'a Follower, connection: Connection, reporter: &'a Reporter) -> u32 {
        let peer = connection.peer();
        let (inputs, queue) = mpsc::channel();
        if let Err(error) = read_in_background(&connection, inputs.clone()) {
            reporter.remark(format!("cannot read from {peer}: {error}"));
            return 0;
        }
        reporter.remark(format!("connected with {peer}"));
        let mut session = Self {
            follower,
            connection,
            peer,
            reporter,
            inputs,
            engine: None,
            live: None,
            search: 0,
            games: 0,
            complaints: 0,
        };
        for input in queue {
            if session.handle(input) == Flow::Quit {
                break;
            }
        }
        session.leave_game(Ending::Abandoned);
        reporter.remark(format!("the connection with {} has ended", session.peer));
        session.games
    }

    fn handle(&mut self, input: Input) -> Flow {
        match input {
            Input::Message { bytes, arrived, .. } => match Message::read(&bytes) {
                Ok(message) => return self.obey(message, arrived),
                Err(cause) => {
                    self.complain(&format!(
                        "bad message: {cause}: '{}'",
                        excerpt(&String::from_utf8_lossy(&bytes))
                    ));
                }
            },
            Input::Closed => return Flow::Quit,
            Input::Answer { search, analysis } if search == self.search => self.play(&analysis),
            Input::Answer { .. } => {}
        }
        Flow::Continue
    }

    fn obey(&mut self, message: Message, arrived: Instant) -> Flow {
        match message {
            Message::GameRequest(_) if self.follower.most_games == Some(self.games) => {
                self.leave_game(Ending::Abandoned);
                self.connection.send(&message::game_answer(Acceptance::NoMoreGames));
                return Flow::Quit;
            }
            Message::GameRequest(request) => {
                if let Err((acceptance, cause)) = request.and_then(|request| self.begin_game(request)) {
                    self.connection.send(&message::game_answer(acceptance));
                    self.complain(&format!("the game is declined: {cause}"));
                }
            }
            Message::Move(text) => self.hear_move(&text, arrived),
            Message::GameEnd { verdict, stops } => {
                // With no game, this is the answer to our own message.
                if self.live.is_some() {
                    self.leave_game(Ending::ByPeer(verdict));
                    self.connection.send(&message::game_end(Verdict::Unknown, stops));
                }
                if stops {
                    return Flow::Quit;
                }
            }
            Message::Chat(text) => self.reporter.remark(format!("{} says: {text}", self.peer)),
            Message::TakeBack(place) => {
                if let Err(cause) = place.and_then(|(number, turn)| self.take_back(number, turn)) {
                    self.connection.send(message::take_back_answer(false));
                    self.complain(&format!("nothing is taken back: {cause}"));
                }
            }
        }
        Flow::Continue
    }

    fn complain(&mut self, cause: &str) {
        if self.complaints < MOST_COMPLAINTS {
            self.complaints += 1;
            self.connection.send(&message::chat(cause));
            self.reporter.remark(format!("to {}: {cause}", self.peer));
        }
    }

    /// A request during a game means that the peer has left that game.
    fn begin_game(&mut self, request: GameRequest) -> Result<(), (Acceptance, String)> {
        let declined = |cause| (Acceptance::NotThisGame, cause);
        let live = LiveGame::new(request).map_err(declined)?;
        self.leave_game(Ending::Abandoned);
        let mut engine = self.engine.take().map_or_else(|| self.follower.engine(), Ok).map_err(declined)?;
        engine.finish();
        engine.new_game();
        engine.get_ready();
        self.engine = Some(engine);
        self.live = Some(live);
        self.games += 1;
        self.answer_and_go_on(&message::game_answer(Acceptance::Accepted));
        Ok(())
    }

    fn take_back(&mut self, number: usize, turn: Color) -> Result<(), String> {
        self.live.as_mut().ok_or("no game is being played")?.take_back(number, turn)?;
        self.stop_thinking();
        self.answer_and_go_on(message::take_back_answer(true));
        Ok(())
    }

    fn answer_and_go_on(&mut self, answer: &str) {
        let answered = Instant::now();
        self.complaints = 0;
        self.connection.send(answer);
        if self.live.as_ref().is_some_and(LiveGame::is_our_turn) {
            thread::sleep(PAUSE_AFTER_ANSWER);
            self.take_turn(answered);
        }
    }

    fn hear_move(&mut self, text: &str, arrived: Instant) {
        let Some(live) = self.live.as_mut().filter(|live| !live.is_our_turn()) else {
            return self.complain(&format!("the move {text} has come out of turn"));
        };
        self.complaints = 0;
        // A peer may play on past the end, but the end stands.
        let played = if live.verdict().is_some() { Ok(()) } else { live.play_peers_move(text) };
        match played {
            Ok(()) => self.take_turn(arrived),
            // The peer now waits for our move, so the game cannot go on.
            Err(cause) => {
                self.end_game(Ending::IllegalMove, Verdict::Unknown);
                self.complain(&cause);
            }
        }
    }

    /// Starts a search, or ends the game, which DXP allows only in place of a move.
    fn take_turn(&mut self, since: Instant) {
        let (Some(live), Some(engine)) = (&mut self.live, &mut self.engine) else { return };
        if let Some(verdict) = live.verdict() {
            return self.end_game(Ending::Abandoned, verdict);
        }
        live.start_clock(since);
        let search = self.search;
        let inputs = self.inputs.clone();
        engine.go(&live.game, live.limits(), move |event| {
            if let Event::Done(analysis) = event {
                inputs.send(Input::Answer { search, analysis }).ok();
            }
        });
    }

    fn play(&mut self, analysis: &Analysis) {
        let Some(live) = &mut self.live else { return };
        let Some(mv) = analysis.best_move().filter(|&mv| live.game.play(mv).is_ok()) else {
            self.end_game(Ending::Abandoned, Verdict::Unknown);
            return self.complain("the search has given no move");
        };
        let seconds = live.stop_clock();
        // It is for the peer to end the game now, but it may never do so.
        if live.game.outcome().is_some() {
            self.keep_game(Ending::Abandoned);
        }
        self.connection.send(&message::our_move(mv, seconds));
    }

    fn stop_thinking(&mut self) {
        self.search += 1;
        if let Some(engine) = &self.engine {
            engine.stop();
        }
        if let Some(live) = &mut self.live {
            live.stop_clock();
        }
    }

    fn end_game(&mut self, ending: Ending, verdict: Verdict) {
        self.leave_game(ending);
        self.connection.send(&message::game_end(verdict, false));
    }

    fn leave_game(&mut self, ending: Ending) {
        self.stop_thinking();
        self.keep_game(ending);
        self.live = None;
    }

    fn keep_game(&mut self, ending: Ending) {
        if let Some(record) = self.live.as_mut().and_then(|live| live.take_record(ending)) {
            self.reporter.game(record);
        }
    }
}

fn read_in_background(connection: &Connection, inputs: Sender<Input>) -> std::io::Result<()> {
    let messages = connection.messages()?;
    thread::Builder::new().spawn(move || {
        for bytes in messages {
            if !deliver(&inputs, |_receipt| Input::Message { bytes, arrived: Instant::now(), _receipt }) {
                return;
            }
        }
        inputs.send(Input::Closed).ok();
    })?;
    Ok(())
}
