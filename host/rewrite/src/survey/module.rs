//! The declarations of one core module, read before it is validated.

use std::collections::HashMap;

use wasmparser::{
    CompositeInnerType, ConstExpr, DataKind, Element, ElementItems, ElementKind, ExternalKind,
    FuncType, GlobalType, MemoryType, Operator, Payload, TypeRef, ValType,
};

use crate::refusal::Problem;

/// The most parameters, or results, of one function type.
const WIDEST_SIGNATURE: usize = 100;
/// The most types, imports, globals and segments of one module together. Cranelift tells apart
/// 2¹⁶ kinds of memory access in a function, and each of these may add a few.
const MOST_DECLARATIONS: usize = 16_000;
/// No valid module has more functions or exports, so reading stops there.
const MOST_ITEMS: usize = 1_000_000;

/// The compile costs of declarations. `docs/spec/fuel.md` publishes them.
const TYPE_COST: u64 = 20;
const IMPORT_OR_EXPORT_COST: u64 = 2;
const GLOBAL_COST: u64 = 4;
const SEGMENT_COST: u64 = 20;
const COMPILED_ELEMENT_COST: u64 = 12;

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
    /// The compile cost of the function in which the engine sets up its globals and segments.
    pub setup_cost: u64,
    /// The compile cost of its other declarations.
    pub declaration_cost: u64,
    declarations: usize,
    /// The size of every table, imports first; an imported one's is not known.
    table_sizes: Vec<Option<u64>>,
    /// From the first element segment that the engine cannot lay out ahead, all become code.
    compiles_elements: bool,
}

impl<'a> ModuleSurvey<'a> {
    pub fn read(&mut self, payload: Payload<'a>) -> wasmparser::Result<()> {
        self.declarations += match &payload {
            Payload::TypeSection(types) => types.count(),
            Payload::ImportSection(imports) => imports.count(),
            Payload::GlobalSection(globals) => globals.count(),
            Payload::ElementSection(segments) => segments.count(),
            Payload::DataSection(segments) => segments.count(),
            _ => 0,
        } as usize;
        if self.declarations > MOST_DECLARATIONS {
            return Ok(());
        }
        match payload {
            Payload::TypeSection(groups) => {
                for group in groups {
                    self.types.extend(group?.into_types().map(
                        |ty| match ty.composite_type.inner {
                            CompositeInnerType::Func(ty) => ty,
                            _ => FuncType::new([], []),
                        },
                    ));
                    self.types.truncate(MOST_DECLARATIONS);
                }
                let cost =
                    |ty: &FuncType| TYPE_COST + (ty.params().len() + ty.results().len()) as u64;
                self.declaration_cost += self.types.iter().map(cost).sum::<u64>();
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports().take(MOST_ITEMS) {
                    self.declaration_cost += IMPORT_OR_EXPORT_COST;
                    self.read_import(import?);
                }
            }
            Payload::FunctionSection(functions) => {
                for ty in functions.into_iter().take(MOST_ITEMS) {
                    self.function_types.push(ty?);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables.into_iter().take(MOST_DECLARATIONS) {
                    let size = table?.ty.initial;
                    self.table_elements = self.table_elements.saturating_add(size);
                    self.table_sizes.push(Some(size));
                }
            }
            Payload::MemorySection(memories) => {
                self.memories = memories
                    .into_iter()
                    .take(MOST_DECLARATIONS)
                    .collect::<Result<_, _>>()?;
            }
            Payload::GlobalSection(globals) => {
                for global in globals {
                    let global = global?;
                    self.setup_cost += GLOBAL_COST + expression_cost(&global.init_expr);
                    self.globals.push(global.ty);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports.into_iter().take(MOST_ITEMS) {
                    self.declaration_cost += IMPORT_OR_EXPORT_COST;
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.function_exports.insert(export.name, export.index);
                    }
                }
            }
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let kind = segment?.kind;
                    if let DataKind::Active { offset_expr, .. } = &kind {
                        self.setup_cost += SEGMENT_COST + expression_cost(offset_expr);
                    }
                    self.passive_data.push(matches!(kind, DataKind::Passive));
                }
            }
            Payload::ElementSection(segments) => {
                for segment in segments {
                    self.read_elements(segment?)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_elements(&mut self, segment: Element) -> wasmparser::Result<()> {
        let (count, expression_bytes) = match &segment.items {
            ElementItems::Functions(functions) => (u64::from(functions.count()), 0),
            ElementItems::Expressions(_, items) => {
                (items.count().into(), items.range().len() as u64)
            }
        };
        let compiled = match segment.kind {
            ElementKind::Declared => false,
            ElementKind::Passive => true,
            ElementKind::Active {
                table_index,
                offset_expr,
            } => {
                self.setup_cost += expression_cost(&offset_expr);
                let size = self.table_sizes.get(table_index.unwrap_or(0) as usize);
                let mut ops = offset_expr.get_operators_reader();
                let fits = match (ops.read()?, ops.is_end_then_eof(), size) {
                    (Operator::I32Const { value }, true, Some(&Some(size))) => {
                        u64::from(value as u32) + count <= size.min(1 << 20)
                    }
                    _ => false,
                };
                self.compiles_elements |= !fits || expression_bytes > 0;
                self.compiles_elements
            }
        };
        self.setup_cost += SEGMENT_COST;
        if compiled {
            self.setup_cost += count * COMPILED_ELEMENT_COST + expression_bytes;
        }
        self.declaration_cost += count;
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
            TypeRef::Table(_) => self.table_sizes.push(None),
            TypeRef::Tag(_) => {}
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

    pub fn size_problem(&self) -> Option<Problem> {
        if self.declarations > MOST_DECLARATIONS {
            return Some(Problem::new(
                format!(
                    "a module has more than {MOST_DECLARATIONS} types, imports, globals and segments"
                ),
                "have the linker merge its segments, and keep variables in memory",
            ));
        }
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

fn expression_cost(expression: &ConstExpr) -> u64 {
    expression.get_binary_reader().bytes_remaining() as u64
}
