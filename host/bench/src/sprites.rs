//! A software frame of a scrolling map and 1,000 sprites, beside SDL2's software renderer.

use std::time::Instant;

use serde_json::{Value, json};
use vitrine_host::assets::Image;
use vitrine_host::render::{Mode, Picture, RenderLimits, Renderer};
use vitrine_host::{Game, Input, Options, Run, Shot, Studio};

use crate::Result;
use crate::measure::Bench;
use crate::sdl::{Rect, SoftwareRenderer, Texture};

const SPRITES: i32 = 1000;
/// The pixels a side of a tile or a sprite.
const SIDE: i32 = 16;
/// The cells a side of a sheet.
const GRID: i32 = 8;
/// The columns and rows of the map.
const MAP: [i32; 2] = [96, 64];
/// Each layer's sheet, and how many of a hundred cells have a tile.
const LAYERS: [(&str, i32); 3] = [("ground", 100), ("plants", 30), ("props", 12)];
/// The camera goes right a pixel a tick, and down half as fast, and starts again after this many.
const SCROLL: i32 = 32;

const SCRIPT: &str = r#"function game.update()
  local x = engine.tick % SCROLL
  camera.follow2d(WIDTH / 2 + x, -(HEIGHT / 2 + x // 2), HEIGHT)
end"#;

/// A number below `count` that looks random.
fn pick(seed: [i32; 2], count: i32) -> i32 {
    let mix = |state: u64, word: i32| {
        let state = (state ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state ^ state >> 32
    };
    (mix(seed.into_iter().fold(1, mix), 0) % count as u64) as i32
}

/// Opaque cells, or round shapes that leave from a fifth to a half of theirs clear.
fn sheet(name: &str) -> Image {
    let side = GRID * SIDE;
    let texel = |at: i32| {
        let [x, y] = [at, at / side].map(|it| it % SIDE * 2 + 1 - SIDE);
        let is_clear = name != LAYERS[0].0 && x * x + y * y > 160 + at % side / SIDE * 14;
        let color = 0xff00_0000 | pick([name.as_bytes()[1].into(), at], 1 << 24) as u32;
        if is_clear { 0 } else { color }
    };
    Image {
        width: side as u32,
        height: side as u32,
        pixels: (0..side * side).map(texel).collect(),
    }
}

fn cell(index: i32) -> Rect {
    [index % GRID * SIDE, index / GRID * SIDE, SIDE, SIDE]
}

/// What both sides draw, in pixels from the map's top left.
struct Scene {
    size: [i32; 2],
    layers: [Vec<Option<i32>>; 3],
    /// Each one's left, top and frame. They stay in view.
    sprites: Vec<[i32; 3]>,
}

impl Scene {
    fn new(size @ [width, height]: [i32; 2]) -> Self {
        let layer = |(_, share)| {
            let tile =
                |at| (pick([share, at], 100) < share).then(|| pick([-share, at], GRID * GRID));
            (0..MAP[0] * MAP[1]).map(tile).collect()
        };
        let sprite = |nth| {
            let left = SCROLL - SIDE + pick([1, nth], width - SIDE);
            [left, pick([2, nth], height), pick([3, nth], GRID * GRID)]
        };
        Self {
            size,
            layers: LAYERS.map(layer),
            sprites: (0..SPRITES).map(sprite).collect(),
        }
    }

    /// As Tiled saves it.
    fn map_file(&self) -> Value {
        let first = |layer: usize| 1 + layer as i32 * GRID * GRID;
        let tileset = |layer: usize| {
            let name = LAYERS[layer].0;
            json!({"firstgid": first(layer), "name": name, "image": format!("../textures/{name}.png"),
                "imagewidth": GRID * SIDE, "imageheight": GRID * SIDE, "tilewidth": SIDE, "tileheight": SIDE,
                "columns": GRID, "tilecount": GRID * GRID, "margin": 0, "spacing": 0})
        };
        let layer = |layer: usize| {
            let tiles = self.layers[layer].iter();
            let data: Vec<_> = tiles
                .map(|it| it.map_or(0, |it| first(layer) + it))
                .collect();
            json!({"type": "tilelayer", "id": layer + 1, "name": LAYERS[layer].0, "data": data,
                "width": MAP[0], "height": MAP[1], "x": 0, "y": 0, "opacity": 1, "visible": true})
        };
        let (tilesets, layers) = ([0, 1, 2].map(tileset), [0, 1, 2].map(layer));
        json!({"type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "infinite": false, "width": MAP[0], "height": MAP[1], "tilewidth": SIDE, "tileheight": SIDE,
            "tilesets": tilesets, "layers": layers})
    }

    fn scene_file(&self) -> Value {
        let entity = |(nth, [left, top, frame]): (usize, &[i32; 3])| {
            json!({"name": format!("creature-{nth}"), "sprite": "creatures", "frame": frame,
                "position": [left + SIDE / 2, -top - SIDE / 2, 1]})
        };
        let entities: Vec<_> = self.sprites.iter().enumerate().map(entity).collect();
        json!({"vitrine": "scene/1", "camera": "2d", "map": "field", "entities": entities})
    }

    fn start(&self) -> Result<Run> {
        let folder = tempfile::tempdir()?;
        let write = |path: &str, bytes: &[u8]| {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            std::fs::write(path, bytes)
        };
        let [width, height] = self.size;
        let script = format!("local WIDTH, HEIGHT, SCROLL = {width}, {height}, {SCROLL}\n{SCRIPT}");
        write("main.lua", script.as_bytes())?;
        let manifest = json!({"vitrine": "project/1", "name": "sprites", "script": "main.lua", "resolution": self.size});
        let creatures = json!({"vitrine": "texture/1", "size": [GRID * SIDE, GRID * SIDE], "grid": [GRID, GRID],
            "layers": [{"type": "image", "path": "textures/creatures.png"}]});
        for (path, json) in [
            ("vitrine.json", manifest),
            ("assets/textures/creatures.tex.json", creatures),
            ("assets/maps/field.tmj", self.map_file()),
            ("assets/scenes/main.scene.json", self.scene_file()),
        ] {
            write(path, json.to_string().as_bytes())?;
        }
        for name in LAYERS
            .map(|(name, _)| name)
            .into_iter()
            .chain(["creatures"])
        {
            write(
                &format!("assets/textures/{name}.png"),
                &sheet(name).encode_png(),
            )?;
        }
        let file = vitrine_build::project(folder.path(), &vitrine_import::read(folder.path())?)?;
        let game = Game::load(&file, &Options::default())?;
        Ok(game.start(&game.default_start())?)
    }
}

struct Peer {
    renderer: SoftwareRenderer,
    tiles: Vec<Texture>,
    creatures: Texture,
}

impl Peer {
    fn new(scene: &Scene) -> Result<Self> {
        let renderer = SoftwareRenderer::new(scene.size)?;
        let tiles = LAYERS
            .iter()
            .map(|(name, _)| renderer.texture(&sheet(name)));
        Ok(Self {
            tiles: tiles.collect::<Result<_>>()?,
            creatures: renderer.texture(&sheet("creatures"))?,
            renderer,
        })
    }

    /// Returns how many tiles and sprites it drew. The ground covers everything, so it clears nothing.
    fn draw(&mut self, scene: &Scene, left: i32) -> u64 {
        let mut copies = SPRITES as u64;
        let top = left / 2;
        let seen = |start: i32, length: i32| start / SIDE..=(start + length - 1) / SIDE;
        for (layer, &texture) in scene.layers.iter().zip(&self.tiles) {
            for row in seen(top, scene.size[1]) {
                for column in seen(left, scene.size[0]) {
                    if let Some(tile) = layer[(row * MAP[0] + column) as usize] {
                        let target = [column * SIDE - left, row * SIDE - top, SIDE, SIDE];
                        self.renderer.copy(texture, cell(tile), target);
                        copies += 1;
                    }
                }
            }
        }
        for &[x, y, frame] in &scene.sprites {
            let target = [x - left, y - top, SIDE, SIDE];
            self.renderer.copy(self.creatures, cell(frame), target);
        }
        self.renderer.finish();
        copies
    }
}

fn row(bench: &mut Bench, name: &str, size: [i32; 2]) -> Result {
    if !bench.wants(name) {
        return Ok(());
    }
    let scene = Scene::new(size);
    let mut run = scene.start()?;
    let mut studio = Studio::new(1);
    let mut peer = Peer::new(&scene)?;
    let shot = Shot::new(size[0] as u32, size[1] as u32);
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1e3;
    let scroll = |run: &Run| run.world().camera().position[0] as i32 - size[0] / 2;
    let mut pairs = Vec::new();
    for _ in 0..20 * SCROLL {
        run.step(&Input::default())?;
        let start = Instant::now();
        studio.shoot(&mut run, &shot)?;
        let ours = milliseconds(start);
        let start = Instant::now();
        peer.draw(&scene, scroll(&run));
        pairs.push((ours, milliseconds(start)));
    }
    bench.record((name, 1.0), &pairs);

    for _ in 0..SCROLL {
        run.step(&Input::default())?;
        let copies = peer.draw(&scene, scroll(&run));
        let picture = studio.shoot(&mut run, &shot)?;
        let mut pixels = picture.image.pixels.iter().zip(&peer.renderer.pixels);
        assert!(pixels.all(|(ours, theirs)| ours << 8 == theirs << 8));
        assert_eq!(picture.stats.quads, copies, "all take the fast path");
    }
    Ok(())
}

/// The fast path beside the general one, on a sample whose sprites are thin, filtered boxes.
fn coins(bench: &mut Bench) -> Result {
    if !bench.wants("sprites-coins") {
        return Ok(());
    }
    let game = crate::sample("coins")?;
    let mut run = game.start(&game.default_start())?;
    let mut studio = Studio::new(1);
    let frame = studio.compose(&mut run, &Shot::new(320, 240))?;
    let mut fast = (Renderer::new(1), Picture::new(false));
    let mut general = (Renderer::new(1), Picture::new(false));
    general.0.finds_quads = false;
    let draw = |(renderer, picture): &mut (Renderer, Picture)| -> Result {
        Ok(renderer.render(frame, Mode::Color, &RenderLimits::default(), picture)?)
    };
    let row = ("sprites-coins", 1.0);
    bench.compare(row, (30, 10), || draw(&mut fast), || draw(&mut general))?;
    assert_eq!(fast.1.hash(), general.1.hash());
    Ok(())
}

pub fn rows(bench: &mut Bench) -> Result {
    row(bench, "sprites", [320, 240])?;
    row(bench, "sprites-720", [1280, 720])?;
    coins(bench)
}
