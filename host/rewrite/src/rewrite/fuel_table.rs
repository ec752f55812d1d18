//! What each instruction costs. `docs/spec/fuel.md` publishes this table.

use wasmparser::Operator as Op;

use crate::facts::Facts;

/// The version of the fuel and depth rules. It changes whenever any cost does.
pub const FUEL_TABLE_VERSION: u32 = 2;

/// Bulk memory costs one more for every 2³ whole bytes.
pub const BULK_BYTES_SHIFT: u32 = 3;

/// What it costs the host to keep a guest's state, or to put it back: `pages` were written or
/// added, in a memory of `wasm_pages`, beside `slots` globals.
pub fn upkeep(pages: usize, wasm_pages: usize, slots: usize) -> u64 {
    1000 * pages as u64 + wasm_pages as u64 + 2 * slots as u64
}

/// What it costs the host to make an instance, apart from its start functions and its memory.
pub fn instance(facts: &Facts) -> u64 {
    20_000 * facts.modules + facts.code_bytes + facts.table_elements
}

/// The fixed cost of an original instruction.
pub fn cost(op: &Op) -> u32 {
    match op {
        Op::Nop | Op::Drop | Op::Block { .. } | Op::Loop { .. } | Op::Else | Op::End => 0,
        Op::Br { .. } | Op::BrIf { .. } | Op::BrTable { .. } | Op::If { .. } => 4,
        Op::I32DivS | Op::I32DivU | Op::I32RemS | Op::I32RemU => 8,
        Op::I64DivS | Op::I64DivU | Op::I64RemS | Op::I64RemU => 8,
        Op::F32Div | Op::F64Div | Op::F32x4Div | Op::F64x2Div => 8,
        Op::F32Sqrt | Op::F64Sqrt | Op::F32x4Sqrt | Op::F64x2Sqrt => 8,
        Op::F32Ceil | Op::F32Floor | Op::F32Trunc | Op::F32Nearest => 8,
        Op::F64Ceil | Op::F64Floor | Op::F64Trunc | Op::F64Nearest => 8,
        Op::F32x4Ceil | Op::F32x4Floor | Op::F32x4Trunc | Op::F32x4Nearest => 8,
        Op::F64x2Ceil | Op::F64x2Floor | Op::F64x2Trunc | Op::F64x2Nearest => 8,
        Op::Call { .. } | Op::ReturnCall { .. } => 20,
        Op::CallIndirect { .. } | Op::ReturnCallIndirect { .. } => 20,
        Op::MemoryCopy { .. } | Op::MemoryFill { .. } | Op::MemoryInit { .. } => 20,
        Op::TableCopy { .. } | Op::TableFill { .. } | Op::TableInit { .. } => 20,
        Op::RefFunc { .. } | Op::ElemDrop { .. } => 20,
        Op::MemoryGrow { .. } | Op::TableGrow { .. } => 1000,
        _ => 1,
    }
}

/// The size of a function's frame, in units of depth.
///
/// It counts computed values as well as locals, because an optimiser may keep any of them alive
/// across a call.
pub fn frame_size(locals: u64, tallest_stack: u64, computed_values: u64) -> u64 {
    8 + locals + tallest_stack + computed_values / 4
}
