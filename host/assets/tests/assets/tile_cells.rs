//! A map's cells and coordinates.

use vitrine_assets::tilemap::{Cell, Change};
use vitrine_testing::{Seeded, cases};

use crate::tile_maps::{map, map_with};

#[test]
fn points_and_cells_convert() {
    let map = map_with(r#""origin":[-10,9,0],"#, &[&["g"]]);
    assert_eq!(map.cell_at(0.0, 0.0), [10, 9]);
    assert_eq!(map.cell_at(-10.01, 9.0), [-1, 0]);
    assert_eq!(map.center([0, 0]), [-9.5, 8.5]);
    assert_eq!(map.cell_at(f32::NAN, f32::INFINITY), [0, i32::MIN]);
}

#[test]
fn cells_act_as_a_plain_array_and_clones_never_change() {
    let mut rows = vec![" ".repeat(35); 18];
    rows[17] = "gw ".repeat(11) + "wg";
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let map = map(&[&rows, &rows]);
    let places: Vec<_> = (0..2 * 35 * 18)
        .map(|n| (n as usize / 630, [n % 35, n / 35 % 18]))
        .collect();
    let in_file = |&(_, [column, row]): &(usize, [i32; 2])| match rows[row as usize].as_bytes()
        [column as usize]
    {
        b'g' => Cell::of(0),
        b'w' => Cell::of(1),
        _ => Cell::EMPTY,
    };
    let original: Vec<_> = places.iter().map(in_file).collect();
    for seed in 0..cases(8) {
        let mut random = Seeded(seed);
        let mut cells = map.cells();
        let mut plain = original.clone();
        let mut kept = Vec::new();
        for round in 0..400 {
            // Few places, so that cells are often painted back.
            let index = 1259 - random.below(12) * 61;
            let cell = [Cell::EMPTY, Cell::of(0), Cell::of(5000)][random.below(3)];
            let (layer, at) = places[index];
            assert_eq!(cells.set(layer, at, cell), Some(plain[index] != cell));
            plain[index] = cell;
            kept.extend((round % 20 == 0).then(|| (cells.clone(), plain.clone())));
        }
        for (mut cells, plain) in kept {
            let mut again = map.cells();
            for Change { layer, at, cell } in cells.changes() {
                assert_eq!(again.set(layer, at, cell), Some(true));
            }
            assert_eq!(again.held_bytes(), cells.held_bytes());
            for (index, &(layer, at)) in places.iter().enumerate() {
                assert_eq!(
                    [cells.get(layer, at), again.get(layer, at)],
                    [Some(plain[index]); 2]
                );
                cells.set(layer, at, original[index]);
            }
            assert_eq!((cells.held_bytes(), cells.changes().count()), (0, 0));
        }
    }
    let mut cells = map.cells();
    for (layer, at) in [
        (2, [0, 0]),
        (0, [35, 0]),
        (0, [0, 18]),
        (0, [-1, 0]),
        (0, [0, i32::MIN]),
    ] {
        assert_eq!(
            (cells.get(layer, at), cells.set(layer, at, Cell::of(0))),
            (None, None)
        );
    }
    assert_eq!(map.model(&cells.patch(0, [u32::MAX, 3])), None);
}
