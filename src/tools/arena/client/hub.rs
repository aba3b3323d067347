//! Drives an engine that speaks Hub.

use std::time::Duration;

use ugolki_core::{
    excerpt::excerpt,
    rules::{Game, Variant},
};

use super::{Client, Question, Reply, options_to_set};
use crate::{
    arena::{
        EngineConfig, Monitor,
        child::Child,
        forfeit::{Failure, Offence},
    },
    protocol::hub::{self, Codec, Message, Numbering},
};

pub(super) struct HubClient<'a> {
    child: Child<'a>,
    codec: Codec,
    timeout: Duration,
    offered: Vec<String>,
}

impl<'a> HubClient<'a> {
    pub fn start(
        child: Child<'a>,
        engine: &EngineConfig,
        variant: Variant,
        monitor: &Monitor,
    ) -> Result<Self, Failure> {
        let is_set =
            |numbering: &Numbering| engine.options.contains(&("numbering".into(), numbering.name().into()));
        let numbering = Numbering::ALL.into_iter().find(is_set).unwrap_or_default();
        let Some(codec) = Codec::new(variant, numbering) else {
            return Err(Failure::Fatal(format!(
                "{}: Hub is for draughts, and not for {variant}",
                engine.name
            )));
        };
        let mut client = Self { child, codec, timeout: engine.answer_timeout(), offered: Vec::new() };
        for line in client.exchange(&["hub"], "wait")? {
            if line.command == "param" {
                client.offered.extend(line.get("name").map(hub::param_name));
            }
        }
        // An engine that knows only international draughts is not troubled with the variant.
        let word = hub::variant_word(variant);
        let mut rules = Vec::new();
        if client.offers("variant") || word != hub::USUAL_VARIANT {
            rules.push(("variant".into(), word.into()));
        }
        for (name, value) in options_to_set(&client, rules, engine, monitor) {
            let setting = Message::new("set-param").with("name", name).with("value", value);
            client.child.send(&[&setting.to_string()]);
        }
        match client.exchange(&["init"], "ready")?.iter().find(|line| line.command == "error") {
            None => Ok(client),
            Some(error) => {
                let cause = excerpt(error.get("message").unwrap_or_default());
                Err(Failure::Fatal(format!("{} refuses its parameters: {cause}", engine.name)))
            }
        }
    }

    /// Sends `lines`, and returns the messages that come before the command `last`, up to a limit.
    fn exchange(&mut self, lines: &[&str], last: &str) -> Result<Vec<Message>, Failure> {
        const MOST_KEPT: usize = 256;
        let deadline = self.child.send(lines) + self.timeout;
        let mut received = Vec::new();
        while let Some((_, line)) = self.child.receive(deadline)? {
            match Message::parse(&line) {
                message if message.command == last => return Ok(received),
                message if received.len() < MOST_KEPT => received.push(message),
                _ => {}
            }
        }
        let asked = lines.last().unwrap_or(&"");
        Err(self.child.forfeit(Offence::Hang, &format!("no answer to '{asked}' within {:?}", self.timeout)))
    }

    /// The position after the last capture, and the moves since: all that repetition and the counts need.
    fn position(&self, game: &Game) -> Message {
        let history = game.history();
        let recent = history.rsplit(|mv| !mv.captured().is_empty()).next().unwrap_or_default();
        let mut earlier = game.clone();
        for _ in recent {
            earlier.undo();
        }
        let position = Message::new("pos").with("pos", self.codec.write_position(&earlier));
        if recent.is_empty() { position } else { position.with("moves", self.codec.write_moves(recent)) }
    }
}

impl<'a> Client<'a> for HubClient<'a> {
    fn child(&mut self) -> &mut Child<'a> {
        &mut self.child
    }

    fn offers(&self, option: &str) -> bool {
        self.offered.contains(&hub::param_name(option))
    }

    fn new_game(&mut self) -> Result<(), Failure> {
        self.exchange(&["new-game", "ping"], "pong").map(drop)
    }

    fn request(&self, question: &Question) -> Vec<String> {
        let position = self.position(question.game).to_string();
        if question.limits.infinite {
            vec![position, "level infinite".into(), "go analyze".into()]
        } else {
            vec![position, hub::level_of(&question.limits).to_string(), "go think".into()]
        }
    }

    fn interpret(&self, line: &str, game: &Game) -> Result<Reply, Failure> {
        let message = Message::parse(line);
        Ok(match (message.command.as_str(), message.get("score").and_then(hub::read_score)) {
            ("done", _) => {
                let mv = self.codec.read_move(game, message.get("move").unwrap_or_default());
                Reply::Move(mv.map_err(|cause| Failure::Forfeit(Offence::IllegalMove, cause))?.to_string())
            }
            ("pong", _) => Reply::Ready,
            (_, Some(score)) => {
                Reply::Score(score, message.get("depth").and_then(|depth| depth.parse().ok()))
            }
            _ => Reply::Other,
        })
    }
}
