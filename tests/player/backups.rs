//! Whatever Backup writes, Restore takes.

use std::{fs, path::Path};

use serde_json::{Value, json};
use ugolki_core::engine::Level;

use crate::serve::Server;

const IMPORT: &str = "POST /api/games/import";
/// A data folder that version 0.2.0 has made, with the file that it imported and its backup.
const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released-library");

fn game(event: &str, moves: &str) -> String {
    format!("[Event \"{event}\"] [White \"Пётр\"] [Variant \"corners\"]\n{moves}\n\n")
}

fn released(name: &str) -> String {
    fs::read_to_string(Path::new(RELEASED).join(name)).unwrap()
}

#[track_caller]
fn restores(server: &Server, backup: &str, added: usize, known: usize) {
    let answer = server.restore(backup);
    let games = if added == 1 { "game" } else { "games" };
    let wanted = format!("Restored: {added} {games}, and the progress. Here already: {known}.");
    assert_eq!(answer["summary"], wanted, "{answer}");
}

#[test]
fn a_backup_brings_back_every_shelf_and_adds_nothing_twice() {
    let old = Server::start();
    let new = Server::start();
    let line = json!({ "variant": "corners-4x4", "moves": ["d4-e4"] });
    old.page("new-game", json!({ "line": line, "skill": 3, "clock": "5+3" }));
    old.ask(IMPORT, &["Cup", "Open"].map(|event| game(event, "1. c2-d2 {mine} (1. c3-d3) *")).concat());
    old.ask("DELETE /api/games/3", "");
    old.page("save-study", json!({ "line": {}, "nodes": [{}, { "text": "c3-c4" }] }));
    old.page("exercise", json!({ "lessons": true, "name": "ladder", "moves": ["c4-d4", "b1:f5"] }));
    let backup = old.backup();
    // As an editor on Windows would save it.
    let file = format!("\u{feff}{}", backup.replace('\n', "\r\n"));
    restores(&new, &file, 4, 0);
    restores(&new, &file, 0, 4);
    assert_eq!(new.backup(), backup);
    assert_eq!(new.page("games", json!({})), old.page("games", json!({})));
    new.update(1, json!({ "change": "resign", "side": "white" }));
    restores(&new, &file, 0, 4);
}

