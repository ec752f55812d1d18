//! How the parts of a model follow its nodes.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use crate::{
    Mesh, Part,
    transform::Transform,
    vector::{self, Vector},
};

/// Four joints that hold a vertex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// Indices into a [posed part's](super::PosedPart::joints), valid even where the weight is 0.
    pub joints: [u16; 4],
    /// Heaviest first. All of a vertex's add up to 1.
    pub weights: [f32; 4],
}

/// What is added to a mesh at a weight of 1. Each list has a finite entry for each vertex.
#[derive(Clone, Debug, PartialEq)]
pub struct MorphTarget {
    /// For the positions.
    pub positions: Vec<[f32; 3]>,
    /// For the normals.
    pub normals: Vec<[f32; 3]>,
}

/// How a mesh's vertices are morphed, and then skinned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deformation {
    /// The influences of each vertex: 0, 1 or 2.
    pub sets: usize,
    /// `sets` for each vertex in turn.
    pub influences: Vec<Influence>,
    /// Its morph targets.
    pub targets: Vec<MorphTarget>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Joint {
    pub node: usize,
    /// From the mesh's space to the node's.
    pub inverse: Transform,
}

#[derive(Debug, PartialEq)]
pub(crate) struct RigPart {
    /// In the model's space if it never moves, and otherwise as its file stores it.
    pub part: Part,
    pub node: usize,
    pub movement: Option<Movement>,
}

impl RigPart {
    pub fn new(part: Part, node: usize, movement: Option<Movement>) -> Self {
        Self {
            part,
            node,
            movement,
        }
    }

    /// The steps to find its bounds.
    pub fn work(&self) -> u64 {
        let steps = |it: &Movement| it.held.len() + it.morph_reach.len();
        1 + self.movement.as_ref().map_or(0, steps) as u64
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Movement {
    pub deformation: Option<Arc<Deformation>>,
    /// Among the rig's. Without any, it follows its node.
    pub joints: Range<usize>,
    /// The least and greatest corner of the vertices that each of them holds. A posed vertex is a
    /// mean of where its joints put it, so it stays within the box round these, once they are posed.
    pub held: Vec<(usize, (Vector, Vector))>,
    /// The furthest that each morph target moves a vertex, along each axis.
    pub morph_reach: Vec<Vector>,
}

impl Movement {
    pub fn new(mesh: &Mesh, deformation: Deformation, joints: Range<usize>) -> Self {
        let mut held = BTreeMap::new();
        let influences = deformation.influences.chunks(deformation.sets.max(1));
        for (position, influences) in mesh.positions.iter().zip(influences) {
            let point = position.map(f64::from);
            for joint in influences.iter().flat_map(|it| it.joints) {
                let (min, max) = held.entry(usize::from(joint)).or_insert((point, point));
                (*min, *max) = vector::extremes([*min, *max, point]);
            }
        }
        let reach = |target: &MorphTarget| {
            let moves = target.positions.iter();
            vector::extremes(moves.map(|by| by.map(|along| along.abs().into()))).1
        };
        let is_rigid = deformation == Deformation::default();
        Self {
            morph_reach: deformation.targets.iter().map(reach).collect(),
            deformation: (!is_rigid).then(|| Arc::new(deformation)),
            joints,
            held: held.into_iter().collect(),
        }
    }
}
