//! Finds combinations in games of Russian draughts that the engine plays against itself.

use ugolki_core::{
    engine::Level,
    rules::{Game, Move, Settings, Variant},
    search::Limits,
};

use super::{Cancel, Thinker, combination};

const MOST_GAMES: u32 = 5_000;
/// Weak players walk into the combinations that puzzles need. A named level may move to another skill.
const SKILL: u32 = 4;
/// How many combinations of each length are wanted, from the commonest to the rarest.
const QUOTAS: [Quota; 3] =
    [Quota { moves: 2, count: 12 }, Quota { moves: 3, count: 14 }, Quota { moves: 4, count: 10 }];
/// With fewer moves to choose from, the answer can be guessed.
const FEWEST_CHOICES: usize = 5;
/// A deep search must find the shot worth this much, and no other move worth half of it.
const CLEAR_GAIN: i32 = 120;
const CHECKING_NODES: u64 = 300_000;

struct Quota {
    moves: u32,
    count: usize,
}

struct Puzzle {
    moves: u32,
    fen: String,
}

/// The rows of a table of combinations, shortest first. `on_game` is told how many have been found so far.
pub fn mine_combinations(seed: u32, mut on_game: impl FnMut(usize, usize)) -> Vec<String> {
    let wanted = QUOTAS.iter().map(|quota| quota.count).sum();
    let mut thinker = Thinker::new(Cancel::default());
    thinker.options.evaluation.tables = false;
    let mut found: Vec<Puzzle> = Vec::new();
    for round in 0..MOST_GAMES {
        let positions = self_play(&mut thinker, seed.wrapping_mul(MOST_GAMES).wrapping_add(round));
        if let Some(puzzle) = find_puzzle(&mut thinker, &positions, &found) {
            found.push(puzzle);
        }
        on_game(found.len(), wanted);
        if found.len() == wanted {
            break;
        }
    }
    found.sort_by_key(|puzzle| puzzle.moves);
    let mut rows = Vec::new();
    for (Puzzle { moves, fen }, number) in found.into_iter().zip(1..) {
        rows.push(format!("combination-{number} ; combinations ; russian ; {fen} ; combination {moves}"));
    }
    rows
}

/// Takes only one puzzle from a game, so that no two look alike. The rarer kinds are tried first.
fn find_puzzle(thinker: &mut Thinker, positions: &[Game], found: &[Puzzle]) -> Option<Puzzle> {
    for &Quota { moves, count } in QUOTAS.iter().rev() {
        if found.iter().filter(|puzzle| puzzle.moves == moves).count() >= count {
            continue;
        }
        for game in positions {
            let fen = game.fen();
            let is_new = found.iter().all(|puzzle| puzzle.fen != fen);
            if is_new
                && let Some(shot) = shot(game, moves)
                && stands_out(thinker, game, &shot)
            {
                return Some(Puzzle { moves, fen });
            }
        }
    }
    None
}

/// The level and quiet positions of one game.
fn self_play(thinker: &mut Thinker, seed: u32) -> Vec<Game> {
    thinker.options.seed = seed % i32::MAX as u32 + 1;
    thinker.options.level = Level::of_skill(SKILL);
    thinker.options.lines = 1;
    let mut game = Game::new(Variant::usual_draughts(), Settings::default());
    let mut positions = Vec::new();
    while game.outcome().is_none() && !has_a_king(&game) {
        if combination::is_level_and_quiet(&game) && game.legal_moves().len() >= FEWEST_CHOICES {
            positions.push(game.clone());
        }
        let analysis = thinker.think(&game, Limits::depth(2)).unwrap_or_default();
        let Some(mv) = analysis.best_move() else { break };
        if game.play(mv).is_err() {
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
    let [best, second] = &lines[..] else { return false };
    best.moves.first() == Some(shot)
        && best.score.rank() >= CLEAR_GAIN
        && second.score.rank() < CLEAR_GAIN / 2
}
