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

    /// This start, with whichever of a scene, a world and a cell is given. `None` if a cell is
    /// given for a run that begins in a scene.
    pub fn moved(
        self,
        scene: Option<&str>,
        world: Option<&str>,
        at: Option<[i32; 2]>,
    ) -> Option<Self> {
        let start = match (scene, world) {
            (Some(scene), _) => self.in_scene(scene),
            (None, Some(world)) => self.in_world(world, [0, 0]),
            (None, None) => self,
        };
        match at {
            Some(at) => start.world.is_some().then_some(Self { at, ..start }),
            None => Some(start),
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
