//! Fuel, depth and memory, against figures worked out from the published rules.

use vitrine_native::{Backend, Settings};
use vitrine_rewrite::SandboxLimits;
use vitrine_runtime::engine::{Fault, Instance};

use crate::scrap::*;

const COUNT_DOWN: &str = r#"(memory 1)
    (func (export "run") (param $n i32) (param $bytes i32) (result i32)
        (loop $again (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
        (memory.fill (i32.const 0) (i32.const 0) (local.get $bytes))
        (i32.const 0))"#;

/// One parameter, a stack of two, and two computed values: 8 + 1 + 2 + 2/4.
const RECURSE_FRAME: u64 = 11;
/// Two parameters, a stack of one, and one computed value.
const RUN_FRAME: u64 = 11;
const RECURSE: &str = r#"
    (func $down (param $n i32)
        (if (local.get $n) (then (call $down (i32.sub (local.get $n) (i32.const 1))))))
    (func (export "run") (param i32 i32) (result i32) (call $down (local.get 0)) (i32.const 0))"#;

#[test]
fn fuel_is_the_sum_of_the_table_and_exactly_enough_is_enough() {
    // Each turn is four plain instructions and a branch; the fill is 20 and an eighth of its length.
    let cost = 10 * (4 + 4) + 3 + 20 + 800 / 8 + 1;
    // A long fill counts its whole pages and two more, here in a memory of one wasm page.
    let upkeep = 2 * 1000 + 1;
    for backend in BACKENDS {
        let guest = &mut start(COUNT_DOWN, backend);
        let mut with = |fuel| {
            guest.observe(fuel, |it| {
                it.call(&mut (), |store, run| run.call(store, (10, 800)))
            })
        };
        assert!(with(cost + upkeep).is_ok());
        assert!(matches!(with(cost + upkeep - 1), Err(Fault::Fuel)));
        run(guest, 10, 800).unwrap();
        assert_eq!(PLENTY - guest.fuel(), cost);
        assert_eq!([guest.take_upkeep(), guest.take_upkeep()], [upkeep, 1]);
    }
}

#[test]
fn a_start_function_and_a_tail_call_run_out_of_fuel() {
    let run_body = r#"(func (export "run") (param i32 i32) (result i32) (i32.const 0))"#;
    let limits = SandboxLimits {
        fuel: 100_000,
        ..SandboxLimits::default()
    };
    for endless in ["(loop (br 0))", "(return_call $spin)"] {
        let module = format!("(func $spin {endless}) (start $spin) {run_body}");
        let started = try_start(
            &component(&module),
            &Settings {
                limits,
                ..Settings::default()
            },
        );
        assert!(matches!(started, Err(Fault::Fuel)), "{endless}");
    }
}

#[test]
fn recursion_that_just_fits_does_so_on_every_engine_and_a_small_thread() {
    let depth = SandboxLimits::default().depth;
    let fits = ((depth - RUN_FRAME) / RECURSE_FRAME - 1) as u32;
    let check = move || {
        for backend in BACKENDS {
            let guest = &mut start(RECURSE, backend);
            let over = observe(guest, fits + 1, 0);
            assert!(
                matches!(over, Err(Fault::Limit { name: "depth", .. })),
                "{over:?}"
            );
            run(guest, fits, 0).unwrap();
            run(guest, fits, 0).unwrap();
        }
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn depth_trips_first_when_the_optimiser_keeps_many_values_across_a_call() {
    let stores: String = (0..2000)
        .map(|k| {
            format!(
                "(v128.store (i32.const 0) (i32x4.mul (local.get $v) (v128.const i32x4 {k} 3 5 7)))"
            )
        })
        .collect();
    let module = format!(
        r#"(memory 1)
        (func $down (local $v v128) (local.set $v (v128.load (i32.const 0))) {stores} (call $down) {stores})
        (func (export "run") (param i32 i32) (result i32) (call $down) (i32.const 0))"#
    );
    for backend in BACKENDS {
        let fault = run(&mut start(&module, backend), 0, 0);
        assert!(
            matches!(fault, Err(Fault::Limit { name: "depth", .. })),
            "{fault:?}"
        );
    }
}

#[test]
fn growth_past_the_limit_ends_the_guest_and_past_its_own_maximum_fails() {
    let grow = r#"(func (export "run") (param i32 i32) (result i32) (memory.grow (local.get 0)))"#;
    let guest = &mut start(&format!("(memory 1) {grow}"), Backend::Cranelift);
    assert_eq!(observe(guest, 4095, 0).unwrap(), 1);
    let fault = observe(guest, 4096, 0).unwrap_err();
    assert_eq!(
        fault.to_string(),
        "it passed the limit `memory_bytes` of 268435456"
    );
    assert_eq!(run(guest, u32::MAX, 0).unwrap(), u32::MAX);

    // 49 pages is also the size of the control block.
    let capped = &mut start(&format!("(memory 49 49) {grow}"), Backend::Cranelift);
    assert_eq!(run(capped, 1, 0).unwrap(), u32::MAX);
    assert_eq!(capped.instance.memory_bytes(), 49 << 16);
}

#[test]
fn depth_trips_first_when_each_call_passes_through_many_wrapped_reallocs() {
    const REALLOC: &str = "(param i32 i32 i32 i32) (result i32)";
    const ZEROS: &str = "(i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)";
    let link = |k: usize| {
        format!(
            r#"(core module $m{k} (import "before" "realloc" (func $f {REALLOC})) (export "realloc" (func $f)))
            (core instance $i{k} (instantiate $m{k} (with "before" (instance $i{}))))
            (core func (canon lower (func $bytes)
                (memory (core memory $i0 "memory")) (realloc (core func $i{k} "realloc"))))"#,
            k - 1
        )
    };
    let chain: String = (1..=200).map(link).collect();
    let component = format!(
        r#"(component
        (import "bytes" (func $bytes (param "count" u32) (result (list u8))))
        (core module $m0 (memory (export "memory") 1) (table (export "table") 1 funcref)
            (func (export "realloc") {REALLOC} (call_indirect {REALLOC} {ZEROS} (i32.const 0))))
        (core instance $i0 (instantiate $m0))
        {chain}
        (core module $m
            (import "first" "table" (table 1 funcref)) (import "last" "realloc" (func $f {REALLOC}))
            (elem (i32.const 0) $f)
            (func (export "run") (param i32 i32) (result i32) (call $f {ZEROS})))
        (core instance $i (instantiate $m (with "first" (instance $i0)) (with "last" (instance $i200))))
        {LIFT_RUN})"#
    );
    let fault = run(
        &mut try_start(&component, &Settings::default()).unwrap(),
        0,
        0,
    );
    assert!(
        matches!(fault, Err(Fault::Limit { name: "depth", .. })),
        "{fault:?}"
    );
}
