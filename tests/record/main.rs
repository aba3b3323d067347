//! Reading records and move lists, through `ugolki replay`.

#[path = "../common/mod.rs"]
pub mod common;

use encoding_rs::{IBM866, WINDOWS_1251, WINDOWS_1252};
use serde_json::{Value, json};

const GAME: &str = "[White \"new\"]\n[Black \"old\"]\n[Variant \"corners\"]\n[Result \"*\"]\n\n\
                    1. c2-d2 f7-e7 2. a2:c2:e2 h7:f7:d7 *\n\n";
const LAST_POSITION: &str = "5ppp/3pp1p1/5ppp/8/8/PPP5/1P1PP3/PPP5 w 3";

struct Replay {
    games: Vec<Value>,
    messages: String,
    code: Option<i32>,
}

fn replay_with(bytes: impl AsRef<[u8]>, flags: &[&str]) -> Replay {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let output = common::run(&[&["replay", file.path().to_str().unwrap(), "--json"], flags].concat());
    let games =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    Replay { games, messages: String::from_utf8(output.stderr).unwrap(), code: output.status.code() }
}

fn replay(bytes: impl AsRef<[u8]>) -> Replay {
    replay_with(bytes, &[])
}

/// Checks that the bytes hold the moves of `GAME` and no more, and returns that game.
#[track_caller]
fn the_game(bytes: impl AsRef<[u8]>) -> Value {
    let Replay { mut games, code, .. } = replay(&bytes);
    let seen: Vec<_> = games.iter().map(|game| json!([game["plies"], game["fen"], game["error"]])).collect();
    assert_eq!(seen, [json!([4, LAST_POSITION, null])], "{}", String::from_utf8_lossy(bytes.as_ref()));
    assert_eq!(code, Some(0));
    games.remove(0)
}

#[test]
fn moves_are_read_as_people_write_them() {
    for text in [
        GAME,
        "c2d2 f7e7 a2e2 h7d7",
        "1.C2-D2, F7-E7,\n2.A2xE2 2...H7xD7.",
        "1) с2–d2 f7—е7\n2) а2:е2 h7:d7",
        "1 c2 - d2 f7- e7 2 a2 :c2: e2 h7 x d7",
        "position startpos moves c2d2 f7e7 a2e2 h7d7",
        "1. c2-d2! f7-e7?! $14 2. a2:e2 (2. b2-b4 {no)} (2. c3-d3 1-0) 2) h7:d7* ; the end",
        "My game (the 1st), \"notes\"\nMoscow 1947\n\n1. c2-d2 f7-e7 2. a2:e2 h7:d7",
        "% made by hand\n{before} c2d2 f7e7 {a\n[White \"x\"]\n1-0 (} a2e2 h7d7 * {after}",
        &format!("Club games, 1-10 May\n\n{GAME}"),
    ] {
        the_game(text);
    }
}

#[test]
fn every_dash_is_a_dash_in_moves_and_in_results() {
    for dash in ["‐", "‑", "‒", "–", "—", "―", "−"] {
        assert_eq!(the_game("1. c2-d2 f7-e7\n2. a2:e2 h7:d7 1-0".replace('-', dash))["result"], "1-0");
        assert_eq!(the_game(GAME.replacen('*', &format!("0{dash}1"), 1))["result"], "0-1");
    }
}

