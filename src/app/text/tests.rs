//! Finds texts that are missing, broken or unused.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_bundle::{FluentResource, FluentValue};
use ugolki_core::{
    engine::Level,
    record::{Assumed, Games},
    rules::{Game, HOUSE_RULES, Reason, Settings, Variant},
};

use super::Language;
use crate::{
    coach::{Collection, Verdict},
    play::{Cause, Ending},
};

/// Ids that begin so are put together at run time.
const FAMILIES: [&str; 12] = [
    "variant-", "level-", "verdict-", "end-", "kind-", "group-", "lesson-", "clock-", "piece-", "theme-",
    "finish-", "shelf-",
];

fn sources(folder: &Path) -> String {
    let read = |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        // The npm package has its own words.
        None if !path.ends_with("wasm/package") => sources(path),
        Some("rs" | "js") if !path.ends_with("text/tests.rs") => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn all_sources() -> String {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
}

/// The code and the English template of every error in the workspace.
fn errors() -> BTreeMap<String, String> {
    let code = all_sources().split_whitespace().collect::<Vec<_>>().join(" ");
    let mut errors = BTreeMap::new();
    // A row of `errors!`, and a `Message` that is written out.
    for (before_code, between) in [(" = \"", "\": \""), (" code: \"", "\", english: \"")] {
        for rest in code.split(before_code).skip(1) {
            let (name, rest) = rest.split_at(rest.find('"').unwrap_or(0));
            if let Some(template) = rest.strip_prefix(between).and_then(|rest| rest.split("\",").next()) {
                errors.insert(format!("cause-{name}"), template.to_owned());
            }
        }
    }
    errors
}

#[test]
fn every_language_has_every_text() {
    let english: Vec<&str> = Language::English.ids().collect();
    for language in Language::ALL {
        assert!(FluentResource::try_new(language.source().into()).is_ok(), "{language:?}");
        let ids: Vec<&str> = language.ids().collect();
        assert_eq!(ids.len(), ids.iter().collect::<BTreeSet<_>>().len(), "{language:?}");
        // The texts of errors come last, and only in translations.
        assert_eq!(ids[..english.len()], english, "{language:?}");
    }
    assert!(Language::Russian.ids().eq(Language::Kazakh.ids()));
}

#[test]
fn a_translation_needs_no_variable_that_english_lacks() {
    let english = Language::English.source();
    for id in Language::English.ids() {
        let entry = english.split_once(&format!("\n{id} =")).unwrap().1;
        let lines = entry.lines().take_while(|line| line.starts_with(' ') || line.is_empty());
        let names = lines.flat_map(|line| line.split('$').skip(1)).filter_map(|rest| rest.split(' ').next());
        let variables: Vec<_> = names.map(|name| (name, FluentValue::from(2))).collect();
        for language in Language::ALL {
            assert!(language.find(id, &variables).is_some(), "{id} in {language:?}");
        }
    }
}

#[test]
fn every_text_that_the_code_asks_for_exists() {
    let code = all_sources();
    // A translation has every English text, and those of errors too.
    let known = Language::Russian.ids().collect::<BTreeSet<_>>();
    let in_rust =
        code.split("say!(").skip(1).filter_map(|call| call.split_once(',')?.1.trim_start().strip_prefix('"'));
    let on_the_page = code.split("say(\"").skip(1);
    let asked: Vec<&str> = in_rust.chain(on_the_page).filter_map(|rest| rest.split('"').next()).collect();
    assert!(asked.len() > 50);
    for id in asked.into_iter().filter(|&id| id != "id") {
        assert!(known.contains(id), "{id}");
    }
}

#[test]
fn no_text_is_unused() {
    let rules = HOUSE_RULES.map(|rule| format!("\"{0}\" \"{0}-help\"", rule.key()));
    let code = all_sources() + &rules.concat();
    for id in Language::English.ids().filter(|id| !FAMILIES.iter().any(|family| id.starts_with(family))) {
        assert!(code.contains(&format!("\"{id}\"")), "{id}");
    }
}

#[test]
fn whatever_is_named_at_run_time_has_its_words() {
    let language = Language::English;
    let mut texts: Vec<String> = (0..=20).map(|skill| language.level(Level::of_skill(skill))).collect();
    texts.extend(Verdict::ALL.map(|verdict| language.verdict(verdict)));
    texts.extend(Variant::all().map(|variant| language.variant(variant)));
    let reasons = {
        use Reason::*;
        [Finish, HomeRule, MoveLimit, Mirror, NoMove, Repetition, CountedDraw].map(Cause::Rule)
    };
    let game = Game::new(Variant::default(), Settings::default());
    for cause in reasons.into_iter().chain([Cause::Resignation, Cause::Agreement, Cause::Time]) {
        texts.push(language.status(&game, Some(Ending { winner: None, cause })));
    }
    for exercise in Collection::Lessons.exercises().iter().chain(Collection::Puzzles.exercises()) {
        texts.extend([
            language.title(exercise),
            language.group(exercise),
            language.praise(exercise, false, false),
        ]);
        texts.extend(language.introduction(exercise));
    }
    for text in texts {
        assert!(
            !text.split(' ').any(|word| FAMILIES.iter().any(|family| word.starts_with(family))),
            "{text}"
        );
    }
}

#[test]
fn every_error_is_translated_with_the_values_that_its_english_names() {
    for (id, template) in errors() {
        let names = template.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let variables: Vec<_> = names.map(|name| (name, FluentValue::from(2))).collect();
        for language in [Language::Russian, Language::Kazakh] {
            assert!(language.find(&id, &variables).is_some(), "{id} in {language:?}");
        }
    }
}

#[test]
fn every_translated_cause_is_that_of_an_error() {
    let errors = errors();
    for id in Language::Russian.ids().filter(|id| id.starts_with("cause-")) {
        assert!(errors.contains_key(id), "{id}");
    }
}

#[test]
fn what_is_wrong_with_a_record_is_said_in_each_language() {
    let from = |variant: &'static str| move |fen| format!("[Variant \"{variant}\"] [FEN \"{fen}\"] *");
    let after = |variant: &'static str| move |moves| format!("[Variant \"{variant}\"] {moves} *");
    let races = ["8/8/8/8/8/8/8/8 w", "8/8 w", "9/8/8/8/8/8/8/8 w", "K7/8/8/8/8/8/8/8 w"];
    let fields = ["", "x", "w x", "w 1 2"].map(|rest| format!("p7/8/8/8/8/8/8/P7 {rest}"));
    let men = ["x", "W:W1:W2", "W:Z", "W:W9", "W:W9:B5:Hx", "W:W9,9:B5", "W:W9-7:B5", "W:W9:B9", "W:W:B"];
    let more_men = ["W:W9:B", "W:W5-20:B1", "W:W1:B9", "W:W99:B1"];
    let steps = [
        "c3",
        "d4-d5",
        "c3-c3",
        "a1-h8",
        "c3-d4",
        "c3:c5:c7",
        "c3-c9",
        "3-4",
        "{",
        "(",
        ")",
        "}",
        "[x",
        "[Finish \"x\"]",
    ];
    let captures =
        ["d4-e5", "c3-d4 f6-e5 a3-b4", "c3:e5", "a1-b2", "c3-e5", "ad4", "c3", "gf4 dc5 fg5 hf4 xx"];
    let tags = ["Variant \"x\"", "GameType \"0\"", "MoveLimit \"x\""];
    let over = "[FEN \"5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39\"] f5-f6 d2-d1";
    let records = (races.into_iter().chain(fields.iter().map(String::as_str)).map(from("corners")))
        .chain(men.into_iter().chain(more_men).map(from("english")))
        .chain(steps.map(after("corners")))
        .chain(captures.map(after("russian")))
        .chain(tags.map(|tag| format!("[{tag}] c3-d3 *")))
        .chain([format!("{over} 0-1"), format!("{over} a1-a2"), "(".repeat(200)])
        .chain([(0..1002).map(|tag| format!("[T{tag} \"\"]")).collect()]);
    let names = ["White", "name", "GameType", "MoveLimit", "ugolki", "last-reply", "first", "filled"];
    for record in records {
        let game = Games::new(record.as_bytes(), Assumed::default()).next().unwrap().unwrap();
        let fault = game.fault.unwrap_or_else(|| panic!("{record} is sound")).cause;

        for language in [Language::Russian, Language::Kazakh] {
            let cause = language.cause(&fault);
            let words = names.iter().fold(cause.clone(), |words, name| words.replace(name, ""));
            let is_english =
                |word: &str| word.len() > 1 && word.chars().all(|sign| sign.is_ascii_lowercase());
            assert!(!words.split(' ').any(is_english), "{cause}");
        }
    }
}

#[test]
fn a_fraction_has_the_sign_of_its_language() {
    let costs = Language::ALL.map(|language| language.text("cost", &[("cost", 1.5.into())]));
    assert!(costs[0].contains("1.5") && costs[1].contains("1,5") && costs[2].contains("1,5"), "{costs:?}");
}
