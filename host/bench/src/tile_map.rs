//! A frame of the largest tile map beside one of a small map, with the same view.

use serde_json::json;
use vitrine_host::{Hash, Input, Run, Shot, Studio};

use crate::measure::Bench;
use crate::{Result, lua, project};

const SCENE: &str = r#"{"vitrine": "scene/1", "map": "field",
    "camera": {"type": "orthographic", "size": 18, "position": [14, -12, 100], "look_at": [14, -12, 0]}}"#;
/// A cell changes in every tick, so a frame also finds and rebuilds what is stale.
const SCRIPT: &str =
    r#"function game.update() map.set(5, 5, engine.tick % 2 == 0 and "sand" or "grass") end"#;

fn texture(color: &str, priority: u32) -> String {
    let layers = [json!({"type": "solid", "color": color})];
    let edge = json!({"priority": priority});
    json!({"vitrine": "texture/1", "size": [16, 16], "layers": layers, "edge": edge}).to_string()
}

/// Two layers of patches, which are the same in the top left of a map of any size.
fn map(side: usize) -> String {
    let rows = |keys: [char; 3], patch: usize| -> Vec<String> {
        let row = |y: usize| {
            (0..side)
                .map(|x| keys[(x / patch * 7 + y / patch * (x / 5)) % 3])
                .collect()
        };
        (0..side).map(row).collect()
    };
    let terrain = |key: &str, name: &str| json!({"key": key, "name": name, "texture": name});
    let map = json!({
        "vitrine": "map/1",
        "size": [side, side],
        "terrains": [terrain("g", "grass"), terrain("s", "sand"), terrain("w", "water")],
        "layers": [
            {"name": "ground", "rows": rows(['g', 'g', 's'], 3)},
            {"name": "ponds", "rows": rows([' ', 'w', ' '], 4)},
        ],
    });
    map.to_string()
}

struct Viewer {
    run: Run,
    studio: Studio,
}

impl Viewer {
    fn new(side: usize) -> Result<Self> {
        let files = [
            ("main.lua", SCRIPT),
            ("assets/scenes/main.scene.json", SCENE),
            ("assets/maps/field.map.json", &map(side)),
            ("assets/textures/grass.tex.json", &texture("#50a040", 1)),
            ("assets/textures/sand.tex.json", &texture("#e0d090", 2)),
            ("assets/textures/water.tex.json", &texture("#4080d0", 3)),
        ];
        let game = project(lua::PROJECT, files)?;
        Ok(Self {
            run: game.start(&game.default_start())?,
            studio: Studio::new(1),
        })
    }

    fn frame(&mut self) -> Result<&vitrine_host::render::Picture> {
        self.run.step(&Input::default())?;
        Ok(self.studio.shoot(&mut self.run, &Shot::new(320, 240))?)
    }

    fn hash(&mut self) -> Result<Hash> {
        Ok(self.frame()?.hash())
    }
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("map") {
        return Ok(());
    }
    let mut large = Viewer::new(1024)?;
    let mut small = Viewer::new(32)?;
    assert_eq!(large.hash()?, small.hash()?);
    bench.compare(
        ("map", 1.2),
        (15, 20),
        || large.frame().map(drop),
        || small.frame().map(drop),
    )
}
