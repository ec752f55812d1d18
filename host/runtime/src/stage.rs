//! A frame while it is being put together, by the host and then by the game.

use vitrine_assets::{Mix, Pose};
use vitrine_format::Camera;
use vitrine_render::{Frame, Lamp, Queue, SceneCounts};

use crate::map_models::MapModels;

/// A page of glyphs may be a quarter full.
const GLYPH_TEXEL_BYTES: u64 = 16;

pub struct Stage {
    pub frame: Frame,
    pub queue: Queue,
    pub map_models: MapModels,
    /// Those of the entities, nearest first. They get the room that the game's own leave.
    pub lamps: Vec<Lamp>,
    /// Those of the entity that is being queued.
    pub mix: Mix,
    pub pose: Pose,
    /// The steps taken to pose this frame's entities.
    pub pose_steps: u64,
    pub has_display: bool,
    /// How far the frame lies from the tick before to this one.
    pub between: f32,
    /// A preset stands wherever the whole scene fits, which may be deep in fog or haze.
    pub is_clear: bool,
    pub glyph_texels: u64,
    /// How often the game has asked for this frame's statistics.
    pub times_counted: u32,
    /// The memory of the picture that it is to become.
    pub picture_bytes: u64,
    /// How far [`held_bytes`](Self::held_bytes) may grow before the run must be asked again.
    pub room: u64,
    /// The queue's counts before the game drew.
    pub entity_counts: SceneCounts,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            frame: Frame::new(1, 1, Camera::default()),
            queue: Queue::default(),
            map_models: MapModels::default(),
            lamps: Vec::new(),
            mix: Mix::default(),
            pose: Pose::default(),
            pose_steps: 0,
            has_display: false,
            between: 1.0,
            is_clear: false,
            glyph_texels: 0,
            times_counted: 0,
            picture_bytes: 0,
            room: 0,
            entity_counts: SceneCounts::default(),
        }
    }
}

impl Stage {
    /// The triangles that are queued so far, with the overlay's. A step of posing counts as one.
    #[inline]
    pub fn triangles(&self) -> u64 {
        self.queue.triangles()
            + self.pose_steps
            + self.frame.overlay.mesh().indices.len() as u64 / 3
    }

    /// No less than the memory of the frame and its picture, apart from the renderer's own.
    #[inline]
    pub fn held_bytes(&self) -> u64 {
        self.picture_bytes
            + self.queue.held_bytes()
            + self.map_models.held_bytes()
            + self.frame.overlay.held_bytes()
            + self.glyph_texels * GLYPH_TEXEL_BYTES
    }

    pub fn finish(&mut self) -> &Frame {
        let lamps = &mut self.frame.effects.lamps;
        lamps.append(&mut self.lamps);
        lamps.truncate(Lamp::MOST);
        self.queue.finish(&mut self.frame);
        self.frame.overlay.finish();
        &self.frame
    }
}
