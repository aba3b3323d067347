//! Puts the typed findings of the coach and the state of a game into words.

use super::{Language, say};
use crate::{
    coach::{self, Collection, Exercise, Goal, Rating, Remark, Verdict},
    engine::Level,
    play::{Cause, Ending, PlayError, Session},
    record::Record,
    rules::{Color, Game, RulesError, Square, Variant, excerpt},
    store::Damage,
};

/// A side, as ids, variables and JSON name it.
pub(crate) fn side(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

impl Language {
    pub fn variant(self, variant: Variant) -> String {
        say!(self, &format!("variant-{variant}"))
    }

    pub fn level(self, level: Level) -> String {
        match level.name() {
            Some(name) => say!(self, &format!("level-{}", name.to_lowercase())),
            None => say!(self, "level-skill", skill = level.skill()),
        }
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        say!(self, &format!("verdict-{}", verdict.name()))
    }

    pub fn player(self, session: &Session, color: Color) -> String {
        match (session.level(color), session.tag(&color.to_string())) {
            (Some(level), _) => self.level(level),
            (None, Some(name)) => excerpt(name),
            (None, None) if session.level(!color).is_some() => say!(self, "you"),
            (None, None) => say!(self, side(color)),
        }
    }

    /// Whose move it is, or how the game ended.
    pub fn status(self, game: &Game, ending: Option<Ending>) -> String {
        let Some(Ending { winner, cause }) = ending.or_else(|| Ending::by_rule(game)) else {
            return say!(self, "to-move", side = side(game.turn()), number = game.move_number());
        };
        let winner = winner.map_or("none", side);
        let result = match coach::winning_margin(game) {
            Some(moves) => say!(self, "result-margin", winner = winner, moves = moves),
            None => say!(self, "result", winner = winner),
        };
        let id = match cause {
            Cause::Rule(reason) => &format!("end-{reason}"),
            Cause::Resignation => "end-resignation",
            Cause::Agreement => "end-agreement",
            Cause::Time => "end-time",
            Cause::Recorded => return result,
        };
        sentences([Some(result), Some(say!(self, id, winner = winner))])
    }

    pub fn home_warning(self, game: &Game, color: Color) -> Option<String> {
        coach::home_warning(game, color)
            .map(|rule| say!(self, "home-warning", men = rule.men, moves = rule.moves_left))
    }

    /// The verdict on a move and, if it could have been much better, the cost, the better move and why.
    pub fn rating(self, variant: Variant, rating: &Rating) -> String {
        let verdict = format!("{}.", self.verdict(rating.verdict));
        let cost = if variant.is_race() { "cost-moves" } else { "cost-men" };
        let tenths = (f64::from(rating.loss) / 10.0).round();
        let cost = (rating.verdict >= Verdict::Inaccuracy).then(|| say!(self, cost, cost = tenths / 10.0));
        let better =
            (rating.verdict > Verdict::Best).then(|| say!(self, "better", best = rating.best.as_str()));
        sentences([Some(verdict), cost, better, rating.remark.as_ref().map(|remark| self.remark(remark))])
    }

    /// Marks a record's bad moves, and says after each what was better. Its own comments stay.
    pub fn annotate(self, record: &mut Record, variant: Variant, ratings: &[Rating]) {
        for (mv, rating) in record.moves.iter_mut().zip(ratings) {
            let Some(glyph) = rating.verdict.glyph() else { continue };
            if mv.nags.is_empty() {
                mv.nags.push(glyph);
            }
            let finding = self.rating(variant, rating);
            if !mv.comment.contains(&finding) {
                mv.comment = format!("{} {finding}", mv.comment);
            }
        }
        record.set_tag("Annotator", "ugolki");
    }

    pub fn title(self, exercise: &Exercise) -> String {
        match (exercise.collection, &exercise.goal) {
            (Collection::Lessons, _) => self.of_lesson(exercise, "title"),
            (Collection::Puzzles, goal) => say!(self, &format!("kind-{}", goal.kind())),
        }
    }

    pub fn group(self, exercise: &Exercise) -> String {
        say!(self, &format!("group-{}", exercise.group))
    }

    /// What a lesson teaches; a puzzle has nothing to say.
    pub fn introduction(self, exercise: &Exercise) -> Option<String> {
        (exercise.collection == Collection::Lessons).then(|| self.of_lesson(exercise, "text"))
    }

    pub fn task(self, exercise: &Exercise) -> String {
        let task = match &exercise.goal {
            Goal::LongestJump => say!(self, "task-longest-jump"),
            Goal::Reach { squares, moves } => {
                say!(
                    self,
                    "task-reach",
                    squares = squares.iter().map(Square::name).collect::<Vec<_>>().join(", "),
                    moves = *moves
                )
            }
            Goal::Finish { moves } => say!(self, "task-finish", moves = *moves),
            Goal::LeaveHome { moves } => say!(self, "task-leave-home", moves = *moves),
            Goal::Combination { moves } => say!(self, "task-combination", moves = *moves),
        };
        format!("{} {task}", say!(self, "you-play", side = side(exercise.start.turn())))
    }

    pub fn praise(self, exercise: &Exercise) -> String {
        let moral = (exercise.collection == Collection::Lessons).then(|| self.of_lesson(exercise, "done"));
        sentences([Some(say!(self, "solved")), moral])
    }

    pub fn damage(self, damage: &Damage) -> String {
        say!(self, "damaged", path = damage.kept_as.display().to_string(), cause = damage.cause.as_str())
    }

    pub fn refusal(self, error: &PlayError) -> String {
        match error {
            PlayError::Rules(RulesError::IllegalMove { text, cause }) => {
                say!(self, "illegal-move", text = excerpt(text), cause = cause.as_str())
            }
            PlayError::Rules(RulesError::BadPosition { cause, .. }) => {
                say!(self, "bad-position", cause = cause.as_str())
            }
            PlayError::Rules(RulesError::GameOver { .. }) | PlayError::Over => say!(self, "game-over"),
            PlayError::NoSuchGame(id) => say!(self, "no-such-game", id = id.to_string()),
            PlayError::NoAnswer => say!(self, "no-answer"),
            PlayError::Stale => say!(self, "stale"),
            PlayError::NothingToUndo => say!(self, "nothing-to-undo"),
            PlayError::Rules(_) | PlayError::Store(_) => say!(self, "failed", cause = error.to_string()),
        }
    }

    fn of_lesson(self, lesson: &Exercise, part: &str) -> String {
        say!(self, &format!("lesson-{}-{part}", lesson.id))
    }

    fn remark(self, remark: &Remark) -> String {
        match remark {
            Remark::HomeRule => say!(self, "remark-home-rule"),
            Remark::Backwards => say!(self, "remark-backwards"),
            Remark::LongerChain { hops } => say!(self, "remark-longer-chain", hops = *hops),
            Remark::Ladder { reply } => say!(self, "remark-ladder", reply = reply.as_str()),
            Remark::Entrance { square } => say!(self, "remark-entrance", square = square.name()),
            Remark::Straggler { square } => say!(self, "remark-straggler", square = square.name()),
            Remark::LosesMen { reply } => say!(self, "remark-loses-men", reply = reply.as_str()),
            Remark::MissedShot => say!(self, "remark-missed-shot"),
            Remark::MissedWin => say!(self, "remark-missed-win"),
            Remark::Loses => say!(self, "remark-loses"),
        }
    }
}

fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
