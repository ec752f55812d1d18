//! Reads declarations from JSON: a file's, which the host has checked, or a Lua script's.

use glam::Vec3;
use serde_json::{Map, Value};

use crate::declaration::{
    Body, Character, Collider, Drive, Dynamic, Joint, JointKind, Shape, Tether,
};
use crate::error::Cause;

type Read<T> = Result<T, Cause>;

/// An entity's `body` and `collider`.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// None for colliders that are fixed, or part of an ancestor's body.
    pub body: Option<Body>,
    /// Empty for the body's default.
    pub colliders: Vec<Collider>,
}

impl Declaration {
    /// Reads an object with those two keys.
    ///
    /// # Errors
    /// If a key is unknown, or a value has the wrong type.
    pub fn parse(json: &str) -> Read<Self> {
        Self::read(&parse(json)?)
    }

    pub(crate) fn read(value: &Value) -> Read<Self> {
        let mut keys = Keys::of(value, "the declaration")?;
        let body = keys.get("body").map(body).transpose()?;
        let colliders = match keys.get("collider") {
            Some(Value::Array(list)) => list.iter().map(collider).collect::<Read<_>>()?,
            Some(one) => vec![collider(one)?],
            None => Vec::new(),
        };
        keys.finish(Self { body, colliders })
    }
}

impl Collider {
    /// Reads a shape's name, or an object with a `shape`.
    ///
    /// # Errors
    /// If a key is unknown, or a value has the wrong type.
    pub fn parse(json: &str) -> Read<Self> {
        collider(&parse(json)?)
    }
}

impl Joint {
    /// Reads an object with a `type`.
    ///
    /// # Errors
    /// If a key is unknown, or a value has the wrong type.
    pub fn parse(json: &str) -> Read<Self> {
        joint(&parse(json)?)
    }
}

pub(crate) fn parse(json: &str) -> Read<Value> {
    serde_json::from_str(json).map_err(|error| Cause::rule(error.to_string()))
}

fn body(value: &Value) -> Read<Body> {
    let (kind, mut keys) = Keys::variant(value, "a body", "type")?;
    let body = match kind {
        "fixed" => Body::Fixed,
        "kinematic" => Body::Kinematic,
        "dynamic" => {
            let usual = Dynamic::default();
            Body::Dynamic(Dynamic {
                mass: keys.number("mass")?.unwrap_or(usual.mass),
                velocity: keys.vector("velocity")?.unwrap_or(usual.velocity),
                gravity_scale: keys.number("gravity_scale")?.unwrap_or(usual.gravity_scale),
                damping: keys.number("damping")?.unwrap_or(usual.damping),
                spin_damping: keys.number("spin_damping")?.unwrap_or(usual.spin_damping),
                upright: keys.flag("upright")?,
                fast: keys.flag("fast")?,
            })
        }
        "character" => Body::Character(Character {
            steepest: (keys.number("steepest")?).unwrap_or(Character::default().steepest),
            step: keys.number("step")?,
            snap: keys.number("snap")?,
            push: keys.number("push")?,
        }),
        _ => return unknown("body", kind, "dynamic, kinematic, character or fixed"),
    };
    keys.finish(body)
}

fn collider(value: &Value) -> Read<Collider> {
    const SHAPES: &str = "box, ball, capsule, cylinder, hull, mesh, terrain or map";
    let (kind, mut keys) = Keys::variant(value, "a collider", "shape")?;
    let usual = Collider::new(match kind {
        "box" => Shape::Box(keys.vector("size")?),
        "ball" => Shape::Ball(keys.number("radius")?),
        "capsule" => Shape::Capsule {
            radius: keys.number("radius")?,
            height: keys.number("height")?,
        },
        "cylinder" => Shape::Cylinder {
            radius: keys.number("radius")?,
            height: keys.number("height")?,
        },
        "hull" => Shape::Hull(keys.text("model")?),
        "mesh" => Shape::Mesh(keys.text("model")?),
        "terrain" => {
            let name = keys.text("terrain")?;
            Shape::Terrain(name.ok_or_else(|| Cause::rule("terrain is required"))?)
        }
        "map" => Shape::Map(
            (keys.read("tags", "a list of names", |it| list(it, text))?).unwrap_or_default(),
        ),
        _ => return unknown("shape", kind, SHAPES),
    });
    let groups = |it: &Value| list(it, whole);
    let collider = Collider {
        offset: keys.vector("offset")?.unwrap_or(usual.offset),
        rotation_deg: keys.vector("rotation_deg")?.unwrap_or(usual.rotation_deg),
        friction: keys.number("friction")?.unwrap_or(usual.friction),
        bounce: keys.number("bounce")?.unwrap_or(usual.bounce),
        sensor: keys.flag("sensor")?,
        group: (keys.read("group", "a whole number from 1 to 32", whole)?).unwrap_or(usual.group),
        ignores: (keys.read("ignores", "a list of groups", groups)?).unwrap_or_default(),
        ..usual
    };
    keys.finish(collider)
}

