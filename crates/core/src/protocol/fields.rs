//! Turns a type's fields into `key=value` text, or into the cells of a row.
//!
//! JSON and text both follow the type's `Serialize`, so they always have the same fields in the
//! same order.

use std::fmt;

use serde::ser::{self, Impossible, Serialize, Serializer};

use super::Value;

/// A group of fields that a message has either all of or none of. Flatten it into the message.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Maybe<T>(pub Option<T>);

impl<T> Default for Maybe<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A mark on a few rows of a table. The other rows have no value, so that text shows no "no".
#[derive(Clone, Copy, Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "true | null"))]
pub struct TrueOrNull(pub bool);

impl Serialize for TrueOrNull {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.then_some(true).serialize(to)
    }
}

/// Appends ` key=value` for each field. The field `word`, which names a message, is written bare.
#[inline]
pub fn write_fields(fields: &impl Serialize, bytes: &mut Vec<u8>) {
    walk(fields, |part| write_part(part, bytes));
}

#[inline(always)]
fn write_part(part: Part, bytes: &mut Vec<u8>) {
    match part {
        Part::Key("word") => bytes.push(b' '),
        Part::Key(key) => {
            bytes.push(b' ');
            bytes.extend_from_slice(key.as_bytes());
            bytes.push(b'=');
        }
        Part::Count(digit @ 0..=9) => bytes.push(b'0' + digit as u8),
        Part::Count(count) => bytes.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
        Part::Text(text) if text.bytes().all(|byte| byte.is_ascii_graphic()) => {
            bytes.extend_from_slice(text.as_bytes());
        }
        other => write_as_one_word(other, bytes),
    }
}

/// With a space or a control character, a user's text could forge a field or a line.
fn write_as_one_word(part: Part, bytes: &mut Vec<u8>) {
    let text = part.into_value().map(|value| value.to_string()).unwrap_or_default();
    bytes.extend(text.replace(char::is_whitespace, "_").replace(char::is_control, "").bytes());
}

/// Appends `,"key":value` for each field. The bytes are those that `serde_json` would write, but
/// this is quicker, because it knows that a field's name needs no escaping.
#[inline]
pub fn write_json_fields(fields: &impl Serialize, bytes: &mut Vec<u8>) {
    walk(fields, |part| write_json_part(part, bytes));
}

#[inline(always)]
fn write_json_part(part: Part, bytes: &mut Vec<u8>) {
    let needs_no_escape = |byte| matches!(byte, b' '.. if byte != b'"' && byte != b'\\');
    match part {
        Part::Key(key) => {
            bytes.extend_from_slice(b",\"");
            bytes.extend_from_slice(key.as_bytes());
            bytes.extend_from_slice(b"\":");
        }
        Part::Count(_) => write_part(part, bytes),
        Part::Text(text) if text.bytes().all(needs_no_escape) => {
            bytes.push(b'"');
            bytes.extend_from_slice(text.as_bytes());
            bytes.push(b'"');
        }
        other => write_with_serde_json(other, bytes),
    }
}

fn write_with_serde_json(value: Part, bytes: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(bytes, &value);
}

/// The fields as [`write_fields`] writes them, without the first space.
pub fn fields_text(fields: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    write_fields(fields, &mut bytes);
    String::from_utf8_lossy(bytes.trim_ascii_start()).into_owned()
}

/// The names of a row's fields.
pub fn columns(row: &impl Serialize) -> Vec<String> {
    let mut names = Vec::new();
    walk(row, |part| {
        if let Part::Key(key) = part {
            names.push(key.to_owned());
        }
    });
    names
}

/// The values of a row's fields.
pub fn cells(row: &impl Serialize) -> Vec<Value> {
    let mut values = Vec::new();
    walk(row, |part| values.extend(part.into_value()));
    values
}

/// A field's name, or the value that follows it.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(untagged)]
enum Part<'a> {
    Key(&'a str),
    Nothing,
    Flag(bool),
    Count(i64),
    Decimal(f64),
    Text(&'a str),
}

impl Part<'_> {
    fn into_value(self) -> Option<Value> {
        Some(match self {
            Self::Key(_) => return None,
            Self::Nothing => Value::Nothing,
            Self::Flag(flag) => Value::Flag(flag),
            Self::Count(count) => Value::Count(count),
            Self::Decimal(number) => Value::Decimal(number),
            Self::Text(text) => text.to_owned().into(),
        })
    }
}

