//! The lake, the watchtower, the camp fires and the scout.

use vitrine_sdk::assets::{Material, Mesh};
use vitrine_sdk::effects::Spot;
use vitrine_sdk::prelude::*;
use vitrine_sdk::view::Projection;

use crate::FONT;
use crate::controls::Feature;
use crate::ground::Ground;

const WATER: &str = "landmark:water";
const TOWER: &str = "landmark:tower";
const ROOF: &str = "landmark:roof";
const EMBERS: &str = "landmark:embers";
const FIRES: [(f32, f32); 4] = [(-30.0, 20.0), (25.0, -12.0), (12.0, 30.0), (-25.0, -25.0)];
const SCOUT: Camera = Camera {
    position: vec3(30.0, 10.0, 25.0),
    look_at: vec3(10.0, 0.0, 5.0),
    projection: Projection::Perspective { fov_degrees: 40.0 },
    near: 0.1,
    far: 30.0,
};

#[derive(Default)]
pub struct Landmarks {
    tower: Vec3,
    fires: [Vec3; 4],
}

/// Makes a model and its material under one name.
fn make(name: &str, mesh: Mesh, material: Material) {
    material.set(name);
    assets::set_model(name, &[mesh.with_material(name)]);
}

impl Landmarks {
    pub fn new(ground: &Ground) -> Self {
        let surface = |color, roughness| Material::new().albedo(color).pbr(0.0, roughness);
        let blue = Color::rgb(0.1, 0.32, 0.6).with_alpha(0.65);
        make(WATER, Mesh::plane(1), surface(blue, 0.12).blend());
        make(
            TOWER,
            Mesh::cylinder(16),
            surface(Color::srgb(120, 100, 80), 0.8),
        );
        make(ROOF, Mesh::cone(16), surface(Color::srgb(150, 50, 40), 0.7));
        let glow = surface(Color::rgb(1.0, 0.5, 0.15), 0.6).emission(3.0);
        make(EMBERS, Mesh::sphere(8, 12), glow);
        Self {
            tower: ground.surface(0.0, -30.0),
            fires: FIRES.map(|(x, z)| ground.surface(x, z) + 0.3 * Vec3::Y),
        }
    }

    pub fn draw(&self, seconds: f32, off: Option<Feature>) {
        draw_lake();
        self.draw_tower();
        if off != Some(Feature::Searchlight) {
            self.draw_searchlight(seconds);
        }
        self.draw_fires(seconds);
        if off != Some(Feature::DebugMarks) {
            draw::frustum(SCOUT, 16.0 / 9.0, Color::rgb(1.0, 0.9, 0.2));
            hud::debug_text("scout").font(FONT).draw_at(SCOUT.position);
        }
    }

    fn up_the_tower(&self, height: f32) -> Vec3 {
        self.tower + height * Vec3::Y
    }

    fn draw_tower(&self) {
        draw::model(TOWER)
            .at(self.up_the_tower(3.0))
            .scale(vec3(0.9, 3.0, 0.9))
            .draw();
        draw::model(ROOF)
            .at(self.up_the_tower(7.0))
            .scale(vec3(1.5, 1.0, 1.5))
            .draw();
        label("Watchtower", self.up_the_tower(9.0), 0.05, Color::WHITE);
    }

    fn draw_searchlight(&self, seconds: f32) {
        let (sin, cos) = (0.6 * seconds).sin_cos();
        effects::spot_light(Spot {
            position: self.up_the_tower(6.2),
            direction: vec3(cos, -0.45, sin),
            color: Color::rgb(9.0, 8.5, 6.0),
            range: 60.0,
            inner: 14f32.to_radians(),
            outer: 28f32.to_radians(),
        });
    }

    fn draw_fires(&self, seconds: f32) {
        for (index, fire) in self.fires.into_iter().enumerate() {
            let flicker = 0.8 + 0.2 * (9.0 * seconds + index as f32).sin();
            let embers = draw::model(EMBERS).at(fire).scale(vec3(0.35, 0.25, 0.35));
            embers.tint(Color::WHITE.scaled(flicker)).draw();
            let light = Color::rgb(4.0, 2.2, 0.8).scaled(flicker);
            effects::point_light(fire + 0.6 * Vec3::Y, light, 12.0);
        }
    }
}

fn draw_lake() {
    draw::model(WATER).scale(vec3(200.0, 1.0, 200.0)).draw();
    label(
        "Lake",
        vec3(-8.0, 1.2, 6.0),
        0.06,
        Color::rgb(0.8, 0.9, 1.0),
    );
}

/// In layers after the water's, which would otherwise be laid over a label farther than its centre.
/// A dark copy keeps it legible against the pale horizon.
fn label(text: &str, at: Vec3, scale: f32, color: Color) {
    let text = || draw::label(text).font(FONT).size(28.0).scale(scale);
    let (below, dark) = (at - 2.0 * scale * Vec3::Y, Color::rgb(0.0, 0.0, 0.0));
    text().at(below).color(dark).layer(1).draw();
    text().at(at).color(color).layer(2).draw();
}
