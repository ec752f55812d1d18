//! The outlines of editors' shapes, and their convex pieces.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use vitrine_assets::triangulate;
use vitrine_format::{PixelMap, PixelObject};

pub type Point = [f64; 2];

const CORNERS: usize = PixelMap::MAX_CORNERS;

#[derive(Default)]
pub struct Outline {
    pub points: Vec<Point>,
    /// Whether it is a line, and no area.
    pub is_open: bool,
}

/// Turns clockwise, as an object does.
pub fn rotated(point: Point, degrees: f64) -> Point {
    let object = PixelObject {
        rotation: degrees as f32,
        ..PixelObject::default()
    };
    object.turn(point)
}

pub fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn times(a: Point, b: Point) -> Point {
    [a[0] * b[0], a[1] * b[1]]
}

pub fn narrow<const N: usize>(values: [f64; N]) -> [f32; N] {
    values.map(|it| it as f32)
}

/// Twice the signed area of a triangle.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// The least and the greatest corner of the box around some points, or the origin twice.
pub fn extremes(points: &[Point]) -> [Point; 2] {
    let along = |axis: usize| points.iter().map(move |it| it[axis]);
    [f64::min, f64::max].map(|pick| [0, 1].map(|axis| along(axis).reduce(pick).unwrap_or(0.0)))
}

impl Outline {
    fn closed(points: Vec<Point>) -> Self {
        Self {
            points,
            is_open: false,
        }
    }

    /// Each of these three has its top left at the origin.
    pub fn rectangle([width, height]: Point) -> Self {
        Self::closed(vec![
            [0.0, 0.0],
            [width, 0.0],
            [width, height],
            [0.0, height],
        ])
    }

    pub fn ellipse(size: Point) -> Self {
        let corner = |nth: usize| {
            let on_circle = rotated([0.5, 0.0], 360.0 * nth as f64 / CORNERS as f64);
            times(plus(on_circle, [0.5; 2]), size)
        };
        Self::closed((0..CORNERS).map(corner).collect())
    }

    pub fn capsule([width, height]: Point) -> Self {
        const ARC: usize = CORNERS / 2 - 1;
        let radius = width.min(height) / 2.0;
        let length = width.max(height);
        let end = (0..ARC).map(|nth| {
            let (sin, cos) = libm::sincos(PI * nth as f64 / (ARC - 1) as f64);
            [radius - radius * sin, radius + radius * cos]
        });
        let both = end
            .clone()
            .chain(end.map(|[x, y]| [length - x, 2.0 * radius - y]));
        let laid = both.map(|[x, y]| if width < height { [y, x] } else { [x, y] });
        Self::closed(laid.collect())
    }

    pub fn map(mut self, place: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|it| *it = place(*it));
        self
    }

    /// Convex outlines of at most 16 corners that cover it exactly, or the segments of a line.
    /// The time is quadratic in its corners.
    pub fn pieces(self) -> Vec<Vec<[f32; 2]>> {
        let Self {
            mut points,
            is_open,
        } = self;
        points.dedup();
        if !is_open && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let area: f64 = points
            .windows(2)
            .map(|it| turn(points[0], it[0], it[1]))
            .sum();
        if is_open || area == 0.0 {
            let segment = |ends: &[Point]| ends.iter().copied().map(narrow).collect();
            return points.windows(2).map(segment).collect();
        }
        if area < 0.0 {
            points.reverse();
        }
        let whole: Vec<_> = (0..points.len() as u32).collect();
        let rings = if is_convex(&points, &whole) {
            vec![whole]
        } else {
            merged(&points, triangulate(&points))
        };
        let corners = |ring: Vec<u32>| ring.iter().map(|&it| narrow(points[it as usize])).collect();
        rings.into_iter().map(corners).collect()
    }
}

fn sides(ring: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    (0..ring.len()).map(|at| (ring[at], ring[(at + 1) % ring.len()]))
}

/// Whether a ring is small enough, and has all its corners on the inside of each side.
fn is_convex(points: &[Point], ring: &[u32]) -> bool {
    const ROUNDING: f64 = 1e-9;
    let point = |index: u32| points[index as usize];
    let is_inside = |(a, b)| {
        ring.iter()
            .all(|&c| turn(point(a), point(b), point(c)) >= -ROUNDING)
    };
    ring.len() <= CORNERS && sides(ring).all(is_inside)
}

/// Joins neighbours for as long as they stay convex, as Hertel and Mehlhorn do.
fn merged(points: &[Point], triangles: Vec<[u32; 3]>) -> Vec<Vec<u32>> {
    let mut rings: Vec<Vec<u32>> = Vec::new();
    let mut owners = BTreeMap::new();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|it| points[it as usize]);
        if turn(a, b, c) <= 0.0 {
            continue;
        }
        let mut ring = triangle.to_vec();
        for (from, to) in sides(&triangle) {
            let Some(&other) = owners.get(&(to, from)) else {
                continue;
            };
            let onward = |ring: &[u32], first: u32| -> Vec<u32> {
                let start = ring.iter().position(|&it| it == first).unwrap_or(0);
                let all = ring.iter().cycle().skip(start);
                all.take(ring.len().saturating_sub(1)).copied().collect()
            };
            let both = [onward(&ring, to), onward(&rings[other as usize], from)].concat();
            if !rings[other as usize].is_empty() && is_convex(points, &both) {
                rings[other as usize].clear();
                ring = both;
            }
        }
        owners.extend(sides(&ring).map(|side| (side, rings.len() as u32)));
        rings.push(ring);
    }
    rings.retain(|ring| !ring.is_empty());
    rings
}
