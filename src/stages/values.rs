//! The kinds of value that only a stage has.

use std::{ops::RangeInclusive, str::FromStr};

use toml::Value;

use crate::scene::reader::number;

/// It may be written with a decimal point.
pub(super) fn whole(value: &Value, range: RangeInclusive<u16>) -> Option<u16> {
    let number = number(value)?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number && range.contains(&whole))
}

pub(super) fn pair<T>(value: &Value, each: impl Fn(&Value) -> Option<T>) -> Option<[T; 2]> {
    match value.as_array()?.as_slice() {
        [x, y] => Some([each(x)?, each(y)?]),
        _ => None,
    }
}

/// A list of names, or one without the brackets.
pub(super) fn names<T: FromStr>(value: &Value) -> Option<Vec<T>> {
    let list = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    list.iter().map(|name| name.as_str()?.parse().ok()).collect()
}
