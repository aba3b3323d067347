//! Seeded openings, and openings from a file.

use std::collections::HashSet;

use ugolki::{Game, Settings, Variant};

use crate::{DUEL, Hall};

/// The first position that the engines get in each game.
fn openings(words: &str) -> Vec<Game> {
    let hall = Hall::new();
    hall.report(&format!("{DUEL} {words} --draw movecount=1 score=30000 --log lines.log"));
    let log = hall.read("lines.log");
    let games = log.split("< uginewgame").filter_map(|game| game.split("< position startpos moves ").nth(1));
    let play = |moves: &str| {
        let mut game = Game::new(Variant::default(), Settings::default());
        for mv in moves.lines().next().unwrap().split(' ') {
            game.play(mv).unwrap();
        }
        game
    };
    games.map(play).collect()
}

fn fens(games: &[Game]) -> Vec<String> {
    games.iter().map(Game::fen).collect()
}

#[test]
fn seeded_openings_are_varied_level_and_not_their_own_mirror_image() {
    let games = openings("--rounds 60");
    assert_eq!(fens(&games).into_iter().collect::<HashSet<_>>().len(), 60);
    for pair in games.chunks(2) {
        assert_eq!(pair[0].fen(), pair[1].fen());
        let height = |square: &str| square.bytes().map(i32::from).sum::<i32>();
        let moves = pair[0].history();
        let lead: i32 = moves
            .iter()
            .map(|mv| height(mv.path().last().unwrap().name()) - height(mv.path()[0].name()))
            .sum();
        assert_eq!(lead, 0, "{moves:?}");
        let fen = pair[0].fen();
        let men = fen.split(' ').next().unwrap();
        let turned: String = men.chars().rev().collect();
        assert_ne!(men, turned.replace('P', "w").replace('p', "P").replace('w', "p"));
    }
}

#[test]
fn an_opening_depends_on_the_seed_and_the_round_alone() {
    let usual = fens(&openings("--rounds 3"));
    assert_eq!(fens(&openings("depth=1 --rounds 3 --shard 3/3")), usual[4..]);
    assert_ne!(fens(&openings("--seed 2")), usual[..2]);
}

#[test]
fn a_very_short_game_gets_a_shorter_opening() {
    let games = Hall::new().json(&format!("{DUEL} --move-limit 1"));
    assert_eq!(games[0]["plies"], 2);
}

#[test]
fn a_file_gives_positions_move_lists_or_games_in_order() {
    let hall = Hall::new();
    let fen = "5ppp/5ppp/5ppp/8/3P4/PP6/PPP5/PPP5 b 7";
    hall.write(
        "lines.txt",
        format!("My 2 openings:\r\n# two\r\n; lines\r\nc3d3 f6f5\r\n\r\n{fen} moves h6h5\r\n"),
    );
    hall.write("games.pdn", format!("1. c3-d3\nf6-f5 *\n\n[FEN \"{fen}\"]\n7... h6-h5 *\n"));
    for file in ["lines.txt", "games.pdn"] {
        hall.report(&format!("{DUEL} --rounds 3 --openings {file} --out {file}.out"));
        let games = hall.read(&format!("{file}.out"));
        assert_eq!(games.matches("\n1. c3-d3 {book} f6-f5 {book} 2. ").count(), 4);
        assert_eq!(games.matches("\n7... h6-h5 {book} 8. ").count(), 2);
        assert_eq!(hall.games(&format!("{file}.out")).len(), 6);
    }
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    let hall = Hall::new();
    for (text, cause) in [
        ("c3d3\nc3h8\n", "line 2: illegal move 'c3h8'"),
        ("8/8 w 1\n", "line 1: bad position"),
        ("5PPP/5PPP/5PPP/8/8/8/8/p6p w 30\n", "the game is over"),
        ("[Variant \"corners-4x4\"]\n*\n", "a game of corners-4x4"),
        ("[HomeDeadline \"0\"]\n*\n", "HomeDeadline 0, and the match 40; see --home-deadline"),
        ("{\"moves\":[\"c3-d3\"]}\n", "line 1: a line of JSON"),
        ("\n", "no opening"),
    ] {
        hall.write("openings", text);
        hall.refuses(&format!("{DUEL} --openings openings"), 1, cause);
    }
}

#[test]
fn a_book_gives_the_same_positions_in_each_of_its_formats() {
    let hall = Hall::new();
    for variant in ["corners", "english"] {
        let [moves, fen, epd] = ["moves", "fen", "epd"].map(|format| {
            let words = format!("book --variant {variant} --count 3 --nodes 50 --least 0 --format {format}");
            hall.write("book", hall.run(&words).stdout);
            hall.run(&format!("analyse book --variant {variant} --nodes 50")).stdout
        });
        assert!(moves.len() > 100 && moves == fen && moves == epd && hall.read("book").contains(" fmvn 5;"));
    }
}

#[test]
fn the_operations_of_an_epd_give_its_counters_and_nothing_else() {
    let hall = Hall::new();
    let men = "5ppp/5ppp/5ppp/8/3P4/PP6/PPP5/PPP5";
    for (variant, line, fen) in [
        (
            "corners",
            format!("{men} b - - hmvc 0; fmvn 4; id \"one; fmvn 9; #2 moves\";"),
            format!("{men} b 4"),
        ),
        ("corners", format!("{men} b - - bm h6-h5;"), format!("{men} b 1")),
        ("corners", format!("{men} b 3 ; best moves are fmvn 9;"), format!("{men} b 3")),
        ("russian", "W:WKa1:BKh6 hmvc 6; fmvn 40;".into(), "W:WKa1:BKh6:H6".into()),
    ] {
        hall.write("book.epd", line);
        let output = hall.run(&format!("analyse book.epd --variant {variant} --depth 1"));
        assert!(
            String::from_utf8_lossy(&output.stdout).contains(&format!("\"fen\":\"{fen}\"")),
            "{output:?}"
        );
    }
}
