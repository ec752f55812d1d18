//! How the vertices of a primitive follow joints and morph targets.

use gltf_json::{accessor::Type, mesh::Primitive};

use super::{
    accessor::Accessor,
    document::Document,
    pose::{holders, influences},
    primitive::Stored,
};
use crate::{
    budget::Budget,
    rig::{Deformation, Influence, MorphTarget},
    vector::narrow,
};

/// A vertex keeps this many of its joints, the heaviest.
const MOST_HOLDERS: usize = 8;
const STEPS_PER_SET: u64 = 64;
const STEPS_PER_TARGET: u64 = 256;
const TARGET_BYTES: u64 = 128;

/// Fills in the influences for a skin of `joints` joints. A vertex that none of them holds names
/// the joint after the last.
pub(super) fn add_influences(
    deformation: &mut Deformation,
    (document, primitive, stored): (&Document<'_>, &Primitive, &Stored),
    joints: u16,
    budget: &mut Budget,
) -> Result<(), String> {
    let sets = influences(document, primitive, stored.count)?;
    let vertices = stored.vertices.len() as u64;
    let steps = sets.iter().flatten().map(|it| it.steps() + STEPS_PER_SET);
    budget.work(vertices * steps.sum::<u64>())?;
    deformation.sets = sets.len().clamp(1, MOST_HOLDERS / 4);
    budget.take_bytes(vertices * (deformation.sets * size_of::<Influence>()) as u64)?;
    (deformation.influences).reserve_exact(stored.vertices.len() * deformation.sets);
    let mut held = Vec::new();
    for &vertex in &stored.vertices {
        held.clear();
        for holder in holders(&sets, vertex as usize, joints.into()) {
            held.push(holder?);
        }
        held.sort_by(|a, b| b.1.total_cmp(&a.1));
        held.truncate(MOST_HOLDERS);
        if held.is_empty() {
            held.push((joints.into(), 1.0));
        }
        let total: f64 = held.iter().map(|(_, weight)| weight).sum();
        if !total.is_finite() {
            return Err(format!("the weights of vertex {vertex} are not finite"));
        }
        held.resize(4 * deformation.sets, (held[0].0, 0.0));
        let fours = held.as_chunks::<4>().0.iter();
        deformation.influences.extend(fours.map(|four| Influence {
            joints: four.map(|(joint, _)| joint as u16),
            weights: four.map(|(_, weight)| (weight / total) as f32),
        }));
    }
    Ok(())
}

/// Fills in the morph targets.
pub(super) fn add_targets(
    deformation: &mut Deformation,
    (document, primitive, stored): (&Document<'_>, &Primitive, &Stored),
    budget: &mut Budget,
) -> Result<(), String> {
    let vertices = stored.vertices.len() as u64;
    for (at, target) in primitive.targets.iter().flatten().enumerate() {
        budget.work(STEPS_PER_TARGET)?;
        budget.take_bytes(TARGET_BYTES + 24 * vertices)?;
        let mut moves = |index: Option<_>| {
            let open = |index| Accessor::of_vertices(document, index, Type::Vec3, stored.count);
            let Some(accessor) = index.map(open).transpose()? else {
                return Ok(vec![[0.0; 3]; stored.vertices.len()]);
            };
            budget.work(vertices * (accessor.steps() + 4))?;
            let read = |&vertex: &u32| narrow(accessor.get::<3>(vertex as usize));
            let moves: Vec<_> = stored.vertices.iter().map(read).collect();
            if !moves.as_flattened().iter().all(|it| it.is_finite()) {
                return Err(format!("targets[{at}] has a number that is not finite"));
            }
            Ok(moves)
        };
        deformation.targets.push(MorphTarget {
            positions: moves(target.positions)?,
            normals: moves(target.normals)?,
        });
    }
    Ok(())
}
