//! Scene `gallery`: a little of everything that can be drawn.

use vitrine_sdk::assets::{Material, Mesh, Texture};
use vitrine_sdk::prelude::*;

/// A pyramid with a textured base colour on two sides and vertex colours on the others.
pub fn pyramid(height: f32) -> [Mesh; 2] {
    let corner = |index: usize| {
        [
            vec3(-0.6, 0.0, 0.6),
            vec3(0.6, 0.0, 0.6),
            vec3(0.6, 0.0, -0.6),
            vec3(-0.6, 0.0, -0.6),
        ][index % 4]
    };
    let sides = |first: usize| {
        [first, first + 2]
            .into_iter()
            .flat_map(|side| [corner(side), corner(side + 1), Vec3::Y * height])
            .collect()
    };
    let uvs = [vec2(0.0, 2.0), vec2(2.0, 2.0), vec2(1.0, 0.0)].repeat(2);
    let colors = [0xff4040, 0x40ff40, 0x4040ff].map(Color::hex).repeat(2);
    [
        Mesh {
            positions: sides(0),
            uvs,
            material: "made:check".into(),
            ..Mesh::default()
        },
        Mesh {
            positions: sides(1),
            colors,
            ..Mesh::default()
        },
    ]
}

pub fn check(color: Color) {
    let texture = Texture::from_fn(2, 2, |x, y| if x == y { Color::WHITE } else { color });
    Texture {
        tiling: true,
        ..texture
    }
    .set("made:check");
}

pub fn make() -> Result {
    // Each is made before what it uses, which must then be taken up.
    assets::set_model("made:pyramid", &pyramid(1.4));
    Material::new()
        .texture("made:check")
        .nearest()
        .set("made:check");
    check(Color::hex(0xe07020));
    Material::new().blinn_phong(0.8, 24).set("made:shiny");
    Spawn::new("static")
        .name("pyramid")
        .model("made:pyramid")
        .at(vec3(2.6, 0.0, 1.5))
        .spawn();
    assert_eq!(
        assets::model_bounds("made:pyramid").map(|bounds| bounds.max.y),
        Some(1.4)
    );
    assert_eq!(
        assets::texture_size("made:check").map(|size| size.x),
        Some(2)
    );
    assert_eq!(
        scene::find("sign").ok_or("no sign")?.clips(),
        ["blink", "rest"]
    );
    assert_eq!(hud::text("é€\nabc").size(17.0).measure().x, 48.0);
    Ok(())
}

pub fn draw() {
    for index in 0..7 {
        let tint = Color::rgb(index as f32 / 6.0, 0.5, 1.0 - index as f32 / 6.0);
        let at = vec3(index as f32 * 0.8 - 2.4, 0.3, 3.2);
        draw::model("ball")
            .material("made:shiny")
            .at(at)
            .scale(Vec3::splat(0.4))
            .tint(tint)
            .draw();
    }
    draw::sprite("sign", vec2(0.0, 2.8), Vec2::splat(0.8))
        .frame(2)
        .draw();
    hud::image("sign")
        .region(Vec2::ZERO, Vec2::splat(16.0))
        .nine_slice([6.0; 4], 1.0)
        .draw(vec2(4.0, 4.0), vec2(150.0, 30.0));
    let caption = hud::text("Größe: 3 € — ¿sí?").width(142.0);
    assert_eq!(caption.measure(), vec2(136.0, 8.0));
    assert_eq!(caption.width(64.0).line_count(), 2);
    caption.draw_centered(vec2(79.0, 19.0));
    // The project has no such font, so this is the built-in one unless it is given one.
    hud::text("Voilà")
        .font("sans")
        .size(20.0)
        .draw(vec2(80.0, 40.0));
    hud::rect(
        vec2(4.0, 38.0),
        vec2(60.0, 8.0),
        Color::hex(0xff0080).with_alpha(0.5),
    );
    hud::line(vec2(4.0, 52.0), vec2(64.0, 70.0), 2.0, Color::hex(0x80ff80));
    hud::image("made:check")
        .smooth()
        .draw(vec2(hud::size().x - 28.0, 4.0), Vec2::splat(24.0));
}
