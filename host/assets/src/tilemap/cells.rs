//! A map's cells, copied on write by chunks.

use std::{ops::Range, sync::Arc};

use vitrine_format::{Flips, PixelLayer, TileMap};

/// The cells a side of a chunk.
pub const CHUNK_SIDE: u32 = 16;

const SIDE: usize = CHUNK_SIDE as usize;
const RINGED: usize = SIDE + 2;
/// No less than the memory of a chunk with its place in the tables.
pub(super) const CHUNK_BYTES: u64 = 1100;
/// No less than that of the table of a layer's rows, or of a row's chunks.
pub(super) const TABLE_BYTES: u64 = 600;

/// What a cell is painted with.
///
/// The low 24 bits are 0 or an index plus 1, and the next four are its flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// In a patch, what lies beyond the map's edge.
    pub(super) const OUTSIDE: Self = Self(1 << 31);
    const INDEX_BITS: u32 = (1 << 24) - 1;

    /// The terrain at an index in the map's file.
    pub fn of(terrain: u32) -> Self {
        Self(terrain.wrapping_add(1) & Self::INDEX_BITS)
    }

    /// The index of its terrain, unless it is empty.
    pub fn terrain(self) -> Option<u32> {
        (self.0 & Self::INDEX_BITS).checked_sub(1)
    }

    /// How its tile is mirrored. Only an editor flips one.
    pub fn flips(self) -> Flips {
        Flips((self.0 >> 24) as u8 & Flips::ALL)
    }
}

/// A cell that differs from the map's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its layer's index.
    pub layer: usize,
    /// Its column and row.
    pub at: [i32; 2],
    /// What it holds now.
    pub cell: Cell,
}

#[derive(Clone, Debug)]
struct Chunk {
    cells: [Cell; SIDE * SIDE],
    /// How many differ from the file.
    changed: u16,
}

/// A chunk that is empty in the file has no memory until it is painted.
type Row = Arc<[Option<Arc<Chunk>>]>;
type Layer = Arc<[Row]>;

/// The cells of every layer. A clone shares them all, and painting then copies one chunk and the
/// three small tables above it.
#[derive(Clone, Debug)]
pub struct Cells {
    /// Each layer's columns and rows.
    sizes: Arc<[[u32; 2]]>,
    layers: Arc<[Layer]>,
    original: Arc<[Layer]>,
    changed_chunks: u64,
}

/// All that one chunk's model depends on: its cells and those around it. While a chunk's patch
/// stays equal, so does its model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub(super) layer: usize,
    pub(super) chunk: [u32; 2],
    ringed: [[Cell; RINGED]; RINGED],
}

impl Patch {
    /// Whether it and its ring hold nothing, so that it has no model.
    pub fn is_empty(&self) -> bool {
        let mut cells = self.ringed.as_flattened().iter();
        cells.all(|cell| cell.terrain().is_none())
    }

    /// A column and a row of the chunk, each from -1 to 16.
    pub(super) fn get(&self, [column, row]: [i32; 2]) -> Cell {
        self.ringed[(row + 1) as usize][(column + 1) as usize]
    }
}

impl Cells {
    pub(super) fn new(file: &TileMap) -> Self {
        if let Some(map) = &file.pixels {
            let sizes = map.layers.iter().map(|it| it.size).collect();
            return Self::of_layers(sizes, map.layers.iter().map(unpacked).collect());
        }
        let [columns, rows] = file.size.map(|side| side as usize);
        let chunk = |band: &[u8], first: usize| {
            let mut cells = [Cell::EMPTY; SIDE * SIDE];
            for (row, values) in cells.chunks_mut(SIDE).zip(band.chunks(columns)) {
                for (cell, &value) in row.iter_mut().zip(&values[first..]) {
                    *cell = Cell(value.into());
                }
            }
            let is_used = cells.iter().any(|&cell| cell != Cell::EMPTY);
            is_used.then(|| Arc::new(Chunk { cells, changed: 0 }))
        };
        let row = |band| {
            (0..columns)
                .step_by(SIDE)
                .map(|it| chunk(band, it))
                .collect()
        };
        let layers = file
            .layers
            .iter()
            .map(|layer| &layer.cells[..columns * rows]);
        let layers = layers.map(|cells| cells.chunks(SIDE * columns).map(row).collect());
        Self::of_layers(vec![file.size; file.layers.len()].into(), layers.collect())
    }

    fn of_layers(sizes: Arc<[[u32; 2]]>, layers: Arc<[Layer]>) -> Self {
        Self {
            sizes,
            original: layers.clone(),
            layers,
            changed_chunks: 0,
        }
    }

    /// The cell at a column and a row; nothing if that, or the layer, is off the map.
    #[inline]
    pub fn get(&self, layer: usize, at: [i32; 2]) -> Option<Cell> {
        let ([column, row], index) = self.locate(layer, at)?;
        Some(cell_of(&self.layers.get(layer)?[row][column], index))
    }

    /// Each cell among some columns and rows that is not empty, by rows, with its terrain.
    pub(super) fn painted_in(
        &self,
        layer: usize,
        [columns, rows]: [Range<i32>; 2],
    ) -> impl Iterator<Item = ([i32; 2], u32, Flips)> {
        let all = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
        all.filter_map(move |at| {
            let cell = self.get(layer, at)?;
            Some((at, cell.terrain()?, cell.flips()))
        })
    }

    /// Whether a cell differs from the file.
    pub(super) fn is_changed(&self, layer: usize, at: [i32; 2]) -> bool {
        let differs = |([column, row], index): ([usize; 2], usize)| {
            let [now, before] = [&self.layers, &self.original].map(|it| &it[layer][row][column]);
            cell_of(now, index) != cell_of(before, index)
        };
        self.changed_chunks > 0 && self.locate(layer, at).is_some_and(differs)
    }

