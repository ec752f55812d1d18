//! The light that the whole sky gives, worked out once for both renderers.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::atmosphere::{Air, toward_ground};
use super::light::BRIGHTEST;
use crate::simd::{Floats, Ints, Kernel, LANES, Lanes3, Triple};
use crate::vector::{Vec3, normalize};
use crate::{Frame, Sky, VectorPath};

const SIDE: usize = SkyLight::TABLE_SIDE;
/// The bands of equal area, and the directions in each, that the harmonics are summed over.
const RINGS: usize = 32;
const SPOKES: usize = 16;

/// A frame's ambient light: its sky's, or else its ambient colour from all sides.
#[derive(Clone, Default)]
pub struct SkyLight {
    /// The irradiance over π for a unit normal, as the factors of 1, x, y, z, xy, yz, zx, x² − z²
    /// and 3y² − 1. The first is also the sky's mean.
    pub harmonics: [Vec3; 9],
    /// The colour straight down.
    pub ground: Vec3,
    /// The level unit vector toward the sun.
    pub sunward: Vec3,
    /// The sky over the horizon, as the bits of red, green, blue and 0. Columns go by the sine of
    /// half the turn from the sun, and rows by √y.
    pub table: Vec<u32>,
    made_for: Option<(Option<Sky>, Vec3, Vec3)>,
}

/// Evaluates the sky in eight directions.
struct Look<'a>(&'a Air, Lanes3);

impl Kernel for Look<'_> {
    type Output = Lanes3;

    #[inline(always)]
    fn run<F: Floats>(self) -> Lanes3 {
        let color = self.0.sky_color(Triple::<F>::load(&self.1)).radiance;
        color.clamp(0.0, BRIGHTEST).to_arrays()
    }
}

fn look(air: &Air, path: VectorPath, ways: [Vec3; LANES]) -> [Vec3; LANES] {
    let colors = path.run(Look(air, from_fn(|axis| ways.map(|way| way[axis]))));
    from_fn(|lane| colors.map(|channel| channel[lane]))
}

impl SkyLight {
    /// The columns and rows of [`table`](Self::table).
    pub const TABLE_SIDE: usize = 32;

    /// Makes it `frame`'s, and says whether that changed it.
    pub fn update(&mut self, frame: &Frame, path: VectorPath) -> bool {
        let (to_sun, ambient) = (frame.lighting.to_light(), frame.lighting.ambient);
        let key = Some((frame.effects.sky, to_sun, ambient));
        if std::mem::replace(&mut self.made_for, key) == key {
            return false;
        }
        self.sunward = Some(normalize([to_sun[0], 0.0, to_sun[2]]))
            .filter(|level| *level != [0.0; 3])
            .unwrap_or([1.0, 0.0, 0.0]);
        self.harmonics = [[0.0; 3]; 9];
        self.table.clear();
        match frame.effects.sky {
            Some(sky) => {
                self.ground = sky.ground;
                self.tabulate(&Air { sky, to_sun }, path);
                self.project(&Air { sky, to_sun }, path);
            }
            None => {
                (self.ground, self.harmonics[0]) = (ambient, ambient);
                (0..SIDE * SIDE).for_each(|_| self.push(ambient));
            }
        }
        true
    }

    fn push(&mut self, [r, g, b]: Vec3) {
        self.table.extend([r, g, b, 0.0].map(f32::to_bits));
    }

    fn tabulate(&mut self, air: &Air, path: VectorPath) {
        let [x, _, z] = self.sunward;
        let way = |at: usize| {
            let [half_sine, root] = [at % SIDE, at / SIDE].map(|at| at as f32 / (SIDE - 1) as f32);
            let (cos, y) = (1.0 - 2.0 * half_sine * half_sine, root * root);
            let (sin, level) = ((1.0 - cos * cos).sqrt(), (1.0 - y * y).sqrt());
            [(x * cos - z * sin) * level, y, (z * cos + x * sin) * level]
        };
        for first in (0..SIDE * SIDE).step_by(LANES) {
            for color in look(air, path, from_fn(|lane| way(first + lane))) {
                self.push(color);
            }
        }
    }

    fn project(&mut self, air: &Air, path: VectorPath) {
        // Each harmonic's squared norm times 4π, times the cosine lobe's share of its band.
        const FACTORS: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375, 0.3125];
        let turns: [_; SPOKES] = from_fn(|spoke| libm::sincos(TAU * spoke as f64 / SPOKES as f64));
        let way = |at: usize| {
            let y = ((at / SPOKES) as f32 + 0.5) * (2.0 / RINGS as f32) - 1.0;
            let (level, (sin, cos)) = ((1.0 - y * y).sqrt(), turns[at % SPOKES]);
            [cos as f32 * level, y, sin as f32 * level]
        };
        for first in (0..RINGS * SPOKES).step_by(LANES) {
            let ways = from_fn(|lane| way(first + lane));
            for ([x, y, z], color) in ways.into_iter().zip(look(air, path, ways)) {
                let (flat, tall) = (x * x - z * z, 3.0 * y * y - 1.0);
                let terms = [1.0, x, y, z, x * y, y * z, z * x, flat, tall];
                for (index, sum) in self.harmonics.iter_mut().enumerate() {
                    let weight = terms[index] * FACTORS[index] / (RINGS * SPOKES) as f32;
                    *sum = crate::vector::along(*sum, color, weight);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn irradiance<F: Floats>(&self, Triple([x, y, z]): Triple<F>) -> Triple<F> {
        let (flat, tall) = (x * x - z * z, (y * y).scaled(3.0).plus(-1.0));
        let terms = [x, y, z, x * y, y * z, z * x, flat, tall];
        let mut sum = Triple::splat(self.harmonics[0]);
        for (term, factor) in terms.into_iter().zip(&self.harmonics[1..]) {
            sum = sum + Triple::splat(*factor).times(term);
        }
        sum.max(Triple::splat([0.0; 3]))
    }

    #[inline(always)]
    pub(super) fn reflected_sky<F: Floats>(&self, way: Triple<F>) -> Triple<F> {
        const LAST: f32 = (SIDE - 1) as f32 - 0.001;
        let [x, y, z] = way.0;
        let level = (x * x + z * z).max(F::splat(1e-12)).sqrt();
        let cos = way.dot(Triple::splat(self.sunward)) / level;
        let across = cos
            .scaled(-0.5)
            .plus(0.5)
            .clamp(0.0, 1.0)
            .sqrt()
            .scaled(LAST);
        let down = y.clamp(0.0, 1.0).sqrt().scaled(LAST);
        let (column, row) = (across.floor(), down.floor());
        let at = (row.scaled(SIDE as f32) + column).to_ints().to_unsigned();
        let table: &[f32] = bytemuck::cast_slice(&self.table);
        let mut near = [&[0.0; NEAR]; LANES];
        for (near, at) in near.iter_mut().zip(at) {
            *near = table[at as usize * 4..].first_chunk().unwrap_or(near);
        }
        let upper = entry::<F>(near, 0).mix(entry(near, 1), across - column);
        let lower = entry::<F>(near, SIDE).mix(entry(near, SIDE + 1), across - column);
        toward_ground(upper.mix(lower, down - row), self.ground, y)
    }
}

/// The numbers from an entry of the table to the end of the one below it and to its right.
const NEAR: usize = 4 * (SIDE + 2);

#[inline(always)]
fn entry<F: Floats>(near: [&[f32; NEAR]; LANES], ahead: usize) -> Triple<F> {
    let [r, g, b, _] = F::columns(near, 4 * ahead);
    Triple([r, g, b])
}
