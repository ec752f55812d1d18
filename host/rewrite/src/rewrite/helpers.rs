//! The functions that the rewrite adds to a module.

use wasmparser::{Global, ValType};

use super::emitter::{Emitter, Temp};
use super::module::ModuleRewriter;
use super::{Result, fuel_table};

/// One added function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Helper {
    /// Calls an import, then marks the page behind its result pointer.
    WritingImport(u32),
    /// Calls `realloc`, then charges for and marks the room that the host is about to fill.
    Realloc(u32),
    /// Gives the mutable globals their first values, then runs the module's own start function.
    Start,
    /// Grows the memory, for a restore.
    Grow,
}

impl Helper {
    /// `globals` are those that the module defines.
    pub fn body(self, module: &ModuleRewriter, globals: &[Global]) -> Result<Emitter> {
        let survey = module.survey;
        let parameters = match self {
            Self::WritingImport(function) | Self::Realloc(function) => survey
                .function_type(function)
                .map_or(0, |ty| ty.params().len() as u32),
            Self::Start => 0,
            Self::Grow => 1,
        };
        let mut out = Emitter::new(&[], parameters, module.control_memory());
        let (address, length) = (out.temp(Temp::Address), out.temp(Temp::Length));
        let forward = |out: &mut Emitter, function: u32| {
            for parameter in 0..parameters {
                out.code().local_get(parameter);
            }
            out.code().call(function);
        };
        match self {
            Self::WritingImport(function) => {
                forward(&mut out, function);
                out.code().local_get(parameters - 1).local_set(address);
                out.mark_page(0);
            }
            Self::Realloc(function) => {
                // Modules can re-export one another's wrappers, so these frames must count too.
                let frame = fuel_table::frame_size(0, 0, 0) as u32;
                out.push_frame(frame, false);
                forward(&mut out, function);
                out.pop_frame(frame);
                out.code()
                    .local_tee(address)
                    .local_get(parameters - 1)
                    .local_set(length);
                out.load_fuel();
                out.charge_bytes();
                out.store_fuel();
                out.mark_range();
            }
            Self::Start => {
                for (index, global) in (survey.imported_globals as u32..).zip(globals) {
                    if global.ty.mutable {
                        initialise(&mut out, index, global.ty.content_type, global)?;
                    }
                }
                if let Some(start) = survey.start {
                    out.code().call(start);
                }
            }
            Self::Grow => {
                out.code().local_get(0).memory_grow(0).drop();
            }
        }
        out.code().end();
        Ok(out)
    }
}

fn initialise(out: &mut Emitter, index: u32, ty: ValType, global: &Global) -> Result<()> {
    let mut expression = global.init_expr.get_binary_reader();
    let without_end = expression.read_bytes(expression.bytes_remaining() - 1)?;
    out.code().global_get(index);
    out.body.extend_from_slice(without_end);
    out.store_slot(ty);
    Ok(())
}
