//! A quad's place on the screen, and what its triangles would count for.

use std::array::from_fn;

use super::shape::{Shape, first_edge_keeps_x, halves};
use crate::simd::{Floats, Ints};
use crate::software::clip::{Point, Polygon};
use crate::software::geometry::{SUBPIXELS, Tally, pixels_of, twice_the_area};
use crate::software::placement::{FLAT_HALF, place};
use crate::vector::floor;

/// How far from the view's centre a corner may be, in halves of the view. Its place in subpixels is
/// then exact in an `f32`.
const FARTHEST: f32 = 32.0;

/// An upright rectangle.
pub struct Outline {
    /// The corners' x and y in clip space.
    clip: [[f32; 4]; 2],
    /// The same in subpixels, even off the screen.
    pub at: [[i32; 4]; 2],
    size: [u32; 2],
    is_clipped: bool,
    pub first_edge_keeps_x: bool,
    pub is_anticlockwise: bool,
}

impl Outline {
    /// `None` unless the corners snap to an upright rectangle that has an area.
    #[inline(always)]
    pub fn new<F: Floats>(clip: F, size: [u32; 2]) -> Option<Self> {
        if !is_between(clip, F::splat(-FARTHEST), FARTHEST) {
            return None;
        }
        // As `place` does it.
        let [across, down] = size.map(|side| (side as i32 * SUBPIXELS / 2) as f32);
        let at = (clip * halves(1.0, -1.0)).plus(1.0) * halves(across, down);
        let at: [[i32; 4]; 2] = bytemuck::cast(at.plus(FLAT_HALF).floor().to_ints().to_array());
        let first_edge_keeps_x = first_edge_keeps_x(at[0], at[1])?;
        let area = twice_the_area(from_fn(|corner| [at[0][corner], at[1][corner]]));
        (area != 0).then_some(Self {
            clip: bytemuck::cast(clip.to_array()),
            is_clipped: !is_between(clip, F::splat(-1.0), 1.0),
            at,
            size,
            first_edge_keeps_x,
            is_anticlockwise: area < 0,
        })
    }

    /// The first column and row whose centres it covers, and those after the last.
    #[inline(always)]
    pub fn pixels(&self) -> [i32; 4] {
        let ([x, y], [other_x, other_y]) = (self.snapped(0), self.snapped(2));
        // A centre on its left or top edge is covered, and one on its right or bottom edge is not.
        let pixel = |subpixel: i32| (subpixel + SUBPIXELS / 2 - 1) >> SUBPIXELS.ilog2();
        [
            pixel(x.min(other_x)),
            pixel(y.min(other_y)),
            pixel(x.max(other_x)),
            pixel(y.max(other_y)),
        ]
    }

    /// Adds its triangles to `tally`. Returns the most times that any of them fits in half its
    /// bounding rectangle, since thin triangles magnify rounding; or `None` if one is turned over.
    #[inline(always)]
    pub fn count(&self, shape: &Shape, tally: &mut Tally) -> Option<f32> {
        if self.is_clipped {
            return self.count_clipped(shape, tally);
        }
        let corner = |corner: usize| [self.at[0][corner], self.at[1][corner]];
        if tally.add_triangles(2, pixels_of([corner(0), corner(2), corner(2)])) {
            tally.vertices += 4;
        }
        Some(1.0)
    }

    #[inline(never)]
    fn count_clipped(&self, shape: &Shape, tally: &mut Tally) -> Option<f32> {
        let [x, y] = self.clip;
        let outcodes: [u8; 4] = from_fn(|corner| {
            let (x, y) = (x[corner], y[corner]);
            let bit = |is_outside: bool, plane: u8| u8::from(is_outside) << plane;
            bit(x < -1.0, 2) | bit(x > 1.0, 3) | bit(y < -1.0, 4) | bit(y > 1.0, 5)
        });
        let mut thinnest = 1.0;
        for [a, b, c] in shape.triangles {
            if outcodes[a] & outcodes[b] & outcodes[c] != 0 {
                tally.culled += 1;
                continue;
            }
            let planes = outcodes[a] | outcodes[b] | outcodes[c];
            tally.clipped += u64::from(planes != 0);
            let corner = |corner: usize| Flat([x[corner].into(), y[corner].into()]);
            let mut polygon = Polygon::new([corner(a), corner(b), corner(c)]);
            polygon.cut(2);
            polygon.cut(3);
            polygon.cut(4);
            polygon.cut(5);
            let corners = polygon.corners();
            let [first, second, rest @ ..] = corners else {
                continue;
            };
            let (first, mut second, mut is_drawn) = (self.snap(first), self.snap(second), false);
            for third in rest {
                let fan = [first, second, self.snap(third)];
                second = fan[2];
                let area = twice_the_area(fan);
                if area == 0 {
                    tally.culled += 1;
                } else if (area < 0) != self.is_anticlockwise {
                    return None;
                } else if tally.add_triangles(1, pixels_of(fan)) {
                    is_drawn = true;
                    thinnest = f32::max(thinnest, bounding_area(fan) / area.abs() as f32);
                }
            }
            tally.vertices += usize::from(is_drawn) * corners.len();
        }
        Some(thinnest)
    }

    #[inline(always)]
    fn snapped(&self, corner: usize) -> [i32; 2] {
        from_fn(|axis| {
            self.at[axis][corner]
                .min(self.size[axis] as i32 * SUBPIXELS)
                .max(0)
        })
    }

    #[inline(always)]
    fn snap(&self, &Flat([x, y]): &Flat) -> [i32; 2] {
        let along = |value: f32, side: u32| {
            floor(place(value, side, FLAT_HALF))
                .min(side as i32 * SUBPIXELS)
                .max(0)
        };
        [
            along(x as f32, self.size[0]),
            along(-y as f32, self.size[1]),
        ]
    }
}

/// Whether every lane is a number from `low` to `high`.
#[inline(always)]
pub fn is_between<F: Floats>(values: F, low: F, high: f32) -> bool {
    // A NaN becomes one that is too high.
    let values = values.min(F::splat(f32::MAX));
    (values.less(low) | F::splat(high).less(values)).signs() == 0
}

#[inline(always)]
fn bounding_area([a, b, c]: [[i32; 2]; 3]) -> f32 {
    let side = |axis: usize| a[axis].max(b[axis]).max(c[axis]) - a[axis].min(b[axis]).min(c[axis]);
    side(0) as f32 * side(1) as f32
}

/// The x and y of a point in clip space whose w is 1, and whose z is in view.
#[derive(Clone, Copy, Default)]
struct Flat([f64; 2]);

impl Point for Flat {
    #[inline(always)]
    fn clip(&self) -> [f64; 4] {
        [self.0[0], self.0[1], 0.0, 1.0]
    }

    #[inline(always)]
    fn has_real_edge(&self) -> bool {
        false
    }

    #[inline(always)]
    fn mixed(&self, other: &Self, mix: impl Fn(f64, f64) -> f64, _: bool) -> Self {
        Self(from_fn(|axis| mix(self.0[axis], other.0[axis])))
    }
}
