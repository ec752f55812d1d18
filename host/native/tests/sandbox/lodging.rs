//! Lodged code, as a browser runs it, beside the same code with a memory of its own.
//! Only its own checks keep it out of the host's memory, so each access is tried at the edges.

use std::mem::offset_of;

use vitrine_native::{Backend, Sandbox};
use vitrine_rewrite::layout::{CONTROL_BYTES, DEPTH_LIMIT, FUEL, WASM_PAGE};
use vitrine_rewrite::lodging::{self, Desk};
use vitrine_rewrite::{SandboxLimits, admit};
use vitrine_runtime::engine::{Fault, Instance};
use vitrine_runtime::trap;
use vitrine_testing::{Seeded, cases};
use wasmtime::{Caller, Engine, Linker, Memory, MemoryType, Module, Store, Trap};

use crate::scrap::*;

const DESK: usize = 1024;
/// The block moves from the first place to the second when the memory grows.
const PLACES: [usize; 2] = [WASM_PAGE, 60 * WASM_PAGE + 8];
/// A long fill pays before it is checked.
const ENOUGH: u64 = 1 << 40;
const STATEMENTS: u32 = 150;

/// Each instruction that makes one access, with the operand that follows its address.
fn accesses() -> Vec<(String, String)> {
    const VECTOR: &str = "(v128.const i64x2 0x0102030405060708 0x1112131415161718)";
    let loads = "i32.load i64.load f32.load f64.load v128.load i32.load8_s i32.load8_u \
        i32.load16_s i32.load16_u i64.load8_s i64.load8_u i64.load16_s i64.load16_u i64.load32_s \
        i64.load32_u v128.load8x8_s v128.load8x8_u v128.load16x4_s v128.load16x4_u v128.load32x2_s \
        v128.load32x2_u v128.load8_splat v128.load16_splat v128.load32_splat v128.load64_splat \
        v128.load32_zero v128.load64_zero";
    let stores = "i32.store i32.store8 i32.store16 i64.store i64.store8 i64.store16 i64.store32 \
        f32.store f64.store";
    let mut all = vec![("v128.store".to_owned(), VECTOR.to_owned())];
    all.extend(
        loads
            .split_whitespace()
            .map(|op| (op.into(), String::new())),
    );
    all.extend(
        stores
            .split_whitespace()
            .map(|op| (op.into(), format!("({}.const -77)", &op[..3]))),
    );
    for bits in [8, 16, 32, 64] {
        all.extend(
            ["load", "store"].map(|verb| (format!("v128.{verb}{bits}_lane"), VECTOR.into())),
        );
    }
    all
}

/// A number near the start or the end of the memory, before or after it grows, or one that wraps.
fn edge(random: &mut Seeded) -> u32 {
    let control = CONTROL_BYTES as u32;
    let near = random.pick(&[
        0,
        0,
        1 << 16,
        1 << 16,
        1 << 16,
        2 << 16,
        1 << 31,
        control.wrapping_neg(),
    ]);
    near.wrapping_add_signed(random.below(20) as i32 - 17)
}

fn statement(random: &mut Seeded, accesses: &[(String, String)]) -> String {
    let [address, second] = [(); 2].map(|()| format!("(i32.const {})", edge(random)));
    let lengths = [
        random.below(18) as u32,
        random.below(18) as u32,
        0,
        edge(random),
    ];
    let length = random.pick(&lengths);
    let (op, operand) = &accesses[random.below(accesses.len())];
    let lane = if op.ends_with("lane") { "1" } else { "" };
    let access = format!("({op} offset={length} {lane} {address} {operand})");
    match random.below(10) {
        0 => format!("(memory.fill {address} (i32.const 9) (i32.const {length}))"),
        1 => format!("(memory.copy {address} {second} (i32.const {length}))"),
        2 => format!("(memory.init $passive {address} (i32.const 1) (i32.const {length}))"),
        _ if op.contains("store") => access,
        _ => format!(
            "({}.store (i32.const 64) {access})",
            op.split('.').next().unwrap()
        ),
    }
}

/// `run(a, b)` grows the memory by `b` pages in another function, and then does statement `a`.
fn component_of(statements: &[String]) -> String {
    let guarded =
        |(number, code)| format!("(if (i32.eq (local.get 0) (i32.const {number})) (then {code}))");
    let body: String = statements.iter().enumerate().map(guarded).collect();
    format!(
        r#"(component (core module $m (memory 1 2) (data $passive "0123456789abc")
            (data (i32.const 0) "the first bytes") (data (i32.const 65516) "and the last twenty!")
            (func $grow (param i32) (drop (memory.grow (local.get 0))))
            (func (export "run") (param i32 i32) (result i32)
                (call $grow (local.get 1)) {body} (memory.size)))
        (core instance $i (instantiate $m))
        (func $run (param "a" u32) (param "b" u32) (result u32) (canon lift (core func $i "run")))
        (instance $all (export "run" (func $run)))
        (export "all" (instance $all)) (export "run" (func $run)))"#
    )
}

fn set(memory: &mut [u8], at: usize, value: usize) {
    memory[at..][..8].copy_from_slice(&(value as u64).to_le_bytes());
}

