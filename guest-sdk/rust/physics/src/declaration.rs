//! Bodies, colliders and joints as a game describes them. Angles are in degrees.

use glam::{Vec2, Vec3};

use crate::error::{Cause, LEAST, MOST, bounded, within};

const ANY: [f32; 2] = [-MOST, MOST];
const SIZE: [f32; 2] = [LEAST, 1e6];
const NOT_NEGATIVE: [f32; 2] = [0.0, MOST];
/// The most colliders that one entity may have.
const MOST_COLLIDERS: usize = 64;

/// A `Vec3`, or a `Vec2` in the XY plane.
pub trait Vector: Copy {
    /// It with a z.
    fn widen(self) -> Vec3;
}

impl Vector for Vec2 {
    fn widen(self) -> Vec3 {
        self.extend(0.0)
    }
}

impl Vector for Vec3 {
    fn widen(self) -> Vec3 {
        self
    }
}

/// What moves an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    /// Nothing does.
    Fixed,
    /// The game does. It pushes dynamic bodies and carries characters.
    Kinematic,
    /// Gravity, contacts, joints and impulses do.
    Dynamic(Dynamic),
    /// `walk` does.
    Character(Character),
}

/// The settings of a dynamic body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dynamic {
    /// Spread evenly over its colliders.
    pub mass: f32,
    /// Its first velocity.
    pub velocity: Vec3,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// How quickly it slows, in shares a second.
    pub damping: f32,
    /// Likewise for its spin.
    pub spin_damping: f32,
    /// Contacts do not turn it.
    pub upright: bool,
    /// It does not pass through other moving bodies at high speed.
    pub fast: bool,
}

impl Default for Dynamic {
    fn default() -> Self {
        Self {
            mass: 1.0,
            velocity: Vec3::ZERO,
            gravity_scale: 1.0,
            damping: 0.0,
            spin_damping: 0.0,
            upright: false,
            fast: false,
        }
    }
}

/// The settings of a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    /// The steepest floor.
    pub steepest: f32,
    /// The highest step that it climbs; by default a fifth of its height.
    pub step: Option<f32>,
    /// How far down it follows the ground; by default its step.
    pub snap: Option<f32>,
    /// The greatest force with which it pushes dynamic bodies. By default that is 30 times a body's
    /// mass, up to 1000, in newtons.
    pub push: Option<f32>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            // Just over 45, so that rounding does not decide about the commonest ramp.
            steepest: 46.0,
            step: None,
            snap: None,
            push: None,
        }
    }
}

impl Body {
    /// A dynamic body of mass 1.
    pub fn dynamic() -> Self {
        Self::Dynamic(Dynamic::default())
    }

    /// A character with the default settings.
    pub fn character() -> Self {
        Self::Character(Character::default())
    }

    fn check(&self) -> Result<(), Cause> {
        match self {
            Self::Fixed | Self::Kinematic => {}
            Self::Dynamic(body) => {
                within("mass", body.mass, [LEAST, MOST])?;
                bounded("velocity", body.velocity)?;
                within("gravity_scale", body.gravity_scale, ANY)?;
                within("damping", body.damping, NOT_NEGATIVE)?;
                within("spin_damping", body.spin_damping, NOT_NEGATIVE)?;
            }
            Self::Character(body) => {
                within("steepest", body.steepest, [0.0, 89.0])?;
                check_given("step", body.step, NOT_NEGATIVE)?;
                check_given("snap", body.snap, NOT_NEGATIVE)?;
                check_given("push", body.push, NOT_NEGATIVE)?;
            }
        }
        Ok(())
    }
}

/// A collider's form. A size that is `None` is fitted to the entity's hitbox, sprite or model.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A box of a size.
    Box(Option<Vec3>),
    /// A sphere or a circle of a radius.
    Ball(Option<f32>),
    /// Upright, with its caps inside its height.
    Capsule {
        /// Half its width.
        radius: Option<f32>,
        /// From end to end.
        height: Option<f32>,
    },
    /// Upright; 3D only.
    Cylinder {
        /// Half its width.
        radius: Option<f32>,
        /// From end to end.
        height: Option<f32>,
    },
    /// The convex hull of a model, by default the entity's own.
    Hull(Option<String>),
    /// The triangles of a model, by default the entity's own.
    Mesh(Option<String>),
    /// The terrain of a name; 3D only.
    Terrain(String),
    /// The map's cells and objects that have one of these tags, by default `solid`; 2D only.
    Map(Vec<String>),
}

