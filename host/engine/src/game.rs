//! A game, loaded and compiled once.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use vitrine_assets::Assets;
use vitrine_format::{
    AssetKind, BUILTIN_KINDS, FileError, Files, Hash, InvariantSpec, NAME_RULE, Project, Scenario,
    is_name, quote,
};
use vitrine_sandbox::{
    Backend, Facts, Fault, Guest, Linked, Program, Refusal, Settings, StandardFloats,
};
use vitrine_world::{World, WorldConfig};

use crate::exports::{Exports, GameStore};
use crate::host::{Host, Mode};
use crate::imports::ImportFailure;
use crate::made::Library;
use crate::{Failure, Limits, LoadError, RestoreError, Run, RunError, Snapshot, Start, StartError};
use crate::{build, contract, footprint, imports};

/// The most kinds, and the most invariants, that a game may name.
const MOST_NAMES: usize = 4096;
/// Far more than those take. A longer answer is not even copied.
const MOST_NAME_BYTES: usize = 4 << 20;

/// The built-in invariants whose names a game's own could be taken for.
pub(crate) const PLAIN_INVARIANTS: [&str; 2] = ["finite_positions", "within_bounds"];

/// How a game is loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The wasm engine.
    pub backend: Backend,
    /// What the game may use.
    pub limits: Limits,
    /// Where compiled code is kept between processes: by default `VITRINE_COMPILE_CACHE` (empty
    /// for nowhere), or else under [`cache_dir`]. The host runs what it finds there, so nobody
    /// else may be able to write to it.
    pub compile_cache: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            backend: Backend::default(),
            limits: Limits::default(),
            compile_cache: match std::env::var_os("VITRINE_COMPILE_CACHE") {
                Some(folder) => (!folder.is_empty()).then(|| folder.into()),
                None => cache_dir().map(|dir| dir.join("compiled")),
            },
        }
    }
}

/// Vitrine's folder in the user's cache: `vitrine` under `XDG_CACHE_HOME`, `LOCALAPPDATA` or
/// `~/.cache`.
pub fn cache_dir() -> Option<PathBuf> {
    let var = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let base = var("XDG_CACHE_HOME").or_else(|| var("LOCALAPPDATA"));
    Some(
        base.or_else(|| Some(var("HOME")?.join(".cache")))?
            .join("vitrine"),
    )
}

/// A project's files, made ready to use.
pub(crate) struct Content {
    pub project: Project,
    pub assets: Assets,
    /// Commands share these, so that playing a sound allocates nothing.
    pub sound_names: BTreeSet<Arc<str>>,
    pub limits: Limits,
    /// The memory of all this and of the code, which counts toward every run's.
    pub held_bytes: u64,
    pub converts_strings: bool,
}

/// A game, ready to start any number of runs. Clones share everything.
#[derive(Clone)]
pub struct Game(Arc<Loaded>);

struct Loaded {
    hash: Hash,
    content: Arc<Content>,
    linked: Arc<Linked<Host, Exports>>,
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
    /// Loads a game file. It is safe to load a stranger's.
    ///
    /// # Errors
    /// If the file is damaged, its assets have errors, or its code is not admitted.
    pub fn load(file: &[u8], options: &Options) -> Result<Self, LoadError> {
        let (code, files) = vitrine_format::unpack(file)?;
        // Code of another world is the first thing to say about a file without assets.
        let linked = compile(&code, options)?;
        let files = files.ok_or(LoadError::NotPacked)?;
        let content = Content::new(files, linked.program().facts(), file.len(), options)?;
        let (kinds, invariants) = ask_names(&linked, &content)?;
        let (hash, invariants) = (Hash::of(file), Some(invariants));
        Ok(Self(Arc::new(Loaded {
            hash,
            content,
            linked,
            kinds,
            invariants,
        })))
    }

