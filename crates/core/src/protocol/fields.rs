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
#[derive(Clone, Copy, Debug, Default)]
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
    walk(fields, &mut TextWriter(bytes));
}

/// Appends `,"key":value` for each field. The bytes are those that `serde_json` would write, but
/// this is quicker, because it knows that a field's name needs no escaping.
#[inline]
pub fn write_json_fields(fields: &impl Serialize, bytes: &mut Vec<u8>) {
    walk(fields, &mut JsonWriter(bytes));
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
    walk(row, &mut names);
    names
}

/// The values of a row's fields.
pub fn cells(row: &impl Serialize) -> Vec<Value> {
    let mut values = Vec::new();
    walk(row, &mut values);
    values
}

/// Is given each field's name, and then its value. Counts and text are the usual values, so they
/// have methods of their own, which need not make a [`Value`].
trait Visitor {
    fn key(&mut self, key: &str);

    fn value(&mut self, value: Value);

    fn count(&mut self, count: i64) {
        self.value(Value::Count(count));
    }

    fn text(&mut self, text: &str) {
        self.value(text.to_owned().into());
    }
}

impl Visitor for Vec<String> {
    fn key(&mut self, key: &str) {
        self.push(key.to_owned());
    }

    fn value(&mut self, _: Value) {}
}

impl Visitor for Vec<Value> {
    fn key(&mut self, _: &str) {}

    fn value(&mut self, value: Value) {
        self.push(value);
    }
}

struct TextWriter<'a>(&'a mut Vec<u8>);

impl Visitor for TextWriter<'_> {
    // Once this is inlined, the key is a constant, and copying it needs no call.
    #[inline(always)]
    fn key(&mut self, key: &str) {
        self.0.push(b' ');
        if key != "word" {
            self.0.extend_from_slice(key.as_bytes());
            self.0.push(b'=');
        }
    }

    /// Writes the value as one word. With a space or a control character, a user's text could forge
    /// a field or a line.
    fn value(&mut self, value: Value) {
        let word = value.to_string().replace(char::is_whitespace, "_");
        self.0.extend(word.replace(char::is_control, "").bytes());
    }

    #[inline]
    fn count(&mut self, count: i64) {
        write_count(count, self.0);
    }

    #[inline]
    fn text(&mut self, text: &str) {
        match text.bytes().all(|byte| byte.is_ascii_graphic()) {
            true => self.0.extend_from_slice(text.as_bytes()),
            false => self.value(text.to_owned().into()),
        }
    }
}

struct JsonWriter<'a>(&'a mut Vec<u8>);

impl Visitor for JsonWriter<'_> {
    #[inline(always)]
    fn key(&mut self, key: &str) {
        self.0.extend_from_slice(b",\"");
        self.0.extend_from_slice(key.as_bytes());
        self.0.extend_from_slice(b"\":");
    }

    fn value(&mut self, value: Value) {
        // Writing to memory cannot fail.
        let _ = serde_json::to_writer(&mut *self.0, &value);
    }

    #[inline]
    fn count(&mut self, count: i64) {
        write_count(count, self.0);
    }

    #[inline]
    fn text(&mut self, text: &str) {
        if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            return self.value(text.to_owned().into());
        }
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b'"');
    }
}

#[inline]
fn write_count(count: i64, bytes: &mut Vec<u8>) {
    match count {
        0..=9 => bytes.push(b'0' + count as u8),
        _ => bytes.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
    }
}

#[inline]
fn walk(fields: &impl Serialize, visitor: &mut impl Visitor) {
    let outcome = fields.serialize(&mut Walker { visitor, expects_key: false });
    debug_assert!(outcome.is_ok(), "a field holds a list, which text cannot show");
}

/// Passes on each name and value of a flat struct.
struct Walker<'a, V> {
    visitor: &'a mut V,
    /// serde gives the keys of a struct with flattened fields as ordinary strings.
    expects_key: bool,
}

/// Writes the methods of `Serializer` that take one value.
macro_rules! visit {
    ($($method:ident($value:ident: $type:ty) => $visit:ident($part:expr),)*) => {$(
        #[inline]
        fn $method(self, $value: $type) -> fmt::Result {
            self.visitor.$visit($part);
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

impl<V: Visitor> Serializer for &mut Walker<'_, V> {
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
        serialize_bool(flag: bool) => value(Value::Flag(flag)),
        serialize_i8(count: i8) => count(count.into()),
        serialize_i16(count: i16) => count(count.into()),
        serialize_i32(count: i32) => count(count.into()),
        serialize_i64(count: i64) => count(count),
        serialize_u8(count: u8) => count(count.into()),
        serialize_u16(count: u16) => count(count.into()),
        serialize_u32(count: u32) => count(count.into()),
        serialize_u64(count: u64) => count(count as i64),
        serialize_f32(number: f32) => value(Value::Decimal(number.into())),
        serialize_f64(number: f64) => value(Value::Decimal(number)),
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

    #[inline(always)]
    fn serialize_str(self, text: &str) -> fmt::Result {
        match std::mem::take(&mut self.expects_key) {
            true => self.visitor.key(text),
            false => self.visitor.text(text),
        }
        Ok(())
    }

    fn serialize_none(self) -> fmt::Result {
        self.visitor.value(Value::Nothing);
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

impl<V: Visitor> ser::SerializeMap for &mut Walker<'_, V> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> fmt::Result {
        self.expects_key = true;
        key.serialize(&mut **self)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> fmt::Result {
        value.serialize(&mut **self)
    }

    #[inline(always)]
    fn serialize_entry<K, T>(&mut self, key: &K, value: &T) -> fmt::Result
    where
        K: Serialize + ?Sized,
        T: Serialize + ?Sized,
    {
        self.serialize_key(key)?;
        self.serialize_value(value)
    }

    fn end(self) -> fmt::Result {
        Ok(())
    }
}

impl<V: Visitor> ser::SerializeStruct for &mut Walker<'_, V> {
    type Ok = ();
    type Error = fmt::Error;

    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: Label, value: &T) -> fmt::Result {
        self.visitor.key(key);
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
