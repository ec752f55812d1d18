//! The game's own events, which scenarios can count. See also [`event!`](crate::event).

use serde::Serialize;

use crate::{host, json};

/// Appends an event to this tick, with the fields of a struct or a map.
pub fn emit(event: &str, fields: &impl Serialize) {
    host::trace::emit(event, &json::to_string(fields));
}

/// Appends an event to this tick's trace.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// event!("started");
/// event!("hit", by = "spider", damage = 2.5);
/// ```
#[macro_export]
macro_rules! event {
    ($event:expr $(, $field:ident = $value:expr)* $(,)?) => {
        $crate::macro_support::Fields::default()
            $(.field(stringify!($field), &$value))*
            .emit($event)
    };
}

/// The members of a JSON object, as `event!` gathers them.
#[doc(hidden)]
#[derive(Default)]
pub struct Fields(String);

impl Fields {
    pub fn field(mut self, name: &str, value: &impl Serialize) -> Self {
        self.0.push(if self.0.is_empty() { '{' } else { ',' });
        json::write(&name.trim_start_matches("r#"), &mut self.0);
        self.0.push(':');
        json::write(value, &mut self.0);
        self
    }

    pub fn emit(mut self, event: &str) {
        if !self.0.is_empty() {
            self.0.push('}');
        }
        host::trace::emit(event, &self.0);
    }
}
