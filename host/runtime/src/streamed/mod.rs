//! The state of a streamed world: its focus, and what is loaded around it.

pub mod loaded;
pub mod pass;
mod stored;

use std::collections::BTreeSet;
use std::sync::Arc;

use vitrine_assets::Model;
use vitrine_assets::streamed::{Generator, WorldError};
use vitrine_format::{Prefab, Project, StreamedWorld, quote};

use self::loaded::Loaded;
use crate::content::Content;
use crate::failure::unknown;

/// The world that a run is in. Clones share what is loaded until it changes.
#[derive(Clone)]
pub struct Streamed {
    pub name: Arc<str>,
    pub generator: Arc<Generator>,
    /// Chunks that are loaded each way from the focus.
    pub view: i32,
    /// Metres each way from the origin.
    pub reach: f32,
    pub focus: [i32; 2],
    pub loaded: Arc<Loaded>,
}

impl Streamed {
    /// A world with nothing loaded, and its file. The error is for the game to read.
    pub fn find<'a>(content: &'a Content, name: &str) -> Result<(Self, &'a StreamedWorld), String> {
        let worlds = &content.project.worlds;
        let known = worlds.keys().map(String::as_str);
        let file = worlds
            .get(name)
            .ok_or_else(|| unknown("world", name, known))?;
        let generator = content.assets.world(name);
        let streamed = Self {
            name: name.into(),
            generator: generator
                .map_err(|error: WorldError| error.to_string())?
                .clone(),
            view: file.view as i32,
            reach: file.half_width() as f32 * file.cell,
            focus: [0, 0],
            loaded: Arc::default(),
        };
        Ok((streamed, file))
    }

    /// As [`find`](Self::find), focused on a start cell, which must be inside the world.
    pub fn at<'a>(
        content: &'a Content,
        name: &str,
        focus: [i32; 2],
    ) -> Result<(Self, &'a StreamedWorld), String> {
        let (streamed, file) = Self::find(content, name)?;
        let half = file.half_width();
        if !focus.iter().all(|&at| (-half..half).contains(&at.into())) {
            return Err(format!(
                "the cell {focus:?} is outside the world {}; use -{half} to {} each way",
                quote(name),
                half - 1
            ));
        }
        Ok((Self { focus, ..streamed }, file))
    }

    /// The chunks that are too far from the focus to stay, by z and then x.
    pub fn far_chunks(&self) -> Vec<[i32; 2]> {
        let center = self.generator.chunk_of(self.focus);
        let most = self.view.unsigned_abs() + 1;
        let is_far = |at: &[i32; 2]| (0..2).any(|axis| at[axis].abs_diff(center[axis]) > most);
        self.loaded.places().filter(is_far).collect()
    }

    /// The chunks that are in view of the focus and not loaded, by z and then x.
    pub fn missing_chunks(&self) -> Vec<[i32; 2]> {
        // A chunk has at least four cells a side, so these sums are far from overflow.
        let [x, z] = self.generator.chunk_of(self.focus);
        let around = |at: i32| at - self.view..=at + self.view;
        let near = around(z).flat_map(|z| around(x).map(move |x| [x, z]));
        near.filter(|&at| self.loaded.chunk(at).is_none() && self.generator.has_chunk(at))
            .collect()
    }

    /// The ground or the flora of a loaded chunk, by the name that its entity has for it.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        let (rest, z) = name.strip_prefix("world:")?.rsplit_once(':')?;
        let (what, x) = rest.rsplit_once(':')?;
        let chunk = self.loaded.chunk([x.parse().ok()?, z.parse().ok()?])?;
        if what == "ground" {
            return Some(chunk.ground_model());
        }
        let model = what.strip_prefix("flora:")?;
        let flora = chunk.flora.iter().find(|it| *it.model_name == *model)?;
        Some(flora.model())
    }
}

/// The prefabs that a world places, each once.
pub fn prefabs_of<'a>(project: &'a Project, world: &'a StreamedWorld) -> Vec<&'a Prefab> {
    let names: BTreeSet<_> = world.prefab_uses().map(|(_, _, it)| &it.name).collect();
    let found = names
        .into_iter()
        .filter_map(|name| project.prefabs.get(name));
    found.collect()
}
