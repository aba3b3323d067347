//! The trials of the protocol: the greeting, answers during a search, and keeping time.

use std::time::{Duration, Instant};

use ugolki_core::{
    rules::Game,
    search::{Clock, Limits},
};

use super::{
    TrialResult,
    probe::{FLUSH, Flaw, Probe, quoted},
};
use crate::arena::client::{self, Question, Reply};

/// How long a search runs before it is disturbed.
const HEAD_START: Duration = Duration::from_millis(150);
const MOVE_TIME: Duration = Duration::from_millis(200);
/// Far more than a busy machine adds to a move, and less than a mistake in the unit.
const MOVE_TIME_SLACK: Duration = Duration::from_millis(600);
const OWN_CLOCK: Duration = Duration::from_secs(1);
const LONG: Duration = Duration::from_secs(3600);
const LISTEN_IN: &str = "read commands on one thread, and search on another";

pub(super) fn handshake(probe: &mut Probe) -> TrialResult {
    let protocol = probe.engine.protocol;
    let timeout = probe.engine.answer_timeout();
    let hello = protocol.name();
    let greeting = protocol.greeting();
    let mut child = client::spawn(probe.engine, probe.monitor)?;
    let deadline = child.send(&[hello]) + timeout;
    let mut last = None;
    while let Some((_, line)) = child.receive(deadline)? {
        if line.split_whitespace().next() == Some(greeting) {
            child.shut_down("quit");
            return Ok(Some(format!("it answers '{hello}' with '{greeting}'")));
        }
        last = Some(line);
    }
    // Output that waits in a buffer comes out when the program ends.
    child.shut_down("quit");
    let mut late = std::iter::from_fn(|| child.receive(Instant::now() + HEAD_START).ok()?);
    Err(Flaw(match (late.any(|(_, line)| line == greeting), last) {
        (true, _) => format!("'{greeting}' came only as it ended; flush standard output after every line"),
        (_, None) => format!(
            "it wrote nothing within {timeout:?} of '{hello}'; {FLUSH}. proto= names another protocol"
        ),
        (_, Some(last)) => format!(
            "its answer to '{hello}' ended with {}; end it with '{greeting}', or name another protocol with proto=",
            quoted(&last)
        ),
    }))
}

pub(super) fn readiness(probe: &mut Probe) -> TrialResult {
    probe.client()?;
    Ok(Some("it takes its options, and gets ready for a game".into()))
}

pub(super) fn first_move(probe: &mut Probe) -> TrialResult {
    let advice = "answer 'go' with one of the moves that the rules allow";
    probe.legal_move(probe.start).map_err(|Flaw(fault)| Flaw(format!("{fault}. To mend: {advice}")))?;
    Ok(Some("it names a legal move from the start".into()))
}

pub(super) fn unknown_command(probe: &mut Probe) -> TrialResult {
    probe.send(&["xyzzy 1"])?;
    let answered = synchronise(probe);
    answered.map_err(|Flaw(cause)| {
        Flaw(format!("after 'xyzzy 1': {cause}. Pass over a command that you do not know"))
    })?;
    Ok(Some("it goes on after a command that it does not know".into()))
}

pub(super) fn infinite(probe: &mut Probe) -> TrialResult {
    if !start_search(probe, Limits { infinite: true, ..Limits::default() })? {
        return Err(Flaw(
            "it named a move in an infinite search before 'stop'; hold the move back until then".into(),
        ));
    }
    stop_search(probe)?;
    Ok(Some("it holds its move back until 'stop'".into()))
}

pub(super) fn readiness_in_search(probe: &mut Probe) -> TrialResult {
    let ping = probe.engine.protocol.ping();
    if !start_search(probe, Limits::move_time(LONG))? {
        return Ok(Some(format!("it moves too soon for '{ping}' to find it searching")));
    }
    let deadline = probe.send(&[ping])? + probe.prompt_timeout();
    // A search that ends by itself may name its move first.
    while let Some(reply) = probe.await_reply(probe.start, deadline)? {
        if matches!(reply, Reply::Ready) {
            probe.discard();
            return Ok(Some(format!("it answers '{ping}' while it searches")));
        }
    }
    Err(Flaw(format!(
        "no answer to '{ping}' within {:?} during a search; answer at once: {LISTEN_IN}",
        probe.prompt_timeout()
    )))
}

