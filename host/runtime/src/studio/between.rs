//! Pictures between two ticks. What they need of the earlier one is no part of the run.

use vitrine_format::{Camera, Projection};
use vitrine_world::{Entity, Matrix};

use crate::feel::follow::{centered, nearest, pixel_side};
use crate::host::Host;

/// What moves further in a tick than this share of the view has jumped, and is not drawn on the way.
const JUMP: f32 = 0.25;

/// Where everything was at the end of a tick.
#[derive(Default)]
pub struct Earlier {
    tick: u64,
    clock: u64,
    camera: Option<Camera>,
    /// In id order.
    places: Vec<(u32, Matrix)>,
}

impl Earlier {
    pub fn keep(&mut self, host: &Host) {
        let world = &host.world;
        self.tick = world.tick();
        self.clock = world.clock();
        self.camera = Some(world.camera());
        self.places.clear();
        self.places
            .extend(world.entities().map(|it| (it.id(), it.world_matrix())));
    }

    /// The moment that lies `share` of the way from this tick to the run's, if that is the next one
    /// of the same scene.
    pub fn toward(&self, host: &Host, share: f32) -> Moment<'_> {
        let world = &host.world;
        let follows = self.camera.is_some() && self.tick + 1 == world.tick() && !host.scene_loaded;
        let is_between = follows && (0.0..1.0).contains(&share);
        let camera = world.camera();
        let view = match camera.projection {
            Projection::Orthographic { size } => size,
            Projection::Perspective { .. } => {
                // A wall that brings a chasing camera in must not make every step a jump.
                let wanted = host.state.feel.chase.as_ref().map(|it| it.orbit.distance);
                4.0 * wanted.unwrap_or_else(|| distance(camera.position, camera.look_at))
            }
        };
        let mut moment = Moment {
            earlier: is_between.then_some(self),
            share: if is_between { share } else { 1.0 },
            longest_step: JUMP * view,
            followed: None,
        };
        moment.followed = moment.rounding_of_target(host);
        moment
    }
}

/// The time that a frame shows.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    earlier: Option<&'a Earlier>,
    pub share: f32,
    longest_step: f32,
    /// The entity that a 2D camera follows, and what puts it on a whole pixel as the camera took it.
    followed: Option<(u32, [f32; 2])>,
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis]))
        .sum::<f32>()
        .sqrt()
}

fn column(matrix: &Matrix, index: usize) -> [f32; 3] {
    matrix.map(|row| row[index])
}

