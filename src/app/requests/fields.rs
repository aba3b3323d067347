//! Reads a request field by field, so that an error can name its field in any language.

use serde_json::{Map, Value};
use ugolki_core::{engine::Level, rules::Variant};

use super::{Failure, RequestError};
use crate::text::Language;

/// The fields that have not been read yet.
pub type Fields = Map<String, Value>;

/// Declares some fields of a request. Each may be left out, and the schema is made from them.
macro_rules! fields {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* })*) => {$(
        #[derive(Default)]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS), ts(optional_fields))]
        $(#[$meta])*
        pub struct $name {
            $($(#[$doc])* pub $field: Option<$kind>,)*
        }

        impl $name {
            pub fn take(fields: &mut $crate::requests::Fields) -> Result<Self, $crate::requests::Failure> {
                Ok(Self { $($field: $crate::requests::fields::take(fields, stringify!($field))?,)* })
            }
        }
    )*};
}
pub(super) use fields;

pub(super) fn take<T: Field>(fields: &mut Fields, name: &'static str) -> Result<Option<T>, Failure> {
    match fields.remove(name) {
        None | Some(Value::Null) => Ok(None),
        Some(value) => T::read(name, value).map(Some),
    }
}

/// A value that can be read from a field. An error gives the field's `name`.
pub(super) trait Field: Sized {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure>;
}

/// A whole number within bounds.
#[derive(Clone, Copy)]
pub struct Whole<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> Field for Whole<LEAST, MOST> {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        let number = value.as_u64().and_then(|number| number.try_into().ok());
        let refusal = RequestError::NotAWholeNumber { name, least: LEAST, most: MOST };
        Ok(Self(number.filter(|number| (LEAST..=MOST).contains(number)).ok_or(refusal)?))
    }
}

/// A client often works a limit out by a division, so a fraction is dropped, as in `go`.
#[derive(Clone, Copy)]
pub struct Amount(pub u64);

impl Field for Amount {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        match value.as_f64() {
            Some(amount) if amount >= 0.0 => Ok(Self(amount as u64)),
            _ => Err(RequestError::NotAnAmount { name }.into()),
        }
    }
}

impl Field for Value {
    fn read(_: &'static str, value: Value) -> Result<Self, Failure> {
        Ok(value)
    }
}

impl Field for bool {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        Ok(value.as_bool().ok_or(RequestError::NotASwitch { name })?)
    }
}

impl Field for String {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        Ok(value.as_str().ok_or(RequestError::NotText { name })?.into())
    }
}

/// A list of moves, as text.
#[derive(Default)]
pub struct MoveTexts(pub Vec<String>);

impl Field for MoveTexts {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        Ok(Self(serde_json::from_value(value).or(Err(RequestError::NotAList { name }))?))
    }
}

/// A value that is given by its name. Types of the core need this wrapper to have a schema.
#[derive(Clone, Copy)]
pub struct Named<T>(pub T);

impl Field for Named<Variant> {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        Ok(Self(String::read(name, value)?.parse()?))
    }
}

impl Field for Named<Level> {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        let text = String::read(name, value)?;
        let names = Level::NAMED.map(|(_, name)| name).into();
        Ok(Self(text.parse().or(Err(RequestError::UnknownLevel { text, names }))?))
    }
}

impl Field for Language {
    fn read(name: &'static str, value: Value) -> Result<Self, Failure> {
        let text = String::read(name, value)?;
        let names = Self::ALL.map(Self::code).into();
        Ok(text.parse().or(Err(RequestError::UnknownLanguage { text, names }))?)
    }
}
