//! Scene `swarm`: many boxes that move and collide, laid out as the save `swarm` says.

use vitrine_sdk::bindings::vitrine::game::scene as plain;
use vitrine_sdk::prelude::*;

use crate::Testbed;

/// How far apart the boxes' homes are, and how far a box strays from its own.
const SPACING: f32 = 2.0;
const ROAMING: f32 = 1.0;

#[derive(Deserialize, Default)]
#[serde(default)]
struct Settings {
    count: u32,
    /// The axis along which the boxes stand in a line; without one they fill a cube.
    line: Option<usize>,
    /// Whether every tenth box is a child of the one before it.
    children: bool,
    /// How many static boxes fill a cube; the moving ones are then spread evenly among them.
    still: u32,
    /// Whether one more box is as large as the world.
    giant: bool,
    /// Whether to move through the plain getters and setters instead of the SDK's mirror.
    plain: bool,
}

#[derive(Default, Serialize)]
pub struct Mover {
    velocity: Vec3,
    #[serde(skip)]
    home: Vec3,
    #[serde(skip)]
    plain: bool,
}

impl Behaviour<Testbed> for Mover {
    fn update(&mut self, me: Entity, _game: &mut Testbed) {
        let from = if self.plain {
            plain::position(me.id()).into()
        } else {
            me.position()
        };
        let to = from + self.velocity * dt();
        if (to - self.home).abs().max_element() > ROAMING {
            self.velocity = -self.velocity;
        }
        if self.plain {
            plain::set_position(me.id(), to.into())
        } else {
            me.set_position(to)
        }
    }
}

pub fn spawn() -> Result {
    let Settings {
        count,
        line,
        children,
        still,
        giant,
        plain,
    } = saves::read("swarm")?.unwrap_or_default();
    let add = |home: Vec3, size: f32, parent: Option<Entity>| {
        let velocity = Vec3::from_array([(); 3].map(|()| random::range(-1.0, 1.0)));
        let mut spawn = Spawn::new("mover")
            .model("cube")
            .at(home)
            .scale(Vec3::splat(size));
        if let Some(parent) = parent {
            spawn = spawn.parent(parent);
        }
        let entity = spawn.spawn();
        entity.with(|mover: &mut Mover| {
            *mover = Mover {
                velocity,
                home,
                plain,
            }
        });
        entity
    };
    let (side, still_side) = (cube_side(count), cube_side(still));
    let stride = still_side.saturating_sub(2) / (side.max(2) - 1);
    let mut last: Option<Entity> = None;
    for index in 0..count {
        let cell = match line {
            Some(axis) => Vec3::AXES[axis] * index as f32,
            None if still > 0 => cell(index, side) * stride as f32 + 0.5,
            None => cell(index, side),
        };
        let parent = last.filter(|_| children && index % 10 == 9);
        let origin = parent.map_or(Vec3::ZERO, Entity::position);
        last = Some(add(cell * SPACING - origin, 1.0, parent));
    }
    for index in 0..still {
        let home = cell(index, still_side) * SPACING;
        Spawn::new("static").model("cube").at(home).spawn();
    }
    if giant {
        add(Vec3::ZERO, 1e6, None);
    }
    Ok(())
}

/// The side of the smallest cube of at least `count` cells.
fn cube_side(count: u32) -> u32 {
    f64::from(count).cbrt().ceil() as u32
}

fn cell(index: u32, side: u32) -> Vec3 {
    vec3(
        (index % side) as f32,
        (index / side % side) as f32,
        (index / side / side) as f32,
    )
}
