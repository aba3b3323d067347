//! Finds puzzles in games that the engine plays against itself.

use ugolki_core::{
    engine::Level,
    rules::{Game, Move, Settings, Square, Track, Variant},
    search::Limits,
};

use super::{Cancel, Goal, Thinker};

const MOST_GAMES: u32 = 5_000;
/// Weak players leave the stragglers and open ladders that puzzles need. A named level may move to another skill.
const SKILLS: [u32; 2] = [4, 7];
/// More right answers than this make a puzzle dull.
const MOST_SOLUTIONS: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Theme {
    /// Find the longest jump, which has this many hops.
    Hops(usize),
    /// Fill the target in this many moves.
    Finish(u32),
    /// Fill the target, with a first move that brings no man in: it passes up an entry, or makes room.
    QuietFinish(u32),
    /// Leave home in this many moves.
    LeaveHome(u32),
}

/// How many puzzles of one theme are wanted.
struct Quota {
    difficulty: &'static str,
    theme: Theme,
    count: usize,
}

struct Puzzle {
    /// An index into [`QUOTAS`].
    quota: usize,
    game: Game,
}

const QUOTAS: [Quota; 9] = [
    Quota { difficulty: "easy", theme: Theme::Hops(3), count: 10 },
    Quota { difficulty: "easy", theme: Theme::Finish(2), count: 7 },
    Quota { difficulty: "easy", theme: Theme::LeaveHome(2), count: 3 },
    Quota { difficulty: "medium", theme: Theme::Hops(4), count: 6 },
    Quota { difficulty: "medium", theme: Theme::QuietFinish(2), count: 7 },
    Quota { difficulty: "medium", theme: Theme::Finish(3), count: 7 },
    Quota { difficulty: "hard", theme: Theme::Hops(5), count: 4 },
    Quota { difficulty: "hard", theme: Theme::LeaveHome(3), count: 7 },
    Quota { difficulty: "hard", theme: Theme::QuietFinish(3), count: 9 },
];

/// The rows of a table of puzzles, from easy to hard. `on_game` is told how many have been found so far.
pub fn mine_puzzles(seed: u32, mut on_game: impl FnMut(usize, usize)) -> Vec<String> {
    let wanted = QUOTAS.iter().map(|quota| quota.count).sum();
    let mut found: Vec<Puzzle> = Vec::new();
    for round in 0..MOST_GAMES {
        let positions = self_play(seed.wrapping_mul(MOST_GAMES).wrapping_add(round));
        if let Some(puzzle) = find_puzzle(&positions, &found) {
            log::info!("game {round}: {:?} {:?}", QUOTAS[puzzle.quota].theme, puzzle.game);
            found.push(puzzle);
        }
        on_game(found.len(), wanted);
        if found.len() == wanted {
            break;
        }
    }
    rows(&found)
}

/// Takes only one puzzle from a game, so that no two look alike. The rarer themes are tried first.
fn find_puzzle(positions: &[Game], found: &[Puzzle]) -> Option<Puzzle> {
    for (index, quota) in QUOTAS.iter().enumerate().rev() {
        if count_for_quota(found, index) >= quota.count {
            continue;
        }
        for game in positions.iter().filter_map(|position| quota.theme.puzzle(position)) {
            if found.iter().all(|known| own_men(&known.game) != own_men(&game)) {
                return Some(Puzzle { quota: index, game });
            }
        }
    }
    None
}

fn count_for_quota(puzzles: &[Puzzle], quota: usize) -> usize {
    puzzles.iter().filter(|puzzle| puzzle.quota == quota).count()
}

/// Sorts the puzzles by difficulty and writes them. Within a difficulty, the themes take turns.
fn rows(found: &[Puzzle]) -> Vec<String> {
    let mut indices: Vec<usize> = (0..found.len()).collect();
    indices.sort_by_key(|&index| {
        let quota = found[index].quota;
        let difficulty = QUOTAS.iter().position(|first| first.difficulty == QUOTAS[quota].difficulty);
        let turn = count_for_quota(&found[..index], quota);
        (difficulty, turn, quota)
    });
    let mut rows = Vec::new();
    for (index, number) in indices.into_iter().zip(1..) {
        let Puzzle { quota, game } = &found[index];
        let Quota { difficulty, theme, .. } = QUOTAS[*quota];
        let goal = theme.goal_text();
        rows.push(format!("puzzle-{number} ; {difficulty} ; {} ; {} ; {goal}", game.variant(), game.fen()));
    }
    rows
}

/// The positions of one game.
fn self_play(seed: u32) -> Vec<Game> {
    let mut thinker = Thinker::new(Cancel::default());
    thinker.options.seed = seed % i32::MAX as u32 + 1;
    // Without a deadline, men linger at home.
    let mut game = Game::new(Variant::default(), Settings { home_deadline: 0, ..Settings::default() });
    let mut positions = Vec::new();
    loop {
        thinker.options.level = Level::of_skill(SKILLS[(game.plies() + seed as usize) % 2]);
        let analysis = thinker.think(&game, Limits::nodes(2_000)).unwrap_or_default();
        let Some(mv) = analysis.best_move() else { return positions };
        if game.play(mv).is_err() {
            return positions;
        }
        if let Ok(position) = Game::from_fen(game.variant(), Settings::default(), &game.fen()) {
            positions.push(position);
        }
    }
}

fn own_men(game: &Game) -> Option<Vec<Square>> {
    game.track(game.turn()).map(|track| track.men_from_the_rear())
}

