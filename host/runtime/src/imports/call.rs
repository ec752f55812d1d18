//! What the body of an import works with: its fuel, and its access to the run.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use vitrine_assets::Font;
use vitrine_format::{Manifest, Scene};
use vitrine_world::{Entity, World};

use crate::buffers::{self, Numbers};
use crate::cost;
use crate::failure::Failure;
use crate::fault::Fault;
use crate::footprint::Part;
use crate::fuel::Fuel;
use crate::host::{Host, Mode};
use crate::library::{self, Library};
use crate::stage::Stage;

pub type Reply<T = ()> = Result<T, Fault>;

pub fn misuse(why: impl Into<String>) -> Fault {
    Failure::Misuse(why.into()).into()
}

/// The WIT spells "none" as an empty name.
pub fn optional(name: &str) -> Option<&str> {
    Some(name).filter(|name| !name.is_empty())
}

/// One call of an import.
pub struct Call<'a> {
    pub host: &'a mut Host,
    pub fuel: Fuel<'a>,
}

impl Call<'_> {
    /// Charges for work that depends on the run. The arguments are paid for already.
    #[inline]
    pub fn charge(&self, count: usize, each: u64) -> Reply {
        self.fuel.charge_each(count, each)
    }

    /// Checks that there is memory for `count` things that this call needs.
    pub fn scratch(&self, count: usize, each: u64) -> Reply {
        Ok(self.host.check_bytes(Part::Scratch, count as u64 * each)?)
    }

    /// Checks the run's memory, after a change that may have added a little to it.
    pub fn check_held(&self) -> Reply {
        Ok(self.host.check_held_bytes()?)
    }

    /// Checks that there is room to make this many more vertices, texels and assets.
    pub fn check_room(&self, more: [u64; 3]) -> Reply {
        self.library().check_room(more)?;
        Ok(self
            .host
            .check_bytes(Part::Made, library::bytes_for(more))?)
    }

    /// Makes a list of entities that is to be returned, and then charges for it.
    pub fn ids(&self, fill: impl FnOnce(&mut Vec<u32>)) -> Reply<Numbers> {
        buffers::numbers(|ids| {
            fill(ids);
            self.charge(ids.len(), cost::ITEM)
        })
    }

    /// Charges for a list of short names, and makes it.
    pub fn texts(
        &self,
        names: impl ExactSizeIterator<Item = impl AsRef<str>>,
    ) -> Reply<Arc<Vec<String>>> {
        self.charge(names.len(), cost::CALL)?;
        Ok(buffers::texts(names))
    }

    /// The text of some props, or of none.
    pub fn props(&self, props: Option<&vitrine_format::Props>) -> Reply<Arc<String>> {
        let json = props.map_or("{}", |it| it.json());
        self.charge(json.len(), cost::ESCAPED_BYTE)?;
        self.scratch(json.len(), 1)?;
        Ok(buffers::text(json))
    }

    /// The kinds of a scene's entities, sorted and without repeats.
    pub fn kinds_in(&self, scene: Option<&Scene>) -> Reply<Arc<Vec<String>>> {
        let entities = scene.map_or(&[][..], |scene| &scene.entities);
        self.charge(entities.len(), cost::CALL)?;
        let kinds: BTreeSet<_> = entities.iter().map(|entity| &entity.kind).collect();
        self.texts(kinds.into_iter())
    }

    pub fn world(&self) -> &World {
        &self.host.world
    }

    pub fn library(&self) -> &Library {
        &self.host.state.library
    }

    pub fn manifest(&self) -> &Manifest {
        &self.host.content.project.manifest
    }

    pub fn entity(&self, id: u32) -> Reply<Entity<'_>> {
        Ok(self.host.world.entity(id)?)
    }

    /// The font for text of a size, which is checked.
    pub fn font(&self, name: &str, size: f32) -> Reply<Arc<Font>> {
        static BUILT_IN: LazyLock<Arc<Font>> = LazyLock::new(|| Arc::new(Font::built_in()));
        if !(Font::MIN_SIZE..=Font::MAX_SIZE).contains(&size) {
            return Err(misuse(format!(
                "the text size {size} is out of range; use 1 to 512"
            )));
        }
        Ok(self
            .host
            .content
            .assets
            .font(name)
            .unwrap_or(&BUILT_IN)
            .clone())
    }

    /// The only way to change the run.
    #[inline]
    pub fn change(&mut self) -> Reply<&mut Host> {
        match self.host.mode {
            Mode::Playing => Ok(self.host),
            _ => Err(misuse(
                "it changes the run, which draw, states and invariants may not do",
            )),
        }
    }

    #[inline]
    pub fn world_mut(&mut self) -> Reply<&mut World> {
        Ok(&mut self.change()?.world)
    }

    pub fn library_mut(&mut self) -> Reply<&mut Library> {
        Ok(&mut self.change()?.state.library)
    }

    /// The only way to add to a frame.
    pub fn on_stage<R>(&mut self, draw: impl FnOnce(&Self, &mut Stage) -> Reply<R>) -> Reply<R> {
        let Some(mut stage) = self.host.stage.take() else {
            return Err(misuse("only `draw` may call it"));
        };
        let reply = draw(self, &mut stage).and_then(|reply| {
            self.host.count_stage(&mut stage)?;
            Ok(reply)
        });
        self.host.stage = Some(stage);
        reply
    }

    /// Adds a glyph's work to a frame's `texels`, and holds them to their limit.
    pub fn count_glyph(&self, texels: &mut u64, work: u64) -> Result<(), Failure> {
        let value = self.host.content.limits.glyph_texels;
        *texels += work.max(cost::LEAST_GLYPH_TEXELS);
        if *texels > value {
            let name = "glyph_texels";
            return Err(Failure::Limit { name, value });
        }
        Ok(())
    }
}
