//! Reads what Python passes, and says what is wrong with it.

use std::{fmt::Display, ops::RangeInclusive, sync::LazyLock, time::Duration};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};
use ugolki_core::{
    Color, Game, Variant,
    rules::{HOUSE_RULES, HouseRule, StatedRules},
};

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn wrong_type(wanted: &str, given: &Bound<'_, PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

pub fn unknown_keyword<'a>(kind: &str, keyword: &str, known: impl Iterator<Item = &'a str>) -> PyErr {
    let known = known.collect::<Vec<_>>().join(", ");
    PyTypeError::new_err(format!("unknown {kind} '{keyword}'; the {kind}s are {known}"))
}

/// As in python-chess, a colour is a `bool`.
pub fn is_white(color: Color) -> bool {
    color == Color::White
}

pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn in_range(name: &str, number: i64, range: RangeInclusive<i64>) -> PyResult<i64> {
    if range.contains(&number) {
        return Ok(number);
    }
    Err(value_error(format!("{name} goes from {} to {}, and is not {number}", range.start(), range.end())))
}

pub fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    // A century, which any clock can add to the present time.
    const LONGEST: f64 = 3.2e9;
    if seconds.is_finite() && seconds >= 0.0 {
        return Ok(Duration::from_secs_f64(seconds.min(LONGEST)));
    }
    Err(value_error(format!("{name} is a number of seconds from 0 up, and not {seconds}")))
}

/// A house rule's name in Python, such as `home_deadline`.
pub fn keyword(rule: &HouseRule) -> &'static str {
    static KEYWORDS: LazyLock<[String; HOUSE_RULES.len()]> =
        LazyLock::new(|| HOUSE_RULES.map(|rule| rule.key().replace('-', "_")));
    let place = HOUSE_RULES.iter().position(|known| known.flag == rule.flag);
    &KEYWORDS[place.expect("every rule is in the table")]
}

/// The game that the arguments of `Game` and `Batch` name.
pub fn new_game(variant: &str, fen: Option<&str>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Game> {
    let variant: Variant = variant.parse().map_err(value_error)?;
    let mut stated = StatedRules::default();
    for (name, value) in rules.into_iter().flatten() {
        let name: String = name.extract()?;
        let Some(place) = HOUSE_RULES.iter().position(|rule| keyword(rule) == name) else {
            return Err(unknown_keyword("house rule", &name, HOUSE_RULES.iter().map(keyword)));
        };
        if !value.is_none() {
            let rule = &HOUSE_RULES[place];
            stated.0[place] = Some(rule.read(keyword(rule), value.str()?.to_str()?).map_err(value_error)?);
        }
    }
    let settings = stated.settings_for(variant, keyword).map_err(value_error)?;
    match fen {
        Some(fen) => Game::from_fen(variant, settings, fen).map_err(value_error),
        None => Ok(Game::new(variant, settings)),
    }
}
