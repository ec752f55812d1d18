//! Tiled's and LDtk's files, as maps. The CLI's tests have the editors' own samples.

mod grids;
mod ldtk;
mod refusals;
mod tiled;

use std::collections::BTreeSet;

use serde_json::Value;
use vitrine_assets::tilemap::Map;
use vitrine_assets::{AssetLimits, Assets, Image};
use vitrine_format::{LeftOut, PixelMap, PixelObject, Project, Props, write_atomic};

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;
const WHITE: u32 = 0xffff_ffff;

/// The tileset of `art/tiles.png`: two tiles of 2 by 2. The first has four colours.
const TILESET: &str = r#"<tileset firstgid="1" name="T" tilewidth="2" tileheight="2">
    <image source="../../art/tiles.png"/></tileset>"#;

struct Loaded {
    project: Project,
    assets: Assets,
    left_out: Vec<LeftOut>,
}

/// A shape's corners and its tags.
type Shape = (Vec<[f32; 2]>, String);

/// Reads a project of these files, by their paths from `assets/maps`.
fn try_load(files: &[(&str, &str)]) -> Result<Loaded, String> {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, bytes: &[u8]| write_atomic(folder.path().join(path), bytes).unwrap();
    let tiles = Image {
        width: 4,
        height: 2,
        pixels: vec![RED, GREEN, BLUE, BLUE, BLUE, WHITE, BLUE, 0],
    };
    write("art/tiles.png", &tiles.encode_png());
    write("art/textures/tiles.png", &tiles.encode_png());
    write("vitrine.json", br#"{"vitrine": "project/1", "name": "a"}"#);
    for (path, text) in files {
        let path = path
            .strip_prefix('/')
            .map_or(format!("assets/maps/{path}"), Into::into);
        write(&path, text.as_bytes());
    }
    let (files, left_out) =
        vitrine_import::read_listing(folder.path()).map_err(|it| it.to_string())?;
    let project = Project::load(files).map_err(|it| it.to_string())?;
    let assets = Assets::build(&project, &AssetLimits::default()).map_err(|it| it.to_string())?;
    Ok(Loaded {
        project,
        assets,
        left_out,
    })
}

fn load(files: &[(&str, &str)]) -> Loaded {
    try_load(files).unwrap_or_else(|error| panic!("{error}"))
}

/// A map of cells of 2 by 2 pixels.
fn tmx([columns, rows]: [u32; 2], content: &str) -> String {
    format!(
        r#"<map version="1.10" width="{columns}" height="{rows}" tilewidth="2" tileheight="2">{content}</map>"#
    )
}

fn csv([columns, rows]: [u32; 2], attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer width="{columns}" height="{rows}" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn json(props: &Props) -> Value {
    serde_json::from_str(props.json()).unwrap()
}

impl Loaded {
    fn file(&self, name: &str) -> &PixelMap {
        self.project.maps[name].pixels.as_ref().unwrap()
    }

    fn map(&self, name: &str) -> &Map {
        self.assets.map(name).unwrap()
    }

    fn object(&self, map: &str, name: &str) -> &PixelObject {
        self.file(map)
            .objects
            .iter()
            .find(|it| it.name == name)
            .unwrap()
    }

    fn image(&self, name: &str, milliseconds: u64) -> Image {
        let map = self.map(name);
        map.scenery()
            .unwrap()
            .poster(&map.cells(), milliseconds, true)
            .image
    }

    /// A letter for each pixel, with a space between rows.
    fn picture(&self, name: &str) -> String {
        letters(&self.image(name, 0))
    }

    fn shapes(&self, name: &str, area: [f32; 4]) -> Vec<Shape> {
        let file = &self.project.maps[name];
        let map = self.map(name);
        let mut shapes = Vec::new();
        let work = map.each_shape((file, &map.cells(), &BTreeSet::new()), area, &mut |shape| {
            shapes.push((shape.points.to_vec(), shape.tags.join(" ")));
        });
        assert!((shapes.len() as u64..=map.shape_work(file, area)).contains(&work));
        shapes
    }

    fn all_shapes(&self, name: &str) -> Vec<Shape> {
        self.shapes(name, [f32::MIN, f32::MIN, f32::MAX, f32::MAX])
    }
}

fn letters(image: &Image) -> String {
    let letter = |pixel: &u32| match *pixel {
        RED => 'r',
        GREEN => 'g',
        BLUE => 'b',
        WHITE => 'w',
        0 => '.',
        _ => '?',
    };
    let rows = image.pixels.chunks(image.width as usize);
    rows.map(|row| row.iter().map(letter).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}