    /// Paints a cell, and says whether that changed it; nothing if it, or the layer, is off the map.
    pub fn set(&mut self, layer: usize, at: [i32; 2], cell: Cell) -> Option<bool> {
        let before = self.get(layer, at)?;
        if before == cell {
            return Some(false);
        }
        let ([column, row], index) = self.locate(layer, at)?;
        let original = &self.original[layer][row][column];
        let rows = Arc::make_mut(&mut Arc::make_mut(&mut self.layers)[layer]);
        let slot = &mut Arc::make_mut(&mut rows[row])[column];
        let chunk = Arc::make_mut(slot.get_or_insert_with(|| {
            let cells = [Cell::EMPTY; SIDE * SIDE];
            Arc::new(Chunk { cells, changed: 0 })
        }));
        self.changed_chunks += u64::from(chunk.changed == 0);
        chunk.cells[index] = cell;
        chunk.changed += u16::from(before == cell_of(original, index));
        chunk.changed -= u16::from(cell == cell_of(original, index));
        if chunk.changed == 0 {
            slot.clone_from(original);
            self.changed_chunks -= 1;
        }
        Some(true)
    }

    /// The cells that differ from the file: by layer, by chunk in rows, and then in rows. Setting
    /// them on fresh cells gives these again.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        let layers = self.layers.iter().zip(&*self.original).enumerate();
        layers.flat_map(|(layer, (now, before))| {
            let rows = now.iter().zip(&**before).enumerate();
            let rows = rows.filter(|(_, (now, before))| !Arc::ptr_eq(now, before));
            rows.flat_map(move |(row, (now, before))| {
                let chunks = now.iter().zip(&**before).enumerate();
                chunks.flat_map(move |(column, pair)| changes_in(layer, [column, row], pair))
            })
        })
    }

    /// No less than the memory that painting has added. It depends on the cells alone, and not on
    /// how they came to be. Tables that were copied are among the map's own memory.
    pub fn held_bytes(&self) -> u64 {
        self.changed_chunks * CHUNK_BYTES
    }

    /// What the model of a chunk depends on. A chunk or a layer off the map has no model.
    pub fn patch(&self, layer: usize, chunk: [u32; 2]) -> Patch {
        let [left, top] = chunk.map(|at| (at.min(1 << 16) * CHUNK_SIDE) as i32 - 1);
        let mut ringed = [[Cell::OUTSIDE; RINGED]; RINGED];
        for (row, cells) in (top..).zip(&mut ringed) {
            // This runs for each chunk in view in every frame, so its own row is copied whole.
            if let Some(([column, row], index)) = self.locate(layer, [left + 1, row])
                && let Some(rows) = self.layers.get(layer)
            {
                let width = SIDE.min(self.sizes[layer][0] as usize - column * SIDE);
                let own = &mut cells[1..=width];
                match &rows[row][column] {
                    Some(chunk) => own.copy_from_slice(&chunk.cells[index..][..width]),
                    None => own.fill(Cell::EMPTY),
                }
            }
            for ring in [0, RINGED - 1] {
                let cell = self.get(layer, [left + ring as i32, row]);
                cells[ring] = cell.unwrap_or(Cell::OUTSIDE);
            }
        }
        Patch {
            layer,
            chunk,
            ringed,
        }
    }

    /// A cell's chunk, and its index there.
    #[inline]
    fn locate(&self, layer: usize, at: [i32; 2]) -> Option<([usize; 2], usize)> {
        let size = self.sizes.get(layer)?;
        let is_inside = (0..2).all(|axis| (at[axis] as u32) < size[axis]);
        let [column, row] = at.map(|at| at as usize);
        is_inside.then_some((
            [column / SIDE, row / SIDE],
            row % SIDE * SIDE + column % SIDE,
        ))
    }
}

fn unpacked(layer: &PixelLayer) -> Layer {
    let [columns, rows] = layer.size.map(|side| side as usize);
    let mut chunks = vec![vec![None; columns.div_ceil(SIDE)]; rows.div_ceil(SIDE)];
    let mut next = 0;
    for (count, tile) in layer.cells.runs() {
        let run = next..next + count as usize;
        next = run.end;
        let Some((tile, flips)) = tile else { continue };
        for [column, row] in run.map(|index| [index % columns, index / columns]) {
            let chunk = chunks[row / SIDE][column / SIDE].get_or_insert_with(|| {
                let cells = [Cell::EMPTY; SIDE * SIDE];
                Arc::new(Chunk { cells, changed: 0 })
            });
            let cell = Cell(Cell::of(tile).0 | u32::from(flips.0) << 24);
            Arc::make_mut(chunk).cells[row % SIDE * SIDE + column % SIDE] = cell;
        }
    }
    chunks.into_iter().map(Row::from).collect()
}

#[inline]
fn cell_of(chunk: &Option<Arc<Chunk>>, index: usize) -> Cell {
    chunk.as_ref().map_or(Cell::EMPTY, |it| it.cells[index])
}

fn changes_in(
    layer: usize,
    [column, row]: [usize; 2],
    (now, before): (&Option<Arc<Chunk>>, &Option<Arc<Chunk>>),
) -> impl Iterator<Item = Change> {
    let changed = now.iter().filter(|chunk| chunk.changed > 0);
    let cells = changed.flat_map(|chunk| chunk.cells.iter().enumerate());
    let cells = cells.filter(|&(index, cell)| *cell != cell_of(before, index));
    cells.map(move |(index, &cell)| Change {
        layer,
        at: [column * SIDE + index % SIDE, row * SIDE + index / SIDE].map(|at| at as i32),
        cell,
    })
}
