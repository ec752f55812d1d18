//! The one JSON reader, for files and for text that a game sends.

mod encoding;
mod reader;
pub(crate) mod tree;

pub(crate) use encoding::decode;
pub use reader::{Quoted, Reader, SyntaxError, Token};
