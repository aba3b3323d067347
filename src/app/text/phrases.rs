//! Puts the typed findings of the coach and the state of a game into words.

use ugolki_core::{
    engine::Level,
    rules::{Color, Game, Reason, Settings, Variant, draughts::Goal},
};

use super::{Language, say};
use crate::{
    coach::{self, Verdict},
    play::{Cause, Ending, Seat, Session},
};

/// The move limit is warned of for so many moves.
const LIMIT_WARNING: u32 = 10;

/// A side, as ids, variables and JSON name it.
pub fn side(color: Color) -> &'static str {
    ["white", "black"][color.index()]
}

impl Language {
    pub fn variant(self, variant: Variant) -> String {
        say!(self, &format!("variant-{variant}"))
    }

    pub fn level(self, level: Level) -> String {
        match (level.name(), level.elo()) {
            (Some(name), _) => say!(self, &format!("level-{}", name.to_lowercase())),
            (None, Some(elo)) => say!(self, "level-elo", elo = elo),
            (None, None) => say!(self, "level-skill", skill = level.skill()),
        }
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        say!(self, &format!("verdict-{}", verdict.name()))
    }

    pub fn seat(self, seat: &Seat, color: Color) -> String {
        match seat {
            &Seat::Computer(skill) => self.level(Level::of_skill(skill.into())),
            &Seat::RatedComputer(elo) => self.level(Level::of_elo(elo)),
            Seat::Named(name) => name.clone(),
            Seat::You => say!(self, "you"),
            Seat::Unnamed => say!(self, side(color)),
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
        let has_men =
            game.board().cells.iter().flat_map(|cell| cell.piece).any(|man| man.color == game.turn());
        let id = match cause {
            Cause::Rule(Reason::NoMove) if !has_men => "end-no-men",
            Cause::Rule(Reason::MoveLimit) => {
                let [white, black] = arrivals(game);
                return sentences([
                    Some(result),
                    Some(say!(self, "end-move-limit", white = white, black = black)),
                ]);
            }
            Cause::Rule(reason) => &format!("end-{reason}"),
            Cause::Resignation => "end-resignation",
            Cause::Agreement => "end-agreement",
            Cause::Time => "end-time",
            Cause::Recorded => return result,
        };
        sentences([Some(result), Some(say!(self, id, winner = winner, side = side(game.turn())))])
    }

    /// How a game against the computer has ended for the person.
    pub fn verdict_for_person(self, session: &Session) -> Option<String> {
        let winner = session.level(!session.person()).and(session.ending())?.winner?;
        Some(if winner == session.person() { say!(self, "you-win") } else { say!(self, "you-lose") })
    }

    pub fn goal(self, game: &Game) -> String {
        match game.variant().dialect().map(|dialect| dialect.goal) {
            None if game.variant().has_home_rule() => say!(self, "goal-corners"),
            None => say!(self, "goal-halma"),
            Some(Goal::Win) => say!(self, "goal-draughts"),
            Some(Goal::Lose) => say!(self, "goal-giveaway"),
        }
    }

    /// What a side must heed now: the home rule, the ban on copying, the move limit, or a capture.
    pub fn warning(self, game: &Game, color: Color) -> Option<String> {
        let home = coach::home_warning(game, color)
            .map(|rule| say!(self, "home-warning", men = rule.men, moves = rule.moves_left));
        let copying = coach::mirror_warning(game)
            .filter(|_| color == Color::Black)
            .map(|moves| say!(self, "mirror-warning", moves = moves));
        let moves_left = (game.variant().move_limit(game.settings()) + 1).saturating_sub(game.move_number());
        let limit = (game.variant().is_race() && (1..=LIMIT_WARNING).contains(&moves_left)).then(|| {
            let [white, black] = arrivals(game);
            say!(self, "limit-warning", moves = moves_left, white = white, black = black)
        });
        let must_capture = game.turn() == color
            && game.outcome().is_none()
            && game.legal_moves().first().is_some_and(|mv| !mv.captured().is_empty());
        let capture = must_capture.then(|| say!(self, "capture-warning"));
        Some(sentences([home, copying, limit, capture])).filter(|words| !words.is_empty())
    }

    /// The house rules in force, in a game that has any.
    pub fn house_rules(self, game: &Game) -> Option<String> {
        let Settings { home_deadline, mirror_limit, finish, .. } = game.settings();
        let is_race = game.variant().is_race();
        let is_corners = game.variant().has_home_rule();
        let rules = sentences([
            is_corners.then(|| say!(self, &format!("finish-{finish}-help"))),
            is_corners.then(|| say!(self, "rule-home", number = home_deadline)),
            is_race.then(|| say!(self, "rule-limit", number = game.variant().move_limit(game.settings()))),
            (is_corners && mirror_limit > 0).then(|| say!(self, "rule-mirror", number = mirror_limit)),
        ]);
        Some(rules).filter(|words| !words.is_empty())
    }
}

pub(super) fn sentences(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The men that each side has in its target.
fn arrivals(game: &Game) -> [usize; 2] {
    let cells = game.board().cells;
    Color::BOTH.map(|color| {
        cells
            .iter()
            .filter(|cell| cell.home == Some(!color) && cell.piece.is_some_and(|man| man.color == color))
            .count()
    })
}
