//! Finds texts that are missing, broken or unused.

use std::{collections::BTreeSet, fs, path::Path};

use fluent_bundle::{FluentResource, FluentValue};

use super::Language;
use crate::{
    coach::{Collection, Verdict},
    engine::Level,
    play::{Cause, Ending},
    rules::{Game, Reason, Settings, Variant},
};

/// Ids that begin so are put together at run time.
const FAMILIES: [&str; 10] =
    ["variant-", "level-", "verdict-", "end-", "kind-", "group-", "lesson-", "clock-", "piece-", "theme-"];

fn sources(folder: &Path) -> String {
    let read = |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        None => sources(path),
        Some("rs" | "js") if !path.ends_with("text/tests.rs") => fs::read_to_string(path).unwrap(),
        Some(_) => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn all_sources() -> String {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

#[test]
fn every_language_has_every_text() {
    let english: Vec<&str> = Language::English.ids().collect();
    assert_eq!(english.len(), english.iter().collect::<BTreeSet<_>>().len());
    for language in Language::ALL {
        assert!(FluentResource::try_new(language.source().into()).is_ok(), "{language:?}");
        assert_eq!(language.ids().collect::<Vec<_>>(), english, "{language:?}");
    }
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
    let (code, known) = (all_sources(), Language::English.ids().collect::<BTreeSet<_>>());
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
    let code = all_sources();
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
        texts.extend([language.title(exercise), language.group(exercise), language.praise(exercise)]);
        texts.extend(language.introduction(exercise));
    }
    for text in texts {
        assert!(
            !text.split(' ').any(|word| FAMILIES.iter().any(|family| word.starts_with(family))),
            "{text}"
        );
    }
}
