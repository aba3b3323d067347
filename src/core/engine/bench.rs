//! A fixed set of searches, whose node count identifies the search and is the same on every machine.

use super::{analysis::Analysis, handle::Engine};
use crate::{
    rules::{Game, Settings, Variant},
    search::Limits,
};

pub const DEFAULT_DEPTH: u32 = 14;

/// The moves of the bench game at which a position is taken.
const MOVE_NUMBERS: [u32; 10] = [1, 4, 8, 12, 16, 20, 23, 26, 29, 32];
/// The bench game is the engine's own, at a depth so small that it costs nothing.
const GAME_DEPTH: u32 = 3;

/// Positions of the classic game, from the opening to the finish.
const CORNERS: &[&str] = &[
    "5ppp/5ppp/5ppp/8/8/PPP5/PPP5/PPP5 w 1",
    "4pp1p/4p1p1/5ppp/5p2/3PP3/P1PP4/1P6/PPP5 b 4",
    "4pp1p/4p3/4pp2/3P1p2/3PPp2/P1P1pP2/PP6/2P5 w 8",
    "5p1p/8/3Ppp2/2pPpp2/3PPp2/1PP1pP2/1PP5/8 b 11",
    "5p2/6p1/3P1pP1/2pPpp2/2pP1p2/1PPp1P2/3PP3/8 w 15",
    "6P1/5pp1/4Pp2/2pPPp2/3Ppp2/1P1p1P2/2pPP3/8 b 18",
    "6P1/4Ppp1/3PPp2/2pPp3/2p2p2/1pP2P2/1p1PP3/8 w 22",
    "6P1/5pP1/3PPp2/2pPpPp1/5p2/1pP1P3/pp3P2/8 b 25",
    "6P1/5pP1/3P1pP1/2pPPPp1/2p5/1pP2P2/ppp5/8 w 29",
    "6P1/3P1p1P/3P1pP1/2p1PP2/2pp1P2/1p1P4/ppp5/8 b 32",
];

/// The positions to search: fixed for `corners`, and from one quick game for the other variants.
pub fn positions(variant: Variant, settings: Settings) -> Vec<Game> {
    if variant == Variant::default() {
        return CORNERS.iter().filter_map(|fen| Game::from_fen(variant, settings, fen).ok()).collect();
    }
    let mut engine = Engine::new();
    let mut game = Game::new(variant, settings);
    let mut games = Vec::new();
    engine.options.evaluation.tables = false;
    while let Some(mv) = engine.think(&game, Limits::depth(GAME_DEPTH)).best_move() {
        if game.turn() == game.first_player() && MOVE_NUMBERS.contains(&game.move_number()) {
            games.push(game.clone());
        }
        if games.len() == MOVE_NUMBERS.len() || game.play(mv).is_err() {
            break;
        }
    }
    games
}

/// Searches one position with nothing remembered from the last.
pub fn measure(engine: &mut Engine, game: &Game, depth: u32) -> Analysis {
    // Tables are on one machine and not on another.
    engine.options.evaluation.tables = false;
    engine.options.variant = game.variant();
    engine.options.settings = game.settings();
    engine.new_game();
    engine.get_ready();
    engine.think(game, Limits::depth(depth))
}
