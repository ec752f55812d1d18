//! The testbed's scene `swarm`, as a run and as plain numbers for those who play it natively.

use std::array::from_fn;

use vitrine_host::world::Rng;
use vitrine_host::{Game, Run, Start};

use crate::Result;

/// At the default tick rate, which the testbed keeps.
pub const DT: f32 = 1.0 / 20.0;
pub const ROAMING: f32 = 1.0;
const SPACING: f32 = 2.0;

/// Starts the scene with these JSON fields as its settings.
pub fn start(game: &Game, settings: &str) -> Result<Run> {
    Ok(game.start(&Start {
        scene: "swarm".into(),
        saves: [("swarm".into(), format!("{{{settings}}}"))].into(),
        ..game.default_start()
    })?)
}

pub struct Mover {
    /// An index.
    pub parent: Option<u32>,
    pub home: [f32; 3],
    pub position: [f32; 3],
    pub velocity: [f32; 3],
}

impl Mover {
    pub fn update(&mut self) {
        self.position = from_fn(|axis| self.position[axis] + self.velocity[axis] * DT);
        if (0..3).any(|axis| (self.position[axis] - self.home[axis]).abs() > ROAMING) {
            self.velocity = self.velocity.map(|speed| -speed);
        }
    }
}

/// What the scene spawns for the settings `count` and `children`.
pub fn movers(count: u32, children: bool, seed: u64) -> Vec<Mover> {
    let side = f64::from(count).cbrt().ceil() as u32;
    let place = |index: u32| {
        [index % side, index / side % side, index / side / side].map(|cell| cell as f32 * SPACING)
    };
    let mut rng = Rng::new(seed);
    let mover = |index: u32| {
        let parent = (children && index % 10 == 9).then(|| index - 1);
        let origin = parent.map_or([0.0; 3], place);
        let home = from_fn(|axis| place(index)[axis] - origin[axis]);
        Mover {
            parent,
            home,
            position: home,
            velocity: from_fn(|_| rng.range(-1.0, 1.0)),
        }
    };
    (0..count).map(mover).collect()
}
