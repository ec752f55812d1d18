//! `vitrine describe`.

use std::collections::BTreeMap;

use clap::Args;
use serde::Serialize;
use serde_json::Value;
use vitrine_format::{AssetKind, BUILTIN_KINDS, Hash, InvariantSpec};
use vitrine_host::render::Mode;
use vitrine_host::{
    CAMERA_PRESETS, CONTRACT_VERSION, FUEL_TABLE_VERSION, Game, Limits, Start, TraceWriter,
};

use crate::error::Result;
use crate::game_args::GameArgs;
use crate::output::{self, Status};

#[derive(Args)]
#[command(after_help = "Example:\n  vitrine describe game.wasm")]
pub struct Describe {
    #[command(flatten)]
    game: GameArgs,
}

type StateTypes = BTreeMap<String, &'static str>;

#[derive(Serialize)]
struct Report<'a> {
    builtin_kinds: [&'static str; 3],
    camera_presets: [&'static str; 8],
    contract: String,
    default_scene: &'a str,
    default_seed: u64,
    default_world: &'a str,
    engine: &'static str,
    fuel_table: u32,
    game_hash: Hash,
    invariants: Invariants<'a>,
    kinds: Vec<Kind<'a>>,
    limits: &'a Limits,
    maps: Vec<&'a str>,
    ok: bool,
    players: u8,
    prefabs: Vec<&'a str>,
    project: &'a str,
    render_modes: [&'static str; 9],
    scenes: Vec<&'a str>,
    sounds: Vec<&'a str>,
    state_codec: bool,
    tick_rate: Value,
    title: &'a str,
    worlds: Vec<&'a str>,
}

#[derive(Serialize)]
struct Invariants<'a> {
    builtin: [&'static str; 4],
    defaults: &'a [InvariantSpec],
    game: Vec<&'a str>,
}

#[derive(Serialize)]
struct Kind<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<StateTypes>,
}

impl Describe {
    pub fn run(self) -> Result {
        let game = self.game.load()?;
        let (project, manifest) = (game.project(), &game.project().manifest);
        let mut states = state_types(&game).unwrap_or_default();
        let kinds = sorted(game.kinds()).into_iter().map(|name| Kind {
            name,
            state: states.remove(name),
        });
        output::report(&Report {
            builtin_kinds: BUILTIN_KINDS,
            camera_presets: CAMERA_PRESETS,
            contract: format!("vitrine:game@{CONTRACT_VERSION}"),
            default_scene: &manifest.default_scene,
            default_seed: manifest.default_seed,
            default_world: manifest.default_world.as_deref().unwrap_or_default(),
            engine: concat!("v", env!("CARGO_PKG_VERSION")),
            fuel_table: FUEL_TABLE_VERSION,
            game_hash: game.hash(),
            invariants: Invariants {
                builtin: [
                    "finite_positions",
                    "within_bounds",
                    "entity_count_max:N",
                    "no_overlap:tagA,tagB",
                ],
                defaults: &manifest.invariants,
                game: sorted(game.invariants()),
            },
            kinds: kinds.collect(),
            limits: game.limits(),
            maps: project.names(AssetKind::Map).collect(),
            ok: true,
            players: manifest.players,
            prefabs: project.names(AssetKind::Prefab).collect(),
            project: &manifest.name,
            render_modes: Mode::ALL.map(|(name, _)| name),
            scenes: project.names(AssetKind::Scene).collect(),
            sounds: project.names(AssetKind::Sound).collect(),
            state_codec: true,
            // By way of its text, so that a whole rate is an integer.
            tick_rate: serde_json::from_str(&manifest.tick_rate.to_string()).unwrap_or_default(),
            title: &manifest.title,
            worlds: project.names(AssetKind::World).collect(),
        })?;
        Ok(Status::Success)
    }
}

fn sorted(names: &[String]) -> Vec<&str> {
    let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.sort_unstable();
    names
}

/// The JSON type of each field of each kind's state, as tick 0 of the default scene shows it.
fn state_types(game: &Game) -> Option<BTreeMap<String, StateTypes>> {
    let mut run = game
        .start(&Start {
            invariants: Vec::new(),
            ..game.default_start()
        })
        .ok()?;
    let mut trace = TraceWriter::default();
    run.trace(&mut trace).ok()?;
    let mut kinds = BTreeMap::new();
    for entity in run.world().entities() {
        let state = trace
            .state(run.world(), entity.id())
            .filter(|_| !kinds.contains_key(entity.kind()));
        if let Some(Ok(Value::Object(fields))) = state.map(serde_json::from_str) {
            let types = fields
                .into_iter()
                .map(|(name, value)| (name, type_name(&value)));
            kinds.insert(entity.kind().to_owned(), types.collect());
        }
    }
    Some(kinds)
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
