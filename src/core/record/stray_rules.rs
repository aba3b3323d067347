//! Finds a rule that a record states where no reader looks for it, so that the game is not played under another.

use super::{PdnError, Record, game_type::GameType, rule_tags::is_rule_tag};
use crate::rules::{HOUSE_RULES, Variant};

/// Refuses a title such as `HomeDeadline 0`, and a misspelt tag such as `[Home Deadline "0"]`.
pub(super) fn check(record: &Record) -> Result<(), PdnError> {
    let other_tags = record.tags.iter().filter(|(name, _)| !is_rule_tag(name));
    let as_text = other_tags.map(|(name, value)| format!("{name} {value}"));
    for text in record.title.iter().cloned().chain(as_text) {
        if let Some(name) = stated_rule(&text) {
            return Err(PdnError::StrayRule { text, name });
        }
    }
    Ok(())
}

/// The tag of the rule whose name and value are all that `text` holds.
fn stated_rule(text: &str) -> Option<&'static str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '"' | ':' | '=');
    let (name, value) = text.trim_matches(is_gap).rsplit_once(is_gap)?;
    let name: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let is_named = |tag: &str| tag.eq_ignore_ascii_case(&name);
    if let Some(rule) = HOUSE_RULES.iter().find(|rule| is_named(rule.tag)) {
        rule.read(rule.tag, value).is_ok().then_some(rule.tag)
    } else if is_named("Variant") && value.parse::<Variant>().is_ok() {
        Some("Variant")
    } else if is_named("GameType") && GameType::parse(value).is_ok() {
        Some("GameType")
    } else {
        None
    }
}
