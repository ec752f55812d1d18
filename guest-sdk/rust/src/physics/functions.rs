//! The functions of `physics2d` and `physics3d`, compiled once for each.

use std::cell::RefCell;

use vitrine_physics::Vector as _;
pub use vitrine_physics::{
    Body, Cause, Character, Collider, Drive, Dynamic, Error, Joint, JointId, JointKind, Shape,
    Tether,
};

use super::rapier::prelude::{ImpulseJointHandle, PhysicsWorld, RigidBodyHandle};
use super::{Spin, Vector, World, narrow, narrow_spin, widen_spin};
use crate::physics::Host;
use crate::{Color, Entity, facing, mirror};

/// Two entities began to touch, or ceased to.
pub type Contact = vitrine_physics::Contact<Entity, Vector>;
/// How two solids met.
pub type Impact = vitrine_physics::Impact<Vector>;
/// What a cast met first.
pub type Hit = vitrine_physics::Hit<Entity, Vector>;
/// What came of a character's move.
pub type Walk = vitrine_physics::Walk<Entity, Vector>;
/// Which colliders a cast or a search looks at.
pub type Filter<'a> = vitrine_physics::Filter<'a, Entity>;

type Result<T = ()> = std::result::Result<T, Error>;

thread_local! {
    static WORLD: RefCell<World> = RefCell::new(World::new(&Host));
}

fn in_world<T>(request: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    WORLD.with(|world| {
        let is_lent = || Cause::Needs("to be called outside `with_rapier`");
        request(&mut *world.try_borrow_mut().map_err(|_| is_lent())?)
    })
}

pub(crate) fn step() -> Result {
    in_world(World::step)
}

pub(crate) fn catch_up() -> Result {
    in_world(World::catch_up)
}

/// Its id, unless that now belongs to another scene's entity.
fn id(entity: Entity) -> Result<u32> {
    Ok((entity.id_in(mirror::scene_number())).ok_or(Cause::Dead(entity.id()))?)
}

fn by_id(filter: Filter) -> vitrine_physics::Filter<u32> {
    vitrine_physics::Filter {
        ignore: filter.ignore.and_then(|it| id(it).ok()),
        groups: filter.groups,
        sensors: filter.sensors,
    }
}

/// Gives an entity a body or colliders, in place of those that it has. With no colliders, a body
/// gets a box that fits the entity, or a capsule if it is a character.
pub fn add(entity: Entity, body: impl Into<Option<Body>>, colliders: &[Collider]) -> Result {
    in_world(|world| world.add(id(entity)?, body.into(), colliders))
}

/// Removes an entity's body, colliders and joints, if it has any.
pub fn remove(entity: Entity) -> Result {
    id(entity).map_or(Ok(()), |id| in_world(|world| world.remove(id)))
}

/// Whether an entity is alive, and has a body or a collider.
pub fn has(entity: Entity) -> bool {
    in_world(|world| world.has(id(entity)?)) == Ok(true)
}

/// In units a second.
pub fn velocity(entity: Entity) -> Result<Vector> {
    in_world(|world| world.velocity(id(entity)?)).map(narrow)
}

/// Sets a dynamic body's velocity.
pub fn set_velocity(entity: Entity, velocity: Vector) -> Result {
    in_world(|world| world.set_velocity(id(entity)?, velocity.widen()))
}

/// How fast it turns.
pub fn spin(entity: Entity) -> Result<Spin> {
    in_world(|world| world.spin(id(entity)?)).map(narrow_spin)
}

/// Sets a dynamic body's spin.
pub fn set_spin(entity: Entity, spin: Spin) -> Result {
    in_world(|world| world.set_spin(id(entity)?, widen_spin(spin)))
}

/// Adds mass times velocity to a dynamic body. For a force, multiply by [`dt`](crate::run::dt).
pub fn impulse(entity: Entity, impulse: Vector) -> Result {
    in_world(|world| world.impulse(id(entity)?, impulse.widen(), None))
}

/// As [`impulse`], at a point in the world, which also turns it.
pub fn impulse_at(entity: Entity, impulse: Vector, point: Vector) -> Result {
    in_world(|world| world.impulse(id(entity)?, impulse.widen(), Some(point.widen())))
}

/// Moves a character for one tick at a velocity, to which the game has added any gravity.
pub fn walk(entity: Entity, velocity: Vector) -> Result<Walk> {
    let walk = in_world(|world| world.walk(id(entity)?, velocity.widen()))?;
    Ok(Walk {
        velocity: narrow(walk.velocity),
        floor: walk.floor,
        ceiling: walk.ceiling,
        wall: walk.wall,
        normal: narrow(walk.normal),
        ground: walk.ground.map(Entity::current),
        obstacle: walk.obstacle.map(Entity::current),
    })
}

