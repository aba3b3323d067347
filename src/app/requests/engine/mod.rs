//! Answers the engine's actions, on the calling thread. An answer depends on nothing but its request.

pub(super) mod answers;
pub(super) mod parameters;
mod picture;
pub(super) mod record;
pub(super) mod scale;

pub(super) use answers::{Bound, Standstill};

use std::{
    ops::ControlFlow,
    panic::{self, AssertUnwindSafe},
};

pub use answers::ReviewedMove;
use answers::{About, ChosenMove, Line, Lines, Picture, Position, Review, Worth};
use parameters::{AnalyseRequest, Common, MoveRequest, PictureRequest, ReviewRequest};
use serde_json::Value;
use ugolki_core::{
    engine::{Analysis, OptionError, Options, Player, SearchRequest},
    rules::{Game, Move},
    search::Limits,
};

use super::{
    Envelope, Failure, Reply, Request, RequestError, Scope,
    fields::{MoveTexts, Whole},
    request::Answer,
    view::Done,
};
use crate::{
    coach::{Cancel, Coach},
    play::PlayError,
    text::Language,
};

/// It keeps its memory from one request to the next, but nothing that it has learned.
#[derive(Default)]
pub struct Answerer {
    player: Player,
    options: Options,
}

impl Answerer {
    pub fn with_hash(megabytes: u32) -> Result<Self, OptionError> {
        let mut answerer = Self::default();
        answerer.options.set("Hash", &megabytes.to_string())?;
        Ok(answerer)
    }

    /// Answers one request of JSON with one line of JSON. Once `cancel` is set, it answers with what it has.
    pub fn answer_json(&mut self, text: &str, cancel: &Cancel) -> String {
        self.reply(Envelope::read(text.as_bytes(), Scope::Engine), cancel).to_string()
    }

    /// The same for a request that has been read.
    pub fn reply(&mut self, envelope: Envelope, cancel: &Cancel) -> Reply {
        let Envelope { id, language, request, .. } = envelope;
        // A fault in one search must not leave its client waiting for ever.
        let answer = panic::catch_unwind(AssertUnwindSafe(|| self.answer(request?, language, cancel)));
        let answer = answer.unwrap_or_else(|_| {
            self.player = Player::default();
            Err(RequestError::EngineFailed.into())
        });
        reply(id, answer, language, cancel)
    }

    pub(super) fn answer(
        &mut self,
        request: Request,
        language: Language,
        cancel: &Cancel,
    ) -> Result<Answer, Failure> {
        Ok(match request {
            Request::Position(common) => Answer::Position(Position::of(&common.game.game()?)),
            Request::Move(parameters, common) => {
                Answer::Move(self.choose_move(&parameters, &common, cancel)?)
            }
            Request::Analyse(parameters, common) => {
                Answer::Analyse(self.best_lines(parameters, &common, cancel)?)
            }
            Request::Review(parameters, common) => {
                Answer::Review(review(&parameters, &common, language, cancel)?)
            }
            Request::Picture(parameters, common) => Answer::Picture(draw(parameters, &common)?),
            Request::Record(parameters, common) => Answer::Record(record::write(parameters, &common)?),
            Request::About(common) => {
                common.game.game()?;
                Answer::About(About::this_build())
            }
            Request::Cancel(..) if cfg!(target_family = "wasm") => return Err(RequestError::NoCancel.into()),
            Request::Cancel(_, common) => {
                common.game.game()?;
                Answer::Cancel(Done {})
            }
            _ => return Err(RequestError::UnknownAction { text: request.action().into() }.into()),
        })
    }

