//! Reads the fields of a message, or the cells of a row, by name.

use super::Value;

/// A field that is missing reads the same as one with no value.
pub trait Fields {
    fn field(&self, key: &str) -> Option<&Value>;

    fn number(&self, key: &str) -> Option<i64> {
        match self.field(key)? {
            Value::Count(number) => Some(*number),
            Value::Decimal(number) => Some(*number as i64),
            _ => None,
        }
    }

    fn count(&self, key: &str) -> Option<usize> {
        self.number(key)?.try_into().ok()
    }

    fn flag(&self, key: &str) -> bool {
        self.field(key) == Some(&Value::Flag(true))
    }

    /// A text field, or nothing.
    fn word_in(&self, key: &str) -> &str {
        match self.field(key) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    /// Any value, as text mode shows it.
    fn text(&self, key: &str) -> Option<String> {
        self.field(key).filter(|value| **value != Value::Nothing).map(Value::to_string)
    }
}
