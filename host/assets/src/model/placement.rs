//! Where a scaled shape goes in its model.

use vitrine_format::{Axis, Solid};

use crate::vector::{self, Vector};

/// A turn, a move and any reflections, in that order.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The sine and cosine about each axis.
    turns: [(f64, f64); 3],
    position: Vector,
    /// −1 for each reflected axis, or 1.
    signs: Vector,
}

impl Placement {
    pub fn of(solid: &Solid) -> Self {
        Self {
            turns: solid.rotation_deg.map(vector::sine_and_cosine),
            position: solid.position.map(f64::from),
            signs: [1.0; 3],
        }
    }

    pub fn mirrored(mut self, axis: Axis) -> Self {
        self.signs[axis as usize] *= -1.0;
        self
    }

    /// Whether it turns counter-clockwise triangles into clockwise ones.
    pub fn reverses_winding(&self) -> bool {
        self.signs.iter().product::<f64>() < 0.0
    }

    pub fn point(&self, point: Vector) -> Vector {
        self.reflect(vector::add(self.turn(point), self.position))
    }

    pub fn direction(&self, direction: Vector) -> Vector {
        self.reflect(self.turn(direction))
    }

    fn reflect(&self, [x, y, z]: Vector) -> Vector {
        [x * self.signs[0], y * self.signs[1], z * self.signs[2]]
    }

    fn turn(&self, [x, y, z]: Vector) -> Vector {
        let about = |axis: Axis, u: f64, v: f64| {
            let (sine, cosine) = self.turns[axis as usize];
            (u * cosine - v * sine, u * sine + v * cosine)
        };
        let (x, y) = about(Axis::Z, x, y);
        let (y, z) = about(Axis::X, y, z);
        let (z, x) = about(Axis::Y, z, x);
        [x, y, z]
    }
}
