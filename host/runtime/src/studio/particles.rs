//! Puts particles on a stage. Each is a function of its effect, its number and its age.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use vitrine_assets::{Alpha, Image, Texture, Wrap};
use vitrine_format::{Color, ColorSpace, ParticleFrames, ParticleVolume, Particles, SpriteStyle};
use vitrine_math::{cos, exp, sin};
use vitrine_render::{Sprite, View};
use vitrine_world::Rng;

use super::spray::{DOT, in_cone};
use crate::failure::Failure;
use crate::feel::emitters::Emitter;
use crate::host::Host;
use crate::stage::Stage;

/// Past this many in a frame, the oldest effects are left out.
const MOST_PARTICLES: u64 = 16_384;

/// The height of a 3D particle whose file gives none.
const SIZE_3D: f32 = 0.2;

static SQUARE: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    let white = Image {
        width: 1,
        height: 1,
        pixels: vec![u32::MAX],
    };
    Arc::new(Texture::new(white, [Wrap::Clamp; 2], false))
});

/// An effect at one moment.
struct Cloud<'a> {
    emitter: &'a Emitter,
    effect: &'a Particles,
    texture: &'a Arc<Texture>,
    /// In seconds.
    age: f64,
    /// The numbers of the particles that may be alive: of its `count`, and then of its `rate`.
    numbers: [Range<u64>; 2],
}

impl<'a> Cloud<'a> {
    fn new(host: &'a Host, emitter: &'a Emitter, clock: f64) -> Self {
        let (_, effect) = &host.content.particles[emitter.effect as usize];
        let texture = (effect.texture.as_ref()).and_then(|name| host.state.library.texture(name));
        // It begins with the tick in which it was started.
        let dt = f64::from(host.content.project.manifest.dt());
        let seconds = |clock: f64| (clock - emitter.began as f64 + 1.0) * dt;
        let age = seconds(clock);
        let duration = effect.duration.map_or(f64::MAX, f64::from);
        let until = age.min(duration).min(seconds(emitter.stops as f64));
        let longest = f64::from(effect.life[1]);
        let count = u64::from(effect.count);
        let born_by =
            |time: f64| count.saturating_add((time * f64::from(effect.rate)).ceil() as u64);
        Self {
            numbers: [
                0..if (0.0..longest).contains(&age) {
                    count
                } else {
                    0
                },
                born_by(age - longest)..born_by(until),
            ],
            texture: texture.unwrap_or_else(|| {
                if effect.volume.is_some() {
                    &DOT
                } else {
                    &SQUARE
                }
            }),
            emitter,
            effect,
            age,
        }
    }

    fn count(&self) -> u64 {
        self.numbers
            .iter()
            .map(|it| it.end.saturating_sub(it.start))
            .sum()
    }

    /// A particle's height if the file gives none, and how many of those make a unit.
    fn measure(&self, host: &Host) -> [f32; 2] {
        match self.effect.volume {
            Some(_) => [SIZE_3D, 1.0],
            None => [
                self.texture.frame_size()[1] as f32,
                host.content.project.manifest.pixels_per_unit,
            ],
        }
    }

    /// How far from its position anything of it can be, along each axis.
    fn reach(&self, host: &Host) -> [f32; 3] {
        let effect = self.effect;
        let sum = |parts: &[f32]| parts.iter().map(|part| part.abs()).sum::<f32>();
        let life = effect.life[1];
        let [width, height] = self.texture.frame_size().map(|side| side as f32);
        let [plain, pixels_per_unit] = self.measure(host);
        let tallest = effect
            .sizes
            .iter()
            .copied()
            .reduce(f32::max)
            .unwrap_or(plain);
        let size = tallest * effect.scale[1] * (1.0 + width / height) / pixels_per_unit;
        let flown = (sum(&effect.speed) + sum(&effect.gravity) * life) * life;
        let reach = size + sum(&effect.area) + flown;
        [reach, reach, effect.volume.map_or(0.0, |_| reach)]
    }

    /// Where a particle of a 2D effect starts, and its velocity. `pick` draws from a range.
    fn launch_flat(&self, mut pick: impl FnMut([f32; 2]) -> f64) -> [[f64; 3]; 2] {
        let Particles {
            area: [width, height, _],
            speed,
            direction,
            ..
        } = *self.effect;
        let degrees = f64::from(self.emitter.degrees);
        let start = turned(
            [width, height].map(|side| pick([-side / 2.0, side / 2.0])),
            degrees,
        );
        let velocity = turned([pick(speed), 0.0], pick(direction) + degrees);
        [start, velocity].map(|[x, y]| [x, y, 0.0])
    }

    /// Likewise for a 3D one.
    fn launch(
        &self,
        volume: ParticleVolume,
        mut pick: impl FnMut([f32; 2]) -> f64,
    ) -> [[f64; 3]; 2] {
        let start = self.effect.area.map(|side| pick([-side / 2.0, side / 2.0]));
        let speed = pick(self.effect.speed);
        let axis = self.emitter.direction.filter(|way| *way != [0.0; 3]);
        let shares = [(); 2].map(|()| pick([0.0, 1.0]));
        let way = in_cone(axis.unwrap_or(volume.direction), volume.spread, shares);
        [start, way.map(|part| part * speed)].map(|[x, y, z]| {
            let [z, x] = turned([z, x], self.emitter.degrees.into());
            [x, y, z]
        })
    }

