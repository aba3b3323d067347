//! Plays games between child engines, one at a time, and returns a record of each.

use ugolki_core::{
    record::{BOOK, GameResult, Record},
    rules::{Color, Game},
    search::{Clock, Score},
};

use super::{
    EngineConfig, Monitor, Plan,
    build::Build,
    client::{self, Answer, Client, Question},
    forfeit::{Failure, Offence},
    schedule::Fixture,
    time_control::TimeControl,
};

/// Keeps an engine running from one of its games to the next, unless it has forfeited or is set to
/// `restart=on`.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    monitor: &'a Monitor,
    /// The running engines, by seat. An engine's seat is its index in `plan.engines`.
    clients: Vec<Option<Box<dyn Client<'a> + 'a>>>,
}

/// A game in progress. Its arrays are by colour.
struct LiveGame<'a> {
    game: Game,
    /// Each side's index in `plan.engines`.
    seats: [usize; 2],
    engines: [&'a EngineConfig; 2],
    clocks: [Option<Clock>; 2],
    scores: [Vec<Option<Score>>; 2],
    /// One for each move of `game`.
    comments: Vec<String>,
}

struct GameEnd {
    result: GameResult,
    termination: String,
    /// A sentence for the comment on the last move.
    remark: String,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, monitor: &'a Monitor) -> Self {
        Self { plan, monitor, clients: plan.engines.iter().map(|_| None).collect() }
    }

    /// Plays one game. A forfeit ends the game like any other result, and is not an error.
    pub fn play(&mut self, fixture: Fixture) -> Result<Record, Failure> {
        let mut live = LiveGame::new(self.plan, fixture);
        let ending = match self.play_out(&mut live) {
            Ok(ending) => ending,
            Err((color, Failure::Forfeit(offence, details))) => {
                self.clients[live.seats[color.index()]] = None;
                let termination = offence.name().to_owned();
                let remark = format!("{color} forfeits ({termination}): {details}");
                GameEnd { result: GameResult::Win(!color), termination, remark }
            }
            Err((_, failure)) => return Err(failure),
        };
        for seat in live.seats {
            if self.plan.engines[seat].restarts
                && let Some(mut client) = self.clients[seat].take()
            {
                client.quit();
            }
        }
        Ok(live.into_record(ending))
    }

    /// Plays until the game ends. An error names the side whose engine failed.
    fn play_out(&mut self, live: &mut LiveGame) -> Result<GameEnd, (Color, Failure)> {
        for color in Color::BOTH {
            let ready = self.client(live.seats[color.index()]).and_then(|client| client.new_game());
            ready.map_err(|failure| (color, failure))?;
        }
        loop {
            if let Some(outcome) = live.game.outcome() {
                return Ok(GameEnd::new(GameResult::of(Some(outcome)), outcome.reason.to_string()));
            }
            if let Some(result) = self.plan.adjudication.verdict(&live.game, &live.scores) {
                return Ok(GameEnd::new(result, "adjudication".into()));
            }
            let mover = live.game.turn();
            let moved = self.client(live.seats[mover.index()]).and_then(|client| live.take_turn(client));
            moved.map_err(|failure| (mover, failure))?;
        }
    }

    /// The engine at index `seat` of the plan, which is started if it is not running.
    fn client(&mut self, seat: usize) -> Result<&mut (dyn Client<'a> + 'a), Failure> {
        let engine = &self.plan.engines[seat];
        let client = match self.clients[seat].take() {
            Some(running) => running,
            None if engine.build.as_ref().is_some_and(Build::has_changed) => {
                return Err(Failure::Fatal(engine.changed_build_message("since the match began")));
            }
            None => client::start(engine, &self.plan.start, self.monitor)?,
        };
        Ok(self.clients[seat].insert(client).as_mut())
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        for client in self.clients.iter_mut().flatten() {
            client.quit();
        }
    }
}

impl GameEnd {
    fn new(result: GameResult, termination: String) -> Self {
        let remark = match result {
            GameResult::Win(winner) => format!("{winner} wins ({termination})"),
            _ => format!("Draw ({termination})"),
        };
        Self { result, termination, remark }
    }
}

impl<'a> LiveGame<'a> {
    fn new(plan: &'a Plan, fixture: Fixture) -> Self {
        let Fixture { round, seats } = fixture;
        let game = plan.openings.for_round(&plan.start, round);
        let engines = seats.map(|seat| &plan.engines[seat]);
        let clocks = engines.map(|engine| engine.time_control.map(TimeControl::start));
        Self {
            comments: vec![BOOK.into(); game.plies()],
            game,
            seats,
            engines,
            clocks,
            scores: Default::default(),
        }
    }

    fn take_turn(&mut self, client: &mut dyn Client<'_>) -> Result<(), Failure> {
        let side = self.game.turn().index();
        let engine = self.engines[side];
        let clock = self.clocks[side];
        let time_forfeit_after = engine.time_forfeit_after(clock);
        let timeout = time_forfeit_after.unwrap_or(engine.move_timeout());
        let question = Question {
            game: &self.game,
            limits: engine.limits(clock),
            opponents_clock: self.clocks[1 - side],
            timeout,
        };
        let Some(answer) = client.think(&question)? else {
            let (offence, details) = match time_forfeit_after {
                Some(_) => (Offence::Time, format!("no move within {timeout:.1?}")),
                None => (Offence::Hang, format!("no move within {timeout:?}; timeout= allows more")),
            };
            return Err(client.child().forfeit(offence, &details));
        };
        self.game
            .play(&answer.text)
            .map_err(|error| Failure::Forfeit(Offence::IllegalMove, error.to_string()))?;
        self.clocks[side] =
            engine.time_control.zip(clock).map(|(control, clock)| control.after_move(clock, answer.time));
        self.scores[side].push(answer.score);
        self.comments.push(comment(&answer, self.clocks[side]));
        Ok(())
    }

    fn into_record(self, ending: GameEnd) -> Record {
        let mut record = Record::of_game(&self.game);
        for (mv, comment) in record.moves.iter_mut().zip(self.comments) {
            mv.comment = comment;
        }
        match record.moves.last_mut() {
            Some(last) => last.comment = format!("{}, {}", last.comment, ending.remark),
            None => record.comment = ending.remark,
        }
        record.result = ending.result;
        record.set_tag("Termination", ending.termination);
        record
    }
}

/// As in `+0.35/12 0.021s tl=1.981s [%clk 0:00:01]`: the mover's score, depth, time taken and time left.
fn comment(answer: &Answer, clock: Option<Clock>) -> String {
    let depth = answer.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    let score = match answer.score {
        Some(Score::Cp(cp)) => format!("{:+.2}{depth} ", f64::from(cp) / 100.0),
        Some(Score::Win(moves)) => format!("+M{moves}{depth} "),
        Some(Score::Loss(moves)) => format!("-M{moves}{depth} "),
        None => String::new(),
    };
    let left = clock.map(time_left).unwrap_or_default();
    format!("{score}{:.3}s{left}", answer.time.as_secs_f64())
}

/// The standard's `%clk` has whole seconds only, so fastchess' `tl=` comes before it.
fn time_left(clock: Clock) -> String {
    let exact = clock.remaining.as_secs_f64();
    let whole = clock.remaining.as_secs();
    format!(" tl={exact:.3}s [%clk {}:{:02}:{:02}]", whole / 3600, whole / 60 % 60, whole % 60)
}
