//! Every float instruction that computes, against the softfloat.

use std::collections::BTreeMap;
use std::fmt::Write;

use vitrine_native::Backend;
use vitrine_runtime::engine::{Fault, Image, PAGE_BYTES};

use crate::bridge::{Bridge, Sandboxed};
use crate::operands::Lane;
use crate::softfloat::LaneOp;
use vitrine_testing::Seeded;

/// Lanes in one call. Pulley gets the first batch, which starts with all the edge values.
const BATCH: usize = 1 << 16;
const SEEDED_OPERANDS: usize = 1_000_000;
const SECOND_OPERANDS: usize = 8 * BATCH;
const RESULTS: usize = 16 * BATCH;
const MEMORY_BYTES: usize = 24 * BATCH;

/// The text name of each instruction that mentions a float, from the validator's own list.
pub fn float_instructions() -> Vec<String> {
    macro_rules! list {
        ($(@$proposal:ident $op:ident $({ $($field:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            [$((stringify!($proposal), stringify!($visit))),*]
        };
    }
    wasmparser::for_each_operator!(list)
        .into_iter()
        .filter(|&(proposal, _)| proposal != "relaxed_simd")
        .filter(|(_, name)| name.contains("f32") || name.contains("f64"))
        .map(|(_, name)| name["visit_".len()..].replacen('_', ".", 1))
        .collect()
}

pub fn only_moves(instruction: &str) -> bool {
    let endings = ["const", "load", "store", "splat", "_lane"];
    endings.iter().any(|ending| instruction.ends_with(ending))
}

/// Reads a name such as `i32x4.trunc_sat_f64x2_u_zero`.
pub fn lane_op(instruction: &str) -> LaneOp {
    let (shape, rest) = instruction.split_once('.').unwrap();
    let to = Lane::named(shape).unwrap();
    let is_operation = |word: &&str| Lane::named(word).is_none() && !["low", "zero"].contains(word);
    let words: Vec<&str> = rest.split('_').filter(is_operation).collect();
    let from = rest.split('_').find_map(Lane::named).unwrap_or(to);
    LaneOp {
        name: words.join("_"),
        from,
        to,
    }
}

/// How one instruction goes through the buffers.
struct Walk {
    operand_type: String,
    result_type: String,
    lanes: usize,
    result_lane_bytes: usize,
    result_bytes: usize,
}

impl Walk {
    fn of(instruction: &str, op: &LaneOp) -> Self {
        if instruction.as_bytes()[3] == b'x' {
            return Self {
                operand_type: "v128".into(),
                result_type: "v128".into(),
                lanes: 16 / op.from.bytes().max(op.to.bytes()),
                result_lane_bytes: op.to.bytes(),
                result_bytes: 16,
            };
        }
        let result = if op.compares() { Lane::I32 } else { op.to };
        Self {
            operand_type: op.from.name(),
            result_type: result.name(),
            lanes: 1,
            result_lane_bytes: result.bytes(),
            result_bytes: result.bytes(),
        }
    }
}

fn looping_function(instruction: &str, op: &LaneOp) -> String {
    let Walk {
        operand_type,
        result_type,
        lanes,
        result_bytes,
        ..
    } = Walk::of(instruction, op);
    let mut operands = format!("({operand_type}.load (local.get $in))");
    if op.is_binary() {
        write!(
            operands,
            "({operand_type}.load offset={SECOND_OPERANDS} (local.get $in))"
        )
        .unwrap();
    }
    let (step, end) = (lanes * op.from.bytes(), BATCH * op.from.bytes());
    format!(
        r#"(func (export "{instruction}") (local $in i32) (local $out i32)
            (loop $next
                ({result_type}.store offset={RESULTS} (local.get $out) ({instruction} {operands}))
                (local.set $out (i32.add (local.get $out) (i32.const {result_bytes})))
                (local.set $in (i32.add (local.get $in) (i32.const {step})))
                (br_if $next (i32.lt_u (local.get $in) (i32.const {end})))))"#
    )
}

fn memory_with(operands: &[[u64; 2]], lane: Lane) -> Image {
    let mut bytes = vec![0; RESULTS];
    for (index, pair) in operands.iter().enumerate() {
        for (buffer, operand) in [0, SECOND_OPERANDS].into_iter().zip(pair) {
            bytes[buffer + index * lane.bytes()..][..lane.bytes()]
                .copy_from_slice(&operand.to_le_bytes()[..lane.bytes()]);
        }
    }
    let mut image = Image::zeroed(MEMORY_BYTES / PAGE_BYTES);
    for (index, page) in bytes.as_chunks().0.iter().enumerate() {
        image.set_page(index, page);
    }
    image
}

fn run_on(guest: &mut Sandboxed, instruction: &str, memory: &Image) -> Result<Vec<u8>, Fault> {
    let state = vitrine_runtime::engine::GuestState {
        memory: memory.clone(),
        slots: Vec::new(),
    };
    guest.guest.restore(&state).unwrap();
    guest.call(instruction, &[])?;
    Ok(guest.kept_memory().split_off(RESULTS))
}

fn check_results(
    instruction: &str,
    op: &LaneOp,
    cases: &[[u64; 2]],
    expected: &[u64],
    found: &[u8],
) {
    let walk = Walk::of(instruction, op);
    let truth = if op.compares() && walk.lanes > 1 {
        op.to.mask()
    } else {
        1
    };
    let found = found.chunks(walk.result_bytes);
    for ((cases, expected), found) in cases
        .chunks(walk.lanes)
        .zip(expected.chunks(walk.lanes))
        .zip(found)
    {
        // Lanes that a narrowing leaves over must be zero.
        let vector = expected.iter().rfold(0, |vector, &lane| {
            vector << (8 * walk.result_lane_bytes) | u128::from(lane * truth)
        });
        let expected = &vector.to_le_bytes()[..walk.result_bytes];
        assert_eq!(found, expected, "{instruction} of {cases:x?}");
    }
}

/// Checks the instructions whose operands are of these types, and returns how many there are.
fn check_instructions(operand_types: [Lane; 2]) -> usize {
    let mut sharing: BTreeMap<LaneOp, Vec<String>> = BTreeMap::new();
    let mut module = format!("(module (memory {})", MEMORY_BYTES >> 16);
    for instruction in float_instructions()
        .into_iter()
        .filter(|name| !only_moves(name))
    {
        let op = lane_op(&instruction);
        if operand_types.contains(&op.from) {
            module += &looping_function(&instruction, &op);
            sharing.entry(op).or_default().push(instruction);
        }
    }
    let bridge = Bridge::from_text(&(module + ")"));
    let mut guests =
        [Backend::Cranelift, Backend::Pulley].map(|backend| bridge.start(backend).unwrap());
    for (seed, (op, instructions)) in (0..).zip(&sharing) {
        let edges = op.from.edges();
        let seconds = if op.is_binary() { &edges[..] } else { &[0] };
        let pairs = edges
            .iter()
            .flat_map(|&a| seconds.iter().map(move |&b| [a, b]));
        let (mut cases, trapping): (Vec<_>, Vec<_>) =
            pairs.partition(|&[a, b]| op.apply(a, b).is_some());
        assert!(cases.len() < BATCH / 2);
        for pair in trapping {
            for guest in &mut guests {
                let fault = run_on(guest, &instructions[0], &memory_with(&[pair], op.from)).err();
                assert!(
                    matches!(fault, Some(Fault::Trap { .. })),
                    "{op:?} of {pair:x?}"
                );
            }
        }

        let mut expected: Vec<u64> = cases.iter().filter_map(|&[a, b]| op.apply(a, b)).collect();
        let total = (cases.len() + SEEDED_OPERANDS).next_multiple_of(BATCH);
        let random = &mut Seeded(seed);
        while cases.len() < total {
            let (a, b) = (op.from.random(random), op.from.random(random));
            if let Some(result) = op.apply(a, b) {
                cases.push([a, b]);
                expected.push(result);
            }
        }
        for (batch, (cases, expected)) in
            cases.chunks(BATCH).zip(expected.chunks(BATCH)).enumerate()
        {
            let memory = memory_with(cases, op.from);
            for guest in &mut guests[..if batch == 0 { 2 } else { 1 }] {
                for instruction in instructions {
                    let found = run_on(guest, instruction, &memory).unwrap();
                    check_results(instruction, op, cases, expected, &found);
                }
            }
        }
    }
    sharing.values().map(Vec::len).sum()
}

#[test]
fn instructions_on_32_bits_equal_the_softfloat() {
    assert_eq!(check_instructions([Lane::F32, Lane::I32]), 63);
}

#[test]
fn instructions_on_64_bits_equal_the_softfloat() {
    assert_eq!(check_instructions([Lane::F64, Lane::I64]), 59);
}
