//! A ray at one model, in that model's space.

use std::sync::Arc;

use vitrine_assets::ray::{Hit, Ray};
use vitrine_assets::{Mesh, Mix, Model, Pose, PosedPart, Rig};
use vitrine_format::Aabb;
use vitrine_world::Entity;

use crate::cost;
use crate::fault::Fault;
use crate::fuel::Fuel;
use crate::pose::PoseTime;

type Found = Result<Option<Hit>, Fault>;

pub fn at_rest(model: &Model, ray: &Ray, fuel: Fuel) -> Found {
    fuel.charge_each(model.parts.len(), cost::ITEM)?;
    let nearer = |best, mesh| Ok(Hit::nearer(best, at_mesh(mesh, ray, fuel)?));
    model
        .parts
        .iter()
        .map(|part| &*part.mesh)
        .try_fold(None, nearer)
}

fn at_mesh(mesh: &Mesh, ray: &Ray, fuel: Fuel) -> Found {
    if ray.enters(&mesh.bounds).is_none() {
        return Ok(None);
    }
    fuel.charge(cost::CALL + (mesh.indices.len() / 3) as u64 * cost::RAY_TRIANGLE)?;
    let cast = ray.cast(mesh);
    fuel.charge_each(cast.crossed, cost::RAY_TEST)?;
    Ok(cast.hit)
}

/// In the pose that `entity` gives it, without its hidden nodes.
pub fn at_posed(
    (model, rig): (&Model, &Arc<Rig>),
    entity: Entity,
    now: PoseTime,
    ray: &Ray,
    fuel: Fuel,
) -> Found {
    // Otherwise each ray would pose a whole crowd. A platform or a door may travel, and is cheap.
    if rig.is_skinned() && ray.enters(&surroundings(model.bounds)).is_none() {
        return Ok(None);
    }
    fuel.charge(cost::of_posing(entity))?;
    let mut mix = Mix::default();
    now.mix(rig, entity, &mut mix);
    fuel.charge(rig.work_to_pose(&mix) * cost::POSE_STEP)?;
    let mut pose = Pose::default();
    pose.set(rig, &mix);
    let nearer = |best, part| Ok(Hit::nearer(best, at_part(part, ray, fuel)?));
    pose.parts().try_fold(None, nearer)
}

/// A box, grown each way by its longest side.
fn surroundings(Aabb { min, max }: Aabb) -> Aabb {
    let longest = (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f32::max);
    Aabb {
        min: min.map(|value| value - longest),
        max: max.map(|value| value + longest),
    }
}

fn at_part(part: PosedPart, ray: &Ray, fuel: Fuel) -> Found {
    let mesh = &part.part.mesh;
    if part.deformation.is_none() {
        let Some(ray) = ray.within(&part.matrix) else {
            return Ok(None);
        };
        return Ok(at_mesh(mesh, &ray, fuel)?.map(|hit| hit.turned(&part.matrix)));
    }
    if ray.enters(&part.bounds).is_none() {
        return Ok(None);
    }
    let triangles = mesh.indices.as_chunks::<3>().0;
    fuel.charge_each(
        mesh.positions.len(),
        (1 + part.weights.len() as u64) * cost::RAY_VERTEX,
    )?;
    fuel.charge_each(triangles.len(), cost::RAY_TEST)?;
    let positions: Vec<_> = part.positions().collect();
    let corners = |indices: &[u32; 3]| indices.map(|index| positions[index as usize]);
    Ok(ray.first_of(triangles.iter().map(corners)))
}
