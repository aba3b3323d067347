//! Drives an engine that speaks UCI or UGI.

use std::time::Duration;

use ugolki_core::{
    engine::{IDLE_PHRASES, VARIANT_OPTION},
    excerpt::excerpt,
    rules::{Color, Game, HouseRule, Variant},
    search::Clock,
};

use super::{Client, Question, Said, options_to_set};
use crate::{
    arena::{
        Entrant, Wire,
        child::Child,
        forfeit::{Failure, Offence},
    },
    protocol::uci::{
        command::{Go, Time, Words},
        heard::Heard,
        request,
    },
};

pub(super) struct UciClient<'a> {
    child: Child<'a>,
    entrant: &'a Entrant,
    words: Words,
    offered: Vec<String>,
}

impl<'a> UciClient<'a> {
    pub fn start(
        child: Child<'a>,
        words: Words,
        entrant: &'a Entrant,
        game: &Game,
        wire: &Wire,
    ) -> Result<Self, Failure> {
        let mut client = Self { child, entrant, words, offered: Vec::new() };
        let mut offered = Vec::new();
        client.exchange(&[words.name()], &Heard::Greeted, |heard| {
            if let Heard::Option(name) = heard {
                offered.push(name);
            }
        })?;
        client.offered = offered;
        // An engine that knows only the usual rules is not troubled with them.
        let variant = game.variant();
        let settings = game.settings();
        let rules = HouseRule::of(variant)
            .map(|rule| (rule.option, rule.text(settings), rule.is_usual(variant, settings)));
        let rules =
            [(VARIANT_OPTION, variant.to_string(), variant == Variant::default())].into_iter().chain(rules);
        let needed = rules.filter(|&(name, _, is_usual)| client.offers(name) || !is_usual);
        let rules = needed.map(|(name, value, _)| (name.into(), value)).collect();
        for (name, value) in options_to_set(&client, rules, entrant, wire) {
            client.child.send(&[&request::set_option(&name, &value)]);
        }
        let mut refusal = None;
        client.exchange(&["isready"], &Heard::Ready, |heard| {
            if refusal.is_some() {
                return;
            }
            refusal = match heard {
                Heard::Error(cause) => Some(refusal_of_options(entrant, &excerpt(cause))),
                Heard::Remark(remark) => idle_option(entrant, remark),
                _ => None,
            };
        })?;
        refusal.map_or(Ok(client), Err)
    }

    /// Sends `lines`, and shows `note` all that is heard before `last`.
    fn exchange(&mut self, lines: &[&str], last: &Heard, mut note: impl FnMut(Heard)) -> Result<(), Failure> {
        let timeout = self.entrant.answer_timeout();
        let deadline = self.child.send(lines) + timeout;
        while let Some((_, line)) = self.child.receive(deadline)? {
            match Heard::parse(&line) {
                heard if heard == *last => return Ok(()),
                heard => note(heard),
            }
        }
        let asked = lines.last().unwrap_or(&"");
        let advice = if *last == Heard::Greeted { "; proto= names another protocol" } else { "" };
        Err(Failure::Forfeit(Offence::Hang, format!("no answer to '{asked}' within {timeout:?}{advice}")))
    }
}

impl<'a> Client<'a> for UciClient<'a> {
    fn child(&mut self) -> &mut Child<'a> {
        &mut self.child
    }

    fn offers(&self, option: &str) -> bool {
        self.offered.iter().any(|offer| offer.eq_ignore_ascii_case(option))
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
            Heard::Remark(remark) => return idle_option(self.entrant, remark).map_or(Ok(Said::Other), Err),
            _ => Said::Other,
        })
    }
}

/// The end of the match, if the engine remarks that it has no use for an option that it was given.
fn idle_option(entrant: &Entrant, remark: &str) -> Option<Failure> {
    let lower_case = remark.to_ascii_lowercase();
    let is_meant = |name: &str| lower_case.starts_with(&format!("{} ", name.to_ascii_lowercase()));
    let is_idle = entrant.options.iter().any(|(name, _)| is_meant(name))
        && IDLE_PHRASES.iter().any(|phrase| remark.contains(phrase));
    is_idle.then(|| refusal_of_options(entrant, &excerpt(remark)))
}

fn refusal_of_options(entrant: &Entrant, cause: &str) -> Failure {
    Failure::Fatal(format!("{} refuses its options: {cause}", entrant.name))
}

fn go(Question { game, limits, opponents_clock, .. }: &Question) -> Go {
    let millis = |time: Duration| time.as_millis() as u64;
    let time = |clock: Option<Clock>| Time {
        // Some engines take a clock of 0 for no clock at all.
        left: clock.map(|clock| millis(clock.remaining).max(1)),
        increment: clock.map(|clock| millis(clock.increment)),
    };
    // An engine without a clock would take its opponent's for a sign that it has run out.
    let own = time(limits.clock);
    let other = time(limits.clock.and(opponents_clock.or(limits.clock)));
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
