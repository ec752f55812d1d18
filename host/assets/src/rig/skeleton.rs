//! The nodes of a model, at rest.

use std::{ops::Range, sync::Arc};

use super::curve::{lerp, slerp, unit};
use crate::{transform::Transform, vector::Vector};

/// Where a node is, relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Local {
    pub position: Vector,
    pub rotation: [f64; 4],
    pub scale: Vector,
}

impl Local {
    pub fn transform(&self) -> Transform {
        Transform::from_parts(self.position, self.rotation, self.scale)
    }

    /// Goes a `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |a: Vector, b: Vector| [0, 1, 2].map(|axis| lerp(a[axis], b[axis], share));
        Self {
            position: mix(self.position, other.position),
            rotation: slerp(unit(self.rotation), unit(other.rotation), share),
            scale: mix(self.scale, other.scale),
        }
    }
}

/// A named place in a model: a bone, a mesh or a mere marker.
#[derive(Debug, PartialEq)]
pub struct Node {
    /// No other node of the model has it.
    pub name: Arc<str>,
    /// An earlier node.
    pub parent: Option<usize>,
    /// How many ancestors it has.
    pub(crate) depth: usize,
    /// The index after that of its last descendant.
    pub(crate) end: usize,
    pub(crate) rest: Local,
    /// Stands in for `rest`. No clip moves such a node.
    pub(crate) matrix: Option<Transform>,
    /// Those of its morph targets, among the skeleton's.
    pub(crate) weights: Range<usize>,
    /// Whether it is mirrored at rest, in the model's space.
    is_mirrored: bool,
}

impl Node {
    pub(crate) fn new(
        name: Arc<str>,
        parent: Option<usize>,
        rest: Local,
        matrix: Option<Transform>,
    ) -> Self {
        Self {
            name,
            parent,
            depth: 0,
            end: 0,
            rest,
            matrix,
            weights: 0..0,
            is_mirrored: matrix.unwrap_or_else(|| rest.transform()).mirrors(),
        }
    }

    /// How many morph targets its mesh has.
    pub fn morph_targets(&self) -> usize {
        self.weights.len()
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Skeleton {
    pub nodes: Vec<Node>,
    /// Those of all morph targets, at rest.
    pub weights: Vec<f32>,
}

impl Skeleton {
    /// Adds the next node of a walk that takes each before its descendants, and returns its index.
    pub fn add(&mut self, mut node: Node, weights: impl Iterator<Item = f32>) -> usize {
        let start = self.weights.len();
        self.weights.extend(weights);
        node.weights = start..self.weights.len();
        if let Some(parent) = node.parent.map(|index| &self.nodes[index]) {
            node.depth = parent.depth + 1;
            node.is_mirrored ^= parent.is_mirrored;
        }
        node.end = self.nodes.len() + 1;
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn is_mirrored(&self, node: usize) -> bool {
        self.nodes[node].is_mirrored
    }

    /// Once the last node is added.
    pub fn find_ends(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let Node { parent, end, .. } = self.nodes[index];
            if let Some(parent) = parent.map(|index| &mut self.nodes[index]) {
                parent.end = parent.end.max(end);
            }
        }
    }
}
