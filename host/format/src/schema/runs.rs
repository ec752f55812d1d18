//! The schemas of manifests, scenarios and input files.

use serde_json::{Value, json};

use super::vocabulary::*;
use crate::{
    MAX_PLAYERS, MAX_TICKS,
    input::{PAD_BUTTONS, POINTER_BUTTONS},
};

pub fn project() -> Value {
    const UNUSED: &str = "Veduta's; accepted and unused.";
    let size = || pair(integer(1, 8192));
    let version = matching(r"v[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?");
    file(
        "project/1",
        &[
            required("name", name(), "The game's identifier."),
            optional(
                "title",
                with(string(), "maxLength", 64),
                "Shown to players; by default the name.",
            ),
            optional(
                "engine",
                version,
                "The version that it was written for, such as v1.2.3.",
            ),
            optional("icon", png(), "A PNG outside the assets folder."),
            optional(
                "resolution",
                size(),
                "The width and height that game logic sees.",
            )
            .or([320, 240]),
            optional(
                "inspect_resolution",
                size(),
                "The default size of rendered pictures.",
            )
            .or([320, 240]),
            optional("tick_rate", between(1.0, 1000.0), "Ticks a second.").or(20),
            optional("players", integer(1, MAX_PLAYERS), "How many play at once.").or(1),
            optional("default_scene", name(), "Where a run starts.").or("main"),
            optional(
                "default_seed",
                integer(0, u64::MAX),
                "The seed of a run that is given none.",
            )
            .or(1),
            optional("assets", path(), "The assets folder.").or("assets"),
            optional(
                "invariants",
                invariants(),
                "Checked in a run that lists none of its own.",
            ),
            optional("bounds", pair(vec3()), "Min and max for within_bounds."),
            optional("entry", string(), UNUSED),
            optional("script", string(), UNUSED),
            optional("cooked", string(), UNUSED),
            optional("api", integer(0, u32::MAX), UNUSED),
        ],
    )
}

fn invariants() -> Value {
    let spec = matching(&format!(
        "{NAME}|entity_count_max:0*[1-9][0-9]*|no_overlap:{NAME},{NAME}"
    ));
    let examples = [
        "finite_positions",
        "within_bounds",
        "entity_count_max:1000",
        "no_overlap:hero,wall",
    ];
    with(set(with(spec, "examples", examples)), "maxItems", 64)
}

fn tick() -> Value {
    integer(0, MAX_TICKS)
}

pub fn scenario() -> Value {
    let hash = || matching("[0-9a-fA-F]{64}");
    let save = json!({"type": ["object", "array"]});
    file(
        "scenario/1",
        &[
            required("scene", name(), "The first scene."),
            required("ticks", integer(1, MAX_TICKS), "The last tick."),
            optional(
                "seed",
                integer(0, u64::MAX),
                "The manifest's seed is not used.",
            )
            .or(0),
            optional(
                "inputs",
                list(event()),
                "What is pressed, in order of ticks.",
            ),
            optional(
                "expect",
                list(expectation()),
                "Counts of events and comparisons, in any order.",
            ),
            optional(
                "invariants",
                invariants(),
                "Replaces the manifest's list, unless empty.",
            ),
            optional(
                "screenshots",
                set(tick()),
                "The ticks to picture, rising; by default the first and last.",
            ),
            optional(
                "saves",
                by_name(save),
                "The saves that the run begins with.",
            ),
            optional("game_hash", hash(), "The game that it was recorded with."),
            optional("trace_hash", hash(), "The trace that the run must give."),
        ],
    )
}

pub fn inputs() -> Value {
    let holder = object(&[required(
        "inputs",
        list(event()),
        "What is pressed, in order of ticks.",
    )]);
    one_of(&[list(event()), with(holder, "additionalProperties", true)])
}

fn buttons(known: &[(&str, u8)]) -> [Key; 2] {
    let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
    [
        optional("press", set(choice(&names)), "The buttons that go down."),
        optional("release", set(choice(&names)), "The buttons that go up."),
    ]
}

fn event() -> Value {
    let whole = || integer(i32::MIN, i32::MAX);
    let motion = [
        optional("x", whole(), "From the left, in the manifest's resolution."),
        optional("y", whole(), "From the top, in the manifest's resolution."),
        optional(
            "wheel",
            whole(),
            "Notches turned, positive away from the player.",
        ),
    ];
    let pointer = object(&[&motion[..], &buttons(POINTER_BUTTONS)].concat());
    let own = [
        optional("tick", tick(), "Never less than the previous event's.").or(0),
        optional("player", integer(0, MAX_PLAYERS - 1), "Whose pad.").or(0),
        optional("pointer", pointer, "What the pointer does."),
    ];
    let event = object(&[&own[..], &buttons(PAD_BUTTONS)].concat());
    needing(event, &[&["press"], &["release"], &["pointer"]])
}

fn expectation() -> Value {
    let paths = [
        "position.x",
        "position",
        "rotation_deg",
        "scale",
        "aabb.min",
        "aabb.max",
        "visible",
        "tags",
        "frame",
        "state.score",
    ];
    let value = json!({"type": ["number", "string", "boolean", "array"]});
    let expectation = object(&[
        optional("tick", tick(), "It is checked at the end of this tick.").or(0),
        optional("trace", name(), "The event to count, from tick 0."),
        optional("count_min", integer(0, u64::MAX), "The fewest allowed."),
        optional("count_max", integer(0, u64::MAX), "The most allowed."),
        optional(
            "entity",
            matching(&format!("{NAME}(#[0-9]+)?")),
            "The entity to look at.",
        ),
        optional(
            "path",
            with(string(), "examples", paths),
            "What to read of it, as the trace has it.",
        ),
        optional(
            "op",
            choice(&["==", "!=", "<", "<=", ">", ">=", "contains"]),
            "How to compare.",
        ),
        optional("value", value, "What to compare with."),
    ]);
    needing(
        expectation,
        &[
            &["trace", "count_min"],
            &["trace", "count_max"],
            &["entity", "path", "op", "value"],
        ],
    )
}
