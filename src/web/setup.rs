//! What the page needs before it can show anything: its texts, and the choices for a new game.

use axum::Json;
use serde_json::{Value, json};

use super::request::Visit;
use crate::{
    engine::Level,
    play::{Clocks, TimeControl},
    rules::{HOUSE_RULES, Settings, StatedRules, Variant},
    text::{Language, say},
};

pub(super) async fn describe(Visit { language, .. }: Visit) -> Json<Value> {
    let variant = |variant: Variant| {
        json!({
                    "name": variant.name(),
                    "title": language.variant(variant),
                    "rules": StatedRules::of(variant, Settings::default().in_force(variant)),
        })
    };
    let clock = |(name, control): (&str, TimeControl)| json!({ "name": name, "minutes": control.base.as_secs() / 60, "increment": control.increment.as_secs() });
    Json(json!({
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
