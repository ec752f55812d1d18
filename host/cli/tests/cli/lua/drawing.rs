//! What scripts draw.

use vitrine_host::{Shot, Start, Studio};

use super::*;

const BLACK: u32 = 0xff00_0000;
const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;
const SIDE: usize = 48;

/// A frame of a scene, after `init` and with this as `game.draw`.
fn pixels(scene: &str, init: &str, draw: &str) -> Vec<u32> {
    let game = game_of(&format!(
        "function game.init() {init} end function game.draw() {draw} end"
    ));
    let start = Start {
        scene: scene.into(),
        ..game.default_start()
    };
    let mut run = game.start(&start).unwrap_or_else(|error| panic!("{error}"));
    let mut studio = Studio::new(1);
    let shot = studio.shoot(&mut run, &Shot::new(SIDE as u32, SIDE as u32));
    shot.unwrap_or_else(|error| panic!("{draw}: {error}"))
        .image
        .pixels
        .clone()
}

/// The scene is black, and 4 pixels a unit with the origin in its middle.
fn flat(draw: &str) -> Vec<u32> {
    pixels("main", "", draw)
}

#[test]
fn each_call_paints_where_it_says() {
    if !has_runtime() {
        return;
    }
    // The texture `sheet` is 8 by 4: red on the left, and blue on the right.
    type Probe = (usize, usize, u32);
    let drawings: [(&str, &[Probe]); 13] = [
        (
            "hud.rect(2, 3, 4, 5, 0x00ff00)",
            &[(2, 3, GREEN), (5, 7, GREEN), (6, 7, BLACK), (5, 8, BLACK)],
        ),
        (
            "hud.rect(0, 0, engine.width - 1, engine.height, '#ff000080')",
            &[(46, 47, 0xff80_0000), (47, 0, BLACK)],
        ),
        (
            "hud.line(0, 10, 20, 10, '#0000ff', 4)",
            &[(5, 8, BLUE), (5, 11, BLUE), (5, 12, BLACK)],
        ),
        (
            "hud.image('sheet', 10, 0)",
            &[(10, 0, RED), (17, 3, BLUE), (18, 3, BLACK), (17, 4, BLACK)],
        ),
        (
            "hud.image('sheet', 0, 0, { flip_x = true, w = 16 })",
            &[(0, 0, BLUE), (7, 0, BLUE), (8, 0, RED), (15, 3, RED)],
        ),
        (
            "hud.image('sheet', 0, 0, { src = { 4, 0, 4, 4 }, flip_y = true })",
            &[(0, 0, BLUE), (3, 3, BLUE), (4, 0, BLACK)],
        ),
        (
            "hud.panel('sheet', 0, 0, 40, 20, { 5, 1, 1, 1 })",
            &[(3, 10, RED), (4, 10, BLUE), (39, 19, BLUE), (40, 0, BLACK)],
        ),
        (
            "pcall(hud.rect, 0, 0, 9, 9, 'bad') hud.rect(0, 0, hud.image_size('sheet'))",
            &[(7, 3, !0), (8, 3, BLACK)],
        ),
        (
            "for n = 0, 2999 do hud.rect(n % 48, 0, 1, 1, n < 2952 and 0xff0000 or 0xff) end",
            &[(0, 0, BLUE), (47, 0, BLUE)],
        ),
        (
            "vitrine.draw.sprite('sheet', 3, 3, { w = 2, frame = 1 })",
            &[(32, 10, BLUE), (39, 13, BLUE), (39, 14, BLACK)],
        ),
        (
            "vitrine.draw.models('vitrine:quad', { { -3, 0, 0 }, { 3, 0, 0 } }, { material = 'sheet', scale = { 4, 1, 1 }, rotation = { 0, 0, 90 } })",
            &[(12, 17, RED), (36, 30, RED), (18, 24, BLACK)],
        ),
        (
            "vitrine.draw.models({ 'vitrine:quad', '', limits = { 11 } }, { { 0, 0, 0 }, { 3, 0, -5 } }, { material = 'sheet' })",
            &[(24, 24, RED), (36, 24, BLACK)],
        ),
        (
            "vitrine.draw.billboards(nil, { { 0, 0, 0 } }, { size = { 2, 4 }, offset = { 0, 0.5 }, tint = { 0, 1, 0 } })",
            &[(20, 9, GREEN), (27, 23, GREEN), (24, 25, BLACK)],
        ),
    ];
    for (draw, probes) in drawings {
        let frame = flat(draw);
        for &(x, y, color) in probes {
            assert_eq!(frame[y * SIDE + x], color, "{draw} at {x}, {y}");
        }
    }
}

#[test]
fn text_is_in_cells_and_shows_what_the_font_lacks_as_a_question_mark() {
    if !has_runtime() {
        return;
    }
    let text = flat("assert(hud.text(0, 0, 'é\\n語€', nil, 2) == 32)");
    assert_ne!(text, flat(""));
    assert_eq!(
        text,
        flat("hud.text(0, 0, 'é', 0xffffff, 2) hud.text(0, 16, '?€', nil, 2)")
    );
    assert_eq!(
        text,
        flat("hud.text(0, 16, 'é ?€', { size = 16, width = 40, vertical_align = 'middle' })")
    );
    assert_ne!(text, flat("hud.text(0, 0, 'é\\n??', nil, 2)"));
}

