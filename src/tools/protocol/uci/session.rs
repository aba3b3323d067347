//! The engine's side of a UCI or UGI conversation.

use std::time::Duration;

use ugolki_core::{
    engine::{Engine, Event, OPTIONS},
    rules::{Game, RulesError, Settings, Variant},
    search::{Clock, Limits},
};

use super::{
    command::{Command, Go, Query, Refusal, Words},
    reply,
};
use crate::protocol::{BadLine, Dialect, Flow, Output};

pub struct UciSession {
    output: Output,
    /// The last good position.
    pub game: Game,
    /// A later position was refused, so `game` is not what the client has on its board.
    pub astray: bool,
}

impl Dialect for UciSession {
    fn handle(&mut self, engine: &mut Engine, line: &str) -> Flow {
        match Command::parse(line) {
            Ok(command) => return self.execute(engine, command),
            Err(Refusal::Position(cause)) => self.accept(Err(cause)),
            Err(Refusal::Go(cause, go)) => self.go(engine, &go, Some(cause)),
            Err(Refusal::Other(cause)) => self.refuse(&cause),
        }
        Flow::Continue
    }

    fn unreadable(&mut self, engine: &mut Engine, line: &BadLine) {
        match line.first_word() {
            "position" | "moves" => self.accept(Err(line)),
            "go" => self.go(engine, &Go::default(), Some(line.to_string())),
            _ => self.refuse(&line.to_string()),
        }
    }

    fn refuse(&self, cause: &str) {
        self.output.send(reply::error(cause));
    }
}

impl UciSession {
    pub fn new(output: Output) -> Self {
        Self { output, game: Game::new(Variant::default(), Settings::default()), astray: false }
    }

    fn execute(&mut self, engine: &mut Engine, command: Command) -> Flow {
        match command {
            Command::Hello(words) => self.greet(words),
            Command::IsReady => {
                engine.get_ready();
                self.output.send("readyok");
            }
            Command::NewGame => engine.new_game(),
            Command::SetOption { name, value } => self.set_option(engine, &name, &value),
            Command::Position { fen, moves } => {
                let outcome = self.set_position(fen.as_deref(), &moves);
                self.accept(outcome);
            }
            Command::Moves(_) if self.astray => self.refuse("'moves' needs a good position before it"),
            Command::Moves(moves) => {
                let played = extend(&mut self.game, &moves);
                self.accept(played);
            }
            Command::Go(go) => self.go(engine, &go, None),
            Command::Stop => engine.stop(),
            Command::PonderHit => engine.ponder_hit(),
            Command::Query(query) => self.output.send(self.answer(query)),
            Command::Show => self.output.send(reply::diagram(&self.game)),
            Command::Eval => self.output.send(reply::evaluation(&engine.explain(&self.game))),
            Command::Help => self.output.send(reply::HELP),
            Command::Ignored => {}
            Command::Quit => return Flow::Quit,
        }
        Flow::Continue
    }

    fn greet(&self, words: Words) {
        let mut lines = vec![
            format!("id name Ugolki {}", env!("CARGO_PKG_VERSION")),
            "id author the Ugolki developers".into(),
        ];
        lines.extend(OPTIONS.iter().map(reply::option));
        lines.push(format!("{}ok", words.name()));
        self.output.send(lines.join("\n"));
    }

    /// A new variant starts at its own starting position; new house settings keep the men where they are.
    fn set_option(&mut self, engine: &mut Engine, name: &str, value: &str) {
        if let Err(error) = engine.set_option(name, value) {
            return self.refuse(&error.to_string());
        }
        let variant = engine.options().variant;
        let settings = engine.options().settings;
        if variant != self.game.variant() {
            self.game = Game::new(variant, settings);
        } else {
            self.game = self.game.with_settings(settings);
        }
    }

    /// Leaves the game as it was if the FEN or a move is bad.
    fn set_position(&mut self, fen: Option<&str>, moves: &[String]) -> Result<(), RulesError> {
        let variant = self.game.variant();
        let settings = self.game.settings();
        let mut game = match fen {
            None => Game::new(variant, settings),
            Some(fen) => Game::from_fen(variant, settings, fen)?,
        };
        extend(&mut game, moves)?;
        self.game = game;
        Ok(())
    }

    /// Notes whether the client's latest position could be set up.
    fn accept(&mut self, outcome: Result<(), impl ToString>) {
        self.astray = outcome.is_err();
        if let Err(cause) = outcome {
            self.refuse(&cause.to_string());
        }
    }

