//! The action `record`, which writes a game as PDN.

use std::collections::BTreeMap;

use serde_json::Value;
use ugolki_core::{
    message::{ToMessage, errors},
    record::{Assumed, Games, Record, Replayed, is_rule_tag},
    rules::Game,
};

use super::{answers::WrittenRecord, parameters::Common};
use crate::requests::{Failure, Fields, RequestError};

const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0", "*"];

errors! {
    #[derive(Debug)]
    enum TagError {
        NotAnObject = "bad-tags": "bad tags: it is an object whose values are strings",
        BadName { text: String } = "bad-tag-name":
            "'{text}' cannot name a tag; a name has Latin letters, digits and _, and begins with a letter",
        BadResult { text: String, names: Vec<&'static str> } = "bad-result-tag":
            "'{text}' is no result; the results are {names}",
        ChangesGame = "tag-changes-game":
            "tags cannot give the rules or the first position; those have fields of their own",
    }
}

#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
pub struct RecordRequest {
    /// Such as `White`, `Black` and `Event`. `Result` ends a game that the rules have not ended.
    tags: Option<BTreeMap<String, String>>,
    /// The field `pdn`, which is read here again for its tags and comments.
    #[cfg_attr(test, schemars(skip), ts(skip))]
    source: Option<String>,
}

impl RecordRequest {
    pub fn take(fields: &mut Fields) -> Result<Self, Failure> {
        let tags = fields.remove("tags").unwrap_or_default();
        Ok(Self {
            tags: serde_json::from_value(tags).or(Err(TagError::NotAnObject))?,
            source: fields.get("pdn").and_then(Value::as_str).map(String::from),
        })
    }
}

pub(super) fn write(request: RecordRequest, common: &Common) -> Result<WrittenRecord, Failure> {
    let game = common.game.game()?;
    let mut record = match &request.source {
        Some(pdn) => read(pdn, common.game.assumed()?)?.record,
        None => Record::of_game(&game),
    };
    for (name, value) in request.tags.unwrap_or_default() {
        add_tag(&mut record, name, value)?;
    }
    // The reader is the judge of what the tags have done, such as giving the game a false result.
    let written = read(&record.to_string(), Assumed::default())?;
    let rules = |game: &Game| (game.variant(), game.settings(), game.start_fen());
    if rules(&written.game) != rules(&game) {
        return Err(TagError::ChangesGame.into());
    }
    Ok(WrittenRecord { pdn: written.record.to_string() })
}

fn add_tag(record: &mut Record, name: String, value: String) -> Result<(), TagError> {
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_name {
        return Err(TagError::BadName { text: name });
    }
    if is_rule_tag(&name) {
        return Err(TagError::ChangesGame);
    }
    if !name.eq_ignore_ascii_case("Result") {
        record.set_tag(&name, value);
    } else if RESULTS.contains(&value.as_str()) {
        record.own_result = Some(value);
    } else {
        return Err(TagError::BadResult { text: value, names: RESULTS.into() });
    }
    Ok(())
}

fn read(pdn: &str, assumed: Assumed) -> Result<Replayed, RequestError> {
    let Some(Ok(mut replayed)) = Games::new(pdn.as_bytes(), assumed).next() else {
        return Err(RequestError::NotOneGame);
    };
    if let Some(fault) = &replayed.fault {
        return Err(RequestError::BadRecord { cause: fault.message() });
    }
    replayed.record.result = replayed.result();
    Ok(replayed)
}
