//! Names that may be used once in a list, or in several.

use std::collections::HashMap;

use crate::{field::Field, json::tree::Value, text::quote};

/// The names that are taken, with the line of each.
#[derive(Default)]
pub(crate) struct Names<'a>(HashMap<&'a str, u32>);

impl<'a> Names<'a> {
    /// Takes the name in `field`, and reports it if it was taken. What is no string is left to
    /// the key's own reader.
    pub fn claim(&mut self, field: Option<Field<'a>>) {
        let Some(field) = field else { return };
        let Value::String(name) = &field.node.value else {
            return;
        };
        if let Some(line) = self.0.get(&**name) {
            field.report(format_args!("{} is taken on line {line}", quote(name)));
        } else {
            self.0.insert(name, field.location().line);
        }
    }
}
