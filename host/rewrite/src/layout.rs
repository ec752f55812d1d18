//! Where things lie in the control block, which rewritten code and the host both use.
//!
//! Every rewritten module gains one more memory, and the host backs all of them with the same
//! bytes. The original code was validated without that memory, so it cannot name it.

/// `i64`: the fuel left. Below zero, it has run out.
pub const FUEL: usize = 0;
/// Half the range is left free, so that the counter cannot wrap between two checks.
pub const MOST_FUEL: u64 = 1 << 62;
/// `u32`: the sum of the active frames' sizes.
pub const DEPTH: usize = 8;
/// `u32`: the greatest depth so far. Only a new record is compared with the limit.
pub const DEEPEST: usize = 12;
/// `u32`: the depth limit.
pub const DEPTH_LIMIT: usize = 16;
/// `u32`: nonzero once every start function has run, after which tables are fixed.
pub const STARTED: usize = 20;
/// `u32`: nonzero if the guest trapped because it tried to change a fixed table.
pub const TABLE_CHANGED: usize = 24;

/// One slot for each mutable global and each passive data segment's "dropped" flag.
pub const SLOTS: usize = 64;
/// A slot holds the widest value, a `v128`.
pub const SLOT_BYTES: usize = 16;
/// The most slots that fit below the dirty map.
pub const MAX_SLOTS: usize = (DIRTY_MAP - SLOTS) / SLOT_BYTES;

/// One byte for each page of the guest's memory, nonzero if the page was written.
pub const DIRTY_MAP: usize = 1 << 20;
/// The mark that rewritten code makes.
pub const WRITTEN: u8 = 1;
/// What the host turns a mark into once it has charged for it.
pub const CHARGED: u8 = 2;
/// Log₂ of the size of a tracked page.
pub const PAGE_SHIFT: u32 = 12;
/// A mark also stands for this many bytes at the start of the next page. So a write that crosses
/// a page needs one mark, and neighbouring writes can share one.
pub const MARK_REACH: usize = 256;

/// The map has room for any 32-bit address plus any 32-bit length, so marking needs no clamp.
pub const CONTROL_BYTES: usize = DIRTY_MAP + (2 << 20) + WASM_PAGE;
/// The size of a wasm page.
pub const WASM_PAGE: usize = 1 << 16;
/// The declared size of each control memory, in wasm pages.
pub const CONTROL_PAGES: u64 = (CONTROL_BYTES / WASM_PAGE) as u64;

/// The declared maximum by which the host tells a control memory from the guest's own, whose
/// maximum is given.
pub fn control_maximum(guest_maximum: Option<u64>) -> u64 {
    CONTROL_PAGES + u64::from(guest_maximum == Some(CONTROL_PAGES))
}

/// The export, added to the component, through which a restore resizes the guest's memory.
pub const GROW_EXPORT: &str = "vitrine-sandbox-grow";
