//! Drives an engine that speaks Hub.

use std::time::Duration;

use ugolki_core::{
    excerpt::excerpt,
    rules::{Game, Variant},
};

use super::{Client, Question, Said, options_to_set};
use crate::{
    arena::{
        Entrant, Wire,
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
        entrant: &Entrant,
        variant: Variant,
        wire: &Wire,
    ) -> Result<Self, Failure> {
        let is_set =
            |numbering: &Numbering| entrant.options.contains(&("numbering".into(), numbering.name().into()));
        let codec = Codec::new(variant, Numbering::ALL.into_iter().find(is_set).unwrap_or_default())
            .ok_or_else(|| {
                Failure::Fatal(format!("{}: Hub is for draughts, and not for {variant}", entrant.name))
            })?;
        let mut client = Self { child, codec, timeout: entrant.answer_timeout(), offered: Vec::new() };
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
        for (name, value) in options_to_set(&client, rules, entrant, wire) {
            let setting = Message::new("set-param").with("name", name).with("value", value);
            client.child.send(&[&setting.to_string()]);
        }
        match client.exchange(&["init"], "ready")?.iter().find(|line| line.command == "error") {
            None => Ok(client),
            Some(error) => {
                let cause = excerpt(error.get("message").unwrap_or_default());
                Err(Failure::Fatal(format!("{} refuses its parameters: {cause}", entrant.name)))
            }
        }
    }

    /// Sends `lines`, and returns the first of what is heard before the command `last`.
    fn exchange(&mut self, lines: &[&str], last: &str) -> Result<Vec<Message>, Failure> {
        const MOST_KEPT: usize = 256;
        let deadline = self.child.send(lines) + self.timeout;
        let mut heard = Vec::new();
        while let Some((_, line)) = self.child.receive(deadline)? {
            match Message::parse(&line) {
                message if message.command == last => return Ok(heard),
                message if heard.len() < MOST_KEPT => heard.push(message),
                _ => {}
            }
        }
        let asked = lines.last().unwrap_or(&"");
        Err(Failure::Forfeit(Offence::Hang, format!("no answer to '{asked}' within {:?}", self.timeout)))
    }

    /// The position after the last capture, and the moves since: all that repetition and the counts need.
    fn position(&self, game: &Game) -> Message {
        let history = game.history();
        let recent = history.rsplit(|mv| !mv.captured().is_empty()).next().unwrap_or_default();
        let mut earlier = game.clone();
        for _ in recent.iter() {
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
        let (level, go) = match question.limits.infinite {
            true => ("level infinite".into(), "go analyze"),
            false => (hub::level_of(&question.limits).to_string(), "go think"),
        };
        vec![self.position(question.game).to_string(), level, go.into()]
    }

    fn interpret(&self, line: &str, game: &Game) -> Result<Said, Failure> {
        let message = Message::parse(line);
        Ok(match (message.command.as_str(), message.get("score").and_then(hub::read_score)) {
            ("done", _) => {
                let mv = self.codec.read_move(game, message.get("move").unwrap_or_default());
                Said::Move(mv.map_err(|cause| Failure::Forfeit(Offence::IllegalMove, cause))?.to_string())
            }
            ("pong", _) => Said::Ready,
            (_, Some(score)) => Said::Score(score, message.get("depth").and_then(|depth| depth.parse().ok())),
            _ => Said::Other,
        })
    }
}
