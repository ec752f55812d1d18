//! The area of each pixel that closed contours cover.

use super::outline::Point;

/// For each pixel, how much its signed coverage differs from its left neighbour's.
pub(super) struct Raster {
    width: usize,
    height: usize,
    /// Rows have two spare cells, for edges on the right border.
    changes: Vec<f64>,
}

impl Raster {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let (width, height) = (width as usize, height as usize);
        Self {
            width,
            height,
            changes: vec![0.0; (width + 2) * height],
        }
    }

    /// Adds an edge. Ends outside the raster are moved onto its border.
    pub fn line(&mut self, from: Point, to: Point) {
        let [from, to] = [from, to].map(|[x, y]| {
            [
                x.clamp(0.0, self.width as f64),
                y.clamp(0.0, self.height as f64),
            ]
        });
        let (top, bottom, sign) = if from[1] < to[1] {
            (from, to, 1.0)
        } else {
            (to, from, -1.0)
        };
        let x_at = |y: f64| top[0] + (bottom[0] - top[0]) * ((y - top[1]) / (bottom[1] - top[1]));
        let mut y = top[1];
        while y < bottom[1] {
            let row = y as usize;
            let next = ((row + 1) as f64).min(bottom[1]);
            self.cross_row(row, x_at(y), x_at(next), sign * (next - y));
            y = next;
        }
    }

    /// Shares an edge's signed `height` among the pixels that it crosses in one row.
    fn cross_row(&mut self, row: usize, a: f64, b: f64, height: f64) {
        let (left, right) = if a < b { (a, b) } else { (b, a) };
        let cells = &mut self.changes[row * (self.width + 2)..];
        let (first, last) = (left as usize, (right as usize).min(self.width));
        for column in first..=last {
            let (start, end) = (left.max(column as f64), right.min((column + 1) as f64));
            let share = if first == last {
                height
            } else {
                height * (end - start) / (right - left)
            };
            let left_of_edge = (start + end) / 2.0 - column as f64;
            cells[column] += share * (1.0 - left_of_edge);
            cells[column + 1] += share * left_of_edge;
        }
    }

    /// A byte for each pixel, by rows. The cast caps contours that overlap.
    pub fn coverage(&self) -> Vec<u8> {
        let rows = self.changes.chunks_exact(self.width + 2).flat_map(|row| {
            row[..self.width].iter().scan(0.0, |sum: &mut f64, change| {
                *sum += change;
                Some((sum.abs() * 255.0 + 0.5) as u8)
            })
        });
        rows.collect()
    }
}
