//! Each feature of LDtk's format.

use serde_json::json;
use vitrine_assets::tilemap::Cell;

use super::*;

fn tile(px: [i32; 2], x: u32, f: u32, a: f32) -> Value {
    json!({"px": px, "src": [x, 0], "f": f, "a": a})
}

fn entity(iid: &str, fields: Value) -> Value {
    json!({"__identifier": "Big_Door", "iid": iid, "defUid": 9, "px": [3, 2], "__pivot": [0.5, 1], "width": 2, "height": 2,
        "__tags": ["Solid"], "__tile": {"tilesetUid": 8, "x": 0, "y": 0, "w": 2, "h": 2}, "fieldInstances": fields})
}

/// Two worlds with a level `Start` each. The first has walls, water on a finer grid, and a door.
pub fn project() -> Value {
    let fields = json!([
        {"__identifier": "To", "__value": {"entityIid": "far"}},
        {"__identifier": "twin", "__value": {"entityIid": "second"}},
        {"__identifier": "path", "__value": [{"cx": 1, "cy": 0}, null]},
        {"__identifier": "unset", "__value": null},
    ]);
    let things = |entities| json!({"__identifier": "Things", "__type": "Entities", "layerDefUid": 3, "__gridSize": 2, "entityInstances": entities});
    let layers = json!([
        things(json!([entity("first", fields), entity("second", json!([]))])),
        {"__identifier": "Water", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 1, "__cWid": 4, "__cHei": 2,
            "__pxTotalOffsetX": 1, "intGridCsv": [0, 0, 0, 0, 0, 0, 5, 0]},
        {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 2, "__cWid": 2, "__cHei": 1, "__tilesetDefUid": 7,
            "intGridCsv": [1, 0], "autoLayerTiles": [tile([0, 0], 0, 1, 1.0), tile([0, 0], 2, 2, 1.0)]},
    ]);
    let level = |layers| json!({"identifier": "Start", "pxWid": 4, "pxHei": 2, "__bgColor": "#010203", "layerInstances": layers});
    json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [
                {"uid": 1, "identifier": "Walls", "intGridValues": [{"value": 1, "identifier": "Stone", "groupUid": 4}],
                    "intGridValuesGroups": [{"uid": 4, "identifier": "solid"}]},
                {"uid": 2, "identifier": "Water", "intGridValues": [{"value": 5, "color": "#FF0000"}], "parallaxFactorX": 0.25},
                {"uid": 3},
            ],
            "entities": [{"uid": 9}],
            "tilesets": [
                {"uid": 7, "identifier": "Cave", "relPath": "../../art/tiles.png", "tileGridSize": 2, "__cWid": 2,
                    "enumTags": [{"enumValueId": "Icy", "tileIds": [0]}], "customData": [{"tileId": 0, "data": "brr"}]},
                {"uid": 8, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 2},
            ],
        },
        "worlds": [
            {"identifier": "Day", "levels": [level(layers)]},
            {"identifier": "Night", "levels": [level(json!([things(json!([entity("far", json!([]))]))]))]},
        ],
    })
}

#[test]
fn levels_have_stacked_tiles_values_tags_and_fields() {
    let loaded = load(&[("My Game.ldtk", &project().to_string())]);
    assert!(
        loaded
            .project
            .scenes
            .keys()
            .eq(["my_game-day-start", "my_game-night-start"])
    );
    let name = "my_game-day-start";
    assert_eq!(loaded.picture(name), "br.. bb.r");
    let file = loaded.file(name);
    let layers: Vec<_> = file.layers.iter().map(|it| (&*it.name, it.size)).collect();
    assert_eq!(
        layers,
        [
            ("walls", [2, 1]),
            ("walls-tiles", [2, 1]),
            ("water", [4, 2]),
            ("things", [0, 0])
        ]
    );
    assert_eq!(
        (file.layers[2].parallax, file.layers[2].parallax_scale),
        ([0.75, 1.0], 0.75)
    );
    let tiles: Vec<_> = file.tiles.iter().map(|it| (&*it.name, it.value)).collect();
    assert_eq!(
        tiles,
        [("cave-0", 0), ("cave-1", 1), ("stone", 1), ("water-5", 5)]
    );
    assert_eq!(json(&file.tiles[0].props), json!({"data": "brr"}));
    assert_eq!(loaded.map(name).cell_in(Some(2), [3.5, -1.5]), [2, 1]);
    let shapes = loaded.all_shapes(name);
    let tags: Vec<_> = shapes.iter().map(|it| &it.1).collect();
    assert_eq!(
        tags,
        ["solid stone", "icy", "big_door solid", "big_door solid"]
    );
    assert_eq!(
        shapes[2].0,
        [[2.0, 0.0], [4.0, 0.0], [4.0, -2.0], [2.0, -2.0]]
    );
    let props = json!({"To": "my_game-night-start/big_door", "twin": "big_door_2", "path": [{"x": 3, "y": -1}]});
    assert_eq!(json(&loaded.object(name, "big_door").props), props);
}

#[test]
fn painting_a_value_takes_its_tiles_away_or_shows_its_usual_one() {
    let loaded = load(&[("p.ldtk", &project().to_string())]);
    let map = loaded.map("p-day-start");
    let mut cells = map.cells();
    cells.set(0, [0, 0], Cell::EMPTY);
    cells.set(0, [1, 0], Cell::of(2));
    assert_eq!(
        letters(&map.scenery().unwrap().poster(&cells, 0, true).image),
        "..rg ..br"
    );
}

#[test]
fn a_tile_has_its_own_alpha_and_may_lie_between_cells() {
    let mut project = project();
    let walls = &mut project["worlds"][0]["levels"][0]["layerInstances"][2];
    walls["autoLayerTiles"] = json!([tile([0, 0], 0, 0, 1.0), tile([1, 0], 2, 0, 0.5)]);
    let image = load(&[("p.ldtk", &project.to_string())]).image("p-day-start", 0);
    assert_eq!(image.pixels[..4], [RED, 0xff00_8080, 0x8000_00ff, 0]);
}
