//! The engine's side of a conversation with XBoard: it keeps the game, and searches as its role asks.

use std::{
    sync::mpsc::{Receiver, Sender},
    time::{Duration, Instant},
};

use ugolki_core::{
    engine::{Analysis, Engine, EngineOption, Event, OptionKind},
    excerpt::excerpt,
    rules::{Color, Game, Move, RulesError, Variant},
    search::Limits,
};

use super::{command::Command, reply, timing::Timing};
use crate::protocol::Output;

const HINT_NODES: u64 = 20_000;
/// XBoard rounds its clocks, and counts the time that a move spends in the pipes.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

/// What arrives in the session's queue.
pub(super) enum Input {
    /// A command, or the error line with which to answer a bad one.
    Command(Result<Command, String>),
    /// An event from the search with this number.
    Search(u64, Event),
    /// Standard input has ended.
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The engine plays neither side, which XBoard calls force mode.
    Force,
    Player(Color),
    Analyst,
}

enum Activity {
    Idle,
    /// It has been searching on its own clock since this moment.
    Thinking(Instant),
    /// It searches the position after `expected`, with the clock that it believes it will have.
    Pondering {
        expected: Move,
        remaining: Duration,
    },
    Analysing,
}

pub(super) struct XboardSession {
    engine: Engine,
    output: Output,
    queue: Sender<Input>,
    game: Game,
    /// A position or a variant was refused, so `game` is not what XBoard has on its board.
    out_of_sync: bool,
    role: Role,
    activity: Activity,
    /// The number of the one search that is still listened to.
    search: u64,
    latest: Analysis,
    /// The opponent's best move, as the search for the engine's last move saw it.
    expected: Option<Move>,
    timing: Timing,
    post: bool,
    /// A `ping` that comes while the engine thinks is answered after its move.
    pings: Vec<String>,
}

impl XboardSession {
    pub fn new(engine: Engine, output: Output, queue: Sender<Input>) -> Self {
        Self {
            game: Game::new(Variant::default(), engine.options().settings),
            engine,
            output,
            queue,
            out_of_sync: false,
            role: Role::Player(Color::Black),
            activity: Activity::Idle,
            search: 0,
            latest: Analysis::default(),
            expected: None,
            timing: Timing::new(),
            post: false,
            pings: Vec::new(),
        }
    }

    /// After the end of the input, a move that is being thought about is still played.
    pub fn run(mut self, messages: &Receiver<Input>) {
        let mut has_input = true;
        while has_input || self.is_thinking() {
            let Ok(message) = messages.recv() else { return };
            match message {
                Input::Command(Ok(Command::Quit)) => return,
                Input::Command(Ok(command)) => self.execute(command),
                Input::Command(Err(refusal)) => self.output.send(refusal),
                Input::Search(number, _) if number != self.search => {}
                Input::Search(_, Event::Progress(analysis)) => self.show(analysis),
                Input::Search(_, Event::Done(analysis)) => self.make_move(&analysis),
                Input::End => has_input = false,
            }
            if !self.is_thinking() {
                for number in self.pings.drain(..) {
                    self.output.send(format!("pong {number}"));
                }
            }
        }
    }

    fn execute(&mut self, command: Command) {
        match command {
            Command::Protover => self.output.send(reply::features()),
            Command::New => self.new_game(),
            Command::Variant(name) => self.choose_variant(&name),
            Command::SetBoard(fen) => self.set_board(&fen),
            Command::UserMove(text) => self.accept_move(&text),
            Command::TakeBack(plies) => self.take_back(plies),
            Command::Force => self.set_role(Role::Force),
            Command::Go if self.out_of_sync => {
                self.output.send(reply::error("no legal position is set up", "go"))
            }
            Command::Go => self.set_role(Role::Player(self.game.turn())),
            Command::PlayOther => self.set_role(Role::Player(!self.game.turn())),
            Command::Analyze => self.set_role(Role::Analyst),
            Command::MoveNow if self.is_thinking() => self.engine.stop(),
            Command::Status if self.role == Role::Analyst => {
                self.output.send(reply::status(&self.latest, &self.game))
            }
            Command::Hint => self.hint(),
            Command::Book => self.output.send(reply::book(self.engine.book_lines(&self.game).as_deref())),
            Command::Lift(square) => self.output.send(reply::highlight(&self.game, &square)),
            Command::Ping(number) => {
                self.engine.get_ready();
                self.pings.push(number);
            }
            Command::Level(control) => self.timing.set(control),
            Command::Depth(plies) => self.timing.depth = Some(plies),
            Command::Time(remaining) => self.timing.remaining = remaining,
            Command::Ponder(on) => self.set_option("Ponder", &on.to_string()),
            Command::Post(on) => self.post = on,
            Command::Option(name, value) => self.set_option(&name, &value),
            Command::MoveNow | Command::Status | Command::Ignored | Command::Quit => {}
        }
    }

