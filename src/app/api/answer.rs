//! Answers questions, on the calling thread.

use std::{ops::ControlFlow, time::Duration};

use serde_json::{Value, json};
use ugolki_core::{
    engine::{self, Analysis, OptionError, Options, Player},
    rules::{Game, Move, Variant},
    search::Limits,
};

use super::{
    Action, Failure, Request, RequestError,
    answers::{self, About, ChosenMove, Line, Lines, Picture, Position, Review, Worth},
    fields::Whole,
    picture,
};
use crate::{
    coach::{Cancel, Coach, Rating},
    play::PlayError,
    text::Language,
};

const USUAL_TIME: Duration = Duration::from_secs(1);

/// It keeps its memory from one question to the next, but nothing that it has learned.
#[derive(Default)]
pub struct Answerer {
    player: Player,
    options: Options,
}

impl Answerer {
    pub fn with_hash(megabytes: u32) -> Result<Self, OptionError> {
        let mut answerer = Self::default();
        answerer.options.set("Hash", &megabytes.to_string()).map(|()| answerer)
    }

    /// After a fault, which may have left anything half done.
    pub fn start_afresh(&mut self) {
        self.player = Player::default();
    }

    /// Once `cancel` is set, it answers with what it has. To cancel another request is the transport's work.
    pub fn answer(
        &mut self,
        request: &Request,
        language: Language,
        cancel: &Cancel,
    ) -> Result<Value, Failure> {
        let game = &request.common.game.game()?;
        let given = request.common.budget.limits();
        let bounded = |limits: Limits| Limits {
            move_time: limits.move_time.or(limits.is_endless().then_some(USUAL_TIME)),
            ..limits
        };
        let mut answer = match &request.action {
            Action::Position => json!(Position::of(game)),
            Action::Move(wish) => {
                (self.options.level, self.options.seed) =
                    (wish.level(), wish.seed.map_or(0, |Whole(seed)| seed));
                let analysis = self.think(
                    game,
                    bounded(Limits { clock: wish.clock(game.turn()), ..given }),
                    1,
                    cancel,
                    &|_| {},
                );
                let chosen = analysis.best_move().ok_or(PlayError::Over)?.to_string();
                json!(ChosenMove { r#move: chosen, worth: Worth::of(&analysis.lines[0]) })
            }
            Action::Analyse(wish) => {
                let search_moves = wish.searchmoves.clone().unwrap_or_default();
                let lines = wish.lines.map_or(1, |Whole(lines)| lines);
                search_moves.iter().try_for_each(|text| game.parse_move(text).map(drop))?;
                let analysis = self.analyse(
                    game,
                    bounded(Limits { search_moves, ..given }),
                    lines as usize,
                    cancel,
                    &|_| {},
                );
                json!(Lines { lines: analysis.lines.iter().map(Line::of).collect() })
            }
            Action::Review(wish) => {
                let ply = wish.ply.map(|Whole(ply)| ply as usize);
                let mut moves = Vec::new();
                if ply > Some(game.plies()) {
                    return Err(RequestError::NoSuchPly { most: game.plies() }.into());
                }
                let limits = (!given.is_endless()).then_some(given);
                Self::review(game, ply, limits, cancel, |rated| {
                    moves
                        .push(answers::Rating { game: 1, finding: language.finding(game.variant(), &rated) });
                });
                json!(Review { moves })
            }
            Action::Picture(wish) => {
                let arrows = read_arrows(game, wish.arrows.as_deref().unwrap_or_default())?;
                json!(Picture { svg: picture::svg(&game.board(), wish.flip.unwrap_or(false), &arrows) })
            }
            Action::About => json!(About::new()),
            Action::Cancel(_) => json!({}),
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
        let request = engine::SearchRequest::new(game, &limits, &self.options, cancel.signals());
        self.player.think(&engine::SearchRequest { lines, report: Some(&report), ..request })
    }
}

/// Each is a legal move, or the one that has just been played.
fn read_arrows(game: &Game, arrows: &[String]) -> Result<Vec<Move>, RequestError> {
    let last = game.history().pop();
    let mut before = game.clone();
    before.undo();
    let read = |text: &String| match before.parse_move(text) {
        Ok(mv) if Some(&mv) == last.as_ref() => Ok(mv),
        _ => game.parse_move(text).map_err(|cause| RequestError::BadArrow { cause }),
    };
    arrows.iter().map(read).collect()
}

/// One object of `review --json`, for the game at this place in its file.
pub fn rating(rating: &Rating, game: usize, variant: Variant, language: Language) -> Value {
    json!(answers::Rating { game, finding: language.finding(variant, rating) })
}
