use std::fs;

use encoding_rs::WINDOWS_1251;
use serde_json::{Value, json};

use crate::{
    common::{self, BINARY},
    json_lines,
};

fn replay(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    json_lines(&["replay", file.path().to_str().unwrap(), "--json"])
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, variant: &str, plies: usize, result: &str) {
    let game = &replay(bytes)[0];
    assert_eq!(
        json!([game["variant"], game["plies"], game["result"], game["error"]]),
        json!([variant, plies, result, null])
    );
}

fn error(text: &str) -> String {
    replay(text)[0]["error"].as_str().unwrap().into()
}

#[test]
fn the_game_type_names_the_variant() {
    check("[GameType \"20,W,10,10,N1,0\"] 1. 32-28 19-23 2. 28x19 2-0", "international", 3, "2-0");
    check("[GameType \"98\"] 1. 32-28 *", "antidraughts", 1, "*");
    check("[GameType \"25\"] [Variant \"giveaway\"] 1. c3-d4 *", "giveaway", 1, "*");
    check("[GameType \"23\"] 1. 11-15 *", "pool", 1, "*");
    check("[GameType \"23,W,8,8,A0,0\"] 1. c3-d4 f6-g5 1-0", "pool", 2, "1-0");
    for tag in ["29", "20,W,8,8,N2,0", "25,X", "draughts"] {
        assert!(error(&format!("[GameType \"{tag}\"] 1. c3-d4 *")).contains("not a game that ugolki plays"));
    }
}

#[test]
fn the_game_type_outlasts_a_bad_position_and_a_tag_that_names_no_variant() {
    assert_eq!(replay("[GameType \"20\"] [FEN \"W:W3,28:B23\"] *")[0]["variant"], "international");
    check("[GameType \"20\"] [Variant \"From Position\"] 1. 32-28 *", "international", 1, "*");
}

#[test]
fn the_assessments_of_books_are_passed_over() {
    check("1. c3-d4 = б6-а5± 2. b2-c3 + *", "russian", 3, "*");
}

#[test]
fn a_file_without_a_game_type_is_read_by_the_rules_that_fit() {
    check("1. 32-28 17-22 2. 28x17 11x22 3. 37-32 6- 11 *", "international", 6, "*");
    check("1. 11-15 22-18 2. 15x22 25x18 1/2-1/2", "pool", 4, "1/2-1/2");
    check("[Bianco \"A\"] 1. 21-18 10-13 2. 25-21 0-1", "italian", 3, "0-1");
    assert_eq!(replay("[Bianco \"A\"] 1. 21-18 *")[0]["white"], "A");
}

#[test]
fn a_russian_book_is_read_as_it_is_printed() {
    let text = "1.сd4 hg5 2.bсЗ dе5? {ошибка} (2... gh4 3.аb2) 3.gf4! е:gЗ 4.h:h6 2-0";
    check(text, "russian", 7, "2-0");
    check(WINDOWS_1251.encode(text).0, "russian", 7, "2-0");
}

#[test]
fn a_position_is_set_up_by_a_tag_or_a_command() {
    check("[GameType \"25\"] [FEN \"B:W22:B18.\"] 1... d4:b2 *", "russian", 1, "0-1");
    check("[GameType \"20\"] /FEN \"W:W28:B23\"/ 1. 28x19 *", "international", 1, "2-0");
    assert!(error("[GameType \"20\"] 1. 32-28 /FEN \"W:W28:B23\"/ *").contains("only before the first move"));
}

#[test]
fn an_ambiguous_capture_is_settled_by_what_follows_or_reported() {
    let start = "[GameType \"20\"] [FEN \"W:WK4:B13,32,37,20,1\"] 1. 4x15";
    assert_eq!(replay(format!("{start} 1-6 2. 15-4 32-37 *"))[0]["fen"], "W:WK4:B6,37");
    assert_eq!(replay(format!("{start} 37-41 *"))[0]["fen"], "W:WK15:B1,41");
    let message = error(&format!("{start} 1-6 *"));
    assert!(message.contains("line 1") && message.contains("4x27x38x15 or 4x31x42x15"), "{message}");
    assert!(error(&format!("{start} 37-41 2. 15-16 *")).contains("'15-16'"));
}

#[test]
fn the_first_players_points_come_first() {
    check("[GameType \"21\"] [FEN \"B:W18:B14\"] 1. 14x23 *", "english", 1, "1-0");
    // Some programs put White's first all the same.
    check("[GameType \"21\"] [FEN \"B:W18:B14\"] 1. 14x23 0-1", "english", 1, "1-0");
    assert!(error("[GameType \"20\"] [FEN \"W:W28:B23\"] 1. 28x19 0-2").contains("by the rules it is 2-0"));
}

#[test]
fn a_match_in_either_protocol_writes_strict_pdn_and_goes_on_from_it() {
    for (variant, tags, results) in [
        ("international", "[GameType \"20\"]", ["2-0", "0-2"]),
        ("english", "[GameType \"21\"]", ["1-0", "0-1"]),
        ("giveaway", "[GameType \"25\"]\n[Variant \"giveaway\"]", ["1-0", "0-1"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("games.pdn");
        let words = format!(
            "match --variant {variant} --engine name=strong proto=hub nodes=8000 --engine name=weak depth=1 \
             --rounds 1 --json --out"
        );
        let program = format!("cmd={BINARY}");
        let arguments: Vec<&str> =
            words.split(' ').chain([out.to_str().unwrap(), "--each", &program]).collect();
        assert_eq!(json_lines(&arguments).last().unwrap()["wins"], 2, "{variant}");
        let text = fs::read_to_string(&out).unwrap();
        assert_eq!((text.matches(tags).count(), text.matches("*\n").count()), (2, 2), "{text}");
        for game in replay(&text) {
            let strong_began = (game["white"] == "strong") == (variant != "english");
            assert_eq!(
                json!([game["result"], game["error"]]),
                json!([results[usize::from(!strong_began)], null])
            );
        }
        assert_eq!(json_lines(&arguments).last().unwrap()["wins"], 2);
        assert_eq!(fs::read_to_string(&out).unwrap(), text);
    }
}

#[test]
fn a_capture_is_written_by_its_ends_unless_they_are_ambiguous() {
    let folder = tempfile::tempdir().unwrap();
    let (openings, out) = (folder.path().join("openings.pdn"), folder.path().join("games.pdn"));
    let games = "[FEN \"W:WK4:B13,32,37,20\"] 1. 4x27x38x15 *\n[FEN \"W:W33:B28,17,5\"] 1. 33x22x11 *";
    fs::write(&openings, games).unwrap();
    let words = "match --variant international --engine name=a --engine name=b --rounds 2 --each depth=1";
    let rest =
        [&format!("cmd={BINARY}"), "--openings", openings.to_str().unwrap(), "--out", out.to_str().unwrap()];
    assert!(common::run(&words.split(' ').chain(rest).collect::<Vec<_>>()).status.success());
    let text = fs::read_to_string(out).unwrap();
    assert!(text.contains("1. 4x27x38x15 ") && text.contains("1. 33x11 "), "{text}");
}

#[test]
fn hub_is_refused_for_a_race() {
    let words = "match --engine name=a --engine name=b --rounds 1 --each depth=1 proto=hub";
    let output = common::run(&words.split(' ').chain([format!("cmd={BINARY}").as_str()]).collect::<Vec<_>>());
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Hub is for draughts")
    );
}
