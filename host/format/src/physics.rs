//! An entity's `body`, `collider` and `joint`. The host checks them, and hands them to the game.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use crate::{
    asset::AssetKind,
    field::{Field, Object},
    json::tree::Value,
    props::Props,
    table::{
        Bool, Checked, Counted, Integer, NAME, Number, Planar, Set, Text, Variant, Variants,
        counted, enumeration, key::Key, numbers, table,
    },
};

const MOST: f32 = 1e9;
const ANY: Number = Number::Within(-MOST, MOST);
const NOT_NEGATIVE: Number = Number::Within(0.0, MOST);
const SIZE: Number = Number::Within(1e-4, 1e6);
const VECTOR: Planar = Planar(ANY, 0.0);
const GROUP: Integer<u8> = Integer(1, 32);
const MOST_LISTED: usize = 64;

/// What a file asks of a game's physics for one entity.
#[derive(Clone, Debug, PartialEq)]
pub struct Physics {
    /// An object with its `body` and its `collider`, as they were written.
    pub declaration: Props,
    /// Its joints, each with the index in the file of the entity at its other end.
    pub joints: Vec<(Option<usize>, Props)>,
}

/// Which engine a Lua game is packed with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    /// In the XY plane.
    Two,
    /// In space.
    Three,
}

table! {
    const BODY: BodyKeys {
        /// Spread evenly over its colliders.
        mass: f32 = Number::Within(1e-4, MOST), or 1.0;
        /// Its first velocity.
        velocity: [f32; 3] = VECTOR, or [0.0; 3];
        /// Multiplies gravity.
        gravity_scale: f32 = ANY, or 1.0;
        /// How quickly it slows, in shares a second.
        damping: f32 = NOT_NEGATIVE, or 0.0;
        /// How quickly its spin slows.
        spin_damping: f32 = NOT_NEGATIVE, or 0.0;
        /// Contacts do not turn it.
        upright: bool = Bool, or false;
        /// It does not pass through other moving bodies at high speed.
        fast: bool = Bool, or false;
        /// The steepest floor, in degrees.
        steepest: f32 = Number::Within(0.0, 89.0), or 46.0;
        /// The highest step that it climbs; by default a fifth of its height.
        step: f32 = NOT_NEGATIVE, optional;
        /// How far down it follows the ground; by default its step.
        snap: f32 = NOT_NEGATIVE, optional;
        /// The greatest force with which it pushes dynamic bodies.
        push: f32 = NOT_NEGATIVE, optional;
    }
}

table! {
    const COLLIDER: ColliderKeys {
        /// By default the entity's own.
        size: [f32; 3] = Planar(SIZE, 0.0), optional;
        /// By default it fits the entity.
        radius: f32 = SIZE, optional;
        /// From end to end; by default the entity's own.
        height: f32 = SIZE, optional;
        /// By default the entity's own.
        model: String = Text(|field| field.reference(AssetKind::Model), NAME.1), optional;
        /// The name under which the game makes it.
        terrain: String = Text(terrain_name, || json!({"type": "string", "minLength": 1})), required;
        /// The cells and objects that count; by default solid.
        tags: Vec<String> = Counted(0, 16, "tags", NAME), optional;
        /// Its place on the entity.
        offset: [f32; 3] = VECTOR, or [0.0; 3];
        /// Its turn on the entity.
        rotation_deg: [f32; 3] = numbers::<3>(ANY), or [0.0; 3];
        /// 0 is ice. Two colliders use their mean.
        friction: f32 = NOT_NEGATIVE, or 0.5;
        /// Two colliders use the greater.
        bounce: f32 = Number::Within(0.0, 1.0), or 0.0;
        /// It stops nothing, and reports what enters and leaves it.
        sensor: bool = Bool, or false;
        /// The group that it is in.
        group: u8 = GROUP, or 1;
        /// The groups that it passes through.
        ignores: Vec<u8> = Set(GROUP), optional;
    }
}

