//! The instruction sequences that the rewrite adds to a function.

use wasm_encoder::{BlockType, BranchHint, Encode, InstructionSink, MemArg, ValType};

use super::float_ops::Shape;
use super::fuel_table::BULK_BYTES_SHIFT;
use crate::layout::{self, DIRTY_MAP, MARK_REACH, PAGE_SHIFT, WRITTEN};

const NAN_32: u32 = 0x7fc0_0000;
const NAN_64: u64 = 0x7ff8_0000_0000_0000;

/// The locals added after a function's own.
#[derive(Clone, Copy)]
pub enum Temp {
    /// The fuel lives here, and in the control block only across calls.
    Fuel,
    I64,
    /// The depth including this frame.
    Depth,
    Address,
    I32,
    Length,
    F32,
    F64,
    V128,
}

const TEMPS: [(u32, ValType); 5] = [
    (2, ValType::I64),
    (4, ValType::I32),
    (1, ValType::F32),
    (1, ValType::F64),
    (1, ValType::V128),
];

impl Temp {
    pub fn holding(ty: wasmparser::ValType) -> Self {
        match ty {
            wasmparser::ValType::I64 => Self::I64,
            wasmparser::ValType::F32 => Self::F32,
            wasmparser::ValType::F64 => Self::F64,
            wasmparser::ValType::V128 => Self::V128,
            wasmparser::ValType::I32 | wasmparser::ValType::Ref(_) => Self::I32,
        }
    }
}

/// One function body being written.
pub struct Emitter {
    pub body: Vec<u8>,
    /// The `if`s with an arm that hardly ever runs, which the compiler should lay out of the way.
    pub hints: Vec<BranchHint>,
    /// For a module with DWARF: offsets in `body`, each with that of its original in the module.
    pub origins: Vec<(u32, u32)>,
    first_temp: u32,
    control_memory: u32,
}

impl Emitter {
    /// Starts a body. `locals` counts the parameters and all that `declared` holds.
    pub fn new(declared: &[(u32, ValType)], locals: u32, control_memory: u32) -> Self {
        let mut body = Vec::new();
        (declared.len() + TEMPS.len()).encode(&mut body);
        for (count, ty) in declared.iter().chain(&TEMPS) {
            count.encode(&mut body);
            ty.encode(&mut body);
        }
        Self {
            body,
            hints: Vec::new(),
            origins: Vec::new(),
            first_temp: locals,
            control_memory,
        }
    }

