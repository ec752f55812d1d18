//! Holds all the memory of a run to the limit `run_bytes`. `docs/limits.md` publishes the tariff.
//!
//! Each other limit bounds one thing, and together they would allow gigabytes. This one adds up
//! counts that are the same on every host, so passing it is a failure that repeats.
//!
//! Buffers and the allocator keep what a part once needed, though. So the greatest size of each
//! part is added up as well. That sum depends on what was traced, drawn and rolled back, and so
//! passing it is a `system` failure. It may be a sixteenth larger, so that a game that simply
//! grows meets the failure that repeats.

use std::cell::Cell;

use vitrine_render::RenderError;
use vitrine_sandbox::{Facts, Growth};

use crate::Failure;
use crate::host::Host;

/// Each byte of JSON while it is put in order, with its members' places and its longer numbers.
pub const JSON_BYTES: u64 = 12;
/// Each byte of a line of the trace, with the entities' texts that are kept for the next.
pub const LINE_BYTES: u64 = 4;

/// What memory is taken for.
#[derive(Clone, Copy)]
pub enum Part {
    /// The game's own memory.
    Memory,
    World,
    /// The assets that the game has made.
    Made,
    /// What one import needs.
    Scratch,
    /// What the embedder keeps. No other host need keep it, so it is only in the second sum.
    Embedder,
    Trace,
    Frame,
}

type Sizes = [u64; Part::Frame as usize + 1];

/// What a run's other state does not tell of its memory.
#[derive(Default)]
pub struct Footprint {
    /// The size of the game's memory.
    pub memory_bytes: u64,
    /// Its size once the start functions had run. That content is kept for new instances.
    start_bytes: u64,
    /// The greatest size of each part.
    most: Cell<Sizes>,
    /// The greatest sum at one time.
    pub peak: Cell<u64>,
}

/// The memory of a game's compiled code, and what compiling it leaves behind.
pub fn code_bytes(facts: &Facts) -> u64 {
    3 * facts.code_bytes + 12 * facts.compile_cost + 8 * facts.table_elements
}

fn with_margin(limit: u64) -> u64 {
    limit.saturating_add(limit / 16)
}

impl Host {
    /// Checks that the run fits, with `more` bytes for a part beyond what the run's state shows.
    pub fn check_bytes(&self, part: Part, more: u64) -> Result<(), Failure> {
        let (footprint, value) = (&self.footprint, self.content.limits.run_bytes);
        let mut sizes = self.sizes();
        sizes[part as usize] = sizes[part as usize].saturating_add(more);
        let now = self.total(sizes);
        if now > value {
            let name = "run_bytes";
            return Err(Failure::Limit { name, value });
        }
        let old = footprint.most.get();
        let most = std::array::from_fn(|index| old[index].max(sizes[index]));
        if self.total(most) > with_margin(value) {
            let what = "more memory within `run_bytes`, beside what the run has needed before";
            return Err(Failure::System(what.into()));
        }
        footprint.most.set(most);
        footprint.peak.set(footprint.peak.get().max(now));
        Ok(())
    }

    /// Checks the run as it stands.
    pub fn check_held_bytes(&self) -> Result<(), Failure> {
        self.check_bytes(Part::World, 0)
    }

    /// The most that [`check_bytes`](Self::check_bytes) would allow for a part.
    pub fn room_for(&self, part: Part) -> u64 {
        let (sizes, most) = (self.sizes(), self.footprint.most.get());
        let mut taken = std::array::from_fn(|index| most[index].max(sizes[index]));
        taken[part as usize] = sizes[part as usize];
        let limit = self.content.limits.run_bytes;
        let beside_the_past = with_margin(limit).saturating_sub(self.total(taken));
        beside_the_past.min(limit.saturating_sub(self.total(sizes)))
    }

    /// What a renderer's refusal means for the run. `taken` bytes of a part were not the renderer's.
    pub fn render_failure(&self, error: RenderError, (part, taken): (Part, u64)) -> Failure {
        let as_misuse = Failure::Misuse(error.to_string());
        match error {
            RenderError::Limit { name, value } => Failure::Limit { name, value },
            RenderError::Memory(bytes) => self
                .check_bytes(part, taken + bytes)
                .err()
                .unwrap_or(as_misuse),
            RenderError::Size(..) => as_misuse,
        }
    }

    pub fn note_kept_bytes(&self, bytes: u64) {
        let mut most = self.footprint.most.get();
        most[Part::Embedder as usize] = bytes;
        self.footprint.most.set(most);
    }

    /// Lets the game's memory grow, if the run still fits.
    pub fn grow_memory(&mut self, growth: Growth) -> Result<(), Failure> {
        self.footprint.memory_bytes = growth.bytes;
        if growth.is_starting {
            self.footprint.start_bytes = growth.bytes;
        }
        self.check_held_bytes()
    }

    fn sizes(&self) -> Sizes {
        // The memory has an image beside it, and a converted string may be twice its size.
        let copies = if self.content.converts_strings { 4 } else { 2 };
        let mut sizes = Sizes::default();
        sizes[Part::Memory as usize] =
            copies * self.footprint.memory_bytes + self.footprint.start_bytes;
        sizes[Part::World as usize] = self.world.held_bytes();
        sizes[Part::Made as usize] = self.session.library.held_bytes();
        sizes[Part::Frame as usize] = self.stage.as_ref().map_or(0, |stage| stage.held_bytes());
        sizes
    }

    fn total(&self, sizes: Sizes) -> u64 {
        (sizes.into_iter()).fold(self.content.held_bytes, u64::saturating_add)
    }
}
