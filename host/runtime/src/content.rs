//! A project's files, made ready to use.

use std::collections::BTreeSet;
use std::sync::Arc;

use vitrine_assets::Assets;
use vitrine_format::{AssetKind, FileError, FileErrors, Files, Location, Particles, Project};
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
    /// The game's kinds, once it has named them. Maps' objects of these are entities.
    pub kinds: BTreeSet<String>,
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
            kinds: BTreeSet::new(),
            project,
            assets,
            sound_names,
            limits,
        }))
    }

    /// Gives each scene the objects of its map that are of these kinds, as entities.
    pub fn set_kinds(&mut self, kinds: &[String]) -> Result<(), FileErrors> {
        /// An entity of a scene with its names, and each of its tags.
        const ENTITY_BYTES: u64 = 1536;
        const TAG_BYTES: u64 = 96;
        /// Looking at an object takes no memory, but must be bounded too.
        const OBJECT_BYTES: u64 = 8;
        self.kinds = kinds.iter().cloned().collect();
        let Project { scenes, maps, .. } = &mut self.project;
        for scene in scenes.values_mut() {
            let map = scene.map.as_ref().and_then(|name| maps.get(name));
            let Some(map) = map.and_then(|it| it.pixels.as_ref()) else {
                continue;
            };
            let most = self.limits.tags_per_entity;
            if let Some(object) = map
                .objects_of(&self.kinds)
                .find(|it| it.tags.len() as u64 > most)
            {
                let msg = format!(
                    "the object {:?} has more tags than the limit `tags_per_entity` of {most}; each property that is true is one",
                    object.name
                );
                return Err(FileError::new(&scene.file, Location::START, msg).into());
            }
            let objects = map.objects_of(&self.kinds);
            let bytes = objects.map(|it| ENTITY_BYTES + it.tags.len() as u64 * TAG_BYTES);
            self.held_bytes += bytes.sum::<u64>() + map.objects.len() as u64 * OBJECT_BYTES;
            if self.held_bytes > self.limits.run_bytes {
                let msg =
                    "its map's objects take the project past the limit `run_bytes`; use fewer";
                return Err(FileError::new(&scene.file, Location::START, msg).into());
            }
            map.add_entities(&self.kinds, scene);
        }
        Ok(())
    }
}
