//! Picks an autotile's tiles by a cell's neighbours.
//!
//! ```text
//!  0  1  2     3  4  5      On the left is an island. On the right is a hole, in
//!  6  7  8     9  .  11     ground that goes on outside.
//! 12 13 14    15 16 17
//! ```

use std::sync::LazyLock;

/// The columns and rows of tiles in a frame.
pub(super) const TILES: [u32; 2] = [6, 3];

/// The steps to a cell's neighbours, clockwise from the one above.
pub(super) const NEIGHBOURS: [[i32; 2]; 8] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
];

/// For each quarter, which of those lie above or below it, beside it, and across its corner.
pub(super) const TOUCHED: [[usize; 3]; 4] = [[0, 6, 7], [0, 2, 1], [4, 6, 5], [4, 2, 3]];

const HOLE: u8 = 10;

/// The tile, from 0 to 17, that each quarter of a cell comes from: top left, top right, bottom left
/// and bottom right. Bit 0 of `alike` is the cell above, and the others follow clockwise.
///
/// ```
/// assert_eq!(vitrine_assets::tilemap::autotile(0b0100_0100), [1, 1, 13, 13]);
/// ```
pub fn autotile(alike: u8) -> [u8; 4] {
    static TABLE: LazyLock<[[u8; 4]; 256]> = LazyLock::new(|| {
        std::array::from_fn(|alike| {
            let wanted = quarters(alike as u8);
            let mut tiles = (0..18).filter(|&tile| tile != HOLE);
            let whole = tiles.find(|&tile| quarters(alike_in_drawing(tile)) == wanted);
            whole.map_or(wanted, |tile| [tile; 4])
        })
    });
    TABLE[usize::from(alike)]
}

/// In one quarter, each class has a tile of its own, so the tiles stand for the classes.
fn quarters(alike: u8) -> [u8; 4] {
    std::array::from_fn(|quarter| {
        let tiles = match TOUCHED[quarter].map(|bit| alike >> bit & 1 == 1) {
            [true, true, true] => [7, 7, 7, 7],
            [true, true, false] => [17, 15, 5, 3],
            [false, false, _] => [0, 2, 12, 14],
            [false, true, false] => [1, 1, 13, 13],
            [false, true, true] => [16, 16, 4, 4],
            [true, false, false] => [6, 8, 6, 8],
            [true, false, true] => [11, 9, 11, 9],
        };
        tiles[quarter]
    })
}

/// The neighbours that a tile has where it stands in its half of the drawing.
fn alike_in_drawing(tile: u8) -> u8 {
    let is_island = tile % 6 < 3;
    let from_middle = [i32::from(tile % 3) - 1, i32::from(tile / 6) - 1];
    let is_alike = |step: &[i32; 2]| {
        let [x, y] = [0, 1].map(|axis| from_middle[axis] + step[axis]);
        if is_island {
            x.abs() <= 1 && y.abs() <= 1
        } else {
            [x, y] != [0, 0]
        }
    };
    (NEIGHBOURS.iter().rev()).fold(0, |bits, step| bits << 1 | u8::from(is_alike(step)))
}
