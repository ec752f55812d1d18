//! Holds all the memory of a run to the limit `run_bytes`. `docs/spec/memory.md` publishes the tariff.
//!
//! Each other limit bounds one thing, and together they would allow gigabytes. This one adds up
//! counts that are the same on every host, so passing it is a failure that repeats.
//!
//! Buffers and the allocator keep what a part once needed, though. So the greatest size of each
//! part is added up as well. That sum depends on what was traced, drawn and rolled back, and so
//! passing it is a `system` failure. It may be a sixteenth larger, so that a game that simply
//! grows meets the failure that repeats.

use std::cell::Cell;

use vitrine_rewrite::Facts;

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

/// The bytes of each [`Part`].
pub type Sizes = [u64; Part::Frame as usize + 1];

/// What a run's other state does not tell of its memory.
#[derive(Default)]
pub struct Footprint {
    /// The size of the game's memory.
    pub memory_bytes: u64,
    /// Its size once the start functions had run. That content is kept for new instances.
    pub start_bytes: u64,
    /// The greatest size of each part.
    pub most: Cell<Sizes>,
    /// The greatest sum at one time.
    pub peak: Cell<u64>,
}

/// A game's memory that is about to grow.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// Its new size.
    pub bytes: u64,
    /// Whether the instance is still being made.
    pub is_starting: bool,
}

/// The memory of a game's compiled code, and what compiling it leaves behind.
pub fn code_bytes(facts: &Facts) -> u64 {
    3 * facts.code_bytes + 12 * facts.compile_cost + 8 * facts.table_elements
}
