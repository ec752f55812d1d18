//! Rewrites one function body. Instructions that need no change are copied as they are.

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, ValType};
use wasmparser::{FunctionBody, Operator as Op};

use super::emitter::{Emitter, Temp};
use super::module::ModuleRewriter;
use super::value_flow::Addition;
use super::{FunctionAnalysis, Result, fuel_table};

/// Rewrites a function whose results are those of `results`.
pub fn rewrite(
    module: &ModuleRewriter,
    body: &FunctionBody,
    analysis: &FunctionAnalysis,
    results: BlockType,
) -> Result<Emitter> {
    let mut declared: Vec<(u32, ValType)> = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, ty) = group?;
        declared.push((count, RoundtripReencoder.val_type(ty)?));
    }
    let out = Emitter::new(&declared, analysis.locals, module.control_memory());
    let mut function = FunctionRewriter {
        module,
        analysis,
        out,
        unpaid: 0,
    };
    function.out.load_fuel();
    function.out.check_fuel();
    function
        .out
        .push_frame(analysis.frame_size, analysis.is_leaf);
    // This block takes the function's label, so a branch to that label still leaves through
    // the code after the body's last `end`.
    function.out.code().block(results);

    let mut additions = analysis.additions.as_slice();
    let mut ops = body.get_operators_reader()?;
    let (bytes, base) = (body.as_bytes(), body.range().start);
    let mut index = 0;
    while !ops.eof() {
        let (op, start) = ops.read_with_offset()?;
        let original = &bytes[start - base..ops.original_position() - base];
        if module.has_dwarf && !never_traps(&op) {
            let here = function.out.body.len() as u32;
            function.out.origins.push((here, start as u32));
        }
        function.unpaid += u64::from(fuel_table::cost(&op));
        let count = additions.iter().take_while(|it| it.0 == index).count();
        let own = additions.split_off(..count).unwrap_or_default();
        if let [(_, Addition::MarkPage { stored, .. })] = *own {
            function.keep_address(stored);
        }
        function.instruction(&op, original);
        own.iter().for_each(|&(_, addition)| function.add(addition));
        index += 1;
    }
    function.leave();
    function.out.code().end();
    Ok(function.out)
}

/// The commonest instructions that no backtrace can point at.
fn never_traps(op: &Op) -> bool {
    matches!(
        op,
        Op::LocalGet { .. }
            | Op::LocalSet { .. }
            | Op::LocalTee { .. }
            | Op::I32Const { .. }
            | Op::I32Add
            | Op::Block { .. }
            | Op::BrIf { .. }
            | Op::End
    )
}

struct FunctionRewriter<'a> {
    module: &'a ModuleRewriter<'a>,
    analysis: &'a FunctionAnalysis,
    out: Emitter,
    /// The cost of the instructions since the last point where control could leave or join.
    unpaid: u64,
}

