//! What makes one self-play game unlike another, so that one net serves every house rule and every opponent.

use rand::{
    RngExt,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};
use ugolki_core::rules::{Color, Finish, Game, Settings, Square, Variant};

/// The shares of Corners games with another deadline than the one that suits the home, and with another finish.
const OTHER_DEADLINE: f64 = 0.36;
const OTHER_FINISH: f64 = 0.22;
/// Most such deadlines are round numbers, or none; the rest are any from 20 to 80.
const ROUND_DEADLINES: [u32; 8] = [0, 0, 0, 30, 40, 50, 50, 60];
/// The shares of races in which a side lacks a man or two, and in which both have any number, as in lessons.
const HANDICAP: f64 = 0.06;
const ANY_MEN: f64 = 0.02;
/// The shares of races in which one side never moves one of its men from home, and in which it wastes its
/// first moves and is routed.
const FROZEN_MAN: f64 = 0.03;
const TIME_WASTER: f64 = 0.07;
const MOST_WASTED_MOVES: u32 = 50;
/// A game opens with up to this many plies of chance.
const LONGEST_OPENING: usize = 12;

pub(super) struct Scenario {
    pub start: Game,
    pub opening_plies: usize,
    /// The side and the home square of a man that is never moved.
    pub frozen_man: Option<(Color, Square)>,
    /// A side, and the move until which it plays at random.
    pub time_waster: Option<(Color, u32)>,
}

impl Scenario {
    pub fn random(variant: Variant, rng: &mut Xoshiro256PlusPlus) -> Self {
        let usual = Game::new(variant, settings(variant, rng));
        let start = if variant.is_race() { with_fewer_men(&usual, rng).unwrap_or(usual) } else { usual };
        let home_squares = start.board().cells.into_iter().filter_map(|cell| Some((cell.home?, cell.square)));
        let frozen_man = if rng.random_bool(FROZEN_MAN) { home_squares.choose(rng) } else { None };
        let wastes_time = variant.is_race() && rng.random_bool(TIME_WASTER);
        let time_waster = wastes_time.then(|| (any_side(rng), rng.random_range(4..=MOST_WASTED_MOVES)));
        Self { start, opening_plies: rng.random_range(2..=LONGEST_OPENING), frozen_man, time_waster }
    }
}

fn any_side(rng: &mut Xoshiro256PlusPlus) -> Color {
    Color::BOTH[rng.random_range(0..2)]
}

fn settings(variant: Variant, rng: &mut Xoshiro256PlusPlus) -> Settings {
    let mut settings = Settings::default();
    if variant.has_home_rule() && rng.random_bool(OTHER_DEADLINE) {
        let round = ROUND_DEADLINES.choose(rng).filter(|_| rng.random_bool(0.7));
        settings.home_deadline = round.copied().unwrap_or_else(|| rng.random_range(20..=80));
    }
    if variant.has_home_rule() && rng.random_bool(OTHER_FINISH) {
        settings.finish = [Finish::First, Finish::Filled][rng.random_range(0..2)];
    }
    settings
}

fn with_fewer_men(start: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Game> {
    let board = start.board();
    let men = |color| board.cells.iter().filter(move |cell| cell.home == Some(color)).map(|cell| cell.square);
    let full = men(Color::White).count();
    let mut missing = [0; 2];
    if rng.random_bool(HANDICAP) {
        missing[any_side(rng).index()] = rng.random_range(1..=2);
    } else if start.variant().has_home_rule() && rng.random_bool(ANY_MEN) {
        missing = [rng.random_range(0..full), rng.random_range(0..full)];
    } else {
        return None;
    }
    let removed = Color::BOTH.map(|color| men(color).sample(rng, missing[color.index()])).concat();
    let piece = |square: Square| {
        board.at(square.column(), square.row())?.piece.filter(|_| !removed.contains(&square))
    };
    Game::from_pieces(start.variant(), start.settings(), &piece, (start.turn(), 1)).ok()
}
