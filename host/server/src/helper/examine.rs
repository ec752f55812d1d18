//! Loads a new game, and takes its picture.

use std::path::Path;

use vitrine_host::assets::Image;
use vitrine_host::{Game, Input, Shot, Studio};

use super::protocol::{Answer, Facts, answer};
use super::shelf::Shelf;

const ICON_SIDE: u32 = 64;
const PICTURE_SIDE: u32 = 640;
const DRAWN_SIDE: u32 = 1280;
/// By then most games have left their first, empty frame.
const PICTURE_SECONDS: f32 = 1.5;

pub fn examine(shelf: &Shelf, file: &Path) {
    let game = match shelf.load(file) {
        Ok(game) => game,
        Err(why) => return answer(&Answer::Facts(Err(why))),
    };
    let manifest = &game.project().manifest;
    let facts = Facts {
        title: manifest.title.clone(),
        players: manifest.players,
        tick_rate: manifest.tick_rate,
        resolution: manifest.resolution,
        scene: manifest.default_scene.clone(),
        world: manifest.default_world.clone(),
        has_controls: !manifest.controls.is_empty(),
    };
    let icon = game
        .project()
        .icon()
        .and_then(|png| Image::decode_icon(png).ok());
    let icon = icon.map(|icon| icon.squared(ICON_SIDE).encode_png());
    answer(&Answer::Facts(Ok((facts, icon))));
    answer(&Answer::Picture(picture(&game)));
}

/// A game that fails on the way has none.
fn picture(game: &Game) -> Option<Vec<u8>> {
    let manifest = &game.project().manifest;
    let mut run = game.start(&game.default_start()).ok()?;
    for _ in 0..(manifest.tick_rate * PICTURE_SECONDS) as u32 {
        if !run.has_quit() {
            run.step(&Input::default()).ok()?;
        }
    }
    let [width, height] = within(manifest.resolution, DRAWN_SIDE);
    let mut shot = Shot::new(width, height);
    shot.has_display = true;
    let mut studio = Studio::new(1);
    let image = &studio.shoot(&mut run, &shot).ok()?.image;
    Some(
        image
            .resized(within([width, height], PICTURE_SIDE))
            .encode_png(),
    )
}

fn within(size: [u32; 2], side: u32) -> [u32; 2] {
    let longest = size[0].max(size[1]).max(side);
    size.map(|length| (length * side / longest).max(1))
}
