//! Typed access to a document's values. Whatever returns `None` for a value that is present has
//! reported why.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::Display,
    ops::RangeInclusive,
    str::FromStr,
};

use crate::{
    asset::AssetKind,
    document::{Document, Reference},
    error::Location,
    json::{
        tree::{Member, Node, Value},
        whole_number,
    },
    text::{NAME_RULE, PATH_RULE, excerpt, is_name, is_relative_path, quote, suggestion},
};

#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub document: &'a Document<'a>,
    pub node: &'a Node<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    pub field: Field<'a>,
    members: &'a [Member<'a>],
}

impl<'a> Field<'a> {
    pub fn location(self) -> Location {
        self.document.locate(self.node.start)
    }

    /// The value as it is written in the file.
    pub fn source(self) -> &'a str {
        &self.document.text[self.node.start as usize..self.node.end as usize]
    }

    /// Whether it is `""`, which selects the default of an optional string.
    pub fn is_blank(self) -> bool {
        self.source() == "\"\""
    }

    pub fn report(self, msg: impl Display) {
        self.document
            .report(self.node.start, None, || msg.to_string());
    }

    /// Reports that nothing is called `wrong`, with the nearest of `names`.
    pub fn report_unknown<'n>(self, what: &str, wrong: &str, names: impl Iterator<Item = &'n str>) {
        let msg = || {
            format!(
                "there is no {what} {}{}",
                quote(wrong),
                suggestion(wrong, names)
            )
        };
        self.document.report(self.node.start, None, msg);
    }

    pub fn fail<T>(self, msg: impl Display) -> Option<T> {
        self.report(msg);
        None
    }

    pub fn ensure(self, holds: bool, msg: impl Display) -> Option<()> {
        if holds { Some(()) } else { self.fail(msg) }
    }

    /// Reports that the value is not `wanted`.
    pub fn must_be<T>(self, wanted: impl Display) -> Option<T> {
        self.document.report(self.node.start, None, || {
            let found = match &self.node.value {
                Value::Array(elements) => format!("a list of {}", elements.len()),
                Value::Object(_) => "an object".to_owned(),
                _ => excerpt(self.source()),
            };
            format!("must be {wanted}, not {found}")
        });
        None
    }

    pub fn bool(self) -> Option<bool> {
        match self.node.value {
            Value::Bool(value) => Some(value),
            _ => self.must_be("true or false"),
        }
    }

    pub fn string(self) -> Option<&'a str> {
        match &self.node.value {
            Value::String(text) => Some(text),
            _ => self.must_be("a string"),
        }
    }

    /// Parsed straight from the text: going through f64 would round twice.
    pub fn number(self) -> Option<f32> {
        let Value::Number(text) = self.node.value else {
            return self.must_be("a number");
        };
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        number.or_else(|| self.must_be("a number that fits a 32-bit float"))
    }

    pub fn number_where(self, wanted: &str, holds: impl Fn(f32) -> bool) -> Option<f32> {
        let number = self.number()?;
        if holds(number) {
            Some(number)
        } else {
            self.must_be(wanted)
        }
    }

    pub fn integer<T>(self, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let wide = whole_number(self.source());
        let integer = wide.and_then(|wide| T::try_from(wide).ok());
        integer
            .filter(|integer| range.contains(integer))
            .or_else(|| {
                self.must_be(format_args!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })
    }

    pub fn parse<T: FromStr<Err: Display>>(self) -> Option<T> {
        self.string()?
            .parse()
            .map_err(|error| self.report(error))
            .ok()
    }

    pub fn name(self) -> Option<String> {
        match self.string()? {
            text if is_name(text) => Some(text.to_owned()),
            text => self.fail(format!("{} is not a name; {NAME_RULE}", quote(text))),
        }
    }

    /// The name of an asset, noted so that a missing one can be warned about.
    pub fn reference(self, kind: AssetKind) -> Option<String> {
        let name = self.name()?;
        let reference = Reference {
            kind,
            name: name.clone(),
            offset: self.node.start,
        };
        self.document.references.borrow_mut().push(reference);
        Some(name)
    }

    pub fn path(self) -> Option<String> {
        match self.string()? {
            text if is_relative_path(text) => Some(text.to_owned()),
            text => self.fail(format!("{} is not a valid path; {PATH_RULE}", quote(text))),
        }
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let text = self.string()?;
        let found = choices.iter().find(|(name, _)| *name == text);
        if found.is_none() {
            self.document.report(self.node.start, None, || {
                let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
                let list = names.join(", ");
                format!(
                    "must be one of {list}, not {}{}",
                    quote(text),
                    suggestion(text, names)
                )
            });
        }
        found.map(|&(_, value)| value)
    }

    pub fn elements(self) -> Option<impl ExactSizeIterator<Item = Field<'a>>> {
        let Value::Array(elements) = &self.node.value else {
            return self.must_be("a list");
        };
        Some(elements.iter().map(move |node| Field { node, ..self }))
    }

    /// The length of a list, or nothing for any other value. It reports nothing.
    pub fn list_length(self) -> Option<usize> {
        match &self.node.value {
            Value::Array(elements) => Some(elements.len()),
            _ => None,
        }
    }

    /// The length of a list, if it is `allowed`.
    pub fn count(self, allowed: RangeInclusive<usize>, of: &str) -> Option<usize> {
        let (count, (least, most)) = (self.elements()?.len(), allowed.into_inner());
        if (least..=most).contains(&count) {
            Some(count)
        } else if least == most {
            self.must_be(format_args!("a list of {most} {of}"))
        } else {
            self.must_be(format_args!("a list of {least} to {most} {of}"))
        }
    }

    /// The elements that `read` accepts.
    pub fn list<T>(self, read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        self.elements()
            .into_iter()
            .flatten()
            .filter_map(read)
            .collect()
    }

    /// As [`list`](Self::list), for values that may not repeat.
    pub fn set<T: Clone + Eq + std::hash::Hash>(self, read: impl Fn(Self) -> Option<T>) -> Vec<T> {
        let mut seen = HashSet::new();
        self.list(|field| {
            let value = read(field)?;
            field.ensure(seen.insert(value.clone()), "is already in the list")?;
            Some(value)
        })
    }

    pub fn array<T: Copy + Default, const N: usize>(
        self,
        of: &str,
        read: impl Fn(Self) -> Option<T>,
    ) -> Option<[T; N]> {
        match &self.node.value {
            Value::Array(elements) if elements.len() == N => {
                let values: [_; N] = std::array::from_fn(|i| {
                    read(Field {
                        node: &elements[i],
                        ..self
                    })
                });
                values
                    .iter()
                    .all(Option::is_some)
                    .then(|| values.map(Option::unwrap_or_default))
            }
            _ => self.must_be(format_args!("a list of {N} {of}")),
        }
    }

    /// An object with any keys.
    pub fn any_object(self) -> Option<Object<'a>> {
        match &self.node.value {
            Value::Object(members) => Some(Object {
                field: self,
                members,
            }),
            _ => self.must_be("an object"),
        }
    }

    /// An object whose keys are all `known`.
    pub fn object(self, known: &[&str]) -> Option<Object<'a>> {
        let object = self.any_object()?;
        object.check_keys(known);
        Some(object)
    }

    /// The root of a file tagged `tag`.
    pub fn tagged_root(self, tag: &str, known: &[&str]) -> Option<Object<'a>> {
        check_tag(self, tag)?;
        self.object(&[known, &["vitrine", "veduta", "$schema"]].concat())
    }
}

