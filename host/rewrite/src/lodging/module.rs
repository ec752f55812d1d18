//! Gives one rewritten core module the host's memory in place of its own.

use std::collections::HashMap;

use wasm_encoder::reencode::Reencode;
use wasm_encoder::{
    BranchHints, CodeSection, DataCountSection, DataSection, ElementSection, EntityType,
    ExportSection, FunctionSection, GlobalSection, ImportSection, Module, StartSection,
    TableSection, TypeSection,
};
use wasmparser::{
    BranchHint, Data, DataKind, FunctionBody, KnownCustom, Operator as Op, Parser, Payload, TypeRef,
};

use super::Result;
use super::desk::host_memory;
use super::function::{Body, Relocation};
use super::gateway::growth_types;

/// Lodges a module that the rewrite has made. `desk` is the address of the host's
/// [`Desk`](super::Desk), and `table_maxima` has the true maximum of each table, imports first.
pub fn lodge(module: &[u8], desk: u32, table_maxima: &[Option<u64>]) -> Result<Vec<u8>> {
    let mut lodger = Lodger {
        relocation: Relocation {
            desk,
            imported_functions: 0,
            control_memory: 0,
            table_maxima,
            access: None,
        },
        sections: Sections::default(),
    };
    for payload in Parser::new(0).parse_all(module) {
        lodger.read(payload?)?;
    }
    lodger.finish()
}

struct Lodger<'a> {
    relocation: Relocation<'a>,
    sections: Sections<'a>,
}

#[derive(Default)]
struct Sections<'a> {
    types: TypeSection,
    imports: ImportSection,
    functions: FunctionSection,
    tables: TableSection,
    globals: GlobalSection,
    exports: ExportSection,
    elements: ElementSection,
    hints: BranchHints,
    code: CodeSection,
    memories: u32,
    /// The number of parameters of each type, and the type of each defined function.
    parameters: Vec<u32>,
    function_types: Vec<u32>,
    original_hints: HashMap<u32, Vec<BranchHint>>,
    original_data: Vec<Data<'a>>,
    original_start: Option<u32>,
}

impl<'a> Lodger<'a> {
    fn read(&mut self, payload: Payload<'a>) -> Result<()> {
        let relocation = &mut self.relocation;
        let out = &mut self.sections;
        match payload {
            Payload::TypeSection(types) => {
                for ty in types.clone().into_iter_err_on_gc_types() {
                    out.parameters.push(ty?.params().len() as u32);
                }
                relocation.parse_type_section(&mut out.types, types)?;
            }
            Payload::ImportSection(imports) => {
                for (position, import) in imports.into_imports().enumerate() {
                    match import?.ty {
                        TypeRef::Memory(_) => out.memories += 1,
                        ty => {
                            relocation.imported_functions +=
                                u32::from(matches!(ty, TypeRef::Func(_)));
                            let ty = relocation.entity_type(ty)?;
                            out.imports.import("", &position.to_string(), ty);
                        }
                    }
                }
            }
            Payload::FunctionSection(types) => {
                out.function_types = types.clone().into_iter().flatten().collect();
                relocation.parse_function_section(&mut out.functions, types)?;
            }
            // The rewrite has put the control block last.
            Payload::MemorySection(own) => {
                relocation.control_memory = out.memories + own.count() - 1
            }
            Payload::TableSection(all) => relocation.parse_table_section(&mut out.tables, all)?,
            Payload::GlobalSection(all) => {
                relocation.parse_global_section(&mut out.globals, all)?
            }
            Payload::ExportSection(all) => {
                relocation.parse_export_section(&mut out.exports, all)?
            }
            Payload::ElementSection(all) => {
                relocation.parse_element_section(&mut out.elements, all)?
            }
            Payload::StartSection { func, .. } => out.original_start = Some(func),
            Payload::DataSection(segments) => {
                out.original_data = segments.into_iter().collect::<wasmparser::Result<_>>()?;
            }
            Payload::CustomSection(custom) => {
                if let KnownCustom::BranchHints(functions) = custom.as_known() {
                    for function in functions {
                        let function = function?;
                        let hints = function.hints.into_iter().flatten().collect();
                        out.original_hints.insert(function.func, hints);
                    }
                }
            }
            Payload::CodeSectionEntry(body) => self.add_function(&body)?,
            _ => {}
        }
        Ok(())
    }

