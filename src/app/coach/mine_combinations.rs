//! Finds combinations in games of Russian draughts that the engine plays against itself.

use ugolki_core::{
    engine::Level,
    rules::{Game, Move, Settings, Variant},
    search::Limits,
};

use super::{Cancel, Thinker, combination};

const MOST_GAMES: u32 = 5_000;
/// The combinations that are wanted: their moves, and how many.
const ORDERS: [(u32, usize); 3] = [(2, 12), (3, 14), (4, 10)];
/// With fewer moves to choose from, the answer can be guessed.
const FEWEST_CHOICES: usize = 5;
/// A deep search must find the shot worth this much, and no other move worth half of it.
const CLEAR_GAIN: i32 = 120;
const CHECKING_NODES: u64 = 300_000;

/// The rows of a table of combinations, shortest first. `on_game` is told how many have been found so far.
pub fn mine_combinations(seed: u32, mut on_game: impl FnMut(usize, usize)) -> Vec<String> {
    let wanted = ORDERS.iter().map(|order| order.1).sum();
    let mut thinker = Thinker::new(Cancel::default());
    thinker.options.evaluation.tables = false;
    let mut found: Vec<(u32, String)> = Vec::new();
    for round in 0..MOST_GAMES {
        let positions = self_play(&mut thinker, seed.wrapping_mul(MOST_GAMES).wrapping_add(round));
        let is_open =
            |&&(moves, count): &&(u32, usize)| found.iter().filter(|(of, _)| *of == moves).count() < count;
        // One from a game, the rarer kinds first, so that no two look alike.
        let puzzle = ORDERS.iter().rev().filter(is_open).find_map(|&(moves, _)| {
            let mut fresh = positions.iter().filter(|game| found.iter().all(|(_, fen)| *fen != game.fen()));
            let is_sound =
                |game: &&Game| shot(game, moves).is_some_and(|shot| stands_out(&mut thinker, game, &shot));
            fresh.find(is_sound).map(|game| (moves, game.fen()))
        });
        found.extend(puzzle);
        on_game(found.len(), wanted);
        if found.len() == wanted {
            break;
        }
    }
    found.sort_by_key(|&(moves, _)| moves);
    let row = |((moves, fen), number)| {
        format!("combination-{number} ; combinations ; russian ; {fen} ; combination {moves}")
    };
    found.into_iter().zip(1..).map(row).collect()
}

/// The level and quiet positions of one game. Weak players walk into the combinations that puzzles need.
fn self_play(thinker: &mut Thinker, seed: u32) -> Vec<Game> {
    thinker.options.seed = seed % i32::MAX as u32 + 1;
    thinker.options.level = Level::AMATEUR;
    thinker.options.lines = 1;
    let mut game = Game::new(Variant::usual_draughts(), Settings::default());
    let mut positions = Vec::new();
    while game.outcome().is_none() && !has_a_king(&game) {
        if combination::is_level_and_quiet(&game) && game.legal_moves().len() >= FEWEST_CHOICES {
            positions.push(game.clone());
        }
        let analysis = thinker.think(&game, Limits::depth(2)).unwrap_or_default();
        if analysis.best_move().is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    positions
}

fn has_a_king(game: &Game) -> bool {
    game.board().cells.iter().any(|cell| cell.piece.is_some_and(|piece| piece.king))
}

/// The only move that wins material, if it takes just `moves` moves and every reply is a capture.
fn shot(game: &Game, moves: u32) -> Option<Move> {
    let [first] = <[Move; 1]>::try_from(combination::solutions(game, moves)).ok()?;
    let mut line = game.clone();
    let mut mv = first.clone();
    for left in (1..moves).rev() {
        line.play(&mv).ok()?;
        let reply = combination::defence(&line, left).filter(|reply| !reply.captured().is_empty())?;
        line.play(&reply).ok()?;
        mv = combination::solutions(&line, left).into_iter().next()?;
    }
    let is_tight = || combination::solutions(game, moves - 1).is_empty();
    (mv.captured().len() >= 2 && is_tight() && combination::solutions(game, moves + 1).len() == 1)
        .then_some(first)
}

/// The proof counts material only as far as it looks. This checks that the gain lasts.
fn stands_out(thinker: &mut Thinker, game: &Game, shot: &Move) -> bool {
    thinker.options.level = Level::MASTER;
    thinker.options.lines = 2;
    let lines = thinker.think(game, Limits::nodes(CHECKING_NODES)).unwrap_or_default().lines;
    matches!(&lines[..], [best, second]
        if best.moves.first() == Some(shot) && best.score.rank() >= CLEAR_GAIN && second.score.rank() < CLEAR_GAIN / 2)
}