impl Shape {
    /// Whether it stays where it is drawn, wherever its entity is.
    pub(crate) fn is_scenery(&self) -> bool {
        matches!(self, Self::Terrain(_) | Self::Map(_))
    }

    fn check(&self, is_3d: bool) -> Result<(), Cause> {
        match self {
            Self::Cylinder { .. } | Self::Terrain(_) if !is_3d => {
                Err(Cause::rule("a cylinder or a terrain needs 3D physics"))
            }
            Self::Map(_) if is_3d => Err(Cause::rule("a map needs 2D physics")),
            Self::Map(tags) if tags.len() > 16 => Err(Cause::rule("a map takes up to 16 tags")),
            Self::Box(Some(size)) => {
                let sides = &size.to_array()[..2 + usize::from(is_3d)];
                (sides.iter()).try_for_each(|&side| within("size", side, SIZE).map(drop))
            }
            Self::Ball(radius) => check_given("radius", *radius, SIZE),
            Self::Capsule { radius, height } | Self::Cylinder { radius, height } => {
                check_given("radius", *radius, SIZE)?;
                check_given("height", *height, SIZE)?;
                let is_squat = radius.zip(*height).is_some_and(|(r, h)| h < 2.0 * r);
                if is_squat && matches!(self, Self::Capsule { .. }) {
                    return Err(Cause::rule(
                        "a capsule's height must be at least twice its radius",
                    ));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// A shape on an entity, and its surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// The entity's scale applies to it.
    pub shape: Shape,
    /// Its place on the entity.
    pub offset: Vec3,
    /// Its turn on the entity, as a scene file's `rotation_deg`.
    pub rotation_deg: Vec3,
    /// 0 is ice. Two colliders use their mean.
    pub friction: f32,
    /// From 0 to 1. Two colliders use the greater.
    pub bounce: f32,
    /// It stops nothing, and reports what enters and leaves it.
    pub sensor: bool,
    /// From 1 to 32.
    pub group: u32,
    /// The groups that it passes through.
    pub ignores: Vec<u32>,
}

impl Collider {
    /// A solid collider in group 1, with a friction of 0.5 and no bounce.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec3::ZERO,
            rotation_deg: Vec3::ZERO,
            friction: 0.5,
            bounce: 0.0,
            sensor: false,
            group: 1,
            ignores: Vec::new(),
        }
    }

    /// A box of a full size.
    pub fn cuboid(size: impl Vector) -> Self {
        Self::new(Shape::Box(Some(size.widen())))
    }

    /// A sphere or a circle.
    pub fn ball(radius: f32) -> Self {
        Self::new(Shape::Ball(Some(radius)))
    }

    /// An upright capsule, with its caps inside its height.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule {
            radius: Some(radius),
            height: Some(height),
        })
    }

    /// Moves it on its entity.
    #[must_use]
    pub fn at(mut self, offset: impl Vector) -> Self {
        self.offset = offset.widen();
        self
    }

    /// Makes it a sensor.
    #[must_use]
    pub fn as_sensor(mut self) -> Self {
        self.sensor = true;
        self
    }

    pub(crate) fn check(&self, is_3d: bool) -> Result<(), Cause> {
        self.shape.check(is_3d)?;
        bounded("offset", self.offset)?;
        bounded("rotation_deg", self.rotation_deg)?;
        within("friction", self.friction, NOT_NEGATIVE)?;
        within("bounce", self.bounce, [0.0, 1.0])?;
        group_bits(&[self.group])?;
        group_bits(&self.ignores).map(drop)
    }
}

/// A bit for each group.
pub(crate) fn group_bits(groups: &[u32]) -> Result<u32, Cause> {
    groups.iter().try_fold(0, |bits, &group| {
        within("a group", group as f32, [1.0, 32.0])?;
        Ok(bits | 1 << (group - 1))
    })
}

