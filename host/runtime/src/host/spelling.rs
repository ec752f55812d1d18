//! Warns of a tag that looks like a slip for one in the scene, and of a clip that a model lacks.

use vitrine_assets::lacks;
use vitrine_format::{nearest, quote};
use vitrine_world::EntityId;

use super::Host;
use crate::animation::clip_sets;
use crate::log::{LogLevel, LogLine};
use crate::pose::rig_of;

/// No more tags, or clips, are looked into, so this work is bounded and need not be charged.
const MOST_CHECKED: usize = 32;

impl Host {
    pub(crate) fn check_spelling(&mut self, tag: &str) {
        let checked = &mut self.checked_tags;
        if checked.len() == MOST_CHECKED || checked.iter().any(|known| known == tag) {
            return;
        }
        checked.push(tag.into());
        let mut known = self.world.tags_in_use();
        if let Some(map) = &self.state.map {
            let file = map.file(&self.content);
            let layers = file.pixels.iter().flat_map(|map| &map.layers);
            let tags = (file.terrains.iter().flat_map(|it| &it.tags))
                .chain(file.objects.iter().flat_map(|it| &it.tags))
                .chain(layers.flat_map(|it| &it.tags));
            known.extend(tags.map(String::as_str));
        }
        if known.contains(tag) {
            return;
        }
        if let Some(meant) = nearest(tag, known) {
            self.warn(format!(
                "nothing has the tag {}; did you mean {}?",
                quote(tag),
                quote(meant)
            ));
        }
    }

    /// `scene.play` takes any name, since a texture that has the clip may yet follow.
    pub(crate) fn check_clip(&mut self, id: EntityId) -> Option<()> {
        let library = &self.state.library;
        let entity = self.world.entity(id).ok()?;
        let rig = rig_of(library, entity).filter(|_| self.missed_clips.len() < MOST_CHECKED)?;
        let clip = entity.anim()?;
        let is_known = rig.find_clip(clip).is_some()
            || self.missed_clips.iter().any(|known| known == clip)
            || clip_sets(library, entity).any(|clips| clips.contains_key(clip));
        if !is_known {
            self.missed_clips.push(clip.into());
            self.warn(lacks(entity.model(), "clip", clip, rig.clip_names()));
        }
        Some(())
    }

    /// The game does not pay for this line, and cannot see it.
    pub(super) fn warn(&mut self, message: String) {
        self.log.write_uncounted(LogLine {
            tick: self.world.tick(),
            level: LogLevel::Warning,
            message,
        });
    }
}
