use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use ugolki::{Game, Settings};

use crate::{VARIANTS, after, game};

fn refusal(variant: &str, fen: &str, mv: &str) -> String {
    game(variant, fen).parse_move(mv).unwrap_err().to_string()
}

#[test]
fn every_spelling_of_a_move_is_read() {
    for text in ["c3-d4", "c3d4", "cd4", "C3 - D4!?", "22-18", "сЗ-d4", "c3—d4"] {
        assert_eq!(game("russian", "startpos").parse_move(text).unwrap().as_str(), "c3-d4", "{text}");
    }
    for text in ["e5:g3", "e5xg3", "e:g3", "е:gЗ", "15x24", "e:g"] {
        assert_eq!(game("russian", "B:Wf4,a1:Be5").parse_move(text).unwrap().as_str(), "e5:g3", "{text}");
    }
}

#[test]
fn each_variant_writes_its_own_way() {
    let capture = |variant| game(variant, "W:W22:B18,11").legal_moves()[0].to_string();
    assert_eq!(capture("russian"), "c3:e5:g7");
    assert_eq!(capture("brazilian"), "c3xe5xg7");
    assert_eq!(capture("english"), "22x15x8");
    assert_eq!(game("international", "w:w31, 32,K5:b1-3.").fen(), "W:WK5,31,32:B1,2,3");
}

#[test]
fn the_italian_board_is_mirrored() {
    assert_eq!(game("italian", "startpos").parse_move("b3-a4").unwrap().as_str(), "21-17");
    assert!(refusal("italian", "startpos", "a3-b4").contains("'a3' is not a playing square"));
}

#[test]
fn an_ambiguous_move_lists_its_readings() {
    let message = refusal("international", "W:WK4:B13,32,37,20", "4x15");
    assert!(message.contains("4x27x38x15") && message.contains("4x31x42x15"), "{message}");
    assert_eq!(
        game("international", "W:WK4:B13,32,37,20").parse_move("4x42x15").unwrap().as_str(),
        "4x31x42x15"
    );
    assert!(refusal("russian", "W:Wc3,c5:Bh8", "c-d").contains("ambiguous"));
}

#[test]
fn an_illegal_move_names_its_cause() {
    let trap = after("russian", "startpos", "gf4 dc5 fg3 hg5").parse_move("ed4").unwrap_err();
    assert!(trap.to_string().contains("f4:h6 is compulsory"), "{trap}");
    assert!(refusal("russian", "startpos", "d4-e5").contains("White has no piece on d4"));
    assert!(refusal("russian", "startpos", "c3:d4").contains("nothing to capture"));
    assert!(refusal("russian", "startpos", "a1-b2").contains("no move from a1"));
    assert!(refusal("international", "startpos", "32-51").contains("'51' is not a playing square"));
    assert!(refusal("russian", "W:WKa1:Bc3,f4", "a1:d4:g3").contains("a1:e5:g3"));
}

#[test]
fn a_bad_position_names_its_cause() {
    let cases = [
        ("", "side to move"),
        ("W:W21", "one for Black"),
        ("W:W21,21:B1", "listed twice"),
        ("W:W21:B21", "both sides"),
        ("W:W33:B1", "'33' is not a playing square"),
        ("W:W2:B1", "would be a king"),
        ("W:W5-20:B1", "at most 12"),
        ("W:W24-21:B1", "runs backwards"),
        ("W:W:B", "empty"),
        ("W:W21:B", "Black has no piece"),
    ];
    for (fen, cause) in cases {
        let error = Game::from_fen("russian".parse().unwrap(), Settings::default(), fen).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_mangled_position_or_move_is_refused_or_means_itself() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let signs: Vec<char> = "WBKHFabhlxz01259:,-. З×é".chars().collect();
    let mut mangle = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        for _ in 0..rng.random_range(1..3) {
            let place = rng.random_range(0..letters.len());
            let sign = *signs.choose(&mut rng).unwrap();
            if rng.random() { letters[place] = sign } else { letters.insert(place, sign) }
        }
        String::from_iter(letters)
    };
    for variant in VARIANTS {
        let start = game(variant, "W:W21,22,K30:B1-3,K17,18");
        let moves = start.legal_moves();
        for _ in 0..1000 {
            if let Ok(read) = Game::from_fen(start.variant(), start.settings(), &mangle(&start.fen())) {
                assert_eq!(game(variant, &read.fen()).fen(), read.fen());
            }
            if let Ok(mv) = start.parse_move(&mangle(moves[0].as_str())) {
                assert!(moves.contains(&mv));
            }
        }
    }
}
