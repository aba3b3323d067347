//! The engine behind the DLL, and the game that it follows.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use ugolki_core::{
    Analysis, Engine, Game, Limits, Move, Score, ScoreBound, Settings, Variant,
    engine::{Event, VARIANT_OPTION},
};

use crate::{
    board::{Grid, GuiMove, Layout, number},
    time::Level,
};

/// How often the GUI's flag is looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
const HASH_MEGABYTES: usize = 16;
const MOVES_SHOWN: usize = 10;

/// What the engine says of the game with its move. In a match, CheckerBoard ends the game on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Draw = 0,
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

/// The GUI, during a search.
pub trait Watcher {
    fn show(&self, status: &str);
    fn wants_move_now(&self) -> bool;
}

pub struct Session {
    pub layout: Layout,
    /// It is never held during a search, or the GUI would freeze.
    state: Mutex<State>,
}

pub struct State {
    pub engine: Engine,
    pub hash_megabytes: usize,
    /// The plies to search, in place of the GUI's time. 0 goes by the time.
    pub depth: u32,
    /// The latest kings' moves, which the GUI has sent for the next search.
    pub history: Option<Game>,
    /// The game after the engine's last move.
    last: Option<Game>,
}

impl Session {
    pub fn new(variant: Variant) -> Self {
        let mut engine = Engine::new();
        engine.set_option(VARIANT_OPTION, variant.name()).expect("the variant exists");
        // If so little is refused, the engine keeps the table that it has.
        engine.set_hash(HASH_MEGABYTES).ok();
        let state = State { engine, hash_megabytes: HASH_MEGABYTES, depth: 0, history: None, last: None };
        Self { layout: Layout::new(variant), state: Mutex::new(state) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches, and plays the best move on `grid`.
    pub fn play(
        &self,
        grid: &mut Grid,
        color: i32,
        level: Level,
        watcher: &impl Watcher,
    ) -> Result<(GuiMove, Claim), String> {
        let game = self.state().game_at(self.layout.read(grid, color)?, level.is_new_game());
        if game.legal_moves().is_empty() {
            watcher.show("there is no move in this position");
            return Ok((GuiMove::NONE, Claim::Loss));
        }
        let analysis = self.search(&game, level.limits(&game), watcher);
        let mv = analysis.best_move().ok_or("the search has given no move")?;
        let after = game.after(mv).ok_or("the game is too long")?;
        let claim = match analysis.lines[0].score {
            _ if is_drawn(&game) || is_drawn(&after) => Claim::Draw,
            Score::Win(_) => Claim::Win,
            Score::Loss(_) => Claim::Loss,
            Score::Cp(_) => Claim::Unknown,
        };
        *grid = self.layout.write(&after);
        self.state().last = Some(after);
        Ok((self.layout.describe(&game, mv), claim))
    }

    fn search(&self, game: &Game, mut limits: Limits, watcher: &impl Watcher) -> Analysis {
        let (sender, events) = mpsc::channel();
        let mut state = self.state();
        if state.depth > 0 {
            limits = Limits::depth(state.depth);
        }
        let stopper = state.engine.go(game, limits, move |event| drop(sender.send(event)));
        drop(state);
        loop {
            if watcher.wants_move_now() {
                stopper.stop();
            }
            match events.recv_timeout(POLL_INTERVAL) {
                Ok(Event::Progress(analysis)) => watcher.show(&status(&analysis)),
                Ok(Event::Done(analysis)) => return analysis,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Analysis::default(),
            }
        }
    }
}

impl State {
    /// The game that has led to `position`. The whole game is best, since some draws are counted across men's
    /// moves, and older versions of the GUI send no history. But the GUI's history has the last word.
    fn game_at(&mut self, position: Game, is_new_game: bool) -> Game {
        let fen = position.fen();
        let history = self.history.take().filter(|history| history.fen() == fen);
        let last = self.last.take().filter(|_| !is_new_game);
        let start = Game::new(position.variant(), Settings::default());
        for known in last.into_iter().chain([start]) {
            let mut games: Vec<Game> = known.legal_moves().iter().filter_map(|mv| known.after(mv)).collect();
            games.push(known);
            for game in games {
                if game.fen() == fen && history.as_ref().is_none_or(|history| ends_with(&game, history)) {
                    return game;
                }
            }
        }
        history.unwrap_or(position)
    }
}

/// Whether the latest kings' moves of `game` are those of `history`.
fn ends_with(game: &Game, history: &Game) -> bool {
    game.reversible_plies() == history.reversible_plies() && game.history().ends_with(&history.history())
}

fn is_drawn(game: &Game) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner.is_none())
}

/// As in `depth 14  value +35  time 0.52 s  2100 kN/s  pv 11-15 23-19`. The value is the mover's.
fn status(analysis: &Analysis) -> String {
    let Some(best) = analysis.lines.first() else { return String::new() };
    let value = match best.score {
        Score::Cp(cp) => match best.bound {
            None => format!("value {cp:+}"),
            Some(ScoreBound::Lower) => format!("value >= {cp:+}"),
            Some(ScoreBound::Upper) => format!("value <= {cp:+}"),
        },
        Score::Win(moves) => format!("win in {moves}"),
        Score::Loss(moves) => format!("loss in {moves}"),
    };
    let written = |mv: &Move| {
        let sign = if mv.captured().is_empty() { '-' } else { 'x' };
        format!("{}{sign}{}", number(mv.start()), number(mv.end()))
    };
    let moves: Vec<String> = best.moves.iter().take(MOVES_SHOWN).map(written).collect();
    format!(
        "depth {}  {value}  time {:.2} s  {} kN/s  pv {}",
        best.depth,
        analysis.time.as_secs_f64(),
        analysis.nodes_per_second() / 1000,
        moves.join(" ")
    )
}