pub(super) fn stop(probe: &mut Probe) -> TrialResult {
    if !start_search(probe, Limits::move_time(LONG))? {
        return Ok(Some("it moves too soon for 'stop' to find it searching".into()));
    }
    let took = stop_search(probe)?;
    probe.send(&["stop"])?;
    synchronise(probe)?;
    Ok(Some(format!("it names one legal move, {took:.0?} after 'stop'")))
}

pub(super) fn move_time(probe: &mut Probe) -> TrialResult {
    let timeout = MOVE_TIME + MOVE_TIME_SLACK + probe.engine.margin();
    let question =
        Question { game: probe.start, limits: Limits::move_time(MOVE_TIME), opponents_clock: None, timeout };
    let took = timed(probe, &question, "answer when the time for the move is up")?;
    Ok(Some(format!("it takes {took:.0?} of {MOVE_TIME:?}")))
}

pub(super) fn clock(probe: &mut Probe) -> TrialResult {
    let clock = |remaining, increment| Some(Clock { remaining, increment, moves_to_go: None });
    let second = probe.positions.iter().find(|game| game.plies() == 1).unwrap_or(probe.start).clone();
    let own = "budget from the clock of the side to move, and mind its unit";
    let mut longest = Duration::ZERO;
    for (game, increment, advice) in [
        (probe.start, Duration::ZERO, own),
        (&second, Duration::ZERO, own),
        (probe.start, 10 * OWN_CLOCK, "the increment comes after the move, so never spend more than is left"),
    ] {
        let limits = Limits { clock: clock(OWN_CLOCK, increment), ..Limits::default() };
        let timeout = OWN_CLOCK + probe.engine.margin();
        let question = Question { game, limits, opponents_clock: clock(LONG, increment), timeout };
        longest = longest.max(timed(probe, &question, advice)?);
    }
    Ok(Some(format!("with {OWN_CLOCK:?} left, it takes at most {longest:.0?}, on either side")))
}

pub(super) fn quit(probe: &mut Probe) -> TrialResult {
    probe.send(&["quit"])?;
    let timeout = probe.prompt_timeout();
    let status = probe.client()?.child().await_exit(timeout);
    probe.discard();
    if status.is_none() {
        return Err(Flaw(format!("it still ran {timeout:?} after 'quit'; end the program there")));
    }
    Ok(Some("it ends on 'quit'".into()))
}

/// Starts a search, and says whether it is still running a moment later.
fn start_search(probe: &mut Probe, limits: Limits) -> Result<bool, Flaw> {
    let game = probe.start;
    let sent = probe.client()?.ask(&Question { game, limits, opponents_clock: None, timeout: LONG });
    Ok(!matches!(probe.await_reply(game, sent + HEAD_START)?, Some(Reply::Move(_))))
}

/// Stops the search, and returns how long its move took to come.
fn stop_search(probe: &mut Probe) -> Result<Duration, Flaw> {
    let sent = probe.send(&["stop"])?;
    let timeout = probe.prompt_timeout();
    let Some(Reply::Move(text)) = probe.await_reply(probe.start, sent + timeout)? else {
        return Err(Flaw(format!(
            "no move within {timeout:?} of 'stop'; {LISTEN_IN}, which looks often for a stop"
        )));
    };
    let took = sent.elapsed();
    require_legal(probe.start, &text, "'stop'")?;
    Ok(took)
}

/// Waits for the answer to a ping, before which no move may come.
fn synchronise(probe: &mut Probe) -> Result<(), Flaw> {
    let ping = probe.engine.protocol.ping();
    let timeout = probe.engine.answer_timeout();
    let deadline = probe.send(&[ping])? + timeout;
    match probe.await_reply(probe.start, deadline)? {
        Some(Reply::Move(_)) => {
            Err(Flaw("it named a move that was not asked for; name exactly one for each search".into()))
        }
        Some(_) => Ok(()),
        None => Err(Flaw(format!("no answer to '{ping}' within {timeout:?}"))),
    }
}

fn timed(probe: &mut Probe, question: &Question, advice: &str) -> Result<Duration, Flaw> {
    let asked = probe.quote(question)?;
    let late = || Flaw(format!("no move within {:?} of {asked}; {advice}", question.timeout));
    let answer = probe.client()?.think(question)?.ok_or_else(late)?;
    require_legal(question.game, &answer.text, &asked)?;
    Ok(answer.time)
}

fn require_legal(game: &Game, text: &str, asked: &str) -> Result<(), Flaw> {
    let advice = "have a legal move ready however soon the search ends";
    game.parse_move(text).map(drop).map_err(|error| Flaw(format!("after {asked}: {error}; {advice}")))
}
