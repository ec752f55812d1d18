//! The types that a value in a file can have. Each both reads a value and writes its schema.

use std::{fmt::Display, hash::Hash};

use serde_json::{Value as Json, json};

use super::keywords::{NAME_PATTERN, counted, enumeration, integer, list, matching, with};
use crate::{asset::AssetKind, color::Color, field::Field, geometry::Aabb};

pub(crate) trait ValueType {
    type Output;

    /// Reports what is wrong with the value. After an error, the result may be a stand-in.
    fn read(&self, field: Field<'_>) -> Option<Self::Output>;

    fn schema(&self) -> Json;

    /// Whether this value, like `null`, makes an optional key count as absent.
    fn selects_default(&self, _field: Field<'_>) -> bool {
        false
    }

    /// A default as a file would write it, if the schema should show it.
    fn to_json(&self, _value: &Self::Output) -> Option<Json> {
        None
    }
}

pub(crate) const NAME: Text<String> = Text(|field| field.name(), || matching(NAME_PATTERN));
pub(crate) const MATERIAL_NAME: Text<String> =
    Text(|field| field.reference(AssetKind::Material), NAME.1);
pub(crate) const COLOR: Text<Color> = Text(
    |field| field.parse(),
    || matching("#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?"),
);
pub(crate) const OPAQUE_COLOR: Text<Color> = Text(opaque_color, || matching("#[0-9a-fA-F]{6}"));
pub(crate) const PNG_PATH: Text<String> = Text(
    |field| field.path(),
    || matching(r"([^/\\:]+/)*[^/\\:]*\.[pP][nN][gG]"),
);

/// As [`PNG_PATH`], or a JPEG.
pub(crate) const IMAGE_PATH: Text<String> = Text(
    |field| field.path(),
    || matching(r"([^/\\:]+/)*[^/\\:]*\.([pP][nN][gG]|[jJ][pP][eE]?[gG])"),
);
pub(crate) const FRACTION: Number = Number::Within(0.0, 1.0);
pub(crate) const VEC3: Array<Number, 3> = numbers(Number::Any);
pub(crate) const SCALE: Array<Number, 3> = numbers(Number::Scale);
/// The x and z of a world's cell.
pub(crate) const CELL: Array<Integer<i32>, 2> = Array("whole numbers", Integer(i32::MIN, i32::MAX));
pub(crate) const CORNERS: Custom<Aabb> = Custom(corners, || counted(VEC3.schema(), 2, 2));

fn opaque_color(field: Field<'_>) -> Option<Color> {
    let color = field.parse()?;
    if field.string()?.len() == 7 {
        Some(color)
    } else {
        field.must_be("#RRGGBB, without alpha")
    }
}

fn corners(field: Field<'_>) -> Option<Aabb> {
    let [min, max] = Array("corners, min then max", VEC3).read(field)?;
    Some(Aabb { min, max })
}

pub(crate) struct Bool;

impl ValueType for Bool {
    type Output = bool;

    fn read(&self, field: Field<'_>) -> Option<bool> {
        field.bool()
    }

    fn schema(&self) -> Json {
        json!({"type": "boolean"})
    }

    fn to_json(&self, value: &bool) -> Option<Json> {
        Some((*value).into())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Any,
    Positive,
    NonNegative,
    /// Any but 0.
    Scale,
    /// With both ends.
    Within(f32, f32),
    /// With the upper end only.
    Above(f32, f32),
    /// With neither end.
    Between(f32, f32),
}

impl ValueType for Number {
    type Output = f32;

    fn read(&self, field: Field<'_>) -> Option<f32> {
        let number = field.number()?;
        match *self {
            Self::Positive if number <= 0.0 => field.must_be("greater than 0"),
            Self::NonNegative if number < 0.0 => field.must_be("0 or more"),
            Self::Scale if number == 0.0 => field.fail("a scale must not be 0"),
            Self::Within(low, high) if number < low || number > high => {
                field.must_be(format_args!("from {low} to {high}"))
            }
            Self::Above(low, high) if number <= low || number > high => {
                field.must_be(format_args!("greater than {low} and at most {high}"))
            }
            Self::Between(low, high) if number <= low || number >= high => {
                field.must_be(format_args!("between {low} and {high}"))
            }
            _ => Some(number),
        }
    }

    fn schema(&self) -> Json {
        let bound = |schema, keyword, bound: f32| with(schema, keyword, self.to_json(&bound));
        let any = json!({"type": "number"});
        match *self {
            Self::Any => any,
            Self::Positive => bound(any, "exclusiveMinimum", 0.0),
            Self::NonNegative => bound(any, "minimum", 0.0),
            Self::Scale => with(any, "not", json!({"const": 0})),
            Self::Within(low, high) => bound(bound(any, "minimum", low), "maximum", high),
            Self::Above(low, high) => bound(bound(any, "exclusiveMinimum", low), "maximum", high),
            Self::Between(low, high) => bound(
                bound(any, "exclusiveMinimum", low),
                "exclusiveMaximum",
                high,
            ),
        }
    }

    fn to_json(&self, value: &f32) -> Option<Json> {
        // Through text, since widening would turn 0.1 into 0.10000000149011612.
        value.to_string().parse().ok()
    }
}

/// A whole number from the first to the second.
pub(crate) struct Integer<T>(pub T, pub T);

impl<T: Copy + TryFrom<i128> + PartialOrd + Display + Into<Json>> ValueType for Integer<T> {
    type Output = T;

    fn read(&self, field: Field<'_>) -> Option<T> {
        field.integer(self.0..=self.1)
    }

