//! One model's geometry.

use std::f64::consts::PI;

use vitrine_format::{Aabb, Axis, FileError, Model, Part, Pivot, Solid};
use vitrine_math::{cos, sin};

use crate::shape::{self, Point};

/// A model's parts, placed and moved to its pivot.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// One for each part of the model, in order.
    pub parts: Vec<MeshPart>,
    /// The bounds of all their vertices.
    pub bounds: Aabb,
}

/// The geometry of one part.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshPart {
    /// Its vertices, in the model's space. All are finite.
    pub positions: Vec<[f32; 3]>,
    /// The material that it names, or that a mirror inherits.
    pub material: Option<String>,
}

/// How many vertices each part will have, worked out without building any.
pub(crate) fn vertex_counts(model: &Model) -> Vec<usize> {
    let mut counts = Vec::with_capacity(model.parts.len());
    for part in &model.parts {
        counts.push(match part {
            Part::Solid(solid) => shape::point_count(&solid.shape),
            Part::Mirror { of, .. } => counts[*of],
        });
    }
    counts
}

pub(crate) fn part_error(model: &Model, index: usize, msg: &str) -> FileError {
    FileError::new(
        &model.file,
        model.parts_at[index],
        format!("parts[{index}]: {msg}"),
    )
}

pub(crate) fn build(model: &Model) -> Result<Mesh, FileError> {
    let mut placed: Vec<Placed<'_>> = Vec::with_capacity(model.parts.len());
    for part in &model.parts {
        placed.push(match part {
            Part::Solid(solid) => Placed::solid(solid),
            Part::Mirror { axis, of, material } => placed[*of].mirrored(*axis, material.as_deref()),
        });
    }
    let (min, max) = extremes(placed.iter().flat_map(|part| &part.points));
    let middle = |axis: usize| (min[axis] + max[axis]) / 2.0;
    let pivot = match model.pivot {
        Pivot::Origin => [0.0; 3],
        Pivot::Center => [middle(0), middle(1), middle(2)],
        Pivot::BottomCenter => [middle(0), min[1], middle(2)],
    };
    // Rounding keeps order, so the stored extremes are the extremes of the stored vertices.
    // Adding 0 clears the sign of a zero, which would depend on the order of the vertices.
    let store = |point: &Point| [0, 1, 2].map(|axis| (point[axis] - pivot[axis]) as f32 + 0.0);
    let finish = |(index, part): (usize, Placed<'_>)| {
        let positions: Vec<_> = part.points.iter().map(store).collect();
        if !positions
            .as_flattened()
            .iter()
            .all(|value| value.is_finite())
        {
            let msg = "a vertex does not fit a 32-bit float; make the part smaller";
            return Err(part_error(model, index, msg));
        }
        Ok(MeshPart {
            positions,
            material: part.material.map(str::to_owned),
        })
    };
    Ok(Mesh {
        parts: placed
            .into_iter()
            .enumerate()
            .map(finish)
            .collect::<Result<_, _>>()?,
        bounds: Aabb {
            min: store(&min),
            max: store(&max),
        },
    })
}

/// A part in the model's space, before the pivot and before rounding.
struct Placed<'a> {
    points: Vec<Point>,
    material: Option<&'a str>,
}

impl<'a> Placed<'a> {
    fn solid(solid: &'a Solid) -> Self {
        let turns = solid.rotation_deg.map(sine_and_cosine);
        let mut points = shape::points(&solid.shape);
        for point in &mut points {
            let scaled = [0, 1, 2].map(|axis| point[axis] * f64::from(solid.scale[axis]));
            let turned = [Axis::Z, Axis::X, Axis::Y]
                .into_iter()
                .fold(scaled, |point, axis| {
                    rotate(point, axis, turns[axis as usize])
                });
            *point = [0, 1, 2].map(|axis| turned[axis] + f64::from(solid.position[axis]));
        }
        Self {
            points,
            material: solid.material.as_deref(),
        }
    }

    fn mirrored(&self, axis: Axis, material: Option<&'a str>) -> Self {
        let mut points = self.points.clone();
        for point in &mut points {
            point[axis as usize] = -point[axis as usize];
        }
        Self {
            points,
            material: material.or(self.material),
        }
    }
}

/// Exact for quarter turns, so that a plane stood upright is still flat.
fn sine_and_cosine(degrees: f32) -> (f64, f64) {
    let degrees = f64::from(degrees);
    match libm::fmod(degrees, 360.0) {
        0.0 => (0.0, 1.0),
        90.0 | -270.0 => (1.0, 0.0),
        180.0 | -180.0 => (0.0, -1.0),
        270.0 | -90.0 => (-1.0, 0.0),
        _ => (sin(degrees * (PI / 180.0)), cos(degrees * (PI / 180.0))),
    }
}

fn rotate(mut point: Point, axis: Axis, (sine, cosine): (f64, f64)) -> Point {
    let (u, v) = ((axis as usize + 1) % 3, (axis as usize + 2) % 3);
    (point[u], point[v]) = (
        point[u] * cosine - point[v] * sine,
        point[u] * sine + point[v] * cosine,
    );
    point
}

fn extremes<'a>(points: impl Iterator<Item = &'a Point>) -> (Point, Point) {
    points.fold(
        ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]),
        |(min, max), point| {
            (
                [0, 1, 2].map(|i| min[i].min(point[i])),
                [0, 1, 2].map(|i| max[i].max(point[i])),
            )
        },
    )
}
