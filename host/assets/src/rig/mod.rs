//! The nodes of an imported model, the clips that move them, and the poses that result.
//!
//! A run can read a node's place, so this arithmetic is frozen; `docs/spec/poses.md` states it.

mod clip;
mod curve;
mod mix;
mod names;
mod part;
mod pose;
mod skeleton;

use std::{collections::BTreeMap, sync::Arc};

use crate::{Material, transform::Transform};

pub(crate) use self::{
    clip::Channels,
    curve::{Curve, Interpolation},
    names::Names,
    part::{Joint, Movement, RigPart},
    skeleton::{Local, Skeleton},
};
pub use self::{
    clip::ModelClip,
    mix::{Cue, Mix, Step},
    part::{Deformation, Influence, MorphTarget},
    pose::{Pose, PosedPart},
    skeleton::Node,
};

/// The top three rows of an affine matrix.
pub type Affine = [[f32; 4]; 3];

/// What a model needs to be posed.
#[derive(Debug, PartialEq)]
pub struct Rig {
    skeleton: Skeleton,
    clips: Vec<ModelClip>,
    parts: Vec<RigPart>,
    joints: Vec<Joint>,
    materials: Vec<(Arc<str>, Arc<Material>)>,
    node_indices: BTreeMap<Arc<str>, usize>,
    clip_indices: BTreeMap<Arc<str>, usize>,
    /// The steps of a pose that do not depend on what is mixed.
    fixed_work: u64,
}

impl Rig {
    pub(crate) fn new(
        mut skeleton: Skeleton,
        clips: Vec<ModelClip>,
        (parts, joints): (Vec<RigPart>, Vec<Joint>),
        materials: Vec<(Arc<str>, Arc<Material>)>,
    ) -> Self {
        skeleton.find_ends();
        let node_names = skeleton.nodes.iter().map(|it| it.name.clone());
        let clip_names = clips.iter().map(|it| it.name.clone());
        Self {
            node_indices: node_names.zip(0..).collect(),
            clip_indices: clip_names.zip(0..).collect(),
            fixed_work: joints.len() as u64 + parts.iter().map(RigPart::work).sum::<u64>(),
            skeleton,
            clips,
            parts,
            joints,
            materials,
        }
    }

    /// Its nodes, each followed by its descendants.
    pub fn nodes(&self) -> &[Node] {
        &self.skeleton.nodes
    }

    /// Its clips, in the file's order.
    pub fn clips(&self) -> &[ModelClip] {
        &self.clips
    }

    /// Whether it has a skin.
    pub fn is_skinned(&self) -> bool {
        !self.joints.is_empty()
    }

    /// The names of its nodes, in order.
    pub fn node_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.nodes().iter().map(|node| &*node.name)
    }

    /// The names of its clips, in order.
    pub fn clip_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.clips.iter().map(|clip| &*clip.name)
    }

    /// The materials that its parts use, with their names, in the file's order.
    pub fn materials(&self) -> &[(Arc<str>, Arc<Material>)] {
        &self.materials
    }

    /// The node of each of the model's parts.
    pub fn part_nodes(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().map(|part| part.node)
    }

    /// The index of the node called `name`.
    pub fn find_node(&self, name: &str) -> Option<usize> {
        self.node_indices.get(name).copied()
    }

    /// The index of the clip called `name`.
    pub fn find_clip(&self, name: &str) -> Option<usize> {
        self.clip_indices.get(name).copied()
    }

    /// From a node's space to the model's. It samples only that node and its ancestors.
    pub fn place(&self, node: usize, mix: &Mix) -> Affine {
        let nodes = self.nodes();
        let lineage: Vec<_> = std::iter::successors(Some(node), |&it| nodes[it].parent).collect();
        let from_the_root = lineage.iter().rev().map(|&it| self.transform(it, mix));
        let place = from_the_root.fold(Transform::IDENTITY, |above, own| above.then(&own));
        place.rows()
    }

    /// The steps that [`place`](Self::place) takes. A step is one node in one clip, or less.
    pub fn work_to_place(&self, node: usize, mix: &Mix) -> u64 {
        (self.nodes()[node].depth as u64 + 1) * (mix.cues() + 1)
    }

    /// The steps that [`Pose::set`] takes.
    pub fn work_to_pose(&self, mix: &Mix) -> u64 {
        let values = self.nodes().len() + self.skeleton.weights.len();
        values as u64 * (mix.cues() + 1) + self.fixed_work + mix.hidden.len() as u64
    }

    /// From a node's space to its parent's.
    fn transform(&self, at: usize, mix: &Mix) -> Transform {
        let node = &self.nodes()[at];
        let sample = |cue: Cue, local| self.clips[cue.clip].local(at, cue.seconds, local);
        let mixed = || mix.fold(self.nodes(), at, node.rest, sample, Local::mixed);
        node.matrix.unwrap_or_else(|| mixed().transform())
    }

    /// The weight of one of a node's morph targets.
    fn weight(&self, at: usize, target: usize, mix: &Mix) -> f32 {
        let rest = self.skeleton.weights[self.nodes()[at].weights.start + target];
        let sample = |cue: Cue, weight| {
            let sampled = self.clips[cue.clip].weight(at, target, cue.seconds);
            sampled.unwrap_or(weight)
        };
        let weight = mix.fold(self.nodes(), at, rest.into(), sample, curve::lerp);
        (weight as f32).clamp(f32::MIN, f32::MAX)
    }
}
