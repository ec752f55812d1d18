//! Moves one function's memory accesses into the guest's block.
//!
//! This is what keeps a guest out of the host's memory. Only the rewrite's own code names the
//! control block, always within it, so those accesses are moved without a check.

use std::mem::offset_of;

use wasm_encoder::reencode::Reencode;
use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink, MemArg, ValType};
use wasmparser::Operator as Op;

use super::Result;
use super::desk::{Desk, field};
use crate::layout::{CONTROL_BYTES, WASM_PAGE};

/// The locals added after a function's own.
#[derive(Clone, Copy)]
enum Local {
    Block,
    Address,
    I32,
    Length,
    Size,
    I64,
    F32,
    F64,
    V128,
}

const LOCALS: [(u32, ValType); 5] = [
    (4, ValType::I32),
    (2, ValType::I64),
    (1, ValType::F32),
    (1, ValType::F64),
    (1, ValType::V128),
];

/// How a module's indexes and addresses change.
pub struct Relocation<'a> {
    pub desk: u32,
    /// The two functions of growth are imported after these, and push the defined ones on.
    pub imported_functions: u32,
    pub control_memory: u32,
    pub table_maxima: &'a [Option<u64>],
    /// The access of the instruction that was reencoded last, as it was.
    pub access: Option<wasmparser::MemArg>,
}

impl Reencode for Relocation<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32> {
        Ok(function + 2 * u32::from(function >= self.imported_functions))
    }

    fn memory_index(&mut self, _memory: u32) -> Result<u32> {
        Ok(0)
    }

    fn mem_arg(&mut self, access: wasmparser::MemArg) -> Result<MemArg> {
        self.access = Some(access);
        // An offset that does not fit has failed its check already.
        let offset = access.offset + u64::from(self.start_of(access.memory));
        Ok(MemArg {
            offset: offset.min(u32::MAX.into()),
            align: 0,
            memory_index: 0,
        })
    }
}

impl Relocation<'_> {
    /// Where a memory begins in the block.
    fn start_of(&self, memory: u32) -> u32 {
        if memory == self.control_memory {
            0
        } else {
            CONTROL_BYTES as u32
        }
    }
}

/// One function being written. Its body lies in a block that only a failed check leaves.
pub struct Body<'a, 'm> {
    module: &'a mut Relocation<'m>,
    function: Function,
    hints: Vec<BranchHint>,
    first_local: u32,
    /// The blocks that are open inside that one.
    depth: u32,
}

impl<'a, 'm> Body<'a, 'm> {
    pub fn new(module: &'a mut Relocation<'m>, parameters: u32, own: &[(u32, ValType)]) -> Self {
        let mut body = Self {
            module,
            function: Function::new([own, &LOCALS].concat()),
            hints: Vec::new(),
            first_local: parameters + own.iter().map(|(count, _)| count).sum::<u32>(),
            depth: 0,
        };
        body.code().block(BlockType::Empty);
        body.read_desk();
        body
    }

    pub fn finish(self) -> (Function, Vec<BranchHint>) {
        (self.function, self.hints)
    }

