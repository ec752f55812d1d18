//! The terrain: its shape, its paint and digging.

use vitrine_sdk::assets::Texture;
use vitrine_sdk::prelude::*;
use vitrine_sdk::terrain::{Grid, Terrain};

pub const CHUNKS: u32 = 16;
pub const SIDE: f32 = 128.0;
const SPLAT_PIXELS: u32 = 128;

/// The texture, colour, repeat length and roughness of each channel of the splat map.
const LAYERS: [(&str, [u8; 3], f32, f32); 4] = [
    ("ground:sand", [194, 178, 128], 6.0, 0.95),
    ("ground:grass", [86, 125, 50], 5.0, 0.9),
    ("ground:rock", [110, 105, 100], 4.0, 0.85),
    ("ground:snow", [235, 240, 245], 7.0, 0.75),
];

#[derive(Default)]
pub struct Ground {
    pub terrain: Terrain,
    splat: Texture,
}

/// What a dig did. `before` and `after` are the height at its centre.
#[derive(Serialize)]
pub struct Dig {
    x: f32,
    z: f32,
    samples: u32,
    before: f32,
    after: f32,
}

impl Ground {
    pub fn new() -> Self {
        let grid = Grid {
            detail_distance: Some(45.0),
            ..Grid::new(129, 129)
        };
        let terrain = Terrain::from_fn("ground:terrain", grid, first_height);
        let splat = Texture::from_fn(SPLAT_PIXELS, SPLAT_PIXELS, |column, row| {
            let share = vec2(column as f32, row as f32) / (SPLAT_PIXELS - 1) as f32;
            weights(&terrain, SIDE * (share - 0.5))
        });
        splat.set("ground:splat");
        for (name, color, ..) in LAYERS {
            speckled(color).set(name);
        }
        paint(&terrain, "ground:splat");
        Self { terrain, splat }
    }

    /// The point of the surface at an x and z.
    pub fn surface(&self, x: f32, z: f32) -> Vec3 {
        vec3(x, self.terrain.height(x, z), z)
    }

    /// The sand, grass, rock and snow of the splat map's nearest pixel.
    pub fn splat_at(&self, x: f32, z: f32) -> [u8; 4] {
        let share = (vec2(x, z) / SIDE + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        let pixel = (share * (SPLAT_PIXELS - 1) as f32).round().as_uvec2();
        let argb = self.splat.pixels[(pixel.y * SPLAT_PIXELS + pixel.x) as usize];
        argb.rotate_left(8).to_be_bytes()
    }

    pub fn dig(&self, center: Vec2, radius: f32, depth: f32) -> Dig {
        let (x, z) = center.into();
        let before = self.terrain.height(x, z);
        let edit = self.terrain.edit_circle(x, z, radius, |distance, height| {
            let nearness = 1.0 - distance / radius;
            height - depth * nearness * nearness
        });
        let after = self.terrain.height(x, z);
        let dig = Dig {
            x,
            z,
            samples: edit.samples,
            before,
            after,
        };
        vitrine_sdk::trace::emit("dig", &dig);
        dig
    }
}

/// Covers a terrain with the four layers, as a splat map weighs them.
pub fn paint(terrain: &Terrain, splat_map: &str) {
    terrain.set_splat_map(splat_map);
    // Unsmoothed, the splat map would show as squares a metre wide.
    terrain.set_smooth(true, false);
    for (layer, (name, _, repeat, roughness)) in (0..).zip(LAYERS) {
        terrain.set_layer(layer, name, repeat, roughness);
    }
}

pub fn first_height(x: f32, z: f32) -> f32 {
    let hills = 3.0 * (0.08 * x).sin() * (0.06 * z).cos();
    let knolls = 1.5 * (0.21 * x + 1.3).sin() * (0.17 * z).sin();
    let bumps = 0.4 * (0.9 * x).sin() * (0.7 * z).cos();
    let lake = 4.0 * (-vec2(x + 8.0, z - 6.0).length_squared() / 300.0).exp();
    let ridge = 3.0 * (-(z + 30.0) * (z + 30.0) / 200.0).exp();
    1.0 + hills + knolls + bumps - lake + ridge
}

fn weights(terrain: &Terrain, at: Vec2) -> Color {
    let height = terrain.height(at.x, at.y);
    let sand = (1.5 - height).clamp(0.0, 1.0);
    let rock = (6.0 * (0.82 - terrain.normal(at.x, at.y).y)).clamp(0.0, 1.0);
    let snow = ((height - 4.5) / 2.0).clamp(0.0, 1.0);
    let grass = (1.0 - sand - rock - snow).clamp(0.0, 1.0);
    Color::rgb(sand, grass, rock).with_alpha(snow)
}

fn speckled(color: [u8; 3]) -> Texture {
    let texels = Texture::from_fn(32, 32, |_, _| {
        let speck = random::int_range(-14, 14) as i8;
        let [r, g, b] = color.map(|channel| channel.saturating_add_signed(speck));
        Color::bytes(r, g, b)
    });
    Texture {
        tiling: true,
        ..texels
    }
}
