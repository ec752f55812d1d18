//! What is strewn over the ground: billboard trees, pines with impostors, and rocks.

use std::f32::consts::TAU;
use std::iter::repeat_with;

use vitrine_sdk::assets::{Material, Mesh, Texture};
use vitrine_sdk::draw::{Impostor, Instance, Lod};
use vitrine_sdk::prelude::*;

use crate::controls::Feature;
use crate::ground::Ground;
use crate::{atmosphere, mountains};

const TREE: &str = "scatter:tree";
const PINE: Impostor = Impostor {
    views: 12,
    pixels: 96,
    pitch: 20f32.to_radians(),
    distance: 30.0,
    ..Impostor::new("scatter:pine", "scatter:pine-views")
};
const ROCK: Lod = Lod {
    models: &["scatter:rock", "scatter:far-rock", ""],
    limits: &[25.0, 70.0],
};

struct Placing {
    position: Vec3,
    scale: Vec3,
    yaw: f32,
}

impl Placing {
    fn draw(&self, instance: Instance) {
        let rotation = Quat::from_rotation_y(self.yaw);
        instance
            .at(self.position)
            .scale(self.scale)
            .rotation(rotation)
            .draw();
    }
}

#[derive(Default)]
pub struct Scatter {
    trees: Vec<Vec3>,
    pines: Vec<Placing>,
    rocks: Vec<Placing>,
}

impl Scatter {
    pub fn new(ground: &Ground) -> Self {
        Texture::from_fn(64, 96, tree_texel).set(TREE);
        make_pine();
        make_rock();

        let spots = |reach: f32| {
            let anywhere = move || random::range(-reach, reach);
            repeat_with(move || ground.surface(anywhere(), anywhere()))
        };
        let is_gentle =
            |at: &Vec3| at.y > 0.8 && at.y < 5.5 && ground.terrain.normal(at.x, at.z).y > 0.9;
        let tree = |at: Vec3| at - 0.1 * Vec3::Y;
        let pine = |position| Placing {
            position,
            scale: Vec3::splat(random::range(0.8, 1.4)),
            yaw: random::range(0.0, TAU),
        };
        let rock = |at: Vec3| {
            let size = random::range(0.4, 1.6);
            Placing {
                position: at - 0.3 * size * Vec3::Y,
                scale: size * vec3(1.0, 0.6, random::range(0.7, 1.3)),
                yaw: random::range(0.0, TAU),
            }
        };
        let pines = spots(55.0).filter(is_gentle).take(120).map(pine);
        let far_pines = mountains::woods().map(|position| Placing {
            position,
            scale: Vec3::splat(1.4 + 0.3 * (7.0 * position.x).sin()),
            yaw: position.z,
        });
        Self {
            trees: spots(55.0).filter(is_gentle).take(400).map(tree).collect(),
            pines: pines.chain(far_pines).collect(),
            rocks: spots(56.0)
                .filter(|at| at.y > 0.3)
                .take(80)
                .map(rock)
                .collect(),
        }
    }

    /// Returns how many trees it skipped as out of view.
    pub fn draw(&self, off: Option<Feature>) -> u32 {
        let tree = draw::billboard(TREE)
            .size(vec2(2.0, 3.0))
            .offset(vec2(0.0, 0.5));
        let mut skipped = 0;
        for &position in &self.trees {
            if draw::sees_sphere(position + 1.5 * Vec3::Y, 2.0) {
                tree.upright().lit().cutout().at(position).draw();
            } else {
                skipped += 1;
            }
        }
        for pine in &self.pines {
            pine.draw(match off {
                Some(Feature::Impostors) => draw::model(PINE.model),
                _ => draw::impostor(&PINE),
            });
        }
        for rock in &self.rocks {
            rock.draw(draw::lod(ROCK));
        }
        skipped
    }
}

fn tree_texel(u: u32, v: u32) -> Color {
    if v >= 62 && (28..36).contains(&u) {
        Color::bytes(92, 64, 40)
    } else if v < 70 && (u.abs_diff(32) as f32) < 0.42 * v as f32 + 2.0 {
        // Each tier of boughs lies in the shade of the one above, and lightens toward its tips.
        let down_the_tier = (v + 24 - u.abs_diff(32) / 3) % 24;
        Color::bytes(30, 90 + 2 * down_the_tier as u8, 40)
    } else {
        Color::BLACK.with_alpha(0.0)
    }
}

fn make_pine() {
    let matte = |color| Material::new().albedo(color).pbr(0.0, 1.0);
    matte(Color::rgb(0.22, 0.14, 0.08)).set("scatter:bark");
    matte(Color::rgb(0.07, 0.24, 0.09)).set("scatter:needles");
    let part = |mesh: Mesh, y: f32, radius: f32, material| {
        mesh.transformed(vec3(radius, 1.1, radius), Quat::IDENTITY, y * Vec3::Y)
            .with_material(material)
    };
    let parts = [
        part(Mesh::cylinder(8), 1.1, 0.16, "scatter:bark"),
        part(Mesh::cone(10), 1.6, 1.3, "scatter:needles"),
        part(Mesh::cone(10), 2.6, 0.95, "scatter:needles"),
        part(Mesh::cone(10), 3.5, 0.6, "scatter:needles"),
    ];
    assets::set_model(PINE.model, &parts);
    PINE.bake(atmosphere::SUN, Some(atmosphere::sky_from(20.0)));
}

fn make_rock() {
    Material::new()
        .albedo(Color::srgb(115, 110, 105))
        .pbr(0.0, 0.9)
        .set("scatter:stone");
    let meshes = [Mesh::sphere(16, 32), Mesh::sphere(5, 8).flat_shaded()];
    for (name, mesh) in ROCK.models.iter().zip(meshes) {
        assets::set_model(name, &[mesh.with_material("scatter:stone")]);
    }
}