    fn new_game(&mut self) {
        self.halt();
        self.engine.new_game();
        self.timing.new_game();
        if self.role != Role::Analyst {
            self.role = Role::Player(Color::Black);
        }
        self.begin(Variant::default());
    }

    fn choose_variant(&mut self, name: &str) {
        match reply::variants().find(|variant| variant.name().eq_ignore_ascii_case(name)) {
            Some(variant) => {
                self.begin(variant);
                self.output.send(reply::setup(&self.game));
            }
            None => {
                let cause = format!("the variants are {}", reply::variant_names());
                self.output.send(reply::error(&cause, &format!("variant {name}")));
                self.set_game(None);
            }
        }
    }

    fn begin(&mut self, variant: Variant) {
        // The engine gets ready for the variant of its options.
        self.engine.set_option("UCI_Variant", variant.name()).ok();
        self.set_game(Some(Game::new(variant, self.engine.options().settings)));
    }

    fn set_board(&mut self, fen: &str) {
        let game = Game::from_fen(self.game.variant(), self.game.settings(), fen);
        if let Err(error) = &game {
            self.output.send(format!("tellusererror Illegal position: {error}"));
        }
        self.set_game(game.ok());
    }

    fn take_back(&mut self, plies: usize) {
        if self.out_of_sync || self.game.plies() < plies {
            return self
                .output
                .send(reply::error("no move to take back", if plies == 1 { "undo" } else { "remove" }));
        }
        let mut game = self.game.clone();
        for _ in 0..plies {
            game.undo();
        }
        self.set_game(Some(game));
    }

