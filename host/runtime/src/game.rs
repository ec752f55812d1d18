//! A game, loaded and compiled once.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use vitrine_format::{
    BUILTIN_KINDS, FileError, Files, Hash, InvariantSpec, NAME_RULE, Project, Scenario, is_name,
    quote,
};
use vitrine_rewrite::{Facts, Refusal};
use vitrine_world::{World, WorldConfig};

use crate::content::Content;
use crate::contract;
use crate::engine::{Clock, Engine, Export, Program};
use crate::error::{LoadError, RunError};
use crate::failure::Failure;
use crate::fault::Fault;
use crate::host::{Host, Mode};
use crate::library::Library;
use crate::limits::Limits;

/// The most kinds, and the most invariants, that a game may name.
const MOST_NAMES: usize = 4096;

/// The built-in invariants whose names a game's own could be taken for.
pub(crate) const PLAIN_INVARIANTS: [&str; 2] = ["finite_positions", "within_bounds"];

/// With the game and the input, this decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The first scene.
    pub scene: String,
    /// Seeds the generator.
    pub seed: u64,
    /// Checked after every tick. Their violations are events of the trace.
    pub invariants: Vec<InvariantSpec>,
    /// The saves that the run begins with, as JSON by name.
    pub saves: BTreeMap<String, String>,
}

/// A game, ready to start any number of runs. Clones share everything.
#[derive(Clone)]
pub struct Game(Arc<Loaded>);

struct Loaded {
    hash: Hash,
    content: Arc<Content>,
    program: Box<dyn Program>,
    clock: Clock,
    kinds: Vec<String>,
    /// `None` in a preview, where every name is an invariant that holds.
    invariants: Option<Vec<String>>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Game")
            .field("name", &self.project().manifest.name)
            .field("hash", &self.hash())
            .finish_non_exhaustive()
    }
}

impl Game {
    /// Loads a game file on an engine: natively, that is `vitrine_host::Options`. It is safe to load
    /// a stranger's.
    ///
    /// # Errors
    /// If the file is damaged, its assets have errors, or its code is not admitted.
    pub fn load(file: &[u8], engine: &dyn Engine) -> Result<Self, LoadError> {
        let (code, files) = vitrine_format::unpack(file)?;
        // Code of another world is the first thing to say about a file without assets.
        let program = engine.compile(&code)?;
        let files = files.ok_or(LoadError::NotPacked)?;
        let content = Content::new(files, program.facts(), file.len(), engine.limits())?;
        let (kinds, invariants) = ask_names(&*program, &content)?;
        Ok(Self(Arc::new(Loaded {
            hash: Hash::of(file),
            content,
            program,
            clock: engine.clock(),
            kinds,
            invariants: Some(invariants),
        })))
    }

    /// Loads a project that has no code, with `idle_code` in its place. Every kind in its scenes is
    /// then known, and its game invariants hold.
    ///
    /// # Errors
    /// If its files have errors.
    pub fn preview(idle_code: &[u8], files: Files, engine: &dyn Engine) -> Result<Self, LoadError> {
        let hash = Hash::of(&vitrine_format::pack(idle_code, &files));
        let program = engine.compile(idle_code)?;
        let content = Content::new(files, program.facts(), 0, engine.limits())?;
        let scenes = content.project.scenes.values();
        let entities = scenes.flat_map(|scene| &scene.entities);
        let kinds: BTreeSet<&String> = entities.map(|entity| &entity.kind).collect();
        let own = kinds
            .into_iter()
            .filter(|kind| !BUILTIN_KINDS.contains(&kind.as_str()));
        Ok(Self(Arc::new(Loaded {
            hash,
            kinds: own.cloned().collect(),
            content,
            program,
            clock: engine.clock(),
            invariants: None,
        })))
    }

    /// The SHA-256 of the game file.
    pub fn hash(&self) -> Hash {
        self.0.hash
    }

    /// Its manifest, scenes and other files.
    pub fn project(&self) -> &Project {
        &self.0.content.project
    }

    /// What is odd about its files, such as a reference to a missing asset.
    pub fn warnings(&self) -> Vec<FileError> {
        [
            &self.project().warnings[..],
            &self.0.content.assets.warnings,
        ]
        .concat()
    }

    /// The limits that it was loaded under.
    pub fn limits(&self) -> &Limits {
        &self.0.content.limits
    }

