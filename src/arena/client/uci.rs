//! Drives an engine that speaks UCI or UGI.

use std::time::Duration;

use super::{Client, Question, Said};
use crate::{
    arena::{
        Entrant, Wire,
        child::Child,
        forfeit::{Failure, Offence},
    },
    engine::VARIANT_OPTION,
    protocol::uci::{
        command::{Go, Time, Words},
        heard::Heard,
        request,
    },
    rules::{Color, Game, HouseRule, Variant, excerpt},
    search::Clock,
};

pub(super) struct UciClient<'a> {
    child: Child<'a>,
    words: Words,
    timeout: Duration,
}

impl<'a> UciClient<'a> {
    pub fn start(
        child: Child<'a>,
        words: Words,
        entrant: &Entrant,
        game: &Game,
        wire: &Wire,
    ) -> Result<Self, Failure> {
        let mut client = Self { child, words, timeout: entrant.answer_timeout() };
        let mut offered = Vec::new();
        client.exchange(&[words.name()], &Heard::Greeted, |heard| {
            if let Heard::Option(name) = heard {
                offered.push(name);
            }
        })?;
        let is_offered = |name: &str| offered.iter().any(|offer| offer.eq_ignore_ascii_case(name));
        // An engine that knows only the usual rules is not troubled with them.
        let (variant, settings) = (game.variant(), game.settings());
        let rules = HouseRule::of(variant)
            .map(|rule| (rule.option, rule.text(settings), rule.is_usual(variant, settings)));
        let rules =
            [(VARIANT_OPTION, variant.to_string(), variant == Variant::default())].into_iter().chain(rules);
        let needed = rules.filter(|&(name, _, is_usual)| is_offered(name) || !is_usual);
        let options: Vec<_> = needed.map(|(name, value, _)| (name.into(), value)).collect();
        for (name, value) in options.iter().chain(&entrant.options) {
            if !is_offered(name) {
                wire.warn(format!(
                    "{} does not list the option '{name}'; it is set all the same",
                    entrant.name
                ));
            }
            client.child.send(&[&request::set_option(name, value)]);
        }
        let mut refusal = None;
        client.exchange(&["isready"], &Heard::Ready, |heard| {
            if let Heard::Error(cause) = heard {
                refusal.get_or_insert_with(|| {
                    format!("{} refuses its options: {}", entrant.name, excerpt(cause))
                });
            }
        })?;
        refusal.map_or(Ok(client), |cause| Err(Failure::Fatal(cause)))
    }

    /// Sends `lines`, and shows `note` all that is heard before `last`.
    fn exchange(&mut self, lines: &[&str], last: &Heard, mut note: impl FnMut(Heard)) -> Result<(), Failure> {
        let deadline = self.child.send(lines) + self.timeout;
        while let Some((_, line)) = self.child.receive(deadline)? {
            match Heard::parse(&line) {
                heard if heard == *last => return Ok(()),
                heard => note(heard),
            }
        }
        let asked = lines.last().unwrap_or(&"");
        let advice = if *last == Heard::Greeted { "; proto= names another protocol" } else { "" };
        Err(Failure::Forfeit(
            Offence::Hang,
            format!("no answer to '{asked}' within {:?}{advice}", self.timeout),
        ))
    }
}

impl<'a> Client<'a> for UciClient<'a> {
    fn child(&mut self) -> &mut Child<'a> {
        &mut self.child
    }

    fn new_game(&mut self) -> Result<(), Failure> {
        self.exchange(&[&format!("{}newgame", self.words.name()), "isready"], &Heard::Ready, |_| {})
    }

    fn request(&self, question: &Question) -> Vec<String> {
        vec![request::position(question.game), request::go(&go(question), self.words)]
    }

    fn interpret(&self, line: &str, _: &Game) -> Result<Said, Failure> {
        Ok(match Heard::parse(line) {
            Heard::Score(score, depth) => Said::Score(score, depth),
            Heard::BestMove(text) => Said::Move(text.into()),
            Heard::Ready => Said::Ready,
            _ => Said::Other,
        })
    }
}

fn go(Question { game, limits, opponents_clock, .. }: &Question) -> Go {
    let millis = |time: Duration| time.as_millis() as u64;
    let time = |clock: Option<Clock>| Time {
        // Some engines take a clock of 0 for no clock at all.
        left: clock.map(|clock| millis(clock.remaining).max(1)),
        increment: clock.map(|clock| millis(clock.increment)),
    };
    // An engine without a clock would take its opponent's for a sign that it has run out.
    let (own, other) = (time(limits.clock), time(limits.clock.and(opponents_clock.or(limits.clock))));
    let starting_with = |color: Color| if game.turn() == color { [own, other] } else { [other, own] };
    Go {
        by_color: starting_with(Color::White),
        by_player: starting_with(game.first_player()),
        moves_to_go: limits.clock.and_then(|clock| clock.moves_to_go).map(u64::from),
        move_time: limits.move_time.map(millis),
        depth: limits.depth.map(u64::from),
        nodes: limits.nodes,
        infinite: limits.infinite,
        ..Go::default()
    }
}
