//! What the page needs before it can show anything: its texts, and the choices for a new game.

use axum::Json;
use serde_json::{Value, json};

use super::request::Visit;
use crate::{
    engine::Level,
    play::{Clocks, TimeControl},
    rules::{Finish, Settings, Variant},
    text::{Language, say},
};

pub(super) async fn describe(Visit { language, .. }: Visit) -> Json<Value> {
    let variant = |variant: Variant| {
        json!({
            "name": variant.name(),
            "title": language.variant(variant),
            "race": variant.is_race(),
            "homeRule": variant.has_home_rule(),
            "homeDeadline": variant.suitable_home_deadline(),
        })
    };
    let clock = |(name, control): (&str, TimeControl)| json!({ "name": name, "minutes": control.base.as_secs() / 60, "increment": control.increment.as_secs() });
    Json(json!({
        "language": language.code(),
        "languages": Language::ALL.map(|each| json!({ "name": each.code(), "title": say!(each, "language-name") })),
        "texts": language.plain_texts().collect::<Value>(),
        "variants": Variant::all().map(variant).collect::<Value>(),
        "levels": Level::NAMED.map(|(level, name)| json!({ "name": name, "title": language.level(level), "skill": level.skill() })),
        "finishes": Finish::ALL.map(Finish::name),
        "clocks": TimeControl::NAMED.map(clock),
        "homeDeadline": Settings::default().home_deadline,
        "greatestSetting": Settings::MAX,
        "heartbeat": Clocks::HEARTBEAT.as_millis(),
    }))
}
