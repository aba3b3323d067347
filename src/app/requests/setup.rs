//! What the page needs before it can show anything: its texts, and the choices for a new game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ugolki_core::{
    engine::Level,
    rules::{HOUSE_RULES, Settings, Variant},
};

use super::{Context, Failure, game_spec::HouseRules};
use crate::{
    play::{Clocks, TimeControl},
    text::{Language, say},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GetSetup {
    /// The language that is chosen in the page's own menu.
    chosen: Option<String>,
    /// The browser's languages, the best first.
    known: Option<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    language: &'static str,
    languages: Vec<LanguageChoice>,
    /// Every text that has no variables, by its id.
    texts: BTreeMap<&'static str, String>,
    variants: Vec<VariantChoice>,
    levels: Vec<LevelChoice>,
    house_rules: Vec<RuleChoice>,
    clocks: Vec<ClockChoice>,
    /// The most that a house rule can be.
    greatest_setting: u32,
    /// The milliseconds after which an open game has to be attended to again.
    heartbeat: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LanguageChoice {
    name: &'static str,
    title: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariantChoice {
    name: &'static str,
    title: String,
    race: bool,
    /// The house rules that it has, with their defaults.
    rules: HouseRules,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LevelChoice {
    name: &'static str,
    title: String,
    skill: u8,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RuleChoice {
    #[cfg_attr(test, ts(type = "keyof VariantChoice['rules']"))]
    field: &'static str,
    /// The id of its text.
    key: &'static str,
    /// Its values, unless it is a number.
    words: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ClockChoice {
    name: &'static str,
    minutes: u64,
    /// In seconds.
    increment: u64,
}

pub(super) fn describe(
    context: &mut Context,
    GetSetup { chosen, known }: GetSetup,
) -> Result<Setup, Failure> {
    let browsers = || known?.iter().find_map(|code| code.parse().ok());
    let language: Language = chosen
        .and_then(|code| code.parse().ok())
        .or(context.app.language)
        .or_else(browsers)
        .unwrap_or_else(Language::of_locale);
    let languages =
        Language::ALL.map(|each| LanguageChoice { name: each.code(), title: say!(each, "language-name") });
    let variants = Variant::all().map(|variant| VariantChoice {
        name: variant.name(),
        title: language.variant(variant),
        race: variant.is_race(),
        rules: HouseRules::defaults_of(variant),
    });
    let levels = Level::NAMED.map(|(level, name)| LevelChoice {
        name,
        title: language.level(level),
        skill: level.skill(),
    });
    let house_rules =
        HOUSE_RULES.map(|rule| RuleChoice { field: rule.field, key: rule.key(), words: rule.words.into() });
    let clocks = TimeControl::NAMED.map(|(name, control)| ClockChoice {
        name,
        minutes: control.base.as_secs() / 60,
        increment: control.increment.as_secs(),
    });
    Ok(Setup {
        language: language.code(),
        languages: languages.into(),
        texts: language.plain_texts().collect(),
        variants: variants.collect(),
        levels: levels.into(),
        house_rules: house_rules.into(),
        clocks: clocks.into(),
        greatest_setting: Settings::MAX,
        heartbeat: Clocks::HEARTBEAT.as_millis() as u64,
    })
}