pub(crate) fn joint(value: &Value) -> Read<Joint> {
    let (kind, mut keys) = Keys::variant(value, "a joint", "type")?;
    let kind = match kind {
        "fixed" => JointKind::Fixed,
        "ball" => JointKind::Ball,
        "hinge" => JointKind::Hinge(drive(&mut keys)?),
        "slider" => JointKind::Slider(drive(&mut keys)?),
        "rope" => JointKind::Rope(tether(&mut keys)?),
        "spring" => JointKind::Spring {
            tether: tether(&mut keys)?,
            stiffness: keys.number("stiffness")?.unwrap_or(100.0),
            damping: keys.number("damping")?.unwrap_or(1.0),
        },
        _ => return unknown("joint", kind, "fixed, ball, hinge, slider, rope or spring"),
    };
    let joint = Joint {
        kind,
        anchor: keys.vector("anchor")?.unwrap_or_default(),
        collide: keys.flag("collide")?,
    };
    keys.finish(joint)
}

fn drive(keys: &mut Keys) -> Read<Drive> {
    let pair = |it: &Value| list(it, number)?.try_into().ok();
    Ok(Drive {
        axis: keys.vector("axis")?.unwrap_or(Drive::default().axis),
        limits: keys.read("limits", "a list of 2 numbers", pair)?,
        speed: keys.number("speed")?,
        force: keys.number("force")?,
    })
}

fn tether(keys: &mut Keys) -> Read<Tether> {
    Ok(Tether {
        to_anchor: keys.vector("to_anchor")?.unwrap_or_default(),
        length: keys.number("length")?,
    })
}

fn unknown<T>(what: &str, given: &str, known: &str) -> Read<T> {
    Err(Cause::rule(format!(
        "unknown {what} {given:?}; use {known}"
    )))
}

/// An object, and the keys that have been asked of it.
struct Keys<'a> {
    members: Option<&'a Map<String, Value>>,
    asked: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    fn of(value: &'a Value, what: &str) -> Read<Self> {
        let mistyped = || Cause::rule(format!("{what} must be a table with keys, not {value}"));
        Ok(Self {
            members: Some(value.as_object().ok_or_else(mistyped)?),
            asked: Vec::new(),
        })
    }

    /// An object whose `key` says what it is, or only that word.
    fn variant(value: &'a Value, what: &str, key: &'static str) -> Read<(&'a str, Self)> {
        if let Some(word) = value.as_str() {
            let keys = Self {
                members: None,
                asked: Vec::new(),
            };
            return Ok((word, keys));
        }
        let mut keys = Self::of(value, what)?;
        let word = keys.get(key).and_then(Value::as_str);
        let word = word.ok_or_else(|| Cause::rule(format!("{what} needs a {key}")))?;
        Ok((word, keys))
    }

    fn get(&mut self, key: &'static str) -> Option<&'a Value> {
        self.asked.push(key);
        self.members?.get(key)
    }

    fn read<T>(
        &mut self,
        key: &'static str,
        wanted: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Read<Option<T>> {
        let Some(value) = self.get(key) else {
            return Ok(None);
        };
        let mistyped = || Cause::rule(format!("{key} must be {wanted}, not {value}"));
        read(value).map(Some).ok_or_else(mistyped)
    }

    fn number(&mut self, key: &'static str) -> Read<Option<f32>> {
        self.read(key, "a number", number)
    }

    fn text(&mut self, key: &'static str) -> Read<Option<String>> {
        self.read(key, "a name", text)
    }

    fn flag(&mut self, key: &'static str) -> Read<bool> {
        Ok(self.read(key, "true or false", Value::as_bool)? == Some(true))
    }

    fn vector(&mut self, key: &'static str) -> Read<Option<Vec3>> {
        self.read(key, "a list of 2 or 3 numbers", |value| {
            match list(value, number)?[..] {
                [x, y] => Some(Vec3::new(x, y, 0.0)),
                [x, y, z] => Some(Vec3::new(x, y, z)),
                _ => None,
            }
        })
    }

    /// Gives `read` back, unless there is a key that nothing asked for.
    fn finish<T>(self, read: T) -> Read<T> {
        let mut keys = self.members.into_iter().flat_map(Map::keys);
        match keys.find(|key| !self.asked.contains(&key.as_str())) {
            Some(key) => unknown("key", key, &self.asked.join(", ")),
            None => Ok(read),
        }
    }
}

fn number(value: &Value) -> Option<f32> {
    // Lua writes these as the trace does. The checks of ranges then name them.
    match value.as_str() {
        Some("NaN") => Some(f32::NAN),
        Some("+Inf") => Some(f32::INFINITY),
        Some("-Inf") => Some(f32::NEG_INFINITY),
        _ => value.as_f64().map(|number| number as f32),
    }
}

pub(crate) fn whole(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

fn list<T>(value: &Value, each: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    // Lua cannot tell an empty list from an empty object.
    if value.as_object().is_some_and(Map::is_empty) {
        return Some(Vec::new());
    }
    value.as_array()?.iter().map(each).collect()
}
