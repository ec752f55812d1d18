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
        giant,
        plain,
    } = saves::read("swarm")?.unwrap_or_default();
    let side = f64::from(count).cbrt().ceil() as u32;
    let add = |home: Vec3, size: f32| {
        let velocity = Vec3::from_array([(); 3].map(|()| random::range(-1.0, 1.0)));
        let entity = Spawn::new("mover")
            .model("cube")
            .at(home)
            .scale(Vec3::splat(size))
            .spawn();
        entity.with(|mover: &mut Mover| {
            *mover = Mover {
                velocity,
                home,
                plain,
            }
        });
    };
    for index in 0..count {
        let cell = match line {
            Some(axis) => Vec3::AXES[axis] * index as f32,
            None => vec3(
                (index % side) as f32,
                (index / side % side) as f32,
                (index / side / side) as f32,
            ),
        };
        add(cell * SPACING, 1.0);
    }
    if giant {
        add(Vec3::ZERO, 1e6);
    }
    Ok(())
}
