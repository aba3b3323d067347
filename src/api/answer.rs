//! Answers questions, on the calling thread.

use std::{ops::ControlFlow, time::Duration};

use anyhow::{Context, ensure};
use serde_json::{Value, json};

use super::{
    picture,
    request::{Action, Question},
};
use crate::{
    coach::{Cancel, Coach, Rating},
    engine::{Analysis, BestLine, Options, Player, Request, chances},
    record::Record,
    rules::{Game, Move, Variant},
    search::{Limits, Score},
    text::{Language, side},
};

const USUAL_TIME: Duration = Duration::from_secs(1);

/// It keeps its memory from one question to the next, but nothing that it has learned.
#[derive(Default)]
pub(crate) struct Answerer {
    player: Player,
    options: Options,
}

impl Answerer {
    /// Once `cancel` is set, it answers with what it has.
    pub fn answer(&mut self, question: &Question, cancel: &Cancel) -> anyhow::Result<Value> {
        let game = &question.game;
        let limits = || question.limits.clone().unwrap_or_else(|| Limits::move_time(USUAL_TIME));
        let mut answer = match question.action {
            Action::Position => json!({
                "fen": game.fen(),
                "turn": side(game.turn()),
                "moves": written(&game.legal_moves()),
                "result": Record::of_game(game).written_result(),
                "reason": game.outcome().map(|outcome| outcome.reason.to_string()),
            }),
            Action::Move { level, seed } => {
                (self.options.level, self.options.seed) = (level, seed);
                let analysis = self.think(game, limits(), 1, cancel, &|_| {});
                json!({ "move": analysis.best_move().context("the game is over")?.as_str() })
            }
            Action::Analyse { lines } => {
                let lines = self.analyse(game, limits(), lines, cancel, &|_| {}).lines;
                json!({ "lines": lines.iter().map(|line| best_line(game, line)).collect::<Value>() })
            }
            Action::Review { ply, language } => {
                let is_played = |ply| (1..=game.plies()).contains(&ply);
                ensure!(ply.is_none_or(is_played), "ply counts from 1, and the game has {}", game.plies());
                let mut ratings = Vec::new();
                Self::review(game, ply, question.limits.clone(), cancel, |rating| ratings.push(rating));
                json!({ "moves": ratings.iter().map(|rated| rating(rated, 1, game.variant(), language)).collect::<Value>() })
            }
            Action::Picture { flip, ref arrows } => {
                let arrows = read_arrows(game, arrows)?;
                json!({ "svg": picture::svg(&game.board(), flip, &arrows) })
            }
        };
        if cancel.signals().is_stopped() {
            answer["cancelled"] = true.into();
        }
        Ok(answer)
    }

    /// The best `lines`. `listener` hears of each depth before the last.
    pub fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        cancel: &Cancel,
        listener: &(dyn Fn(&Analysis) + Sync),
    ) -> Analysis {
        self.think(game, Limits { analysis: true, ..limits }, lines, cancel, listener)
    }

    /// Hands over the rating of each move as it is found, or of the one `ply`, counted from 1.
    pub fn review(
        game: &Game,
        ply: Option<usize>,
        limits: Option<Limits>,
        cancel: &Cancel,
        each: impl FnMut(Rating),
    ) {
        let mut coach =
            Coach::with_limits(limits.unwrap_or_else(|| Limits::nodes(Coach::NODES)), cancel.clone());
        match ply {
            None => coach.review(game).for_each(each),
            Some(ply) => coach.rate_ply(game, ply).into_iter().for_each(each),
        }
    }

    fn think(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        cancel: &Cancel,
        listener: &(dyn Fn(&Analysis) + Sync),
    ) -> Analysis {
        let report = |analysis, _| {
            listener(&analysis);
            ControlFlow::Continue(())
        };
        self.player.forget(&self.options);
        self.options.show_chances = true;
        let request = Request::new(game, &limits, &self.options, cancel.signals());
        self.player.think(&Request { lines, report: Some(&report), ..request })
    }
}

/// Each is a legal move, or the one that has just been played.
fn read_arrows(game: &Game, arrows: &[String]) -> anyhow::Result<Vec<Move>> {
    let (last, mut before) = (game.history().pop(), game.clone());
    before.undo();
    let read = |text: &String| match before.parse_move(text) {
        Ok(mv) if Some(&mv) == last.as_ref() => Ok(mv),
        _ => game.parse_move(text).context("bad arrow"),
    };
    arrows.iter().map(read).collect()
}

fn written(moves: &[Move]) -> Value {
    moves.iter().map(Move::as_str).collect()
}

fn best_line(game: &Game, line: &BestLine) -> Value {
    let (kind, score) = match line.score {
        Score::Cp(cp) => ("cp", i64::from(cp)),
        Score::Win(moves) => ("mate", moves.into()),
        Score::Loss(moves) => ("mate", -i64::from(moves)),
    };
    json!({ kind: score, "wdl": chances(game, line), "depth": line.depth, "moves": written(&line.moves) })
}

/// One object of `review --json`, for the game at this place in its file.
pub(crate) fn rating(rating: &Rating, game: usize, variant: Variant, language: Language) -> Value {
    let mut object = json!(language.finding(variant, rating));
    object["game"] = game.into();
    object
}
