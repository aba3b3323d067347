//! The engine's options as Hub's parameters: in lower case, with a hyphen for each space.

use ugolki_core::{
    engine::{Engine, OPTIONS, OptionKind},
    excerpt::excerpt,
    rules::Variant,
};

use super::{Message, Numbering};

pub(crate) const USUAL_VARIANT: &str = "normal";

const OFFERED: [&str; 13] = [
    "Threads",
    "Hash",
    "MultiPV",
    "Move Overhead",
    "Level",
    "Skill Level",
    "UCI_LimitStrength",
    "UCI_Elo",
    "Seed",
    "Variety",
    "Evaluation",
    "EvalFile",
    "Endgame Tables",
];
/// Clients set these for Scan without asking. They mean nothing here.
const IGNORED: [&str; 7] =
    ["book", "book-ply", "book-margin", "bb-size", "ponder", "initial-time", "max-moves"];
/// `tt-size` is the logarithm of the number of entries, and a megabyte holds 2¹⁶ of them.
const TT_SIZES: std::ops::RangeInclusive<u32> = 16..=30;
const USUAL_TT_SIZE: u32 = 20;

pub(crate) fn variant_word(variant: Variant) -> &'static str {
    variant.info().in_hub.unwrap_or(variant.name())
}

fn variant_words() -> String {
    let draughts = Variant::all().filter(|variant| variant.dialect().is_some());
    draughts.map(variant_word).collect::<Vec<_>>().join(" ")
}

pub(super) fn read_variant(word: &str) -> Result<Variant, String> {
    let variant = Variant::all().find(|&variant| variant_word(variant) == word).or_else(|| word.parse().ok());
    let variant = variant.filter(|variant| variant.dialect().is_some());
    variant
        .ok_or_else(|| format!("variant cannot be '{}': it takes one of {}", excerpt(word), variant_words()))
}

pub(super) fn read_numbering(word: &str) -> Result<Numbering, String> {
    let numbering = Numbering::ALL.into_iter().find(|numbering| numbering.name() == word);
    numbering.ok_or_else(|| format!("numbering cannot be '{}': it takes position or flipped", excerpt(word)))
}

pub(crate) fn param_name(option: &str) -> String {
    option.to_ascii_lowercase().replace(' ', "-")
}

/// A `param` line for each parameter.
pub(super) fn list() -> Vec<Message> {
    let param = |name: &str, value: &dyn std::fmt::Display, kind: &str| {
        Message::new("param").with("name", param_name(name)).with("value", value).with("type", kind)
    };
    let mut lines = vec![
        param("variant", &USUAL_VARIANT, "enum").with("values", variant_words()),
        param("numbering", &Numbering::default().name(), "enum")
            .with("values", Numbering::ALL.map(Numbering::name).join(" ")),
        param("tt-size", &USUAL_TT_SIZE, "int").with("min", TT_SIZES.start()).with("max", TT_SIZES.end()),
        // The Hub GUI sends `go ponder` only to an engine that lists this.
        param("ponder", &false, "bool"),
    ];
    for option in OPTIONS.iter().filter(|option| OFFERED.contains(&option.name)) {
        let name = option.name;
        lines.push(match &option.kind {
            OptionKind::Spin { default, min, max, .. } => {
                param(name, &default, "int").with("min", min).with("max", max)
            }
            OptionKind::Check { default, .. } => param(name, &default, "bool"),
            OptionKind::Combo { default, choices, .. } => {
                param(name, &default, "enum").with("values", choices.join(" "))
            }
            _ => param(name, &"", "string"),
        });
    }
    lines
}

/// Sets any parameter but the variant and the numbering, which are the session's own.
pub(super) fn set(engine: &mut Engine, name: &str, value: &str) -> Result<(), String> {
    let mut set =
        |option: &str, value: &str| engine.set_option(option, value).map_err(|error| error.to_string());
    if name == "tt-size" {
        let size = value.parse::<u32>().ok().filter(|size| TT_SIZES.contains(size));
        let size =
            size.ok_or_else(|| format!("tt-size cannot be '{}': it takes 16 to 30", excerpt(value)))?;
        return set("Hash", &(1 << (size - TT_SIZES.start())).to_string());
    }
    match OFFERED.iter().find(|option| param_name(option) == param_name(name)) {
        Some(option) => set(option, value),
        None if IGNORED.contains(&name) => Ok(()),
        None => Err(format!("unknown parameter '{}'", excerpt(name))),
    }
}
