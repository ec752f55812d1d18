//! Rewrites the sections of one core module.

use std::collections::HashMap;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, BranchHints, CodeSection, ConstExpr, DataCountSection, ElementSection, Elements,
    ExportKind, ExportSection, FunctionSection, GlobalSection, GlobalType, ImportSection,
    MemorySection, MemoryType, Module, RawSection, SectionId, StartSection, TableSection,
    TypeSection, ValType,
};
use wasmparser::{ExternalKind, FunctionBody, Global, Parser, Payload};

use super::helpers::Helper;
use super::{FunctionAnalysis, Result, function};
use crate::layout::{CONTROL_PAGES, GROW_EXPORT, SLOT_BYTES, SLOTS};
use crate::source_lines::{self, Origins};
use crate::survey::ModuleSurvey;

/// What a mutable global becomes: the address of its slot. Modules that share it share that.
const SLOT_ADDRESS: GlobalType = GlobalType {
    val_type: ValType::I32,
    mutable: false,
    shared: false,
};

pub struct ModuleRewriter<'a> {
    pub survey: &'a ModuleSurvey<'a>,
    pub has_dwarf: bool,
    control_maximum: u64,
    helpers: Vec<Helper>,
    import_wrappers: HashMap<u32, u32>,
    realloc_wrappers: HashMap<&'a str, u32>,
    /// The slot of each defined global and each data segment that has one.
    global_slots: Vec<Option<usize>>,
    data_slots: Vec<Option<usize>>,
}

/// A module after the rewrite.
pub struct Rewritten {
    pub module: Vec<u8>,
    /// Those of each body, if the module has DWARF.
    origins: Option<Vec<Vec<(u32, u32)>>>,
}

impl Rewritten {
    /// Adds its origins, given where the new module and the old one start in their components.
    pub fn add_origins(&self, start: usize, old_start: usize, all: &mut Origins) -> Result<()> {
        let Some(mut bodies) = self.origins.as_deref().map(<[_]>::iter) else {
            return Ok(());
        };
        for payload in Parser::new(start as u64).parse_all(&self.module) {
            if let Payload::CodeSectionEntry(body) = payload? {
                for &(new, old) in bodies.next().into_iter().flatten() {
                    all.push(
                        body.range().start + new as usize,
                        Some(old_start + old as usize),
                    );
                }
                all.push(body.range().end, None);
            }
        }
        Ok(())
    }
}

/// The sections of the new module, filled in any order.
#[derive(Default)]
struct Sections<'a> {
    types: TypeSection,
    imports: ImportSection,
    functions: FunctionSection,
    tables: TableSection,
    memories: MemorySection,
    globals: GlobalSection,
    exports: ExportSection,
    elements: ElementSection,
    data_count: Option<u32>,
    hints: BranchHints,
    code: CodeSection,
    origins: Vec<Vec<(u32, u32)>>,
    /// The data and the names. Other custom sections point into code that has moved.
    copied: Vec<RawSection<'a>>,
    original_globals: Vec<Global<'a>>,
    original_bodies: Vec<FunctionBody<'a>>,
}

impl<'a> ModuleRewriter<'a> {
    pub fn new(survey: &'a ModuleSurvey<'a>, first_slot: usize, control_maximum: u64) -> Self {
        let mut addresses = (first_slot..).map(|slot| SLOTS + slot * SLOT_BYTES);
        let mut slot_if = |needed: bool| if needed { addresses.next() } else { None };
        let defined = &survey.globals[survey.imported_globals..];
        let mut rewriter = Self {
            survey,
            has_dwarf: false,
            control_maximum,
            helpers: Vec::new(),
            import_wrappers: HashMap::new(),
            realloc_wrappers: HashMap::new(),
            global_slots: defined
                .iter()
                .map(|global| slot_if(global.mutable))
                .collect(),
            data_slots: survey
                .passive_data
                .iter()
                .map(|&passive| slot_if(passive))
                .collect(),
        };
        for &import in &survey.writing_imports {
            let wrapper = rewriter.add_helper(Helper::WritingImport(import));
            rewriter.import_wrappers.insert(import, wrapper);
        }
        for &name in &survey.reallocs {
            if !rewriter.realloc_wrappers.contains_key(name) {
                let wrapper = rewriter.add_helper(Helper::Realloc(survey.function_exports[name]));
                rewriter.realloc_wrappers.insert(name, wrapper);
            }
        }
        rewriter
    }

    pub fn control_memory(&self) -> u32 {
        (self.survey.imported_memories + self.survey.memories.len()) as u32
    }

    pub fn redirect(&self, function: u32) -> u32 {
        self.import_wrappers
            .get(&function)
            .copied()
            .unwrap_or(function)
    }

    pub fn mutable_global(&self, global: u32) -> Option<wasmparser::ValType> {
        let ty = self.survey.globals[global as usize];
        ty.mutable.then_some(ty.content_type)
    }

    pub fn dropped_flag(&self, segment: u32) -> Option<usize> {
        self.data_slots[segment as usize]
    }

    pub fn rewrite(mut self, module: &'a [u8], analyses: &[FunctionAnalysis]) -> Result<Rewritten> {
        self.has_dwarf = source_lines::has_dwarf(module);
        let mut sections = Sections::default();
        for payload in Parser::new(0).parse_all(module) {
            self.read(payload?, module, &mut sections)?;
        }
        // Code may name a function only if something outside code does, as these exports did.
        for &helper in &self.helpers {
            if let Helper::Realloc(function) = helper {
                sections
                    .elements
                    .declared(Elements::Functions([function][..].into()));
            }
        }
        let mut start = self.survey.start;
        if self.global_slots.iter().any(Option::is_some) {
            start = Some(self.add_helper(Helper::Start));
        }
        if !self.survey.memories.is_empty() {
            sections
                .exports
                .export(GROW_EXPORT, ExportKind::Func, self.add_helper(Helper::Grow));
        }
        sections.memories.memory(MemoryType {
            minimum: CONTROL_PAGES,
            maximum: Some(self.control_maximum),
            memory64: false,
            shared: false,
            page_size_log2: None,
        });
        self.write_code(&mut sections, analyses)?;
        Ok(Rewritten {
            module: sections.assemble(start),
            origins: self.has_dwarf.then_some(sections.origins),
        })
    }