impl<'a> Object<'a> {
    pub fn members(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        self.members.iter().map(move |m| {
            (
                &*m.key,
                Field {
                    node: &m.node,
                    ..self.field
                },
            )
        })
    }

    /// The members whose keys are names, and whose values `read` accepts.
    pub fn by_name<T>(self, read: impl Fn(Field<'a>) -> Option<T>) -> BTreeMap<String, T> {
        let entry = |(name, field): (&str, Field<'a>)| {
            field.ensure(is_name(name), format_args!("is not a name; {NAME_RULE}"))?;
            Some((name.to_owned(), read(field)?))
        };
        self.members().filter_map(entry).collect()
    }

    pub fn check_keys(self, known: &[&str]) {
        for member in self
            .members
            .iter()
            .filter(|member| !known.contains(&&*member.key))
        {
            self.field.document.report(member.key_start, None, || {
                match suggestion(&member.key, known.iter().copied()).as_str() {
                    "" => format!("unknown field; the fields here are {}", known.join(", ")),
                    hint => format!("unknown field{hint}"),
                }
            });
        }
    }

    /// A field, even if it is `null`.
    pub fn raw(self, key: &str) -> Option<Field<'a>> {
        self.members()
            .find(|(name, _)| *name == key)
            .map(|(_, field)| field)
    }

    /// A field that is present and not `null`.
    pub fn get(self, key: &str) -> Option<Field<'a>> {
        self.raw(key)
            .filter(|field| !matches!(field.node.value, Value::Null))
    }

    pub fn require(self, key: &str) -> Option<Field<'a>> {
        self.get(key).or_else(|| self.missing(key, "is required"))
    }

    pub fn missing<T>(self, key: &str, msg: &str) -> Option<T> {
        self.field
            .document
            .report(self.field.node.start, Some(key), || msg.to_owned());
        None
    }
}

/// Checks that `root` is an object tagged `tag`, under our key or Veduta's.
fn check_tag(root: Field<'_>, tag: &str) -> Option<()> {
    let object = root.any_object()?;
    let mut given = ["vitrine", "veduta"]
        .into_iter()
        .filter_map(|key| object.get(key))
        .peekable();
    if given.peek().is_none() {
        return object.missing(
            "vitrine",
            &format!("is required; add \"vitrine\": \"{tag}\""),
        );
    }
    given.try_for_each(|field| match field.string()? {
        found if found == tag => Some(()),
        found => field.fail(format!("must be \"{tag}\", not {}", quote(found))),
    })
}