#[test]
fn every_effect_and_setting_changes_the_frame() {
    if !has_runtime() {
        return;
    }
    let stage = "vitrine.assets.set_material('my:stone', { shading = 'pbr', albedo = '#c0c0c0' })
        local block = mesh.new()
        block:box(-6, -1, -6, 12, 1, 12)
        block:box(-1, 0, -1, 2, 2, 2)
        mesh.set('my:block', block)
        scene.spawn { model = 'my:block', material = 'my:stone' }
        vitrine.assets.bake_impostor('my:views', 'my:block', { views = 4, pixels = 8, sky = {}, light = { ambient = 0 } })
        vitrine.terrain.create('my:hill', 3, 3, { 2, 2, 2, 1, 1, 1, 0, 0, 0 }, { chunk = 2, center = { -3, 0, 2 } })";
    let changes = [
        ("", ""),
        ("", "vitrine.effects.sky()"),
        ("", "vitrine.effects.sky { backdrop = false }"),
        (
            "",
            "vitrine.effects.haze { color = '#ff0000', from = 1, to = 12 }",
        ),
        ("", "vitrine.effects.shadows { distance = 20 }"),
        ("", "vitrine.effects.post { exposure = 2 }"),
        (
            "",
            "vitrine.effects.point_light { position = { 2, 1, 2 }, color = { 9, 0, 0 } }",
        ),
        (
            "",
            "vitrine.effects.spot_light { position = { 2, 2, 2 }, color = { 9, 0, 0 } }",
        ),
        ("", "vitrine.draw.label('hi', 0, 3, 0, { scale = 0.2 })"),
        ("", "vitrine.draw.line(0, 0, 0, 0, 4, 0, '#00ff00')"),
        (
            "",
            "vitrine.draw.frustum({ position = { 0, 3, 0 }, target = { 1, 3, 0 }, far = 2 }, 1)",
        ),
        (
            "",
            "vitrine.draw.models('my:block', { { 0, 3, -20 } }, { impostor = 'my:views', views = 4 })",
        ),
        (
            "",
            "hud.text(0, 0, vitrine.draw.stats().draws .. vitrine.terrain.level('my:hill', 0) .. vitrine.draw.camera().fov)",
        ),
        ("vitrine.view.set_fog('#0000ff', 1, 12)", ""),
        ("vitrine.view.set_background('#0000ff')", ""),
        ("vitrine.view.set_light { direction = { 1, -1, 0 } }", ""),
        ("vitrine.assets.remove_material('my:stone')", ""),
        ("mesh.remove('my:block')", ""),
        ("scene.entities()[1].tint = '#00ff00'", ""),
        (
            "vitrine.terrain.configure('my:hill', { visible = false })",
            "",
        ),
        ("vitrine.terrain.set_layer('my:hill', 1, 'plain')", ""),
        (
            "vitrine.terrain.set_layer('my:hill', 3, 'plain') vitrine.terrain.set_splat_map('my:hill', 'sheet')",
            "",
        ),
    ];
    let mut frames = Vec::new();
    for (init, draw) in changes {
        let frame = pixels("dusk", &format!("{stage} {init}"), draw);
        assert!(
            !frames.contains(&frame),
            "{init}{draw} looks like an earlier one"
        );
        frames.push(frame);
    }
}

#[test]
fn a_frame_a_clip_or_a_slice_is_one_call() {
    if !has_runtime() {
        return;
    }
    // A frame of `sheet` is 4 by 4. The first is red, and the second blue.
    type Probe = (usize, usize, u32);
    let drawings: [(&str, [Probe; 2]); 5] = [
        ("hud.sprite('sheet', 2, 0)", [(5, 3, RED), (6, 3, BLACK)]),
        (
            "hud.sprite('sheet', 0, 0, { anim = 'blink', scale = 2, flip_x = true })",
            [(7, 7, BLUE), (8, 7, BLACK)],
        ),
        (
            "hud.sprite('sheet', 0, 0, { frame = 1, slice = 'edge', h = 20 })",
            [(0, 19, BLUE), (1, 19, BLACK)],
        ),
        (
            "vitrine.draw.texture('sheet', 0, 0, { anim = 'blink', ticks = 1 })",
            [(16, 16, RED), (15, 16, BLACK)],
        ),
        (
            "vitrine.draw.texture('sheet', 0, 0, { frame = 1, pivot = { 0, 1 }, size = { 4, 1 }, rotation = 90 })",
            [(20, 8, BLUE), (24, 20, BLACK)],
        ),
    ];
    for (draw, probes) in drawings {
        let pixels = flat(draw);
        for (x, y, color) in probes {
            assert_eq!(pixels[y * SIDE + x], color, "{draw} at {x}, {y}");
        }
    }
}
