//! Writes values as the trace wants them.
//!
//! This is `serde_json`'s data model but for one thing that it cannot be taught: numbers that are
//! not finite become `"NaN"`, `"+Inf"` and `"-Inf"` instead of `null`.

use std::fmt::Write;

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::Error;

type Result<T = ()> = std::result::Result<T, Error>;

/// Appends a value, on one line.
///
/// # Panics
/// If the value's own `Serialize` fails.
pub fn write(value: &impl Serialize, out: &mut String) {
    if let Err(error) = value.serialize(Writer(out)) {
        panic!("a value could not be serialised: {error}");
    }
}

pub fn to_string(value: &impl Serialize) -> String {
    let mut out = String::new();
    write(value, &mut out);
    out
}

struct Writer<'a>(&'a mut String);

impl<'a> Writer<'a> {
    fn raw(self, text: &str) -> Result {
        self.0.push_str(text);
        Ok(())
    }

    fn float(self, wide: f64, exact: impl ryu::Float) -> Result {
        match wide {
            f64::INFINITY => self.raw("\"+Inf\""),
            f64::NEG_INFINITY => self.raw("\"-Inf\""),
            _ if wide.is_nan() => self.raw("\"NaN\""),
            _ => self.raw(ryu::Buffer::new().format_finite(exact)),
        }
    }

    fn open(self, opening: char, closing: &'static str) -> Result<Compound<'a>> {
        self.0.push(opening);
        Ok(Compound {
            out: self.0,
            closing,
            is_empty: true,
        })
    }

    /// Begins `{"variant":`.
    fn variant(self, name: &str) -> Result<Self> {
        self.0.push('{');
        Writer(self.0).serialize_str(name)?;
        self.0.push(':');
        Ok(self)
    }
}

macro_rules! integers {
    ($($method:ident: $ty:ty),+) => {$(
        fn $method(self, value: $ty) -> Result {
            self.raw(itoa::Buffer::new().format(value))
        }
    )+};
}

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i128: i128, serialize_u128: u128);

    fn serialize_bool(self, value: bool) -> Result {
        self.raw(if value { "true" } else { "false" })
    }

    fn serialize_f32(self, value: f32) -> Result {
        self.float(value.into(), value)
    }

    fn serialize_f64(self, value: f64) -> Result {
        self.float(value, value)
    }

    fn serialize_char(self, value: char) -> Result {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Result {
        let is_special = |byte: u8| byte < 0x20 || byte == b'"' || byte == b'\\';
        self.0.push('"');
        let mut rest = text;
        while let Some(at) = rest.bytes().position(is_special) {
            write!(self.0, "{}\\u{:04x}", &rest[..at], rest.as_bytes()[at])
                .map_err(ser::Error::custom)?;
            rest = &rest[at + 1..];
        }
        self.0.push_str(rest);
        self.raw("\"")
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        self.raw("null")
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, variant: &str, value: &T) -> Result
    where
        T: Serialize + ?Sized,
    {
        let writer = self.variant(variant)?;
        value.serialize(Writer(writer.0))?;
        writer.raw("}")
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.open('[', "]")
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>> {
        self.open('[', "]")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Compound<'a>> {
        self.open('[', "]")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Compound<'a>> {
        self.variant(name)?.open('[', "]}")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.open('{', "}")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Compound<'a>> {
        self.open('{', "}")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &str,
        _: usize,
    ) -> Result<Compound<'a>> {
        self.variant(name)?.open('{', "}}")
    }
}

struct Compound<'a> {
    out: &'a mut String,
    closing: &'static str,
    is_empty: bool,
}

impl Compound<'_> {
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(',');
        }
        value.serialize(Writer(self.out))
    }

    fn value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        self.out.push(':');
        value.serialize(Writer(self.out))
    }

    fn close(self) -> Result {
        Writer(self.out).raw(self.closing)
    }
}

macro_rules! compounds {
    ($($trait:ident $method:ident($($key:ident)?)),+) => {$(
        impl ser::$trait for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result {
                compounds!(@write self value $($key)?)
            }

            fn end(self) -> Result {
                self.close()
            }
        }
    )+};
    (@write $self:ident $value:ident) => { $self.item($value) };
    (@write $self:ident $value:ident $key:ident) => { $self.item($key).and_then(|()| $self.value($value)) };
}

compounds!(
    SerializeSeq serialize_element(),
    SerializeTuple serialize_element(),
    SerializeTupleStruct serialize_field(),
    SerializeTupleVariant serialize_field(),
    SerializeStruct serialize_field(key),
    SerializeStructVariant serialize_field(key)
);

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Error;

    /// A key that is no string, such as a number or a tuple, becomes its JSON text.
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
        let start = self.out.len() + usize::from(!self.is_empty);
        self.item(key)?;
        if self.out[start..].starts_with('"') {
            return Ok(());
        }
        let text = self.out.split_off(start);
        Writer(self.out).serialize_str(&text)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result {
        self.value(value)
    }

    fn end(self) -> Result {
        self.close()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    enum Mood {
        Calm,
        Chasing(u32),
        Between(i8, i8),
        Hiding { until: u64 },
    }

    #[derive(Serialize)]
    struct State {
        moods: Vec<Mood>,
        text: &'static str,
        by_number: BTreeMap<u8, Option<char>>,
        at: glam::Vec2,
        nothing: (),
        empty: [u8; 0],
    }

    #[test]
    fn agrees_with_serde_json_on_finite_values() {
        let state = State {
            moods: vec![
                Mood::Calm,
                Mood::Chasing(7),
                Mood::Between(-1, 1),
                Mood::Hiding { until: u64::MAX },
            ],
            text: "a \"b\"\\\n é",
            by_number: [(1, Some('x')), (2, None)].into(),
            at: glam::vec2(0.1, -2.5e-9),
            nothing: (),
            empty: [],
        };
        let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        let ours = to_string(&state);
        assert_eq!(parse(&ours), parse(&serde_json::to_string(&state).unwrap()));
        assert!(!ours.contains('\n'));
    }

    #[test]
    fn floats_keep_their_width_and_their_infinities() {
        let floats = (
            0.1f32,
            f64::from(0.1f32),
            f32::NAN,
            f64::INFINITY,
            f32::NEG_INFINITY,
        );
        assert_eq!(
            to_string(&floats),
            r#"[0.1,0.10000000149011612,"NaN","+Inf","-Inf"]"#
        );
    }
}
