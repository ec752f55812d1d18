//! What poses an entity's model, beyond the name of its clip. Times are in ticks of the clock.

use std::sync::Arc;

use crate::entities::Clip;
use crate::transform::Matrix;

/// A second clip that keeps in step with the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Blend {
    /// Its name.
    pub clip: Arc<str>,
    /// Its share of the pose, from 0 to 1.
    pub weight: f32,
    /// How many times faster the first clip then plays.
    pub pace: f32,
}

/// How a model's clip is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manner {
    /// Whether it holds its last pose, instead of looping.
    pub is_once: bool,
    /// What is mixed into it.
    pub blend: Option<Blend>,
}

/// A clip as it plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    /// The clip, and how far it has come.
    pub clip: Clip,
    /// With the pace of its blend.
    pub speed: f32,
    /// How it is played.
    pub manner: Manner,
}

impl Playback {
    /// How far it has come at a time on the clock, in ticks at a speed of 1.
    pub fn ticks_at(&self, clock: f64) -> f64 {
        let passed = (clock - self.clip.began as f64).max(0.0);
        self.clip.played + passed * f64::from(self.speed)
    }
}

/// A rise from 0 to 1 between two times on the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// When it leaves 0.
    pub start: f64,
    /// When it reaches 1; not before `start`.
    pub end: f64,
}

impl Ramp {
    /// Its height at a time on the clock.
    pub fn at(self, clock: f64) -> f64 {
        if clock >= self.end {
            1.0
        } else if clock <= self.start {
            0.0
        } else {
            (clock - self.start) / (self.end - self.start)
        }
    }
}

/// What was playing before another clip began.
#[derive(Clone, Debug, PartialEq)]
pub struct Fade {
    /// Without one, the model was at rest.
    pub from: Option<Playback>,
    /// The share of what followed it.
    pub ramp: Ramp,
}

/// A clip that is played over the entity's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// It moves only this node and its descendants.
    pub node: Option<Arc<str>>,
    /// It has no blend.
    pub playback: Playback,
    /// Its greatest share of the pose, from 0 to 1.
    pub weight: f32,
    /// How it fades in.
    pub rise: Ramp,
    /// How it fades out.
    pub fall: Option<Ramp>,
    /// Whether it was stopped or replaced, and did not merely end.
    pub is_stopped: bool,
}

impl Layer {
    /// Its share of the pose at a time on the clock.
    pub fn share_at(&self, clock: f64) -> f32 {
        let left = 1.0 - self.fall.map_or(0.0, |fall| fall.at(clock));
        (f64::from(self.weight) * self.rise.at(clock) * left) as f32
    }

    /// Whether nothing is left of it at a time on the clock.
    pub fn is_over(&self, clock: f64) -> bool {
        self.fall.is_some_and(|fall| clock >= fall.end)
    }

    /// Fades it out from the share that it has at the start of `ramp`, unless it is over sooner.
    pub(crate) fn stop(&mut self, ramp: Ramp) {
        self.is_stopped = true;
        if !self.is_over(ramp.end) {
            self.weight = self.share_at(ramp.start);
            self.rise.end = self.rise.start;
            self.fall = Some(ramp);
        }
    }
}

/// The node of its parent's model that an entity hangs on.
#[derive(Clone, Debug, PartialEq)]
pub struct Mount {
    /// Its name.
    pub node: Arc<str>,
    /// From its space to the parent's, at the last tick's end. It is finite.
    pub matrix: Matrix,
}

impl Mount {
    /// The matrix of a node that has not been placed, or that the parent lacks.
    pub const UNPLACED: Matrix = [
        [1.0, 0.0, 0.0, 0.0],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 1.0, 0.0],
    ];

    pub(crate) fn new(node: Arc<str>) -> Self {
        Self {
            node,
            matrix: Self::UNPLACED,
        }
    }
}

/// Kept apart from an entity's record, so that other entities pay nothing for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Posing {
    /// That of the entity's clip.
    pub manner: Manner,
    /// Oldest first.
    pub fades: Vec<Fade>,
    /// Oldest first.
    pub layers: Vec<Layer>,
    /// The nodes that are not drawn, sorted.
    pub hidden: Vec<Arc<str>>,
    /// What it hangs on.
    pub mount: Option<Mount>,
}

impl Posing {
    /// Of more fades at once, the oldest are cut short.
    pub const MOST_FADES: usize = 4;
    /// Likewise for layers.
    pub const MOST_LAYERS: usize = 8;

    /// Nothing, if it is the default.
    pub(crate) fn shared(self) -> Option<Arc<Self>> {
        (self != Self::default()).then(|| Arc::new(self))
    }

    /// The layer on a node that has neither ended nor been stopped.
    pub fn layer_on(&self, node: Option<&str>, clock: f64) -> Option<&Layer> {
        let is_playing = |it: &&Layer| !it.is_stopped && !it.is_over(clock);
        let mut playing = self.layers.iter().filter(is_playing);
        playing.find(|layer| layer.node.as_deref() == node)
    }

    /// Its fades, layers and hidden nodes, and 1.
    pub fn size(&self) -> usize {
        1 + self.fades.len() + self.layers.len() + self.hidden.len()
    }

    /// No less than its memory, with copies of its names.
    pub(crate) fn held_bytes(&self) -> u64 {
        Self::bytes_for(self.fades.len() + self.layers.len(), self.hidden.len())
    }

    pub(crate) fn bytes_for(clips: usize, hidden: usize) -> u64 {
        512 + 768 * clips as u64 + 128 * hidden as u64
    }
}
