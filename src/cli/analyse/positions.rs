//! The positions that an analysis is asked for.

use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use serde_json::{Map, Value, json};
use ugolki_app::requests::GameSpec;
use ugolki_core::{
    engine::book::{AnalysedPosition, Subject},
    excerpt::excerpt,
    rules::{Game, StatedRules},
};
use ugolki_tools::arena::{Given, read_positions};

use crate::cli::{input, rules_args::RulesArgs};

/// The fields of a request that have no bearing on an analysis.
const ENVELOPE: [&str; 3] = ["action", "id", "lang"];

/// The flags serve where the file states no rules.
pub(super) fn read(path: &Path, flags: &RulesArgs) -> anyhow::Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    read_positions(
        input::open(path)?,
        flags.assumed(),
        &|words| input::warn_of(path, &words),
        &mut |given| {
            subjects.push(match given {
                Given::Line(game) => Subject::of(&game)?,
                Given::Record(replayed) => Subject::of(&replayed.game)?,
                Given::Json(fields) => of_json(fields, flags)?,
            });
            Ok(())
        },
    )?;
    ensure!(!subjects.is_empty(), "it holds no position");
    Ok(subjects)
}

fn of_json(mut fields: Map<String, Value>, flags: &RulesArgs) -> anyhow::Result<Subject> {
    let is_result = fields.get("lines").is_some_and(Value::is_array);
    if is_result && fields.contains_key("reachedBy") {
        ensure!(!fields.contains_key("moves"), "give either moves or reachedBy");
        return Ok(AnalysedPosition::parse(&serde_json::to_vec(&fields)?)?.subject);
    }
    ensure!(!fields.contains_key("breaks") || is_result, "a line of selfplay is only for ugolki samples");
    ensure!(!is_result || fields.contains_key("fen"), "these lines do not say which position they are for");
    let mut spec = GameSpec::take(&mut fields).map_err(|failure| anyhow!("{}", failure.message))?;
    // The other fields of a result are its limits, and a user's notes.
    if !is_result && let Some(name) = fields.keys().find(|name| !ENVELOPE.contains(&name.as_str())) {
        bail!(
            "'{}' does not name a game; a line takes variant, the house rules, fen, moves and pdn",
            excerpt(name)
        );
    }
    spec.fall_back_on(flags.variant, flags.stated);
    Ok(Subject::of(&spec.game().map_err(|failure| anyhow!("{}", failure.message))?)?)
}

/// A line that [`read`] takes for `subject`, under the same flags.
pub(super) fn line_for(subject: &Subject, start: &Game) -> String {
    if subject.reached_by.is_none()
        && (subject.variant, subject.settings) == (start.variant(), start.settings())
    {
        return subject.fen.to_string();
    }
    let mut fields = match &subject.reached_by {
        Some(past) => json!(past),
        None => json!({ "fen": subject.fen }),
    };
    fields["variant"] = subject.variant.name().into();
    if let Value::Object(rules) = json!(StatedRules::of(subject.variant, subject.settings)) {
        for (name, value) in rules {
            fields[name] = value;
        }
    }
    fields.to_string()
}
