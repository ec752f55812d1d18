//! Rectangles of cells or of vertices.

/// The x and z from `min` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub min: [i64; 2],
    pub end: [i64; 2],
}

impl Rect {
    pub fn new(min: [i64; 2], size: [i64; 2]) -> Self {
        let end = [min[0] + size[0], min[1] + size[1]];
        Self { min, end }
    }

    pub fn at(point: [i64; 2]) -> Self {
        Self::new(point, [1, 1])
    }

    pub fn size(self) -> [i64; 2] {
        [self.end[0] - self.min[0], self.end[1] - self.min[1]]
    }

    pub fn count(self) -> u64 {
        let [width, depth] = self.size();
        (width.max(0) * depth.max(0)) as u64
    }

    pub fn center(self) -> [i64; 2] {
        let size = self.size();
        [0, 1].map(|axis| self.min[axis] + size[axis] / 2)
    }

    pub fn grown(self, by: i64) -> Self {
        Self {
            min: self.min.map(|at| at - by),
            end: self.end.map(|at| at + by),
        }
    }

    /// The vertices in and on these cells.
    pub fn vertices(self) -> Self {
        let end = self.end.map(|at| at + 1);
        Self { end, ..self }
    }

    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.end[axis] && other.min[axis] < self.end[axis])
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].max(other.min[axis])),
            end: [0, 1].map(|axis| self.end[axis].min(other.end[axis])),
        }
    }

    /// By rows, x fastest.
    pub fn points(self) -> impl Iterator<Item = [i64; 2]> {
        let row = move |z| (self.min[0]..self.end[0]).map(move |x| [x, z]);
        (self.min[1]..self.end[1]).flat_map(row)
    }

    /// The place among [`points`](Self::points) of one of them.
    pub fn index(self, [x, z]: [i64; 2]) -> usize {
        ((z - self.min[1]) * self.size()[0] + x - self.min[0]) as usize
    }
}