    fn add_helper(&mut self, helper: Helper) -> u32 {
        self.helpers.push(helper);
        (self.survey.function_types.len() + self.helpers.len() - 1) as u32
    }

    fn read(
        &mut self,
        payload: Payload<'a>,
        module: &'a [u8],
        out: &mut Sections<'a>,
    ) -> Result<()> {
        match payload {
            Payload::TypeSection(types) => self.parse_type_section(&mut out.types, types)?,
            Payload::ImportSection(imports) => {
                self.parse_import_section(&mut out.imports, imports)?
            }
            Payload::FunctionSection(types) => {
                self.parse_function_section(&mut out.functions, types)?
            }
            Payload::TableSection(tables) => self.parse_table_section(&mut out.tables, tables)?,
            Payload::MemorySection(own) => self.parse_memory_section(&mut out.memories, own)?,
            Payload::ElementSection(all) => self.parse_element_section(&mut out.elements, all)?,
            Payload::GlobalSection(globals) => {
                for (index, global) in globals.into_iter().enumerate() {
                    let global = global?;
                    out.original_globals.push(global.clone());
                    match self.global_slots[index] {
                        Some(slot) => {
                            out.globals
                                .global(SLOT_ADDRESS, &ConstExpr::i32_const(slot as i32));
                        }
                        None => self.parse_global(&mut out.globals, global)?,
                    }
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    match self.realloc_wrappers.get(export.name) {
                        Some(&wrapper) if export.kind == ExternalKind::Func => {
                            out.exports.export(export.name, ExportKind::Func, wrapper);
                        }
                        _ => self.parse_export(&mut out.exports, export)?,
                    }
                }
            }
            Payload::DataCountSection { count, .. } => out.data_count = Some(count),
            Payload::CodeSectionEntry(body) => out.original_bodies.push(body),
            Payload::DataSection(data) => {
                out.copied.push(RawSection {
                    id: SectionId::Data as u8,
                    data: &module[data.range()],
                });
            }
            Payload::CustomSection(custom) if custom.name() == "name" => {
                let data = &module[custom.range()];
                out.copied.push(RawSection {
                    id: SectionId::Custom as u8,
                    data,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn write_code(&self, out: &mut Sections, analyses: &[FunctionAnalysis]) -> Result<()> {
        let survey = self.survey;
        let mut index = survey.function_imports.len() as u32;
        let mut bodies = Vec::new();
        let mut result_blocks: HashMap<u32, BlockType> = HashMap::new();
        let own_types = &survey.function_types[index as usize..];
        for ((body, analysis), &ty) in out.original_bodies.iter().zip(analyses).zip(own_types) {
            let results = match result_blocks.get(&ty) {
                Some(&known) => known,
                None => result_block(&survey.types[ty as usize], &mut out.types)?,
            };
            result_blocks.insert(ty, results);
            bodies.push(function::rewrite(self, body, analysis, results)?);
        }
        for &helper in &self.helpers {
            let ty = match helper {
                Helper::WritingImport(wrapped) | Helper::Realloc(wrapped) => {
                    survey.function_types[wrapped as usize]
                }
                Helper::Start => add_type(&mut out.types, &[], &[]),
                Helper::Grow => add_type(&mut out.types, &[ValType::I32], &[]),
            };
            out.functions.function(ty);
            bodies.push(helper.body(self, &out.original_globals)?);
        }
        for body in bodies {
            out.code.raw(&body.body);
            out.origins.push(body.origins);
            out.hints.function_hints(index, body.hints);
            index += 1;
        }
        Ok(())
    }
}

impl Reencode for ModuleRewriter<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32> {
        Ok(self.redirect(function))
    }

    fn global_type(&mut self, ty: wasmparser::GlobalType) -> Result<GlobalType> {
        if ty.mutable {
            Ok(SLOT_ADDRESS)
        } else {
            reencode::utils::global_type(self, ty)
        }
    }
}

impl Sections<'_> {
    fn assemble(&self, start: Option<u32>) -> Vec<u8> {
        let mut module = Module::new();
        module
            .section(&self.types)
            .section(&self.imports)
            .section(&self.functions);
        module
            .section(&self.tables)
            .section(&self.memories)
            .section(&self.globals);
        module.section(&self.exports);
        if let Some(function_index) = start {
            module.section(&StartSection { function_index });
        }
        module.section(&self.elements);
        if let Some(count) = self.data_count {
            module.section(&DataCountSection { count });
        }
        module.section(&self.hints).section(&self.code);
        for section in &self.copied {
            module.section(section);
        }
        module.finish()
    }
}

/// A block type with the results of `ty` and no parameters.
fn result_block(ty: &wasmparser::FuncType, types: &mut TypeSection) -> Result<BlockType> {
    let results = reencode::RoundtripReencoder.val_types(ty.results().to_vec())?;
    Ok(match results[..] {
        [] => BlockType::Empty,
        [only] => BlockType::Result(only),
        _ => BlockType::FunctionType(add_type(types, &[], &results)),
    })
}

fn add_type(types: &mut TypeSection, parameters: &[ValType], results: &[ValType]) -> u32 {
    types
        .ty()
        .function(parameters.iter().copied(), results.iter().copied());
    types.len() - 1
}
