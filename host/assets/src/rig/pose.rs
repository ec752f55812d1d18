//! A rig at one moment.

use std::{array::from_fn, sync::Arc};

use vitrine_format::Aabb;

use super::{
    Affine, Rig,
    mix::Mix,
    part::{Deformation, Movement, RigPart},
};
use crate::{
    Part,
    mesh::bounds_of,
    transform::Transform,
    vector::{self, Vector},
};

/// Where every part of a model is. It keeps its buffers from one use to the next.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    rig: Option<Arc<Rig>>,
    /// From each node's space to the model's.
    places: Vec<Transform>,
    is_hidden: Vec<bool>,
    weights: Vec<f32>,
    joints: Vec<Affine>,
    /// Each part that is shown, with its matrix and bounds.
    shown: Vec<(usize, Affine, Aabb)>,
}

/// A part of a posed model. Its vertices are morphed, then skinned, then moved by the matrix.
#[derive(Clone, Copy, Debug)]
pub struct PosedPart<'a> {
    /// Its mesh and material.
    pub part: &'a Part,
    /// Without one, the matrix alone places it.
    pub deformation: Option<&'a Arc<Deformation>>,
    /// Into the model's space.
    pub matrix: Affine,
    /// What its influences name. Parts of one skin share the slice.
    pub joints: &'a [Affine],
    /// One for each of its morph targets.
    pub weights: &'a [f32],
    /// A box in the model's space that holds it, with room to spare.
    pub bounds: Aabb,
}

impl Pose {
    /// Poses `rig`, whose clips and nodes are those that `mix` names.
    pub fn set(&mut self, rig: &Arc<Rig>, mix: &Mix) {
        self.rig = Some(rig.clone());
        self.places.clear();
        self.weights.clear();
        self.is_hidden.clear();
        self.is_hidden.resize(rig.nodes().len(), false);
        for &node in &mix.hidden {
            self.is_hidden[node] = true;
        }
        for (at, node) in rig.nodes().iter().enumerate() {
            let above = node
                .parent
                .map_or(Transform::IDENTITY, |it| self.places[it]);
            self.places.push(above.then(&rig.transform(at, mix)));
            self.is_hidden[at] |= node.parent.is_some_and(|it| self.is_hidden[it]);
            let targets = 0..node.morph_targets();
            (self.weights).extend(targets.map(|target| rig.weight(at, target, mix)));
        }
        self.joints.clear();
        let joints = rig.joints.iter();
        (self.joints).extend(joints.map(|it| self.places[it.node].then(&it.inverse).rows()));
        self.shown.clear();
        for (index, part) in rig.parts.iter().enumerate() {
            if !self.is_hidden[part.node] {
                let (matrix, bounds) = self.placing(rig, part);
                self.shown.push((index, matrix, bounds));
            }
        }
    }

    fn placing(&self, rig: &Rig, part: &RigPart) -> (Affine, Aabb) {
        let unmoved = Transform::IDENTITY.rows();
        let Aabb { min, max } = part.part.mesh.bounds;
        let Some(movement) = &part.movement else {
            return (unmoved, Aabb { min, max });
        };
        let weights = &self.weights[rig.nodes()[part.node].weights.clone()];
        let morphs = movement.morph_reach.iter().zip(weights);
        let slack = morphs.fold([0.0; 3], |sum, (reach, weight)| {
            vector::add(sum, vector::scale(*reach, weight.abs().into()))
        });
        if movement.joints.is_empty() {
            let matrix = self.places[part.node].rows();
            let corners = (min.map(f64::from), max.map(f64::from));
            let corners = placed_box(&matrix, corners, slack);
            return (matrix, bounds_of(corners.into_iter()));
        }
        let joints = &self.joints[movement.joints.clone()];
        let held = movement.held.iter();
        let corners = held.flat_map(|&(joint, corners)| placed_box(&joints[joint], corners, slack));
        (unmoved, bounds_of(corners))
    }

    /// The parts that are not hidden.
    pub fn parts(&self) -> impl Iterator<Item = PosedPart<'_>> {
        self.rig.iter().flat_map(move |rig| {
            self.shown.iter().map(move |&(index, matrix, bounds)| {
                let RigPart {
                    part,
                    node,
                    movement,
                } = &rig.parts[index];
                let movement = movement.as_ref();
                let targets = movement.map_or(0, |it| it.morph_reach.len());
                let joints = |it: &Movement| &self.joints[it.joints.clone()];
                PosedPart {
                    part,
                    deformation: movement.and_then(|it| it.deformation.as_ref()),
                    matrix,
                    joints: movement.map_or(&[], joints),
                    weights: &self.weights[rig.nodes()[*node].weights.start..][..targets],
                    bounds,
                }
            })
        })
    }

    /// A box in the model's space that holds every part that is shown, with room to spare.
    pub fn bounds(&self) -> Aabb {
        bounds_of(self.shown.iter().flat_map(|(_, _, it)| [it.min, it.max]))
    }

    /// The least such box. It takes a look at every vertex.
    pub fn exact_bounds(&self) -> Aabb {
        bounds_of(self.parts().flat_map(PosedPart::positions))
    }

    /// From a node's space to the model's.
    pub fn place(&self, node: usize) -> Affine {
        self.places[node].rows()
    }
}

impl<'a> PosedPart<'a> {
    /// Where each of its vertices is, in the model's space.
    pub fn positions(self) -> impl Iterator<Item = [f32; 3]> + 'a {
        let vertices = self.part.mesh.positions.iter().enumerate();
        vertices.map(move |(vertex, stored)| {
            let mut point = stored.map(f64::from);
            if let Some(deformation) = self.deformation {
                point = self.deform(deformation, vertex, point);
            }
            finite(moved(&self.matrix, point))
        })
    }

    fn deform(&self, deformation: &Deformation, vertex: usize, mut point: Vector) -> Vector {
        let add = |sum, by: Vector, weight: f32| vector::add(sum, vector::scale(by, weight.into()));
        for (target, &weight) in deformation.targets.iter().zip(self.weights) {
            point = add(point, target.positions[vertex].map(f64::from), weight);
        }
        if deformation.sets == 0 {
            return point;
        }
        let influences = &deformation.influences[vertex * deformation.sets..][..deformation.sets];
        let holders = (influences.iter()).flat_map(|it| it.joints.into_iter().zip(it.weights));
        holders.fold([0.0; 3], |sum, (joint, weight)| {
            add(sum, moved(&self.joints[usize::from(joint)], point), weight)
        })
    }
}

fn moved(matrix: &Affine, point: Vector) -> Vector {
    matrix.map(|[x, y, z, w]| vector::dot([x, y, z].map(f64::from), point) + f64::from(w))
}

fn finite(point: Vector) -> [f32; 3] {
    vector::narrow(point).map(|value| value.clamp(f32::MIN, f32::MAX))
}

/// The least and greatest corner round a box that has grown by `slack` and then been moved.
fn placed_box(matrix: &Affine, (min, max): (Vector, Vector), slack: Vector) -> [[f32; 3]; 2] {
    let center = moved(matrix, vector::scale(vector::add(min, max), 0.5));
    let half: Vector = from_fn(|axis| (max[axis] - min[axis]) * 0.5 + slack[axis]);
    let reach = matrix.map(|[x, y, z, _]| vector::dot([x, y, z].map(|it| it.abs().into()), half));
    [vector::sub(center, reach), vector::add(center, reach)].map(finite)
}
