//! Which texels of a cell a neighbour's edge covers.

use vitrine_format::Edge;

/// What covers a quarter of a cell. In an atlas, these go across in this order.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// The band along its top or bottom.
    Level,
    /// The band along its left or right.
    Upright,
    Both,
    /// A quarter of a disc, at its corner.
    Corner,
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Level, Self::Upright, Self::Both, Self::Corner];

    /// From whether the terrain is above or below a quarter, beside it, and across its corner.
    pub fn of(is_there: [bool; 3]) -> Option<Self> {
        match is_there {
            [true, true, _] => Some(Self::Both),
            [true, false, _] => Some(Self::Level),
            [false, true, _] => Some(Self::Upright),
            [false, false, is_across] => is_across.then_some(Self::Corner),
        }
    }
}

pub(super) struct Border {
    frame: [u32; 2],
    radius: f64,
    /// For the top, bottom, left and right, the band's depth at each texel along it.
    depths: [Vec<f64>; 4],
}

impl Border {
    pub fn new(edge: &Edge, frame: [u32; 2]) -> Self {
        let most = f64::from(frame[0].min(frame[1])) / 2.0;
        let width = f64::from(edge.width);
        let depths = [0, 1, 2, 3].map(|side| {
            let knots = knots(edge.seed as u32, side);
            let length = frame[side as usize / 2];
            let depth = |texel| {
                let wander = wander(&knots, (f64::from(texel) + 0.5) / f64::from(length));
                (width * (1.0 + f64::from(edge.roughness) * wander)).clamp(0.0, most)
            };
            (0..length).map(depth).collect()
        });
        Self {
            frame,
            radius: width.min(most),
            depths,
        }
    }

    /// Whether a shape, in the quarter that holds a texel of the frame, covers that texel.
    pub fn covers(&self, shape: Shape, texel: [u32; 2]) -> bool {
        let is_far = [0, 1].map(|axis| texel[axis] >= self.frame[axis] / 2);
        let inward = |axis: usize| texel[axis].min(self.frame[axis] - 1 - texel[axis]);
        let [dx, dy] = [0, 1].map(|axis| f64::from(inward(axis)) + 0.5);
        let level = dy < self.depths[usize::from(is_far[1])][texel[0] as usize];
        let upright = dx < self.depths[2 + usize::from(is_far[0])][texel[1] as usize];
        match shape {
            Shape::Level => level,
            Shape::Upright => upright,
            Shape::Both => level || upright,
            Shape::Corner => dx * dx + dy * dy < self.radius * self.radius,
        }
    }
}

/// The end knots are 0, so that the bands of neighbouring cells meet.
fn knots(seed: u32, side: u32) -> [f64; 5] {
    let knot = |index: u32| {
        let mut bits = seed ^ side.wrapping_mul(0x9e37_79b1) ^ index.wrapping_mul(0x85eb_ca77);
        bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
        bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        f64::from((bits ^ bits >> 16) >> 8) / f64::from(1 << 23) - 1.0
    };
    [0.0, knot(1), knot(2), knot(3), 0.0]
}

/// `share` is from 0 up to, and not including, 1.
fn wander(knots: &[f64; 5], share: f64) -> f64 {
    let index = (4.0 * share) as usize;
    let u = 4.0 * share - index as f64;
    knots[index] + (knots[index + 1] - knots[index]) * (u * u * (3.0 - 2.0 * u))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_has_its_published_knots_and_depths() {
        let millionths = knots(1, 0).map(|knot| (knot * 1e6).round() as i32);
        assert_eq!(millionths, [0, -426_372, 937_178, 195_084, 0]);
        let edge = Edge {
            priority: 1,
            width: 4.0,
            roughness: 0.6,
            seed: 1,
        };
        let border = Border::new(&edge, [16, 16]);
        let depth = |x| {
            (0..8)
                .filter(|&y| border.covers(Shape::Level, [x, y]))
                .count()
        };
        let depths: Vec<_> = (0..16).map(depth).collect();
        assert_eq!(depths, [4, 4, 3, 3, 3, 4, 5, 6, 6, 6, 5, 5, 4, 4, 4, 4]);
    }
}
