//! The walkers of `host/bench/walkers` on rapier2d's character controller, driven line by line.
//!
//! The first line has the corners of the level's rectangles, four numbers each. The second has each
//! walker's x, y and speed. Every later line is a number of ticks to play. The answer is their
//! seconds, and how far the walkers have gone sideways in all.

use std::error::Error;
use std::time::Instant;

use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 56.0;
const JUMP: f32 = 18.0;

struct Walker {
    position: Vector,
    speed: f32,
    rise: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    let mut numbers = || -> Result<Vec<f32>, Box<dyn Error>> {
        let line = lines.next().ok_or("a line is missing")??;
        Ok(line
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?)
    };
    let mut world = PhysicsWorld::new();
    for &[left, bottom, right, top] in numbers()?.as_chunks().0 {
        let block = ColliderBuilder::cuboid((right - left) / 2.0, (top - bottom) / 2.0);
        let center = Vector::new(left + right, bottom + top) / 2.0;
        world.insert_collider(block.translation(center), None);
    }
    world.step();
    let walker = |&[x, y, speed]: &[f32; 3]| Walker {
        position: Vector::new(x, y),
        speed,
        rise: 0.0,
    };
    let mut walkers: Vec<_> = numbers()?.as_chunks().0.iter().map(walker).collect();

    // The walkers are no colliders, and this level has no slope to snap to. Both save it time.
    let controller = KinematicCharacterController {
        offset: CharacterLength::Absolute(0.01),
        snap_to_ground: None,
        // Otherwise it takes a floor whose normal is off by rounding for a slope, and stops there.
        min_slope_slide_angle: -1.0,
        ..KinematicCharacterController::default()
    };
    let shape = Cuboid::new(Vector::new(0.3125, 0.4375));
    let queries = world.query_pipeline();
    let mut tick = 0;
    let mut gone = 0.0;
    for line in lines {
        let start = Instant::now();
        for _ in 0..line?.parse()? {
            tick += 1;
            for (id, walker) in (1..).zip(&mut walkers) {
                walker.rise -= GRAVITY * DT;
                let motion = Vector::new(walker.speed, walker.rise) * DT;
                let mut met = Vector::ZERO;
                let pose = Pose::from_translation(walker.position);
                let moved = controller.move_shape(DT, &queries, &shape, &pose, motion, |contact| {
                    met += contact.hit.normal1;
                });
                walker.position += moved.translation;
                gone += f64::from(moved.translation.x.abs());
                if met.x * walker.speed.signum() < -0.5 {
                    walker.speed = -walker.speed;
                }
                if moved.grounded && walker.rise < 0.0 {
                    walker.rise = if (tick + id) % 90 == 0 { JUMP } else { 0.0 };
                } else if met.y < -0.5 {
                    walker.rise = 0.0;
                }
            }
        }
        println!("{} {gone}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
