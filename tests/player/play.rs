use std::fs;

use ugolki::Variant;

use crate::{
    common::Process,
    user::{Transcript, User},
};

const TWO: [&str; 3] = ["play", "--two-players", "--no-coach"];

fn two_with<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&TWO, arguments].concat()
}

fn saved(user: &User) -> String {
    fs::read_to_string(user.file("games/1.pdn")).unwrap()
}

#[test]
fn the_computer_answers_and_undo_takes_back_both_moves() {
    let user = User::new();
    let game = user.run(&["play", "--level", "novice"], "c2d2\nhint\nundo\nundo\nc3-d3\nquit\n");
    game.says(&[
        "You – Novice",
        "c2-d2: ",
        "Novice: ",
        "Move 2",
        "Try ",
        "Move 1",
        "no move to take",
        "--resume 1",
    ]);
    assert!(saved(&user).contains("1. c3-d3 "));
}

#[test]
fn a_race_is_won_by_a_number_of_moves() {
    let fen = "5PPP/5PPP/6PP/5P2/8/pp4p1/ppp5/ppp5 w 39";
    let game = User::new().run(&["play", "--fen", fen, "--movetime", "50"], "f5-f6\n");
    game.says(&["White wins by 3 moves. The target is full.", "ugolki review"]);
}

#[test]
fn a_killed_game_is_resumed_with_its_rules_and_clocks() {
    let user = User::new();
    let mut first =
        Process::spawn(&mut user.command(&two_with(&["--clock", "classic", "--mirror-limit", "2"])));
    first.ask("c2-d2\nf7-e7", "Move 2");
    drop(first);
    user.run(&["play", "--resume", "--no-coach"], "c3-d3\nf6-e6\n").says(&[
        "Move 2",
        "Black 60:",
        "still copying",
    ]);
    assert!(saved(&user).contains("[TimeControl \"3600+30\"]"));
    user.run(&["play", "--resume"], "").fails(1, "no unfinished game");
}

#[test]
fn a_second_terminal_cannot_move_in_a_position_that_is_gone() {
    let user = User::new();
    let mut first = Process::spawn(&mut user.command(&TWO));
    first.until("Move 1");
    user.run(&["play", "--resume", "1", "--no-coach"], "c2-d2\nf7-e7\n").says(&["Move 2"]);
    assert!(first.ask("c3-d3", "Move 2").iter().any(|line| line.contains("another window")));
    assert!(saved(&user).contains("1. c2-d2 f7-e7 *"));
}

#[test]
fn games_end_by_resigning_or_by_agreement() {
    let user = User::new();
    user.run(&["play"], "draw\nresign\n").says(&["declined", "Black wins. White resigned."]);
    user.run(&TWO, "draw\nn\ndraw\ny\n").says(&["declined", "A draw."]);
    let games = user.run(&["play", "--list", "--json"], "").json();
    assert_eq!(games.iter().map(|game| &game["result"]).collect::<Vec<_>>(), ["1/2-1/2", "0-1"]);
}

#[test]
fn a_result_on_the_two_point_scale_is_read_back() {
    let user = User::new();
    user.run(&["play", "--variant", "international"], "resign\n").says(&["White resigned", "review"]);
    user.run(&["play", "--resume", "1"], "").says(&["White resigned"]);
}

#[test]
fn the_computer_declines_a_draw_when_it_leads() {
    let fen = "p/pp/ppp/pppp/13/12/11/10/9/10/11/12/7P5/PPP1/PPP/PP/P b 20";
    let command = ["play", "--variant", "chinese-checkers", "--color", "black", "--no-coach", "--fen", fen];
    User::new().run(&command, "draw\n").says(&["declined"]);
}

#[test]
fn the_computer_takes_a_draw_when_it_is_losing() {
    let fen = "5PPP/5PPP/6PP/5P2/8/pp4p1/ppp5/ppp5 w 39";
    User::new().run(&["play", "--fen", fen], "draw\n").says(&["A draw. The players agreed"]);
}

#[test]
fn the_home_rule_is_announced_while_there_is_time() {
    let at = |number: u32| User::new().run(&["play", "--fen", &format!("8/8/8/8/8/7p/8/P7 w {number}")], "");
    at(33).says(&["1 man is still at home, with 8 moves left"]);
    assert!(!at(10).stdout.contains("home rule"));
}

#[test]
fn nonsense_is_refused_and_the_game_goes_on() {
    let input = [b"\xff\xfe\n\x1b[2J\n".as_slice(), &[b'x'; 9000], b"\na1-h8\nc2-d2\n"].concat();
    let user = User::new();
    let game = Transcript::of(user.command(&TWO).env("CLICOLOR_FORCE", "1"), input);
    game.says(&["not a legal move", "h8 is occupied", "Black to play"]);
    assert!(game.stderr.contains("UTF-8"));
    assert!(!game.stdout.contains("\x1b[2J"));
}

