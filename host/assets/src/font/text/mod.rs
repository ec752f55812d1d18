//! Shaped text: ordered by direction, wrapped and aligned. Libraries decide it, so it may reach a
//! picture and never a trace.

mod layout;
mod paragraph;
mod runs;
mod style;
mod typesetter;

pub use layout::{Glyph, Layout};
pub use style::{Align, Direction, Style, VerticalAlign};
pub use typesetter::Typesetter;
