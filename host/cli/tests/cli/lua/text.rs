//! Shaped text in a game's own font, in both renderers.

use super::has_runtime;
use crate::gpu::{agree, both, difference, has_gpu};
use crate::pictures::image;
use crate::support::*;

const FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/// A Lua game that draws each of `frames` at its tick, with one unit of the world a pixel.
fn drawing(frames: &[&str]) -> Option<Folder> {
    let Ok(font) = std::fs::read(FONT) else {
        skip("fonts-dejavu-core is not installed");
        return None;
    };
    let folder = Folder::new();
    let manifest =
        r#"{"vitrine": "project/1", "name": "t", "script": "main.lua", "resolution": [160, 120]}"#;
    let scene = r#"{"vitrine": "scene/1", "entities": [],
        "camera": {"type": "orthographic", "size": 120, "position": [0, 0, 9], "look_at": [0, 0, 0]}}"#;
    let frames = frames.join(" end, function() ");
    let script = format!(
        "local frames = {{ function() {frames} end }}
        function game.draw() frames[engine.tick + 1]() end"
    );
    folder.write("vitrine.json", manifest);
    folder.write("assets/scenes/main.scene.json", scene);
    folder.write("assets/fonts/sans.ttf", font);
    folder.write("main.lua", script);
    has_runtime().then_some(folder)
}

fn frame(folder: &Folder, tick: u32) -> Vec<u32> {
    let command = format!("render --tick {tick} --out shot.png");
    folder.run(&command).passed();
    image(folder, "shot.png").pixels
}

#[test]
fn a_font_s_text_is_shaped_unless_it_is_asked_to_be_plain() {
    // Unicode's presentation forms spell out what shaping should choose.
    let Some(folder) = drawing(&[
        "hud.text(4, 4, 'fi سلام', { font = 'sans', size = 30 })",
        "hud.text(4, 4, '\u{fb01} \u{fee1}\u{fefc}\u{feb3}', { font = 'sans', size = 30, shaped = false })",
        "hud.text(4, 4, 'fi سلام', { font = 'sans', size = 30, shaped = false })",
    ]) else {
        return;
    };
    let shaped = frame(&folder, 0);
    assert!(shaped == frame(&folder, 1));
    assert!(shaped != frame(&folder, 2));
}

#[test]
fn a_wrapped_label_is_centred_and_the_renderers_agree() {
    let Some(folder) = drawing(&[
        "vitrine.draw.label('abcd ef', 0, 0, 0, { scale = 1, width = 40 })",
        "vitrine.draw.label('abcd\\n ef ', 0, 0, 0, { scale = 1 })",
        "local options = { font = 'sans', size = 16, width = 150, align = 'center' }
        hud.text(5, 0, 'The office (שלום) says سلام to all', options)
        options.scale = 0.5
        vitrine.draw.label('Far away, שלום and سلام wrap alike', 0, -20, 0, options)",
    ]) else {
        return;
    };
    let wrapped = frame(&folder, 0);
    assert!(wrapped == frame(&folder, 1) && wrapped.iter().any(|&it| it != wrapped[0]));
    if has_gpu() {
        let [software, gpu] = both(&folder, "--tick 2");
        assert!(agree(difference(&software, &gpu)));
    }
}
