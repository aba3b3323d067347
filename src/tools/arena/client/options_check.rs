//! Tries each engine's options before a match, so that no game is played with other settings than were asked.

use ugolki_core::{excerpt::excerpt, rules::Game, search::Limits};

use super::{Client, Question};
use crate::arena::{EngineConfig, Monitor, Plan, forfeit::Failure};

/// The error says why the match cannot start. An engine that merely fails is left to forfeit its games.
pub(in crate::arena) fn check_options(plan: &Plan, monitor: &Monitor) -> Result<(), String> {
    let mut unlisted: Vec<&String> = plan.engines.iter().flat_map(|engine| &engine.common_options).collect();
    for engine in plan.engines.iter().filter(|engine| !engine.options.is_empty()) {
        let tried = super::start(engine, &plan.start, monitor).and_then(|mut client| {
            unlisted.retain(|option| !client.offers(option));
            try_data_files(client.as_mut(), engine, &plan.start)?;
            client.quit();
            Ok(())
        });
        match tried {
            Ok(()) => {}
            Err(Failure::Fatal(cause)) => return Err(cause),
            // It may have the option.
            Err(Failure::Forfeit(..)) => unlisted.clear(),
            Err(Failure::Stopped) => return Ok(()),
        }
    }
    match unlisted.first() {
        Some(option) => Err(format!("--each: unknown option '{}': no engine lists it", excerpt(option))),
        None => Ok(()),
    }
}

/// An engine finds that its net or its book is for other rules only when it searches.
fn try_data_files(client: &mut dyn Client, engine: &EngineConfig, game: &Game) -> Result<(), Failure> {
    if engine.data_files().next().is_some() {
        let timeout = engine.answer_timeout();
        client.new_game()?;
        client.think(&Question { game, limits: Limits::depth(1), opponents_clock: None, timeout })?;
    }
    Ok(())
}
