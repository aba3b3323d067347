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
fn records_are_read_as_they_are_found() {
    for row in common::rows(include_str!("../data/draughts-found.txt")) {
        let game = &replay(row[2])[0];
        let plies = if game["error"].is_null() { game["plies"].to_string() } else { "error".into() };
        assert_eq!([game["variant"].as_str().unwrap(), &plies], row[..2], "{game}");
    }
}

#[test]
fn other_programs_names_give_the_rules_and_the_winner() {
    check("[Variant \"Brazilian draughts\"] 1. c3-d4 *", "brazilian", 1, "*");
    check(
        "[GameType \"20\"] [Variant \"Standard (international) checkers\"] [Result \"-\"] 1. 32-28",
        "international",
        1,
        "*",
    );
    check("[GameType \"20\"] [Variant \"Antidraughts\"] 1. 32-28 *", "antidraughts", 1, "*");
    check("[GameType \"23\"] [Variant \"American checkers\"] 1. 22-18 1-0", "english", 1, "1-0");
    assert!(error("[GameType \"40\"] [Variant \"Frisian\"] *").contains("not a game that ugolki plays"));
    let folder = tempfile::tempdir().unwrap();
    let [found, ours] = ["found.pdn", "ours.pdn"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&found, "[P1 \"first\"] [P2 \"second\"] [Variant \"American/English\"] 1. c3-d4 b6-c5 1-0")
        .unwrap();
    assert!(common::run(&["review", &found, "--nodes", "1", "--out", &ours]).status.success());
    for file in [found, ours] {
        assert_eq!(json_lines(&["rate", &file, "--json"])[0]["standings"][0]["name"], "first");
    }
}

#[test]
fn a_last_word_is_the_result_only_if_it_repeats_the_tag() {
    check("[GameType \"20\"] [Result \"7-3\"] 1. 31-27 20-24 7-3 {on points}", "international", 2, "7-3");
    check(
        "[GameType \"20\"] [Result \"7-2\"] [FEN \"W:W7:B20\"] 1. 7-2 20-24 7-2",
        "international",
        2,
        "7-2",
    );
    assert!(error("[GameType \"20\"] 1. 31-27 20-24 7-3").contains("illegal move '7-3'"));
}

#[test]
fn the_first_move_settles_an_unknown_side() {
    for (moves, fen) in [("1. 33-28", "B:W28,34:B7,8"), ("1. 7-11", "W:W33,34:B8,11"), ("", "W:W33,34:B7,8")]
    {
        assert_eq!(replay(format!("[GameType \"20\"] [FEN \"?:W33,34:B7,8\"] {moves} *"))[0]["fen"], fen);
    }
    assert_eq!(replay("[GameType \"21\"] [FEN \"?:W24:B9\"] *")[0]["fen"], "B:W24:B9");
}

#[test]
fn a_slip_leaves_an_english_game_english() {
    let backwards = "[FEN \"B:W14,32:B18,1\"] 1. 18x9 32-27 *\n";
    let game = &replay(backwards)[0];
    assert_eq!(game["variant"], "english");
    assert!(game["error"].as_str().unwrap().contains("would be legal with --variant"), "{game}");
    assert_eq!(
        replay("1. 11-15 22-18 2. 15x22 25x18 *\n".to_owned() + &backwards.repeat(2))[0]["variant"],
        "pool"
    );
}

#[test]
fn a_message_names_squares_as_the_file_does() {
    for (text, cause) in [
        ("[Variant \"American/English\"] 1. c3-d4 b6-c5 2. a3-b4", "d4xb6 is compulsory"),
        ("[GameType \"25\"] 1. 18-14", "White has no piece on 18"),
        ("[GameType \"21\"] [FEN \"W:Wc3,c3:Bh8\"]", "c3 is listed twice"),
        ("[GameType \"25\"] [FEN \"W:WK22:B22\"]", "a piece on 22"),
    ] {
        assert!(error(text).contains(cause), "{}", error(text));
    }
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
    check("1. 11-15 22-18 2. 15x22 25x18 1/2-1/2", "english", 4, "1/2-1/2");
    check("[Bianco \"A\"] 1. 21-18 10-13 2. 25-21 0-1", "italian", 3, "0-1");
    assert_eq!(replay("[Bianco \"A\"] 1. 21-18 *")[0]["white"], "A");
}

#[test]
fn a_russian_book_is_read_as_it_is_printed() {
    let text = "1.сd4 hg5 2.bсЗ dе5? {ошибка} (2... gh4 3.аb2) 3.gf4! е:gЗ 4.h:h6 2-0";
    check(text, "russian", 7, "2-0");
    let comments =
        text.replace("ошибка", "Ошибка, после которой белые проводят простую комбинацию и выигрывают партию");
    check(WINDOWS_1251.encode(&comments).0, "russian", 7, "2-0");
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
    // Else each process would solve the endings of kings.
    const NO_TABLES: &str = "option.Endgame Tables=false";
    for (variant, tags, results) in [
        ("international", "[GameType \"20\"]", ["2-0", "0-2"]),
        ("antidraughts", "[GameType \"98\"]", ["2-0", "0-2"]),
        ("english", "[GameType \"21\"]", ["1-0", "0-1"]),
        ("giveaway", "[GameType \"25\"]\n[Variant \"giveaway\"]", ["1-0", "0-1"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("games.pdn");
        let words = format!(
            "match --variant {variant} --engine name=strong proto=hub nodes=8000 --engine name=weak depth=1 \
             option.Evaluation=Material --rounds 1 --json --out"
        );
        let program = format!("cmd={BINARY}");
        let arguments: Vec<&str> =
            words.split(' ').chain([out.to_str().unwrap(), "--each", &program, NO_TABLES]).collect();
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
    let openings = folder.path().join("openings.pdn");
    let out = folder.path().join("games.pdn");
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

#[test]
fn a_game_that_white_begins_is_not_english_with_a_slip() {
    let game = ugolki::read_games("1. 22-18 11-15 2. 18x11 8x15 3. 21-17 4-8 *".as_bytes(), None).next();
    assert_eq!(game.unwrap().unwrap().game().history().len(), 6);
}

#[test]
fn a_finish_tag_means_nothing_in_draughts() {
    check("[GameType \"20\"] [Finish \"17:30\"] 1. 32-28 *", "international", 1, "*");
}

#[test]
fn a_variant_that_we_do_not_know_is_not_taken_for_its_parent() {
    let record = "[GameType \"20\"] [Variant \"Breakthrough\"] 1. 32-28 *";
    assert!(error(record).contains("unknown variant 'Breakthrough'"));
    check(format!("[UgolkiFormat \"1\"] {record}"), "international", 1, "*");
}
