//! The time where the owner is.

use std::sync::Mutex;

use jiff::{Timestamp, ZonedDateTime, tz::Offset};

use crate::lock;

/// A phone may keep its time zone from jiff, but its web view always knows it.
static OFFSET: Mutex<Option<Offset>> = Mutex::new(None);

/// Until this is called, the system is asked for its time zone.
pub fn set_utc_offset(minutes_east: i32) {
    *lock(&OFFSET) = Offset::from_seconds(minutes_east.saturating_mul(60)).ok();
}

pub(crate) fn now() -> ZonedDateTime {
    let offset = *lock(&OFFSET);
    offset.map_or_else(ZonedDateTime::now, |offset| {
        Timestamp::now().to_zoned_datetime(offset.to_time_zone())
    })
}
