//! How the game's state is shown. Everything is one unit cube, scaled and tinted.

use vitrine_sdk::glam::{DVec3, dvec3};
use vitrine_sdk::prelude::*;

use crate::course::{Block, GEM_HEIGHT, Gem};
use crate::craft::Craft;

const HULL: [f64; 3] = [0.85, 0.85, 0.90];
const COCKPIT: [f64; 3] = [0.20, 0.50, 0.95];
const WING: [f64; 3] = [0.95, 0.50, 0.10];
const WRECK: [f64; 3] = [0.90, 0.10, 0.10];
const BLOCK: [f64; 3] = [0.55, 0.35, 0.75];
const GEM: [f64; 3] = [1.00, 0.80, 0.10];
const SKY: [f64; 3] = [0.50, 0.62, 0.80];
const FLOOR: [[f64; 3]; 2] = [[0.22, 0.24, 0.28], [0.30, 0.32, 0.36]];
const MOST_MARKS: u32 = 20;
/// An eighth of a turn stands a gem on its edge.
const GEM_TILT: f32 = 0.785;

fn linear(color: [f64; 3]) -> Color {
    let [r, g, b] = color.map(|channel| math::pow(channel, 2.2) as f32);
    Color::rgb(r, g, b)
}

pub fn light_the_scene() {
    let grey = |level| Color::rgb(level, level, level);
    view::set_light(view::Light {
        direction: vec3(0.4, -1.0, -0.6),
        color: grey(0.9),
        ambient: grey(0.1),
    });
    view::set_background(linear(SKY));
    view::set_fog(linear(SKY), 25.0..55.0);
}

/// Draws what no rule needs an entity for: the floor, the rails and the score.
pub fn draw_lane(craft: &Craft) {
    let cube = |center: DVec3, size: Vec3, color: Color| {
        draw::model("cube")
            .at(center.as_vec3())
            .scale(size)
            .tint(color)
    };
    let (floor, hull, gem) = (FLOOR.map(linear), linear(HULL), linear(GEM));
    let nearest = (craft.z / 2.0) as i64 + 4;
    for strip in (0..30).map(|k| nearest - k) {
        let center = dvec3(0.0, -0.05, 2.0 * strip as f64 - 1.0);
        cube(
            center,
            vec3(8.0, 0.1, 2.0),
            floor[strip.rem_euclid(2) as usize],
        )
        .draw();
    }
    for side in [-4.15, 4.15] {
        cube(
            dvec3(side, 0.15, craft.z - 22.0),
            vec3(0.3, 0.3, 60.0),
            hull,
        )
        .draw();
    }
    let marks = craft.score.min(MOST_MARKS);
    for mark in 0..marks {
        let x = 0.6 * craft.x + 0.4 * (f64::from(mark) - f64::from(marks - 1) / 2.0);
        cube(dvec3(x, 3.0, craft.z - 4.0), Vec3::splat(0.2), gem)
            .rotation(Quat::from_rotation_z(GEM_TILT))
            .draw();
    }
}

/// Moves the craft, and the camera that follows it.
pub fn place_craft(me: Entity, craft: &Craft) {
    me.set_position(dvec3(craft.x, 0.5, craft.z).as_vec3());
    me.set_rotation(Quat::from_rotation_z((-2.5 * craft.vx) as f32));
    let eye = dvec3(0.6 * craft.x, 2.5, craft.z + 6.0).as_vec3();
    let ahead = dvec3(0.6 * craft.x, 0.5, craft.z - 6.0).as_vec3();
    view::set_camera(Camera {
        far: 100.0,
        ..Camera::looking_at(eye, ahead)
    });
}

pub fn paint_craft(me: Entity, craft: &Craft) {
    for (part, color) in me.children().into_iter().zip([HULL, COCKPIT, WING, WING]) {
        part.set_tint(linear(if craft.over { WRECK } else { color }));
    }
}

pub fn place_block(me: Entity, block: &Block) {
    me.set_position(dvec3(block.x, block.h / 2.0, block.z).as_vec3());
    me.set_scale(dvec3(block.w, block.h, block.w).as_vec3());
    me.set_tint(linear(BLOCK));
}

pub fn place_gem(me: Entity, gem: &Gem) {
    me.set_position(dvec3(gem.x, GEM_HEIGHT, gem.z).as_vec3());
    me.set_scale(Vec3::splat(0.4));
    me.set_tint(linear(GEM));
    me.set_visible(true);
    turn_gem(me, 0);
}

pub fn turn_gem(me: Entity, steps: u32) {
    let spin = Quat::from_rotation_y((0.05 * f64::from(steps)) as f32);
    me.set_rotation(spin * Quat::from_rotation_z(GEM_TILT));
}