#[inline]
fn walk(fields: &impl Serialize, visit: impl FnMut(Part)) {
    let outcome = fields.serialize(&mut Walker { visit, expects_key: false });
    debug_assert!(outcome.is_ok(), "a field holds a list, which text cannot show");
}

/// Passes on each name and value of a flat struct.
struct Walker<F> {
    visit: F,
    /// serde gives the keys of a struct with flattened fields as ordinary strings.
    expects_key: bool,
}

/// Writes the methods of `Serializer` that take one value.
macro_rules! visit {
    ($($method:ident($value:ident: $type:ty) => $part:expr,)*) => {$(
        #[inline]
        fn $method(self, $value: $type) -> fmt::Result {
            (self.visit)($part);
            Ok(())
        }
    )*};
}

/// Writes the methods of `Serializer` for shapes that no field has.
macro_rules! refuse {
    ($($method:ident($($type:ty),*) -> $output:ty,)*) => {$(
        fn $method(self, $(_: $type),*) -> Result<$output, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

type Never = Impossible<(), fmt::Error>;
type Label = &'static str;

impl<F: FnMut(Part)> Serializer for &mut Walker<F> {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    visit! {
        serialize_bool(flag: bool) => Part::Flag(flag),
        serialize_i8(count: i8) => Part::Count(count.into()),
        serialize_i16(count: i16) => Part::Count(count.into()),
        serialize_i32(count: i32) => Part::Count(count.into()),
        serialize_i64(count: i64) => Part::Count(count),
        serialize_u8(count: u8) => Part::Count(count.into()),
        serialize_u16(count: u16) => Part::Count(count.into()),
        serialize_u32(count: u32) => Part::Count(count.into()),
        serialize_u64(count: u64) => Part::Count(count as i64),
        serialize_f32(number: f32) => Part::Decimal(number.into()),
        serialize_f64(number: f64) => Part::Decimal(number),
    }

    refuse! {
        serialize_char(char) -> (),
        serialize_bytes(&[u8]) -> (),
        serialize_unit() -> (),
        serialize_unit_struct(Label) -> (),
        serialize_seq(Option<usize>) -> Never,
        serialize_tuple(usize) -> Never,
        serialize_tuple_struct(Label, usize) -> Never,
        serialize_tuple_variant(Label, u32, Label, usize) -> Never,
        serialize_struct_variant(Label, u32, Label, usize) -> Never,
    }

    #[inline]
    fn serialize_str(self, text: &str) -> fmt::Result {
        let is_key = std::mem::take(&mut self.expects_key);
        (self.visit)(if is_key { Part::Key(text) } else { Part::Text(text) });
        Ok(())
    }

    fn serialize_none(self) -> fmt::Result {
        (self.visit)(Part::Nothing);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: Label, _: u32, variant: Label) -> fmt::Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Label, value: &T) -> fmt::Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Label,
        _: u32,
        _: Label,
        _: &T,
    ) -> fmt::Result {
        Err(fmt::Error)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        Ok(self)
    }

    fn serialize_struct(self, _: Label, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }
}

impl<F: FnMut(Part)> ser::SerializeMap for &mut Walker<F> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        self.expects_key = true;
        key.serialize(&mut **self)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        value.serialize(&mut **self)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

impl<F: FnMut(Part)> ser::SerializeStruct for &mut Walker<F> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Label, value: &T) -> fmt::Result {
        (self.visit)(Part::Key(key));
        value.serialize(&mut **self)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[derive(serde::Serialize)]
    struct Sample {
        text: String,
        count: i64,
        decimal: f64,
        flag: Option<bool>,
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn json_fields_are_what_serde_json_writes(
            text in "[a李 \"\\\\\n\u{1f}\u{7f}]{0,4}",
            count in prop_oneof![-2..12i64, any::<i64>()],
            decimal: f64,
            flag: Option<bool>,
        ) {
            let (sample, mut bytes) = (Sample { text, count, decimal, flag }, Vec::new());
            write_json_fields(&sample, &mut bytes);
            let object = format!("{{{}}}", str::from_utf8(&bytes[1..]).unwrap());
            prop_assert_eq!(object, serde_json::to_string(&sample).unwrap());
        }
    }
}
