//! Modules from wasm-smith, against the same modules unrewritten.

use std::collections::VecDeque;
use std::convert::Infallible;

use arbitrary::Unstructured;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, Function, Ieee32, Ieee64, Instruction, MemArg, Module, ValType};
use wasm_smith::{Config, InstructionKind as Kind, InstructionKinds, MemoryOffsetChoices};
use wasmparser::{FunctionBody, Operator as Op, Parser, ValidPayload, Validator};

use crate::bridge::Bridge;
use crate::operands::{Lane, troublesome_word};
use crate::reference::{Reached, compare, near_page_end};
use vitrine_testing::{Seeded, cases};

fn config(random: &mut Seeded) -> Config {
    let mut kinds = vec![
        Kind::Numeric,
        Kind::Variable,
        Kind::Memory,
        Kind::Parametric,
    ];
    kinds.extend(random.pick(&[
        &[Kind::Control, Kind::Vector][..],
        &[Kind::Control],
        &[Kind::Vector],
    ]));
    Config {
        allowed_instructions: InstructionKinds::new(&kinds),
        disallow_traps: random.below(4) > 0,
        allow_start_export: random.below(4) == 0,
        export_everything: true,
        max_imports: 0,
        min_types: 3,
        max_types: 6,
        min_funcs: 4,
        max_funcs: 6,
        min_globals: 2,
        max_globals: 8,
        max_instructions: 300,
        min_memories: 1,
        max_memory32_bytes: 2 << 16,
        memory_max_size_required: true,
        memory_offset_choices: MemoryOffsetChoices(1, 0, 0),
        max_data_segments: 4,
        max_element_segments: 3,
        max_table_elements: 20,
        max_type_size: 100_000,
        exceptions_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        reference_types_enabled: false,
        relaxed_simd_enabled: false,
        threads_enabled: false,
        ..Config::default()
    }
}

/// Left alone, wasm-smith seldom makes a NaN or an address in bounds.
struct MoreFloats {
    random: Seeded,
    bodies: VecDeque<BodyTypes>,
}

/// A function's number of locals, and the type on top of its stack after each instruction.
type BodyTypes = (u32, Vec<Option<wasmparser::ValType>>);

fn body_types(module: &[u8]) -> wasmparser::Result<VecDeque<BodyTypes>> {
    let (mut validator, mut bodies) = (Validator::new(), VecDeque::new());
    for payload in Parser::new(0).parse_all(module) {
        let ValidPayload::Func(function, body) = validator.payload(&payload?)? else {
            continue;
        };
        let mut function = function.into_validator(Default::default());
        function.read_locals(&mut body.get_binary_reader())?;
        let mut tops = Vec::new();
        for op in body.get_operators_reader()? {
            function.op(body.range().end, &op?)?;
            let height = function.operand_stack_height() as usize;
            let own = function
                .get_control_frame(0)
                .is_some_and(|frame| height > frame.height);
            tops.push(function.get_operand_type(0).flatten().filter(|_| own));
        }
        bodies.push_back((function.len_locals(), tops));
    }
    Ok(bodies)
}

impl Reencode for MoreFloats {
    type Error = Infallible;

    fn mem_arg(&mut self, mut memarg: wasmparser::MemArg) -> Result<MemArg, reencode::Error> {
        memarg.offset %= 5000;
        reencode::utils::mem_arg(self, memarg)
    }

    fn memory_type(
        &mut self,
        mut ty: wasmparser::MemoryType,
    ) -> Result<wasm_encoder::MemoryType, reencode::Error> {
        (ty.initial, ty.maximum) = (ty.initial.max(1), Some(3));
        Ok(reencode::utils::memory_type(self, ty))
    }