/// The first collider on the line between two points.
pub fn cast(from: Vector, to: Vector, filter: Filter) -> Result<Option<Hit>> {
    sweep([from, to], None, filter)
}

/// The first collider that a shape meets on its way between two points.
pub fn cast_shape(
    from: Vector,
    to: Vector,
    shape: &Collider,
    filter: Filter,
) -> Result<Option<Hit>> {
    sweep([from, to], Some(shape), filter)
}

fn sweep(ends: [Vector; 2], shape: Option<&Collider>, filter: Filter) -> Result<Option<Hit>> {
    let hit = in_world(|world| world.cast(ends.map(|end| end.widen()), shape, by_id(filter)))?;
    Ok(hit.map(|hit| Hit {
        entity: Entity::current(hit.entity),
        point: narrow(hit.point),
        normal: narrow(hit.normal),
        distance: hit.distance,
    }))
}

/// The entities that a collider at a point would overlap, in id order.
pub fn overlapping(at: Vector, shape: &Collider, filter: Filter) -> Result<Vec<Entity>> {
    in_world(|world| world.overlapping(at.widen(), shape, by_id(filter))).map(Entity::all)
}

/// The entities that one touches or shares a sensor with, in id order.
pub fn touching(entity: Entity) -> Result<Vec<Entity>> {
    in_world(|world| world.touching(id(entity)?)).map(Entity::all)
}

/// The contacts that began or ended in this tick.
pub fn events() -> Vec<Contact> {
    let contact = |it: &vitrine_physics::Contact<u32, glam::Vec3>| Contact {
        a: Entity::current(it.a),
        b: Entity::current(it.b),
        began: it.began,
        sensor: it.sensor,
        impact: it.impact.map(|impact| Impact {
            point: narrow(impact.point),
            normal: narrow(impact.normal),
            speed: impact.speed,
        }),
    };
    let found = in_world(|world| Ok(world.events()?.iter().map(contact).collect()));
    crate::physics::or_end(found)
}

/// Ties an entity to another, or else to the world, as they stand when the tick ends.
pub fn join(entity: Entity, other: impl Into<Option<Entity>>, joint: Joint) -> Result<JointId> {
    let other = other.into().map(id).transpose()?;
    in_world(|world| world.join(id(entity)?, other, joint))
}

/// The joints that an entity is at either end of, oldest first.
pub fn joints(entity: Entity) -> Result<Vec<JointId>> {
    in_world(|world| world.joints(id(entity)?))
}

/// Removes a joint, if it is still there.
pub fn unjoin(joint: JointId) -> Result {
    in_world(|world| world.unjoin(joint))
}

/// Runs a hinge's or a slider's motor, with at most a force.
pub fn set_motor(joint: JointId, speed: f32, force: impl Into<Option<f32>>) -> Result {
    in_world(|world| world.set_motor(joint, speed, force.into()))
}

/// Sets gravity, which outlasts a scene load.
pub fn set_gravity(gravity: Vector) -> Result {
    in_world(|world| world.configure(Some(gravity.widen()), None))
}

/// Sets how many units make a metre. That scales the engine's tolerances, and the default gravity.
pub fn set_meter(units: f32) -> Result {
    in_world(|world| world.configure(None, Some(units)))
}

/// In `draw`, outlines the colliders over the scene, apart from meshes and terrains.
pub fn draw() {
    let line =
        |[from, to]: [_; 2], [r, g, b]: [f32; 3]| facing::line(from, to, Color::rgb(r, g, b));
    crate::physics::or_end(in_world(|world| world.outline(line)));
}

/// rapier's handle of the body that an entity has, or is part of.
pub fn handle(entity: Entity) -> Result<RigidBodyHandle> {
    in_world(|world| world.handle(id(entity)?))
}

/// rapier's handle of a joint, from the tick after it was made.
pub fn joint_handle(joint: JointId) -> Option<ImpulseJointHandle> {
    in_world(|world| Ok(world.joint_handle(joint))).ok()?
}

/// Lends rapier's own world, which a scene load empties. The `user_data` of an entity's body and
/// colliders is its id; leave that of your own at 0.
pub fn with_rapier<T>(visit: impl FnOnce(&mut PhysicsWorld) -> T) -> T {
    crate::physics::or_end(in_world(|world| {
        world.catch_up()?;
        Ok(visit(&mut world.rapier))
    }))
}