    fn go(&mut self, engine: &mut Engine, go: &Go, fault: Option<String>) {
        let output = self.output;
        if let Some(depth) = go.perft {
            return match fault.or_else(|| self.bad_search_move(go)) {
                Some(cause) => self.refuse(&cause),
                None => self.perft(engine, depth),
            };
        }
        let limits = self.admit(go, fault);
        if self.astray {
            return engine.in_turn(move || {
                output.send(format!("info depth 0 score cp 0\nbestmove {}", reply::NO_MOVE))
            });
        }
        for note in engine.take_notes(self.game.variant()) {
            engine.in_turn(move || output.send(format!("info string {note}")));
        }
        let with_chances = engine.options().show_chances;
        let with_ponder_move = engine.options().ponder;
        engine.go(&self.game, limits, move |event| match event {
            Event::Progress(analysis) => {
                for line in reply::info(&analysis, with_chances) {
                    output.send(line);
                }
            }
            Event::Done(analysis) => output.send(reply::best_move(&analysis, with_ponder_move)),
        });
    }

    /// Reports what is wrong with a `go`, and gives the limits of its search. One with a `fault` is still answered,
    /// and promptly unless a good limit says otherwise.
    pub fn admit(&self, go: &Go, fault: Option<String>) -> Limits {
        let mut limits = self.limits(go);
        if let Some(cause) = fault.or_else(|| self.bad_search_move(go)) {
            self.refuse(&cause);
            if limits.is_endless() && !limits.infinite {
                limits.depth = Some(1);
            }
        }
        limits
    }

    fn bad_search_move(&self, go: &Go) -> Option<String> {
        if self.astray {
            return None;
        }
        let error = go.search_moves.iter().find_map(|text| self.game.parse_move(text).err())?;
        Some(format!("searchmoves: {error}"))
    }

    fn limits(&self, go: &Go) -> Limits {
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        let player = usize::from(self.game.turn() != self.game.first_player());
        let own = [go.by_color[self.game.turn().index()], go.by_player[player]];
        // With only the opponent's clock given, ours is unknown: a quick move is the safe one.
        let timed =
            go.by_color.iter().chain(&go.by_player).any(|time| time.left.or(time.increment).is_some());
        let clock = Clock {
            remaining: Duration::from_millis(own[0].left.or(own[1].left).unwrap_or(0)),
            increment: Duration::from_millis(own[0].increment.or(own[1].increment).unwrap_or(0)),
            moves_to_go: go.moves_to_go.filter(|&moves| moves > 0).map(small),
        };
        Limits {
            depth: go.depth.map(small),
            nodes: go.nodes,
            move_time: go.move_time.map(Duration::from_millis),
            clock: timed.then_some(clock),
            mate: go.mate.map(small),
            // An illegal one has been reported, and the client still waits for a move.
            search_moves: go
                .search_moves
                .iter()
                .filter(|text| self.game.parse_move(text).is_ok())
                .cloned()
                .collect(),
            infinite: go.infinite,
            ponder: go.ponder,
            ..Limits::default()
        }
    }

    fn perft(&self, engine: &mut Engine, depth: u64) {
        let output = self.output;
        if self.astray {
            return self.refuse("go perft needs a good position before it");
        }
        if depth > u64::from(Game::MAX_PERFT_DEPTH) {
            return self
                .refuse(&format!("go perft takes a depth up to {}, not {depth}", Game::MAX_PERFT_DEPTH));
        }
        let each = move |mv: &_, paths| output.send(format!("{mv}: {paths}"));
        engine.perft(&self.game, depth as u32, each, move |total| match total {
            Some(total) => output.send(format!("Nodes searched: {total}")),
            None => output.send("info string perft was stopped"),
        });
    }

    fn answer(&self, query: Query) -> String {
        let game = &self.game;
        let outcome = self.game.outcome();
        let answer = match query {
            Query::Moves => return reply::with_moves("response", &game.legal_moves()),
            Query::FirstPlayersTurn => (game.turn() == game.first_player()).to_string(),
            Query::GameOver => outcome.is_some().to_string(),
            Query::Fen => game.fen(),
            Query::Reason => outcome.map_or("none".into(), |outcome| outcome.reason.to_string()),
            Query::Result => String::from(match outcome.map(|outcome| outcome.winner) {
                None => "none",
                Some(None) => "draw",
                Some(Some(winner)) if winner == game.first_player() => "p1win",
                Some(Some(_)) => "p2win",
            }),
        };
        format!("response {answer}")
    }
}

/// Plays all of `moves`, or none.
fn extend(game: &mut Game, moves: &[String]) -> Result<(), RulesError> {
    let plies = game.plies();
    for mv in moves {
        if let Err(error) = game.play(mv) {
            game.rewind(plies);
            return Err(error);
        }
    }
    Ok(())
}
