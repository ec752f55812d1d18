//! Rewrites each core module so that it meters itself and keeps no state that the host cannot see.
//!
//! Everything added goes at the end of its index space, so no index of the original moves.

mod analysis;
mod compile_cost;
mod emitter;
mod float_ops;
pub mod fuel_table;
mod function;
mod helpers;
mod module;
mod value_flow;

use wasm_encoder::{
    Alias, CanonicalFunctionSection, Component, ComponentAliasSection, ComponentExportKind,
    ComponentExportSection, ComponentSection, ComponentSectionId, ComponentTypeSection, Encode,
    ExportKind, PrimitiveValType, reencode,
};
use wasmparser::BinaryReader;

pub use analysis::{FunctionAnalysis, analyse};

use crate::facts::Facts;
use crate::layout::{self, GROW_EXPORT};
use crate::proposals::ALLOWED_FEATURES;
use crate::source_lines::Origins;
use crate::survey::{Wiring, types_of};
use module::ModuleRewriter;

type Result<T> = std::result::Result<T, reencode::Error>;

/// Rewrites an admitted component. `analyses` holds every function body's, in order.
pub fn component(
    code: &[u8],
    wiring: &Wiring,
    facts: &Facts,
    mut analyses: &[FunctionAnalysis],
) -> Result<(Vec<u8>, Origins)> {
    let mut origins = Origins::default();
    let control_maximum = layout::control_maximum(facts.memory_maximum_pages);
    let mut modules = wiring.modules.iter();
    let mut first_slot = 0;
    let mut out = Component::HEADER.to_vec();
    let mut reader = BinaryReader::new(code, 0);
    reader.read_bytes(Component::HEADER.len())?;
    while !reader.eof() {
        let id = reader.read_u8()?;
        let length = reader.read_var_u32()?;
        let content = reader.read_bytes(length as usize)?;
        if id == ComponentSectionId::CoreModule as u8
            && let Some(survey) = modules.next()
        {
            let own = analyses
                .split_off(..survey.defined_functions())
                .unwrap_or_default();
            out.push(id);
            let new =
                ModuleRewriter::new(survey, first_slot, control_maximum).rewrite(content, own)?;
            new.module.encode(&mut out);
            let old_start = reader.original_position() - content.len();
            new.add_origins(out.len() - new.module.len(), old_start, &mut origins)?;
            first_slot += survey.slots();
        } else if id != ComponentSectionId::CoreCustom as u8 {
            out.push(id);
            content.encode(&mut out);
        }
    }
    let owner = wiring
        .modules
        .iter()
        .position(|module| !module.memories.is_empty());
    if let Some(instance) = owner.and_then(|module| wiring.instance_of(module)) {
        export_grow(code, instance, &mut out)?;
    }
    Ok((out, origins))
}

/// Lifts the memory owner's added `grow` function to an export of the component.
fn export_grow(code: &[u8], instance: u32, out: &mut Vec<u8>) -> Result<()> {
    let types = types_of(code, ALLOWED_FEATURES)?;
    let types = types.as_ref();
    let (core_function, ty) = (types.function_count(), types.component_type_count());
    let function = types.component_function_count();

    let mut aliases = ComponentAliasSection::new();
    aliases.alias(Alias::CoreInstanceExport {
        instance,
        kind: ExportKind::Func,
        name: GROW_EXPORT,
    });
    aliases.append_to_component(out);
    let mut types = ComponentTypeSection::new();
    types
        .function()
        .params([("pages", PrimitiveValType::U32)])
        .result(None);
    types.append_to_component(out);
    let mut lifts = CanonicalFunctionSection::new();
    lifts.lift(core_function, ty, []);
    lifts.append_to_component(out);
    let mut exports = ComponentExportSection::new();
    exports.export(GROW_EXPORT, ComponentExportKind::Func, function, None);
    exports.append_to_component(out);
    Ok(())
}