table! {
    const JOINT: JointKeys {
        /// Another entity in this file; by default the world.
        to: String = NAME, optional;
        /// Where it holds this entity, in its own space.
        anchor: [f32; 3] = VECTOR, or [0.0; 3];
        /// Whether the two bodies still collide.
        collide: bool = Bool, or false;
        /// In this entity's own space.
        axis: [f32; 3] = Checked(
            VECTOR, |axis| axis.iter().any(|part| part.abs() > 1e-9), "must not be zero",
        ), or [0.0, 1.0, 0.0];
        /// The least and the most degrees, counted from the start.
        turns as "limits": [f32; 2] =
            Checked(numbers::<2>(Number::Within(-360.0, 360.0)), is_rising, FALLS), optional;
        /// The least and the most distance, counted from the start.
        limits: [f32; 2] = Checked(numbers::<2>(ANY), is_rising, FALLS), optional;
        /// The speed of its motor, in degrees or units a second.
        speed: f32 = ANY, optional;
        /// The most that the motor exerts.
        force: f32 = NOT_NEGATIVE, optional;
        /// Its far end, in the other entity's space or the world's.
        to_anchor: [f32; 3] = VECTOR, or [0.0; 3];
        /// By default the distance between the anchors.
        length: f32 = NOT_NEGATIVE, optional;
        /// The force for each unit of stretch.
        stiffness: f32 = NOT_NEGATIVE, or 100.0;
        /// The force against each unit a second.
        damping: f32 = NOT_NEGATIVE, or 1.0;
    }
}

const FALLS: &str = "the least must not be greater than the most";

fn is_rising([least, most]: &[f32; 2]) -> bool {
    least <= most
}

fn terrain_name(field: Field<'_>) -> Option<String> {
    let name = field.string()?;
    field.ensure(!name.is_empty(), "must not be empty")?;
    Some(name.into())
}

/// Checks an object's values.
type Check = fn(Object<'_>);

/// The choices of a [`Variants`], each of which checks its own keys and the common ones.
macro_rules! variants {
    ($key:literal, $table:ident, $common:tt; $($name:literal, $about:literal, $own:tt;)+) => {
        Variants {
            key: $key,
            choices: &[$(($name, variants!(@one $table, $about, $own, $common))),+],
        }
    };
    (@one $table:ident, $about:literal, [$($own:ident)*], [$($common:ident)*]) => {
        Variant {
            about: $about,
            own: &[$(&$table.$own),*],
            common: &[$(&$table.$common),*],
            reader: |_object| {
                $(check(&$table.$own, _object);)*
                $(check(&$table.$common, _object);)*
            },
        }
    };
}

fn check<T, A: crate::table::key::Absent<T>>(key: &Key<T, A>, object: Object<'_>) {
    key.read(object);
}

const BODIES: Variants<Check> = variants! {
    "type", BODY, [];
    "dynamic", "Gravity, contacts, joints and impulses move it.",
        [mass velocity gravity_scale damping spin_damping upright fast];
    "kinematic", "The game moves it.", [];
    "character", "The game has it walk.", [steepest step snap push];
    "fixed", "Nothing moves it.", [];
};

const COLLIDERS: Variants<Check> = variants! {
    "shape", COLLIDER, [offset rotation_deg friction bounce sensor group ignores];
    "box", "A box.", [size];
    "ball", "A sphere or a circle.", [radius];
    "capsule", "Upright, with its caps inside its height.", [radius height];
    "cylinder", "Upright; 3D only.", [radius height];
    "hull", "The convex hull of a model.", [model];
    "mesh", "The triangles of a model.", [model];
    "terrain", "A terrain; 3D only.", [terrain];
    "map", "The map's cells and objects; 2D only.", [tags];
};

const JOINTS: Variants<Check> = variants! {
    "type", JOINT, [to anchor collide];
    "fixed", "Allows nothing.", [];
    "ball", "Allows any turn about the anchor.", [];
    "hinge", "Allows turning about an axis.", [axis turns speed force];
    "slider", "Allows sliding along an axis.", [axis limits speed force];
    "rope", "Allows any distance up to a length.", [to_anchor length];
    "spring", "Pulls toward a length.", [to_anchor length stiffness damping];
};

fn word_or_object(variants: &Variants<Check>) -> Json {
    let words = variants.choices.iter().map(|(word, _)| *word);
    let words = words.filter(|&word| word != "terrain").collect();
    json!({"anyOf": [enumeration(words), variants.schema()]})
}

fn one_or_list(one: Json) -> Json {
    json!({"anyOf": [one.clone(), counted(one, 1, MOST_LISTED)]})
}

pub(crate) fn body_schema() -> Json {
    word_or_object(&BODIES)
}

pub(crate) fn collider_schema() -> Json {
    one_or_list(word_or_object(&COLLIDERS))
}

pub(crate) fn joint_schema() -> Json {
    one_or_list(JOINTS.schema())
}

/// Checks a variant's name or its object, and returns that name.
fn read<'a>(variants: &Variants<Check>, field: Field<'a>) -> Option<&'a str> {
    if matches!(field.node.value, Value::String(_)) {
        field.choice(variants.choices)?;
        let word = field.string()?;
        let advice = r#"needs a name; write {"shape": "terrain", "terrain": "…"}"#;
        return field.ensure(word != "terrain", advice).map(|()| word);
    }
    let object = field.any_object()?;
    variants.open(object)?(object);
    object.get(variants.key)?.string()
}

