//! Where the cells of a map lie, in pixels with +Y down.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What the cells are like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GridShape {
    /// Rectangles, or with a skew parallelograms.
    #[default]
    Orthogonal,
    /// Diamonds, with columns to the lower right and rows to the lower left.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, shifted in that way.
    Hexagonal,
}

/// The cells' shape, size and order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grid {
    /// What the cells are like.
    pub shape: GridShape,
    /// The width and height of a cell.
    pub cell: [u32; 2],
    /// The length of a hexagon's two upright or level sides.
    pub side: u32,
    /// Whether columns are shifted, and not rows.
    pub shifts_columns: bool,
    /// Whether the even ones are shifted, and not the odd.
    pub shifts_even: bool,
    /// How far each row of rectangles moves to the right, and each column down.
    pub skew: [i32; 2],
    /// The first cell's top left corner, or the top of an isometric one.
    pub start: [f32; 2],
    /// Whether rectangles are drawn from right to left, and from the bottom up.
    pub backwards: [bool; 2],
}

/// The measures of a grid whose rows are shifted. One of columns has its axes swapped.
struct Bands {
    half_width: f64,
    /// The height of a cell's pointed end.
    tip: f64,
    /// From one row to the next.
    step: f64,
}

impl Grid {
    /// Whether flips turn tiles by sixths.
    #[inline]
    pub fn is_hexagonal(&self) -> bool {
        self.shape == GridShape::Hexagonal
    }

    /// The point from which a cell's tile is placed: the bottom left of the box around the cell.
    #[inline]
    pub fn anchor(&self, cell: [i32; 2]) -> [f64; 2] {
        let [column, row] = cell.map(f64::from);
        let [width, height] = self.cell.map(f64::from);
        match self.shape {
            GridShape::Orthogonal => self.point([column, row + 1.0]),
            GridShape::Isometric => {
                let [x, y] = self.point([column, row]);
                [x - width / 2.0, y + height]
            }
            GridShape::Staggered | GridShape::Hexagonal => {
                let bands = self.bands();
                let [x, y] = self.band_point(cell, [0.0; 2]);
                let [_, height] = self.swap([2.0 * bands.half_width, bands.step + bands.tip]);
                [x, y + height]
            }
        }
    }

    /// The middle of a cell.
    pub fn center(&self, cell: [i32; 2]) -> [f64; 2] {
        if !self.is_banded() {
            return self.point(cell.map(|at| f64::from(at) + 0.5));
        }
        let bands = self.bands();
        self.band_point(cell, [bands.half_width, (bands.step + bands.tip) / 2.0])
    }

    /// A cell's corners, and how many of them there are. Neighbours share theirs exactly.
    #[inline]
    pub fn corners(&self, cell: [i32; 2]) -> ([[f64; 2]; 6], usize) {
        if !self.is_banded() {
            let [column, row] = cell.map(f64::from);
            let corner = |x, y| self.point([column + x, row + y]);
            let [a, b, c, d] = [
                corner(0.0, 0.0),
                corner(1.0, 0.0),
                corner(1.0, 1.0),
                corner(0.0, 1.0),
            ];
            return ([a, b, c, d, d, d], 4);
        }
        let Bands {
            half_width,
            tip,
            step,
        } = self.bands();
        let width = 2.0 * half_width;
        let [a, b, c, d, e, f] = [
            [half_width, 0.0],
            [width, tip],
            [width, step],
            [half_width, step + tip],
            [0.0, step],
            [0.0, tip],
        ]
        .map(|inside| self.band_point(cell, inside));
        if step == tip {
            ([a, b, d, e, e, e], 4)
        } else {
            ([a, b, c, d, e, f], 6)
        }
    }

    /// The cell that a point is in, which may be off the map. NaN counts as 0.
    pub fn cell_at(&self, point: [f64; 2]) -> [i32; 2] {
        if !self.is_banded() {
            return self.unpoint(point).map(|at| libm::floor(at) as i32);
        }
        let Bands {
            half_width,
            tip,
            step,
        } = self.bands();
        let [x, y] = self.swap(self.past_start(point));
        let along = |row: i32| (x / half_width - self.shift(row)) / 2.0;
        let mut row = libm::floor(y / step) as i32;
        let aside = (2.0 * (along(row) - libm::floor(along(row))) - 1.0).abs();
        if y - f64::from(row) * step < aside * tip {
            row = row.saturating_sub(1);
        }
        self.swap([libm::floor(along(row)) as i32, row])
    }

