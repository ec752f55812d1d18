//! How a run begins.

use std::collections::BTreeMap;

use vitrine_format::{InvariantSpec, Scenario};

/// With the game and the input, this decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The first scene. It must be empty if there is a [`world`](Self::world).
    pub scene: String,
    /// The streamed world to begin in, in place of a scene.
    pub world: Option<String>,
    /// The x and z of the world's start cell.
    pub at: [i32; 2],
    /// Seeds the generator.
    pub seed: u64,
    /// Checked after every tick. Their violations are events of the trace.
    pub invariants: Vec<InvariantSpec>,
    /// The saves that the run begins with, as JSON by name.
    pub saves: BTreeMap<String, String>,
}

impl Start {
    /// This start, in a scene.
    #[must_use]
    pub fn in_scene(self, name: &str) -> Self {
        Self {
            scene: name.into(),
            world: None,
            at: [0, 0],
            ..self
        }
    }

    /// This start, at a cell of a world.
    #[must_use]
    pub fn in_world(self, name: &str, at: [i32; 2]) -> Self {
        Self {
            scene: String::new(),
            world: Some(name.into()),
            at,
            ..self
        }
    }

    /// A scenario that begins in this way and has no input.
    pub fn scenario(&self, ticks: u64) -> Scenario {
        Scenario {
            world: self.world.clone(),
            at: self.at,
            invariants: self.invariants.clone(),
            saves: self.saves.clone(),
            ..Scenario::new(self.scene.clone(), self.seed, ticks)
        }
    }
}
