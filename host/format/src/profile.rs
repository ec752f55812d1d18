//! The outlines that lathes turn and extrusions push.

use std::cmp::Ordering;

use crate::{
    field::Field,
    table::{Array, Counted, Custom, Number, ValueType, numbers},
};

type Point = [f32; 2];

/// Checking a polygon takes quadratic time, so a project may have only so much of it.
const MAX_EDGE_PAIRS: u64 = 250_000_000;

pub(crate) const LATHE: Custom<Vec<Point>> = Custom(lathe, || LATHE_POINTS.schema());
pub(crate) const POLYGON: Custom<Vec<Point>> = Custom(polygon, || POLYGON_POINTS.schema());

type Points = Counted<Array<Number, 2>>;

const LATHE_POINTS: Points = Counted(2, 1024, "points", numbers(Number::Any));
const POLYGON_POINTS: Points = Counted(3, 1024, "points", numbers(Number::Any));

fn lathe(field: Field<'_>) -> Option<Vec<Point>> {
    let points = points(field, &LATHE_POINTS)?;
    if let Some(index) = points.iter().position(|point| point[0] < 0.0) {
        return field.fail(format_args!("point {index} has a negative radius"));
    }
    let off_axis = points.iter().any(|point| point[0] > 0.0);
    field.ensure(off_axis, "needs a point with a radius greater than 0")?;
    Some(points)
}

fn polygon(field: Field<'_>) -> Option<Vec<Point>> {
    let points = points(field, &POLYGON_POINTS)?;
    let count = points.len();
    let pairs = &field.document.edge_pairs;
    pairs.set(pairs.get() + (count * (count - 1) / 2) as u64);
    field.ensure(
        pairs.get() <= MAX_EDGE_PAIRS,
        format_args!("takes the project's extrusions past the {MAX_EDGE_PAIRS} pairs of edges allowed; use fewer points"),
    )?;
    field.ensure(
        points[0] != points[count - 1],
        "closes by itself; remove the last point",
    )?;
    let point = |index: usize| points[index % count];
    for i in 0..count {
        let (a, b, c) = (point(i), point(i + 1), point(i + 2));
        if lies_on(c, a, b) || lies_on(a, b, c) {
            return field.fail(format_args!("folds back at point {}", (i + 1) % count));
        }
        // The last edge is a neighbour of the first.
        let mut others = i + 2..count - usize::from(i == 0);
        if let Some(j) = others.find(|&j| edges_meet([a, b], [point(j), point(j + 1)])) {
            return field.fail(format_args!(
                "the edges from points {i} and {j} cross or touch"
            ));
        }
    }
    Some(points)
}

fn points(field: Field<'_>, list: &Points) -> Option<Vec<Point>> {
    let points = list.read(field)?;
    if points.len() < field.elements()?.len() {
        return None;
    }
    if let Some(index) = points.windows(2).position(|pair| pair[0] == pair[1]) {
        return field.fail(format_args!("point {} equals the one before", index + 1));
    }
    Some(points)
}

/// Which side of the line from `a` to `b` has `p`.
fn side(p: Point, a: Point, b: Point) -> Ordering {
    let [p, a, b] = [p, a, b].map(|point| point.map(f64::from));
    let cross = (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    cross.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

fn lies_on(p: Point, a: Point, b: Point) -> bool {
    let between = |axis: usize| a[axis].min(b[axis]) <= p[axis] && p[axis] <= a[axis].max(b[axis]);
    between(0) && between(1) && side(p, a, b).is_eq()
}

fn edges_meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let apart = |i: usize| a[i].max(b[i]) < c[i].min(d[i]) || c[i].max(d[i]) < a[i].min(b[i]);
    if apart(0) || apart(1) {
        return false;
    }
    // With their boxes meeting, only an edge wholly to one side of the other's line misses it.
    let one_side = |p, q, a, b| side(p, a, b).is_ne() && side(p, a, b) == side(q, a, b);
    !one_side(c, d, a, b) && !one_side(a, b, c, d)
}
