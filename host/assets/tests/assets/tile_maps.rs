//! What is drawn of a tile map.

use std::{fs, sync::Arc};

use vitrine_assets::{
    Alpha, AssetLimits, Assets, Image, Model, Part, Shading,
    tilemap::{Cell, Cells, Map, autotile},
};
use vitrine_testing::outside;

use crate::{outside::build_folder, support::*};

const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;

fn texture(fields: &str, color: &str) -> String {
    format!(
        r##"{{"vitrine":"texture/1",{fields},"layers":[{{"type":"solid","color":"#{color}"}}]}}"##
    )
}

/// `g` is tiling grass, `w` and `s` have edges, `c` is an autotile, and `m` is a lit material
/// with the texture of `w`.
fn assets_with(fields: &str, layers: &[&[&str]], limits: AssetLimits) -> Result<Assets, String> {
    let size = [layers[0][0].len(), layers[0].len()];
    let layer = |(index, rows)| format!(r#"{{"name":"l{index}","rows":{rows:?}}}"#);
    let layers: Vec<_> = layers.iter().enumerate().map(layer).collect();
    let map = format!(
        r#"{{"vitrine":"map/1",{fields}"size":{size:?},"layers":[{}],"terrains":[
{{"key":"g","name":"g","texture":"g"}},{{"key":"w","name":"w","texture":"w"}},{{"key":"s","name":"s","texture":"s"}},
{{"key":"c","name":"c","texture":"c"}},{{"key":"m","name":"m","material":"m"}},{{"key":"?","name":"x","texture":"x"}}]}}"#,
        layers.join(",")
    );
    let grass = texture(r#""size":[4,4],"tiling":true"#, "00ff00");
    let water = texture(
        r#""size":[4,4],"edge":{"priority":9,"width":1,"roughness":0}"#,
        "0000ff",
    );
    let sand = texture(
        r#""size":[32,16],"grid":[2,1],"edge":{"priority":2}"#,
        "ffff00",
    );
    // Each texel holds its own column and row.
    let drawing = png(
        12,
        &(0..72)
            .map(|n| 0xff00_0000 | (n % 12) << 8 | (n / 12))
            .collect::<Vec<_>>(),
    );
    let files: [(&str, &[u8]); 7] = [
        ("maps/a.vmap", map.as_bytes()),
        ("textures/g.vtex", grass.as_bytes()),
        ("textures/w.vtex", water.as_bytes()),
        ("textures/s.vtex", sand.as_bytes()),
        ("drawing.png", &drawing),
        ("textures/c.vtex", br#"{"vitrine":"texture/1","size":[12,6],"autotile":true,"layers":[{"type":"image","path":"drawing.png"}]}"#),
        ("materials/m.vmat", br#"{"vitrine":"material/1","texture":"w"}"#),
    ];
    build_within(&files, limits)
}

pub fn map_with(fields: &str, layers: &[&[&str]]) -> Arc<Map> {
    let assets = assets_with(fields, layers, AssetLimits::default()).unwrap();
    assets.map("a").unwrap().clone()
}

pub fn map(layers: &[&[&str]]) -> Arc<Map> {
    map_with("", layers)
}

fn model(map: &Map, layer: usize) -> Model {
    map.model(&map.cells().patch(layer, [0, 0])).unwrap()
}

fn quads(part: &Part) -> usize {
    part.mesh.indices.len() / 6
}

/// Draws the models of a map whose corner is at `origin`, as a camera with a depth buffer would.
fn drawn(map: &Map, origin: [f32; 2], size: [u32; 2], cell: u32, frame: u32) -> Vec<u32> {
    let [width, height] = size.map(|side| side * cell);
    let mut pixels = vec![(f32::MIN, 0); (width * height) as usize];
    let cells = map.cells();
    let chunks = map
        .draw_order()
        .iter()
        .flat_map(|&layer| (0..4).map(move |n| (layer, [n % 2, n / 2])));
    let models = chunks.filter_map(|(layer, chunk)| map.model(&cells.patch(layer, chunk)));
    for Part { mesh, material } in models.flat_map(|model| model.parts) {
        assert_normals_face_front(&mesh);
        let material = material.unwrap();
        let image = &material.texture.as_ref().unwrap().levels[0];
        for (corners, uvs) in mesh.positions.chunks(4).zip(mesh.uvs.chunks(4)) {
            let [[left, top], [right, bottom]] = [corners[0], corners[3]].map(|[x, y, _]| {
                [x - origin[0], origin[1] - y].map(|at| (at * cell as f32) as u32)
            });
            for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
                let shares = [(x - left, right - left), (y - top, bottom - top)]
                    .map(|(at, of)| (at as f32 + 0.5) / of as f32);
                let [u, v] = [0, 1].map(|axis| {
                    (uvs[0][axis] + (uvs[3][axis] - uvs[0][axis]) * shares[axis]).fract()
                });
                let u = (u + (frame % material.grid[0]) as f32) / material.grid[0] as f32;
                let texel = image.pixels[((v * image.height as f32) as u32 * image.width
                    + (u * image.width as f32) as u32)
                    as usize];
                let pixel = &mut pixels[(y * width + x) as usize];
                if texel >> 31 == 1 && corners[0][2] > pixel.0 {
                    *pixel = (corners[0][2], texel);
                }
            }
        }
    }
    pixels.into_iter().map(|(_, color)| color).collect()
}

#[test]
fn farm_has_its_published_counts_and_pictures() {
    let Some(outside) = outside() else { return };
    let farm = outside.join("veduta/games/farm");
    let assets = build_folder(&farm.join("assets"), "");
    let map = assets.map("farm").unwrap();
    let patches = |cells: &Cells| {
        (0..8)
            .map(|n| cells.patch(n as usize / 4, [n % 2, n / 2 % 2]))
            .collect::<Vec<_>>()
    };
    let before = patches(&map.cells());
    let models: Vec<_> = before.iter().filter_map(|patch| map.model(patch)).collect();
    let parts = models.iter().flat_map(|model| &model.parts);
    let borders = parts.filter(|part| ![0.0, 0.1].contains(&part.mesh.bounds.min[2]));
    assert_eq!((models.len(), borders.map(quads).sum()), (7, 328));
    for (at, expected) in [([5, 5], 1), ([15, 5], 2), ([16, 16], 4)] {
        let mut cells = map.cells();
        cells.set(0, at, Cell::of(3));
        let stale = patches(&cells)
            .into_iter()
            .zip(&before)
            .filter(|(a, b)| a != *b);
        assert_eq!(stale.count(), expected);
    }
    for (frame, name) in [(0, "map-tick0.png"), (1, "map-tick10.png")] {
        let expected = Image::decode_png(
            &fs::read(farm.join("expected").join(name)).unwrap(),
            1 << 20,
        )
        .unwrap();
        assert!(
            drawn(map, [-10.0, 9.0], [20, 18], 16, frame.into()) == expected.pixels,
            "{name}"
        );
        assert!(
            map.picture(&map.cells(), map.cell_texels(), &|_| frame) == expected,
            "{name}"
        );
    }
}

#[test]
fn every_neighbourhood_shows_its_published_tiles() {
    let Some(outside) = outside() else { return };
    let table =
        fs::read_to_string(outside.join("veduta/games/farm/expected/autotile.tsv")).unwrap();
    let map = map(&[&["   ", " c ", "   "]]);
    let around = [
        [1, 0],
        [2, 0],
        [2, 1],
        [2, 2],
        [1, 2],
        [0, 2],
        [0, 1],
        [0, 0],
    ];
    assert_eq!(table.lines().count(), 257);
    for row in table.lines().skip(1) {
        let row: Vec<u8> = row.split('\t').map(|it| it.parse().unwrap()).collect();
        assert_eq!(autotile(row[0]), row[1..], "{row:?}");
        let mut cells = map.cells();
        for bit in (0..8).filter(|bit| row[0] >> bit & 1 == 1) {
            cells.set(0, around[bit], Cell::of(3));
        }
        let pixels = map.picture(&cells, 2, &|_| 0).pixels;
        for (quarter, &tile) in (0..).zip(&row[1..]) {
            let [x, y] = [quarter % 2, quarter / 2];
            let texel = (u32::from(tile % 6) * 2 + x) << 8 | (u32::from(tile / 6) * 2 + y);
            assert_eq!(
                pixels[((2 + y) * 6 + 2 + x) as usize],
                0xff00_0000 | texel,
                "{row:?}"
            );
        }
    }
}

#[test]
fn an_autotile_is_whole_where_the_drawing_has_its_like() {
    let is_whole = |alike: &u8| autotile(*alike) == [autotile(*alike)[0]; 4];
    assert_eq!((0..=255).filter(is_whole).count(), 21);
    let found = [0, 0b0101_0101, 0b0001_0100, 0b0001_1100, 0b1110_1111, 255].map(autotile);
    assert_eq!(
        found,
        [
            [0, 2, 12, 14],
            [17, 15, 5, 3],
            [0, 1, 6, 3],
            [0; 4],
            [4; 4],
            [7; 4]
        ]
    );
    // What is off the map is alike, so this is tile 7.
    let alone = map(&[&["c"]]);
    let parts = model(&alone, 0).parts;
    assert_eq!(
        (quads(&parts[0]), drawn(&alone, [0.0; 2], [1, 1], 2, 0)[0]),
        (1, 0xff00_0202)
    );
}

#[test]
fn water_spills_ten_pixels_over_grass_and_over_nothing() {
    let expected: Vec<_> = (0..80).map(|x| if x < 50 { BLUE } else { GREEN }).collect();
    for map in [map(&[&["wg"]]), map(&[&["gg"], &["w "]])] {
        assert!(
            drawn(&map, [0.0; 2], [2, 1], 40, 0)
                .chunks(80)
                .all(|row| row == expected)
        );
    }
    // Alone across a corner, it covers a quarter of a disc: here one texel.
    let pixels = drawn(&map(&[&["wg", "gg"]]), [0.0; 2], [2, 2], 4, 0);
    assert_eq!(
        [36, 37, 44].map(|index| pixels[index]),
        [BLUE, GREEN, GREEN]
    );
}

#[test]
fn borders_come_first_by_falling_rank_and_equals_do_not_spill() {
    let map = map_with(r#""origin":[0,0,5],"#, &[&["wsg?mw"]]);
    let parts = model(&map, 0).parts;
    let found: Vec<_> = parts
        .iter()
        .map(|it| (it.mesh.bounds.min[2], quads(it)))
        .collect();
    let borders = [3.0, 2.0, 1.0].map(|rank| (5.0 + 0.001 * rank, 2));
    assert_eq!(found[..3], borders);
    assert_eq!(
        found[3..],
        [(5.0, 1), (5.0, 2), (5.0, 1), (5.0, 1), (5.0, 1)]
    );
    let material = |index: usize| parts[index].material.as_ref().unwrap();
    let look = |index| {
        (
            material(index).shading,
            material(index).alpha,
            material(index).two_sided,
        )
    };
    assert_eq!(look(0), (Shading::Vertex, Alpha::Cutout(0.5), true));
    assert_eq!(look(6), (Shading::Vertex, Alpha::Opaque, false));
    assert_eq!(look(7), (Shading::Unlit, Alpha::Cutout(0.5), true));
    let atlas = &material(2).texture.as_ref().unwrap().levels[..];
    assert_eq!(
        (
            atlas.len(),
            atlas[0].width,
            atlas[0].height,
            material(2).grid
        ),
        (1, 80, 40, [2, 1])
    );
}

#[test]
fn tiling_cells_merge_right_and_then_down() {
    let map = map(&[&["gg g", "gggg", "g  g"], &["    "; 3]]);
    let mesh = &model(&map, 0).parts[0].mesh;
    let quads = mesh.positions.chunks(4).zip(mesh.uvs.chunks(4));
    let found: Vec<_> = quads
        .map(|(at, uv)| [at[0][0], -at[0][1], uv[3][0], uv[3][1]].map(|it| it as u8))
        .collect();
    assert_eq!(
        found,
        [[0, 0, 2, 2], [3, 0, 1, 3], [2, 1, 1, 1], [0, 2, 1, 1]]
    );
    assert_eq!(map.draw_order(), [1, 0]);
    assert_eq!(map.model(&map.cells().patch(1, [0, 0])), None);
}

#[test]
fn atlases_and_cells_count_against_the_limits() {
    let usual = AssetLimits::default();
    let few_texels = AssetLimits {
        texels: 2000,
        ..usual
    };
    let error = "s.vtex:1:31: size: on a tile map, the texture takes the project's images past";
    assert_refused(assets_with("", &[&["g"]], few_texels), error);
    let row = "g".repeat(1024);
    let little_memory = AssetLimits {
        bytes: 4 << 20,
        ..usual
    };
    let large = assets_with("", &[&[row.as_str(); 1024]], little_memory);
    assert_refused(
        large,
        "a.vmap:1:1: the map takes the project past the limit `run_bytes`",
    );
}
