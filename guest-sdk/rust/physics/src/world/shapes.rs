//! Makes rapier's shapes of declared ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3};

use super::rapier::prelude::{Pose, SharedShape, Vector};
use super::{World, space};
use crate::declaration::{Collider, Shape};
use crate::error::{Cause, LEAST};

/// A collider's shape at its entity's scale.
pub struct Piece {
    /// On the entity.
    pub pose: Pose,
    /// None for a map that has no such cells.
    pub shape: Option<SharedShape>,
    /// The model that it was made of.
    pub model: Option<String>,
}

/// The hulls and meshes in use, which entities share: by model, whether it is a hull, and scale.
#[derive(Default)]
pub struct Models(BTreeMap<(String, bool, [u32; 3]), SharedShape>);

impl Models {
    pub fn forget(&mut self, has_changed: impl Fn(&str) -> bool) {
        self.0.retain(|(model, ..), _| !has_changed(model));
    }
}

impl World {
    pub(super) fn pieces(
        &mut self,
        id: u32,
        colliders: &[Collider],
        scale: Vec3,
    ) -> Result<Vec<Piece>, Cause> {
        // An entity may shrink to nothing, and a shape may not.
        let scale = scale.abs().max(Vec3::splat(1e-3)).copysign(scale);
        (colliders.iter())
            .map(|collider| self.piece(Some(id), collider, scale))
            .collect()
    }

    /// Without an entity, there is nothing to fit it to.
    pub(super) fn piece(
        &mut self,
        id: Option<u32>,
        collider: &Collider,
        scale: Vec3,
    ) -> Result<Piece, Cause> {
        let [x, y, z] = collider.rotation_deg.to_array().map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::YXZ, y, x, z);
        // The entity's scale along each of the shape's own axes.
        let stretch = Vec3::from_array(Vec3::AXES.map(|axis| (scale * (turn * axis)).length()));
        let across = if space::IS_3D {
            stretch.x.max(stretch.z)
        } else {
            stretch.x
        };

        let scene = self.scene;
        let mut center = Vec3::ZERO;
        let mut fitted = || {
            let bounds = id.and_then(|id| scene.local_bounds(id));
            let [min, max] = bounds.ok_or(Cause::NoBounds)?;
            center = (min + max) / 2.0;
            let size = crate::error::bounded("its size", max - min)?;
            Ok::<_, Cause>(if space::IS_3D {
                size
            } else {
                size.with_z(size.x)
            })
        };
        let mut model = None;
        let shape = match &collider.shape {
            Shape::Box(size) => {
                let size = size.map_or_else(fitted, Ok)? * stretch;
                Some(space::cuboid(size.max(Vec3::splat(LEAST)) / 2.0))
            }
            Shape::Ball(radius) => {
                let radius =
                    radius.map_or_else(|| Ok::<_, Cause>(fitted()?.max_element() / 2.0), Ok)?;
                Some(SharedShape::ball(
                    (radius * across.max(stretch.y)).max(LEAST),
                ))
            }
            &(Shape::Capsule { radius, height } | Shape::Cylinder { radius, height }) => {
                let size = if radius.and(height).is_none() {
                    fitted()?
                } else {
                    Vec3::ZERO
                };
                let half = (height.unwrap_or(size.y) * stretch.y / 2.0).max(LEAST);
                // The narrower side, so that outstretched arms do not widen a character.
                let radius = (radius.unwrap_or(size.x.min(size.z) / 2.0) * across).max(LEAST);
                match collider.shape {
                    Shape::Cylinder { .. } => space::cylinder(half, radius),
                    _ if half <= radius => Some(SharedShape::ball(half)),
                    _ => Some(SharedShape::capsule_y(half - radius, radius)),
                }
            }
            Shape::Hull(name) | Shape::Mesh(name) => {
                let own = || id.map(|id| scene.model(id)).filter(|it| !it.is_empty());
                let name = name.clone().or_else(own);
                let name = name.ok_or_else(|| Cause::rule("a hull or a mesh needs a model"))?;
                let is_hull = matches!(collider.shape, Shape::Hull(_));
                Some(self.model_shape(model.insert(name), is_hull, stretch.copysign(scale))?)
            }
            Shape::Terrain(name) => {
                let made = space::terrain(&scene.terrain_grid(name));
                let (pose, shape) = made.ok_or_else(|| Cause::Unknown("terrain", name.clone()))?;
                return Ok(scenery(pose, Some(shape)));
            }
            Shape::Map(tags) => {
                return Ok(scenery(Pose::IDENTITY, space::map(&scene.map_shapes(tags))));
            }
        };
        // A mirrored entity has its colliders turned the other way.
        let signs = scale.signum();
        let mirrored = turn.xyz() * signs * signs.element_product();
        let rotation = space::rotation(Quat::from_vec4(mirrored.extend(turn.w)));
        let offset = space::vector((center + collider.offset) * scale);
        let pose = Pose::from_parts(offset, rotation);
        Ok(Piece { pose, shape, model })
    }

    fn model_shape(
        &mut self,
        name: &str,
        is_hull: bool,
        scale: Vec3,
    ) -> Result<SharedShape, Cause> {
        let key = (name.to_owned(), is_hull, scale.to_array().map(f32::to_bits));
        if let Some(shape) = self.models.0.get(&key) {
            return Ok(shape.clone());
        }
        let found = self.scene.model_triangles(name);
        let (positions, indices) = found.ok_or_else(|| Cause::Unknown("model", name.into()))?;
        let point = |bits: &[u32; 3]| {
            let point = Vec3::from_array(bits.map(f32::from_bits)) * scale;
            crate::error::bounded("a vertex of its model", point).map(space::vector)
        };
        let points = positions.as_chunks().0.iter().map(point);
        let points: Vec<Vector> = points.collect::<Result<_, _>>()?;
        let shape = if is_hull {
            hull(&points)
        } else {
            let has_area = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| space::vec3(points[index as usize]));
                (b - a).cross(c - a).try_normalize().is_some()
            };
            let triangles = indices
                .as_chunks()
                .0
                .iter()
                .copied()
                .filter(has_area)
                .collect();
            space::mesh(points, triangles)
        };
        let shape = shape.ok_or_else(|| Cause::Flat(name.into()))?;
        (self.models.0).retain(|_, shape| Arc::strong_count(&shape.0) > 1);
        self.models.0.insert(key, shape.clone());
        Ok(shape)
    }
}

fn scenery(pose: Pose, shape: Option<SharedShape>) -> Piece {
    Piece {
        pose,
        shape,
        model: None,
    }
}

/// The convex hull of some points, unless they are flat. parry may panic on those.
pub fn hull(points: &[Vector]) -> Option<SharedShape> {
    let first = *points.first()?;
    let mut rest: Vec<Vector> = points.iter().map(|&point| point - first).collect();
    let mut extent = 0.0f32;
    // For each dimension, some point must lie clear of the line or plane of those before it.
    for _ in 0..first.to_array().len() {
        let furthest = rest
            .iter()
            .max_by(|a, b| a.length().total_cmp(&b.length()))?;
        extent = extent.max(furthest.length());
        let axis = furthest
            .try_normalize()
            .filter(|_| furthest.length() > extent * 1e-5)?;
        rest.iter_mut().for_each(|it| *it -= axis * it.dot(axis));
    }
    SharedShape::convex_hull(points)
}
