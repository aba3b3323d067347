//! The report as one page that needs no other file and no script. The template escapes all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use ugolki_core::record::one_line;
use ugolki_tools::arena::{Fitted, Sprt, Standing};

use super::{
    Report,
    table::{self, HEADS, MOST_CROSSED, NAME},
};

const HISTORY_POINTS: usize = 300;
/// The error bars come after this many columns.
const BEFORE_BARS: usize = 3;

pub(super) fn page(report: &Report) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Standings" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "Standings" }
                div.wide { (standings(report)) }
                p { (one_line(&report.scale())) @for note in report.notes() { " " (note) } }
                h2 { "Crosstable" }
                @match report.crossed(MOST_CROSSED) {
                    [] => p { "It is left out for more than " (MOST_CROSSED) " engines." },
                    crossed => {
                        div.wide { (crosstable(report, crossed)) }
                        p { "A cell has the points that its row took from its column, and the games that they played." }
                    }
                }
                @if report.sprt.is_some() || report.standings.len() == 2 {
                    h2 { @if report.sprt.is_some() { "SPRT" } @else { "Head to head" } }
                    ul { @for line in report.first_lines(&one_line(&report.first.name)) { li { (line) } } }
                }
                @if let Some(sprt) = &report.sprt { (llr_chart(sprt, &report.llr_history(sprt, HISTORY_POINTS))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn standings(report: &Report) -> Markup {
    let ends = report.standings.iter().filter_map(|own| {
        let rating = own.fitted.rating?;
        let margin = own.fitted.rating_margin.unwrap_or(0.0);
        Some([rating - margin, rating + margin])
    });
    let axis = Axis::around(ends.flatten());
    html! {
        table {
            thead { tr {
                @for (column, head) in HEADS.into_iter().enumerate() {
                    @if column == BEFORE_BARS {
                        th.bars { svg aria-hidden="true" {
                            @for tick in axis.ticks() { text x=(axis.percent(tick)) y="80%" { (tick) } }
                        } }
                    }
                    th.name[column == NAME] scope="col" { (head) }
                }
            } }
            tbody { @for own in &report.standings { tr {
                @for (column, cell) in table::cells(own).into_iter().enumerate() {
                    @if column == BEFORE_BARS { td.bars { (error_bar(own.fitted, &axis)) } }
                    @if column == NAME { (name(own)) } @else { td { (cell) } }
                }
            } } }
        }
    }
}

fn name(own: &Standing) -> Markup {
    html! { th.name scope="row" { bdi { (one_line(&own.name)) } } }
}

fn error_bar(fitted: Fitted, axis: &Axis) -> Markup {
    html! {
        svg aria-hidden="true" {
            @for at in axis.ticks().map(|tick| axis.percent(tick)) { line.grid x1=(at) x2=(at) y1="0" y2="100%" {} }
            @if let Some(rating) = fitted.rating {
                @if let Some(margin) = fitted.rating_margin {
                    @let [low, high] = [rating - margin, rating + margin].map(|end| axis.percent(end));
                    line.bar x1=(low) x2=(high) y1="50%" y2="50%" {}
                    @for end in [low, high] { line.bar x1=(end) x2=(end) y1="32%" y2="68%" {} }
                }
                circle.unbounded[fitted.rating_margin.is_none()] cx=(axis.percent(rating)) cy="50%" r="4" {}
            }
        }
    }
}

fn crosstable(report: &Report, crossed: &[Standing]) -> Markup {
    html! {
        table.cross {
            thead { tr {
                th scope="col" { "#" }
                th.name scope="col" { "Engine" }
                @for other in crossed { th scope="col" title=(one_line(&other.name)) { (other.rank) } }
            } }
            tbody { @for own in crossed { tr {
                td { (own.rank) }
                (name(own))
                @for other in crossed {
                    @match report.tally.score_against(own, other) {
                        Some((points, games)) => td.ahead[2.0 * points > games].behind[2.0 * points < games] {
                            (points) small { " / " (games) }
                        },
                        None => td { "–" },
                    }
                }
            } } }
        }
    }
}

/// A chart of the log-likelihood ratio by the number of games.
fn llr_chart(sprt: &Sprt, course: &[(u64, f64)]) -> Markup {
    const LEFT: f64 = 50.0;
    const WIDTH: f64 = 640.0;
    const TOP: f64 = 10.0;
    const HEIGHT: f64 = 250.0;
    let [lower, upper] = sprt.bounds();
    let games = Axis::around(course.iter().map(|&(games, _)| games as f64).chain([10.0]));
    let llr = Axis::around(course.iter().map(|&(_, llr)| llr).chain([1.2 * lower, 1.2 * upper]));
    let x = |value: f64| (LEFT + WIDTH * games.share(value)).round();
    let y = |value: f64| (TOP + HEIGHT * (1.0 - llr.share(value))).round();
    let points: Vec<_> =
        course.iter().map(|&(games, llr)| format!("{},{}", x(games as f64), y(llr))).collect();
    let bounds = [
        (lower, format!("H0: {} {} Elo", sprt.elo0, sprt.model()), 15.0),
        (upper, format!("H1: {} {} Elo", sprt.elo1, sprt.model()), -6.0),
    ];
    html! {
        svg.course viewBox="0 0 720 305" role="img" aria-label="The log-likelihood ratio, by the number of games" {
            @for tick in llr.ticks() {
                line.grid x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(tick)) y2=(y(tick)) {}
                text x=(LEFT - 14.0) y=(y(tick) + 4.0) { (tick) }
            }
            @for tick in games.ticks() { text x=(x(tick)) y=(TOP + HEIGHT + 20.0) { (tick) } }
            text x=(LEFT + WIDTH / 2.0) y=(TOP + HEIGHT + 40.0) { "Games" }
            text transform=(format!("translate(12 {}) rotate(-90)", TOP + HEIGHT / 2.0)) { "LLR" }
            @for (bound, label, offset) in bounds {
                line.bound x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(bound)) y2=(y(bound)) {}
                text.label x=(LEFT + 6.0) y=(y(bound) + offset) { (label) }
            }
            polyline.bar points=(points.join(" ")) {}
        }
    }
}

/// A scale with whole, round numbers at its ends and ticks.
struct Axis {
    step: f64,
    /// The two ends, counted in steps.
    low: i64,
    high: i64,
}

impl Axis {
    const MOST_STEPS: f64 = 5.0;

    fn around(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let least = values.iter().copied().reduce(f64::min).unwrap_or_default();
        let most = values.iter().copied().reduce(f64::max).unwrap_or_default();
        let rough = ((most - least) / Self::MOST_STEPS).max(1.0);
        let power = 10f64.powi(rough.log10().floor() as i32);
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough).unwrap_or(10.0);
        let low = (least / step).floor() as i64;
        Self { step, low, high: ((most / step).ceil() as i64).max(low + 1) }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low..=self.high).map(|steps| steps as f64 * self.step)
    }

    fn share(&self, value: f64) -> f64 {
        (value / self.step - self.low as f64) / (self.high - self.low) as f64
    }

    fn percent(&self, value: f64) -> String {
        format!("{:.1}%", 100.0 * self.share(value))
    }
}
