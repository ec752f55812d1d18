//! Tables, in which each key of a file format is declared once, for its reader and its schema.
//!
//! Start at [`macros`], which shows a table. Rules that relate one value to another are plain
//! code beside the table, and schemas leave them out.

pub(crate) mod key;
mod keywords;
mod macros;
mod rows;
mod types;
mod variants;

pub(crate) use {keywords::*, macros::*, rows::*, types::*, variants::*};
