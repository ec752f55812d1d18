//! The entities of scenes and prefabs.

use std::{collections::HashMap, sync::Arc};

use serde_json::{Value as Json, json};

use crate::{
    asset::{AssetKind, QUAD_MODEL},
    color::Color,
    effects::{LAMP_TYPE, Lamp},
    error::{FileError, FileErrors, Location},
    field::{Field, Object},
    geometry::Aabb,
    physics::{self, Physics},
    props::{PROPS, Props},
    sprite::SpriteStyle,
    table::{
        Bool, COLOR, CORNERS, Checked, Choice, Custom, Integer, MATERIAL_NAME, NAME, NAME_PATTERN,
        Number, Planar, Set, Table, Text, VEC3, ValueType, by_hand, integers, list, matching,
        needing, numbers, record,
    },
    text::{LABEL_RULE, LONGEST_LABEL, excerpt, is_label, nearest, quote},
};

/// The kinds that need no behaviour, sorted.
pub const BUILTIN_KINDS: [&str; 3] = ["camera", "light", "static"];

record! {
    /// An entity as a scene describes it.
    #[derive(Clone, Debug, PartialEq)]
    pub struct SceneEntity, const ENTITY: EntityKeys, fn read_fields {
        /// Unique in this file.
        pub name: String = NAME, required;
        /// A built-in kind such as static, or one of the game's; required without a sprite or a light.
        pub kind: String = NAME, or "static".to_owned();
        /// Where the kind is written, for errors.
        pub kind_at: Location;
        /// Gives the entity its shape and bounds.
        pub model: Option<String> = MODEL_NAME, optional;
        /// For the model's parts that name none.
        pub material: Option<String> = MATERIAL_NAME, optional;
        /// A texture to show, in place of a model.
        pub sprite: Option<String> =
            Text(|field| field.reference(AssetKind::Texture), NAME.1), optional;
        /// The sprite's width and height in pixels; by default its frame's or its region's.
        size: [f32; 2] = numbers::<2>(Number::Above(0.0, MOST)), optional;
        /// The sprite's point that lies at the position, as shares of its size from its top left.
        pivot: [f32; 2] = numbers::<2>(Number::Within(-MOST, MOST)), or [0.5; 2];
        /// Mirrors the sprite from left to right, about its pivot.
        flip_x: bool = Bool, or false;
        /// Mirrors it from top to bottom.
        flip_y: bool = Bool, or false;
        /// The x, y, width and height to show, in pixels from its frame's top left.
        region: [u32; 4] = Checked(
            integers::<4>(0, SpriteStyle::MOST), |region| region[2] > 0 && region[3] > 0,
            "its width and height must not be 0",
        ), optional;
        /// Whether the sprite covers what lies behind it, or adds its light.
        adds as "blend": bool = Choice(&[("alpha", false), ("add", true)]), or false;
        /// Draws the sprite in front of those of its layer and z that are higher up.
        y_sort: bool = Bool, or false;
        /// How its sprite is shown.
        pub style: SpriteStyle;
        /// In metres, relative to the parent. +Y is up and -Z forward.
        pub position: [f32; 3] = Planar(Number::Any, 0.0), or [0.0; 3];
        /// Degrees about X, Y and Z. It turns about Z, then X, then Y.
        pub rotation_deg: [f32; 3] = VEC3, or [0.0; 3];
        /// A negative factor mirrors.
        /// No factor is 0.
        pub scale: [f32; 3] = Planar(Number::Scale, 1.0), or [1.0; 3];
        /// Names to find it by.
        /// There are no repeats.
        pub tags: Vec<String> = Set(NAME), or Vec::new();
        /// Any values, for the game to read. A prefab's entities have none.
        pub props: Props = PROPS, or Props::default();
        /// Another entity in this file.
        parent: String = NAME, optional;
        /// The parent's index in its scene's or prefab's list. There are no cycles.
        pub parent: Option<usize>;
        /// The node of the parent's glTF model that it hangs on, and moves with.
        pub parent_node: Option<String> = LABEL, optional;
        /// Nodes of its glTF model that are not drawn, nor are their descendants.
        /// There are no repeats.
        pub hidden_nodes: Vec<String> = Checked(
            Set(LABEL), |nodes| nodes.len() <= SceneEntity::MOST_HIDDEN_NODES,
            "must have at most 256 names; hide an ancestor of several instead",
        ), or Vec::new();
        /// A hidden entity still collides.
        pub visible: bool = Bool, or true;
        /// Local min and max, or left, bottom, right and top; replaces its own bounds.
        pub hitbox: Option<Aabb> = Checked(
            HITBOX, |Aabb { min, max }| (0..3).all(|axis| min[axis] <= max[axis]),
            "min must not be greater than max on any axis",
        ), optional;
        /// The draw order.
        pub layer: i32 = Integer(-1000, 1000), or 0;
        /// The cell of a sprite sheet.
        pub frame: u16 = Integer(0, u16::MAX), or 0;
        /// The clip to play: one of its texture's, or of its glTF model's.
        pub anim: Option<String> = LABEL, optional;
        /// Whether that clip loops, if it is a model's; otherwise it holds its last pose.
        pub anim_loop: bool = Bool, or true;
        /// How many times faster its clips play.
        pub anim_speed: f32 = Number::Within(0.0, SceneEntity::FASTEST_ANIM), or 1.0;
        /// Multiplies its colour.
        pub tint: Color = COLOR, or Color::WHITE;
        /// What moves it, in a game that has physics.
        body: () = by_hand(physics::body_schema), optional;
        /// Its shape or shapes for physics.
        collider: () = by_hand(physics::collider_schema), optional;
        /// Ties it to other entities, or to the world.
        joint: () = by_hand(physics::joint_schema), optional;
        /// Its body, colliders and joints.
        pub physics: Option<Arc<Physics>>;
        /// A point light or a spot light that moves with it, and is off while it is hidden.
        pub light: Option<Lamp> = LAMP_TYPE, optional;
    }
}