    pub fn code(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.body)
    }

    pub fn temp(&self, temp: Temp) -> u32 {
        self.first_temp + temp as u32
    }

    pub fn control(&self, offset: usize) -> MemArg {
        MemArg {
            offset: offset as u64,
            align: 0,
            memory_index: self.control_memory,
        }
    }

    /// Opens an `if` on the value on the stack.
    pub fn if_rarely(&mut self) -> InstructionSink<'_> {
        self.hinted_if(false)
    }

    fn hinted_if(&mut self, is_likely: bool) -> InstructionSink<'_> {
        let branch_func_offset = self.body.len() as u32;
        self.hints.push(BranchHint {
            branch_func_offset,
            branch_hint_value: is_likely.into(),
        });
        let mut code = self.code();
        code.if_(BlockType::Empty);
        code
    }

    pub fn load_fuel(&mut self) {
        let (fuel, word) = (self.temp(Temp::Fuel), self.control(layout::FUEL));
        self.code().i32_const(0).i64_load(word).local_set(fuel);
    }

    pub fn store_fuel(&mut self) {
        let (fuel, word) = (self.temp(Temp::Fuel), self.control(layout::FUEL));
        self.code().i32_const(0).local_get(fuel).i64_store(word);
    }

    pub fn charge(&mut self, cost: u64) {
        let fuel = self.temp(Temp::Fuel);
        if cost > 0 {
            self.code()
                .local_get(fuel)
                .i64_const(cost as i64)
                .i64_sub()
                .local_set(fuel);
        }
    }

    pub fn check_fuel(&mut self) {
        let fuel = self.temp(Temp::Fuel);
        self.code().local_get(fuel).i64_const(0).i64_lt_s();
        self.if_rarely();
        self.store_fuel();
        self.code().unreachable().end();
    }

    /// Charges [`Temp::Length`] shifted right by `shift`, and checks before the work is done.
    pub fn charge_length(&mut self, shift: u32) {
        let (fuel, length) = (self.temp(Temp::Fuel), self.temp(Temp::Length));
        let mut code = self.code();
        code.local_get(fuel)
            .local_get(length)
            .i32_const(shift as i32)
            .i32_shr_u();
        code.i64_extend_i32_u().i64_sub().local_set(fuel);
        self.check_fuel();
    }

    pub fn charge_bytes(&mut self) {
        self.charge_length(BULK_BYTES_SHIFT);
    }

    pub fn push_frame(&mut self, size: u32, is_leaf: bool) {
        let depth = self.temp(Temp::Depth);
        let (word, deepest) = (self.control(layout::DEPTH), self.control(layout::DEEPEST));
        let limit = self.control(layout::DEPTH_LIMIT);
        let mut code = self.code();
        code.i32_const(0)
            .i32_load(word)
            .i32_const(size as i32)
            .i32_add()
            .local_tee(depth);
        code.i32_const(0).i32_load(deepest).i32_gt_u();
        let mut record = self.if_rarely();
        record.i32_const(0).local_get(depth).i32_store(deepest);
        record
            .local_get(depth)
            .i32_const(0)
            .i32_load(limit)
            .i32_gt_u();
        record.if_(BlockType::Empty).unreachable().end().end();
        if !is_leaf {
            self.code().i32_const(0).local_get(depth).i32_store(word);
        }
    }

    pub fn pop_frame(&mut self, size: u32) {
        let (depth, word) = (self.temp(Temp::Depth), self.control(layout::DEPTH));
        self.code()
            .i32_const(0)
            .local_get(depth)
            .i32_const(size as i32)
            .i32_sub()
            .i32_store(word);
    }

    /// Opens an `if` on the value on the stack, and goes on in its `else`, which hardly ever runs.
    fn unless_usually(&mut self) -> InstructionSink<'_> {
        self.hinted_if(true).else_();
        self.code()
    }

    /// Replaces each NaN in the value on the stack with the canonical one.
    ///
    /// For a scalar a branch beats a select: it is never taken, and delays no dependent work.
    /// The test is `x >= x`, which is one jump on x86-64, where `x == x` is two. Cranelift does not
    /// fold an `eqz` of it into that jump.
    pub fn fix_nan(&mut self, shape: Shape) {
        match shape {
            Shape::F32 => {
                let value = self.temp(Temp::F32);
                self.code().local_tee(value).local_get(value).f32_ge();
                self.unless_usually()
                    .f32_const(wasm_encoder::Ieee32::new(NAN_32))
                    .local_set(value)
                    .end()
                    .local_get(value);
            }
            Shape::F64 => {
                let value = self.temp(Temp::F64);
                self.code().local_tee(value).local_get(value).f64_ge();
                self.unless_usually()
                    .f64_const(wasm_encoder::Ieee64::new(NAN_64))
                    .local_set(value)
                    .end()
                    .local_get(value);
            }
            // For a vector it wins on x86-64. Arm blends in one instruction, and has no `bitmask`.
            Shape::F32x4 | Shape::F64x2 if cfg!(target_arch = "x86_64") => {
                let value = self.temp(Temp::V128);
                let mut code = self.code();
                code.local_tee(value).local_get(value);
                match shape {
                    Shape::F32x4 => code.f32x4_ne().i32x4_bitmask(),
                    _ => code.f64x2_ne().i64x2_bitmask(),
                };
                self.if_rarely().local_get(value);
                self.blend_nans(shape);
                self.code().local_set(value).end().local_get(value);
            }
            Shape::F32x4 | Shape::F64x2 => self.blend_nans(shape),
        }
    }

    /// As [`fix_nan`](Self::fix_nan), for a vector and without a branch.
    fn blend_nans(&mut self, shape: Shape) {
        let narrow = shape == Shape::F32x4;
        let half = if narrow {
            u64::from(NAN_32) * 0x1_0000_0001
        } else {
            NAN_64
        };
        let value = self.temp(Temp::V128);
        let mut code = self.code();
        code.local_tee(value)
            .v128_const(i128::from(half) << 64 | i128::from(half));
        code.local_get(value).local_get(value);
        if narrow {
            code.f32x4_eq()
        } else {
            code.f64x2_eq()
        }
        .v128_bitselect();
    }

    /// Marks the page at [`Temp::Address`] plus `offset`.
    pub fn mark_page(&mut self, offset: u32) {
        let (address, map) = (self.temp(Temp::Address), self.control(DIRTY_MAP));
        let mut code = self.code();
        code.local_get(address);
        if offset != 0 {
            code.i32_const(offset as i32).i32_add();
        }
        code.i32_const(PAGE_SHIFT as i32)
            .i32_shr_u()
            .i32_const(WRITTEN.into())
            .i32_store8(map);
    }

    /// Marks the pages of [`Temp::Length`] bytes at [`Temp::Address`].
    pub fn mark_range(&mut self) {
        self.mark_page(0);
        let (address, length) = (self.temp(Temp::Address), self.temp(Temp::Length));
        let (memory, shift) = (self.control_memory, PAGE_SHIFT as i32);
        self.code()
            .local_get(length)
            .i32_const(MARK_REACH as i32)
            .i32_gt_u();
        let mut long = self.if_rarely();
        long.local_get(address)
            .i32_const(shift)
            .i32_shr_u()
            .i32_const(DIRTY_MAP as i32)
            .i32_add();
        // The range may begin and end within a page, so it touches up to two more.
        long.i32_const(WRITTEN.into())
            .local_get(length)
            .i32_const(shift)
            .i32_shr_u()
            .i32_const(2)
            .i32_add();
        long.memory_fill(memory).end();
    }

    pub fn forbid_once_started(&mut self) {
        let (started, reason) = (
            self.control(layout::STARTED),
            self.control(layout::TABLE_CHANGED),
        );
        self.code().i32_const(0).i32_load(started);
        self.if_rarely()
            .i32_const(0)
            .i32_const(1)
            .i32_store(reason)
            .unreachable()
            .end();
    }

    /// Loads a slot whose address is on the stack.
    pub fn load_slot(&mut self, ty: wasmparser::ValType) {
        let slot = self.control(0);
        let mut code = self.code();
        match Temp::holding(ty) {
            Temp::I64 => code.i64_load(slot),
            Temp::F32 => code.f32_load(slot),
            Temp::F64 => code.f64_load(slot),
            Temp::V128 => code.v128_load(slot),
            _ => code.i32_load(slot),
        };
    }

    /// Stores the value on the stack in the slot whose address is under it.
    pub fn store_slot(&mut self, ty: wasmparser::ValType) {
        let slot = self.control(0);
        let mut code = self.code();
        match Temp::holding(ty) {
            Temp::I64 => code.i64_store(slot),
            Temp::F32 => code.f32_store(slot),
            Temp::F64 => code.f64_store(slot),
            Temp::V128 => code.v128_store(slot),
            _ => code.i32_store(slot),
        };
    }
}
