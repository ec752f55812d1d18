//! Scenario files: a run, and what to expect of it.

use std::collections::BTreeMap;

use crate::{
    Expectation, FileErrors, Hash, InputLog, InputScript, InvariantSpec, asset,
    field::Field,
    json::tree::Value,
    source,
    text::{NAME_RULE, is_name},
};

/// The longest scenario, and the last tick of an input file.
pub const MAX_TICKS: u64 = 1_000_000;

const MAX_SAVE_BYTES: usize = 1 << 20;
const FIELDS: &[&str] = &[
    "scene",
    "world",
    "at",
    "seed",
    "ticks",
    "inputs",
    "expect",
    "invariants",
    "screenshots",
    "saves",
    "game_hash",
    "trace_hash",
];

/// A scripted run. A recording is a scenario with hashes.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The file's name less its suffix.
    pub name: String,
    /// The scene to start in.
    pub scene: String,
    /// The seed; the project's is not used.
    pub seed: u64,
    /// The last tick, from 1 to [`MAX_TICKS`].
    pub ticks: u64,
    /// What is pressed, and when.
    pub inputs: InputScript,
    /// The expectations, in file order.
    pub expect: Vec<Expectation>,
    /// Replaces the project's invariants unless it is empty.
    pub invariants: Vec<InvariantSpec>,
    /// The ticks to take pictures of, rising.
    pub screenshots: Vec<u64>,
    /// The saves that the run begins with: a JSON object or array for each name.
    pub saves: BTreeMap<String, String>,
    /// The game that it was recorded with.
    pub game_hash: Option<Hash>,
    /// The trace that the run must give.
    pub trace_hash: Option<Hash>,
}

impl Scenario {
    /// A run with no name, input or expectations, pictured at its first and last ticks.
    pub fn new(scene: String, seed: u64, ticks: u64) -> Self {
        let mut screenshots = vec![0, ticks];
        screenshots.dedup();
        Self {
            name: String::new(),
            scene,
            seed,
            ticks,
            inputs: InputScript::default(),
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

    /// Whether a file is meant as a scenario, and not as input alone: it is JSON with a `scene`.
    pub fn is_meant(bytes: &[u8]) -> bool {
        source::read("", bytes, |root| root.any_object()?.raw("scene").map(drop)).is_ok()
    }

    /// Reads a scenario. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = root.tagged_root("scenario/1", FIELDS)?;
        root.refuse("world", "worlds are not supported yet; use scene");
        root.refuse(
            "at",
            "is the start cell of a world, and worlds are not supported yet",
        );
        let scene = root
            .text("world")
            .is_none()
            .then(|| root.require("scene")?.name());
        let ticks = root
            .require("ticks")
            .and_then(|field| field.integer(1..=MAX_TICKS));
        let ticks = ticks.unwrap_or(MAX_TICKS);
        let expectations = |field: Field<'_>| field.list(|item| Expectation::read(item, ticks));
        let name = asset::stem(file, &[".scenario.json", ".vscenario", ".json", ""]);
        Some(Self {
            name: name.unwrap_or(file).to_owned(),
            seed: root
                .get("seed")
                .and_then(|field| field.integer(0..=u64::MAX))
                .unwrap_or(0),
            ticks,
            inputs: root
                .get("inputs")
                .map(|f| InputScript::read(f, ticks))
                .unwrap_or_default(),
            expect: root.get("expect").map(expectations).unwrap_or_default(),
            invariants: root
                .get("invariants")
                .map(InvariantSpec::read_list)
                .unwrap_or_default(),
            screenshots: root
                .get("screenshots")
                .map_or(vec![0, ticks], |f| screenshots(f, ticks)),
            saves: root.get("saves").and_then(saves).unwrap_or_default(),
            game_hash: root.text("game_hash").and_then(Field::parse),
            trace_hash: root.text("trace_hash").and_then(Field::parse),
            scene: scene.flatten()?,
        })
    }
}

fn screenshots(field: Field<'_>, last_tick: u64) -> Vec<u64> {
    let mut previous = None;
    field.list(|field| {
        let tick = field.integer(0..=last_tick)?;
        field.ensure(
            previous < Some(tick),
            "must be later than the tick before it",
        )?;
        previous = Some(tick);
        previous
    })
}

fn saves(field: Field<'_>) -> Option<BTreeMap<String, String>> {
    let save = |(name, field): (&str, Field<'_>)| {
        field.ensure(is_name(name), format_args!("is not a name; {NAME_RULE}"))?;
        if !matches!(field.node.value, Value::Array(_) | Value::Object(_)) {
            return field.must_be("an object or a list");
        }
        field.ensure(
            field.source().len() <= MAX_SAVE_BYTES,
            "is larger than 1 MiB",
        )?;
        Some((name.to_owned(), field.source().to_owned()))
    };
    Some(field.any_object()?.members().filter_map(save).collect())
}
