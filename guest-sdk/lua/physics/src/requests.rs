//! Answers a script's requests. `api/physics.c` reads the words of each answer in this order.

use std::cell::RefCell;

use glam::Vec3;
use vitrine_physics::{Collider, Declaration, Error, Filter, Joint, JointId};

use super::World;
use crate::boundary::{Host, Request};

thread_local! {
    static WORLD: RefCell<World> = RefCell::new(World::new(&Host));
}

pub fn answer(request: &Request, words: &mut Vec<u32>) -> Result<(), Error> {
    WORLD.with_borrow_mut(|world| answer_in(world, request, words))
}

fn answer_in(world: &mut World, request: &Request, words: &mut Vec<u32>) -> Result<(), Error> {
    let id = request.id;
    let [first, second] = request.vectors;
    let vector = first.unwrap_or_default();
    let filter = Filter {
        ignore: request.other,
        groups: request.groups,
        sensors: request.sensors,
    };
    let named = |cause| Error {
        entity: Some(vitrine_physics::Scene::name(&Host, id)),
        cause,
    };
    match request.name {
        "step" => world.step()?,
        "catch_up" => world.catch_up()?,
        "configure" => world.configure(first, second.map(|it| it.x))?,
        "add" => {
            let Declaration { body, colliders } =
                Declaration::parse(request.json).map_err(named)?;
            world.add(id, body, &colliders)?;
        }
        "remove" => world.remove(id)?,
        "has" => words.push(world.has(id)?.into()),
        "velocity" => words.extend(bits(world.velocity(id)?)),
        "spin" => words.extend(bits(world.spin(id)?)),
        "set_velocity" => world.set_velocity(id, vector)?,
        "set_spin" => world.set_spin(id, vector)?,
        "impulse" => world.impulse(id, vector, second)?,
        "walk" => {
            let walk = world.walk(id, vector)?;
            words.extend([walk.velocity, walk.normal].map(bits).as_flattened());
            words.extend([walk.floor, walk.ceiling, walk.wall].map(u32::from));
            words.extend([walk.ground, walk.obstacle].map(Option::unwrap_or_default));
        }
        "cast" => {
            let shape = Some(request.json).filter(|json| !json.is_empty());
            let shape = shape.map(Collider::parse).transpose()?;
            let ends = [vector, second.unwrap_or_default()];
            if let Some(hit) = world.cast(ends, shape.as_ref(), filter)? {
                words.extend([hit.point, hit.normal].map(bits).as_flattened());
                words.extend([hit.distance.to_bits(), hit.entity]);
            }
        }
        "overlapping" => {
            *words = world.overlapping(vector, &Collider::parse(request.json)?, filter)?
        }
        "touching" => *words = world.touching(id)?,
        "events" => {
            for contact in world.events()? {
                let flags = [contact.began, contact.sensor, contact.impact.is_some()];
                let impact = contact.impact.map(|it| ([it.point, it.normal], it.speed));
                let (vectors, speed) = impact.unwrap_or_default();
                words.extend([contact.a, contact.b]);
                words.extend(flags.map(u32::from));
                words.extend(vectors.map(bits).as_flattened());
                words.push(speed.to_bits());
            }
        }
        "join" => {
            let joint = Joint::parse(request.json).map_err(named)?;
            words.push(world.join(id, request.other, joint)?.0);
        }
        "joints" => words.extend(world.joints(id)?.iter().map(|number| number.0)),
        "unjoin" => world.unjoin(JointId(id))?,
        "set_motor" => world.set_motor(JointId(id), vector.x, second.map(|it| it.x))?,
        "outline" => world.outline(|ends, color| {
            words.extend(ends.map(bits).as_flattened());
            words.extend(color.map(f32::to_bits));
        })?,
        other => unreachable!("physics.c has no request {other}"),
    }
    Ok(())
}

fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(f32::to_bits)
}