impl Theme {
    fn goal_text(self) -> String {
        match self {
            Self::Hops(_) => "longest-jump".into(),
            Self::Finish(moves) | Self::QuietFinish(moves) => format!("finish {moves}"),
            Self::LeaveHome(moves) => format!("leave-home {moves}"),
        }
    }

    /// The position as a puzzle of this theme, if it makes a good one.
    fn puzzle(self, position: &Game) -> Option<Game> {
        let game = match self {
            Self::LeaveHome(moves) => near_the_deadline(position, moves)?,
            _ => position.clone(),
        };
        let ours = game.track(game.turn())?;
        let theirs = game.track(!game.turn())?;
        let goal = Goal::read(&self.goal_text(), &game.board())?;
        // The opponent must be unable to end the game first.
        let their_men = theirs.men_from_the_rear();
        let their_men_outside = their_men.iter().filter(|&&man| !theirs.is_target(man)).count();
        let fits = match self {
            Self::Hops(_) => game.move_number() < game.settings().home_deadline,
            Self::LeaveHome(_) => ours.home_rule().is_some_and(|rule| rule.spare_moves() < 0),
            _ => ours.home_rule().or(theirs.home_rule()).is_none(),
        };
        if !fits || their_men_outside <= goal.moves() as usize {
            return None;
        }
        let solutions = goal.solutions(&game, goal.moves());
        let is_tight = || goal.moves() == 1 || goal.solutions(&game, goal.moves() - 1).is_empty();
        let is_good = (1..=MOST_SOLUTIONS).contains(&solutions.len()) && self.suits(&game, &ours, &solutions);
        (is_good && is_tight()).then_some(game)
    }

    /// Whether the right moves are of the kind that the theme is meant to teach.
    fn suits(self, game: &Game, track: &Track, solutions: &[Move]) -> bool {
        let moves = game.legal_moves();
        let farthest = moves.iter().map(|mv| track.gain(mv).abs()).max();
        let goes_farthest = |mv: &Move| Some(track.gain(mv)) == farthest;
        let enters = |mv: &Move| !track.is_target(mv.start()) && track.is_target(mv.end());
        match self {
            // The most hops must also go farthest, so that "longest" has one meaning.
            Self::Hops(hops) => {
                let alone = moves.iter().filter(|mv| Some(track.gain(mv).abs()) == farthest).count() == 1;
                let [only] = solutions else { return false };
                only.hops() == hops && goes_farthest(only) && alone && !has_a_detour_as_long(game, only)
            }
            Self::Finish(_) => solutions.iter().all(|mv| mv.hops() > 0),
            Self::QuietFinish(_) => {
                let makes_room = solutions.iter().all(|mv| track.is_target(mv.start()));
                makes_room || (moves.iter().any(enters) && !solutions.iter().any(enters))
            }
            Self::LeaveHome(_) => true,
        }
    }
}

/// The same men, with `moves` left before the home rule, which the opponent has already met.
fn near_the_deadline(position: &Game, moves: u32) -> Option<Game> {
    let board = position.board();
    let settings = position.settings();
    let pieces = |square: Square| board.at(square.column(), square.row())?.piece;
    let when = (position.turn(), settings.home_deadline + 1 - moves);
    let game = Game::from_pieces(position.variant(), settings, &pieces, when).ok()?;
    game.track(!game.turn())?.home_rule().is_none().then_some(game)
}

/// Whether another move could be made in as many hops as `chain`, by a roundabout route.
fn has_a_detour_as_long(game: &Game, chain: &Move) -> bool {
    let jumps: Vec<Move> = game.legal_moves().into_iter().filter(|mv| mv.hops() > 0).collect();
    let mut routes: Vec<Vec<Square>> = jumps.iter().map(|mv| vec![mv.start()]).collect();
    routes.dedup();
    while let Some(route) = routes.pop() {
        for mv in jumps.iter().filter(|mv| mv.start() == route[0] && !route.contains(&mv.end())) {
            let longer = [&route[..], &[mv.end()]].concat();
            // Two squares alone are read as a move's ends, however far apart they are.
            let written = longer.iter().map(Square::name).collect::<Vec<_>>().join(":");
            if game.parse_move(&written).is_ok() && (longer.len() > 2 || mv.hops() == 1) {
                if mv != chain && longer.len() >= chain.path().len() {
                    return true;
                }
                routes.push(longer);
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Collection;

    #[test]
    fn most_of_the_first_games_give_a_puzzle() {
        let mut found = Vec::new();
        for seed in 0..10 {
            found.extend(find_puzzle(&self_play(seed), &found));
        }
        assert!(found.len() > 5, "{}", found.len());
    }

    #[test]
    fn no_detour_rivals_a_longest_jump() {
        let fen = "6pp/5pp1/3p1p1p/2P1p2p/3P4/1PP5/P1PP4/PP6 w 8";
        let looped = Game::from_fen(Variant::default(), Settings::default(), fen).unwrap();
        assert!(has_a_detour_as_long(&looped, &looped.parse_move("c2:g6").unwrap()));
        let exercises = Collection::Lessons.exercises().iter().chain(Collection::Puzzles.exercises());
        for exercise in exercises.filter(|exercise| exercise.goal == Goal::LongestJump) {
            assert!(!has_a_detour_as_long(&exercise.start, &exercise.solutions()[0]), "{}", exercise.id);
        }
    }
}
