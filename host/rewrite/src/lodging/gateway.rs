//! The module through which lodged code calls the host.
//!
//! It has a function of the right type for each [`Service`], exported under its position. That puts
//! its arguments on the desk and calls the import `host.serve` with the position. If the answer is
//! not 0 it traps, which unwinds the guest and leaves the host's own frames whole.

use std::mem::offset_of;

use wasm_encoder::{
    BlockType, CodeSection, EntityType, ExportKind, ExportSection, FunctionSection, ImportSection,
    Module, TypeSection, ValType,
};

use super::desk::{Desk, field, host_memory};

/// Something that lodged code asks of the host.
#[derive(Clone, Debug)]
pub enum Service<I> {
    /// `memory.grow`: it takes pages, and returns the old size or -1.
    GrowMemory,
    /// Comes before `table.grow`, with the new elements, the old size and the table's maximum.
    GrowTable,
    /// An import of the component.
    Import(I),
}

/// The parameters and the results of a core function.
pub(super) type CoreType = (Vec<ValType>, Vec<ValType>);

/// The types of [`Service::GrowMemory`] and [`Service::GrowTable`], which every gateway begins with.
pub(super) fn growth_types() -> [CoreType; 2] {
    use ValType::{I32, I64};
    [(vec![I32], vec![I32]), (vec![I32, I32, I64], vec![])]
}

pub(super) fn gateway(functions: &[CoreType], desk: u32) -> Vec<u8> {
    let value = |index: usize| field(desk, offset_of!(Desk, values) + 8 * index);
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32], [ValType::I32]);
    let mut imports = ImportSection::new();
    imports.import("host", "serve", EntityType::Function(0));
    imports.import("host", "memory", host_memory(desk));

    let mut declared = FunctionSection::new();
    let mut exports = ExportSection::new();
    let mut bodies = CodeSection::new();
    for (position, (parameters, results)) in (0..).zip(functions) {
        types.ty().function(parameters.clone(), results.clone());
        declared.function(position + 1);
        exports.export(&position.to_string(), ExportKind::Func, position + 1);

        let mut body = wasm_encoder::Function::new([]);
        let mut code = body.instructions();
        for (index, ty) in parameters.iter().enumerate() {
            code.i32_const(0).local_get(index as u32);
            match ty {
                ValType::I64 => &mut code,
                ValType::F64 => code.i64_reinterpret_f64(),
                ValType::F32 => code.i32_reinterpret_f32().i64_extend_i32_u(),
                _ => code.i64_extend_i32_u(),
            }
            .i64_store(value(index));
        }
        code.i32_const(position as i32).call(0);
        code.if_(BlockType::Empty).unreachable().end();
        for ty in results {
            code.i32_const(0);
            match ty {
                ValType::I64 => code.i64_load(value(0)),
                ValType::F64 => code.f64_load(value(0)),
                ValType::F32 => code.f32_load(value(0)),
                _ => code.i32_load(value(0)),
            };
        }
        code.end();
        bodies.function(&body);
    }
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&declared);
    module.section(&exports).section(&bodies);
    module.finish()
}