impl SceneEntity {
    /// The greatest speed of a clip.
    pub const FASTEST_ANIM: f32 = 1000.0;
    /// The most nodes that one entity may hide.
    pub const MOST_HIDDEN_NODES: usize = 256;

    /// An entity that has the default of every other key.
    pub(crate) fn plain(name: String, kind: String) -> Self {
        static PLAIN: std::sync::LazyLock<SceneEntity> = std::sync::LazyLock::new(|| {
            let text = br#"{"name": "a", "kind": "a"}"#;
            let read = crate::source::read("", text, |root| entity(ENTITY.open(root)?));
            read.expect("only those two keys are required")
        });
        Self {
            name,
            kind,
            kind_at: Location::START,
            ..PLAIN.clone()
        }
    }
}

const MOST: f32 = SpriteStyle::MOST as f32;

const HITBOX: Custom<Aabb> = Custom(
    |field| match field.list_length() {
        Some(4) => numbers(Number::Any).read(field).map(Aabb::of_rectangle),
        _ => CORNERS.read(field),
    },
    || json!({"anyOf": [CORNERS.schema(), numbers::<4>(Number::Any).schema()]}),
);

const LABEL: Text<String> = Text(
    |field| match field.string()? {
        text if is_label(text) => Some(text.to_owned()),
        text => field.fail(format!("{} is not a name; {LABEL_RULE}", quote(text))),
    },
    || json!({"type": "string", "minLength": 1, "maxLength": LONGEST_LABEL}),
);

const MODEL_NAME: Text<String> = Text(
    |field| match field.string()? {
        QUAD_MODEL => Some(QUAD_MODEL.to_owned()),
        _ => field.reference(AssetKind::Model),
    },
    || matching(&format!("({NAME_PATTERN}|{QUAD_MODEL})")),
);

pub(crate) const LIST: Custom<Vec<SceneEntity>> =
    Custom(|field| Some(entities(field)), || list(schema()));

fn schema() -> Json {
    needing(
        ENTITY.schema(),
        &[
            &[ENTITY.kind.name],
            &[ENTITY.sprite.name],
            &[ENTITY.light.name],
        ],
    )
}

