use ugolki::{Engine, Limits, Score};

use crate::{VARIANTS, after, common, game};

#[test]
fn it_finds_the_shot_of_each_opening_trap() {
    for row in common::rows(include_str!("../data/draughts-traps.txt")) {
        let game = after("russian", "startpos", row[0]);
        let analysis = Engine::new().think(&game, Limits::nodes(30_000));
        assert!(row[1].split(' ').any(|shot| shot == analysis.best_move().unwrap().as_str()), "{row:?}");
        assert!(matches!(analysis.lines[0].score, Score::Cp(50..) | Score::Win(_)), "{analysis:?}");
    }
}

#[test]
fn every_variant_is_played_to_its_end() {
    for variant in VARIANTS {
        let mut game = game(variant, "startpos");
        let mut engine = Engine::new();
        while game.outcome().is_none() {
            let analysis = engine.think(&game, Limits::nodes(300));
            game.play(analysis.best_move().unwrap().as_str()).unwrap();
            assert!(game.history().len() < 1000, "{variant} never ends");
        }
    }
}

#[test]
fn the_losing_game_is_won_by_giving_everything_away() {
    let analysis = Engine::new().think(&game("giveaway", "W:Wc3:Be5"), Limits::depth(4));
    assert_eq!((analysis.best_move().unwrap().as_str(), analysis.lines[0].score), ("c3-d4", Score::Win(1)));
}

#[test]
fn captures_are_followed_past_the_depth() {
    // Stepping to d4 loses the man at once.
    let analysis = Engine::new().think(&game("russian", "W:Wc3:Be5"), Limits::depth(1));
    assert_eq!(analysis.best_move().unwrap().as_str(), "c3-b4");
}

#[test]
fn a_lost_side_takes_a_repetition_from_the_games_history() {
    let game = after("english", "B:WK32:BK2,K3,K4", "2-6 32-27 6-2 27-32 2-6 32-27 6-2");
    let analysis = Engine::new().think(&game, Limits::depth(6));
    assert_eq!((analysis.best_move().unwrap().as_str(), analysis.lines[0].score), ("27-32", Score::Cp(0)));
}

#[test]
fn a_position_that_comes_only_for_the_second_time_is_no_draw() {
    let game = after("english", "W:WK32:BK2,K3,K4", "32-27 2-6 27-32");
    let mut limits = Limits::depth(4);
    limits.search_moves = vec!["6-2".into()];
    let analysis = Engine::new().think(&game, limits);
    assert!(matches!(analysis.lines[0].score, Score::Cp(50..) | Score::Win(_)), "{analysis:?}");
}