    /// What admission found out about its code.
    pub fn facts(&self) -> &Facts {
        self.0.program.facts()
    }

    /// Its own kinds, in the order in which it named them.
    pub fn kinds(&self) -> &[String] {
        &self.0.kinds
    }

    /// The invariants that it can answer for.
    pub fn invariants(&self) -> &[String] {
        self.0.invariants.as_deref().unwrap_or_default()
    }

    /// The manifest's default scene, seed and invariants, with no saves.
    pub fn default_start(&self) -> Start {
        let manifest = &self.project().manifest;
        Start {
            scene: manifest.default_scene.clone(),
            seed: manifest.default_seed,
            invariants: manifest.invariants.clone(),
            saves: Default::default(),
        }
    }

    /// How a scenario starts. Its invariants replace the manifest's unless it lists none.
    pub fn start_of(&self, scenario: &Scenario) -> Start {
        let invariants = if scenario.invariants.is_empty() {
            &self.project().manifest.invariants
        } else {
            &scenario.invariants
        };
        Start {
            scene: scenario.scene.clone(),
            seed: scenario.seed,
            invariants: invariants.clone(),
            saves: scenario.saves.clone(),
        }
    }

    /// The project's assets, before the game has made any.
    pub(crate) fn library(&self) -> Library {
        Library::new(&self.0.content)
    }

    pub(crate) fn is_preview(&self) -> bool {
        self.0.invariants.is_none()
    }

    pub(crate) fn new_world(&self, seed: u64, invariants: &[InvariantSpec]) -> World {
        let content = &self.0.content;
        World::new(WorldConfig {
            kinds: self.0.kinds.clone(),
            seed,
            invariants: invariants.to_vec(),
            bounds: content.project.manifest.bounds,
            limits: content.limits.world(),
            models: self.library().bounds(),
        })
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.0.content
    }

    pub(crate) fn program(&self) -> &dyn Program {
        &*self.0.program
    }

    pub(crate) fn clock(&self) -> Clock {
        self.0.clock
    }
}

/// A fault before the first tick.
pub(crate) fn failed(export: &'static str, fault: Fault, limits: &Limits) -> RunError {
    RunError {
        export,
        tick: 0,
        failure: fault.into_failure(("fuel", limits.fuel)),
    }
}

/// Asks an instance, which is then dropped, for its kinds and its invariants.
fn ask_names(
    program: &dyn Program,
    content: &Arc<Content>,
) -> Result<(Vec<String>, Vec<String>), LoadError> {
    let limits = &content.limits;
    let mut host = Host::new(content, World::new(WorldConfig::default()), 0, Mode::Naming);
    let (mut guest, _) = program.start(&mut host).map_err(|fault| match fault {
        Fault::Exports(why) => LoadError::from(Refusal::from(contract::mismatch(&why))),
        fault => failed("start", fault, limits).into(),
    })?;
    let mut ask = |export: fn(&mut Vec<String>) -> Export, reserved: &[&str]| {
        let mut names = Vec::new();
        let mut fuel = limits.fuel;
        let export = export(&mut names);
        let name = export.name();
        let asked = guest.call(&mut host, export, &mut fuel);
        asked.map_err(|fault| failed(name, fault, limits))?;
        match objection(&names, reserved) {
            Some(why) => Err(failed(name, Failure::Misuse(why).into(), limits)),
            None => Ok(names),
        }
    };
    let kinds = ask(|names| Export::Kinds(names), &BUILTIN_KINDS)?;
    let invariants = ask(|names| Export::Invariants(names), &PLAIN_INVARIANTS)?;
    Ok((kinds, invariants))
}

fn objection(names: &[String], reserved: &[&str]) -> Option<String> {
    if names.len() > MOST_NAMES {
        return Some(format!(
            "it gives {} names, and the most is {MOST_NAMES}",
            names.len()
        ));
    }
    let mut seen = BTreeSet::new();
    names.iter().find_map(|name| {
        let why = match name.as_str() {
            name if !is_name(name) => format!("is no name; {NAME_RULE}"),
            name if reserved.contains(&name) => "is built in; choose another name".into(),
            name if !seen.insert(name) => "is given twice".into(),
            _ => return None,
        };
        Some(format!("{} {why}", quote(name)))
    })
}
