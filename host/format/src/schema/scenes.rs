//! The schemas of scenes and prefabs.

use serde_json::{Value, json};

use super::vocabulary::*;
use crate::prefab::MAX_SIDE;

pub fn scene() -> Value {
    let opaque = || matching("#[0-9a-fA-F]{6}");
    let light = object(&[
        optional("direction", vec3(), "The way the light travels; not zero.")
            .or([-0.4, -1.0, -0.3]),
        optional("color", opaque(), "The light's colour.").or("#ffffff"),
        optional("ambient", opaque(), "The light that reaches every surface.").or("#404040"),
    ]);
    let fog = object(&[
        required("color", color(), "What surfaces fade into."),
        required("start", non_negative(), "The distance at which it begins."),
        required(
            "end",
            positive(),
            "Where it hides everything; beyond start.",
        ),
    ]);
    file(
        "scene/1",
        &[
            required("camera", camera(), "The view."),
            optional("light", light, "The one directional light."),
            optional("background", color(), "The colour of empty pixels.").or("#202830"),
            optional(
                "color_space",
                choice(&["direct", "linear"]),
                "Whether colours are lit as written, or decoded from sRGB first.",
            )
            .or("direct"),
            optional("fog", fog, "Fog that thickens evenly with distance."),
            optional(
                "entities",
                list(entity(name())),
                "They get the ids 1 to n in this order.",
            ),
        ],
    )
}

fn camera() -> Value {
    let angle = json!({"type": "number", "exclusiveMinimum": 1, "exclusiveMaximum": 179});
    object(&[
        required("position", vec3(), "Where the eye is."),
        required("look_at", vec3(), "The point in the middle of the picture."),
        optional(
            "type",
            choice(&["perspective", "orthographic"]),
            "How it projects.",
        )
        .or("perspective"),
        optional(
            "fov_deg",
            angle,
            "The vertical field of view; perspective only.",
        )
        .or(60),
        optional(
            "size",
            positive(),
            "The visible height; orthographic only, and then required.",
        ),
        optional("near", positive(), "Nothing nearer is drawn.").or(0.1),
        optional("far", positive(), "Nothing farther is drawn.").or(200),
    ])
}

fn entity(kind: Value) -> Value {
    let own = [
        required("name", name(), "Unique in this file."),
        required(
            "kind",
            kind,
            "A built-in kind such as static, or one of the game's.",
        ),
        optional(
            "model",
            model_name(),
            "Gives the entity its shape and bounds.",
        ),
        optional("material", name(), "For the model's parts that name none."),
        optional("parent", name(), "Another entity in this file."),
        optional("tags", set(name()), "Names to find it by."),
        optional("visible", boolean(), "A hidden entity still collides.").or(true),
        optional(
            "hitbox",
            pair(vec3()),
            "Local min and max; replaces the model's bounds.",
        ),
        optional("layer", integer(-1000, 1000), "The draw order.").or(0),
        optional("frame", integer(0, u16::MAX), "The cell of a sprite sheet.").or(0),
        optional("anim", name(), "The clip to play."),
        optional("tint", color(), "Multiplies its colour.").or("#ffffff"),
    ];
    object(&[&own[..], &placement()].concat())
}

pub fn prefab() -> Value {
    let rules = object(&[
        optional("biomes", set(name()), "The biomes that it may stand in."),
        optional(
            "min_distance",
            by_name(non_negative()),
            "Metres to keep from prefabs with each tag.",
        ),
    ]);
    let kind = with(name(), "not", choice(&["camera", "light"]));
    file(
        "prefab/1",
        &[
            required(
                "footprint",
                pair(positive_up_to(MAX_SIDE)),
                "Width along X and depth along Z. The least corner is the origin.",
            ),
            optional("tags", set(name()), "What sort of thing it is."),
            optional(
                "rules",
                rules,
                "Where a world may place it. Spawning ignores these.",
            ),
            optional(
                "entities",
                list(entity(kind)),
                "As in a scene, without cameras or lights.",
            ),
        ],
    )
}