    fn schema(&self) -> Json {
        integer(self.0.into(), self.1.into())
    }

    fn to_json(&self, value: &T) -> Option<Json> {
        Some((*value).into())
    }
}

/// A string, with its reader and its schema.
pub(crate) struct Text<T>(pub fn(Field<'_>) -> Option<T>, pub fn() -> Json);

impl<T: Display> ValueType for Text<T> {
    type Output = T;

    fn read(&self, field: Field<'_>) -> Option<T> {
        self.0(field)
    }

    fn schema(&self) -> Json {
        self.1()
    }

    fn selects_default(&self, field: Field<'_>) -> bool {
        field.is_blank()
    }

    fn to_json(&self, value: &T) -> Option<Json> {
        Some(value.to_string().into())
    }
}

/// One of these words.
pub(crate) struct Choice<T: 'static>(pub &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> ValueType for Choice<T> {
    type Output = T;

    fn read(&self, field: Field<'_>) -> Option<T> {
        field.choice(self.0)
    }

    fn schema(&self) -> Json {
        enumeration(self.0.iter().map(|(word, _)| *word).collect())
    }

    fn selects_default(&self, field: Field<'_>) -> bool {
        field.is_blank()
    }

    fn to_json(&self, value: &T) -> Option<Json> {
        let (word, _) = self.0.iter().find(|(_, choice)| choice == value)?;
        Some((*word).into())
    }
}

/// A list of exactly `N`, with what errors call its elements.
pub(crate) struct Array<E, const N: usize>(pub &'static str, pub E);

pub(crate) const fn numbers<const N: usize>(each: Number) -> Array<Number, N> {
    Array("numbers", each)
}

pub(crate) const fn integers<const N: usize>(least: u32, most: u32) -> Array<Integer<u32>, N> {
    Array("whole numbers", Integer(least, most))
}

impl<E: ValueType<Output: Copy + Default>, const N: usize> ValueType for Array<E, N> {
    type Output = [E::Output; N];

    fn read(&self, field: Field<'_>) -> Option<Self::Output> {
        field.array(self.0, |element| self.1.read(element))
    }

    fn schema(&self) -> Json {
        counted(self.1.schema(), N, N)
    }

    fn to_json(&self, values: &Self::Output) -> Option<Json> {
        values.iter().map(|value| self.1.to_json(value)).collect()
    }
}

/// Three numbers, or two and this for z.
pub(crate) struct Planar(pub Number, pub f32);

impl ValueType for Planar {
    type Output = [f32; 3];

    fn read(&self, field: Field<'_>) -> Option<[f32; 3]> {
        if field.list_length() == Some(2) {
            numbers(self.0).read(field).map(|[x, y]| [x, y, self.1])
        } else {
            numbers(self.0).read(field)
        }
    }

    fn schema(&self) -> Json {
        counted(self.0.schema(), 2, 3)
    }

    fn to_json(&self, values: &[f32; 3]) -> Option<Json> {
        numbers(self.0).to_json(values)
    }
}

/// A list of so many, with what errors call its elements. Bad elements are left out.
pub(crate) struct Counted<E>(pub usize, pub usize, pub &'static str, pub E);

impl<E: ValueType> ValueType for Counted<E> {
    type Output = Vec<E::Output>;

    fn read(&self, field: Field<'_>) -> Option<Self::Output> {
        let Self(least, most, noun, each) = self;
        field.count(*least..=*most, noun)?;
        Some(field.list(|element| each.read(element)))
    }

    fn schema(&self) -> Json {
        let Self(least, most, _, each) = self;
        counted(each.schema(), *least, *most)
    }
}

/// A list without repeats. Bad elements are left out.
pub(crate) struct Set<E>(pub E);

impl<E: ValueType<Output: Clone + Eq + Hash>> ValueType for Set<E> {
    type Output = Vec<E::Output>;

    fn read(&self, field: Field<'_>) -> Option<Self::Output> {
        Some(field.set(|element| self.0.read(element)))
    }

    fn schema(&self) -> Json {
        with(list(self.0.schema()), "uniqueItems", true)
    }
}

/// A type, a rule that its schema does not state, and the error for breaking that rule.
pub(crate) struct Checked<V: ValueType>(pub V, pub fn(&V::Output) -> bool, pub &'static str);

impl<V: ValueType> ValueType for Checked<V> {
    type Output = V::Output;

    fn read(&self, field: Field<'_>) -> Option<V::Output> {
        let Self(inner, holds, msg) = self;
        let value = inner.read(field)?;
        field.ensure(holds(&value), msg)?;
        Some(value)
    }

    fn schema(&self) -> Json {
        self.0.schema()
    }

    fn selects_default(&self, field: Field<'_>) -> bool {
        self.0.selects_default(field)
    }

    fn to_json(&self, value: &V::Output) -> Option<Json> {
        self.0.to_json(value)
    }
}

/// Any other value, such as an object with a table of its own: its reader and its schema.
pub(crate) struct Custom<T>(pub fn(Field<'_>) -> Option<T>, pub fn() -> Json);

impl<T> ValueType for Custom<T> {
    type Output = T;

    fn read(&self, field: Field<'_>) -> Option<T> {
        self.0(field)
    }

    fn schema(&self) -> Json {
        self.1()
    }
}

/// A value that makes sense only beside others. Code must take the key's `field` and check it.
pub(crate) const fn by_hand(schema: fn() -> Json) -> Custom<()> {
    Custom(|_| Some(()), schema)
}
