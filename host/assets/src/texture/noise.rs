//! Value noise.

pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Noise {
    octaves: Vec<Octave>,
    size: [f64; 2],
}

struct Octave {
    key: u64,
    weight: f64,
    cells: [f64; 2],
    /// Where corner indices wrap.
    periods: Option<[u64; 2]>,
    /// The last cell visited and the values at its corners, which its next pixel needs too.
    cell: Option<[u64; 2]>,
    corners: [f64; 4],
}

impl Noise {
    pub fn new(seed: i64, scale: f32, octaves: u32, size: [u32; 2], tiling: bool) -> Self {
        let size = size.map(f64::from);
        let whole_if_tiling = |cells: f64| {
            if tiling {
                libm::round(cells).max(1.0)
            } else {
                cells
            }
        };
        let columns = whole_if_tiling(scale.into());
        let rows = whole_if_tiling(size[1] * columns / size[0]);
        let octave = |index: u32| {
            let factor = f64::from(1 << index);
            let cells = [columns * factor, rows * factor];
            Octave {
                key: mix(seed as u64 ^ GOLDEN_RATIO.wrapping_mul(u64::from(index) + 1)),
                weight: 1.0 / factor,
                cells,
                periods: tiling.then(|| cells.map(|count| count as u64)),
                cell: None,
                corners: [0.0; 4],
            }
        };
        Self {
            octaves: (0..octaves).map(octave).collect(),
            size,
        }
    }

    /// The work for one pixel, which is more where cells are too small to be used twice.
    pub fn steps(&self) -> u64 {
        let steps = |octave: &Octave| 3 + (4.0 * (octave.cells[0] / self.size[0]).min(1.0)) as u64;
        self.octaves.iter().map(steps).sum()
    }

    /// The noise at a pixel's centre, from 0 to 1.
    pub fn at(&mut self, x: u32, y: u32) -> f64 {
        let (u, v) = (
            (f64::from(x) + 0.5) / self.size[0],
            (f64::from(y) + 0.5) / self.size[1],
        );
        let (mut sum, mut weights) = (0.0, 0.0);
        for octave in &mut self.octaves {
            sum += octave.weight * octave.at(u * octave.cells[0], v * octave.cells[1]);
            weights += octave.weight;
        }
        sum / weights
    }
}

impl Octave {
    fn at(&mut self, x: f64, y: f64) -> f64 {
        let (column, row) = (x as i64, y as i64);
        let (i, j) = (column as u64, row as u64);
        if self.cell.replace([i, j]) != Some([i, j]) {
            self.corners = [
                self.corner(i, j),
                self.corner(i + 1, j),
                self.corner(i, j + 1),
                self.corner(i + 1, j + 1),
            ];
        }
        let ease = |t: f64| t * t * (3.0 - 2.0 * t);
        let between = |a: f64, b: f64, t: f64| a + (b - a) * t;
        let (across, down) = (ease(x - column as f64), ease(y - row as f64));
        let [a, b, c, d] = self.corners;
        between(between(a, b, across), between(c, d, across), down)
    }

    fn corner(&self, i: u64, j: u64) -> f64 {
        let wrap = |index: u64, axis: usize| match self.periods {
            Some(periods) if index == periods[axis] => 0,
            _ => index,
        };
        (mix(mix(self.key ^ wrap(i, 0)) ^ wrap(j, 1)) >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// The finaliser of SplitMix64.
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
