//! A cell of a table, as text mode and CSV files show it.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    /// `-` in text, and empty in CSV.
    Nothing,
    Flag(bool),
    Count(i64),
    Decimal(f64),
    Text(Cow<'static, str>),
}

impl Value {
    /// A number to two decimal places.
    pub fn rounded(number: f64) -> Self {
        Self::Decimal(two_places(number))
    }
}

/// A list as one value. An empty list is no value.
pub fn joined(parts: impl IntoIterator<Item = String>) -> Option<String> {
    Some(parts.into_iter().collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty())
}

/// A time in seconds, to the millisecond.
pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

pub fn two_places(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// Two standard errors of the mean of `count` numbers, given their sum and the sum of their squares.
/// The true mean is within this margin about 19 times in 20. One number alone has no margin.
pub fn margin(count: f64, sum: f64, squares: f64) -> Option<f64> {
    let variance = (squares - sum * sum / count) / (count - 1.0);
    (count > 1.0).then(|| two_places(2.0 * (variance.max(0.0) / count).sqrt()))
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
            Self::Text(text) => f.write_str(text),
        }
    }
}
