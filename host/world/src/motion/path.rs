//! The shortest way across a grid, by A* with its ties settled, so that any host finds the same.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

type Cell = [i32; 2];

/// Cells, and the steps between them.
pub trait Grid {
    /// Why it may refuse more work.
    type Error;

    /// Adds each cell that one step leads to, with that step's length.
    ///
    /// # Errors
    /// Any ends the search.
    fn steps(&mut self, from: Cell, steps: &mut Vec<(Cell, u64)>) -> Result<(), Self::Error>;

    /// The length of the shortest way if nothing were in it, or less. No step may shorten it by
    /// more than its own length.
    fn least(&self, from: Cell, to: Cell) -> u64;
}

/// The cells of a shortest way, without `from` and with `to`; `None` if there is no way.
///
/// # Errors
/// The grid's.
pub fn find_path<G: Grid>(
    grid: &mut G,
    from: Cell,
    to: Cell,
) -> Result<Option<Vec<Cell>>, G::Error> {
    // For each cell that was reached: the length of the way there, and the cell before it.
    let mut reached = HashMap::from([(from, (0, from))]);
    let least = grid.least(from, to);
    let mut open = BinaryHeap::from([Reverse((least, least, from))]);
    let mut steps = Vec::new();
    while let Some(Reverse((whole, rest, cell))) = open.pop() {
        let (length, _) = reached[&cell];
        if cell == to {
            let back = std::iter::successors(Some(to), |cell| Some(reached[cell].1));
            let mut path: Vec<_> = back.take_while(|&cell| cell != from).collect();
            path.reverse();
            return Ok(Some(path));
        }
        if length + rest < whole {
            continue;
        }
        grid.steps(cell, &mut steps)?;
        for (next, step) in steps.drain(..) {
            let length = length + step;
            if reached.get(&next).is_none_or(|&(known, _)| length < known) {
                reached.insert(next, (length, cell));
                let rest = grid.least(next, to);
                open.push(Reverse((length + rest, rest, next)));
            }
        }
    }
    Ok(None)
}
