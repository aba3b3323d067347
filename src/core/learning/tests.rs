use std::collections::HashSet;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Batch, BatchError, Encoded, Encoding, Step};
use crate::rules::{Color, Game, Settings, Variant};

fn game(variant: &str, fen: &str) -> Game {
    Game::from_fen(variant.parse().unwrap(), Settings::default(), fen).unwrap()
}

fn observation(game: &Game) -> Vec<f32> {
    let mut values = vec![0.0; Encoding::of(game.variant()).observation_size()];
    Encoded::of(game).observe(game.turn(), &mut values);
    values
}

fn assert_actions_are_the_moves(game: &Game) {
    let encoded = Encoded::of(game);
    let actions = encoded.actions();
    assert!(actions.is_sorted_by(|one, next| one < next), "{game:?}");
    assert!(actions.iter().all(|&action| usize::from(action) < Encoding::of(game.variant()).action_count()));
    let found: HashSet<_> = actions.iter().map(|&action| encoded.find(action).unwrap().to_string()).collect();
    assert_eq!(found, game.legal_moves().iter().map(ToString::to_string).collect(), "{game:?}");
    assert_eq!(found.len(), actions.len(), "{game:?}");
}

#[test]
fn each_legal_move_has_its_own_action_in_every_variant() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in Variant::all() {
        let mut game = Game::new(variant, Settings::default());
        while game.outcome().is_none() && game.plies() < 100 {
            assert_actions_are_the_moves(&game);
            game.play(game.legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
        assert_actions_are_the_moves(&game);
    }
}

#[test]
fn captures_with_the_same_ends_take_the_spare_actions() {
    let game = game("english", "W:W30:B26,25,18,17");
    let actions = Encoded::of(&game).actions();
    assert_eq!(actions, [32 + 17, 32 * 32]);
    assert_actions_are_the_moves(&game);
}

#[test]
fn both_sides_see_the_same_numbers_in_positions_that_are_each_others_image() {
    let white = game("english", "W:W30,K32:B26,25,18,17");
    let black = game("english", "B:B3,K1:W7,8,15,16");
    assert_eq!(observation(&white), observation(&black));
    let captured_cells = |game: &Game, action| {
        let squares = Encoding::of(game.variant()).squares(game.turn());
        let mv = Encoded::of(game).find(action).unwrap();
        squares.iter().map(|square| mv.captured().contains(square)).collect::<Vec<_>>()
    };
    for action in Encoded::of(&white).actions() {
        assert_eq!(captured_cells(&white, action), captured_cells(&black, action));
    }
}

#[test]
fn a_batch_rewards_the_side_that_moved_and_begins_a_finished_game_again() {
    let start = game("giveaway", "W:Wc3:Bd4");
    let mut batch = Batch::new(&start, 1, Some(1)).unwrap();
    let action = batch.random_actions()[0];
    assert_eq!(batch.step(&[action.into()]), Ok(vec![Step { reward: -1.0, done: true }]));
    assert_eq!(batch.game(0).unwrap().fen(), start.fen());
}

#[test]
fn a_batch_remembers_enough_to_see_a_repetition() {
    let mut single = game("english", "W:WK29:BK4");
    let mut batch = Batch::new(&single, 1, Some(1)).unwrap();
    for text in ["29-25", "4-8", "25-29", "8-4"].repeat(2) {
        let action = Encoded::of(&single).action_of(&single.parse_move(text).unwrap()).unwrap();
        single.play(text).unwrap();
        assert_eq!(batch.step(&[action.into()]), Ok(vec![Step { reward: 0.0, done: single.plies() == 8 }]));
    }
}

#[test]
fn a_batch_plays_no_action_if_one_is_refused() {
    let mut batch = Batch::new(&Game::default(), 2, Some(1)).unwrap();
    let legal = batch.random_actions()[0];
    assert!(matches!(batch.step(&[legal.into(), 0]), Err(BatchError::BadAction { index: 1, .. })));
    assert_eq!(batch.game(0).unwrap().turn(), Color::White);
}