    fn choose_move(
        &mut self,
        parameters: &MoveRequest,
        common: &Common,
        cancel: &Cancel,
    ) -> Result<ChosenMove, Failure> {
        let game = common.game.game()?;
        require_net(&game)?;
        self.options.level = parameters.level();
        self.options.variety = parameters.variety.unwrap_or(false);
        self.options.haste = parameters.haste.unwrap_or(false);
        self.options.seed = parameters.seed.map_or(0, |Whole(seed)| seed);
        let limits =
            Limits { clock: parameters.clock(game.turn()), ..common.budget.limits() }.or_usual_time();
        let analysis = self.think(&game, limits, 1, cancel, &|_| {});
        let chosen = analysis.best_move().ok_or(PlayError::Over)?;
        Ok(ChosenMove { r#move: chosen.to_string(), worth: Worth::of(&analysis.lines[0]) })
    }

    fn best_lines(
        &mut self,
        parameters: AnalyseRequest,
        common: &Common,
        cancel: &Cancel,
    ) -> Result<Lines, Failure> {
        let game = common.game.game()?;
        require_net(&game)?;
        let MoveTexts(search_moves) = parameters.searchmoves.unwrap_or_default();
        for text in &search_moves {
            game.parse_move(text)?;
        }
        let limits = Limits { search_moves, ..common.budget.limits() }.or_usual_time();
        let lines = parameters.lines.map_or(1, |Whole(lines)| lines as usize);
        let analysis = self.analyse(&game, limits, lines, cancel, &|_| {});
        Ok(Lines { lines: analysis.lines.iter().map(Line::of).collect() })
    }

    /// The best `lines`. `listener` hears of each depth before the last.
    pub(super) fn analyse(
        &mut self,
        game: &Game,
        limits: Limits,
        lines: usize,
        cancel: &Cancel,
        listener: &(dyn Fn(&Analysis) + Sync),
    ) -> Analysis {
        self.think(game, Limits { analysis: true, ..limits }, lines, cancel, listener)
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
        let request = SearchRequest::new(game, &limits, &self.options, cancel.signals());
        self.player.think(&SearchRequest { lines, report: Some(&report), ..request })
    }
}

pub(super) fn reply(
    id: Value,
    answer: Result<Answer, Failure>,
    language: Language,
    cancel: &Cancel,
) -> Reply {
    match answer {
        Ok(answer) => {
            let mut reply = Reply::new(id, answer);
            reply.cancelled = cancel.signals().is_stopped().then_some(true);
            reply
        }
        Err(failure) => Reply::refusal(id, &failure, language),
    }
}

/// WebAssembly is given a variant's net only when it asks for it, which it has to do before any search.
#[cfg(target_family = "wasm")]
pub(super) fn require_net(game: &Game) -> Result<(), Failure> {
    match ugolki_core::eval::built_in::slot(game.variant().name()) {
        Some(slot) if slot.get().is_none() => {
            Err(Failure { needs: Some(game.variant()), ..RequestError::EngineFailed.into() })
        }
        _ => Ok(()),
    }
}

/// A program holds every net.
#[cfg(not(target_family = "wasm"))]
pub(super) fn require_net(_: &Game) -> Result<(), Failure> {
    Ok(())
}

fn review(
    parameters: &ReviewRequest,
    common: &Common,
    language: Language,
    cancel: &Cancel,
) -> Result<Review, Failure> {
    let game = common.game.game()?;
    require_net(&game)?;
    let ply = parameters.ply.map(|Whole(ply)| ply as usize);
    if ply > Some(game.plies()) {
        return Err(RequestError::NoSuchPly { most: game.plies() }.into());
    }
    let given = common.budget.limits();
    let limits = if given.is_endless() { Limits::nodes(Coach::NODES) } else { given };
    let mut coach = Coach::with_limits(limits, cancel.clone());
    let ratings = match ply {
        None => coach.review(&game).collect(),
        Some(ply) => Vec::from_iter(coach.rate_ply(&game, ply)),
    };
    Ok(Review::of(&ratings, language))
}

fn draw(parameters: PictureRequest, common: &Common) -> Result<Picture, Failure> {
    let game = common.game.game()?;
    let MoveTexts(arrows) = parameters.arrows.unwrap_or_default();
    let arrows = read_arrows(&game, &arrows)?;
    Ok(Picture { svg: picture::svg(&game.board(), parameters.flip.unwrap_or(false), &arrows) })
}

/// Each is a legal move, or the one that has just been played.
fn read_arrows(game: &Game, arrows: &[String]) -> Result<Vec<Move>, RequestError> {
    let last = game.last_move();
    let mut before = game.clone();
    before.undo();
    let read = |text: &String| match before.parse_move(text) {
        Ok(mv) if Some(&mv) == last.as_ref() => Ok(mv),
        _ => game.parse_move(text).map_err(|cause| RequestError::BadArrow { cause }),
    };
    arrows.iter().map(read).collect()
}
