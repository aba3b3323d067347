//! The engine's side of a Hub conversation.

use std::time::Duration;

use ugolki_core::{
    engine::{Analysis, Engine, Event},
    rules::{Game, Settings, Variant},
    search::Limits,
};

use super::{Codec, Message, Numbering, level, params, reply};
use crate::protocol::{BadLine, Dialect, Flow, Output};

/// For a `go think` that no `level` has limited.
const USUAL_TIME: Duration = Duration::from_secs(1);

pub(in crate::protocol) struct HubSession {
    output: Output,
    numbering: Numbering,
    codec: Codec,
    /// The last position, or why it was refused, so that no move is played on the wrong board.
    game: Result<Game, String>,
    /// Why the last variant was refused, if it was. Its positions may look like ours.
    variant_fault: Option<String>,
    limits: Limits,
    /// A search has used the limits, so the next `level` starts afresh.
    limits_used: bool,
}

impl Dialect for HubSession {
    fn handle(&mut self, engine: &mut Engine, line: &str) -> Flow {
        let message = Message::parse(line);
        if message.command == "quit" {
            return Flow::Quit;
        }
        if let Err(cause) = self.execute(engine, &message) {
            self.refuse(&cause);
        }
        Flow::Continue
    }

    fn refuse(&self, cause: &str) {
        self.output.send(reply::error(cause));
    }

    fn unreadable(&mut self, engine: &mut Engine, line: &BadLine) {
        self.refuse(&line.to_string());
        match line.first_word() {
            "go" => self.go(engine, &Message::new("go")),
            // It may have been a position.
            _ => self.game = Err(line.to_string()),
        }
    }
}

impl HubSession {
    pub fn new(output: Output) -> Self {
        let variant = params::read_variant(params::USUAL_VARIANT).expect("the usual variant exists");
        Self {
            output,
            numbering: Numbering::default(),
            codec: codec(variant, Numbering::default()),
            game: Ok(Game::new(variant, Settings::default())),
            variant_fault: None,
            limits: Limits::default(),
            limits_used: false,
        }
    }

    fn execute(&mut self, engine: &mut Engine, message: &Message) -> Result<(), String> {
        match message.command.as_str() {
            "hub" => self.greet(),
            "set-param" => self.set_param(engine, message)?,
            "init" => {
                engine
                    .set_option("UCI_Variant", self.codec.variant.name())
                    .map_err(|error| error.to_string())?;
                engine.get_ready();
                self.report_idle_options(engine);
                self.output.send("ready");
            }
            "new-game" => engine.new_game(),
            "pos" => {
                self.game = self.read_position(message);
                self.game.as_ref()?;
            }
            // Unknown arguments are passed over, and must not end the limits that hold.
            "level" if level::read(message, Limits::default())? == Limits::default() => {}
            "level" => {
                let earlier = if self.limits_used { Limits::default() } else { self.limits.clone() };
                self.limits = level::read(message, earlier)?;
                self.limits_used = false;
            }
            "go" => self.go(engine, message),
            "stop" => engine.stop(),
            "ponder-hit" => engine.ponder_hit(),
            "ping" => self.output.send("pong"),
            // The protocol grows by commands that older engines pass over.
            _ => {}
        }
        Ok(())
    }

    fn greet(&self) {
        let lines = [reply::identity()].into_iter().chain(params::list()).chain([Message::new("wait")]);
        self.output.send(lines.map(|line| line.to_string()).collect::<Vec<_>>().join("\n"));
    }

    /// Hub has no line for a mere remark.
    fn report_idle_options(&self, engine: &mut Engine) {
        for note in engine.take_notes(self.codec.variant) {
            self.refuse(&note);
        }
    }

    fn set_param(&mut self, engine: &mut Engine, message: &Message) -> Result<(), String> {
        let (name, value) =
            message.get("name").zip(message.get("value")).ok_or("set-param needs a name and a value")?;
        let variant = match name {
            "variant" => {
                let variant = params::read_variant(value);
                self.variant_fault = variant.clone().err();
                variant?
            }
            "numbering" => {
                self.numbering = params::read_numbering(value)?;
                self.codec.variant
            }
            _ => return params::set(engine, name, value),
        };
        if variant != self.codec.variant {
            self.game = Ok(Game::new(variant, Settings::default()));
        }
        self.codec = codec(variant, self.numbering);
        Ok(())
    }

    /// Like Scan, it takes a missing `pos=` for the starting position.
    fn read_position(&self, message: &Message) -> Result<Game, String> {
        let mut game = match message.get("pos") {
            Some(text) => self.codec.read_position(text)?,
            None => Game::new(self.codec.variant, Settings::default()),
        };
        for text in message.get("moves").unwrap_or_default().split_whitespace() {
            let mv = self.codec.read_move(&game, text)?;
            game.play(&mv).map_err(|error| error.to_string())?;
        }
        Ok(game)
    }

    fn go(&mut self, engine: &mut Engine, message: &Message) {
        let output = self.output;
        let codec = self.codec.clone();
        self.limits_used = true;
        let game = match (&self.variant_fault, &self.game) {
            (None, Ok(game)) => game,
            // A GUI may show only the last error, and only its first words.
            (Some(cause), _) | (_, Err(cause)) => {
                self.refuse(&format!("{cause}; go needs a good variant and a good position before it"));
                return engine.in_turn(move || output.send(reply::done(&Analysis::default(), &codec)));
            }
        };
        self.report_idle_options(engine);
        let ponder = message.get("ponder").is_some();
        let analysis = message.get("analyze").is_some();
        let mut limits = Limits { ponder, analysis, ..self.limits.clone() };
        if limits.is_endless() && !limits.infinite && !analysis {
            limits.move_time = Some(USUAL_TIME);
        }
        engine.go(game, limits, move |event| match event {
            Event::Progress(analysis) => {
                for line in reply::info(&analysis, &codec) {
                    output.send(line);
                }
            }
            Event::Done(analysis) => output.send(reply::done(&analysis, &codec)),
        });
    }
}

fn codec(variant: Variant, numbering: Numbering) -> Codec {
    Codec::new(variant, numbering).expect("only draughts variants are read")
}