/// Checks what one entity is given. A body that has no collider gets its default one.
pub(crate) fn checked_colliders(
    body: Option<&Body>,
    colliders: &[Collider],
    is_3d: bool,
) -> Result<Vec<Collider>, Cause> {
    body.map_or(Ok(()), Body::check)?;
    if colliders.len() > MOST_COLLIDERS {
        let rule = format!("it may have up to {MOST_COLLIDERS} colliders");
        return Err(Cause::rule(rule));
    }
    colliders.iter().try_for_each(|it| it.check(is_3d))?;
    let scenery = colliders.iter().filter(|it| it.shape.is_scenery()).count();
    if scenery > 0 && (body.is_some() || scenery < colliders.len()) {
        return Err(Cause::rule(
            "a terrain or a map goes with no body and no other shape",
        ));
    }
    let is_mesh = |it: &Collider| matches!(it.shape, Shape::Mesh(_));
    let shape = match body {
        Some(Body::Dynamic(_) | Body::Character(_)) if colliders.iter().any(is_mesh) => {
            return Err(Cause::rule(
                "a mesh is hollow, and cannot be dynamic or a character; use a hull",
            ));
        }
        _ if !colliders.is_empty() => return Ok(colliders.to_vec()),
        None => return Err(Cause::rule("give it a body or a collider")),
        Some(Body::Character(_)) => Shape::Capsule {
            radius: None,
            height: None,
        },
        Some(_) => Shape::Box(None),
    };
    Ok(vec![Collider::new(shape)])
}

/// Ties an entity to another, or to the world, as they stand when the tick ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// Where it holds the entity, in that one's own space.
    pub anchor: Vec3,
    /// Whether the two bodies still collide.
    pub collide: bool,
}

/// What a joint allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Any turn about the anchor.
    Ball,
    /// Turning about an axis, which in 2D is Z.
    Hinge(Drive),
    /// Sliding along an axis.
    Slider(Drive),
    /// Any distance up to a length.
    Rope(Tether),
    /// Any distance, with a pull toward a length.
    Spring {
        /// Its other end and its length at rest.
        tether: Tether,
        /// The force for each unit of stretch.
        stiffness: f32,
        /// The force against each unit a second.
        damping: f32,
    },
}

/// The axis of a hinge or a slider, with its limits and its motor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    /// In the entity's own space.
    pub axis: Vec3,
    /// The least and the most, counted from the start.
    pub limits: Option<[f32; 2]>,
    /// The speed of its motor, if it has one.
    pub speed: Option<f32>,
    /// The most that the motor exerts; by default any.
    pub force: Option<f32>,
}

impl Default for Drive {
    fn default() -> Self {
        Self {
            axis: Vec3::Y,
            limits: None,
            speed: None,
            force: None,
        }
    }
}

/// The far end of a rope or a spring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tether {
    /// In the other entity's space, or the world's.
    pub to_anchor: Vec3,
    /// By default the distance between the anchors.
    pub length: Option<f32>,
}

impl Joint {
    /// A joint at the entity's origin, whose bodies pass through each other.
    pub fn new(kind: JointKind) -> Self {
        Self {
            kind,
            anchor: Vec3::ZERO,
            collide: false,
        }
    }

    /// Moves its anchor.
    #[must_use]
    pub fn at(mut self, anchor: impl Vector) -> Self {
        self.anchor = anchor.widen();
        self
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        bounded("anchor", self.anchor)?;
        match self.kind {
            JointKind::Fixed | JointKind::Ball => Ok(()),
            JointKind::Hinge(drive) => drive.check([-360.0, 360.0]),
            JointKind::Slider(drive) => drive.check(ANY),
            JointKind::Rope(tether) => tether.check(),
            JointKind::Spring {
                tether,
                stiffness,
                damping,
            } => {
                within("stiffness", stiffness, NOT_NEGATIVE)?;
                within("damping", damping, NOT_NEGATIVE)?;
                tether.check()
            }
        }
    }
}

impl Drive {
    fn check(&self, range: [f32; 2]) -> Result<(), Cause> {
        if bounded("axis", self.axis)?.try_normalize().is_none() {
            return Err(Cause::rule("axis must not be zero"));
        }
        if let Some([least, most]) = self.limits {
            within("the lower limit", least, range)?;
            within("the upper limit", most, [least, range[1]])?;
        }
        check_given("speed", self.speed, ANY)?;
        check_given("force", self.force, NOT_NEGATIVE)
    }
}

impl Tether {
    fn check(&self) -> Result<(), Cause> {
        bounded("to_anchor", self.to_anchor)?;
        check_given("length", self.length, NOT_NEGATIVE)
    }
}

fn check_given(what: &'static str, value: Option<f32>, allowed: [f32; 2]) -> Result<(), Cause> {
    value.map_or(Ok(()), |value| within(what, value, allowed).map(drop))
}
