use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Color, Game, Reason};

use crate::{VARIANTS, after, common, engine, game};

/// The deeper counts are left to the ignored test.
const QUICK_COUNT: u64 = 2_000_000;

fn check_counts(most: u64) {
    for row in common::rows(include_str!("../data/draughts-perft.txt")) {
        let mut engine = engine(row[0]);
        engine.send(format!("position fen {}", game(row[0], row[1]).fen()));
        for (depth, count) in (1..).zip(row[2].split(' ')).filter(|(_, n)| n.parse::<u64>().unwrap() <= most)
        {
            let total = engine.ask(&format!("go perft {depth}"), "Nodes").pop().unwrap();
            assert_eq!(total, format!("Nodes searched: {count}"), "{row:?} at depth {depth}");
        }
    }
}

#[test]
fn move_counts_are_the_published_ones() {
    check_counts(QUICK_COUNT);
}

#[test]
#[ignore = "counts two billion paths; run it with --release"]
fn the_deepest_move_counts_are_the_published_ones() {
    check_counts(u64::MAX);
}

#[test]
fn each_special_position_has_exactly_its_moves() {
    for row in common::rows(include_str!("../data/draughts-positions.txt")) {
        let game = game(row[0], row[1]);
        let mut wanted: Vec<_> = row[2].split(' ').map(|mv| game.parse_move(mv).unwrap()).collect();
        let mut legal = game.legal_moves();
        for moves in [&mut wanted, &mut legal] {
            moves.sort_by_key(ToString::to_string);
        }
        assert_eq!(legal, wanted, "{row:?}");
    }
}

#[test]
fn only_russian_crowns_a_man_that_passes_the_far_row() {
    assert_eq!(after("russian", "W:Wb6:Bc7,e7,a7", "b6:d8:f6").fen(), "B:WKf6:Ba7");
    assert_eq!(after("brazilian", "W:Wb6:Bc7,e7,a7", "b6:d8:f6").fen(), "B:Wf6:Ba7");
}

#[test]
fn a_captured_man_blocks_until_the_move_ends() {
    // The Turkish stroke: the man taken on c3 still stands, so the king stops short of it and of b2.
    let played = after("brazilian", "W:WKa5:Bb2,c3,e5,f2,g5", "a5xe1xh4xf6xd4");
    assert_eq!(played.fen(), "B:WKd4:Bb2");
}

#[test]
fn a_side_with_no_move_loses_but_wins_the_losing_games() {
    let blocked = [("russian", "B:Wg1:Bh2"), ("international", "B:W50:B45")];
    let reversed = [("giveaway", blocked[0].1), ("antidraughts", blocked[1].1)];
    for (cases, winner) in [(blocked, Color::White), (reversed, Color::Black)] {
        for (variant, fen) in cases {
            let outcome = game(variant, fen).outcome().unwrap();
            assert_eq!((outcome.winner, outcome.reason), (Some(winner), Reason::NoMove), "{variant}");
        }
    }
}

#[test]
fn player_one_is_black_in_english_and_pool() {
    for variant in ["english", "pool"] {
        let mut engine = engine(variant);
        engine.send("position startpos");
        assert_eq!(engine.query("p1turn"), "true");
        assert!(engine.query("fen").starts_with("B:"));
        engine.send("position fen B:W18:B14 moves 14x23");
        assert_eq!(engine.query("result"), "p1win");
    }
}

/// Counting takes short cuts that listing does not, so each checks the other.
#[test]
fn random_games_count_list_write_and_read_alike() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for variant in VARIANTS {
        let mut engine = engine(variant);
        for _ in 0..4 {
            let mut played = game(variant, "startpos");
            while played.outcome().is_none() {
                let fen = played.fen();
                let moves = played.legal_moves();
                assert_eq!(game(variant, &fen).legal_moves(), moves);
                let replies = |mv: &ugolki::Move| {
                    assert_eq!(played.parse_move(mv.as_str()).as_ref(), Ok(mv));
                    Game::legal_moves(&after(variant, &fen, mv.as_str())).len()
                };
                let listed: usize = moves.iter().map(replies).sum();
                let counted = engine.ask(&format!("position fen {fen}\ngo perft 2"), "Nodes").pop().unwrap();
                assert_eq!(counted, format!("Nodes searched: {listed}"), "{variant} {fen}");
                played.play(moves.choose(&mut rng).unwrap().as_str()).unwrap();
            }
        }
    }
}
