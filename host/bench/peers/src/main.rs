//! A swarm of boxes in bevy_ecs, bevy_transform and parry3d, on one thread, driven line by line.
//!
//! The first line is `count dt roaming margin period`. Each of the next `count` is a box: its
//! parent's index or -1, its position and its velocity. Every later line is a number of ticks to
//! play. The answer is their seconds, the seconds of finding pairs alone, a digest of all
//! collisions so far, and a digest of the positions.

mod pairs;

use std::error::Error;
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_transform::systems::{
    StaticTransformOptimizations, propagate_parent_transforms, sync_simple_transforms,
};
use pairs::Pairs;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

#[derive(Component)]
struct Mover {
    velocity: Vector,
    home: Vector,
}

#[derive(Component)]
struct Index(usize);

fn numbers(line: &str) -> Result<Vec<f32>, std::num::ParseFloatError> {
    line.split(' ').map(str::parse).collect()
}

fn mix(digest: u64, word: u32) -> u64 {
    (digest.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The box around a unit cube.
fn bounds(place: &GlobalTransform) -> Aabb {
    let affine = place.affine();
    let axes = affine.matrix3;
    let half = (axes.x_axis.abs() + axes.y_axis.abs() + axes.z_axis.abs()) * 0.5;
    Aabb::new(
        Vector::from_array((affine.translation - half).to_array()),
        Vector::from_array((affine.translation + half).to_array()),
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = std::io::stdin().lines();
    let [count, dt, roaming, margin, period] = numbers(&lines.next().ok_or("no settings")??)?[..]
    else {
        return Err("the settings are five numbers".into());
    };

    let mut world = World::new();
    // Everything moves, so looking for trees at rest would only cost time.
    world.insert_resource(StaticTransformOptimizations::Disabled);
    let mut entities: Vec<Entity> = Vec::new();
    for line in lines.by_ref().take(count as usize) {
        let [parent, x, y, z, vx, vy, vz] = numbers(&line?)?[..] else {
            return Err("a box is seven numbers".into());
        };
        let mover = Mover {
            velocity: Vector::new(vx, vy, vz),
            home: Vector::new(x, y, z),
        };
        let mut entity = world.spawn((Transform::from_xyz(x, y, z), mover, Index(entities.len())));
        if parent >= 0.0 {
            entity.insert(ChildOf(entities[parent as usize]));
        }
        entities.push(entity.id());
    }

    let mut roam = Schedule::default();
    roam.add_systems(move |mut movers: Query<(&mut Transform, &mut Mover)>| {
        movers.iter_mut().for_each(|(mut transform, mut mover)| {
            let to = Vector::from_array(transform.translation.to_array()) + mover.velocity * dt;
            if (to - mover.home).abs().max_element() > roaming {
                mover.velocity = -mover.velocity;
            }
            transform.translation = to.to_array().into();
        });
    });
    let mut propagate = Schedule::default();
    propagate.add_systems((propagate_parent_transforms, sync_simple_transforms).chain());
    propagate.run(&mut world);

    let mut places = world.query::<(&Index, &GlobalTransform)>();
    let mut fill = |world: &World, boxes: &mut [Aabb]| {
        (places.iter(world)).for_each(|(index, place)| boxes[index.0] = bounds(place));
    };
    let mut boxes = vec![Aabb::new_invalid(); entities.len()];
    fill(&world, &mut boxes);
    let mut pairs = Pairs::new(boxes, margin, period as usize);

    let mut collisions = 0;
    for line in lines {
        let (mut whole, mut finding) = (Duration::ZERO, Duration::ZERO);
        for _ in 0..line?.parse::<usize>()? {
            let start = Instant::now();
            roam.run(&mut world);
            propagate.run(&mut world);
            world.clear_trackers();
            let moved = Instant::now();
            let begun = pairs.step(|boxes| fill(&world, boxes));
            finding += moved.elapsed();
            whole += start.elapsed();
            collisions = begun.as_flattened().iter().copied().fold(collisions, mix);
        }
        let positions = (entities.iter())
            .filter_map(|&entity| world.get::<GlobalTransform>(entity))
            .flat_map(|place| place.translation().to_array().map(f32::to_bits))
            .fold(0, mix);
        let [whole, finding] = [whole, finding].map(|time| time.as_secs_f64());
        println!("{whole} {finding} {collisions} {positions}");
    }
    Ok(())
}
