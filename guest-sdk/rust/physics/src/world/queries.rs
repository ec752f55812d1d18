//! Rays, swept shapes and overlaps.

use glam::Vec3;

use super::rapier::parry::query::{
    DefaultQueryDispatcher, PersistentQueryDispatcher, QueryDispatcher, ShapeCastOptions,
};
use super::rapier::prelude::{
    self as rapier, ColliderHandle, ContactManifold, Pose, QueryFilter, QueryPipeline, Ray,
    SharedShape, Vector,
};
use super::{World, space};
use crate::declaration::{Collider, Shape, group_bits};
use crate::error::{Cause, Error, bounded};
use crate::findings::{Filter, Hit};

impl World {
    /// The first collider that a ray, or else a shape, meets on its way between two points.
    pub fn cast(
        &mut self,
        [from, to]: [Vec3; 2],
        shape: Option<&Collider>,
        filter: Filter<u32>,
    ) -> Result<Option<Hit<u32, Vec3>>, Error> {
        self.catch_up()?;
        let start = space::vector(bounded("the start", from)?);
        let way = space::vector(bounded("the end", to)?) - start;
        let direction = way.try_normalize().unwrap_or(Vector::X);
        let probe = shape.map(|it| self.probe(start, it)).transpose()?;
        let found = self.search(filter, |queries| match probe {
            Some((pose, shape)) => {
                let options = ShapeCastOptions::with_max_time_of_impact(way.length());
                let (handle, hit) = queries.cast_shape(&pose, direction, &*shape, options)?;
                Some((handle, hit.witness1, hit.normal1, hit.time_of_impact))
            }
            None => {
                let ray = Ray::new(start, direction);
                let (handle, hit) = queries.cast_ray_and_get_normal(&ray, way.length(), true)?;
                let distance = hit.time_of_impact;
                let normal = if distance > 0.0 {
                    hit.normal
                } else {
                    Vector::ZERO
                };
                Some((handle, ray.point_at(distance), normal, distance))
            }
        })?;
        Ok(found.map(|(handle, point, normal, distance)| Hit {
            entity: self.rapier.colliders[handle].user_data as u32,
            point: space::vec3(point),
            normal: space::vec3(normal),
            distance,
        }))
    }

    /// The entities that a collider at a point would overlap, in id order.
    pub fn overlapping(
        &mut self,
        at: Vec3,
        shape: &Collider,
        filter: Filter<u32>,
    ) -> Result<Vec<u32>, Error> {
        self.catch_up()?;
        let (pose, shape) = self.probe(space::vector(bounded("the point", at)?), shape)?;
        let overlaps = |other: &&rapier::Collider| {
            let relative = pose.inv_mul(other.position());
            match DefaultQueryDispatcher.intersection_test(&relative, &*shape, other.shape()) {
                Ok(found) => found.intersecting,
                // parry has no such test for a terrain.
                Err(_) => distances(pose, &*shape, other, 0.0).next().is_some(),
            }
        };
        let mut ids: Vec<u32> = self.search(filter, |queries| {
            let near = queries.intersect_aabb_conservative(shape.compute_aabb(&pose));
            let found = near.map(|(_, collider)| collider).filter(overlaps);
            found.map(|it| it.user_data as u32).collect()
        })?;
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    fn probe(&mut self, at: Vector, collider: &Collider) -> Result<(Pose, SharedShape), Cause> {
        let hollow =
            || Cause::rule("cast or overlap a box, a ball, a capsule, a cylinder or a hull");
        if collider.shape.is_scenery() || matches!(collider.shape, Shape::Mesh(_)) {
            return Err(hollow());
        }
        collider.check(space::IS_3D)?;
        let piece = self
            .piece(None, collider, Vec3::ONE)
            .map_err(|cause| match cause {
                Cause::NoBounds => Cause::rule("the shape needs a size"),
                other => other,
            })?;
        let pose = Pose::from_translation(at) * piece.pose;
        Ok((pose, piece.shape.ok_or_else(hollow)?))
    }

    fn search<T>(
        &self,
        filter: Filter<u32>,
        run: impl FnOnce(QueryPipeline) -> T,
    ) -> Result<T, Cause> {
        let groups = match filter.groups {
            [] => u32::MAX,
            listed => group_bits(listed)?,
        };
        let counts = |_: ColliderHandle, collider: &rapier::Collider| {
            let id = collider.user_data as u32;
            (filter.sensors || !collider.is_sensor())
                && collider.collision_groups().memberships.bits() & groups != 0
                && Some(id) != filter.ignore
                && self.scene.is_alive(id)
        };
        let ignored = filter.ignore.and_then(|id| self.nodes.get(&id));
        Ok(run(self.rapier.query_pipeline_with_filter(QueryFilter {
            exclude_rigid_body: ignored.map(|node| node.handle),
            predicate: Some(&counts),
            ..QueryFilter::default()
        })))
    }
}

/// The distances below `margin` from a shape to the parts of a collider, each with the direction
/// away from that part. One is negative where they overlap.
pub fn distances(
    pose: Pose,
    shape: &dyn rapier::Shape,
    other: &rapier::Collider,
    margin: f32,
) -> impl Iterator<Item = (f32, Vector)> + use<> {
    let mut manifolds: Vec<ContactManifold> = Vec::new();
    let relative = pose.inv_mul(other.position());
    // Shapes that parry cannot compare have no manifold.
    let _ = DefaultQueryDispatcher.contact_manifolds(
        &relative,
        shape,
        other.shape(),
        margin,
        &mut manifolds,
        &mut None,
    );
    manifolds.into_iter().filter_map(move |manifold| {
        let distance = manifold.find_deepest_contact()?.dist;
        (distance < margin).then(|| (distance, -(pose.rotation * manifold.local_n1)))
    })
}
