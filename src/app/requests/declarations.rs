//! Makes the JSON Schema and the TypeScript declarations from the requests' types. They are kept as files, so
//! that the program need not carry the generators. `UGOLKI_WRITE=1 cargo test declarations` writes them again.

use std::{borrow::Cow, collections::BTreeMap, env, fs, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use ts_rs::{Config, TS, TypeVisitor};
use ugolki_core::{
    engine::Level,
    rules::{HOUSE_RULES, HouseRule, Settings, Variant},
};

use super::{
    GameSpec, Reply,
    engine::parameters::Common,
    envelope::Header,
    error::Refusal,
    fields::{Amount, MoveTexts, Named, Whole},
    game_spec::HouseRules,
    request::tables::{Action, Answers, LibraryAnswers, LibraryReports, LibraryRequests},
};
use crate::text::Language;

/// Stands in for any value of JSON.
pub(super) struct Unknown;

/// Gives the TypeScript and the schema of each type that cannot derive them.
macro_rules! describe {
    ($($([$($parameters:tt)*])? for $kind:ty => $typescript:expr, $schema:expr;)*) => {$(
        impl$(<$($parameters)*>)? TS for $kind {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &Config) -> String {
                $typescript.into()
            }

            fn inline(config: &Config) -> String {
                <Self as TS>::name(config)
            }

            fn inline_flattened(config: &Config) -> String {
                <Self as TS>::name(config)
            }
        }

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

describe! {
    [const LEAST: u32, const MOST: u32] for Whole<LEAST, MOST> =>
        "number", json!({ "type": "integer", "minimum": LEAST, "maximum": MOST });
    for Amount => "number", json!({ "type": "number", "minimum": 0 });
    for MoveTexts => "readonly string[]", json!({ "type": "array", "items": { "type": "string" } });
    for Named<Variant> => "string", one_of(&Variant::names());
    for Named<Level> => "string", one_of(&Level::NAMED.map(|(_, name)| name));
    for Language => "string", one_of(&Language::ALL.map(Language::code));
    for Unknown => "unknown", json!({});
    for HouseRules => house_rules_in_typescript(), house_rules_schema();
}

fn house_rules_in_typescript() -> String {
    let mut fields = String::new();
    for rule in &HOUSE_RULES {
        let words: Vec<String> = rule.words.iter().map(|word| format!("{word:?}")).collect();
        let kind = if words.is_empty() { "number".into() } else { words.join(" | ") };
        fields += &format!("\n/** {}. */\n{}?: {kind},", rule.help, rule.field);
    }
    format!("{{ {fields} }}")
}

fn house_rules_schema() -> Value {
    let properties: Value = HOUSE_RULES.iter().map(|rule| (rule.field, of_rule(rule))).collect();
    json!({ "type": "object", "properties": properties })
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
        requests.subschema_for::<Header>(),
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

/// The declarations of some types and of all that they use, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // Only a type that derives `TS` has a path, and needs a declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            None => T::visit_dependencies(self),
            Some(earlier) => assert_eq!(earlier, declaration, "two types are called {name}"),
        }
    }
}

fn typescript(visit_roots: fn(&mut Declarations)) -> String {
    let mut declarations =
        Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    visit_roots(&mut declarations);
    let types: String = declarations.by_name.into_values().collect();
    let lines: Vec<&str> = types.lines().map(str::trim_end).collect();
    format!(
        "// Generated from the requests' types by src/app/requests/declarations.rs.\n{}\n",
        lines.join("\n")
    )
}

#[track_caller]
fn assert_is_current(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    if env::var_os("UGOLKI_WRITE").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "{name} is out of date; UGOLKI_WRITE=1 writes it");
}

#[test]
fn the_schema_is_that_of_the_types() {
    assert_is_current("requests/schema.json", &format!("{:#}\n", schema()));
}

#[test]
fn the_package_declares_the_engines_types() {
    let text = typescript(|declarations| {
        declarations.visit::<Header>();
        declarations.visit::<Common>();
        declarations.visit::<Action>();
        declarations.visit::<Answers>();
        declarations.visit::<Refusal>();
    });
    assert_is_current("../wasm/package/requests.d.ts", &text);
}

#[test]
fn the_page_declares_the_librarys_types() {
    let text = typescript(|declarations| {
        declarations.visit::<LibraryRequests>();
        declarations.visit::<LibraryAnswers>();
        declarations.visit::<LibraryReports>();
        declarations.visit::<GameSpec>();
        declarations.visit::<Reply>();
        declarations.visit::<Refusal>();
    });
    assert_is_current("../web/page/actions.d.ts", &text);
}