impl FunctionRewriter<'_> {
    fn copy(&mut self, original: &[u8]) {
        self.out.body.extend_from_slice(original);
    }

    fn pay(&mut self) {
        self.out.charge(std::mem::take(&mut self.unpaid));
    }

    fn leave(&mut self) {
        self.pay();
        self.out.store_fuel();
        if !self.analysis.is_leaf {
            self.out.pop_frame(self.analysis.frame_size);
        }
    }

    /// Before a store, copies its address to [`Temp::Address`].
    fn keep_address(&mut self, stored: wasmparser::ValType) {
        let value = self.out.temp(Temp::holding(stored));
        let address = self.out.temp(Temp::Address);
        self.out
            .code()
            .local_set(value)
            .local_tee(address)
            .local_get(value);
    }

    /// Follows the instruction.
    fn add(&mut self, addition: Addition) {
        match addition {
            Addition::FixNan(shape) => self.out.fix_nan(shape),
            Addition::FixLocal { local, shape } => {
                self.out.code().local_get(local);
                self.out.fix_nan(shape);
                self.out.code().local_set(local);
            }
            // The store has shown that the address is in bounds.
            Addition::MarkPage { offset, .. } => self.out.mark_page(offset),
        }
    }

    fn instruction(&mut self, op: &Op, original: &[u8]) {
        match *op {
            Op::If { .. }
            | Op::Else
            | Op::End
            | Op::Br { .. }
            | Op::BrIf { .. }
            | Op::BrTable { .. } => {
                self.pay();
                self.copy(original);
            }
            Op::Loop { .. } => {
                self.pay();
                self.copy(original);
                self.out.check_fuel();
            }
            Op::Call { .. } | Op::CallIndirect { .. } => {
                self.pay();
                self.out.store_fuel();
                self.redirected(op, original);
                self.out.load_fuel();
            }
            Op::Return | Op::ReturnCall { .. } | Op::ReturnCallIndirect { .. } => {
                self.leave();
                self.redirected(op, original);
            }
            Op::GlobalGet { global_index } => self.get_global(global_index, original),
            Op::GlobalSet { global_index } => self.set_global(global_index),
            Op::MemoryCopy { .. } | Op::MemoryFill { .. } => self.write_bulk(None, original),
            Op::MemoryInit { data_index, .. } => {
                self.write_bulk(self.module.dropped_flag(data_index), original);
            }
            Op::DataDrop { data_index } => {
                // Wasmtime has dropped an active segment already.
                if let Some(flag) = self.module.dropped_flag(data_index) {
                    let flag = self.out.control(flag);
                    self.out.code().i32_const(0).i32_const(1).i32_store(flag);
                }
            }
            Op::TableSet { .. } => {
                self.out.forbid_once_started();
                self.copy(original);
            }
            Op::TableGrow { .. }
            | Op::TableFill { .. }
            | Op::TableCopy { .. }
            | Op::TableInit { .. } => {
                self.out.forbid_once_started();
                let length = self.out.temp(Temp::Length);
                self.out.code().local_tee(length);
                self.pay();
                self.out.charge_length(0);
                self.copy(original);
            }
            _ => self.redirected(op, original),
        }
    }

    /// Copies an instruction, naming the wrapper of any function that has one.
    fn redirected(&mut self, op: &Op, original: &[u8]) {
        let target = |function: u32| self.module.redirect(function);
        match *op {
            Op::Call { function_index } => {
                self.out.code().call(target(function_index));
            }
            Op::ReturnCall { function_index } => {
                self.out.code().return_call(target(function_index));
            }
            Op::RefFunc { function_index } => {
                self.out.code().ref_func(target(function_index));
            }
            _ => self.copy(original),
        }
    }

    fn get_global(&mut self, global: u32, original: &[u8]) {
        // A mutable global has become a constant that holds the address of its slot.
        self.copy(original);
        if let Some(ty) = self.module.mutable_global(global) {
            self.out.load_slot(ty);
        }
    }

    fn set_global(&mut self, global: u32) {
        if let Some(ty) = self.module.mutable_global(global) {
            let value = self.out.temp(Temp::holding(ty));
            self.out
                .code()
                .local_set(value)
                .global_get(global)
                .local_get(value);
            self.out.store_slot(ty);
        }
    }

    fn write_bulk(&mut self, dropped_flag: Option<usize>, original: &[u8]) {
        let [address, source, length] =
            [Temp::Address, Temp::I32, Temp::Length].map(|temp| self.out.temp(temp));
        self.out
            .code()
            .local_set(length)
            .local_set(source)
            .local_set(address);
        self.pay();
        self.out.charge_bytes();
        if let Some(flag) = dropped_flag {
            // A dropped segment is empty: all but an empty copy from its start is out of bounds.
            let flag = self.out.control(flag);
            let mut code = self.out.code();
            code.i32_const(0).i32_load(flag).if_(BlockType::Empty);
            code.i32_const(-1)
                .i32_const(0)
                .local_get(source)
                .local_get(length)
                .i32_or();
            code.select().local_set(source).end();
        }
        self.out
            .code()
            .local_get(address)
            .local_get(source)
            .local_get(length);
        self.copy(original);
        self.out.mark_range();
    }
}
