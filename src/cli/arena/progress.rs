//! Shows a match as it goes: a bar on a terminal, forfeits on standard error, and games as JSON.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::json;
use ugolki_core::record::Record;
use ugolki_tools::arena::{Observer, Plan, Sprt, Summary, Tally};

use super::report;
use crate::cli::output;

const COUNTDOWN: &str = "{bar:20} {pos}/{len} games, {eta} left  {wide_msg}";
/// Nobody knows when a test will end.
const OPEN_ENDED: &str = "{spinner} {pos} games in {elapsed}  {wide_msg}";

pub(super) struct Scoreboard {
    /// Hidden unless standard error is a terminal.
    bar: ProgressBar,
    sprt: Option<Sprt>,
    as_json: bool,
    /// The games between two lines on the state of the match; 0 for no such lines.
    interval: u64,
}

impl Scoreboard {
    pub fn new(plan: &Plan, tally: &Tally, as_json: bool, interval: u64) -> Self {
        let template = if plan.sprt.is_some() { OPEN_ENDED } else { COUNTDOWN };
        let bar = ProgressBar::new(plan.schedule.games(plan.engines.len()))
            .with_style(
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            )
            .with_position(tally.games())
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        Self { bar, sprt: plan.sprt, as_json, interval }
    }

    fn show(&self, tally: &Tally) {
        let is_due = tally.games().is_multiple_of(self.interval);
        if !is_due && self.bar.is_hidden() {
            return;
        }
        let Some(first) = tally.first() else { return };
        let mut state = report::state(&first);
        if let Some(sprt) = &self.sprt {
            state += &format!("  LLR {}", report::llr(sprt, first.pairs));
        }
        if is_due {
            self.bar.suspend(|| output::warn(format_args!("after {} games: {state}", tally.games())));
        }
        self.bar.set_message(state);
        self.bar.set_position(tally.games());
    }
}

impl Observer for Scoreboard {
    fn game_over(&mut self, record: &Record, tally: &Tally) -> anyhow::Result<()> {
        let game = Summary::of(record);
        let [white, black] = game.names;
        let round = game.round.unwrap_or_default();
        if game.forfeiter().is_some() {
            let last_comment = record.moves.last().map_or(&record.comment, |mv| &mv.comment);
            // A move's comment has its score and time before the remark.
            let remark = match last_comment.split_once(", ") {
                Some((_, rest)) if game.plies > 0 => rest,
                _ => last_comment,
            };
            self.warn(&format!("round {round}, {white} - {black}: {remark}"));
        }
        if self.as_json {
            let line = json!({
                "round": round,
                "white": white,
                "black": black,
                "result": record.written_result(),
                "termination": game.termination,
                "plies": game.plies,
            });
            self.bar.suspend(|| output::print(line))?;
        }
        self.show(tally);
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        self.bar.suspend(|| output::warn(format_args!("warning: {warning}")));
    }
}