fn entity(object: Object<'_>) -> Option<SceneEntity> {
    let kind_at = ENTITY.kind.given(object).unwrap_or(object.field).location();
    if ENTITY.sprite.given(object).is_some() {
        for name in [&ENTITY.model, &ENTITY.material] {
            name.refuse(object, "cannot go with sprite; remove one");
        }
    } else if ENTITY.kind.given(object).is_none() && ENTITY.light.given(object).is_none() {
        // This reports one that is missing or blank.
        object.require(ENTITY.kind.name).and_then(Field::name);
    }
    if ENTITY.parent.given(object).is_none() {
        (ENTITY.parent_node).refuse(object, "needs a parent; name the entity that has this node");
    }
    let style = SpriteStyle {
        size: ENTITY.size.value(object),
        pivot: ENTITY.pivot.value(object),
        region: ENTITY.region.value(object),
        flips: [ENTITY.flip_x.value(object), ENTITY.flip_y.value(object)],
        adds: ENTITY.adds.value(object),
        sorts_by_y: ENTITY.y_sort.value(object),
    };
    let entity = read_fields(object, kind_at, style, None, None);
    // The stand-in for a bad or missing name is empty.
    (!entity.name.is_empty()).then_some(entity)
}

fn entities(field: Field<'_>) -> Vec<SceneEntity> {
    // Only entities with a name are kept, so that a list of `{}` cannot fill memory.
    let (objects, mut entities): (Vec<_>, Vec<_>) = (field.elements().into_iter().flatten())
        .filter_map(|field| ENTITY.open(field))
        .filter_map(|object| Some((object, entity(object)?)))
        .unzip();
    let mut indices = HashMap::with_capacity(entities.len());
    for (index, entity) in entities.iter().enumerate() {
        let first = *indices.entry(entity.name.as_str()).or_insert(index);
        if let Some(name) = ENTITY.name.given(objects[index]).filter(|_| first != index) {
            let line = objects[first].field.location().line;
            name.report(format_args!(
                "{:?} is taken by the entity on line {line}",
                entity.name
            ));
        }
    }
    let index_of = |field: Field<'_>| {
        let name = field.string()?;
        let index = indices.get(name).copied();
        if index.is_none() {
            field.report_unknown("entity", name, entities.iter().map(|e| e.name.as_str()));
        }
        index
    };
    let parent_of = |object: &Object<'_>| index_of(ENTITY.parent.given(*object)?);
    let parents: Vec<_> = objects.iter().map(parent_of).collect();
    let physics_of = |(own, &object): (usize, &Object<'_>)| {
        physics::physics(object, |to| {
            let other = index_of(to)?;
            let is_fit = other != own && physics::is_physical(objects[other]);
            to.ensure(
                is_fit,
                "must name another entity that has a body or a collider",
            )?;
            Some(other)
        })
    };
    let physics: Vec<_> = objects.iter().enumerate().map(physics_of).collect();
    for field in cycles(&parents)
        .into_iter()
        .filter_map(|index| ENTITY.parent.given(objects[index]))
    {
        field.report("makes the entity its own ancestor");
    }
    for ((entity, parent), physics) in entities.iter_mut().zip(parents).zip(physics) {
        entity.physics = physics;
        entity.parent = parent;
    }
    entities
}

/// One member of each cycle, found in linear time.
fn cycles(parents: &[Option<usize>]) -> Vec<usize> {
    let mut reached_from = vec![None; parents.len()];
    let mut found = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(start);
            next = parents[index];
        }
        found.extend(next.filter(|&index| reached_from[index] == Some(start)));
    }
    found
}

pub(crate) fn check_kinds(
    file: &str,
    entities: &[SceneEntity],
    kinds: &[impl AsRef<str>],
) -> Result<(), FileErrors> {
    let mut known: Vec<&str> = kinds
        .iter()
        .map(AsRef::as_ref)
        .chain(BUILTIN_KINDS)
        .collect();
    known.sort_unstable();
    let mut errors = FileErrors::default();
    for (index, SceneEntity { kind, kind_at, .. }) in entities.iter().enumerate() {
        if known.binary_search(&kind.as_str()).is_ok() {
            continue;
        }
        errors.add(|| {
            let hint = match nearest(kind, known.iter().copied()) {
                Some(near) => format!("did you mean {near:?}?"),
                None => format!("the kinds are {}", excerpt(&known.join(", "))),
            };
            let msg = format!("entities[{index}].kind: unknown kind {kind:?}; {hint}");
            FileError::new(file, *kind_at, msg)
        });
    }
    errors.into_result()
}
