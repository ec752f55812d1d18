//! Aseprite files, as textures.

mod damaged;
mod layers;
mod others;
mod sheets;
mod writer;

use std::path::Path;
use std::sync::Arc;

use vitrine_assets::{AssetLimits, Assets, Texture};
use vitrine_format::{Files, FilesError, LeftOut, Project};

/// Reads a project that has these files in its assets folder.
fn read(files: &[(&str, &[u8])]) -> Result<(Files, Vec<LeftOut>), FilesError> {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &Path, bytes: &[u8]| {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    };
    let manifest = br#"{"vitrine": "project/1", "name": "test"}"#;
    write(&folder.path().join("vitrine.json"), manifest);
    for (path, bytes) in files {
        write(&folder.path().join("assets").join(path), bytes);
    }
    vitrine_import::read_listing(folder.path())
}

fn assets(files: Files) -> Assets {
    let project = Project::load(files).unwrap_or_else(|errors| panic!("{errors}"));
    Assets::build(&project, &AssetLimits::default()).unwrap()
}

/// The texture that a file becomes.
fn texture(bytes: &[u8]) -> Arc<Texture> {
    let (files, left_out) = read(&[("textures/it.aseprite", bytes)]).unwrap();
    assert_eq!(left_out, []);
    assets(files).texture("it").unwrap().clone()
}

/// A frame's pixels as `0xAARRGGBB`, with 0 for any that is clear.
fn frame(texture: &Texture, frame: i32) -> Vec<u32> {
    let [left, top, width, height] = texture.frame_rect(frame).map(|it| it as usize);
    let image = &texture.levels[0];
    let rows = image.pixels.chunks(image.width as usize).skip(top);
    let parts = rows.take(height).map(|row| &row[left..left + width]);
    parts.flatten().copied().collect()
}
