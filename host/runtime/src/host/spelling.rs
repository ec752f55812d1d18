//! Warns of a tag that a game asks for, and that looks like a slip for one of the map's.

use std::collections::BTreeSet;

use vitrine_format::{nearest, quote};

use super::Host;
use crate::log::{LogLevel, LogLine};

/// No more tags are looked into, so this work is bounded and need not be charged.
const MOST_CHECKED: usize = 32;

impl Host {
    pub(crate) fn check_spelling(&mut self, tag: &str) {
        let Some(map) = &self.state.map else { return };
        let checked = &mut self.checked_tags;
        if checked.len() == MOST_CHECKED || checked.iter().any(|known| known == tag) {
            return;
        }
        checked.push(tag.into());
        let file = map.file(&self.content);
        let layers = file.pixels.iter().flat_map(|map| &map.layers);
        let tags = (file.terrains.iter().flat_map(|it| &it.tags))
            .chain(file.objects.iter().flat_map(|it| &it.tags))
            .chain(layers.flat_map(|it| &it.tags));
        let known: BTreeSet<&str> = tags.map(String::as_str).collect();
        if known.contains(tag) || self.world.tagged(tag).len() > 0 {
            return;
        }
        if let Some(meant) = nearest(tag, known) {
            self.log.write_uncounted(LogLine {
                tick: self.world.tick(),
                level: LogLevel::Warning,
                message: format!(
                    "nothing has the tag {}; did you mean {}?",
                    quote(tag),
                    quote(meant)
                ),
            });
        }
    }
}
