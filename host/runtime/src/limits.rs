//! Every counted limit in one table, as `describe` lists it and `--limits` changes it.

use serde::{Serialize, Serializer};
use vitrine_assets::AssetLimits;
use vitrine_format::{FileErrors, Files, MAX_GAME_BYTES, parse_counts};
use vitrine_render::RenderLimits;
use vitrine_rewrite::SandboxLimits;
use vitrine_world::WorldLimits;

macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:expr,)+) => {
        /// What a game may use. Every limit is a count, so a breach repeats on every host.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Limits {
            $($(#[doc = $doc])+ pub $name: u64,)+
        }

        impl Default for Limits {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Limits {
            /// Each limit's name and value.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, u64)> {
                [$((stringify!($name), self.$name),)+].into_iter()
            }

            fn set(&mut self, name: &str, value: u64) {
                match name {
                    $(stringify!($name) => self.$name = value,)+
                    _ => {}
                }
            }
        }
    };
}

fn sandbox() -> SandboxLimits {
    SandboxLimits::default()
}

fn world(field: fn(WorldLimits) -> usize) -> u64 {
    field(WorldLimits::default()) as u64
}

limits! {
    /// Fuel for one tick, and for the start functions.
    fuel = sandbox().fuel,
    /// Fuel for one observation: a frame, a tick's states, or an invariant.
    observation_fuel = sandbox().fuel,
    /// The sum of the frame sizes of all active functions.
    depth = sandbox().depth,
    /// The size of the game's memory.
    memory_bytes = sandbox().memory_bytes,
    /// The elements of all its tables.
    table_elements = sandbox().table_elements,
    /// The size of its code, without the assets.
    code_bytes = sandbox().code_bytes,
    /// The compile cost of any one function.
    function_cost = sandbox().function_cost,
    /// The compile cost of all functions.
    compile_cost = sandbox().compile_cost,
    /// Entities at once.
    entities = world(|limits| limits.entities),
    /// Tags on one entity.
    tags_per_entity = world(|limits| limits.tags_per_entity),
    /// Ancestors of one entity.
    hierarchy_depth = world(|limits| limits.hierarchy_depth),
    /// Overlapping pairs in which a box has changed, in one tick.
    contacts = world(|limits| limits.contacts),
    /// Events in one tick, other than collisions and violations.
    events_per_tick = world(|limits| limits.events_per_tick),
    /// The bytes of those events.
    event_bytes_per_tick = world(|limits| limits.event_bytes_per_tick),
    /// The bytes of all traced states in one tick.
    state_bytes = world(|limits| limits.state_bytes),
    /// Nesting in a state, event or save.
    json_depth = world(|limits| limits.json_depth),
    /// Saves at once.
    saves = world(|limits| limits.saves),
    /// The bytes of one save.
    save_bytes = world(|limits| limits.save_bytes),
    /// The bytes of all saves.
    total_save_bytes = world(|limits| limits.total_save_bytes),
    /// The bytes logged in one tick or observation, counting 32 more for each line.
    log_bytes = 256 << 10,
    /// The calls of the interface `sound` in one tick.
    sounds_per_tick = 1024,
    /// Sound loops at once.
    sound_loops = 32,
    /// The vertices of all models and terrains, those that the game makes included.
    vertices = AssetLimits::default().vertices,
    /// The texels of all textures, likewise.
    texels = AssetLimits::default().texels,
    /// The textures, materials, terrains and parts of models that the game has made.
    made_assets = 16_384,
    /// The triangles of one frame, before and after clipping.
    triangles = RenderLimits::default().triangles,
    /// The pixels in the bounding rectangles of a frame's triangles, at the game's own size.
    covered_pixels = RenderLimits::default().covered_pixels,
    /// The texels of the glyphs drawn in one frame.
    glyph_texels = 16 << 20,
    /// All the memory of a run: the game, its memory, its world, its trace and its frame.
    run_bytes = sandbox().run_bytes,
    /// The ticks of a whole run; 0 is no limit.
    run_ticks = 0,
    /// The fuel of all a run's ticks; 0 is no limit.
    run_fuel = 0,
}

impl Limits {
    /// Reads a limits file: an object with the limits to change. `file` labels its errors.
    ///
    /// # Errors
    /// For an unknown name, or a value that is no whole number.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        let mut limits = Self::default();
        let names: Vec<&str> = limits.entries().map(|(name, _)| name).collect();
        for (name, value) in parse_counts(file, bytes, "limits/1", &names)? {
            limits.set(name, value);
        }
        Ok(limits)
    }

    /// Those that admission and a wasm engine enforce.
    pub fn sandbox(&self) -> SandboxLimits {
        let Self {
            fuel,
            depth,
            memory_bytes,
            table_elements,
            code_bytes,
            function_cost,
            compile_cost,
            run_bytes,
            ..
        } = *self;
        SandboxLimits {
            fuel,
            depth,
            memory_bytes,
            table_elements,
            code_bytes,
            function_cost,
            compile_cost,
            run_bytes,
        }
    }

    /// The size past which a game file cannot be within these limits, so need not be read.
    pub fn largest_game_file(&self) -> u64 {
        // Each packed file has a path of up to 1 KiB, and two lengths.
        let pack = Files::MAX_BYTES + Files::MAX_COUNT as u64 * (1024 + 8) + 1024;
        self.code_bytes.saturating_add(pack).min(MAX_GAME_BYTES)
    }

    /// `bytes` is the memory that is left for them.
    pub(crate) fn assets(&self, bytes: u64) -> AssetLimits {
        AssetLimits {
            bytes,
            vertices: self.vertices,
            texels: self.texels,
        }
    }

    /// `bytes` is the memory that is left for the renderer.
    pub(crate) fn render(&self, bytes: u64) -> RenderLimits {
        RenderLimits {
            bytes,
            triangles: self.triangles,
            covered_pixels: self.covered_pixels,
        }
    }

    pub(crate) fn world(&self) -> WorldLimits {
        WorldLimits {
            entities: as_count(self.entities),
            tags_per_entity: as_count(self.tags_per_entity),
            hierarchy_depth: as_count(self.hierarchy_depth),
            contacts: as_count(self.contacts),
            events_per_tick: as_count(self.events_per_tick),
            event_bytes_per_tick: as_count(self.event_bytes_per_tick),
            state_bytes: as_count(self.state_bytes),
            json_depth: as_count(self.json_depth),
            saves: as_count(self.saves),
            save_bytes: as_count(self.save_bytes),
            total_save_bytes: as_count(self.total_save_bytes),
        }
    }
}

/// A limit as a count of things in memory, of which a 32-bit machine can hold no more anyway.
pub(crate) fn as_count(limit: u64) -> usize {
    limit.try_into().unwrap_or(usize::MAX)
}

impl Serialize for Limits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}
