use std::collections::BTreeSet;

use ugolki::{Color, Engine, Game, Limits, Move, Reason, Settings, Variant};
use ugolki_core::engine::Level;

use crate::user::User;

const NODES: u64 = 3_000;

fn engine(options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    for (name, value) in options.iter() {
        engine.set_option(name, value).unwrap();
    }
    engine
}

fn play(variant: Variant, levels: [&str; 2], seed: u32) -> Game {
    let mut engines = levels.map(|level| engine(&[("Level", level), ("Seed", &seed.to_string())]));
    let mut game = Game::new(variant, Settings::default());
    while game.outcome().is_none() {
        let analysis = engines[usize::from(game.turn() == Color::Black)].think(&game, Limits::nodes(NODES));
        game.play(analysis.best_move().unwrap().as_str()).unwrap();
    }
    game
}

fn start() -> Game {
    Game::new(Variant::default(), Settings::default())
}

#[test]
fn a_novice_leaves_home_and_finishes() {
    for seed in 1..=8 {
        let game = play(Variant::default(), ["Novice"; 2], seed);
        assert_eq!(game.outcome().unwrap().reason, Reason::Finish, "seed {seed}: {game:?}");
        assert!((42..75).contains(&game.move_number()), "seed {seed}: {game:?}");
    }
}

#[test]
fn a_novice_goes_forward_until_the_ending() {
    let progress = |square: &str| square.bytes().map(i32::from).sum::<i32>();
    let moves = play(Variant::default(), ["Novice"; 2], 9).history();
    for (mv, way) in moves.iter().take(50).zip([1, -1].into_iter().cycle()) {
        assert!(
            way * (progress(mv.path().last().unwrap().name()) - progress(mv.path()[0].name())) > 0,
            "{mv}"
        );
    }
}

#[test]
fn each_level_beats_the_one_two_below() {
    for levels in [["Strong", "Novice"], ["Master", "Amateur"]] {
        let winner = |seed| play(Variant::default(), levels, seed).outcome().unwrap().winner;
        assert!((1..=5).filter(|&seed| winner(seed) == Some(Color::White)).count() >= 4, "{levels:?}");
    }
}

#[test]
fn a_novice_brings_every_variant_to_an_end() {
    for variant in Variant::all() {
        let game = play(variant, ["Novice"; 2], 1);
        assert!(game.history().len() > 20, "{game:?}");
        assert_ne!(game.outcome().unwrap().reason, Reason::MoveLimit, "{game:?}");
    }
}

#[test]
fn a_seed_fixes_the_game_and_another_changes_it() {
    let moves = |seed| play(Variant::default(), ["Novice", "Amateur"], seed).history();
    assert_eq!(moves(5), moves(5));
    assert_ne!(moves(5), moves(6));
}

#[test]
fn a_level_caps_the_nodes_and_a_tighter_limit_still_holds() {
    let mut strong = engine(&[("Level", "Strong"), ("Threads", "2")]);
    assert!(strong.think(&start(), Limits::depth(60)).nodes <= 20_000);
    assert!(strong.think(&start(), Limits::nodes(500)).nodes <= 500);
}

#[test]
fn a_weak_level_keeps_to_searchmoves() {
    let mut game = start();
    for mv in ["c2-d2", "f7-e7"] {
        game.play(mv).unwrap();
    }
    let mut limits = Limits::nodes(NODES);
    limits.search_moves = vec!["d2-c2".into()];
    assert_eq!(engine(&[("Level", "Novice")]).think(&game, limits).best_move().unwrap().as_str(), "d2-c2");
}

#[test]
fn variety_changes_the_opening_and_reports_only_the_lines_asked_for() {
    let openings = |variety| {
        let first_move = |seed: u32| {
            let mut master = engine(&[("Variety", variety), ("Seed", &seed.to_string())]);
            let analysis = master.think(&start(), Limits::nodes(10 * NODES));
            assert_eq!(analysis.lines.len(), 1);
            analysis.best_move().unwrap().to_string()
        };
        (1..=10).map(first_move).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(openings("false"), 1);
    assert!(openings("true") > 1);
}

/// The first moves of an engine against itself, under a fixed seed.
fn opening(options: &[(&str, &str)]) -> Vec<Move> {
    let mut engine = engine(&[options, &[("Seed", "3")]].concat());
    let mut game = start();
    while game.move_number() <= 10 {
        let analysis = engine.think(&game, Limits::nodes(NODES));
        game.play(analysis.best_move().unwrap().as_str()).unwrap();
    }
    game.history()
}

#[test]
fn the_named_levels_lie_on_the_scale_of_skill_and_the_weaker_option_holds() {
    let skill = &Level::AMATEUR.skill().to_string();
    let amateur = opening(&[("Level", "Amateur")]);
    assert_eq!(amateur, opening(&[("Skill Level", skill)]));
    assert_eq!(amateur, opening(&[("Skill Level", skill), ("Level", "Strong")]));
    assert_eq!(amateur, opening(&[("Skill Level", "18"), ("Level", "Amateur")]));
    assert_ne!(amateur, opening(&[("Skill Level", "18")]));
}

#[test]
fn a_rating_counts_only_while_strength_is_limited_and_plays_as_its_skill() {
    let elo = ("UCI_Elo", &*Level::RATINGS[3].to_string());
    let limited = ("UCI_LimitStrength", "true");
    assert_eq!(opening(&[elo]), opening(&[]));
    assert_eq!(opening(&[elo, limited]), opening(&[("Skill Level", "3")]));
    assert_eq!(opening(&[elo, limited, ("Level", "Novice")]), opening(&[("Level", "Novice")]));
}

#[test]
fn the_top_of_the_scale_searches_a_hundred_thousand_nodes() {
    let mut engine = Engine::new();
    engine.set_elo(Some(*Level::ELO_RANGE.end())).unwrap();
    assert!((70_000..=100_000).contains(&engine.think(&start(), Limits::nodes(200_000)).nodes));
    assert!(engine.set_elo(Some(Level::ELO_RANGE.end() + 1)).is_err());
    engine.set_elo(None).unwrap();
    assert!(engine.think(&start(), Limits::nodes(200_000)).nodes > 100_000);
}

#[test]
fn a_saved_game_keeps_its_level_or_its_rating() {
    let elo = (Level::RATINGS[0] + 30).to_string();
    for (flags, seat) in [(["--level", "Amateur"], "Amateur".into()), (["--elo", &elo], format!("Elo {elo}"))]
    {
        let user = User::new();
        let heading = format!("You – {seat}");
        user.run(&[&["play"], &flags[..]].concat(), "").says(&[&heading]);
        user.run(&["play", "--resume"], "").says(&[&heading]);
        user.run(&["play", "--list"], "").says(&[&heading]);
    }
    User::new().run(&["play", "--elo", "5"], "").fails(2, "--elo");
}
