//! Makes one shape of a map's many.

use rapier2d::parry::shape::{Compound, CompoundFlags};
use rapier2d::prelude::{Aabb, Pose, SharedShape, Vector};

/// The shape of what `bodies.map-shapes` gave, unless that is nothing.
pub fn map(mut words: &[u32]) -> Option<SharedShape> {
    let mut boxes = Vec::new();
    let mut parts = Vec::new();
    while let Some((&corners, rest)) = words.split_first() {
        let (own, rest) = rest.split_at(2 * corners as usize);
        words = rest;
        let point = |xy: &[u32]| Vector::new(f32::from_bits(xy[0]), f32::from_bits(xy[1]));
        let points: Vec<Vector> = own.chunks(2).map(point).collect();
        match points[..] {
            [] | [_] => {}
            [a, b] => parts.extend((a != b).then(|| SharedShape::segment(a, b))),
            [a, b, c, d] if is_box([a, b, c, d]) => boxes.push(Aabb::new(a.min(c), a.max(c))),
            _ => parts.extend(super::world::hull(&points)),
        }
    }
    // Cells become runs, and runs blocks, so that there are few seams to trip on.
    join_along(&mut boxes, 0);
    join_along(&mut boxes, 1);
    let polygon = |it: &Aabb| SharedShape::convex_polyline(it.vertices().into());
    parts.extend(boxes.iter().filter_map(polygon));
    let parts: Vec<_> = parts.into_iter().map(|it| (Pose::IDENTITY, it)).collect();
    let compound = |parts| Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None);
    (!parts.is_empty()).then(|| SharedShape::new(compound(parts)))
}

fn is_box([a, b, c, d]: [Vector; 4]) -> bool {
    let others = [Vector::new(a.x, c.y), Vector::new(c.x, a.y)];
    [b, d] == others || [d, b] == others
}

/// Joins the boxes that touch along an axis and cover the same span of the other.
fn join_along(boxes: &mut Vec<Aabb>, axis: usize) {
    let key = |it: &Aabb| [it.mins[1 - axis], it.maxs[1 - axis], it.mins[axis]];
    boxes.sort_by(|a, b| {
        let mut orders = (key(a).into_iter().zip(key(b))).map(|(a, b)| a.total_cmp(&b));
        orders
            .find(|it| it.is_ne())
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    boxes.dedup_by(|next, run| {
        let slack = next.extents()[axis] * 1e-3;
        let joins = key(next)[..2] == key(run)[..2] && next.mins[axis] <= run.maxs[axis] + slack;
        if joins {
            run.maxs = run.maxs.max(next.maxs);
        }
        joins
    });
}
