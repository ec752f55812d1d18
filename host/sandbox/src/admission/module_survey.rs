//! The declarations of one core module, read before it is validated.

use std::collections::HashMap;

use wasmparser::{
    CompositeInnerType, DataKind, ExternalKind, FuncType, GlobalType, MemoryType, Payload, TypeRef,
    ValType,
};

use super::Problem;

/// The most parameters, or results, of one function type.
const WIDEST_SIGNATURE: usize = 100;

/// What admission and the rewrite need to know of a core module.
#[derive(Default)]
pub struct ModuleSurvey<'a> {
    pub types: Vec<FuncType>,
    /// The type of every function, imports first.
    pub function_types: Vec<u32>,
    pub function_imports: Vec<(&'a str, &'a str)>,
    pub function_exports: HashMap<&'a str, u32>,
    /// Every global, imports first.
    pub globals: Vec<GlobalType>,
    pub imported_globals: usize,
    pub imported_memories: usize,
    /// The memories that it defines.
    pub memories: Vec<MemoryType>,
    pub table_elements: u64,
    /// For each data segment, whether it is passive.
    pub passive_data: Vec<bool>,
    pub start: Option<u32>,
    pub instantiated: bool,
    /// The exports that the canonical ABI calls for room to write in.
    pub reallocs: Vec<&'a str>,
    /// The imported functions through which the host may write a result to memory.
    pub writing_imports: Vec<u32>,
}

impl<'a> ModuleSurvey<'a> {
    pub fn read(&mut self, payload: Payload<'a>) -> wasmparser::Result<()> {
        match payload {
            Payload::TypeSection(groups) => {
                for group in groups {
                    self.types.extend(group?.into_types().map(
                        |ty| match ty.composite_type.inner {
                            CompositeInnerType::Func(ty) => ty,
                            _ => FuncType::new([], []),
                        },
                    ));
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.read_import(import?);
                }
            }
            Payload::FunctionSection(functions) => {
                for ty in functions {
                    self.function_types.push(ty?);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables {
                    self.table_elements = self.table_elements.saturating_add(table?.ty.initial);
                }
            }
            Payload::MemorySection(memories) => {
                self.memories = memories.into_iter().collect::<Result<_, _>>()?;
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    self.globals.push(global?.ty);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.function_exports.insert(export.name, export.index);
                    }
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::DataSection(segments) => {
                for segment in segments {
                    self.passive_data
                        .push(matches!(segment?.kind, DataKind::Passive));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_import(&mut self, import: wasmparser::Import<'a>) {
        match import.ty {
            TypeRef::Func(ty) | TypeRef::FuncExact(ty) => {
                self.function_types.push(ty);
                self.function_imports.push((import.module, import.name));
            }
            TypeRef::Global(ty) => {
                self.globals.push(ty);
                self.imported_globals += 1;
            }
            TypeRef::Memory(_) => self.imported_memories += 1,
            TypeRef::Table(_) | TypeRef::Tag(_) => {}
        }
    }

    pub fn function_type(&self, function: u32) -> Option<&FuncType> {
        self.types
            .get(*self.function_types.get(function as usize)? as usize)
    }

    /// Whether a function has the shape of an import that returns through a pointer.
    pub fn may_take_result_pointer(&self, function: u32) -> bool {
        self.function_type(function)
            .is_some_and(|ty| ty.results().is_empty() && ty.params().last() == Some(&ValType::I32))
    }

    pub fn defined_functions(&self) -> usize {
        self.function_types.len() - self.function_imports.len()
    }

    /// How many slots of the control block its own state takes.
    pub fn slots(&self) -> usize {
        let globals = self.globals[self.imported_globals..]
            .iter()
            .filter(|ty| ty.mutable);
        globals.count() + self.passive_data.iter().filter(|&&passive| passive).count()
    }

    pub fn has_mutable_reference(&self) -> bool {
        self.globals
            .iter()
            .any(|ty| ty.mutable && ty.content_type.is_reference_type())
    }

    pub fn signature_problem(&self) -> Option<Problem> {
        let width = |ty: &FuncType| ty.params().len().max(ty.results().len());
        self.types
            .iter()
            .any(|ty| width(ty) > WIDEST_SIGNATURE)
            .then(|| {
                Problem::new(
                    format!(
                        "a function type has more than {WIDEST_SIGNATURE} parameters or results"
                    ),
                    "pass the values through memory",
                )
            })
    }
}