    /// Loads a project that has no code: its kinds do nothing and its game invariants hold.
    ///
    /// # Errors
    /// If its files have errors.
    pub fn preview(files: Files, options: &Options) -> Result<Self, LoadError> {
        let code = build::idle_component();
        let hash = Hash::of(&vitrine_format::pack(&code, &files));
        let linked = compile(&code, options)?;
        let content = Content::new(files, linked.program().facts(), 0, options)?;
        let entities = content
            .project
            .scenes
            .values()
            .flat_map(|scene| &scene.entities);
        let kinds: BTreeSet<&String> = entities.map(|entity| &entity.kind).collect();
        let own = kinds
            .into_iter()
            .filter(|kind| !BUILTIN_KINDS.contains(&kind.as_str()));
        let kinds = own.cloned().collect();
        Ok(Self(Arc::new(Loaded {
            hash,
            content,
            linked,
            kinds,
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
        self.0.linked.program().facts()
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
        let invariants = match scenario.invariants.is_empty() {
            true => &self.project().manifest.invariants,
            false => &scenario.invariants,
        };
        Start {
            scene: scenario.scene.clone(),
            seed: scenario.seed,
            invariants: invariants.clone(),
            saves: scenario.saves.clone(),
        }
    }

    /// Starts a run and plays tick 0: the scene loads, `init` runs, the invariants are checked.
    ///
    /// # Errors
    /// If `start` names something that the game lacks, or the game fails.
    pub fn start(&self, start: &Start) -> Result<Run, StartError> {
        Run::start(self, start)
    }

    /// Starts a run from a snapshot. `init` does not run again.
    ///
    /// # Errors
    /// [`RestoreError::OtherGame`] unless this very game file made the snapshot.
    pub fn resume(&self, snapshot: &Snapshot) -> Result<Run, RestoreError> {
        Run::resume(self, snapshot)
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

    pub(crate) fn new_guest(
        &self,
        world: World,
        seed: u64,
    ) -> Result<Guest<Host, Exports>, RunError> {
        let host = Host::new(&self.0.content, world, seed, Mode::Playing);
        start_guest(&self.0.linked, host).map_err(|fault| failed("start", fault, self.limits()))
    }
}

impl Content {
    /// The caller holds the game's file, of `file_bytes`, while the assets are built.
    fn new(
        files: Files,
        facts: &Facts,
        file_bytes: usize,
        options: &Options,
    ) -> Result<Arc<Self>, LoadError> {
        let _floats = StandardFloats::enter();
        let (limits, code_bytes) = (options.limits, footprint::code_bytes(facts));
        let room = limits
            .run_bytes
            .saturating_sub(code_bytes + file_bytes as u64);
        let project = Project::load_within(files, room)?;
        let assets = Assets::build(&project, &limits.assets(room - project.held_bytes))?;
        let sound_names = project.names(AssetKind::Sound).map(Arc::from).collect();
        Ok(Arc::new(Self {
            held_bytes: code_bytes + project.held_bytes + assets.held_bytes(),
            converts_strings: facts.converts_strings,
            project,
            assets,
            sound_names,
            limits,
        }))
    }
}

fn compile(code: &[u8], options: &Options) -> Result<Arc<Linked<Host, Exports>>, LoadError> {
    let settings = Settings {
        backend: options.backend,
        limits: options.limits.sandbox(),
        cache_dir: options.compile_cache.clone(),
    };
    let program = Program::load(code, &settings, contract::problems)?;
    let linker = imports::linker(program.component().engine());
    let linked = linker.and_then(|linker| Linked::new(program, &linker, Exports::bind));
    Ok(linked.map_err(|error| Refusal::from(contract::mismatch(&error)))?)
}

fn start_guest(
    linked: &Arc<Linked<Host, Exports>>,
    host: Host,
) -> Result<Guest<Host, Exports>, Fault> {
    Guest::start_checked(linked.clone(), host, |host, growth| {
        Ok(host.grow_memory(growth).map_err(ImportFailure)?)
    })
}

fn failed(export: &'static str, fault: Fault, limits: &Limits) -> RunError {
    RunError {
        export,
        tick: 0,
        failure: Failure::from_fault(fault, ("fuel", limits.fuel)),
    }
}

/// Asks an instance, which is then dropped, for its kinds and its invariants.
fn ask_names(
    linked: &Arc<Linked<Host, Exports>>,
    content: &Arc<Content>,
) -> Result<(Vec<String>, Vec<String>), LoadError> {
    let host = Host::new(content, World::new(WorldConfig::default()), 0, Mode::Naming);
    let mut guest = start_guest(linked, host).map_err(|fault| match fault {
        Fault::Exports(error) => LoadError::from(Refusal::from(contract::mismatch(&error))),
        fault => failed("start", fault, &content.limits).into(),
    })?;
    type Ask = fn(&mut GameStore, &Exports) -> wasmtime::Result<(Vec<String>,)>;
    let mut ask = |export: &'static str, reserved: &[&str], call: Ask| {
        guest.set_fuel(content.limits.fuel);
        let (names,) = guest
            .call(|store, game| {
                store.set_hostcall_fuel(MOST_NAME_BYTES);
                call(store, game)
            })
            .map_err(|fault| failed(export, fault, &content.limits))?;
        match objection(&names, reserved) {
            Some(why) => Err(RunError {
                export,
                tick: 0,
                failure: Failure::Misuse(why),
            }),
            None => Ok(names),
        }
    };
    let kinds = ask("behaviour.kinds", &BUILTIN_KINDS, |store, game| {
        game.kinds.call(store, ())
    })?;
    Ok((
        kinds,
        ask("game.invariants", &PLAIN_INVARIANTS, |store, game| {
            game.invariants.call(store, ())
        })?,
    ))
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
