//! Results on a scale of their own, such as `7-3`, and those of the standard's `ResultFormat`.

use std::cmp::Ordering;

use super::GameResult;
use crate::rules::{Color, is_dash};

/// `0-0` says that both sides have lost.
pub(super) fn is_double_forfeit(text: &str) -> bool {
    text.replace(|c| is_dash(c) || c == ':', "-") == "0-0"
}

/// The side with more points has won. But fractions within a point, as in `1.01-0.99`, and the signs of
/// `1+ - 1-` share out a draw.
pub(super) fn result(text: &str) -> Option<GameResult> {
    let (white, _, black) = split(text)?;
    let white = points(white)?;
    let black = points(black)?;
    let has_fractions = white.fract() != 0.0 || black.fract() != 0.0;
    if has_fractions && (white - black).abs() <= 1.0 {
        return Some(GameResult::Draw);
    }
    Some(match white.total_cmp(&black) {
        Ordering::Greater => GameResult::Win(Color::White),
        Ordering::Less => GameResult::Win(Color::Black),
        Ordering::Equal => GameResult::Draw,
    })
}

/// The same result, with the other side's points first.
pub(super) fn swapped(text: &str) -> String {
    match split(text) {
        Some((first, dash, second)) if result(text).is_some() => [second, dash, first].concat(),
        _ => text.into(),
    }
}

/// One side's points, the dash, and the other's. A dash may also be a sign of the points themselves.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    if let Some((first, second)) = text.split_once(" - ") {
        return Some((first, " - ", second));
    }
    let (index, dash) = text.match_indices(is_dash).find(|&(index, _)| index > 0)?;
    Some((&text[..index], dash, &text[index + dash.len()..]))
}

/// Reads one side's points, such as `7`, `0.99`, `1+` or `1 1/2`.
fn points(text: &str) -> Option<f64> {
    let text = text.trim().trim_matches(|c| c == '+' || is_dash(c));
    let text = text.replace(" 1/2", ".5").replace("1/2", ".5").replace('½', ".5");
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '.');
    text.parse().ok().filter(|&points| is_number && points <= f64::from(u8::MAX))
}
