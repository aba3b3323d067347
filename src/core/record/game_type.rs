//! The `GameType` tag, which names a draughts variant by number: `25`, or `23,W,8,8,A0,0` in full.

use super::PdnError;
use crate::rules::{Color, Variant};

pub(super) struct GameType {
    pub variant: Variant,
    /// The side that moves first, which only the long form gives.
    pub first: Option<Color>,
}

impl GameType {
    /// Reads the tag. Its field for the notation is ignored, since real files get it wrong.
    pub fn parse(text: &str) -> Result<Self, PdnError> {
        let refusal = || PdnError::UnknownGameType { text: text.into() };
        let fields: Vec<&str> = text.split(',').map(str::trim).collect();
        let number: u32 = fields[0].parse().map_err(|_| refusal())?;
        let is_meant = |variant: &Variant| {
            [variant.dialect().map(|dialect| dialect.game_type), variant.info().set_up_type]
                .contains(&Some(number))
        };
        let variant = Variant::all().find(is_meant).ok_or_else(refusal)?;
        let dialect = variant.dialect().ok_or_else(refusal)?;
        if fields.iter().skip(2).take(2).any(|side| side.parse() != Ok(dialect.width as usize)) {
            return Err(refusal());
        }
        let first = match fields.get(1) {
            None => None,
            Some(&"W") => Some(Color::White),
            Some(&"B") => Some(Color::Black),
            Some(_) => return Err(refusal()),
        };
        Ok(Self { variant, first })
    }
}
