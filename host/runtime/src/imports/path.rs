//! The part of `motion` that finds a way across the map.

use std::collections::HashMap;

use vitrine_format::GridShape;
use vitrine_world::motion::{Grid, Owner, Rect, Shapes, find_path};

use super::call::{Reply, misuse};
use super::declare::imports;
use super::scenery::{Filter, Point, SOLID, Surroundings, checked, tags_of};
use crate::fault::Fault;
use crate::map::CurrentMap;
use crate::wit::WordList;
use crate::{buffers, cost};

const INTERFACE: &str = "motion";
/// The lengths of a straight step and of a diagonal one.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
/// A cell that was looked at, in the search's tables and its queue.
const CELL_BYTES: u64 = 384;

type Cell = [i32; 2];

imports!(
    #[cost(SEARCH)]
    fn path(
        call: Call,
        start: Point,
        end: Point,
        diagonal: bool,
        tags: Filter,
    ) -> Option<WordList> {
        let tags = tags_of(call, &tags, &[SOLID])?;
        let map = call.host.state.map.clone();
        let map = map.ok_or_else(|| misuse("the scene has no map to find a path across"))?;
        let cell_of = |point: Point| checked("a point", point).map(|[x, y]| map.map.cell_at(x, y));
        let from = cell_of(start)?;
        let to = cell_of(end)?;
        let file = map.file(&call.host.content);
        let shape = file.pixels.as_ref().map(|map| map.grid.shape);
        let is_square = !matches!(shape, Some(GridShape::Staggered | GridShape::Hexagonal));
        let mut floor = Floor {
            size: file.size,
            side: file.tile,
            scenery: Surroundings::new(call, &tags, 0),
            map: &map,
            is_square,
            has_diagonals: diagonal && is_square,
            known: HashMap::new(),
        };
        if !floor.contains(from) || !floor.is_open(to)? {
            return Ok(None);
        }
        let Some(cells) = find_path(&mut floor, from, to)? else {
            return Ok(None);
        };
        let centers = cells.into_iter().flat_map(|cell| map.map.center(cell));
        let words = buffers::numbers(|words| {
            words.extend(centers.map(f32::to_bits));
            call.charge(words.len(), cost::ITEM)
        });
        words.map(Some)
    }
);

/// The map's cells, and which of them are open.
struct Floor<'a, 'c> {
    scenery: Surroundings<'a, 'c>,
    map: &'a CurrentMap,
    size: [u32; 2],
    side: f32,
    /// Whether a cell's neighbours are one column or one row away.
    is_square: bool,
    has_diagonals: bool,
    known: HashMap<Cell, bool>,
}

impl Floor<'_, '_> {
    fn contains(&self, cell: Cell) -> bool {
        (0..2).all(|axis| u32::try_from(cell[axis]).is_ok_and(|at| at < self.size[axis]))
    }

    /// A cell is blocked by a shape of its own, or by another that comes near its centre.
    fn is_open(&mut self, cell: Cell) -> Reply<bool> {
        if !self.contains(cell) {
            return Ok(false);
        }
        if let Some(&is_open) = self.known.get(&cell) {
            return Ok(is_open);
        }
        self.scenery.call.charge(1, cost::PATH_CELL)?;
        if self.known.len().is_power_of_two() {
            self.scenery
                .call
                .scratch(2 * self.known.len(), CELL_BYTES)?;
        }
        let center = self.map.map.center(cell);
        let middle = Rect::new(center, center).grown(f64::from(self.side) / 8.0);
        let mut shapes = Shapes::default();
        self.scenery.gather_map(middle, &mut shapes)?;
        let is_blocked = shapes.owners().any(|owner| owner == Owner::Cell(cell))
            || shapes.overlapping(middle).next().is_some();
        self.known.insert(cell, !is_blocked);
        Ok(!is_blocked)
    }
}

impl Grid for Floor<'_, '_> {
    type Error = Fault;

    fn steps(&mut self, [column, row]: Cell, steps: &mut Vec<(Cell, u64)>) -> Reply {
        self.scenery.call.charge(1, cost::PATH_CELL)?;
        for next in self.map.neighbours(column, row) {
            if self.is_open(next)? {
                steps.push((next, STRAIGHT));
            }
        }
        if !self.has_diagonals {
            return Ok(());
        }
        for [across, down] in [[-1, -1], [1, -1], [-1, 1], [1, 1]] {
            let next = [column + across, row + down];
            if self.is_open([next[0], row])?
                && self.is_open([column, next[1]])?
                && self.is_open(next)?
            {
                steps.push((next, DIAGONAL));
            }
        }
        Ok(())
    }

    fn least(&self, from: Cell, to: Cell) -> u64 {
        let [columns, rows] = [0, 1].map(|axis| u64::from(from[axis].abs_diff(to[axis])));
        if self.has_diagonals {
            STRAIGHT * columns.abs_diff(rows) + DIAGONAL * columns.min(rows)
        } else if self.is_square {
            STRAIGHT * (columns + rows)
        } else {
            STRAIGHT * columns.max(rows)
        }
    }
}