/// The elements of a list, or else the one value.
fn each<'a>(field: Option<Field<'a>>, noun: &str) -> Vec<Field<'a>> {
    match field {
        Some(list) if list.list_length().is_some() => {
            let elements = list.count(1..=MOST_LISTED, noun).and(list.elements());
            elements.into_iter().flatten().collect()
        }
        other => other.into_iter().collect(),
    }
}

/// Whether an entity's object has a body or a collider.
pub(crate) fn is_physical(entity: Object<'_>) -> bool {
    entity.get("body").or(entity.get("collider")).is_some()
}

/// Reads an entity's three keys. `other` gives the index of the entity that a joint's `to` names.
pub(crate) fn physics<'a>(
    entity: Object<'a>,
    other: impl Fn(Field<'a>) -> Option<usize>,
) -> Option<Arc<Physics>> {
    let joints = entity.get("joint");
    if !is_physical(entity) {
        return joints?.fail("needs a body or a collider on its entity");
    }
    let body = entity.get("body");
    let is_moved = matches!(
        body.and_then(|it| read(&BODIES, it)),
        Some("dynamic" | "character")
    );
    if let Some(parent) = entity.get("parent").filter(|it| is_moved && !it.is_blank()) {
        parent.report("cannot go with a dynamic body or a character; use a joint");
    }
    let colliders = each(entity.get("collider"), "colliders");
    let shapes: Vec<_> = colliders.iter().map(|&it| read(&COLLIDERS, it)).collect();
    let is_scenery = |shape: &Option<&str>| matches!(shape, Some("terrain" | "map"));
    for (&field, shape) in colliders.iter().zip(&shapes) {
        if is_scenery(shape) && (body.is_some() || !shapes.iter().all(is_scenery)) {
            field.report("a terrain or a map goes with no body and no other shape");
        } else if is_moved && *shape == Some("mesh") {
            field.report("a mesh is hollow, and cannot be dynamic or a character; use a hull");
        } else if *shape == Some("capsule") {
            let given = |key| plain(field)?.get(key)?.as_f64();
            let is_squat = (given("radius").zip(given("height"))).is_some_and(|(r, h)| h < 2.0 * r);
            field.ensure(
                !is_squat,
                "a capsule's height must be at least twice its radius",
            );
        }
    }

    let joint = |field: Field<'a>| {
        let object = field.any_object()?;
        JOINTS.open(object)?(object);
        let mut keys = plain(field)?.as_object()?.clone();
        keys.remove(JOINT.to.name);
        Some((JOINT.to.given(object).and_then(&other), keys.into()))
    };
    let member = |key: &str| Some((key.to_owned(), plain(entity.get(key)?)?));
    let declaration: Map<_, _> = ["body", "collider"]
        .into_iter()
        .filter_map(member)
        .collect();
    Some(Arc::new(Physics {
        declaration: declaration.into(),
        joints: each(joints, "joints")
            .into_iter()
            .filter_map(joint)
            .collect(),
    }))
}

/// A field's value, without the keys that count as absent.
fn plain(field: Field<'_>) -> Option<Json> {
    fn strip(value: &mut Json) {
        match value {
            Json::Object(keys) => keys.retain(|_, it| !it.is_null() && *it != ""),
            Json::Array(items) => items.iter_mut().for_each(strip),
            _ => {}
        }
    }
    let most = Props::MAX_BYTES;
    let too_long = format_args!("takes more than the {most} bytes allowed");
    field.ensure(field.source().len() <= most, too_long)?;
    // The checks of its keys have reported whatever this cannot read.
    let mut value = serde_json::from_str(field.source()).ok()?;
    strip(&mut value);
    Some(value)
}
