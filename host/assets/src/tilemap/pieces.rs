//! Cuts a chunk into the rectangles that are drawn.

use std::collections::BTreeMap;

use super::{
    autotile::{NEIGHBOURS, TILES, TOUCHED, autotile},
    border::Shape,
    cells::{CHUNK_SIDE, Cell, Patch},
    look::{Fill, Look},
};

const SIDE: i32 = CHUNK_SIDE as i32;

/// A rectangle of a chunk, with its top left and bottom right corners.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// In halves of a cell, from the chunk's corner.
    pub corners: [[u32; 2]; 2],
    pub uvs: [[f32; 2]; 2],
}

/// By the index of their terrain.
pub(super) type Pieces = BTreeMap<usize, Vec<Piece>>;

/// What fills the cells.
pub(super) fn fills(patch: &Patch, looks: &[Look]) -> Pieces {
    let mut pieces = Pieces::new();
    let mut is_taken = [[false; SIDE as usize]; SIDE as usize];
    for at in cells() {
        let Some((terrain, look)) = look_of(patch.get(at), looks) else {
            continue;
        };
        let list = pieces.entry(terrain).or_default();
        match &look.fill {
            Fill::Single => list.push(whole(at, [1, 1])),
            Fill::Merged => list.extend(grow(patch, at, &mut is_taken).map(|size| whole(at, size))),
            Fill::Autotile(atlas) => {
                let is_alike = |cell: &Cell| *cell == patch.get(at) || *cell == Cell::OUTSIDE;
                let around = neighbours(patch, at).into_iter().rev();
                let tiles =
                    autotile(around.fold(0, |bits, it| bits << 1 | u8::from(is_alike(&it))));
                let piece = |tile: u8, halves: [[u32; 2]; 2]| {
                    let tile = [u32::from(tile) % TILES[0], u32::from(tile) / TILES[0]];
                    Piece {
                        corners: in_cell(at, halves),
                        uvs: halves.map(|corner| atlas.uv(tile, corner)),
                    }
                };
                if tiles == [tiles[0]; 4] {
                    list.push(piece(tiles[0], WHOLE));
                } else {
                    list.extend(
                        (0..)
                            .zip(tiles)
                            .map(|(nth, tile)| piece(tile, quarter(nth))),
                    );
                }
            }
        }
    }
    pieces
}

/// What spills over them.
pub(super) fn borders(patch: &Patch, looks: &[Look]) -> Pieces {
    let mut pieces = Pieces::new();
    for at in cells().filter(|&at| patch.get(at) != Cell::OUTSIDE) {
        // An empty cell has no priority, which is less than any.
        let own = look_of(patch.get(at), looks).map(|(_, look)| look.priority);
        let around = neighbours(patch, at);
        for (index, &cell) in around.iter().enumerate() {
            if let Some((terrain, look)) = look_of(cell, looks)
                && let Some((atlas, _)) = &look.border
                && Some(look.priority) > own
                && !around[..index].contains(&cell)
            {
                let piece = |(nth, touched): (u32, [usize; 3])| {
                    let shape = Shape::of(touched.map(|side| around[side] == cell))?;
                    Some(Piece {
                        corners: in_cell(at, quarter(nth)),
                        uvs: WHOLE.map(|corner| atlas.uv([shape as u32, nth], corner)),
                    })
                };
                let list = pieces.entry(terrain).or_default();
                list.extend((0..).zip(TOUCHED).filter_map(piece));
            }
        }
    }
    pieces
}

const WHOLE: [[u32; 2]; 2] = [[0, 0], [2, 2]];

fn quarter(nth: u32) -> [[u32; 2]; 2] {
    [0, 1].map(|far| [nth % 2 + far, nth / 2 + far])
}

fn in_cell(at: [i32; 2], halves: [[u32; 2]; 2]) -> [[u32; 2]; 2] {
    halves.map(|corner| [0, 1].map(|axis| 2 * at[axis] as u32 + corner[axis]))
}

/// A texture once in each of so many columns and rows.
fn whole(at: [i32; 2], size: [i32; 2]) -> Piece {
    Piece {
        corners: in_cell(at, [[0, 0], size.map(|cells| 2 * cells as u32)]),
        uvs: [[0.0; 2], size.map(|cells| cells as f32)],
    }
}

fn cells() -> impl Iterator<Item = [i32; 2]> {
    (0..SIDE * SIDE).map(|index| [index % SIDE, index / SIDE])
}

fn neighbours(patch: &Patch, [column, row]: [i32; 2]) -> [Cell; 8] {
    NEIGHBOURS.map(|[across, down]| patch.get([column + across, row + down]))
}

fn look_of(cell: Cell, looks: &[Look]) -> Option<(usize, &Look)> {
    let terrain = cell.terrain()? as usize;
    Some((terrain, looks.get(terrain)?))
}

/// Takes the rectangle that starts at a cell and grows right and then down, unless the cell is
/// taken.
fn grow(
    patch: &Patch,
    [left, top]: [i32; 2],
    is_taken: &mut [[bool; SIDE as usize]; SIDE as usize],
) -> Option<[i32; 2]> {
    let cell = patch.get([left, top]);
    let fits = |column: i32, row: i32| {
        !is_taken[row as usize][column as usize] && patch.get([column, row]) == cell
    };
    let right = (left..SIDE).take_while(|&it| fits(it, top)).last()? + 1;
    let row_fits = |row: &i32| (left..right).all(|column| fits(column, *row));
    let bottom = (top..SIDE).take_while(row_fits).last()? + 1;
    for row in &mut is_taken[top as usize..bottom as usize] {
        row[left as usize..right as usize].fill(true);
    }
    Some([right - left, bottom - top])
}
