//! Makes Lua's errors unwind, in a sandbox that has neither exceptions nor `longjmp`.
//!
//! The runtime's `unwind_raise` sets a global. This pass follows each call that may lead there with
//! a check of that global, and a return if it is set. `unwind_guard`, which clears it, gets none.
//! Nor does what is linked after that: the C library and physics, which never call Lua.

use std::collections::BTreeSet;

use wasm_encoder::{CodeSection, InstructionSink, Module, RawSection};
use wasmparser::{FuncType, FunctionBody, Operator, Parser, Payload, Result, TypeRef, ValType};

const RAISE: &str = "unwind_raise";
const GUARD: &str = "unwind_guard";

/// A call, and the offset in the module of what follows it.
struct Call {
    /// `None` for an indirect call.
    callee: Option<u32>,
    end: usize,
}

struct Function<'a> {
    index: u32,
    body: FunctionBody<'a>,
    result: Option<ValType>,
    calls: Vec<Call>,
}

#[derive(Default)]
struct Code<'a> {
    functions: Vec<Function<'a>>,
    raise: u32,
    guard: u32,
    /// The global that says whether an error is on its way.
    flag: u32,
}

/// The runtime's module, with the checks added.
pub fn add_checks(module: &[u8]) -> Result<Vec<u8>> {
    let code = Code::read(module)?;
    let raising = code.raising();
    let mut checked = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Payload::CodeSectionStart { .. } = payload {
            let mut section = CodeSection::new();
            for function in &code.functions {
                section.raw(&code.with_checks(module, function, &raising));
            }
            checked.section(&section);
        } else if let Some((id, range)) = payload.as_section() {
            let data = &module[range];
            checked.section(&RawSection { id, data });
        }
    }
    Ok(checked.finish())
}

impl Call {
    fn may_raise(&self, raising: &BTreeSet<u32>) -> bool {
        self.callee.is_none_or(|callee| raising.contains(&callee))
    }
}

impl<'a> Code<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let mut code = Self::default();
        let mut types: Vec<FuncType> = Vec::new();
        let mut own_types: Vec<u32> = Vec::new();
        let mut imported = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::TypeSection(all) => {
                    types = all.into_iter_err_on_gc_types().collect::<Result<_>>()?;
                }
                Payload::ImportSection(all) => {
                    for import in all.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(all) => {
                    own_types = all.into_iter().collect::<Result<_>>()?
                }
                Payload::ExportSection(all) => {
                    for export in all {
                        let export = export?;
                        match export.name {
                            RAISE => code.raise = export.index,
                            GUARD => code.guard = export.index,
                            _ => {}
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let position = code.functions.len();
                    let results = types[own_types[position] as usize].results();
                    code.add(imported + position as u32, body, results.first().copied())?;
                }
                _ => {}
            }
        }
        Ok(code)
    }

    fn add(&mut self, index: u32, body: FunctionBody<'a>, result: Option<ValType>) -> Result<()> {
        let mut calls = Vec::new();
        let mut operators = body.get_operators_reader()?;
        while !operators.eof() {
            let callee = match operators.read()? {
                Operator::Call { function_index } => Some(function_index),
                Operator::CallIndirect { .. } => None,
                Operator::GlobalSet { global_index } if index == self.raise => {
                    self.flag = global_index;
                    continue;
                }
                _ => continue,
            };
            let end = operators.original_position();
            calls.push(Call { callee, end });
        }
        if index >= self.guard {
            calls.clear();
        }
        self.functions.push(Function {
            index,
            body,
            result,
            calls,
        });
        Ok(())
    }

    /// The functions that may return with the flag set.
    fn raising(&self) -> BTreeSet<u32> {
        let mut raising = BTreeSet::from([self.raise]);
        loop {
            let known = raising.len();
            for function in &self.functions {
                if function.calls.iter().any(|call| call.may_raise(&raising)) {
                    raising.insert(function.index);
                }
            }
            if raising.len() == known {
                return raising;
            }
        }
    }

    fn with_checks(&self, module: &[u8], function: &Function, raising: &BTreeSet<u32>) -> Vec<u8> {
        let range = function.body.range();
        let mut body = Vec::new();
        let mut copied = range.start;
        for call in function.calls.iter().filter(|call| call.may_raise(raising)) {
            body.extend(&module[copied..call.end]);
            copied = call.end;
            let mut check = InstructionSink::new(&mut body);
            check.global_get(self.flag);
            check.if_(wasm_encoder::BlockType::Empty);
            // The caller returns too, without looking at the result.
            match function.result {
                Some(ValType::I64) => check.i64_const(0),
                Some(ValType::F32) => check.f32_const(0.0.into()),
                Some(ValType::F64) => check.f64_const(0.0.into()),
                Some(_) => check.i32_const(0),
                None => &mut check,
            };
            check.return_().end();
        }
        body.extend(&module[copied..range.end]);
        body
    }
}
