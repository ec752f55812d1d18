//! A project's files, made ready to use.

use std::collections::BTreeSet;
use std::sync::Arc;

use vitrine_assets::Assets;
use vitrine_format::{AssetKind, Files, Particles, Project};
use vitrine_rewrite::Facts;
use vitrine_world::Naming;

use crate::error::LoadError;
use crate::float_mode::StandardFloats;
use crate::footprint;
use crate::limits::Limits;

/// What all runs of a game share.
pub struct Content {
    pub project: Project,
    pub assets: Assets,
    /// Commands share these, so that playing a sound allocates nothing.
    pub sound_names: BTreeSet<Arc<str>>,
    /// The particle effects, sorted by name.
    pub particles: Vec<(String, Particles)>,
    pub limits: Limits,
    /// The memory of all this and of the code, which counts toward every run's.
    pub held_bytes: u64,
    pub converts_strings: bool,
    /// Strict until the game has named its kinds.
    pub naming: Naming,
}

impl Content {
    /// The caller holds the game's file, of `file_bytes`, while the assets are built.
    pub fn new(
        files: Files,
        facts: &Facts,
        file_bytes: usize,
        limits: Limits,
    ) -> Result<Arc<Self>, LoadError> {
        let _floats = StandardFloats::enter();
        let code_bytes = footprint::code_bytes(facts);
        let room = limits
            .run_bytes
            .saturating_sub(code_bytes + file_bytes as u64);
        let project = Project::load_within(files, room)?;
        let assets = Assets::build(&project, &limits.assets(room - project.held_bytes))?;
        let sound_names = project.names(AssetKind::Sound).map(Arc::from).collect();
        Ok(Arc::new(Self {
            held_bytes: code_bytes + project.held_bytes + assets.held_bytes(),
            converts_strings: facts.converts_strings,
            naming: Naming::Strict,
            particles: project.particles.clone().into_iter().collect(),
            project,
            assets,
            sound_names,
            limits,
        }))
    }
}