    fn particle(
        &self,
        number: u64,
        host: &Host,
        view: &View,
        is_linear: bool,
    ) -> Option<Sprite<'a>> {
        let Self {
            emitter, effect, ..
        } = *self;
        let mut rng = Rng::new(emitter.number.rotate_left(40) ^ number);
        let mut pick =
            |[least, most]: [f32; 2]| f64::from(least) + f64::from(most - least) * rng.f64();
        let born = number.checked_sub(effect.count.into());
        let age = self.age - born.map_or(0.0, |index| index as f64 / f64::from(effect.rate));
        let spent = age / pick(effect.life);
        if !(0.0..1.0).contains(&spent) {
            return None;
        }

        let [start, velocity] = match effect.volume {
            Some(volume) => self.launch(volume, &mut pick),
            None => self.launch_flat(&mut pick),
        };
        let [coasted, fallen] = travel(effect.drag.into(), age);
        let place = [0, 1, 2].map(|axis| {
            let moved = velocity[axis] * coasted + f64::from(effect.gravity[axis]) * fallen;
            (f64::from(emitter.position[axis]) + start[axis] + moved) as f32
        });
        let [right, up] = turned([1.0, 0.0], pick(effect.spin) * age).map(|it| it as f32);

        let [width, height] = self.texture.frame_size().map(|side| side as f32);
        let [plain, pixels_per_unit] = self.measure(host);
        let [size] = graded(&effect.sizes, spent, |&size| [size]).unwrap_or([plain]);
        let size = size * pick(effect.scale) as f32;
        let frame = match effect.frames {
            ParticleFrames::Life => spent,
            ParticleFrames::Random => pick([0.0, 1.0]),
        };
        let color = |color: &Color| {
            if is_linear {
                color.to_linear()
            } else {
                color.to_f32()
            }
        };
        let mut tint = graded(&effect.colors, spent, color)?;
        tint[..3]
            .iter_mut()
            .for_each(|part| *part *= effect.brightness);
        let matrix = match effect.volume {
            Some(_) => [0, 1, 2].map(|axis| {
                let [across, rise, back] = view.to_eye.map(|row| row[axis]);
                [
                    across * right + rise * up,
                    rise * right - across * up,
                    back * size,
                    place[axis],
                ]
            }),
            None => [
                [right, -up, 0.0, place[0]],
                [up, right, 0.0, place[1]],
                [0.0, 0.0, 1.0, emitter.position[2]],
            ],
        };
        (size > 0.0).then_some(Sprite {
            texture: self.texture,
            frame: Some((frame * f64::from(self.texture.frame_count())) as i32),
            style: SpriteStyle {
                size: Some([size * width / height, size]),
                adds: effect.blend == Alpha::Add,
                ..SpriteStyle::default()
            },
            pixels_per_unit,
            matrix,
            tint,
            layer: effect.layer,
            id: 0,
        })
    }
}

fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    if degrees == 0.0 {
        return [x, y];
    }
    let [cos, sin] = [cos, sin].map(|part| part(degrees.to_radians()));
    [x * cos - y * sin, x * sin + y * cos]
}

/// How far a speed of 1, and an acceleration of 1, take a particle in some seconds against a drag.
fn travel(drag: f64, seconds: f64) -> [f64; 2] {
    // Below this the formula would divide two roundings.
    if drag < 1e-4 {
        return [seconds, seconds * seconds / 2.0];
    }
    let coasted = (1.0 - exp(-drag * seconds)) / drag;
    [coasted, (seconds - coasted) / drag]
}

/// The value that lies a share of the way through even steps.
fn graded<T, const N: usize>(
    steps: &[T],
    share: f64,
    value: impl Fn(&T) -> [f32; N],
) -> Option<[f32; N]> {
    let place = share * steps.len().checked_sub(1)? as f64;
    let from = value(&steps[place as usize]);
    let to = steps.get(place as usize + 1).map_or(from, value);
    Some(std::array::from_fn(|index| {
        from[index] + (to[index] - from[index]) * place.fract() as f32
    }))
}

impl Stage {
    /// `clock` is the world's, with the share of a tick.
    pub(super) fn add_particles(&mut self, host: &Host, clock: f64) -> Result<(), Failure> {
        let view = self.frame.view;
        let is_linear = self.frame.color_space == ColorSpace::Linear;
        let seen = |emitter| {
            let cloud = Cloud::new(host, emitter, clock);
            (!view.excludes((emitter.position, cloud.reach(host)))).then_some(cloud)
        };
        let clouds = || host.state.feel.emitters.list().iter().filter_map(seen);
        let mut left: u64 = clouds().map(|cloud| cloud.count()).sum();
        for cloud in clouds() {
            if left > MOST_PARTICLES {
                left -= cloud.count();
                continue;
            }
            for number in cloud.numbers.clone().into_iter().flatten() {
                if let Some(sprite) = cloud.particle(number, host, &view, is_linear) {
                    self.queue.add_sprite(&self.frame, &sprite);
                }
            }
            host.check_stage(self)?;
        }
        Ok(())
    }
}
