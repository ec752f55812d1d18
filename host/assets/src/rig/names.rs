//! The names by which a game knows a file's nodes, clips and materials.

use std::{collections::BTreeSet, sync::Arc};

use vitrine_format::LONGEST_LABEL;

/// Hands out names that are distinct, and are all labels.
#[derive(Default)]
pub(crate) struct Names(BTreeSet<Arc<str>>);

impl Names {
    /// The name of the thing at `index` in its file: the one that is `given`, or else its `kind`
    /// and index. One that is taken gets `#` and the index.
    pub fn add(&mut self, given: Option<&str>, kind: &str, index: usize) -> Arc<str> {
        let whole = match given.filter(|name| !name.is_empty()) {
            Some(name) => name.replace(char::is_control, "_"),
            None => format!("{kind}_{index}"),
        };
        let ending = |nth: usize| match nth {
            0 => String::new(),
            1 => format!("#{index}"),
            _ => format!("#{index}.{nth}"),
        };
        let mut nth = 0;
        loop {
            let ending = ending(nth);
            let kept = &whole[..whole.floor_char_boundary(LONGEST_LABEL - ending.len())];
            let name: Arc<str> = format!("{kept}{ending}").into();
            if self.0.insert(name.clone()) {
                return name;
            }
            nth += 1;
        }
    }
}