impl Moment<'_> {
    /// The end of the run's tick, with everything where it is.
    pub const NOW: Self = Self {
        earlier: None,
        share: 1.0,
        longest_step: 0.0,
        followed: None,
    };

    /// The world's clock, with the share of a tick.
    pub fn clock(&self, host: &Host) -> f64 {
        let now = host.world.clock() as f64;
        let before = self.earlier.map_or(now, |earlier| earlier.clock as f64);
        before + (now - before) * f64::from(self.share)
    }

    fn mix<const N: usize>(&self, from: [f32; N], to: [f32; N]) -> [f32; N] {
        std::array::from_fn(|index| from[index] + (to[index] - from[index]) * self.share)
    }

    fn is_step(&self, from: [f32; 3], to: [f32; 3]) -> bool {
        distance(from, to) <= self.longest_step
    }

    fn earlier_matrix(&self, entity: Entity) -> Option<&Matrix> {
        let places = &self.earlier?.places;
        let index = places
            .binary_search_by_key(&entity.id(), |&(id, _)| id)
            .ok()?;
        Some(&places[index].1).filter(|from| self.is_step(column(from, 3), entity.world_position()))
    }

    /// An entity's world matrix.
    #[inline]
    pub fn matrix(&self, host: &Host, entity: Entity) -> Matrix {
        let mut matrix = self.exact_matrix(entity);
        if let Some((target, [x, y])) = self.followed {
            let parent = |child: &Entity| host.world.entity(child.parent()?).ok();
            if std::iter::successors(Some(entity), parent).any(|it| it.id() == target) {
                matrix[0][3] += x;
                matrix[1][3] += y;
            }
        }
        matrix
    }

    fn target<'h>(host: &'h Host) -> Option<(Entity<'h>, f64)> {
        let target = host
            .world
            .entity(host.state.feel.follow?.settings.target)
            .ok()?;
        let rows = host.content.project.manifest.resolution[1];
        Some((target, pixel_side(&host.world.camera(), rows)?))
    }

    fn rounding_of_target(&self, host: &Host) -> Option<(u32, [f32; 2])> {
        let (target, pixel) = Self::target(host)?;
        let [x, y, _] = column(&self.exact_matrix(target), 3).map(f64::from);
        Some((
            target.id(),
            [x, y].map(|at| (nearest(at / pixel) * pixel - at) as f32),
        ))
    }

    #[inline]
    fn exact_matrix(&self, entity: Entity) -> Matrix {
        let to = entity.world_matrix();
        match self.earlier_matrix(entity) {
            Some(from) if *from != to => self.mixed(from, &to),
            _ => to,
        }
    }

    fn mixed(&self, from: &Matrix, to: &Matrix) -> Matrix {
        let length = |axis| distance(axis, [0.0; 3]);
        let mut columns = [0, 1, 2, 3].map(|index| column(to, index));
        // What has flipped, or turned by a quarter or more, would pass through nothing on the way.
        let agrees = |axis| {
            from.iter()
                .zip(to)
                .map(|(a, b)| a[axis] * b[axis])
                .sum::<f32>()
                > 0.0
        };
        if (0..3).all(agrees) {
            for (index, axis) in columns[..3].iter_mut().enumerate() {
                let before = column(from, index);
                let way = self.mix(before, *axis);
                let [wanted] = self.mix([length(before)], [length(*axis)]);
                *axis = way.map(|value| value * (wanted / length(way)));
            }
        }
        columns[3] = self.mix(column(from, 3), columns[3]);
        [0, 1, 2].map(|row| columns.map(|column| column[row]))
    }

    /// The scene's camera.
    pub fn camera(&self, host: &Host) -> Camera {
        let to = host.world.camera();
        let earlier = self.earlier.and_then(|earlier| earlier.camera);
        let glides = |from: &Camera| {
            self.is_step(from.position, to.position) && self.is_step(from.look_at, to.look_at)
        };
        let Some(from) = earlier.filter(glides) else {
            return to;
        };
        let mut camera = Camera {
            position: self.mix(from.position, to.position),
            look_at: self.mix(from.look_at, to.look_at),
            ..to
        };
        if host.state.feel.chase.is_some() {
            // It comes in at once, since the way there may lead through a wall.
            let share =
                distance(to.position, to.look_at) / distance(camera.position, camera.look_at);
            if share < 1.0 {
                let Camera {
                    position, look_at, ..
                } = camera;
                camera.position =
                    [0, 1, 2].map(|axis| look_at[axis] + (position[axis] - look_at[axis]) * share);
            }
        }
        use Projection::{Orthographic, Perspective};
        match (from.projection, &mut camera.projection) {
            (Orthographic { size: before }, Orthographic { size: now })
            | (Perspective { fov_deg: before }, Perspective { fov_deg: now }) => {
                [*now] = self.mix([before], [*now]);
            }
            _ => {}
        }
        self.on_pixels(host, from, camera).unwrap_or(camera)
    }

    /// A following camera moves by whole pixels, and in step with its target.
    fn on_pixels(&self, host: &Host, from: Camera, camera: Camera) -> Option<Camera> {
        let (target, pixel) = Self::target(host)?;
        let ends = [
            column(self.earlier_matrix(target)?, 3),
            target.world_position(),
        ];
        let places = [ends[0], self.mix(ends[0], ends[1]), ends[1]];
        let center = [0, 1].map(|axis| {
            let [first, now, last] = places.map(|at| nearest(f64::from(at[axis]) / pixel));
            let start = f64::from(from.look_at[axis]);
            let steps = (f64::from(host.world.camera().look_at[axis]) - start) / pixel;
            let is_in_step = first != last && nearest(steps) == last - first;
            let taken = if is_in_step {
                now - first
            } else {
                nearest(steps * f64::from(self.share))
            };
            (start + taken * pixel) as f32
        });
        Some(centered(camera, center))
    }
}
