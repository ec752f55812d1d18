//! The JSON reader for project files and for text that a game sends.

mod reader;
pub(crate) mod tree;
mod typed;

pub use reader::{Quoted, Reader, SyntaxError, Token};
pub use typed::{strict, whole_number};