#[test]
fn every_common_encoding_and_line_end_is_read() {
    let russian = GAME.replace("new", "Владимир Соколов").replace("c2-d2", "с2-d2");
    let units = || "\u{feff}".encode_utf16().chain(russian.encode_utf16());
    for bytes in [
        format!("\u{feff}{russian}").into_bytes(),
        russian.replace('\n', "\r").into_bytes(),
        russian.replace('\n', "\r\n").into_bytes(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        WINDOWS_1251.encode(&russian).0.into(),
        IBM866.encode(&russian).0.into(),
        WINDOWS_1251.encode(&russian.replace("с2-d2", "c2-d2")).0.into(),
    ] {
        assert_eq!(the_game(bytes)["white"], "Владимир Соколов");
    }
    assert_eq!(the_game(WINDOWS_1252.encode(&GAME.replace("new", "José Müller")).0)["white"], "José Müller");
}

#[test]
fn an_encoding_that_cannot_be_told_is_named_as_the_cause() {
    let few_letters = replay(WINDOWS_1251.encode("с2-d2 f7-e7 a2:e2 h7:d7").0);
    assert!(few_letters.games[0]["error"].as_str().unwrap().contains("code page was guessed"));
    let unmarked = replay(GAME.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(unmarked.messages.contains("UTF-16 with no byte-order mark"), "{}", unmarked.messages);
}

#[test]
fn a_name_may_hold_quotes_brackets_and_line_breaks() {
    for (written, meant) in [
        (r#"a \"b\"] \\"#, r#"a "b"] \"#),
        (r#"the "Fox" [1]"#, r#"the "Fox" [1]"#),
        ("two\nlines", "two\nlines"),
    ] {
        assert_eq!(the_game(GAME.replace("new", written))["white"], meant);
    }
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_rest_are_read() {
    let nested = "(".repeat(100_000);
    for (good, bad, error) in [
        ("h7:f7:d7", "h7:f5:d7", "line 13: Black's move 2: illegal move 'h7:f5:d7'"),
        ("2. a2", "{never closed 2. a2", "line 13: a comment"),
        ("2. a2", "(2. a2", "line 13: a variation"),
        ("2. a2", &nested, "line 13: variations are nested"),
        ("2. a2", ") 2. a2", "line 13: this ) closes nothing"),
        ("\"old\"]", "\"old", "line 9: '[Black \"old' is not a tag"),
        ("corners", "chess", "line 8: unknown variant 'chess'"),
        ("[Result", "[MoveLimit \"-1\"][Result", "line 8: MoveLimit takes"),
        ("[Result", "[FEN \"8/8 w\"][Result", "line 8: bad position"),
    ] {
        let last = GAME.replace(" *\n", " {fine} *\n");
        let Replay { games, code, .. } =
            replay([GAME, &GAME.replace(good, bad), &last].concat().replace('\n', "\r\n"));
        let errors: Vec<_> = games.iter().map(|game| game["error"].as_str()).collect();
        assert!(matches!(errors[..], [None, Some(found), None] if found.starts_with(error)), "{errors:?}");
        assert_eq!((games[2]["plies"].as_u64(), code), (Some(4), Some(1)));
    }
}

#[test]
fn a_result_must_agree_with_the_rules() {
    let ending = "[FEN \"5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39\"] 39. f5-f6 d2-d1";
    let games = replay(["2-0", "*", "0-1"].map(|result| format!("{ending} {result}\n")).concat()).games;
    assert!(games.iter().all(|game| game["reason"] == "finish"));
    assert_eq!(games.iter().map(|game| &game["result"]).collect::<Vec<_>>(), ["2-0", "1-0", "1-0"]);
    let errors: Vec<_> = games.iter().map(|game| game["error"].as_str()).collect();
    assert_eq!(errors, [None, None, Some("line 3: the result is given as 0-1, but by the rules it is 1-0")]);
    assert_eq!(the_game(GAME.replace('*', "0-2"))["result"], "0-2");
}

#[test]
fn a_file_without_a_variant_is_read_as_the_one_that_fits_most_games() {
    let lists = "1. a3-a4 h6-h5\n1. d3-e3 e6-d6\n1. d1-e1 e8-d8\n";
    let guessed = replay(lists);
    assert!(guessed.games.iter().all(|game| game["variant"] == "corners-3x4"), "{:?}", guessed.games);
    assert_eq!((guessed.messages.matches("read as corners-3x4").count(), guessed.code), (1, Some(0)));
    assert!(replay("a3-a4").messages.contains("read as corners;"));
    assert_eq!(replay_with(lists, &["--variant", "corners"]).code, Some(1));
    assert_eq!(replay(GAME).messages, "");
}

#[test]
fn one_slip_makes_no_house_variant() {
    for (text, legal_in) in [
        ("1. c2-d2 f7-e7 2. c3-d4 e7-d7 3. d4-d5 *\n", "corners-diagonal"),
        ("1. a3-a4 h6-h5 2. d3-d4 h5-h4 *\n", "corners-3x4"),
    ] {
        let Replay { games, messages, .. } = replay(text.repeat(3));
        assert!(messages.contains("read as corners;") && !messages.contains("as well"), "{messages}");
        assert!(games[2]["error"].as_str().unwrap().ends_with(&format!("--variant {legal_in}")), "{games:?}");
    }
    assert_eq!(replay("1. c3-d4 f6-e5 2. b3-c4 g6-f5 3. c2-d3 *").games[0]["variant"], "corners-diagonal");
}

#[test]
fn a_step_written_as_a_capture_is_read_with_one_warning() {
    let Replay { messages, code, .. } = replay("[GameType \"21\"]\n1. 9x13 24x20 *\n".repeat(2));
    assert_eq!((messages.lines().count(), code), (1, Some(0)));
    assert!(messages.contains("Line 2: 9x13 captures nothing"), "{messages}");
    let mut engine = common::Process::start();
    let refusal = engine.sync("setoption name UCI_Variant value english\nposition startpos moves 9x13");
    assert!(refusal[0].contains("nothing to capture"), "{refusal:?}");
}

/// The file that `review --out` makes of `text`, in place of an older one.
fn rewritten(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [file, out] = ["in.pdn", "out.pdn"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&file, text).unwrap();
    std::fs::write(&out, "older").unwrap();
    common::run(&["review", &file, "--nodes", "1", "--out", &out, "--force"]);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    std::fs::read_to_string(out).unwrap()
}

#[test]
fn an_older_file_is_replaced_only_by_a_whole_run() {
    assert_eq!(rewritten(&format!("{GAME}{GAME}\0")), "older");
    assert!(rewritten(GAME).starts_with("[White \"new\"]"));
}

#[test]
fn a_game_that_xboard_saved_is_read() {
    let saved = "[Variant \"corners\"]\n[FEN \"5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w - - 0 1\"]\n[SetUp \"1\"]\n\n\
                 {--------------\n. . . . . p p p\nP P P . . . . .\nwhite to play\n--------------}\n\
                 1. Pc2d2 {+0.08/2} Pf7e7 2.\nPa2e2 Ph7d7\n{White resigns} 0-1\n";
    assert_eq!(the_game(saved)["result"], "0-1");
    assert!(rewritten(saved).contains("\n\n1. c2-d2"));
}

#[test]
fn comments_stay_with_their_game() {
    let tags = "[Variant \"corners\"]\n";
    let text = format!(
        "{tags}1. c2-d2 ; one\n* {{one}} ; one\n{{one}}\n\n{{one}}\n\n; two\n{{two}}\n{tags}1. c3-d3 *\n\n{{two}}\n"
    );
    let written = rewritten(&text);
    let counts =
        written.split("[Variant").skip(1).map(|game| ["one", "two"].map(|word| game.matches(word).count()));
    assert_eq!(counts.collect::<Vec<_>>(), [[5, 0], [0, 3]], "{written}");
}

#[test]
fn side_lines_are_kept_with_their_numbers_marks_and_comments() {
    let text = "[Variant \"corners\"] (an opening) 1. c2-d2 ({or} 1.c3-d3! f6-e6 (1...f6-f5 $14) 2. d3-d4 wins 1-0) f7-e7 *";
    let wanted =
        "{(an opening)} 1. c2-d2 ({or} 1. c3-d3! f6-e6 (1... f6-f5 $14) 2. d3-d4 {wins 1-0}) 1... f7-e7 *";
    let written = rewritten(text);
    assert!(written.replace('\n', " ").contains(wanted), "{written}");
    assert_eq!(rewritten(&written), written);
}

#[test]
fn side_lines_without_a_move_count_towards_the_size_of_a_game() {
    let brackets = format!("{}\n", "()".repeat(100)).repeat(4000);
    let game = replay(format!("[Variant \"corners\"] 1. c2-d2\n{brackets}*")).games.remove(0);
    assert!(game["error"].to_string().contains("more than 16777216 bytes"), "{game}");
}

#[test]
fn a_first_command_of_one_letter_is_answered_and_refused_moves_change_nothing() {
    let mut engine = common::Process::start();
    engine.ask("d", "");
    assert_eq!(
        engine
            .sync("moves c2-d2 f7-e7\nmoves a2:e2\nmoves h7:d7")
            .iter()
            .filter(|line| line.contains("error"))
            .count(),
        0
    );
    assert!(engine.sync("moves c3-d3 a1-h8")[0].contains("illegal move"));
    assert_eq!(engine.query("fen"), LAST_POSITION);
}

#[test]
fn the_finish_tag_sets_the_rule() {
    let ending = "[Variant \"corners\"] [FEN \"5PPP/5PPP/6PP/5P2/8/pp6/pppp4/ppp5 w 39\"] 39. f5-f6 *";
    let reason = |tag: &str| replay(format!("{tag} {ending}")).games[0]["reason"].clone();
    assert_eq!(json!([reason(""), reason("[Finish \"first\"]")]), json!([null, "finish"]));
    assert!(
        replay(format!("[Finish \"soon\"] {ending}")).games[0]["error"].as_str().unwrap().contains("soon")
    );
}

#[test]
fn what_is_no_record_is_refused() {
    for (bytes, cause) in
        [(&b""[..], "holds no game"), (b"\x89PNG\0\0\0", "not a text file"), (b"hello", "1 of 1 games")]
    {
        let Replay { messages, code, .. } = replay(bytes);
        assert!(messages.contains(cause) && code == Some(1), "{messages}");
    }
}

#[test]
fn no_jumble_of_signs_makes_it_panic() {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
    let signs: Vec<&str> =
        "[|]|[A \"|\"]|\"|\\|{|}|(|)|\n|\r| |1.|2|...|$|!|*|1-0|c3|d3|-|x|я|…|%|\u{a0}".split('|').collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let jumble: String = (0..300_000).map(|_| *signs.choose(&mut rng).unwrap()).collect();
    let Replay { games, code, .. } = replay_with(jumble, &["--variant", "corners"]);
    assert!(games.len() > 100 && code == Some(1));
}

#[test]
fn a_tag_without_quotes_is_a_tag_but_not_among_the_moves() {
    for text in [GAME.replace('"', ""), format!("Our games\n[Site]\n{}", GAME.replace('"', "'"))] {
        assert_eq!(json!([the_game(&text)["white"], the_game(&text)["black"]]), json!(["new", "old"]));
    }
    for text in ["[White Ash\n1. c2-d2 *", "1. c2-d2 [See below] f7-e7 *", "1. c2-d2\n[Diagram]\nf7-e7 *"] {
        assert!(matches!(&replay(text).games[..], [game] if game["error"].is_string()), "{text}");
    }
}

#[test]
fn signs_for_who_stands_better_are_no_part_of_a_move() {
    for sign in ["+-", "-+", "+/−", "=", "+=", "±", "∞", "Х"] {
        let ending = if sign == "Х" { "" } else { sign };
        the_game(format!("1. c2-d2 {ending} f7-e7{ending} 2. a2:e2 h7:d7 {sign} 1-0"));
    }
    assert_eq!(the_game("1. c2-d2 f7-e7 2. a2:e2 h7:d7 = 1/2 - 1/2")["result"], "1/2-1/2");
}

#[test]
fn each_line_from_ugolki_net_is_a_game_with_its_own_home() {
    let games = replay("4x4>d4-e4\n4x3>d3-d4\n5x5>a1-a2\n").games;
    assert_eq!(json!([games[0]["variant"], games[1]["variant"]]), json!(["corners-4x4", "corners-3x4"]));
    assert!(games[2]["error"].as_str().unwrap().contains("5x5"));
}

#[test]
fn a_flag_for_a_rule_that_the_records_variant_lacks_is_refused() {
    let Replay { games, code, .. } = replay_with("[GameType \"25\"] 1. c3-d4 *", &["--move-limit", "1"]);
    assert!(games.iter().all(|game| game["error"].is_string()) && code != Some(0));
}
