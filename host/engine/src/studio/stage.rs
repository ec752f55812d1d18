//! A frame while it is being put together, by the host and then by the game.

use vitrine_format::{Aabb, Camera, Color, ColorSpace, Manifest};
use vitrine_render::{Frame, Mode, Placed, Queue, SceneCounts};

use super::{Shot, cameras};
use crate::footprint::Part;
use crate::host::Host;
use crate::{Failure, Run};

const STATIC_BOX: Color = Color::rgb(0x80, 0x90, 0xa0);
const OTHER_BOX: Color = Color::rgb(0x40, 0xff, 0x40);

/// A pixel's colour, depth, entity and normal, and two copies of its colour on the way to a file.
const PIXEL_BYTES: u64 = 24;
/// What post-processing adds to that.
const LIGHT_BYTES: u64 = 24;
/// A page of glyphs may be a quarter full.
const GLYPH_TEXEL_BYTES: u64 = 16;

pub struct Stage {
    pub frame: Frame,
    pub queue: Queue,
    pub has_display: bool,
    /// A preset stands wherever the whole scene fits, which may be deep in fog or haze.
    pub is_clear: bool,
    pub glyph_texels: u64,
    /// How often the game has asked for this frame's statistics.
    pub times_counted: u32,
    /// The memory of the picture that it is to become.
    picture_bytes: u64,
    /// How far [`held_bytes`](Self::held_bytes) may grow before the run must be asked again.
    room: u64,
    /// The queue's counts before the game drew.
    pub entity_counts: SceneCounts,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            frame: Frame::new(1, 1, Camera::default()),
            queue: Queue::default(),
            has_display: false,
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
    /// Starts a frame with the run's scene in it.
    pub fn set(&mut self, run: &Run, shot: &Shot, camera: Camera) -> Result<(), Failure> {
        let (world, session, project) = (run.world(), run.session(), run.game().project());
        let (frame, host) = (&mut self.frame, run.guest.host());
        frame.reset(shot.width, shot.height, camera);
        frame.color_space = host.color_space();
        frame.background = world.background();
        frame.lighting = host.lighting();
        (self.is_clear, self.times_counted) = (cameras::is_preset(shot.camera), 0);
        frame.fog = session.fog.filter(|_| !self.is_clear);
        self.queue.begin(world.tick(), project.manifest.tick_rate);
        self.queue.keeps_casters = frame.color_space == ColorSpace::Linear;
        (self.queue.unbatched, self.has_display, self.glyph_texels) =
            (!shot.batched, shot.has_display, 0);
        // Pixels beyond what a manifest can ask for are the choice of the host's owner.
        let pixels = (u64::from(shot.width) * u64::from(shot.height)).min(Manifest::MOST_PIXELS);
        let is_linear = frame.color_space == ColorSpace::Linear;
        self.picture_bytes = pixels * (PIXEL_BYTES + u64::from(is_linear) * LIGHT_BYTES);
        self.count_bytes(host)?;

        let (mut models, mut materials) = (LastFound::default(), LastFound::default());
        for entity in world.entities() {
            let model = entity.model().filter(|_| entity.visible());
            if let Some(model) = models.get(model, |name| session.library.model(name)) {
                let placed = Placed {
                    model,
                    material: materials
                        .get(entity.material(), |name| session.library.material(name)),
                    matrix: entity.world_matrix(),
                    tint: entity.tint(),
                    cell: Some(entity.frame())
                        .filter(|&frame| frame != 0 || entity.anim().is_some()),
                    layer: entity.layer(),
                    id: entity.id(),
                };
                self.queue.add(&self.frame.view, &placed);
            }
            if let Some(bounds) = entity.bounds().filter(|_| shot.mode == Mode::Collision) {
                self.outline(
                    &bounds,
                    if entity.kind() == "static" {
                        STATIC_BOX
                    } else {
                        OTHER_BOX
                    },
                );
            }
            self.check_size(host)?;
        }
        self.entity_counts = self.queue.counts;
        self.add_terrains(run)?;
        self.count_bytes(host)
    }

    /// Holds what is queued so far to the limits on triangles and memory.
    #[inline]
    pub fn check_size(&mut self, host: &Host) -> Result<(), Failure> {
        let (name, value) = ("triangles", host.content.limits.triangles);
        if self.queue.triangles() + self.frame.overlay.mesh().indices.len() as u64 / 3 > value {
            return Err(Failure::Limit { name, value });
        }
        if self.held_bytes() > self.room {
            self.count_bytes(host)?;
        }
        Ok(())
    }

    /// Counts the frame toward the run's memory. The host must not hold the stage meanwhile.
    pub fn count_bytes(&mut self, host: &Host) -> Result<(), Failure> {
        self.room = host.room_for(Part::Frame);
        host.check_bytes(Part::Frame, self.held_bytes())
    }

    /// No less than the memory of the frame and its picture, apart from the renderer's own.
    #[inline]
    pub fn held_bytes(&self) -> u64 {
        self.picture_bytes
            + self.queue.held_bytes()
            + self.frame.overlay.held_bytes()
            + self.glyph_texels * GLYPH_TEXEL_BYTES
    }

    pub fn finish(&mut self) -> &Frame {
        self.queue.finish(&mut self.frame);
        self.frame.overlay.finish();
        &self.frame
    }

    fn outline(&mut self, bounds: &Aabb, color: Color) {
        let Frame {
            overlay,
            view,
            width,
            height,
            ..
        } = &mut self.frame;
        let corner =
            |bits: usize| [0, 1, 2].map(|axis| [bounds.min, bounds.max][bits >> axis & 1][axis]);
        for (from, step) in (0..8).flat_map(|from| [1, 2, 4].map(|step| (from, step))) {
            if from & step == 0 {
                overlay.world_line(
                    view,
                    [*width, *height],
                    [corner(from), corner(from | step)],
                    color.to_f32(),
                );
            }
        }
    }
}

/// Neighbouring entities mostly name the same asset.
struct LastFound<'a, T>(&'a str, Option<&'a T>);

impl<T> Default for LastFound<'_, T> {
    fn default() -> Self {
        Self("", None)
    }
}

impl<'a, T> LastFound<'a, T> {
    fn get(
        &mut self,
        name: Option<&'a str>,
        find: impl FnOnce(&str) -> Option<&'a T>,
    ) -> Option<&'a T> {
        let name = name?;
        if name != self.0 {
            *self = Self(name, find(name));
        }
        self.1
    }
}
