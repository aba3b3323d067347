//! Commands as they are written for fastchess and cutechess-cli.

use serde_json::json;

use crate::{DUEL, Hall};

#[test]
fn a_command_for_fastchess_runs() {
    let hall = Hall::new();
    let output = hall.run(
        "match -engine cmd=UGOLKI name=a restart=on -engine cmd=UGOLKI name=b restart=off \
         -each tc=infinite plies=2 proto=uci -rounds 1 -games 4 -repeat -recover -concurrency 1 -srand 5 \
         -maxmoves 6 -ratinginterval 3 -pgnout file=games.pdn notation=san -log file=lines.log",
    );
    let told = String::from_utf8_lossy(&output.stderr);
    assert!(
        told.contains("'notation=san' changes nothing") && told.contains("after 3 games: +0 =3 -0"),
        "{told}"
    );
    let games = hall.json("replay games.pdn");
    assert_eq!(json!([games.len(), games[3]["plies"], games[3]["result"]]), json!([4, 12, "1/2-1/2"]));
    let log = hall.read("lines.log");
    let starts =
        |name: &str| log.lines().filter(|line| line.contains(name) && line.ends_with("< uci")).count();
    assert_eq!((starts(" a("), starts(" b("), log.contains("< go depth 2\n")), (4, 1, true));
}

#[test]
fn openings_are_cut_and_ordered_as_asked() {
    let hall = Hall::new();
    hall.write(
        "book.pgn",
        ["a3-a4", "b3-b4", "c3-c4", "c3-d3"]
            .map(|first| format!("[Event \"\"] 1. {first} f6-f5 *\n"))
            .concat(),
    );
    let firsts = |words: &str| {
        hall.write("games.pdn", "");
        hall.report(&format!("{DUEL} -maxmoves 1 -rounds 4 -pgnout games.pdn -openings {words} plies=1"));
        let games = hall.read("games.pdn");
        assert_eq!(games.matches("{book}").count(), 8);
        games.split("\n1. ").skip(1).step_by(2).map(|moves| moves[..5].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(firsts("file=book.pgn format=pgn start=2"), ["b3-b4", "c3-c4", "c3-d3", "a3-a4"]);
    let mut shuffled = firsts("book.pgn order=random");
    assert!(!shuffled.is_sorted());
    shuffled.sort();
    assert_eq!(shuffled, ["a3-a4", "b3-b4", "c3-c4", "c3-d3"]);
}

#[test]
fn a_flag_of_fastchess_that_has_no_meaning_here_is_refused() {
    let hall = Hall::new();
    for (words, cause) in [
        ("-games 1", "played in pairs"),
        ("restart=maybe", "on, off or auto"),
        ("-openings file=book order=best", "sequential or random"),
        ("-noswap", "--noswap"),
    ] {
        hall.refuses(&format!("{DUEL} {words}"), 2, cause);
    }
}

#[test]
fn a_flag_that_only_shapes_the_output_of_fastchess_gets_a_warning() {
    let hall = Hall::new();
    let flags = "-report penta=true -output format=cutechess -autosaveinterval 0 -testEnv -report table.md";
    let output = hall.run(&format!("{DUEL} -maxmoves 5 {flags}"));
    let told = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{told}");
    for flag in ["-report penta=", "-output", "-autosaveinterval", "-testEnv"] {
        assert_eq!(told.matches(&format!("warning: {flag} ")).count(), 1, "{told}");
    }
    assert!(hall.read("table.md").starts_with("# Standings"));
}

#[test]
fn a_named_event_is_in_each_game_and_goes_on_after_a_torn_write() {
    let hall = Hall::new();
    let command = format!("{DUEL} -maxmoves 5 -event 'The \"Cup\"' -site Омск -pgnout games.pdn");
    hall.report(&command);
    let whole = hall.read("games.pdn");
    hall.write("games.pdn", &whole[..whole.len() - 60]);
    assert_eq!(hall.json(&command).len(), 2);
    assert_eq!(hall.read("games.pdn").matches("[Event \"The \\\"Cup\\\"\"]\n[Site \"Омск\"]").count(), 2);
}

#[test]
fn a_capture_or_a_mans_move_restarts_the_count_towards_a_draw() {
    let hall = Hall::new();
    hall.write("endings", "W:WK29:BK4\nW:W29,30:B3,4\n");
    let games = hall
        .json(&format!("{DUEL} -variant english -openings endings -rounds 2 -draw movecount=2 score=9000"));
    assert_eq!(json!([games[0]["plies"], games[0]["termination"]]), json!([4, "adjudication"]));
    assert!(games[2]["plies"].as_u64() > Some(4), "{games:?}");
}

#[test]
fn a_flag_without_file_makes_up_a_name_that_the_same_command_finds_again() {
    let hall = Hall::new();
    let command = format!("{DUEL} -maxmoves 5 -pgnout notation=san -log level=warn");
    assert_eq!((hall.json(&command).len(), hall.json(&command).len()), (3, 1));
    let files = std::fs::read_dir(hall.0.path()).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    assert!(
        matches!(&names[..], [log, games] if log.ends_with(".log") && games.ends_with(".pdn")),
        "{names:?}"
    );
    hall.refuses(&format!("{DUEL} -openings format=epd"), 2, "needs the name of a file");
}

#[test]
fn a_test_names_the_kind_of_its_elo() {
    for (words, model) in [("", "normalized"), ("model=logistic", "logistic")] {
        for pairs in ["1,1,1,1,1", "0,0,0,0,500"] {
            let command = format!("rate --pairs {pairs} --sprt elo0=0 elo1=5 {words}");
            assert!(
                String::from_utf8_lossy(&Hall::new().run(&command).stdout)
                    .contains(&format!("5 {model} Elo"))
            );
            assert_eq!(Hall::new().report(&command)["model"], model);
        }
    }
}
