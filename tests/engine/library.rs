//! The library, as a Rust program uses it.

use std::time::Duration;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Clock, Engine, Game, Limits, RulesError, Settings, Variant};

fn game(variant: &str, fen: &str) -> Game {
    Game::from_fen(variant.parse().unwrap(), Settings::default(), fen).unwrap()
}

#[test]
fn a_move_plays_as_its_text_does_in_every_variant() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in Variant::all() {
        let mut by_move = Game::new(variant, Settings::default());
        let mut by_text = by_move.clone();
        while by_move.outcome().is_none() && by_move.move_number() < 40 {
            let mv = by_move.legal_moves().choose(&mut rng).unwrap().clone();
            by_move.play(&mv).unwrap();
            // The route is found only now, when the board has changed.
            assert_eq!(by_text.parse_move(mv.as_str()).unwrap(), mv);
            assert_eq!([mv.start(), mv.end()], [mv.path()[0], *mv.path().last().unwrap()]);
            by_text.play(mv.as_str()).unwrap();
            assert_eq!(by_move.fen(), by_text.fen());
        }
    }
}

#[test]
fn a_move_of_another_position_is_played_only_if_it_does_the_same_there() {
    let capture = game("russian", "W:WKa1:Bc3,h2").parse_move("a1:e5").unwrap();
    let mut takes_another = game("russian", "W:WKa1:Bd4,h2");
    assert!(matches!(takes_another.play(&capture), Err(RulesError::IllegalMove { .. })));
    assert!(takes_another.history().is_empty());
    assert!(game("russian", "W:WKa1:Bc3,h4").play(&capture).is_ok());
    for mv in Game::new("english".parse().unwrap(), Settings::default()).legal_moves() {
        assert!(Game::default().play(&mv).is_err(), "{mv}");
    }
}

#[test]
fn search_moves_of_which_none_is_legal_give_no_move() {
    let game = Game::default();
    let think = |moves: &[&str]| {
        let search_moves = moves.iter().map(ToString::to_string).collect();
        let analysis = Engine::new().think(&game, Limits { search_moves, ..Limits::depth(3) });
        analysis.best_move().map(ToString::to_string)
    };
    assert_eq!(think(&["a1-h8"]), None);
    assert_eq!(think(&["a1-h8", "a3-a4"]).as_deref(), Some("a3-a4"));
    let refusal = Limits::depth(3).with_search_moves(&game, ["a3-a4", "a1-h8"]).unwrap_err();
    assert!(refusal.to_string().starts_with("illegal move 'a1-h8'"), "{refusal}");
    let moves = game.legal_moves();
    assert_eq!(Limits::depth(3).with_search_moves(&game, &moves[..0]), Err(RulesError::NoSearchMoves));
    assert_eq!(Limits::depth(3).with_search_moves(&game, &moves[..2]).unwrap().search_moves.len(), 2);
}

#[test]
fn think_returns_under_limits_that_would_wait_for_a_signal() {
    let infinite = Limits { infinite: true, ..Limits::default() };
    let pondering = Limits { ponder: true, ..Limits::depth(2) };
    for limits in [infinite, pondering] {
        assert!(Engine::new().think(&Game::default(), limits).best_move().is_some());
    }
}

#[test]
fn options_and_clocks_are_set_without_strings() {
    let mut engine = Engine::new();
    engine.set_multi_pv(3).unwrap();
    assert!(engine.set_multi_pv(0).unwrap_err().to_string().contains("from 1 to 256"));
    let clock = Clock::new(Duration::from_secs(600), Duration::ZERO);
    let analysis = engine.think(&Game::default(), Limits { depth: Some(3), ..Limits::clock(clock) });
    assert_eq!(analysis.lines.len(), 3);
}

#[test]
fn an_error_names_a_few_moves_and_counts_the_rest() {
    let mut game = game("international", "W:WK46:B41");
    let refusal = game.play("46-45").unwrap_err().to_string();
    assert!(refusal.contains("must capture: 46x") && !refusal.contains("more"), "{refusal}");
    let mut game = self::game("international", "W:WK46,K47:B41");
    let refusal = game.play("47-42").unwrap_err().to_string();
    assert!(refusal.ends_with(" or one of 1 more is compulsory"), "{refusal}");
}

#[test]
fn a_game_that_has_ended_in_a_draw_is_certainly_drawn() {
    let mut game = Game::new(Variant::default(), Settings { move_limit: 1, ..Settings::default() });
    game.play("c2-d2").unwrap();
    game.play("f7-e7").unwrap();
    assert_eq!(Engine::new().think(&game, Limits::depth(1)).lines[0].wdl(), [0, 1000, 0]);
}
