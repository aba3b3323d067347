//! Plays games between child engines, one at a time, and writes them down.

use ugolki_core::{
    record::{BOOK, GameResult, Record},
    rules::{Color, Game},
    search::{Clock, Score},
};

use super::{
    Entrant, Plan, Wire,
    build::Build,
    client::{self, Answer, Client, Question},
    forfeit::{Failure, Offence},
    schedule::Fixture,
    time_control::TimeControl,
};

/// Keeps an engine running from one of its games to the next, unless it has forfeited or asks otherwise.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    wire: &'a Wire,
    /// By seat.
    clients: Vec<Option<Box<dyn Client<'a> + 'a>>>,
}

/// A game in progress. Its arrays are by colour.
struct Bout<'a> {
    game: Game,
    seats: [usize; 2],
    entrants: [&'a Entrant; 2],
    clocks: [Option<Clock>; 2],
    scores: [Vec<Option<Score>>; 2],
    /// One for each move of `game`.
    comments: Vec<String>,
}

struct Ending {
    result: GameResult,
    termination: String,
    /// For people.
    remark: String,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, wire: &'a Wire) -> Self {
        Self { plan, wire, clients: plan.entrants.iter().map(|_| None).collect() }
    }

    /// A forfeit is a game's end like any other, and never the error.
    pub fn play(&mut self, fixture: Fixture) -> Result<Record, Failure> {
        let mut bout = Bout::new(self.plan, fixture);
        let ending = match self.play_out(&mut bout) {
            Ok(ending) => ending,
            Err((color, Failure::Forfeit(offence, details))) => {
                self.clients[bout.seats[color.index()]] = None;
                let termination = offence.name().to_owned();
                let remark = format!("{color} forfeits ({termination}): {details}");
                Ending { result: GameResult::Win(!color), termination, remark }
            }
            Err((_, failure)) => return Err(failure),
        };
        for seat in bout.seats.into_iter().filter(|&seat| self.plan.entrants[seat].restarts) {
            if let Some(mut client) = self.clients[seat].take() {
                client.quit();
            }
        }
        Ok(bout.into_record(ending))
    }

    fn play_out(&mut self, bout: &mut Bout) -> Result<Ending, (Color, Failure)> {
        for color in Color::BOTH {
            let ready = self.client(bout.seats[color.index()]).and_then(|client| client.new_game());
            ready.map_err(|failure| (color, failure))?;
        }
        loop {
            if let Some(outcome) = bout.game.outcome() {
                return Ok(Ending::new(GameResult::of(Some(outcome)), outcome.reason.to_string()));
            }
            if let Some(result) = self.plan.adjudication.verdict(&bout.game, &bout.scores) {
                return Ok(Ending::new(result, "adjudication".into()));
            }
            let mover = bout.game.turn();
            let moved = self.client(bout.seats[mover.index()]).and_then(|client| bout.take_turn(client));
            moved.map_err(|failure| (mover, failure))?;
        }
    }

    fn client(&mut self, seat: usize) -> Result<&mut (dyn Client<'a> + 'a), Failure> {
        let entrant = &self.plan.entrants[seat];
        let client = match self.clients[seat].take() {
            Some(running) => running,
            None if entrant.build.as_ref().is_some_and(Build::has_changed) => {
                return Err(Failure::Fatal(entrant.rebuilt("since the match began")));
            }
            None => client::start(entrant, &self.plan.start, self.wire)?,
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

impl Ending {
    fn new(result: GameResult, termination: String) -> Self {
        let remark = match result {
            GameResult::Win(winner) => format!("{winner} wins ({termination})"),
            _ => format!("Draw ({termination})"),
        };
        Self { result, termination, remark }
    }
}

impl<'a> Bout<'a> {
    fn new(plan: &'a Plan, Fixture { round, seats }: Fixture) -> Self {
        let game = plan.openings.for_round(&plan.start, round);
        let entrants = seats.map(|seat| &plan.entrants[seat]);
        let clocks = entrants.map(|entrant| entrant.time_control.map(TimeControl::start));
        Self {
            comments: vec![BOOK.into(); game.plies()],
            game,
            seats,
            entrants,
            clocks,
            scores: Default::default(),
        }
    }

    fn take_turn(&mut self, client: &mut dyn Client<'_>) -> Result<(), Failure> {
        let side = self.game.turn().index();
        let entrant = self.entrants[side];
        let clock = self.clocks[side];
        let allowance = entrant.allowance(clock);
        let patience = allowance.unwrap_or(entrant.move_timeout());
        let question = Question {
            game: &self.game,
            limits: entrant.limits(clock),
            opponents_clock: self.clocks[1 - side],
            patience,
        };
        let answer = client.think(&question)?.ok_or_else(|| match allowance {
            Some(_) => Failure::Forfeit(Offence::Time, format!("no move within {patience:.1?}")),
            None => {
                Failure::Forfeit(Offence::Hang, format!("no move within {patience:?}; timeout= allows more"))
            }
        })?;
        self.game
            .play(&answer.text)
            .map_err(|error| Failure::Forfeit(Offence::IllegalMove, error.to_string()))?;
        self.clocks[side] =
            entrant.time_control.zip(clock).map(|(control, clock)| control.after_move(clock, answer.time));
        self.scores[side].push(answer.score);
        self.comments.push(comment(&answer, self.clocks[side]));
        Ok(())
    }

    fn into_record(self, ending: Ending) -> Record {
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
