//! What a pose is made of.

use super::skeleton::Node;

/// A clip at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// An index into the rig's clips.
    pub clip: usize,
    /// Before its first key and after its last, a clip stands still.
    pub seconds: f32,
}

/// Takes the pose so far some `share` of the way, from 0 to 1, to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// To a whole pose, in which what no clip moves is at rest.
    Fade {
        /// Without one, all is at rest.
        cue: Option<Cue>,
        /// A second clip, and its share of that pose.
        blend: Option<(Cue, f32)>,
        /// How far.
        share: f32,
    },
    /// To a clip, in only what that clip moves.
    Layer {
        /// The clip.
        cue: Cue,
        /// It moves only this node and its descendants.
        node: Option<usize>,
        /// How far.
        share: f32,
    },
}

/// How to pose a rig. The default leaves it at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    /// They are taken in order, from the rest pose.
    pub steps: Vec<Step>,
    /// The nodes whose parts are left out, with their descendants'.
    pub hidden: Vec<usize>,
}

impl Mix {
    /// One clip alone.
    pub fn of(cue: Cue) -> Self {
        Self {
            steps: vec![Step::Fade {
                cue: Some(cue),
                blend: None,
                share: 1.0,
            }],
            hidden: Vec::new(),
        }
    }

    /// How many clips it samples, at most.
    pub(super) fn cues(&self) -> u64 {
        let blends = |step: &Step| matches!(step, Step::Fade { blend: Some(_), .. });
        self.steps.iter().map(|it| 1 + u64::from(blends(it))).sum()
    }

    /// Mixes one value of the node `at`. `sample` changes in a value what a clip moves.
    pub(super) fn fold<T: Copy>(
        &self,
        nodes: &[Node],
        at: usize,
        rest: T,
        sample: impl Fn(Cue, T) -> T,
        mix: impl Fn(T, T, f64) -> T,
    ) -> T {
        let toward = |from: T, to: T, share: f32| match share {
            ..=0.0 => from,
            1.0.. => to,
            _ => mix(from, to, share.into()),
        };
        self.steps.iter().fold(rest, |value, step| match *step {
            Step::Fade { cue, blend, share } => {
                let mut to = cue.map_or(rest, |cue| sample(cue, rest));
                if let Some((second, its_share)) = blend {
                    to = toward(to, sample(second, rest), its_share);
                }
                toward(value, to, share)
            }
            Step::Layer { cue, node, share } => {
                if node.is_some_and(|root| !(root..nodes[root].end).contains(&at)) {
                    return value;
                }
                toward(value, sample(cue, value), share)
            }
        })
    }
}
