//! An editor's file as a tree of JSON values, and the files that it names.

use std::fmt::Display;
use std::io::ErrorKind;
use std::rc::Rc;

use serde_json::Value;
use vitrine_format::{
    FileError, Location, MAX_JSON_BYTES, decode_text, escape, path_beside, quote,
};

use super::{Importer, Result, tiled};

/// The key under which an element of XML keeps its offset in the text.
pub const OFFSET: &str = "@";

pub struct Document {
    /// From the project's root.
    pub path: String,
    text: Rc<str>,
    root: Value,
}

/// A value in a document. XML has only text, so a number or a flag may be a string.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub document: &'a Document,
    pub value: &'a Value,
}

impl Document {
    /// Reads XML or JSON, whichever the content is.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        let refusal = |at, why: String| FileError::new(path, at, escape(&why));
        if bytes.len() as u64 > MAX_JSON_BYTES {
            let why = format!("the file is larger than the {MAX_JSON_BYTES} bytes allowed");
            return Err(refusal(Location::START, why));
        }
        let text = decode_text(bytes).map_err(|it| refusal(Location::START, it.to_string()))?;
        let root = if text.trim_start().starts_with('<') {
            tiled::from_xml(&text).map_err(|(at, why)| refusal(at, format!("bad XML: {why}")))?
        } else {
            serde_json::from_str(&text).map_err(|error| {
                let [line, col] = [error.line(), error.column()].map(|it| it.max(1) as u32);
                refusal(Location { line, col }, format!("bad JSON: {error}"))
            })?
        };
        Ok(Self {
            path: path.to_owned(),
            text: text.into(),
            root,
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            document: self,
            value: &self.root,
        }
    }
}

impl<'a> Node<'a> {
    /// Itself as the root of a document.
    pub fn detached(self) -> Document {
        Document {
            path: self.document.path.clone(),
            text: self.document.text.clone(),
            root: self.value.clone(),
        }
    }

    pub fn error(self, why: impl Display) -> FileError {
        let offset = self.value[OFFSET].as_u64().unwrap_or(0) as usize;
        let before = self.document.text.get(..offset).unwrap_or_default();
        let at = Location {
            line: before.matches('\n').count() as u32 + 1,
            col: before.rsplit('\n').next().unwrap_or_default().len() as u32 + 1,
        };
        FileError::new(&self.document.path, at, why.to_string())
    }

