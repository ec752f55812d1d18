//! A whole JSON text as a tree that remembers where each value stood.

use std::borrow::Cow;

use super::{Quoted, Reader, SyntaxError, Token};

const MAX_DEPTH: usize = 100;
const MAX_VALUES: usize = 8_000_000;

/// The memory that a value takes in the tree, with the slack of a growing list.
const NODE_BYTES: u64 = 64;
/// The most memory that any file's reader keeps for an object, a string and any other value.
const KEPT_OBJECT_BYTES: u64 = 384;
const KEPT_STRING_BYTES: u64 = 64;
const KEPT_VALUE_BYTES: u64 = 8;

pub(crate) struct Node<'a> {
    pub start: u32,
    pub end: u32,
    pub value: Value<'a>,
}

pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    String(Cow<'a, str>),
    Array(Box<[Node<'a>]>),
    Object(Box<[Member<'a>]>),
}

pub(crate) struct Member<'a> {
    pub key: Cow<'a, str>,
    pub key_start: u32,
    pub node: Node<'a>,
}

pub(crate) struct Tree<'a> {
    pub root: Node<'a>,
    /// The offsets of keys that their object already had.
    pub repeated_keys: Vec<u32>,
    /// No less than the memory of what is read from it.
    pub kept_bytes: u64,
}

/// Parses `text`, whose length must fit a `u32`. The tree, and what is read from it, may take
/// `room` bytes of memory.
pub(crate) fn parse(text: &str, room: u64) -> Result<Tree<'_>, SyntaxError> {
    let mut builder = Builder {
        reader: Reader::new(text),
        values: 0,
        room,
        kept_bytes: 0,
        repeated_keys: Vec::new(),
    };
    let root = builder.node(0)?;
    builder.reader.finish()?;
    Ok(Tree {
        root,
        repeated_keys: builder.repeated_keys,
        kept_bytes: builder.kept_bytes,
    })
}

struct Builder<'a> {
    reader: Reader<'a>,
    values: usize,
    room: u64,
    kept_bytes: u64,
    repeated_keys: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn node(&mut self, depth: usize) -> Result<Node<'a>, SyntaxError> {
        let offset = self.reader.skip_space();
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(SyntaxError {
                offset,
                cause: "more than 8000000 values; split the file",
            });
        }
        let value = match self.reader.value()? {
            Token::Null => Value::Null,
            Token::Bool(value) => Value::Bool(value),
            Token::Number(text) => Value::Number(text),
            Token::String(text) => Value::String(decoded(text)),
            Token::Array | Token::Object if depth == MAX_DEPTH => {
                return Err(SyntaxError {
                    offset,
                    cause: "nested more than 100 levels deep",
                });
            }
            Token::Array => {
                let mut elements = Vec::new();
                while self.reader.next_element()? {
                    elements.push(self.node(depth + 1)?);
                }
                // Shrinking a list of one would leave a hole that outweighs it.
                Value::Array(match <[Node; 1]>::try_from(elements) {
                    Ok(only) => Box::new(only),
                    Err(elements) => elements.into(),
                })
            }
            Token::Object => Value::Object(self.members(depth)?),
        };
        self.kept_bytes += match &value {
            Value::Object(_) => KEPT_OBJECT_BYTES,
            Value::String(text) => KEPT_STRING_BYTES + text.len() as u64,
            _ => KEPT_VALUE_BYTES,
        };
        if self.kept_bytes + self.values as u64 * NODE_BYTES > self.room {
            return Err(SyntaxError {
                offset,
                cause: "it takes the project past the limit `run_bytes`; make its files smaller",
            });
        }
        Ok(Node {
            start: offset as u32,
            end: self.reader.offset() as u32,
            value,
        })
    }

    fn members(&mut self, depth: usize) -> Result<Box<[Member<'a>]>, SyntaxError> {
        let mut members = Vec::new();
        while let Some(key) = self.reader.next_key()? {
            let node = self.node(depth + 1)?;
            members.push(Member {
                key: decoded(key),
                key_start: key.offset as u32,
                node,
            });
        }
        let mut keys: Vec<_> = members.iter().map(|m| (&*m.key, m.key_start)).collect();
        keys.sort_unstable();
        let repeats = keys.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        self.repeated_keys.extend(repeats.map(|pair| pair[1].1));
        Ok(members.into())
    }
}

fn decoded(quoted: Quoted<'_>) -> Cow<'_, str> {
    quoted.plain().map(Cow::Borrowed).unwrap_or_else(|| {
        let mut text = String::new();
        quoted.decode_into(&mut text);
        Cow::Owned(text)
    })
}
