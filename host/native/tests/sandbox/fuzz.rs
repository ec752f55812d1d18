//! Admission on seeded mutations. Whatever it admits must compile, and run alike on both engines.
//! `VITRINE_FUZZ_ROUNDS=100` tries 100 times as many.

use vitrine_native::{Backend, Compiled, Linked, Sandbox, Settings};
use vitrine_rewrite::SandboxLimits;
use vitrine_runtime::LoadError;
use wasmtime::component::Linker;

use crate::scrap::*;
use vitrine_testing::{Seeded, cases};

const LINKED_MODULES: &str = r#"(component
    (import "bytes" (func (param "count" u32) (result (list u8))))
    (core module
        (memory (export "m") 1 4) (global (export "g") (mut i32) (i32.const 64))
        (func (export "r") (param i32 i32 i32 i32) (result i32)
            (global.get 0) (global.set 0 (i32.add (global.get 0) (local.get 3)))))
    (core instance (instantiate 0))
    (core func (canon lower (func 0) (memory (core memory 0 "m")) (realloc (core func 0 "r"))))
    (core instance (export "b" (func 1)))
    (core module
        (import "h" "b" (func (param i32 i32))) (import "l" "m" (memory 1)) (import "l" "g" (global (mut i32)))
        (table 2 funcref) (elem (i32.const 0) func 0 1)
        (func (export "run") (param i32 i32) (result i32)
            (call_indirect (param i32 i32) (local.get 0) (i32.const 8) (i32.const 0))
            (i32.add (global.get 0) (i32.load (i32.const 12)))))
    (core instance (instantiate 1 (with "h" (instance 1)) (with "l" (instance 0))))
    (func (param "a" u32) (param "b" u32) (result u32) (canon lift (core func 2 "run")))
    (component (import "f" (func (param "a" u32) (param "b" u32) (result u32))) (export "g" (func 0)))
    (instance (instantiate 0 (with "f" (func 1))))
    (export "run" (func 1)) (export "i" (instance 0)))"#;

const BUSY_MODULE: &str = r#"(component (core module
    (memory 1 2) (table 3 funcref) (data "abc") (data (i32.const 9) "de") (elem func 0)
    (global (mut f64) (f64.const 1)) (global i32 (i32.add (i32.const 1) (i32.const 2)))
    (func (table.init 0 (i32.const 0) (i32.const 0) (i32.const 1)) (elem.drop 0) (drop (ref.func 0)))
    (start 0)
    (func (param i32) (result i32 f64) (local v128)
        (v128.store (local.get 0) (f32x4.div (local.get 1) (local.get 1)))
        (memory.init 0 (local.get 0) (i32.const 1) (i32.const 2)) (data.drop 0)
        (memory.copy (i32.const 40) (local.get 0) (i32.const 16))
        (return (memory.grow (i32.const 1)) (f64.sqrt (f64.neg (global.get 0)))))
    (func (export "run") (param i32 i32) (result i32)
        (block (loop (br_table 1 0 1 (local.tee 0 (i32.sub (local.get 0) (i32.const 2))))))
        (if (result i32) (local.get 1)
            (then (global.set 0 (call 1 (local.get 1))) (drop) (i32.load (i32.const 42)))
            (else (return_call 2 (i32.const 3) (global.get 1))))))
    (core instance (instantiate 0))
    (func (export "run") (param "a" u32) (param "b" u32) (result u32) (canon lift (core func 0 "run"))))"#;

/// Most changes keep the length, or nearly all would end at the size of a section.
fn mutate(good: &[u8], random: &mut Seeded) -> Vec<u8> {
    let mut code = good.to_vec();
    for _ in 0..random.pick(&[1, 1, 2, 4]) {
        let (at, other) = (random.below(code.len()), random.below(code.len()));
        match random.below(16) {
            0 => code.truncate(at + 1),
            1 => code.insert(at, random.bits() as u8),
            2 => code[at..]
                .iter_mut()
                .zip([255, 255, 255, 255, 15])
                .for_each(|(old, new)| *old = new),
            3..6 => code[at] = code[other],
            6..9 => code[at] = random.below(4) as u8,
            9..13 => code[at] = code[at].wrapping_add(random.pick(&[1, 255])),
            _ => code[at] = random.bits() as u8,
        }
    }
    code
}

/// What a call gives and costs, or nothing if the component is refused.
fn outcome(code: &[u8], backend: Backend, seed: u64) -> Option<String> {
    let limits = SandboxLimits {
        fuel: 30_000,
        ..SandboxLimits::default()
    };
    let settings = Settings {
        limits,
        ..on(backend)
    };
    let program = match Compiled::load(code, &settings, |_| Vec::new()) {
        Ok(program) => program,
        Err(LoadError::Refused(refusal)) => {
            let text = refusal.to_string();
            let blames_the_rewrite = text.contains("once it is metered");
            assert!(
                !refusal.problems.is_empty() && !blames_the_rewrite,
                "seed {seed}: {text}"
            );
            assert!(
                !text.contains(|c: char| c.is_control() && c != '\n'),
                "seed {seed}"
            );
            return None;
        }
        Err(error) => panic!("seed {seed}: {error}"),
    };
    let mut linker = Linker::new(program.component().engine());
    let bytes =
        |_: wasmtime::StoreContextMut<_>, (count,): (u32,)| Ok((vec![7u8; count as usize % 99],));
    linker.root().func_wrap("bytes", bytes).unwrap();
    let Ok(linked) = Linked::new(
        program,
        &linker,
        |_, _| Ok(()),
        |store, instance| instance.get_typed_func(store, "run"),
    ) else {
        return Some("unlinkable".into());
    };
    let mut guest: Scrap = match Sandbox::start(linked, &mut ()) {
        Ok(guest) => guest,
        Err(fault) => return Some(fault.to_string()),
    };
    let [first, second] = [(); 2].map(|()| {
        let result = guest.observe(limits.fuel, |sandbox| call(sandbox, 5, 7));
        format!(
            "{:?}, {}",
            result.map_err(|fault| fault.to_string()),
            guest.fuel()
        )
    });
    assert_eq!(first, second, "seed {seed}: observing left a trace");
    Some(first)
}

fn fuzz(component: &str) {
    let good = wat::parse_str(component).unwrap();
    assert!(
        outcome(&good, Backend::Cranelift, 0)
            .unwrap()
            .starts_with("Ok")
    );
    let (total, mut admitted) = (cases(3000), 0);
    for seed in 0..total {
        let code = mutate(&good, &mut Seeded(seed));
        if let Some(compiled) = outcome(&code, Backend::Cranelift, seed) {
            assert_eq!(
                outcome(&code, Backend::Pulley, seed),
                Some(compiled),
                "seed {seed}"
            );
            admitted += 1;
        }
    }
    assert!(admitted > total / 100 && admitted < total / 2, "{admitted}");
}

#[test]
fn mutated_wiring_is_refused_or_runs() {
    fuzz(LINKED_MODULES);
}

#[test]
fn mutated_code_is_refused_or_runs() {
    fuzz(BUSY_MODULE);
}