fn get(memory: &[u8], at: usize) -> usize {
    u64::from_le_bytes(memory[at..][..8].try_into().unwrap()) as usize
}

fn point_at(memory: &mut [u8], block: usize, pages: usize) {
    set(memory, DESK + offset_of!(Desk, block), block);
    set(
        memory,
        DESK + offset_of!(Desk, memory_bytes),
        pages * WASM_PAGE,
    );
}

/// The one service that is asked for here.
fn grow(memory: &mut [u8]) {
    let value = DESK + offset_of!(Desk, values);
    let more = get(memory, value);
    if more == 1 {
        let old = PLACES[0]..PLACES[0] + CONTROL_BYTES + WASM_PAGE;
        memory.copy_within(old.clone(), PLACES[1]);
        memory[old].fill(0);
        point_at(memory, PLACES[1], 2);
    }
    set(memory, value, if more <= 1 { 1 } else { usize::MAX });
}

/// The result and the fuel left, or nothing if an access was out of bounds; and the memory.
type Outcome = (Option<(u32, u64)>, Vec<u8>);

fn run_lodged([gateway, module]: &[Module; 2], arguments: (u32, u32)) -> Outcome {
    let mut store = Store::new(module.engine(), ());
    let memory = Memory::new(&mut store, MemoryType::new(120, None)).unwrap();
    point_at(memory.data_mut(&mut store), PLACES[0], 1);
    set(
        memory.data_mut(&mut store),
        PLACES[0] + DEPTH_LIMIT,
        1 << 20,
    );

    let mut linker = Linker::new(module.engine());
    let serve = move |mut caller: Caller<()>, position: u32| {
        grow(memory.data_mut(&mut caller));
        position
    };
    linker.func_wrap("host", "serve", serve).unwrap();
    linker.define(&store, "host", "memory", memory).unwrap();
    let gateway = linker.instantiate(&mut store, gateway).unwrap();
    for (name, position) in [("grow-memory", "0"), ("grow-table", "1")] {
        let service = gateway.get_func(&mut store, position).unwrap();
        linker.define(&store, "host", name, service).unwrap();
    }
    let instance = linker.instantiate(&mut store, module).unwrap();
    set(
        memory.data_mut(&mut store),
        PLACES[0] + FUEL,
        ENOUGH as usize,
    );
    let run = instance
        .get_typed_func::<_, u32>(&mut store, "run")
        .unwrap();
    let result = run.call(&mut store, arguments).map_err(|error| {
        assert_eq!(error.downcast_ref(), Some(&Trap::MemoryOutOfBounds));
    });

    let all = memory.data(&store);
    let block = get(all, DESK + offset_of!(Desk, block));
    let end = block + CONTROL_BYTES + get(all, DESK + offset_of!(Desk, memory_bytes));
    for outside in [&all[..DESK], &all[block - 4096..block], &all[end..][..4096]] {
        assert!(
            outside.iter().all(|&byte| byte == 0),
            "it wrote to the host"
        );
    }
    let fuel = get(all, block + FUEL) as u64;
    (
        result.ok().map(|it| (it, fuel)),
        all[block + CONTROL_BYTES..end].to_vec(),
    )
}

fn run_alone(guest: &mut Scrap, (a, b): (u32, u32)) -> Outcome {
    guest.set_fuel(ENOUGH);
    let result = match call(&mut guest.instance, a, b) {
        Ok(value) => Some((value, guest.fuel())),
        Err(Fault::Trap {
            cause: trap::MEMORY_BOUNDS,
            ..
        }) => None,
        Err(fault) => panic!("{fault}"),
    };
    (result, guest.instance.parts().0.bytes.to_vec())
}

#[test]
fn every_access_does_what_it_does_in_a_memory_of_its_own() {
    let accesses = accesses();
    let engine = Engine::default();
    let mut counts = [0; 2];
    for seed in 0..cases(6) {
        let mut random = Seeded(seed);
        let statements: Vec<_> = (0..STATEMENTS)
            .map(|_| statement(&mut random, &accesses))
            .collect();
        let component = component_of(&statements);
        let alone = link(load(&component, &on(Backend::Cranelift)).unwrap());
        let code = wat::parse_str(&component).unwrap();
        let admitted = admit(&code, &SandboxLimits::default(), &|_| Vec::new()).unwrap();
        let plan = lodging::plan(&admitted.rewritten, DESK as u32).unwrap();
        let modules =
            [&plan.gateway, &plan.modules[0].code].map(|it| Module::new(&engine, it).unwrap());
        for (number, statement) in (0..).zip(&statements) {
            let arguments = (number, random.pick(&[0, 0, 1, 2]));
            let expected = run_alone(
                &mut Sandbox::start(alone.clone(), &mut ()).unwrap(),
                arguments,
            );
            let found = run_lodged(&modules, arguments);
            assert_eq!(found.0, expected.0, "{statement} {arguments:?}");
            assert!(found.1 == expected.1, "{statement} {arguments:?}");
            counts[usize::from(found.0.is_some())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}
