//! What a field or a table cell holds.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `-` in text and `null` in JSON.
    Nothing,
    Flag(bool),
    Count(i64),
    Decimal(f64),
    Digits(DigitString),
    Text(Cow<'static, str>),
}

/// A few digits whose leading zeros count. Unlike text, they need no allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DigitString {
    /// A hexadecimal digit for each.
    places: u32,
    length: u32,
}

impl DigitString {
    pub(super) fn ascii(self) -> impl ExactSizeIterator<Item = u8> {
        (0..self.length).rev().map(move |place| b'0' + (self.places >> (4 * place) & 0xf) as u8)
    }
}

impl fmt::Display for DigitString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ascii().try_for_each(|byte| char::from(byte).fmt(f))
    }
}

impl Value {
    /// Up to eight digits, given as if they were hexadecimal: `0x0135` and 4 make `0135`.
    pub fn digits(places: u32, length: usize) -> Self {
        Self::Digits(DigitString { places, length: length.min(8) as u32 })
    }

    /// A number to two decimal places.
    pub fn rounded(number: f64) -> Self {
        Self::Decimal(two_places(number))
    }
}

/// A list as one value. An empty list is no value.
pub fn joined(parts: impl IntoIterator<Item = String>) -> Option<String> {
    Some(parts.into_iter().collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty())
}

pub fn two_places(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

macro_rules! value_from {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    bool => Value::Flag,
    i64 => Value::Count,
    u8 => |n| Value::Count(i64::from(n)),
    u32 => |n| Value::Count(i64::from(n)),
    usize => |n| Value::Count(n as i64),
    Duration => |time: Duration| Value::Decimal(time.as_millis() as f64 / 1000.0),
    &'static str => |text| Value::Text(Cow::Borrowed(text)),
    String => |text| Value::Text(Cow::Owned(text)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("-"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Decimal(number) => number.fmt(f),
            Self::Digits(digits) => digits.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => to.serialize_none(),
            Self::Flag(flag) => to.serialize_bool(*flag),
            Self::Count(count) => to.serialize_i64(*count),
            Self::Decimal(number) => to.serialize_f64(*number),
            Self::Digits(digits) => to.collect_str(digits),
            Self::Text(text) => to.serialize_str(text),
        }
    }
}
