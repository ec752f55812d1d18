//! Puts a run's scene on a stage.

use std::sync::Arc;

use vitrine_assets::{Mix, Rig};
use vitrine_format::{Aabb, Camera, Color, ColorSpace, Manifest};
use vitrine_render::{Fog, Frame, Instance, Mode, Placed, SceneCounts, Sprite};
use vitrine_world::Entity;

use super::between::Moment;
use super::shot::Shot;
use super::{cameras, effects};
use crate::failure::Failure;
use crate::host::Host;
use crate::pose::PoseTime;
use crate::stage::Stage;

const STATIC_BOX: Color = Color::rgb(0x80, 0x90, 0xa0);
const OTHER_BOX: Color = Color::rgb(0x40, 0xff, 0x40);

/// A pixel's colour, depth, entity and normal, and two copies of its colour on the way to a file.
const PIXEL_BYTES: u64 = 24;
/// What post-processing adds to that.
const LIGHT_BYTES: u64 = 24;

/// Entities' records and sprites lie apart in memory. Touching this many in a tight loop has the
/// CPU fetch them together, where it would otherwise wait for each in turn.
const READ_AHEAD: usize = 64;

impl Stage {
    /// Starts a frame with the run's scene in it.
    pub(super) fn set(
        &mut self,
        host: &Host,
        shot: &Shot,
        camera: Camera,
        moment: &Moment,
    ) -> Result<(), Failure> {
        let world = &host.world;
        let is_linear = world.color_space() == ColorSpace::Linear;
        self.is_clear = cameras::is_preset(shot.camera);
        self.has_display = shot.has_display;
        self.between = moment.share;
        self.times_counted = 0;
        self.glyph_texels = 0;
        self.pose_steps = 0;

        let frame = &mut self.frame;
        frame.reset(shot.width, shot.height, camera);
        frame.color_space = world.color_space();
        frame.background = world.background();
        frame.lighting = host.lighting();
        frame.fog = world.fog().filter(|_| !self.is_clear).map(|fog| Fog {
            color: fog.color,
            start: fog.start,
            end: fog.end,
        });
        self.queue
            .begin(world.clock(), host.content.project.manifest.tick_rate);
        self.queue.keeps_casters = is_linear;
        self.queue.unbatched = !shot.batched;
        let effects = effects::of_file(host).filter(|_| is_linear && shot.mode == Mode::Color);
        self.queue.upgrade.is_on = effects.is_some();
        if let Some(effects) = effects {
            self.add_effects(effects);
        }
        self.lamps.clear();
        if is_linear {
            self.add_lamps(host, moment);
        }
        self.map_models.begin(host.state.map.as_ref());
        // Pixels beyond what a manifest can ask for are the choice of the host's owner.
        let pixels = (u64::from(shot.width) * u64::from(shot.height)).min(Manifest::MOST_PIXELS);
        self.picture_bytes = pixels * (PIXEL_BYTES + u64::from(is_linear) * LIGHT_BYTES);
        host.count_stage(self)?;

        // The map goes first, so that it wins a tie in depth. Its chunks are no entities.
        self.add_map(host)?;
        self.queue.counts = SceneCounts::default();
        let crowded = cameras::crowded_target(host, shot, &camera);
        self.add_entities(host, shot.mode, moment, crowded)?;
        self.entity_counts = self.queue.counts;
        if shot.mode == Mode::Color {
            self.add_particles(host, moment.clock(host))?;
        }
        self.add_terrains(host)?;
        host.count_stage(self)
    }

    /// The model of the entity `left_out` is not drawn, nor are its descendants'.
    fn add_entities(
        &mut self,
        host: &Host,
        mode: Mode,
        moment: &Moment,
        left_out: Option<u32>,
    ) -> Result<(), Failure> {
        let library = &host.state.library;
        let streamed = host.state.streamed.as_ref();
        let find_model = |name: &str| library.model(name).or_else(|| streamed?.model(name));
        let mut models = LastFound::default();
        let mut materials = LastFound::default();
        let mut textures = LastFound::default();
        let mut ahead = host.world.entities();
        for (nth, entity) in host.world.entities().enumerate() {
            if nth % READ_AHEAD == 0 {
                let coming = ahead.by_ref().take(READ_AHEAD);
                std::hint::black_box(
                    coming
                        .filter(|it| it.visible() & it.sprite().is_some())
                        .count(),
                );
            }
            let cell = || Some(entity.frame()).filter(|&it| it != 0 || entity.anim().is_some());
            let sprite = entity.sprite().filter(|_| entity.visible());
            if let Some(texture) = textures.get(sprite, |name| library.texture(name)) {
                let sprite = Sprite {
                    texture,
                    frame: cell(),
                    style: entity.sprite_style(),
                    pixels_per_unit: host.content.project.manifest.pixels_per_unit,
                    matrix: moment.matrix(host, entity),
                    tint: entity.tint(),
                    layer: entity.layer(),
                    id: entity.id(),
                };
                self.queue.add_sprite(&self.frame, &sprite);
            }
            let model = (entity.model()).filter(|_| entity.visible() && sprite.is_none());
            let model = model.filter(|_| !left_out.is_some_and(|id| entity.is_within(id)));
            if let Some(model) = models.get(model, find_model) {
                let placed = Placed {
                    model,
                    material: materials.get(entity.material(), |name| library.material(name)),
                    matrix: moment.matrix(host, entity),
                    tint: entity.tint(),
                    cell: cell(),
                    layer: entity.layer(),
                    id: entity.id(),
                };
                match &model.rig {
                    Some(rig) => self.add_rigged(host, (entity, rig), &placed, moment)?,
                    None => self.queue.add(&self.frame.view, &placed),
                }
            }
            if mode == Mode::Collision
                && let Some(bounds) = cameras::seen_bounds(entity)
            {
                self.outline(
                    &bounds,
                    if entity.kind() == "static" {
                        STATIC_BOX
                    } else {
                        OTHER_BOX
                    },
                );
            }
            host.check_stage(self)?;
        }
        Ok(())
    }

    /// Queues an entity in its pose, unless it is at rest.
    fn add_rigged(
        &mut self,
        host: &Host,
        (entity, rig): (Entity, &Arc<Rig>),
        placed: &Placed,
        moment: &Moment,
    ) -> Result<(), Failure> {
        let time = PoseTime {
            clock: moment.clock(host),
            tick_rate: host.content.project.manifest.tick_rate,
        };
        time.mix(rig, entity, &mut self.mix);
        if self.mix == Mix::default() {
            self.queue.add(&self.frame.view, placed);
            return Ok(());
        }
        self.pose_steps += rig.work_to_pose(&self.mix);
        host.check_triangles(self.triangles())?;
        self.pose.set(rig, &self.mix);
        self.queue.add_posed(&self.frame.view, placed, &self.pose);
        Ok(())
    }

    /// Queues each chunk of each visible terrain, at its level of detail.
    fn add_terrains(&mut self, host: &Host) -> Result<(), Failure> {
        for ground in host.state.library.visible_terrains() {
            for chunk in ground.terrain.chunks() {
                let view = &self.frame.view;
                let pair = (chunk.mesh(view.camera.position), &ground.material);
                self.queue.add_mesh(view, pair, 0, Instance::PLAIN);
                host.check_stage(self)?;
            }
        }
        Ok(())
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