    /// The cells that share a side with one, on the map or off it.
    pub fn neighbours(&self, cell: [i32; 2]) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [_, row] = self.swap(cell);
        let right = self.shift(row) as i32;
        let left = right - 1;
        let steps = if self.is_banded() {
            [
                [left, -1],
                [right, -1],
                [left, 1],
                [right, 1],
                [-1, 0],
                [1, 0],
            ]
            .map(|it| self.swap(it))
        } else {
            [[0, -1], [-1, 0], [1, 0], [0, 1], [0; 2], [0; 2]]
        };
        let count = if self.is_hexagonal() { 6 } else { 4 };
        let moved = move |[x, y]: [i32; 2]| [cell[0].saturating_add(x), cell[1].saturating_add(y)];
        steps.into_iter().take(count).map(moved)
    }

    /// Columns and rows, within `size`, that hold every cell whose anchor is in a box: its left,
    /// top, right and bottom.
    #[inline]
    pub fn anchored_in(
        &self,
        [left, top, right, bottom]: [f64; 4],
        size: [u32; 2],
    ) -> [Range<i32>; 2] {
        let [x, y] = self.anchor([0, 0]);
        let [start_x, start_y] = self.start.map(f64::from);
        let unpoint =
            |[at_x, at_y]: [f64; 2]| self.unpoint([at_x - x + start_x, at_y - y + start_y]);
        let [least, most] = if self.is_banded() {
            let bands = self.bands();
            let steps = self.swap([2.0 * bands.half_width, bands.step]);
            let slack = self.swap([0.5, 0.0]);
            [([left - x, top - y], -1.0), ([right - x, bottom - y], 1.0)]
                .map(|(at, sign)| [0, 1].map(|axis| at[axis] / steps[axis] + sign * slack[axis]))
        } else if self.shape == GridShape::Orthogonal && self.skew == [0; 2] {
            [[left, top], [right, bottom]].map(unpoint)
        } else {
            let corners = [[left, top], [right, top], [left, bottom], [right, bottom]].map(unpoint);
            [f64::min, f64::max].map(|pick| {
                [0, 1].map(|axis| corners.iter().fold(f64::NAN, |it, at| pick(it, at[axis])))
            })
        };
        [0, 1].map(|axis| {
            let side = f64::from(size[axis]);
            // Cutting off rounds down, since neither is negative.
            let first = side - (side - least[axis]).clamp(0.0, side) as i32 as f64;
            first as i32..(most[axis] + 1.0).clamp(0.0, side) as i32
        })
    }

    /// Visits some columns and rows in the order that they are drawn, or in its reverse.
    ///
    /// # Errors
    /// The first that `visit` gives.
    pub fn each_cell<E>(
        &self,
        [columns, rows]: [Range<i32>; 2],
        is_reversed: bool,
        mut visit: impl FnMut([i32; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        let walk = |range: Range<i32>, axis: usize| {
            let is_backwards = is_reversed != self.backwards[axis];
            let mirror = range.start + range.end - 1;
            range.map(move |at| if is_backwards { mirror - at } else { at })
        };
        if self.shape == GridShape::Isometric {
            for sum in walk(columns.start + rows.start..columns.end + rows.end - 1, 1) {
                let line =
                    columns.start.max(sum - rows.end + 1)..columns.end.min(sum - rows.start + 1);
                walk(line, 0).try_for_each(|column| visit([column, sum - column]))?;
            }
        } else if self.is_banded() && self.shifts_columns {
            for half in walk(2 * rows.start..2 * rows.end, 1) {
                let line = walk(columns.clone(), 0);
                let mut line = line.filter(|&column| self.shift(column) as i32 == half % 2);
                line.try_for_each(|column| visit([column, half / 2]))?;
            }
        } else {
            for row in walk(rows, 1) {
                walk(columns.clone(), 0).try_for_each(|column| visit([column, row]))?;
            }
        }
        Ok(())
    }

    /// Whether its cells have an area.
    pub(super) fn is_sound(&self) -> bool {
        if !self.is_banded() {
            let [across, down] = self.axes();
            return across[0] * down[1] != across[1] * down[0] && !self.cell.contains(&0);
        }
        let bands = self.bands();
        bands.half_width > 0.0 && bands.step > 0.0 && self.side <= self.swap(self.cell)[1]
    }

    #[inline]
    fn is_banded(&self) -> bool {
        matches!(self.shape, GridShape::Staggered | GridShape::Hexagonal)
    }

    /// The steps to the next column and to the next row.
    #[inline]
    fn axes(&self) -> [[f64; 2]; 2] {
        let [width, height] = self.cell.map(f64::from);
        if self.shape == GridShape::Isometric {
            [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]
        } else {
            [[width, self.skew[1].into()], [self.skew[0].into(), height]]
        }
    }

    /// The pixel of a fractional column and row, on a grid that shifts neither.
    #[inline]
    pub fn point(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        let [across, down] = self.axes();
        [0, 1].map(|axis| f64::from(self.start[axis]) + column * across[axis] + row * down[axis])
    }

    #[inline]
    fn unpoint(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.past_start(point);
        let [across, down] = self.axes();
        if across[1] == 0.0 && down[0] == 0.0 {
            return [x / across[0], y / down[1]];
        }
        let area = across[0] * down[1] - across[1] * down[0];
        [x * down[1] - y * down[0], y * across[0] - x * across[1]].map(|it| it / area)
    }

    #[inline]
    fn past_start(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| point[axis] - f64::from(self.start[axis]))
    }

    /// Halves are rounded down to whole pixels, as Tiled has them.
    fn bands(&self) -> Bands {
        let [width, height] = self.swap(self.cell);
        let side = if self.is_hexagonal() { self.side } else { 0 };
        let tip = height.saturating_sub(side) / 2;
        Bands {
            half_width: (width / 2).into(),
            tip: tip.into(),
            step: f64::from(tip) + f64::from(side),
        }
    }

    /// A point in the box around a cell, given as if rows were shifted.
    fn band_point(&self, cell: [i32; 2], [x, y]: [f64; 2]) -> [f64; 2] {
        let bands = self.bands();
        let [column, row] = self.swap(cell);
        let left = (2.0 * f64::from(column) + self.shift(row)) * bands.half_width;
        let point = self.swap([left + x, f64::from(row) * bands.step + y]);
        [0, 1].map(|axis| point[axis] + f64::from(self.start[axis]))
    }

    /// 1 for a row that is shifted, or else 0.
    fn shift(&self, row: i32) -> f64 {
        f64::from(u8::from((row & 1 == 0) == self.shifts_even))
    }

    fn swap<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.shifts_columns { [y, x] } else { [x, y] }
    }
}
