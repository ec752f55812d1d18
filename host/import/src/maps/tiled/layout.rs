//! Where Tiled's coordinates lie on a map whose top left is the origin.

use vitrine_format::{Grid, GridShape, PixelMap};

use super::cells::Chunk;
use crate::maps::Result;
use crate::maps::document::Node;
use crate::maps::outline::{Point, extremes, minus, narrow, plus};

/// An infinite map reaches as far as the squares of this many cells that hold a tile.
const CHUNK_SIDE: i64 = 16;

pub struct Layout {
    /// As the editor has it.
    grid: Grid,
    /// The editor's column and row of the map's first cell.
    pub first: [i64; 2],
    /// Where the editor's origin is on the map.
    pub shift: Point,
}

impl Layout {
    /// Also gives the map its grid and its size.
    pub fn new<'a>(
        root: Node,
        chunks: impl Iterator<Item = &'a Chunk>,
        map: &mut PixelMap,
    ) -> Result<Self> {
        let mut size = root.wholes(["width", "height"], None)?;
        let grid = grid(root, size[1])?;
        let mut first = [0; 2];
        if root.flag("infinite", false) {
            let squares = chunks
                .flat_map(Chunk::painted)
                .map(|(at, _)| at.map(|it| it.div_euclid(CHUNK_SIDE)));
            let around = squares.map(|it| [it; 2]).reduce(|[least, most], [it, _]| {
                [
                    [0, 1].map(|axis| least[axis].min(it[axis])),
                    [0, 1].map(|axis| most[axis].max(it[axis])),
                ]
            });
            if let Some([least, most]) = around {
                first = least.map(|it| it * CHUNK_SIDE);
                size = [0, 1].map(|axis| {
                    ((most[axis] - least[axis] + 1) * CHUNK_SIDE).min(u32::MAX.into()) as u32
                });
            }
        }
        // The first cell is moved to the origin, which keeps each row odd or even.
        let [last_column, last_row] = size.map(|side| side.clamp(1, PixelMap::MAX_SIDE) as i32 - 1);
        let ends = |last: i32| [0, (last - 1).max(0), last];
        let cells =
            ends(last_column).map(|column| ends(last_row).map(|row| grid.corners([column, row]).0));
        let [least, most] = extremes(cells.as_flattened().as_flattened());
        let start = minus(grid.start.map(f64::from), least);
        let moved = minus(grid.anchor(first.map(|it| it as i32)), grid.anchor([0, 0]));
        map.size = size;
        map.extent = minus(most, least).map(|side| side as u32);
        map.grid = Grid {
            start: narrow(start),
            ..grid
        };
        Ok(Self {
            grid,
            first,
            shift: minus([0.0; 2], plus(least, moved)),
        })
    }

    pub fn is_isometric(&self) -> bool {
        self.grid.shape == GridShape::Isometric
    }

    /// The map's pixel of an object's x and y.
    pub fn place(&self, point: Point) -> Point {
        plus(project(&self.grid, point), self.shift)
    }
}

/// Objects on an isometric grid are measured along its axes, with a cell's height for each cell.
pub fn project(grid: &Grid, [x, y]: Point) -> Point {
    let [width, height] = grid.cell.map(f64::from);
    match grid.shape {
        GridShape::Isometric => grid.point([x / height, y / height]),
        GridShape::Orthogonal if grid.skew != [0; 2] => grid.point([x / width, y / height]),
        _ => [x, y],
    }
}

fn grid(root: Node, rows: u32) -> Result<Grid> {
    const SHAPES: [(&str, GridShape); 5] = [
        ("orthogonal", GridShape::Orthogonal),
        ("isometric", GridShape::Isometric),
        ("staggered", GridShape::Staggered),
        ("hexagonal", GridShape::Hexagonal),
        ("oblique", GridShape::Orthogonal),
    ];
    const ORDERS: [(&str, [bool; 2]); 4] = [
        ("right-down", [false, false]),
        ("right-up", [false, true]),
        ("left-down", [true, false]),
        ("left-up", [true, true]),
    ];
    let mut grid = Grid {
        shape: root.choice("orientation", &SHAPES)?,
        cell: root.wholes(["tilewidth", "tileheight"], None)?,
        ..Grid::default()
    };
    if grid.cell.contains(&0) {
        return Err(root.error("tilewidth and tileheight must be above 0"));
    }
    match grid.shape {
        GridShape::Orthogonal => grid.backwards = root.choice("renderorder", &ORDERS)?,
        GridShape::Isometric => {
            grid.start[0] = (f64::from(rows) * f64::from(grid.cell[0]) / 2.0).floor() as f32
        }
        GridShape::Staggered | GridShape::Hexagonal => {
            grid.shifts_columns = root.choice("staggeraxis", &[("y", false), ("x", true)])?;
            grid.shifts_even = root.choice("staggerindex", &[("odd", false), ("even", true)])?;
        }
    }
    if grid.is_hexagonal() {
        grid.side = root.whole("hexsidelength", Some(0))?;
    }
    if root.text("orientation") == "oblique" {
        grid.skew = root.numbers(["skewx", "skewy"], 0.0)?.map(|it| it as i32);
    }
    Ok(grid)
}
