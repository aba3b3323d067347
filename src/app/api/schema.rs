//! Makes the JSON Schema and the TypeScript declarations from the requests' types. They are kept as files, so
//! that the program need not carry the generator. `UGOLKI_WRITE=1 cargo test schema` writes them again.

use std::{borrow::Cow, env, fs, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use ugolki_core::{
    engine::Level,
    rules::{HOUSE_RULES, HouseRule, Settings, Variant},
};

use super::{
    answers::{About, ChosenMove, Lines, Picture, Position, Review},
    error::Refusal,
    fields::{Amount, Named, Whole},
    request::{Action, Common, Envelope},
};
use crate::text::Language;

/// Stands in for the stated house rules, which are a type of the core.
pub(super) struct HouseRules;

/// By action.
#[derive(JsonSchema)]
#[expect(dead_code)]
struct Answers {
    position: Position,
    r#move: ChosenMove,
    analyse: Lines,
    review: Review,
    picture: Picture,
    about: About,
}

macro_rules! inline_schemas {
    ($($([$($parameters:tt)*])? for $kind:ty => $schema:expr;)*) => {$(
        impl$(<$($parameters)*>)? JsonSchema for $kind {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema.try_into().unwrap()
            }
        }
    )*};
}

inline_schemas! {
    [const LEAST: u32, const MOST: u32] for Whole<LEAST, MOST> => json!({ "type": "integer", "minimum": LEAST, "maximum": MOST });
    for Amount => json!({ "type": "number", "minimum": 0 });
    for Named<Variant> => one_of(&Variant::names());
    for Named<Level> => one_of(&Level::NAMED.map(|(_, name)| name));
    for Language => one_of(&Language::ALL.map(Language::code));
    for HouseRules => json!({ "type": "object", "properties": Value::from_iter(HOUSE_RULES.iter().map(|rule| (rule.field, of_rule(rule)))) });
}

/// Other spellings are read too, so these are examples.
fn one_of(names: &[&str]) -> Value {
    json!({ "type": "string", "examples": names })
}

fn of_rule(rule: &HouseRule) -> Value {
    let description = format!("{}.", rule.help);
    match rule.words {
        [] => {
            json!({ "description": description, "type": "integer", "minimum": 0, "maximum": Settings::MAX })
        }
        words => json!({ "description": description, "type": "string", "enum": words }),
    }
}

fn schema() -> Value {
    let mut requests = SchemaSettings::draft2020_12().into_generator();
    let parts = [
        requests.subschema_for::<Envelope>(),
        requests.subschema_for::<Common>(),
        requests.subschema_for::<Action>(),
    ];
    let mut answers = SchemaSettings::draft2020_12().for_serialize().into_generator();
    answers.subschema_for::<Answers>();
    answers.subschema_for::<Refusal>();
    let definitions = requests.take_definitions(true).into_iter().chain(answers.take_definitions(true));
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A request to ugolki",
        "description": "Its answer has its `id`, and the fields of its action in `Answers` or else those of `Refusal`.",
        "type": "object",
        "allOf": parts,
        "unevaluatedProperties": false,
        "$defs": Value::from_iter(definitions),
    })
}

fn comment(schema: &Value, indent: &str) -> String {
    let examples = schema["examples"].as_array().map(|names| {
        format!("One of {}.", names.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", "))
    });
    let parts: Vec<_> = schema["description"].as_str().into_iter().chain(examples.as_deref()).collect();
    if parts.is_empty() {
        String::new()
    } else {
        format!("{indent}/** {} */\n", parts.join(" ").replace('\n', " "))
    }
}

/// A request's lists are only read. `null` in a field that may be left out says nothing, so it is not offered.
fn typescript(schema: &Value, indent: &str, is_request: bool) -> String {
    let inner = |schema: &Value| typescript(schema, indent, is_request);
    let union = |kinds: Vec<String>| kinds.join(" | ");
    if let Some(name) = schema["$ref"].as_str().filter(|_| schema["properties"].is_null()) {
        return name.trim_start_matches("#/$defs/").into();
    } else if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return union(choices.iter().map(inner).collect());
    } else if let Some(words) =
        schema["enum"].as_array().cloned().or(schema.get("const").map(|word| vec![word.clone()]))
    {
        return union(words.iter().map(Value::to_string).collect());
    }
    let of_kind = |kind: &Value| match kind.as_str() {
        None => "unknown".into(),
        Some("integer") => "number".into(),
        Some("array") => match schema["maxItems"].as_u64() {
            Some(length) => format!("[{}]", vec![inner(&schema["items"]); length as usize].join(", ")),
            None => format!("{}{}[]", if is_request { "readonly " } else { "" }, inner(&schema["items"])),
        },
        Some("object") => object(schema, indent, is_request),
        Some(plain) => plain.into(),
    };
    schema["type"]
        .as_array()
        .map_or_else(|| of_kind(&schema["type"]), |kinds| union(kinds.iter().map(of_kind).collect()))
}

fn object(schema: &Value, indent: &str, is_request: bool) -> String {
    let deeper = &format!("{indent}  ");
    let field = |(name, field): (&String, &Value)| {
        let kind = typescript(field, deeper, is_request);
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
        let (mark, kind) =
            if is_required { ("", kind.as_str()) } else { ("?", kind.trim_end_matches(" | null")) };
        format!("{}{deeper}{name}{mark}: {kind};\n", comment(field, deeper))
    };
    let fields: String = schema["properties"].as_object().into_iter().flatten().map(field).collect();
    let base = schema["$ref"].as_str().map(|name| format!(" & {}", name.trim_start_matches("#/$defs/")));
    format!("{{\n{fields}{indent}}}{}", base.unwrap_or_default())
}

fn declarations(schema: &Value) -> String {
    let declare = |(name, kind): (&String, &Value)| {
        let is_request = name.ends_with("Request") || ["Common", "Action"].contains(&name.as_str());
        format!("\n{}export type {name} = {};\n", comment(kind, ""), typescript(kind, "", is_request))
    };
    let types: String = schema["$defs"].as_object().unwrap().iter().map(declare).collect();
    format!("// Generated from the requests' types by src/app/api/schema.rs.\n{types}")
}

#[test]
fn the_schema_and_the_declarations_are_those_of_the_types() {
    let schema = schema();
    for (name, text) in [
        ("api/schema.json", format!("{schema:#}\n")),
        ("../wasm/package/requests.d.ts", declarations(&schema)),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
        if env::var_os("UGOLKI_WRITE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == text, "{name} is out of date; UGOLKI_WRITE=1 writes it");
    }
}
