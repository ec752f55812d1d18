//! What a game can ask of a terrain's surface.

use super::chunk::bilinear;
use super::{Terrain, TerrainError};
use crate::vector::{self, Vector, narrow};

const BISECTIONS: usize = 20;

impl Terrain {
    /// The ground's y at a point, which is first clamped to the grid.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn height(&self, x: f32, z: f32) -> Result<f32, TerrainError> {
        let [y] = narrow([self.surface(finite("the point", [x, z])?)]);
        Ok(y)
    }

    /// The unit normal at the sample nearest to a point.
    ///
    /// # Errors
    /// If a coordinate is not finite.
    pub fn normal(&self, x: f32, z: f32) -> Result<[f32; 3], TerrainError> {
        let point = finite("the point", [x, z])?;
        let nearest = [0, 1].map(|axis| (self.grid.index(axis, point[axis]) + 0.5) as u32);
        let (chunk, within) = self.locate(nearest);
        Ok(chunk.normal(within))
    }

    /// Where a ray first meets the ground within `reach`, by default twice the diagonal of the
    /// terrain's box. `spend` is called before each look at the ground, and may end the search.
    ///
    /// # Errors
    /// If a number is not finite, or `spend` fails.
    pub fn raycast<E: From<TerrainError>>(
        &self,
        [origin, direction]: [[f32; 3]; 2],
        reach: Option<f32>,
        mut spend: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<[f32; 3]>, E> {
        let origin = finite("the ray's origin", origin)?;
        let [min, max] = [self.bounds.min, self.bounds.max].map(|corner| corner.map(f64::from));
        let [reach] = match reach {
            Some(reach) => finite("the ray's reach", [reach])?,
            None => [2.0 * vector::length(vector::sub(max, min))],
        };
        let Some(direction) = vector::unit(finite("the ray's direction", direction)?) else {
            return Ok(None);
        };
        let point = |along: f64| -> Vector { vector::add(origin, vector::scale(direction, along)) };
        let mut is_underground = |along: f64| {
            let [x, y, z] = point(along);
            spend().map(|()| y <= self.surface([x, z]))
        };
        if is_underground(0.0)? {
            return Ok(Some(narrow(origin)));
        }
        let steps = (1u64..).map(|step| step as f64 * f64::from(self.grid.spacing));
        let mut above = 0.0;
        for mut below in steps.take_while(|&along| along <= reach) {
            if !is_underground(below)? {
                above = below;
                continue;
            }
            for _ in 0..BISECTIONS {
                let middle = (above + below) / 2.0;
                match is_underground(middle)? {
                    true => below = middle,
                    false => above = middle,
                }
            }
            return Ok(Some(narrow(point(below))));
        }
        Ok(None)
    }

    fn surface(&self, point: [f64; 2]) -> f64 {
        let index = [0, 1].map(|axis| self.grid.index(axis, point[axis]));
        let corner = [0, 1].map(|axis| (index[axis] as u32).min(self.grid.size[axis] - 2));
        let shares = [0, 1].map(|axis| index[axis] - f64::from(corner[axis]));
        let (chunk, within) = self.locate(corner);
        f64::from(self.grid.center[1]) + bilinear(chunk.cell(within, 1), shares)
    }
}

fn finite<const N: usize>(what: &'static str, values: [f32; N]) -> Result<[f64; N], TerrainError> {
    match values.iter().all(|value| value.is_finite()) {
        true => Ok(values.map(f64::from)),
        false => Err(TerrainError::NotFinite(what)),
    }
}
