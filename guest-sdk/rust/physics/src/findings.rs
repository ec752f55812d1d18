//! What physics tells a game. `E` stands for an entity, and `V` for a vector.

/// The number of a joint. No two joints of a run have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JointId(pub u32);

/// Two entities began to touch, or ceased to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<E, V> {
    /// The one with the lower id. If the contact has ended, it may no longer be alive.
    pub a: E,
    /// The other, likewise.
    pub b: E,
    /// Whether it began.
    pub began: bool,
    /// Whether one of the colliders is a sensor.
    pub sensor: bool,
    /// How they met, if it began between solids.
    pub impact: Option<Impact<V>>,
}

/// How two solids met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact<V> {
    /// In the world.
    pub point: V,
    /// From `a` toward `b`.
    pub normal: V,
    /// How fast they approached along that.
    pub speed: f32,
}

/// What a cast met first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<E, V> {
    /// The collider's entity.
    pub entity: E,
    /// On that collider.
    pub point: V,
    /// Out of that collider; zero if a ray begins inside.
    pub normal: V,
    /// How far the ray or the shape went.
    pub distance: f32,
}

/// What came of a character's move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk<E, V> {
    /// What is left of the velocity.
    pub velocity: V,
    /// Whether it stands on something.
    pub floor: bool,
    /// Whether it hit something above it.
    pub ceiling: bool,
    /// Whether it met a wall or a slope that is too steep.
    pub wall: bool,
    /// That of the last contact, or zero.
    pub normal: V,
    /// What it stands on.
    pub ground: Option<E>,
    /// The last wall or ceiling that it met.
    pub obstacle: Option<E>,
}

/// Which colliders a cast or a search looks at. By default, all that are solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter<'a, E> {
    /// An entity to leave out, with all that is part of its body.
    pub ignore: Option<E>,
    /// The only groups to look at; empty for all.
    pub groups: &'a [u32],
    /// Whether sensors count.
    pub sensors: bool,
}

impl<E> Default for Filter<'_, E> {
    fn default() -> Self {
        Self {
            ignore: None,
            groups: &[],
            sensors: false,
        }
    }
}

impl<E> Filter<'_, E> {
    /// All that is solid, apart from one entity.
    pub fn ignoring(entity: E) -> Self {
        Self {
            ignore: Some(entity),
            ..Self::default()
        }
    }
}
