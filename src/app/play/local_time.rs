//! The time on the user's own clock.

#[cfg(not(target_family = "wasm"))]
pub(crate) fn local_time() -> jiff::ZonedDateTime {
    jiff::ZonedDateTime::now()
}

/// The browser knows the offset, which saves the download of every time zone.
#[cfg(target_family = "wasm")]
pub(crate) fn local_time() -> jiff::ZonedDateTime {
    use jiff::tz::{Offset, TimeZone};
    let offset = Offset::from_seconds(-60 * js_sys::Date::new_0().get_timezone_offset() as i32);
    jiff::Timestamp::now().to_zoned_datetime(offset.map_or(TimeZone::UTC, TimeZone::fixed))
}
