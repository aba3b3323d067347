//! What can be asked.

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::game_spec::GameSpec;
use crate::{
    engine::Level,
    rules::{Game, StatedRules, excerpt},
    search::Limits,
    text::Language,
};

const MOST_LINES: u32 = 256;

pub(crate) enum Request {
    Question(Box<Question>),
    /// Of the request with this `id`.
    Cancel(Value),
}

pub(crate) struct Question {
    pub(super) game: Game,
    /// `None` if the request gives none.
    pub(super) limits: Option<Limits>,
    pub(super) action: Action,
}

pub(super) enum Action {
    Position,
    Move { level: Level, seed: u32 },
    Analyse { lines: usize },
    Review { ply: Option<usize>, language: Language },
    Picture { flip: bool, arrows: Vec<String> },
}

/// The fields that have not been read yet.
struct Fields(Map<String, Value>);

impl Fields {
    fn take<T: DeserializeOwned>(&mut self, name: &str) -> anyhow::Result<Option<T>> {
        serde_json::from_value(self.0.remove(name).unwrap_or_default()).with_context(|| format!("bad {name}"))
    }

    fn number(&mut self, name: &str, least: u32, most: u32) -> anyhow::Result<Option<u32>> {
        self.take(name)?.map(|value| whole_number(name, &value, least, most)).transpose()
    }

    /// A client often works its limit out by a division, so a fraction is dropped, as in `go`.
    fn amount(&mut self, name: &str) -> anyhow::Result<Option<u64>> {
        let read = |value: Value| value.as_f64().filter(|&amount| amount >= 0.0).map(|amount| amount as u64);
        let fault = || format!("{name} is a number, from 0 up");
        self.take(name)?.map(|value| read(value).with_context(fault)).transpose()
    }

    fn named<T: std::str::FromStr<Err = String>>(&mut self, name: &str) -> anyhow::Result<Option<T>> {
        self.take::<String>(name)?.map(|text| text.parse()).transpose().map_err(|cause| anyhow!("{cause}"))
    }

    fn game(&mut self) -> anyhow::Result<Game> {
        let fields = GameSpec::FIELDS.into_iter().filter_map(|name| self.0.remove_entry(name));
        let given = fields.filter(|(_, value)| !value.is_null()).collect::<Map<_, _>>();
        // One at a time first, so that the error can name the field.
        for (name, value) in &given {
            let alone = Map::from_iter([(name.clone(), value.clone())]);
            serde_json::from_value::<GameSpec>(alone.into()).with_context(|| format!("bad {name}"))?;
        }
        let mut spec: GameSpec = serde_json::from_value(given.into())?;
        spec.rules = StatedRules::take(&mut self.0)?;
        Ok(spec.game()?)
    }

    fn limits(&mut self) -> anyhow::Result<Option<Limits>> {
        let limits = Limits {
            nodes: self.amount("nodes")?,
            depth: self.amount("depth")?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            move_time: self.amount("movetime")?.map(Duration::from_millis),
            ..Limits::default()
        };
        Ok((!limits.is_endless()).then_some(limits))
    }

    fn action(&mut self, name: &str) -> anyhow::Result<Action> {
        Ok(match name {
            "position" => Action::Position,
            "move" => {
                let skill = self.number("skill", 0, Level::MASTER.skill().into())?.map(Level::of_skill);
                let level =
                    [self.named("level")?, skill].into_iter().flatten().fold(Level::MASTER, Level::min);
                Action::Move { level, seed: self.number("seed", 0, i32::MAX as u32)?.unwrap_or(0) }
            }
            "analyse" => {
                Action::Analyse { lines: self.number("lines", 1, MOST_LINES)?.unwrap_or(1) as usize }
            }
            "review" => {
                Action::Review { ply: self.take("ply")?, language: self.named("lang")?.unwrap_or_default() }
            }
            "picture" => Action::Picture {
                flip: self.take("flip")?.unwrap_or(false),
                arrows: self.take("arrows")?.unwrap_or_default(),
            },
            _ => bail!(
                "unknown action '{}'; the actions are position, move, analyse, review, picture and cancel",
                excerpt(name)
            ),
        })
    }
}

fn whole_number(name: &str, value: &Value, least: u32, most: u32) -> anyhow::Result<u32> {
    let number = value.as_u64().and_then(|number| number.try_into().ok());
    number
        .filter(|number| (least..=most).contains(number))
        .with_context(|| format!("{name} is a whole number from {least} to {most}"))
}

impl Request {
    /// Its `id`, which is `null` if none could be read, and the request.
    pub fn read(text: &str) -> (Value, anyhow::Result<Self>) {
        match serde_json::from_str::<Map<_, _>>(text) {
            Ok(mut fields) => (fields.remove("id").unwrap_or_default(), Self::of_fields(Fields(fields))),
            Err(error) => (Value::Null, Err(error).context("a request is one JSON object")),
        }
    }

    fn of_fields(mut fields: Fields) -> anyhow::Result<Self> {
        let name: String = fields.take("action")?.context("the request has no action")?;
        let request = if name == "cancel" {
            Self::Cancel(fields.take("target")?.context("cancel needs the id of a request as its target")?)
        } else {
            Self::Question(Box::new(Question {
                action: fields.action(&name)?,
                game: fields.game()?,
                limits: fields.limits()?,
            }))
        };
        match fields.0.keys().next() {
            Some(unknown) => bail!("unknown field '{}' for the action {name}", excerpt(unknown)),
            None => Ok(request),
        }
    }
}

#[cfg(target_family = "wasm")]
impl Question {
    /// The variant that answering it will search, if any.
    pub fn searched_variant(&self) -> Option<crate::rules::Variant> {
        (!matches!(self.action, Action::Position | Action::Picture { .. })).then(|| self.game.variant())
    }
}

/// An answer or its error, as it is sent.
pub(crate) fn reply(id: Value, answer: anyhow::Result<Value>) -> Value {
    let mut reply = answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }));
    reply["id"] = id;
    reply
}