    /// A new position is analysed at once, but only a move or `go` makes the engine play.
    fn set_game(&mut self, game: Option<Game>) {
        self.halt();
        self.out_of_sync = game.is_none();
        self.expected = None;
        if let Some(game) = game {
            self.game = game;
        }
        if self.role == Role::Analyst {
            self.resume();
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let value = match (EngineOption::named(name).map(|option| &option.kind), value) {
            (Ok(OptionKind::Check { .. }), "0") => "false",
            (Ok(OptionKind::Check { .. }), "1") => "true",
            _ => value,
        };
        if let Err(error) = self.engine.set_option(name, value) {
            return self.output.send(format!("tellusererror {error}"));
        }
        let settings = self.engine.options().settings;
        let has_new_rules = settings.in_force(self.game.variant()) != self.game.settings();
        if has_new_rules {
            self.game = self.game.with_settings(settings);
        }
        // A search keeps the options that it began with, which will do for a move that is under way.
        let restarts = match self.activity {
            Activity::Idle => self.role == Role::Analyst || self.expected.is_some(),
            Activity::Thinking(_) => has_new_rules,
            Activity::Pondering { .. } | Activity::Analysing => true,
        };
        if restarts {
            self.resume();
        }
    }

    fn accept_move(&mut self, text: &str) {
        let mv = match self.read_move(text) {
            Ok(mv) => mv,
            Err(cause) => return self.output.send(format!("Illegal move ({cause}): {}", excerpt(text))),
        };
        let is_hit = matches!(&self.activity, Activity::Pondering { expected, remaining }
            if *expected == mv && *remaining * 9 / 10 <= self.timing.remaining + CLOCK_SLACK);
        self.game.play(&mv).ok();
        self.expected = None;
        if is_hit {
            self.activity = Activity::Thinking(Instant::now());
            self.engine.ponder_hit();
        } else {
            self.after_move();
        }
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        if self.out_of_sync {
            return Err("no legal position is set up".into());
        } else if self.is_thinking() {
            return Err("it is the engine's turn".into());
        }
        self.game.parse_move(text).map_err(|error| match error {
            RulesError::IllegalMove { cause, .. } => cause.to_string(),
            _ => "the game is over".into(),
        })
    }

    fn make_move(&mut self, analysis: &Analysis) {
        let Activity::Thinking(began) = std::mem::replace(&mut self.activity, Activity::Idle) else { return };
        let Some(mv) = analysis.best_move() else { return self.output.send("resign") };
        self.timing.charge(&self.game, began.elapsed());
        self.game.play(&mv).ok();
        self.output.send(format!("move {}", reply::ends(mv)));
        self.expected = analysis.ponder_move().cloned();
        self.after_move();
    }

    /// XBoard knows none of the rules, so the engine must say when the game has ended.
    fn after_move(&mut self) {
        match self.game.outcome() {
            Some(outcome) if self.role != Role::Analyst => {
                self.halt();
                self.output.send(reply::result(outcome));
            }
            _ => self.resume(),
        }
    }

    fn set_role(&mut self, role: Role) {
        if self.role != role || !self.is_thinking() {
            self.role = role;
            if role == Role::Player(self.game.turn()) { self.after_move() } else { self.resume() }
        }
    }

    /// Starts whatever search the role and the position call for.
    fn resume(&mut self) {
        self.halt();
        if self.out_of_sync || self.game.outcome().is_some() {
            return;
        }
        let game = self.game.clone();
        match self.role {
            Role::Analyst => {
                self.start(Activity::Analysing, &game, Limits { infinite: true, ..Limits::default() })
            }
            Role::Player(color) if color == game.turn() => {
                self.start(Activity::Thinking(Instant::now()), &game, self.limits(&game));
            }
            Role::Player(_) if self.engine.options().ponder => self.ponder(game),
            Role::Player(_) | Role::Force => {}
        }
    }

    fn ponder(&mut self, mut game: Game) {
        if let Some(expected) = self.expected.clone()
            && game.play(&expected).is_ok()
            && game.outcome().is_none()
        {
            let limits = Limits { ponder: true, ..self.limits(&game) };
            self.start(Activity::Pondering { expected, remaining: self.timing.remaining }, &game, limits);
        }
    }

    fn limits(&self, game: &Game) -> Limits {
        self.timing.limits(game, self.engine.options().move_overhead)
    }

    fn start(&mut self, activity: Activity, game: &Game, limits: Limits) {
        let number = self.search;
        let queue = self.queue.clone();
        for note in self.engine.take_notes(game.variant()) {
            self.output.send(format!("telluser {note}"));
        }
        self.engine.go(game, limits, move |event| {
            queue.send(Input::Search(number, event)).ok();
        });
        self.activity = activity;
    }

    /// Ends the search, and stops listening to it.
    fn halt(&mut self) {
        self.engine.stop();
        self.search += 1;
        self.activity = Activity::Idle;
        self.latest = Analysis::default();
    }

    fn show(&mut self, analysis: Analysis) {
        let expected =
            if let Activity::Pondering { expected, .. } = &self.activity { Some(expected) } else { None };
        if self.post || self.role == Role::Analyst {
            for line in reply::thinking(&analysis, expected) {
                self.output.send(line);
            }
        }
        self.latest = analysis;
    }

    fn hint(&mut self) {
        let hint = match self.activity {
            Activity::Analysing => self.latest.best_move().cloned(),
            Activity::Idle if self.expected.is_none() && !self.out_of_sync => self
                .engine
                .think(&self.game, Limits { analysis: true, ..Limits::nodes(HINT_NODES) })
                .best_move()
                .cloned(),
            _ => self.expected.clone(),
        };
        if let Some(mv) = hint {
            self.output.send(format!("Hint: {}", reply::ends(&mv)));
        }
    }

    fn is_thinking(&self) -> bool {
        matches!(self.activity, Activity::Thinking(_))
    }
}
