//! What the page needs before it can show anything: its texts, and the choices for a new game.

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::{
    engine::Level,
    rules::{HOUSE_RULES, Settings, StatedRules, Variant},
};

use super::{Answered, Visit};
use crate::{
    play::{Clocks, TimeControl},
    text::{Language, say},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tongues {
    /// In the page's own menu.
    chosen: Option<String>,
    /// The browser's, the best first.
    known: Vec<String>,
}

pub(super) fn describe(visit: &Visit, Tongues { chosen, known }: Tongues) -> Answered {
    let browsers = || known.iter().find_map(|code| code.parse().ok());
    let language: Language = chosen
        .and_then(|code| code.parse().ok())
        .or(visit.app.language)
        .or_else(browsers)
        .unwrap_or_else(Language::of_locale);
    let variant = |variant: Variant| {
        json!({
            "name": variant.name(),
            "title": language.variant(variant),
            "race": variant.is_race(),
            "rules": StatedRules::of(variant, Settings::default().in_force(variant)),
        })
    };
    let clock = |(name, control): (&str, TimeControl)| json!({ "name": name, "minutes": control.base.as_secs() / 60, "increment": control.increment.as_secs() });
    Ok(json!({
        "language": language.code(),
        "languages": Language::ALL.map(|each| json!({ "name": each.code(), "title": say!(each, "language-name") })),
        "texts": language.plain_texts().collect::<Value>(),
        "variants": Variant::all().map(variant).collect::<Value>(),
        "levels": Level::NAMED.map(|(level, name)| json!({ "name": name, "title": language.level(level), "skill": level.skill() })),
        "houseRules": HOUSE_RULES.map(|rule| json!({ "field": rule.field, "key": rule.key(), "words": rule.words })),
        "clocks": TimeControl::NAMED.map(clock),

        "greatestSetting": Settings::MAX,
        "heartbeat": Clocks::HEARTBEAT.as_millis(),
    }))
}
