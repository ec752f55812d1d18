//! Scenario files: a run, and what to expect of it.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::{
    asset,
    controls::Controls,
    error::FileErrors,
    events::{ALL_EVENTS, read_events, ticks_to},
    expectation::{self, Expectation},
    field::Field,
    hash::Hash,
    input::MAX_TICKS,
    input_log::InputLog,
    input_script::InputScript,
    invariant::{INVARIANTS, InvariantSpec},
    json::tree::Value,
    source,
    table::{
        CELL, Custom, Integer, NAME, Set, Table, Text, ValueType, by_name, list, matching, needing,
        record, with,
    },
};

const TAG: &str = "scenario/1";
const MAX_SAVE_BYTES: usize = 1 << 20;

record! {
    /// A scripted run. A recording is a scenario with hashes.
    #[derive(Clone, Debug)]
    pub struct Scenario, const SCENARIO: ScenarioKeys {
        /// The file's name less its suffix.
        pub name: String;
        /// The first scene; not with a world.
        /// It is empty if there is a world.
        pub scene: String = NAME, optional;
        /// The world that the run starts in; not with a scene.
        pub world: Option<String> = NAME, optional;
        /// The start cell in the world.
        pub at: [i32; 2] = CELL, or [0, 0];
        /// The manifest's seed is not used.
        pub seed: u64 = Integer(0, u64::MAX), or 0;
        /// The last tick.
        /// It is from 1 to [`MAX_TICKS`].
        pub ticks: u64 = Integer(1, MAX_TICKS), required;
        /// What is pressed, in order of ticks.
        pub inputs: InputScript = ALL_EVENTS, optional;
        /// The game's controls, by which a file names what is in `inputs`.
        pub controls: Controls;
        /// Counts of events and comparisons, in any order.
        /// They keep the file's order.
        pub expect: Vec<Expectation> =
            Custom(|field| expectations(field, MAX_TICKS), || list(expectation::schema())),
            optional;
        /// Replaces the manifest's list, unless empty.
        pub invariants: Vec<InvariantSpec> = INVARIANTS, or Vec::new();
        /// The ticks to picture, rising; by default the first and last.
        pub screenshots: Vec<u64> = Set(ticks_to(MAX_TICKS)), optional;
        /// The saves that the run begins with.
        /// Each is a JSON object or array.
        pub saves: BTreeMap<String, String> =
            Custom(saves, || by_name(json!({"type": ["object", "array"]}))), or BTreeMap::new();
        /// The game that it was recorded with.
        pub game_hash: Option<Hash> = HASH, optional;
        /// The trace that the run must give.
        pub trace_hash: Option<Hash> = HASH, optional;
    }
}

const HASH: Text<Hash> = Text(|field| field.parse(), || matching("[0-9a-fA-F]{64}"));

impl Scenario {
    /// A run with no name, input or expectations, pictured at its first and last ticks.
    pub fn new(scene: String, seed: u64, ticks: u64) -> Self {
        let mut screenshots = vec![0, ticks];
        screenshots.dedup();
        Self {
            name: String::new(),
            scene,
            world: None,
            at: [0, 0],
            seed,
            ticks,
            inputs: InputScript::default(),
            controls: Controls::default(),
            expect: Vec::new(),
            invariants: Vec::new(),
            screenshots,
            saves: BTreeMap::new(),
            game_hash: None,
            trace_hash: None,
        }
    }

    /// This start, with the input and the trace hash of a run. A scenario has at least one tick,
    /// so the recording of a run that has not got past tick 0 stays as it is.
    #[must_use]
    pub fn played(self, inputs: &InputLog, trace_hash: Option<Hash>) -> Self {
        match inputs.ticks() {
            0 => self,
            ticks => Self {
                ticks,
                screenshots: vec![0, ticks],
                inputs: inputs.script(),
                trace_hash,
                ..self
            },
        }
    }

    /// Whether a file is meant as a scenario, and not as input alone: it is JSON with a `scene`
    /// or a `world`.
    pub fn is_meant(bytes: &[u8]) -> bool {
        let start = |root: Field<'_>| {
            let root = root.any_object()?;
            root.raw("scene").or(root.raw("world")).map(drop)
        };
        source::read("", bytes, start).is_ok()
    }

    /// As [`parse_for`](Self::parse_for), for a game that declares no controls.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        Self::parse_for(file, bytes, &Controls::default())
    }

    /// Reads a scenario of a game with these controls. `file` names it and labels its errors.
    pub fn parse_for(file: &str, bytes: &[u8], controls: &Controls) -> Result<Self, FileErrors> {
        source::read(file, bytes, |root| Self::read(root, controls))
    }

    fn read(root: Field<'_>, controls: &Controls) -> Option<Self> {
        let file = root.document.file;
        let root = SCENARIO.open_file(root, TAG)?;
        let scene = if SCENARIO.world.given(root).is_some() {
            SCENARIO
                .scene
                .refuse(root, "cannot go with world; remove one");
            Some(String::new())
        } else {
            SCENARIO
                .at
                .refuse(root, "is the start cell of a world, and needs world");
            root.require(SCENARIO.scene.name).and_then(Field::name)
        };
        let last_tick = SCENARIO.ticks.read(root).unwrap_or(MAX_TICKS);
        let inputs = |field| read_events(field, last_tick, controls);
        let expect = |field| expectations(field, last_tick);
        let shots = SCENARIO.screenshots.field(root);
        let name = asset::stem(file, &[".scenario.json", ".vscenario", ".json", ""]);
        Some(Self {
            name: name.unwrap_or(file).to_owned(),
            seed: SCENARIO.seed.value(root),
            ticks: last_tick,
            inputs: SCENARIO.inputs.read_with(root, inputs).unwrap_or_default(),
            controls: controls.clone(),
            expect: SCENARIO.expect.read_with(root, expect).unwrap_or_default(),
            invariants: SCENARIO.invariants.value(root),
            screenshots: shots.map_or(vec![0, last_tick], |field| screenshots(field, last_tick)),
            saves: SCENARIO.saves.value(root),
            game_hash: SCENARIO.game_hash.value(root),
            trace_hash: SCENARIO.trace_hash.value(root),
            world: SCENARIO.world.value(root),
            at: SCENARIO.at.value(root),
            scene: scene?,
        })
    }
}

pub(crate) fn schema() -> Json {
    let start = needing(json!({}), &[&[SCENARIO.scene.name], &[SCENARIO.world.name]]);
    with(SCENARIO.file_schema(TAG), "allOf", [start])
}

fn expectations(field: Field<'_>, last_tick: u64) -> Option<Vec<Expectation>> {
    Some(field.list(|item| Expectation::read(item, last_tick)))
}

fn screenshots(field: Field<'_>, last_tick: u64) -> Vec<u64> {
    let mut previous = None;
    field.list(|field| {
        let tick = ticks_to(last_tick).read(field)?;
        field.ensure(
            previous < Some(tick),
            "must be later than the tick before it",
        )?;
        previous = Some(tick);
        previous
    })
}

fn saves(field: Field<'_>) -> Option<BTreeMap<String, String>> {
    Some(field.any_object()?.by_name(save))
}

fn save(field: Field<'_>) -> Option<String> {
    if !matches!(field.node.value, Value::Array(_) | Value::Object(_)) {
        return field.must_be("an object or a list");
    }
    let text = field.source();
    field.ensure(text.len() <= MAX_SAVE_BYTES, "is larger than 1 MiB")?;
    Some(text.to_owned())
}