#[test]
fn nothing_is_taken_from_a_backup_that_is_damaged_or_newer() {
    let server = Server::start();
    let backup = released("backup.json");
    for (file, code) in [
        (backup.replace("c3-c4", "c3-h8"), "no-backup"),
        (backup.trim_end().trim_end_matches('}').into(), "no-backup"),
        (format!("{backup}{backup}"), "no-backup"),
        (backup.replace("\"games\"", "\"other\""), "no-backup"),
        (r#"{"games": 7, "ugolkiBackup": 2}"#.into(), "newer"),
    ] {
        assert_eq!(server.restore(&file)["code"], code);
    }
    assert!(!server.user.file("games").exists() && !server.user.file("progress.json").exists());
}

#[test]
fn a_study_under_another_deadline_is_restored() {
    let [old, new] = [30, 0].map(|deadline| {
        let server = Server::start();
        server.ask(IMPORT, &game("Cup", "1. c2-d2 *"));
        let line = json!({ "homeDeadline": deadline });
        server.page("save-study", json!({ "line": line, "nodes": [{}, { "text": "c3-c4" }], "game": 1 }));
        server
    });
    restores(&new, &old.backup(), 1, 1);
    assert_eq!(new.pdn(3), old.pdn(2));
}

#[test]
fn a_game_of_a_newer_format_travels_as_it_is() {
    let old = Server::start();
    let new = Server::start();
    old.ask(IMPORT, &game("Cup", "1. c2-d2 *"));
    let newer = "[UgolkiFormat \"2\"]\r\n[Variant \"to come\"]\r\n\r\n1.  a1>>h8 <ход> *";
    fs::write(old.user.file("games/2.pdn"), newer).unwrap();
    fs::write(old.user.file("games/3.pdn.removed"), newer.replace("h8", "g7")).unwrap();
    let backup = old.backup();
    restores(&new, &backup, 3, 0);
    restores(&new, &backup, 0, 3);
    for name in ["games/2.pdn", "games/3.pdn.removed"] {
        assert_eq!(fs::read(new.user.file(name)).unwrap(), fs::read(old.user.file(name)).unwrap());
    }
}

#[test]
fn a_backup_may_be_larger_than_a_file_of_games() {
    let spaces = " ".repeat(257 << 20);
    restores(&Server::start(), &(released("backup.json") + &spaces), 7, 0);
}

#[test]
fn a_long_backup_comes_in_pieces_that_make_the_whole() {
    let server = Server::start();
    let moves = format!("1. c2-d2 {{{}}} *", "word ".repeat(120_000));
    server.ask(IMPORT, &["a", "b", "c", "d", "e"].map(|event| game(event, &moves)).concat());
    let lines = server.ask("POST /api?progress=true", r#"{"action": "backup", "inPieces": true}"#);
    let pieces: Vec<Value> = lines
        .lines()
        .filter(|line| line.starts_with('{'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(pieces.iter().map(|piece| &piece["piece"]).collect::<Vec<_>>(), [0, 1, 2]);
    assert!(
        pieces.iter().map(|piece| piece["text"].as_str().unwrap()).collect::<String>() == server.backup()
    );
}

#[test]
fn a_backup_of_the_release_is_restored_whole() {
    let server = Server::start();
    let backup = released("backup.json");
    restores(&server, &backup, 7, 0);
    let [then, now] = [backup, server.backup()].map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert_eq!(now, then);
}

#[test]
fn in_what_the_release_stored_a_level_keeps_the_skill_that_its_name_had() {
    for (name, skill) in [("Novice", 1), ("Amateur", 4), ("Strong", 7), ("Master", 20)] {
        let seat = Level::of_skill(skill).to_string();
        let restored = Server::start();
        restores(&restored, &released("backup.json").replace("Amateur", name), 7, 0);
        let upgraded = Server::start();
        fs::create_dir(upgraded.user.file("games")).unwrap();
        fs::write(upgraded.user.file("games/7.pdn"), released("games/7.pdn").replace("Amateur", name))
            .unwrap();
        for server in [restored, upgraded] {
            assert_eq!(server.page("game", json!({ "game": 7 }))["summary"]["players"]["black"], seat);
            let saved_again = server.update(7, json!({ "change": "resign", "side": "white" }));
            assert_eq!(saved_again["summary"]["players"]["black"], seat);
            assert_eq!(server.page("game", json!({ "game": 7 }))["summary"]["players"]["black"], seat);
        }
    }
}

#[test]
fn what_the_release_stored_is_recognised() {
    let server = Server::start();
    fs::create_dir(server.user.file("games")).unwrap();
    let mut catalogue = String::new();
    for row in released("catalogue-1.jsonl").lines().filter(|row| !row.is_empty()) {
        let mut row: Value = serde_json::from_str(row).unwrap();
        let plain = format!("games/{}.pdn", row[2]["id"]);
        let name = if Path::new(RELEASED).join(&plain).exists() { plain } else { plain + ".removed" };
        fs::write(server.user.file(&name), released(&name)).unwrap();
        // A row counts only while it has the time of its file.
        let file = fs::metadata(server.user.file(&name)).unwrap();
        let time = file.modified().unwrap().duration_since(std::time::UNIX_EPOCH).unwrap();
        row[1] = json!([file.len(), time.as_nanos() as u64]);
        catalogue += &format!("\n{row}");
    }
    fs::write(server.user.file("catalogue-1.jsonl"), catalogue).unwrap();

    restores(&server, &released("backup.json"), 0, 7);
    let again = server.json(IMPORT, &released("imported.pdn"));
    assert_eq!(
        [&again["ids"], &again["skipped"]],
        [&json!([2]), &json!(4)],
        "only the removed one comes back"
    );
    let other_deadline = released("imported.pdn").replace("[HomeDeadline \"30\"]", "");
    assert_eq!(server.json(IMPORT, &other_deadline)["ids"], json!([8]));
}