    pub fn code(&mut self) -> InstructionSink<'_> {
        self.function.instructions()
    }

    fn local(&self, local: Local) -> u32 {
        self.first_local + local as u32
    }

    /// Says how likely the next instruction is to branch.
    pub fn hint(&mut self, is_likely: bool) {
        self.hints.push(BranchHint {
            branch_func_offset: self.function.byte_len() as u32,
            branch_hint_value: is_likely.into(),
        });
    }

    pub fn copy(&mut self, original: &[u8]) {
        self.function.raw(original.iter().copied());
    }

    /// Adds an instruction, which was encoded as `original`.
    pub fn add(&mut self, op: Op, original: &[u8]) -> Result<()> {
        /// The first bytes of the plain loads and stores, and of all vector instructions.
        fn may_access_memory(original: &[u8]) -> bool {
            matches!(original, [0x28..=0x3e | 0xfd, ..])
        }
        match op {
            Op::Block { .. } | Op::Loop { .. } | Op::If { .. } => {
                self.depth += 1;
                self.copy(original);
            }
            Op::End if self.depth == 0 => self.end(),
            Op::End => {
                self.depth -= 1;
                self.copy(original);
            }
            Op::Call { .. } | Op::CallIndirect { .. } => {
                self.reencode(op)?;
                self.read_desk();
            }
            Op::ReturnCall { .. } | Op::RefFunc { .. } => self.reencode(op)?,
            Op::MemorySize { .. } => {
                let size = self.local(Local::Size);
                let shift = WASM_PAGE.ilog2().into();
                let mut code = self.code();
                code.local_get(size).i64_const(shift).i64_shr_u();
                code.i32_wrap_i64();
            }
            Op::MemoryGrow { .. } => {
                let grow = self.module.imported_functions;
                self.code().call(grow);
                self.read_desk();
            }
            Op::TableGrow { table } => {
                let maximum = self.module.table_maxima[table as usize].unwrap_or(u64::MAX);
                let length = self.local(Local::Length);
                let ask = self.module.imported_functions + 1;
                let mut code = self.code();
                code.local_tee(length).local_get(length).table_size(table);
                code.i64_const(maximum as i64).call(ask).table_grow(table);
            }
            Op::MemoryCopy { dst_mem, src_mem } => self.bulk(op, dst_mem, Some(src_mem))?,
            Op::MemoryFill { mem } | Op::MemoryInit { mem, .. } => self.bulk(op, mem, None)?,
            _ if may_access_memory(original) => self.access(op)?,
            _ => self.copy(original),
        }
        Ok(())
    }

    fn reencode(&mut self, op: Op) -> Result<()> {
        self.function.instruction(&self.module.instruction(op)?);
        Ok(())
    }

    fn read_desk(&mut self) {
        let block = self.local(Local::Block);
        let size = self.local(Local::Size);
        let fields = [offset_of!(Desk, block), offset_of!(Desk, memory_bytes)];
        let [at_block, at_size] = fields.map(|offset| field(self.module.desk, offset));
        let mut code = self.code();
        code.i32_const(0).i32_load(at_block).local_set(block);
        code.i32_const(0).i64_load(at_size).local_set(size);
    }

    /// A failed check ends in an access that is out of every memory's bounds.
    fn end(&mut self) {
        let mut code = self.code();
        code.return_().end();
        code.i32_const(-1).i32_load(field(u32::MAX, 0));
        code.unreachable().end();
    }

    /// Takes the end of an access from the stack, as an `i64`.
    fn check(&mut self) {
        let size = self.local(Local::Size);
        let failed = self.depth;
        self.code().local_get(size).i64_gt_u();
        self.hint(false);
        self.code().br_if(failed);
    }

    fn access(&mut self, op: Op) -> Result<()> {
        let operand = operand_above_address(&op).map(|local| self.local(local));
        let instruction = self.module.instruction(op)?;
        if let Some(access) = self.module.access.take() {
            let address = self.local(Local::Address);
            let block = self.local(Local::Block);
            if let Some(operand) = operand {
                self.code().local_set(operand);
            }
            if access.memory != self.module.control_memory {
                let reach = access.offset + (1 << access.max_align);
                let mut code = self.code();
                code.local_tee(address).i64_extend_i32_u();
                code.i64_const(reach as i64).i64_add();
                self.check();
                self.code().local_get(address);
            }
            self.code().local_get(block).i32_add();
            if let Some(operand) = operand {
                self.code().local_get(operand);
            }
        }
        self.function.instruction(&instruction);
        Ok(())
    }

    /// An instruction that writes a range of `target`, and may read one of `source`.
    fn bulk(&mut self, op: Op, target: u32, source: Option<u32>) -> Result<()> {
        let [address, second, length] =
            [Local::Address, Local::I32, Local::Length].map(|local| self.local(local));
        let mut code = self.code();
        code.local_set(length).local_set(second).local_set(address);
        self.push_range(address, target);
        match source {
            Some(source) => self.push_range(second, source),
            None => drop(self.code().local_get(second)),
        }
        self.code().local_get(length);
        self.reencode(op)
    }

    /// Pushes the host's address of the [`Local::Length`] bytes at the local `address`.
    fn push_range(&mut self, address: u32, memory: u32) {
        let length = self.local(Local::Length);
        let block = self.local(Local::Block);
        if memory != self.module.control_memory {
            let mut code = self.code();
            code.local_get(address).i64_extend_i32_u();
            code.local_get(length).i64_extend_i32_u().i64_add();
            self.check();
        }
        let start = self.module.start_of(memory) as i32;
        let mut code = self.code();
        code.local_get(address).local_get(block).i32_add();
        code.i32_const(start).i32_add();
    }
}

/// The local that can hold the value that an instruction takes after its address, if it takes one.
fn operand_above_address(op: &Op) -> Option<Local> {
    Some(match op {
        Op::I32Store { .. } | Op::I32Store8 { .. } | Op::I32Store16 { .. } => Local::I32,
        Op::I64Store { .. } | Op::I64Store8 { .. } => Local::I64,
        Op::I64Store16 { .. } | Op::I64Store32 { .. } => Local::I64,
        Op::F32Store { .. } => Local::F32,
        Op::F64Store { .. } => Local::F64,
        Op::V128Store { .. } => Local::V128,
        Op::V128Store8Lane { .. } | Op::V128Store16Lane { .. } => Local::V128,
        Op::V128Store32Lane { .. } | Op::V128Store64Lane { .. } => Local::V128,
        Op::V128Load8Lane { .. } | Op::V128Load16Lane { .. } => Local::V128,
        Op::V128Load32Lane { .. } | Op::V128Load64Lane { .. } => Local::V128,
        _ => return None,
    })
}