#[test]
fn a_game_without_a_move_does_not_hide_the_one_to_resume() {
    let user = User::new();
    user.run(&TWO, "c2-d2\n").says(&[]);
    user.run(&TWO, "").says(&[]);
    user.run(&["play", "--resume"], "").says(&["Black to play"]);
}

#[test]
fn bad_arguments_name_their_cause() {
    let user = User::new();
    user.run(&["play", "--level", "god"], "").fails(2, "Novice, Amateur");
    user.run(&["play", "--clock", "soon"], "").fails(2, "MINUTES+SECONDS");
    user.run(&["play", "--lang", "fr"], "").fails(2, "en, ru, kk");
    user.run(&["play", "--fen", "8/8"], "").fails(1, "8 rows");
    user.run(&["play", "--resume", "7"], "").fails(1, "no saved game 7");
}

#[test]
fn saving_a_copy_never_replaces_a_file() {
    let user = User::new();
    user.run(&TWO, "c2-d2\nsave my game.pdn\nf7-e7\nsave my game.pdn\n").says(&["Saved as", "did not work"]);
    assert!(fs::read_to_string(user.file("my game.pdn")).unwrap().contains("1. c2-d2 *"));
}

#[test]
fn a_damaged_game_is_set_aside_and_its_number_is_not_used_again() {
    let user = User::new();
    user.run(&TWO, "c2-d2\nf7-e7\n");
    let cut = saved(&user).replace(" f7-e7 *", "");
    fs::write(user.file("games/1.pdn"), &cut).unwrap();
    user.run(&["play", "--list"], "").fails(0, "1.pdn.damaged-1");
    user.run(&TWO, "").says(&["--resume 2"]);
    assert_eq!(fs::read_to_string(user.file("games/1.pdn.damaged-1")).unwrap(), cut);
}

#[test]
fn a_game_from_a_newer_version_is_left_alone() {
    let user = User::new();
    user.run(&TWO, "");
    let newer = saved(&user).replace("UgolkiFormat \"1\"", "UgolkiFormat \"2\"");
    fs::write(user.file("games/1.pdn"), &newer).unwrap();
    user.run(&["play", "--resume", "1"], "c2-d2\n").fails(1, "newer ugolki");
    assert_eq!(saved(&user), newer);
}

#[test]
fn the_language_comes_from_the_flag_or_else_the_locale() {
    let user = User::new();
    user.run(&["play", "--lang", "kk"], "").says(&["ақтар жүреді"]);
    if cfg!(target_os = "linux") {
        let mut in_russia = user.command(&["play"]);
        in_russia.env_remove("LANGUAGE").env("LC_ALL", "ru_RU.UTF-8");
        Transcript::of(&mut in_russia, "").says(&["ходят белые"]);
    }
}

#[test]
fn every_variant_is_drawn_played_and_saved() {
    for variant in Variant::all() {
        let user = User::new();
        let first = ugolki::Game::new(variant, Default::default()).legal_moves().remove(0);
        let mut in_colour = user.command(&two_with(&["--variant", variant.name()]));
        Transcript::of(in_colour.env("CLICOLOR_FORCE", "1"), first.as_str()).says(&[
            "\x1b[48;5;",
            "●",
            "--resume",
        ]);
        assert_eq!(user.run(&["play", "--list", "--json"], "").json()[0]["plies"], 1, "{variant}");
    }
}

#[test]
fn the_house_rules_are_shown_and_the_deadline_suits_the_home() {
    let rules = |flags: &[&str]| User::new().run(&two_with(flags), "");
    rules(&[]).says(&["Black has one last move", "after move 40"]);
    let larger = rules(&["--variant", "corners-4x4", "--finish", "first"]);
    larger.says(&["wins at once", "out of home after move"]);
    assert!(!larger.stdout.contains("move 40"));
    rules(&["--variant", "corners-4x4", "--home-deadline", "0"]).says(&["no home deadline"]);
}

#[test]
fn a_copier_is_warned_until_it_stops() {
    let game = User::new().run(&two_with(&["--mirror-limit", "3"]), "c2-d2\nf7-e7\nc3-d3\nf6-f5\nd3-d4\n");
    game.says(&["stops within 3 moves", "stops within 2 moves", "Move 3: Black"]);
    assert_eq!(game.stdout.matches("ban on copying").count(), 2);
}

#[test]
fn either_of_two_people_may_resign() {
    User::new().run(&TWO, "c2-d2\nresign me\nresign White\n").says(&["Who resigns?", "White resigned"]);
}
