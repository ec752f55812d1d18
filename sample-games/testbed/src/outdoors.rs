//! Uses the outdoor features, and asserts what it can read back.

use vitrine_sdk::assets::{Material, Mesh};
use vitrine_sdk::draw::{Impostor, Lod};
use vitrine_sdk::glam::uvec2;
use vitrine_sdk::prelude::*;

const ROCK: Lod = Lod {
    models: &["my:fine", "my:coarse", ""],
    limits: &[5.0, 10.0],
};
const PINE: Impostor = Impostor {
    views: 5,
    pixels: 32,
    distance: 8.0,
    ..Impostor::new("my:pine", "my:far_pine")
};

pub fn make() -> Result {
    Material::new()
        .albedo(Color::srgb(40, 140, 60))
        .pbr(0.25, 0.75)
        .emission(0.5)
        .set("my:leaf");
    assets::set_model("my:fine", &[Mesh::sphere(4, 8)]);
    assets::set_model("my:coarse", &[Mesh::sphere(2, 3).flat_shaded()]);
    assets::set_model("my:pine", &[Mesh::cone(10).with_material("my:leaf")]);
    PINE.bake(view::light(), Some(effects::Sky::default()));
    assert_eq!(assets::texture_size(PINE.texture), Some(uvec2(96, 64)));

    let (target, size) = (vec3(0.0, 2.0, 0.0), vec2(200.0, 100.0));
    let orbiting = view::camera().orbit(target, 0.6, 0.42, 48.0);
    assert!(
        orbiting
            .position
            .abs_diff_eq(vec3(24.747, 21.573, 36.173), 0.001)
    );
    let ray = orbiting.screen_ray(size, vec2(30.0, 80.0));
    let back = orbiting.project(size, ray.origin + ray.direction * 20.0);
    assert!(back.is_some_and(|place| place.abs_diff_eq(vec2(30.0, 80.0), 0.01)));

    let camera = view::camera();
    let (ray, corner) = (camera.screen_ray(size, Vec2::ZERO), vec3(-2.0, 1.0, -1.0));
    assert!(ray.origin.abs_diff_eq(corner * camera.near, 1e-5));
    assert!(ray.direction.abs_diff_eq(corner.normalize(), 1e-5));
    assert_eq!(camera.project(size, Vec3::Z), None);
    // This is √2 above the top plane.
    let sees = |radius| camera.sees_sphere(size, vec3(0.0, 12.0, -10.0), radius);
    assert!(sees(1.42) && !sees(1.41));
    Ok(())
}

pub fn draw() {
    if tick() == 0 {
        for z in [4.9, 5.0, 9.9, 10.0, -3.0] {
            draw::lod(ROCK)
                .at(Vec3::NEG_Z * z)
                .scale(Vec3::splat(0.5))
                .draw();
        }
        for z in [7.9, 8.0, 20.0] {
            draw::impostor(&PINE).at(Vec3::NEG_Z * z).draw();
        }
        let stats = draw::stats();
        log::info(format_args!(
            "{} {} {}",
            stats.draws, stats.instances, stats.culled
        ));
        return;
    }
    effects::sky(effects::Sky {
        altitude: 20.0,
        ..Default::default()
    });
    effects::haze(effects::Haze {
        start: 45.0,
        end: 200.0,
        density: 0.01,
        height: 0.8,
        falloff: 0.4,
        ..Default::default()
    });
    effects::shadows(30.0);
    effects::post(effects::Post {
        bloom: 0.15,
        ..Default::default()
    });
    effects::point_light(Vec3::X, Color::rgb(4.0, 2.0, 1.0), 12.0);
    effects::spot_light(effects::Spot::default());
    draw::impostor(&PINE).at(vec3(-3.0, 0.0, -4.0)).draw();
    draw::impostor(&PINE).at(vec3(-1.0, 0.0, -9.0)).draw();
    draw::billboard("tiles")
        .upright()
        .lit()
        .cutout()
        .at(vec3(2.0, 0.0, -4.0))
        .draw();
    draw::label("Pine").at(vec3(-3.0, 1.5, -4.0)).draw();
    draw::line(vec3(-4.0, -2.0, -4.0), vec3(4.0, -2.0, -4.0), Color::WHITE);
    let scout = Camera::looking_at(vec3(0.0, 2.0, -5.0), vec3(1.0, 2.0, -6.0));
    draw::frustum(Camera { far: 2.0, ..scout }, 1.5, Color::rgb(1.0, 0.9, 0.2));
    hud::debug_text("a").draw(vec2(10.0, 10.0));
    hud::debug_text("b").draw_at(vec3(1.0, -1.0, -2.0));
    hud::debug_text("c").draw_at(Vec3::Z);
    assert_eq!(
        draw::sees_sphere(Vec3::ZERO, 0.0),
        draw::camera() != view::camera()
    );
}