    /// Follows some floats with arithmetic, and some with a store, through three added locals.
    fn parse_function_body(
        &mut self,
        code: &mut CodeSection,
        body: FunctionBody,
    ) -> Result<(), reencode::Error> {
        let (first_added, pushed) = self.bodies.pop_front().unwrap();
        let mut locals = Vec::new();
        for group in body.get_locals_reader()? {
            let (count, ty) = group?;
            locals.push((count, self.val_type(ty)?));
        }
        locals.extend([ValType::F32, ValType::F64, ValType::V128].map(|ty| (1, ty)));
        let mut function = Function::new(locals);
        for (op, pushed) in body.get_operators_reader()?.into_iter().zip(pushed) {
            use {Instruction as I, wasmparser::ValType as Type};
            function.instruction(&self.instruction(op?)?);
            let offset = self.random.below(300) as u64;
            let place = MemArg {
                offset,
                align: 0,
                memory_index: 0,
            };
            let (local, arithmetic, store) = match pushed {
                Some(Type::F32) => (first_added, I::F32Mul, I::F32Store(place)),
                Some(Type::F64) => (first_added + 1, I::F64Sub, I::F64Store(place)),
                Some(Type::V128) => (first_added + 2, I::F32x4Add, I::V128Store(place)),
                _ => continue,
            };
            let address = I::I32Const(near_page_end(&mut self.random) as i32);
            let added = match self.random.below(6) {
                0 => vec![I::LocalTee(local), address, I::LocalGet(local), store],
                1 | 2 => vec![I::LocalGet(local), arithmetic, I::LocalTee(local)],
                _ => Vec::new(),
            };
            for instruction in &added {
                function.instruction(instruction);
            }
        }
        code.function(&function);
        Ok(())
    }

    fn instruction<'a>(&mut self, op: Op<'a>) -> Result<Instruction<'a>, reencode::Error> {
        use Instruction as I;
        let random = &mut self.random;
        let name = format!("{op:?}");
        let is_vector_with = |words: &[&str]| {
            ["I8x16", "I16x8"]
                .iter()
                .any(|shape| name.starts_with(shape))
                && words.iter().any(|word| name[5..].starts_with(word))
        };
        Ok(match op {
            Op::F32Const { .. } => I::F32Const(Ieee32::new(Lane::F32.troublesome(random) as u32)),
            Op::F64Const { .. } => I::F64Const(Ieee64::new(Lane::F64.troublesome(random))),
            Op::V128Const { .. } => I::V128Const(
                i128::from(troublesome_word(random)) << 64 | i128::from(troublesome_word(random)),
            ),
            Op::I32TruncF32S | Op::I32TruncF32U if random.below(16) > 0 => I::I32TruncSatF32S,
            Op::I32TruncF64S | Op::I32TruncF64U if random.below(16) > 0 => I::I32TruncSatF64U,
            Op::I64TruncF32S | Op::I64TruncF32U if random.below(16) > 0 => I::I64TruncSatF32U,
            Op::I64TruncF64S | Op::I64TruncF64U if random.below(16) > 0 => I::I64TruncSatF64S,
            // Small constants keep loops finite.
            Op::I32Const { value } if value.unsigned_abs() > 1 << 16 => {
                I::I32Const(near_page_end(random) as i32)
            }
            _ if is_vector_with(&["Add", "Sub", "Min", "Max", "ExtMul", "Narrow"]) => {
                [I::F32x4Add, I::F64x2Mul, I::F32x4Div, I::F64x2Min][random.below(4)].clone()
            }
            _ if is_vector_with(&["Extend", "ExtAdd", "Abs", "Neg"]) => {
                [I::F32x4Sqrt, I::F64x2Sqrt][random.below(2)].clone()
            }
            _ => reencode::utils::instruction(self, op)?,
        })
    }
}

fn generate(seed: u64) -> Vec<u8> {
    let mut random = Seeded(seed);
    let entropy: Vec<u8> = (0..4000)
        .flat_map(|_| random.bits().to_le_bytes())
        .collect();
    let mut module =
        wasm_smith::Module::new(config(&mut random), &mut Unstructured::new(&entropy)).unwrap();
    module.ensure_termination(200).unwrap();
    let mut out = Module::new();
    let module = module.to_bytes();
    let bodies = body_types(&module).unwrap();
    MoreFloats { random, bodies }
        .parse_core_module(&mut out, Parser::new(0), &module)
        .unwrap();
    out.finish()
}

#[test]
fn generated_modules_behave_as_they_do_unrewritten() {
    let (modules, mut reached) = (cases(120), Reached::default());
    for seed in 0..modules {
        compare(&Bridge::new(&generate(seed)), seed, 2, &mut reached);
    }
    println!("{reached:?}");
    assert!(
        reached.returns > 4 * modules && reached.traps > modules / 2,
        "{reached:?}"
    );
    assert!(
        reached.needed_fixes > modules / 4 && reached.wrote_memory > modules / 2,
        "{reached:?}"
    );
}
