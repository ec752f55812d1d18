//! A game, loaded and compiled once.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use vitrine_format::{
    BUILTIN_KINDS, FileError, Files, Hash, InvariantSpec, Project, Scenario, Scene,
};
use vitrine_rewrite::Facts;
use vitrine_world::{Naming, World, WorldConfig};

use crate::content::Content;
use crate::engine::{Clock, Engine, Program};
use crate::error::LoadError;
use crate::library::Library;
use crate::limits::Limits;
use crate::roster::{Roster, ask_names};
use crate::start::Start;

/// A game, ready to start any number of runs. Clones share everything.
#[derive(Clone)]
pub struct Game(Arc<Loaded>);

struct Loaded {
    hash: Hash,
    content: Arc<Content>,
    program: Box<dyn Program>,
    clock: Clock,
    kinds: Roster,
    /// `None` in a preview, where every name is an invariant that holds.
    invariants: Option<Roster>,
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
        let mut content = Content::new(files, program.facts(), file.len(), engine.limits())?;
        let (kinds, invariants) = ask_names(&*program, &content)?;
        let alone = Arc::get_mut(&mut content).expect("the instance that was asked is gone");
        alone.naming = Naming::of_kinds(&kinds.given);
        alone.set_kinds(&kinds.listed)?;
        Ok(Self(Arc::new(Loaded {
            hash: Hash::of(file),
            content,
            program,
            clock: engine.clock(),
            kinds,
            invariants: Some(invariants),
        })))
    }

    /// Loads a project that has no code, with `idle_code` in its place. Every kind in its files is
    /// then known, and its game invariants hold.
    ///
    /// # Errors
    /// If its files have errors.
    pub fn preview(idle_code: &[u8], files: Files, engine: &dyn Engine) -> Result<Self, LoadError> {
        let hash = Hash::of(&vitrine_format::pack(idle_code, &files));
        let program = engine.compile(idle_code)?;
        let content = Content::new(files, program.facts(), 0, engine.limits())?;
        let project = &content.project;
        let prefabs = project.prefabs.values().flat_map(|it| &it.entities);
        let entities = all_scenes(project)
            .flat_map(|it| &it.entities)
            .chain(prefabs);
        let kinds: BTreeSet<&String> = entities.map(|entity| &entity.kind).collect();
        let own = kinds
            .into_iter()
            .filter(|kind| !BUILTIN_KINDS.contains(&kind.as_str()));
        Ok(Self(Arc::new(Loaded {
            hash,
            kinds: Roster::new(own.cloned().collect()),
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

    /// What is odd about its files, such as a reference to a missing asset, or a kind that an
    /// [open](Self::is_open) game did not list.
    pub fn warnings(&self) -> Vec<FileError> {
        const MOST_UNLISTED: usize = 100;
        let project = self.project();
        let mut warnings = [&project.warnings[..], &self.0.content.assets.warnings].concat();
        // One that lists no kind has not tried to.
        if self.is_open() && !self.kinds().is_empty() {
            let scenes = all_scenes(project);
            let prefabs = project.prefabs.values();
            let checks = (scenes.map(|scene| scene.check_kinds(self.kinds())))
                .chain(prefabs.map(|prefab| prefab.check_kinds(self.kinds())));
            let unlisted = checks.filter_map(Result::err).flat_map(|it| it.errors);
            warnings.extend(unlisted.take(MOST_UNLISTED));
        }
        warnings
    }

    /// The limits that it was loaded under.
    pub fn limits(&self) -> &Limits {
        &self.0.content.limits
    }

    /// What admission found out about its code.
    pub fn facts(&self) -> &Facts {
        self.0.program.facts()
    }

    /// Its own kinds, in the order in which it named them, without `*`.
    pub fn kinds(&self) -> &[String] {
        &self.0.kinds.listed
    }

    /// Whether it gave `*` among its kinds. It then takes any kind, and checks them itself.
    pub fn is_open(&self) -> bool {
        self.0.kinds.is_open()
    }

    /// The invariants that it has named, without `*`.
    pub fn invariants(&self) -> &[String] {
        (self.0.invariants.as_ref()).map_or(&[], |invariants| &invariants.listed)
    }

    /// The manifest's default world or scene, seed and invariants, with no saves.
    pub fn default_start(&self) -> Start {
        let manifest = &self.project().manifest;
        let start = Start {
            scene: manifest.default_scene.clone(),
            world: None,
            at: [0, 0],
            seed: manifest.default_seed,
            invariants: manifest.invariants.clone(),
            saves: Default::default(),
        };
        match &manifest.default_world {
            Some(world) => start.in_world(world, [0, 0]),
            None => start,
        }
    }

    /// The controls that its manifest declares, by which its scenarios are read.
    pub fn controls(&self) -> &vitrine_format::Controls {
        &self.project().manifest.controls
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
            world: scenario.world.clone(),
            at: scenario.at,
            seed: scenario.seed,
            invariants: invariants.clone(),
            saves: scenario.saves.clone(),
        }
    }

    /// The project's assets, before the game has made any.
    pub(crate) fn library(&self) -> Library {
        Library::new(&self.0.content)
    }

    /// The most fuel that one tick can have. An open game saves up what it does not spend, since a
    /// script may need far more in one tick, to make a level, than in the others.
    pub(crate) fn most_fuel(&self) -> u64 {
        const SAVED_TICKS: u64 = 10;
        let ticks = if self.is_open() { SAVED_TICKS } else { 1 };
        self.limits().fuel.saturating_mul(ticks)
    }

    /// Whether a run may ask for a game invariant of this name.
    pub(crate) fn accepts_invariant(&self, name: &String) -> bool {
        let invariants = self.0.invariants.as_ref();
        invariants.is_none_or(|known| known.is_open() || known.listed.contains(name))
    }

    /// What `holds` is given for an invariant, which is at `position` among a run's game invariants.
    pub(crate) fn invariant_index(&self, name: &str, position: usize) -> Option<usize> {
        let invariants = self.0.invariants.as_ref()?;
        if invariants.is_open() {
            return Some(position);
        }
        invariants.given.iter().position(|known| known == name)
    }

    pub(crate) fn new_world(&self, seed: u64, invariants: &[InvariantSpec]) -> World {
        let content = &self.0.content;
        World::new(WorldConfig {
            kinds: self.0.kinds.given.clone(),
            seed,
            invariants: invariants.to_vec(),
            bounds: content.project.manifest.bounds,
            limits: content.limits.world(),
            models: self.library().bounds(),
            sheets: self.library().sheets(),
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

/// A project's scenes, and those that its worlds stand in.
fn all_scenes(project: &Project) -> impl Iterator<Item = &Scene> {
    let of_worlds = project.worlds.values().map(|world| &world.scene);
    project.scenes.values().chain(of_worlds)
}
