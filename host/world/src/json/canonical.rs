//! Rewrites a game's JSON in the one form that a trace allows.

use std::ops::Range;

use vitrine_format::{
    json::{Quoted, Reader, SyntaxError, Token},
    quote,
};

use super::print;
use crate::{JsonError, WorldError, limits::Gauge};

/// Bounds our own recursion, whatever the limits say.
const MAX_DEPTH: usize = 100;

/// What the outermost value must be.
#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Any,
    ArrayOrObject,
    /// An object, whose `event` field is set to this name.
    Event(&'a str),
}

enum Fault {
    Json(JsonError),
    TooDeep,
}

impl From<SyntaxError> for Fault {
    fn from(error: SyntaxError) -> Self {
        Self::Json(error.into())
    }
}

/// A member of an open object: its decoded key in `keys`, and its `"key":value` in the output.
struct Member {
    key: Range<usize>,
    text: Range<usize>,
}

/// Holds only buffers, so that steady use allocates nothing.
#[derive(Default)]
pub(crate) struct Canonicaliser {
    members: Vec<Member>,
    keys: String,
    scratch: String,
    /// The least depth that was left in the current text.
    least_depth_left: usize,
}

impl Canonicaliser {
    /// Appends the canonical form of `text` to `out`, or nothing if it fails.
    /// `what` names the text in an error.
    pub fn append(
        &mut self,
        out: &mut String,
        text: &str,
        root: Root<'_>,
        limits: &Gauge,
        what: impl FnOnce() -> String,
    ) -> Result<(), WorldError> {
        let start = out.len();
        let depth = limits.json_depth.min(MAX_DEPTH);
        self.least_depth_left = depth;
        self.members.clear();
        self.keys.clear();
        let mut reader = Reader::new(text);
        let result = self
            .value(out, &mut reader, root, depth)
            .and_then(|()| Ok(reader.finish()?));
        Gauge::note(&limits.peaks.json_depth, depth - self.least_depth_left);
        result.map_err(|fault| {
            out.truncate(start);
            match fault {
                Fault::Json(cause) => WorldError::BadJson {
                    what: what(),
                    cause,
                },
                Fault::TooDeep => WorldError::Limit {
                    field: "json_depth",
                    value: depth,
                },
            }
        })
    }

    fn value(
        &mut self,
        out: &mut String,
        reader: &mut Reader<'_>,
        root: Root<'_>,
        depth_left: usize,
    ) -> Result<(), Fault> {
        let wrong_type = |wanted| Err(Fault::Json(JsonError::WrongType(wanted)));
        let token = reader.value()?;
        if matches!(token, Token::Array | Token::Object) {
            let left_inside = depth_left.checked_sub(1).ok_or(Fault::TooDeep)?;
            self.least_depth_left = self.least_depth_left.min(left_inside);
        }
        match (token, root) {
            (Token::Object, Root::Event(name)) => {
                self.object(out, reader, Some(name), depth_left)?
            }
            (Token::Object, _) => self.object(out, reader, None, depth_left)?,
            (_, Root::Event(_)) => return wrong_type("an object"),
            (Token::Array, _) => {
                out.push('[');
                while reader.next_element()? {
                    self.value(out, reader, Root::Any, depth_left - 1)?;
                    out.push(',');
                }
                close(out, ']');
            }
            (_, Root::ArrayOrObject) => return wrong_type("an object or an array"),
            (Token::Null, _) => out.push_str("null"),
            (Token::Bool(value), _) => out.push_str(if value { "true" } else { "false" }),
            (Token::Number(text), _) => number(out, text),
            (Token::String(text), _) => self.string(out, text),
        }
        Ok(())
    }

    fn object(
        &mut self,
        out: &mut String,
        reader: &mut Reader<'_>,
        event: Option<&str>,
        depth_left: usize,
    ) -> Result<(), Fault> {
        out.push('{');
        let (first, keys_start) = (self.members.len(), self.keys.len());
        let mut event_written = false;
        while let Some(quoted) = reader.next_key()? {
            let (key_start, text_start) = (self.keys.len(), out.len());
            quoted.decode_into(&mut self.keys);
            let key = key_start..self.keys.len();
            print::string(out, &self.keys[key.clone()]);
            out.push(':');
            let value_start = out.len();
            self.value(out, reader, Root::Any, depth_left - 1)?;
            if let Some(name) = event.filter(|_| self.keys[key.clone()] == *"event") {
                out.truncate(value_start);
                print::string(out, name);
                event_written = true;
            }
            out.push(',');
            self.members.push(Member {
                key,
                text: text_start..out.len(),
            });
        }
        if let Some(name) = event.filter(|_| !event_written) {
            let (key_start, text_start) = (self.keys.len(), out.len());
            self.keys.push_str("event");
            out.push_str("\"event\":");
            print::string(out, name);
            out.push(',');
            let key = key_start..self.keys.len();
            self.members.push(Member {
                key,
                text: text_start..out.len(),
            });
        }
        self.sort_members(out, first)?;
        self.members.truncate(first);
        self.keys.truncate(keys_start);
        close(out, '}');
        Ok(())
    }

    /// Puts the members from `first` on, which end `out`, in the order of their keys.
    fn sort_members(&mut self, out: &mut String, first: usize) -> Result<(), Fault> {
        let members = &mut self.members[first..];
        let key = |member: &Member| &self.keys[member.key.clone()];
        if members.is_sorted_by(|a, b| key(a) < key(b)) {
            return Ok(());
        }
        let start = members[0].text.start;
        members.sort_unstable_by_key(key);
        if let Some(pair) = members
            .windows(2)
            .find(|pair| key(&pair[0]) == key(&pair[1]))
        {
            return Err(Fault::Json(JsonError::RepeatedKey(quote(key(&pair[0])))));
        }
        self.scratch.clear();
        self.scratch
            .extend(members.iter().map(|member| &out[member.text.clone()]));
        out.truncate(start);
        out.push_str(&self.scratch);
        Ok(())
    }

    fn string(&mut self, out: &mut String, quoted: Quoted<'_>) {
        let text = quoted.plain().unwrap_or_else(|| {
            self.scratch.clear();
            quoted.decode_into(&mut self.scratch);
            &self.scratch
        });
        print::string(out, text);
    }
}

/// Ends an array or object, each of whose items was followed by a comma.
fn close(out: &mut String, bracket: char) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push(bracket);
}

fn number(out: &mut String, text: &str) {
    // JSON has one way to write each integer, so one that fits is already canonical, -0 included.
    if text.parse::<i64>().is_ok() || text.parse::<u64>().is_ok() {
        out.push_str(text);
    } else {
        print::float(out, text.parse().unwrap_or(f64::NAN));
    }
}
