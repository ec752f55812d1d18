//! The JSON reader for project files and for text that a game sends.

mod encoding;
mod reader;
pub(crate) mod tree;

pub use encoding::{NotText, decode};
pub use reader::{Quoted, Reader, SyntaxError, Token};
