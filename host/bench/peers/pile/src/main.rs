//! The sample `pile` on rapier3d alone, driven line by line.
//!
//! One line has each box's x, y and z, and the next a number of ticks to play. The answer is their
//! seconds, and the sum of the boxes' heights.

use std::error::Error;
use std::time::Instant;

use rapier3d::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    while let (Some(places), Some(ticks)) = (lines.next(), lines.next()) {
        let places = places?;
        let numbers = places.split_whitespace().map(str::parse);
        let numbers: Vec<f32> = numbers.collect::<Result<_, _>>()?;
        let mut world = PhysicsWorld::new();
        let ground = RigidBodyBuilder::fixed().translation(Vector::NEG_Y * 0.5);
        world.insert(ground, ColliderBuilder::cuboid(40.0, 0.5, 40.0));
        let add_box = |place| {
            let body = RigidBodyBuilder::dynamic().translation(Vector::from_slice(place));
            let collider = ColliderBuilder::cuboid(0.25, 0.25, 0.25).density(8.0);
            world.insert(body, collider).0
        };
        let boxes: Vec<_> = numbers.chunks(3).map(add_box).collect();

        let start = Instant::now();
        for _ in 0..ticks?.trim().parse()? {
            world.step();
        }
        let seconds = start.elapsed().as_secs_f64();
        let heights = boxes.iter().map(|&it| world.bodies[it].translation().y);
        println!("{seconds} {}", heights.sum::<f32>());
    }
    Ok(())
}
