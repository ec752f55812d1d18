//! Validates every function and, in the same pass, learns what the rewrite needs.

use std::collections::BTreeSet;

use wasmparser::{
    FuncValidator, FuncValidatorAllocations, FunctionBody, Operator as Op, OperatorsReader, Parser,
    ValidPayload, Validator, ValidatorResources, WasmFeatures,
};

use super::compile_cost::CompileCost;
use super::fuel_table;
use super::value_flow::{Addition, ValueFlow};
use crate::limits::SandboxLimits;

/// What the rewrite needs to know before it writes a function's first instruction.
pub struct FunctionAnalysis {
    /// Parameters included.
    pub locals: u32,
    pub frame_size: u32,
    /// Its compile cost.
    pub cost: u64,
    /// It calls nothing, so nothing reads the depth that it adds.
    pub is_leaf: bool,
    pub additions: Vec<(u32, Addition)>,
    /// The most targets of one `br_table`, without its default.
    pub longest_branch_table: u32,
}

/// All functions of a component. Past a limit on cost, the rest are left out.
#[derive(Default)]
pub struct Analysed {
    pub functions: Vec<FunctionAnalysis>,
    pub features: Vec<String>,
    pub function_cost: u64,
    pub compile_cost: u64,
}

pub fn analyse(
    code: &[u8],
    allowed: WasmFeatures,
    limits: &SandboxLimits,
) -> wasmparser::Result<Analysed> {
    let mut analysed = Analysed::default();
    let mut features = BTreeSet::new();
    let mut validator = Validator::new_with_features(allowed);
    let mut allocations = FuncValidatorAllocations::default();
    for payload in Parser::new(0).parse_all(code) {
        let ValidPayload::Func(function, body) = validator.payload(&payload?)? else {
            continue;
        };
        let mut function = function.into_validator(allocations);
        let analysis = analyse_function(&mut function, &body, limits, &mut features)?;
        let cost = analysis.cost;
        allocations = function.into_allocations();
        analysed.functions.push(analysis);
        analysed.function_cost = analysed.function_cost.max(cost);
        analysed.compile_cost += cost;
        if cost > limits.function_cost || analysed.compile_cost > limits.compile_cost {
            break;
        }
    }
    analysed.features = features
        .into_iter()
        .map(|name| name.replace('_', "-"))
        .collect();
    Ok(analysed)
}

fn analyse_function(
    validator: &mut FuncValidator<ValidatorResources>,
    body: &FunctionBody,
    limits: &SandboxLimits,
    features: &mut BTreeSet<&'static str>,
) -> wasmparser::Result<FunctionAnalysis> {
    let mut reader = body.get_binary_reader();
    reader.set_features(*validator.features());
    validator.read_locals(&mut reader)?;
    let mut ops = OperatorsReader::new(reader);
    let locals = validator.len_locals();
    let mut flow = ValueFlow::new(locals);
    let mut cost = CompileCost::new(locals);
    let (mut index, mut tallest, mut computed) = (0, 0, 0);
    let (mut is_leaf, mut longest_branch_table) = (true, 0);
    while !ops.eof() && cost.total() <= limits.function_cost {
        let (op, offset) = ops.read_with_offset()?;
        let arity = op.operator_arity(&*validator).unwrap_or_default();
        validator.op(offset, &op)?;
        flow.step(index, &op, arity);
        index += 1;
        features.extend(proposal(&op));
        cost.step(&op, arity, validator.operand_stack_height());
        if let Op::BrTable { targets } = &op {
            longest_branch_table = longest_branch_table.max(targets.len());
        }
        tallest = tallest.max(validator.operand_stack_height());
        if !matches!(op, Op::LocalGet { .. } | Op::LocalTee { .. }) {
            computed += u64::from(arity.1);
        }
        is_leaf &= !matches!(op, Op::Call { .. } | Op::CallIndirect { .. });
    }
    if cost.total() <= limits.function_cost {
        ops.finish()?;
    }
    let additions = flow.finish();
    additions
        .iter()
        .for_each(|&(_, addition)| cost.add(addition));
    let frame_size = fuel_table::frame_size(locals.into(), tallest.into(), computed);
    let frame_size = frame_size.min(2 * SandboxLimits::MAX_DEPTH) as u32;
    Ok(FunctionAnalysis {
        locals,
        frame_size,
        cost: cost.total(),
        is_leaf,
        additions,
        longest_branch_table,
    })
}

/// The proposal that brought an instruction, unless version 1.0 had it.
fn proposal(op: &Op) -> Option<&'static str> {
    macro_rules! name_of_proposal {
        ($(@$proposal:ident $op:ident $({ $($field:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            match op {
                $(Op::$op { .. } => stringify!($proposal),)*
                _ => "unknown",
            }
        };
    }
    Some(wasmparser::for_each_operator!(name_of_proposal)).filter(|&name| name != "mvp")
}