    fn add_function(&mut self, original: &FunctionBody) -> Result<()> {
        let relocation = &mut self.relocation;
        let out = &mut self.sections;
        let index = relocation.imported_functions + out.code.len();
        let parameters = out.parameters[out.function_types[out.code.len() as usize] as usize];
        let mut locals = Vec::new();
        for group in original.get_locals_reader()? {
            let (count, ty) = group?;
            locals.push((count, relocation.val_type(ty)?));
        }
        let hints = out.original_hints.remove(&index).unwrap_or_default();
        let mut hints = hints.iter().peekable();
        let mut body = Body::new(relocation, parameters, &locals);
        let bytes = original.as_bytes();
        let base = original.range().start;
        let mut ops = original.get_operators_reader()?;
        while !ops.eof() {
            let (op, start) = ops.read_with_offset()?;
            if let Some(hint) = hints.next_if(|hint| hint.func_offset as usize == start - base) {
                body.hint(hint.taken);
            }
            body.add(op, &bytes[start - base..ops.original_position() - base])?;
        }
        let (function, hints) = body.finish();
        out.code.function(&function);
        out.hints
            .function_hints(relocation.function_index(index)?, hints);
        Ok(())
    }

    /// The engine would put active data at the host's addresses, so a start function copies it.
    fn add_start(&mut self) -> Result<u32> {
        let relocation = &mut self.relocation;
        let out = &mut self.sections;
        let index = relocation.function_index(relocation.imported_functions + out.code.len())?;
        let mut body = Body::new(relocation, 0, &[]);
        for (data_index, segment) in (0..).zip(&out.original_data) {
            let DataKind::Active {
                memory_index: mem,
                offset_expr,
            } = &segment.kind
            else {
                continue;
            };
            let mut offset = offset_expr.get_binary_reader();
            body.copy(offset.read_bytes(offset.bytes_remaining() - 1)?);
            body.code()
                .i32_const(0)
                .i32_const(segment.data.len() as i32);
            body.add(
                Op::MemoryInit {
                    data_index,
                    mem: *mem,
                },
                &[],
            )?;
            body.code().data_drop(data_index);
        }
        if let Some(function_index) = out.original_start {
            body.add(Op::Call { function_index }, &[])?;
        }
        body.add(Op::End, &[])?;
        out.code.function(&body.finish().0);
        out.functions.function(out.types.len());
        out.types.ty().function([], []);
        Ok(index)
    }

    fn finish(mut self) -> Result<Vec<u8>> {
        let function_index = self.add_start()?;
        let mut out = self.sections;
        out.imports
            .import("host", "memory", host_memory(self.relocation.desk));
        for (name, (parameters, results)) in ["grow-memory", "grow-table"]
            .into_iter()
            .zip(growth_types())
        {
            out.imports
                .import("host", name, EntityType::Function(out.types.len()));
            out.types.ty().function(parameters, results);
        }
        let mut data = DataSection::new();
        for segment in &out.original_data {
            data.passive(segment.data.iter().copied());
        }
        let mut module = Module::new();
        module.section(&out.types).section(&out.imports);
        module.section(&out.functions).section(&out.tables);
        module.section(&out.globals).section(&out.exports);
        module.section(&StartSection { function_index });
        module.section(&out.elements);
        module.section(&DataCountSection { count: data.len() });
        module.section(&out.hints).section(&out.code).section(&data);
        Ok(module.finish())
    }
}
