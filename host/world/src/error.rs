//! Why the world refuses a call.

use vitrine_format::{
    Aabb, FileErrors, LABEL_RULE, NAME_RULE, SceneEntity, SpriteStyle, json::SyntaxError,
};

use crate::EntityId;

/// A call that the world refused. It stays usable, and restorable, after any of these.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WorldError {
    /// A counted limit was passed.
    #[error("the game passed the limit `{field}` of {value}; only the host's owner can raise it")]
    Limit {
        /// The field of [`WorldLimits`](crate::WorldLimits).
        field: &'static str,
        /// Its value.
        value: usize,
    },
    /// The id was never given out in this scene, or its entity has been dropped.
    #[error(
        "there is no entity {0}; an id lasts until the tick of its despawning ends, or a scene loads"
    )]
    UnknownEntity(EntityId),
    /// A name breaks the rule for names.
    #[error("bad {what} {quoted}; {NAME_RULE}")]
    BadName {
        /// What it was to name, such as `tag`.
        what: &'static str,
        /// The text, quoted and safe to print.
        quoted: String,
    },
    /// A clip's or a node's name breaks the rule for labels.
    #[error("bad {what} {quoted}; {LABEL_RULE}")]
    BadLabel {
        /// What it was to name.
        what: &'static str,
        /// The text, quoted and safe to print.
        quoted: String,
    },
    /// An entity hides as many nodes as it may.
    #[error(
        "an entity may hide {} nodes; hide an ancestor of several instead",
        SceneEntity::MOST_HIDDEN_NODES
    )]
    TooManyHiddenNodes,
    /// An open game's name is too long.
    #[error("the {what} {quoted} is too long; use at most 256 bytes")]
    LongName {
        /// What it was to name, such as `tag`.
        what: &'static str,
        /// Its start, quoted and safe to print.
        quoted: String,
    },
    /// A prefab has a light, which the scene could not show.
    #[error(
        r#"the entity {0:?} has a light, which needs linear light; give the scene "post": {{}}, or another effect"#
    )]
    LightInDirectScene(String),
    /// A hitbox is inside out or not finite.
    #[error("bad hitbox from {:?} to {:?}; use finite numbers, with min at most max on each axis", .0.min, .0.max)]
    BadHitbox(Aabb),
    /// A layer is out of range.
    #[error("bad layer {0}; use -1000 to 1000")]
    BadLayer(i32),
    /// A sprite's size, pivot or region is out of range.
    #[error(
        "bad sprite of size {:?}, pivot {:?} and region {:?}; use numbers up to 1000000, and widths and heights above 0",
        .0.size.unwrap_or_default(), .0.pivot, .0.region.unwrap_or_default()
    )]
    BadSprite(SpriteStyle),
    /// The speed of clips is out of range.
    #[error("bad speed {0} for a clip; use 0 to 1000")]
    BadAnimSpeed(f32),
    /// The new parent is the entity itself or one of its descendants.
    #[error("entity {parent} cannot be the parent of {child}, which would become its own ancestor")]
    ParentCycle {
        /// The entity to attach.
        child: EntityId,
        /// The parent asked for.
        parent: EntityId,
    },
    /// The new parent was despawned in this tick.
    #[error("entity {0} has been despawned, so it cannot be a parent")]
    DeadParent(EntityId),
    /// A scene uses kinds that the game lacks.
    #[error(transparent)]
    UnknownKinds(FileErrors),
    /// Text from the game is not the JSON that it should be.
    #[error("bad JSON in {what}: {cause}")]
    BadJson {
        /// The state, event or save.
        what: String,
        /// What is wrong with it.
        cause: JsonError,
    },
    /// A random integer was asked for from no integers.
    #[error("a random integer needs a range that is not empty")]
    EmptyRange,
    /// The scene has used every id.
    #[error("this scene has used up all entity ids; loading a scene restarts them")]
    OutOfIds,
}

/// What is wrong with JSON from a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JsonError {
    /// It is not JSON.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// An object has this key, given quoted, twice.
    #[error("the key {0} is given twice")]
    RepeatedKey(String),
    /// It is not the kind of value named.
    #[error("it must be {0}")]
    WrongType(&'static str),
}
