//! What we read, we write back: in records, studies and backups.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;
use ugolki::{Game, Settings};

use crate::serve::Server;

const IMPORT: &str = "POST /api/games/import";
/// Those of PDN 3.0 that are on neither usual scale, and two from elsewhere.
const OWN_RESULTS: [&str; 9] = [
    "0-0",
    "1+ - 1-",
    "1- - 1+",
    "1 1/2 - 1/2",
    "1/2 - 1 1/2",
    "1.01-0.99",
    "-0.98-1.02",
    "7-3",
    "adjourned",
];

/// A record as the library has it, on one line. Its study must be the same.
#[track_caller]
fn stored(server: &Server, record: &str) -> String {
    let report = server.json(IMPORT, record);
    let id = report["ids"][0].as_u64().unwrap_or_else(|| panic!("{record}\n{report}")) as u32;
    let text = server.pdn(id);
    assert_eq!(parts(&server.pdn(server.study(id))), parts(&text));
    text.replace('\n', " ")
}

/// A record's tags but for our own, sorted, and the words of its moves.
fn parts(record: &str) -> (Vec<String>, String) {
    let (tags, moves) = record.split_once("\n\n").unwrap();
    let mut tags: Vec<_> = tags.lines().filter(|tag| !tag.starts_with("[Ugolki")).map(String::from).collect();
    tags.sort();
    (tags, moves.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_pass_stays_a_word_of_its_own() {
    let text = stored(&Server::start(), "[GameType \"20\"] 1. 32-28 (1. 33-28 -- 2. 39-33) 18-23");
    assert!(text.contains("1. 32-28 (1. 33-28 -- 2. 39-33) 1... 18-23 *"), "{text}");
}

#[test]
fn a_pass_in_the_main_line_is_reported_where_it_stands() {
    let report = Server::start().json(IMPORT, "[GameType \"20\"]\n1. 32-28 -- 2. 37-32 *");
    assert!(report["faults"][0].as_str().unwrap().contains("Black's move 1: illegal move '--'"), "{report}");
}

#[test]
fn a_position_keeps_its_move_number_and_its_count() {
    let server = Server::start();
    for (given, kept) in [
        ("B:Wc3,e3:Bb6,f6,h8:H0:F23", ":H0:F23\""),
        ("B:Wc3,e3:Bb6,f6", ":H0:F23\""),
        ("B:WKc3,e3:Bb6,Kf8:H7:F23", ":H7:F23\""),
    ] {
        let text = stored(&server, &format!("[GameType \"25\"] [FEN \"{given}\"] 23... b6-a5"));
        assert!(text.contains(kept) && text.contains(" 23... b6-a5 *"), "{text}");
    }
}

#[test]
fn a_result_on_another_scale_stays_as_it_was_written() {
    let server = Server::start();
    for result in OWN_RESULTS {
        let tag = format!("[Result \"{result}\"]");
        assert!(stored(&server, &format!("[GameType \"20\"] {tag} 1. 32-28 *")).contains(&tag), "{result}");
    }
    let count = |result: &str| {
        server.json(&format!("GET /api/games?result={result}"), "")["counts"]["imported"].take()
    };
    assert_eq!(["0-0", "1/2-1/2", "1-0", "*"].map(count), [1, 6, 1, 1]);
    for (record, result) in [
        ("[GameType \"20\"] 1. 33-28 0-0", "0-0"),
        ("[GameType \"20\"] [White \"Ann\"] [Result \"0-0\"] *", "0-0"),
        ("[GameType \"25\"] [ResultFormat \"Plus draw\"] [Result \"2-0\"] 1. c3-d4 *", "2-0"),
        // We write the points of Black, who usually begins, first.
        ("[GameType \"21,W,8,8,A0,0\"] [Result \"7-3\"] 1. 22-18 *", "3-7"),
    ] {
        assert!(stored(&server, record).contains(&format!("[Result \"{result}\"]")), "{record}");
    }
}

#[test]
fn a_stray_result_is_no_game() {
    assert_eq!(Server::start().json(IMPORT, "[GameType \"20\"] 1. 32-28 * 2-0")["ids"], json!([1]));
}

#[test]
fn a_game_that_goes_on_leaves_its_result_with_the_original() {
    let server = Server::start();
    server.ask(IMPORT, "[GameType \"20\"] [Result \"0-0\"] 1. 32-28 *");
    server.update(1, json!({ "change": "move", "text": "18-23" }));
    assert!(server.pdn(1).contains("[Result \"*\"]") && server.pdn(2).contains("[Result \"0-0\"]"));
}

#[test]
fn a_side_line_is_respelt_as_far_as_it_is_legal() {
    let text = stored(&Server::start(), "[GameType \"25\"] 1. cd4 (1. gh4 ba5 (1... fe5 2. ah8 ab6)) fg5");
    assert!(text.contains("1. c3-d4 (1. g3-h4 b6-a5 (1... f6-e5 2. ah8 ab6)) 1... f6-g5"), "{text}");
}

#[test]
fn a_study_keeps_the_tags_that_are_still_true() {
    let server = Server::start();
    let tags = "[Variant \"corners\"] [WhiteRating \"2100\"] [PlyCount \"2\"] [Termination \"adjudication\"]";
    stored(&server, &format!("{tags} 1. c2-d2 f7-e7 1-0"));
    server.page("save-study", json!({ "line": {}, "nodes": [{}, { "text": "c3-c4" }], "game": 1 }));
    let wanted = ["[PlyCount \"1\"]", "[Result \"*\"]", "[Variant \"corners\"]", "[WhiteRating \"2100\"]"];
    assert_eq!(parts(&server.pdn(3)).0, wanted);
}

/// Makes up records in the spelling that we write, so that each must come back word for word.
struct Author(Xoshiro256PlusPlus);

impl Author {
    fn record(&mut self, round: u32) -> String {
        let (variant, rules, win) = *[
            ("corners", "[Variant \"corners\"]", "1-0"),
            ("corners", "[Variant \"corners\"]\n[HomeDeadline \"0\"]\n[Finish \"first\"]", "0-1"),
            ("international", "[GameType \"20\"]", "2-0"),
            ("russian", "[GameType \"25\"]", "0-1"),
            ("english", "[GameType \"21\"]", "1-0"),
        ]
        .choose(&mut self.0)
        .unwrap();
        let mut game = Game::new(variant.parse().unwrap(), Settings::default());
        let mut tags = format!("[Round \"{round}\"]\n{rules}\n");
        let mut ply = 0;
        if self.0.random_bool(0.5) {
            game.play(self.steps(&game)[0].as_str()).unwrap();
            let number = self.0.random_range(2..30);
            let fen = match game.fen().strip_suffix(" 1") {
                Some(men) => format!("{men} {number}"),
                None => format!("{}:H0:F{number}", game.fen()),
            };
            tags += &format!("[FEN \"{fen}\"]\n");
            ply = 2 * number - 1;
        }
        for name in ["Event", "Site", "White", "Black", "WhiteRating", "Annotator", "Opening", "Own_Tag2"] {
            if self.0.random_bool(0.6) {
                tags += &format!("[{name} \"{}\"]\n", self.words().replace('"', "\\\""));
            }
        }
        let usual = *[win, "*"].choose(&mut self.0).unwrap();
        let result = if self.0.random_bool(0.5) { usual } else { OWN_RESULTS.choose(&mut self.0).unwrap() };
        let end = if variant == "corners" && result == win { win } else { "*" };
        let first = self.steps(&game).remove(0);
        format!("{tags}[Result \"{result}\"]\n\n{} {end}\n\n", self.line(game, first, ply, 0))
    }

    /// The legal moves, in any order. A line ends where it would need a capture, whose spelling depends on the rest.
    fn steps(&mut self, game: &Game) -> Vec<String> {
        let is_race = game.fen().contains('/');
        let mut moves: Vec<_> = game.legal_moves().iter().map(ToString::to_string).collect();
        moves.retain(|text| is_race || text.contains('-'));
        moves.sample(&mut self.0, moves.len()).cloned().collect()
    }

    fn line(&mut self, mut game: Game, first: String, first_ply: u32, depth: u32) -> String {
        let mut words = Vec::from_iter(self.comment());
        let mut next = Some(first);
        let mut needs_number = true;
        let mut has_passed = false;
        for ply in first_ply..first_ply + self.0.random_range(1..7) {
            let Some(mut text) = next.take() else { break };
            if ply % 2 == 0 || needs_number {
                words.push(format!("{}{}", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." }));
            }
            let mut others = self.steps(&game);
            others.retain(|other| *other != text);
            game.play(&text).unwrap();
            if depth > 0 && ply > first_ply && !has_passed && self.0.random_bool(0.15) {
                text = "--".into();
                has_passed = true;
            }
            words.push(text + ["", "", "", "!", "?!", "?? $19", " $14 $140"].choose(&mut self.0).unwrap());
            words.extend(self.comment());
            // In a tree, the alternatives to a side line's first move are side lines like itself.
            let can_fork = depth < 3 && (depth == 0 || ply > first_ply);
            others.truncate(if can_fork { *[0, 0, 0, 1, 2].choose(&mut self.0).unwrap() } else { 0 });
            needs_number = !others.is_empty();
            for other in others {
                let mut before = game.clone();
                before.undo();
                words.push(format!("({})", self.line(before, other, ply, depth + 1)));
            }
            next = self.steps(&game).pop();
        }
        words.join(" ")
    }

    fn comment(&mut self) -> Option<String> {
        self.0.random_bool(0.3).then(|| format!("{{{}}}", self.words()))
    }

    fn words(&mut self) -> String {
        let words = [
            "better",
            "Пётр",
            "1-0",
            "12.",
            "(so)",
            "\"no\"",
            "[%clk 0:01]",
            "c3-d4",
            "--",
            "a;b",
            "$1",
            "½",
        ];
        let count = self.0.random_range(1..4);
        words.sample(&mut self.0, count).copied().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn every_tag_result_number_mark_comment_and_side_line_survives() {
    const GAMES: u32 = 60;
    let mut author = Author(Xoshiro256PlusPlus::seed_from_u64(1));
    let records: Vec<_> = (1..=GAMES).map(|round| author.record(round)).collect();
    let first = Server::start();
    let report = first.json(IMPORT, &records.concat());
    assert_eq!(report["faults"], json!([]));
    let studies: Vec<_> = (1..=GAMES).map(|id| first.study(id)).collect();
    let second = Server::start();
    second.restore(&first.backup());
    for ((id, record), study) in (1..).zip(&records).zip(studies) {
        for copy in [first.pdn(id), first.pdn(study), second.pdn(id), second.pdn(study)] {
            assert_eq!(parts(&copy), parts(record));
        }
    }
    let exported: String = (1..=GAMES).map(|id| first.pdn(id)).collect();
    assert_eq!(second.json(IMPORT, &exported)["skipped"], GAMES);
}

#[test]
fn side_lines_that_begin_with_the_same_move_each_survive_a_study() {
    let server = Server::start();
    let text = stored(&server, "[GameType \"20\"] 1. 32-28 (1. 32-28 -- 2. 37-32! {threat}) 18-23 *");
    assert!(text.contains("(1. 32-28 -- 2. 37-32"), "{text}");
    stored(
        &server,
        "[GameType \"20\"] 1. 32-28 18-23 (1... 19-23 -- 2... 14-19) (1... 19-23 2. 28x19 -- 3. 33-28) *",
    );
}