    /// A member that is there and not null.
    pub fn get(self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|it| !it.is_null())?;
        Some(Self { value, ..self })
    }

    /// Its elements; none unless it is a list.
    pub fn elements(self) -> impl DoubleEndedIterator<Item = Self> {
        let all = self.value.as_array().into_iter().flatten();
        all.map(move |value| Self { value, ..self })
    }

    pub fn list(self, key: &str) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::elements)
    }

    /// A string, or else the empty one.
    pub fn text(self, key: &str) -> &'a str {
        self.value[key].as_str().unwrap_or_default()
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        match &self.value[key] {
            Value::Bool(flag) => *flag,
            Value::String(text) => text == "1" || text.eq_ignore_ascii_case("true"),
            Value::Number(number) => number.as_f64() != Some(0.0),
            _ => default,
        }
    }

    pub fn as_number(self) -> Option<f64> {
        let number = match self.value {
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        number.filter(|it| it.is_finite())
    }

    pub fn number(self, key: &str, default: f64) -> Result<f64> {
        let Some(member) = self.get(key) else {
            return Ok(default);
        };
        (member.as_number()).ok_or_else(|| self.wrong(key, "a number"))
    }

    pub fn numbers(self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.number(x, default)?, self.number(y, default)?])
    }

    /// A whole number from 0 up, which is required unless there is a default.
    pub fn whole(self, key: &str, default: Option<u32>) -> Result<u32> {
        let Some(member) = self.get(key) else {
            return default.ok_or_else(|| self.error(format_args!("{key} is missing")));
        };
        (member.as_whole()).ok_or_else(|| self.wrong(key, "a whole number from 0 up"))
    }

    pub fn as_whole(self) -> Option<u32> {
        let number = self.as_number()?;
        (number == f64::from(number as u32)).then_some(number as u32)
    }

    pub fn wholes(self, [x, y]: [&str; 2], default: Option<u32>) -> Result<[u32; 2]> {
        Ok([self.whole(x, default)?, self.whole(y, default)?])
    }

    /// A list of so many numbers.
    pub fn array<const N: usize>(self, key: &str) -> Result<[f64; N]> {
        let numbers: Option<Vec<_>> = self.list(key).map(Self::as_number).collect();
        let array = numbers.and_then(|it| it.try_into().ok());
        array.ok_or_else(|| self.wrong(key, &format!("a list of {N} numbers")))
    }

    /// One of some words, or the first choice if it is absent.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text(key);
        let found = choices.iter().find(|it| word.is_empty() || it.0 == word);
        found.map(|it| it.1).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|it| it.0).collect();
            self.wrong(key, &format!("one of {}", words.join(", ")))
        })
    }

    /// Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`.
    pub fn color(self, key: &str) -> Result<Option<[u8; 4]>> {
        let digits = self.text(key).trim_start_matches('#');
        let word = match (u32::from_str_radix(digits, 16), digits.len()) {
            (_, 0) => return Ok(None),
            (Ok(rgb), 6) => rgb | 0xff << 24,
            (Ok(argb), 8) => argb,
            _ => return Err(self.wrong(key, "a colour")),
        };
        Ok(Some(word.rotate_left(8).to_be_bytes()))
    }

    /// Refuses a file whose version, under `key`, has a later major or minor number.
    pub fn check_version(self, key: &str, editor: &str, newest: [u32; 2]) -> Result<()> {
        let version = self.shown(key);
        let mut parts = version.split('.').map(|it| it.parse().unwrap_or(0));
        let found = [parts.next().unwrap_or(0), parts.next().unwrap_or(0)];
        if found <= newest {
            return Ok(());
        }
        let [major, minor] = newest;
        Err(self.error(format_args!(
            "its format's version, {}, is newer than {editor} {major}.{minor}, the last that this Vitrine reads; update Vitrine, or save it with that {editor}",
            quote(&version)
        )))
    }

    pub fn wrong(self, key: &str, wanted: &str) -> FileError {
        self.error(format_args!(
            "{key} must be {wanted}, not {}",
            quote(&self.shown(key))
        ))
    }

    fn shown(self, key: &str) -> String {
        let value = &self.value[key];
        value.as_str().map_or_else(|| value.to_string(), Into::into)
    }

    /// The path from the project's root of the file that is named under `key`.
    pub fn path(self, key: &str, what: &str) -> Result<String> {
        let written = self.text(key);
        path_beside(&self.document.path, written).map_err(|_| {
            self.error(format_args!(
                "the {what} {} is outside the project; move it inside, and save this file again",
                quote(written)
            ))
        })
    }
}

impl Importer<'_> {
    /// Reads a map's or a project's own file.
    pub fn open(&mut self, path: &str) -> Result<Document> {
        let refusal =
            |cause| FileError::new(path, Location::START, format!("cannot be read: {cause}"));
        Document::parse(path, &self.source.read(path).map_err(refusal)?)
    }

    /// Reads a file that a node names.
    pub fn read(&mut self, by: Node, path: &str, what: &str) -> Result<Vec<u8>> {
        self.source.read(path).map_err(|cause| {
            let why = match cause.kind() {
                ErrorKind::NotFound => "is missing; put it there, or correct its path".into(),
                _ => format!("cannot be read: {cause}"),
            };
            by.error(format_args!("the {what} {} {why}", quote(path)))
        })
    }

    /// The document that a node names under `key`. Each is read once.
    pub fn follow(&mut self, by: Node, key: &str, what: &str) -> Result<Rc<Document>> {
        let path = by.path(key, what)?;
        if let Some(known) = self.documents.get(&path) {
            return Ok(known.clone());
        }
        let document = Rc::new(Document::parse(&path, &self.read(by, &path, what)?)?);
        self.documents.insert(path, document.clone());
        Ok(document)
    }
}
