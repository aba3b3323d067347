//! Drives an engine that speaks UCI or UGI.

use std::time::Duration;

use ugolki_core::{
    engine::{IDLE_PHRASES, VARIANT_OPTION},
    excerpt::excerpt,
    rules::{Color, Game, HouseRule, Variant},
    search::Clock,
};

use super::{Client, Question, Reply, options_to_set};
use crate::{
    arena::{
        EngineConfig, Monitor,
        child::Child,
        forfeit::{Failure, Offence},
    },
    protocol::uci::{
        command::{Go, Time, Words},
        engine_line::EngineLine,
        request,
    },
};

pub(super) struct UciClient<'a> {
    child: Child<'a>,
    engine: &'a EngineConfig,
    words: Words,
    offered: Vec<String>,
}

impl<'a> UciClient<'a> {
    pub fn start(
        child: Child<'a>,
        words: Words,
        engine: &'a EngineConfig,
        game: &Game,
        monitor: &Monitor,
    ) -> Result<Self, Failure> {
        let mut client = Self { child, engine, words, offered: Vec::new() };
        let mut offered = Vec::new();
        client.exchange(&[words.name()], &EngineLine::UciOk, |received| {
            if let EngineLine::Option(name) = received {
                offered.push(name);
            }
        })?;
        client.offered = offered;
        // An engine that knows only the usual rules is not troubled with them.
        let variant = game.variant();
        let settings = game.settings();
        let mut rules = Vec::new();
        if client.offers(VARIANT_OPTION) || variant != Variant::default() {
            rules.push((VARIANT_OPTION.into(), variant.to_string()));
        }
        for rule in HouseRule::of(variant) {
            if client.offers(rule.option) || !rule.is_usual(variant, settings) {
                rules.push((rule.option.into(), rule.text(settings)));
            }
        }
        for (name, value) in options_to_set(&client, rules, engine, monitor) {
            client.child.send(&[&request::set_option(&name, &value)]);
        }
        let mut refusal = None;
        client.exchange(&["isready"], &EngineLine::Ready, |received| {
            if refusal.is_some() {
                return;
            }
            refusal = match received {
                EngineLine::Error(cause) => Some(refusal_of_options(engine, &excerpt(cause))),
                EngineLine::InfoString(remark) => idle_option(engine, remark),
                _ => None,
            };
        })?;
        match refusal {
            Some(failure) => Err(failure),
            None => Ok(client),
        }
    }

    /// Sends `lines`, and calls `note` with each line that comes before `last`.
    fn exchange(
        &mut self,
        lines: &[&str],
        last: &EngineLine,
        mut note: impl FnMut(EngineLine),
    ) -> Result<(), Failure> {
        let timeout = self.engine.answer_timeout();
        let deadline = self.child.send(lines) + timeout;
        while let Some((_, line)) = self.child.receive(deadline)? {
            match EngineLine::parse(&line) {
                received if received == *last => return Ok(()),
                received => note(received),
            }
        }
        let asked = lines.last().unwrap_or(&"");
        let advice = if *last == EngineLine::UciOk { "; proto= names another protocol" } else { "" };
        Err(self.child.forfeit(Offence::Hang, &format!("no answer to '{asked}' within {timeout:?}{advice}")))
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
        self.exchange(&[&format!("{}newgame", self.words.name()), "isready"], &EngineLine::Ready, |_| {})
    }

    fn request(&self, question: &Question) -> Vec<String> {
        vec![request::position(question.game), request::go(&go(question), self.words)]
    }

    fn interpret(&self, line: &str, _: &Game) -> Result<Reply, Failure> {
        Ok(match EngineLine::parse(line) {
            EngineLine::Score(score, depth) => Reply::Score(score, depth),
            EngineLine::BestMove(text) => Reply::Move(text.into()),
            EngineLine::Ready => Reply::Ready,
            EngineLine::InfoString(remark) => match idle_option(self.engine, remark) {
                Some(failure) => return Err(failure),
                None => Reply::Other,
            },
            _ => Reply::Other,
        })
    }
}

/// A fatal failure, if the engine remarks that it has no use for an option that it was given.
fn idle_option(engine: &EngineConfig, remark: &str) -> Option<Failure> {
    let lower_case = remark.to_ascii_lowercase();
    let is_meant = |name: &str| lower_case.starts_with(&format!("{} ", name.to_ascii_lowercase()));
    let is_idle = engine.options.iter().any(|(name, _)| is_meant(name))
        && IDLE_PHRASES.iter().any(|phrase| remark.contains(phrase));
    is_idle.then(|| refusal_of_options(engine, &excerpt(remark)))
}

fn refusal_of_options(engine: &EngineConfig, cause: &str) -> Failure {
    Failure::Fatal(format!("{} refuses its options: {cause}", engine.name))
}

fn go(question: &Question) -> Go {
    let Question { game, limits, opponents_clock, .. } = question;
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
