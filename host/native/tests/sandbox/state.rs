//! Views, growth, traps and restores.

use proptest::prelude::*;
use vitrine_native::{Backend, Sandbox};
use vitrine_runtime::engine::{Fault, GuestState, Image};

use crate::scrap::*;

const COUNT: u32 = 0;
const GROW: u32 = 1;
const SIZE: u32 = 2;
const POKE: u32 = 3;
const PEEK: u32 = 4;
const POKE_AND_TRAP: u32 = 5;
const DROP_DATA: u32 = 6;
const COPY_DATA: u32 = 7;
const FILL: u32 = 8;
const POKE_FIELDS: u32 = 9;
const SUM: u32 = 10;

const MACHINE: &str = r#"
    (memory 1)
    (global $count (mut i32) (i32.const 10))
    (data (i32.const 100) "\2a")
    (data $passive "\05")
    (func $next (result i32)
        (global.set $count (i32.add (global.get $count) (i32.const 1))) (global.get $count))
    (func (export "run") (param $op i32) (param $at i32) (result i32) (local $sum i32)
        (block (block (block (block (block (block (block (block (block (block (block
            (br_table 0 1 2 3 4 5 6 7 8 9 10 (local.get $op)))
            (return (call $next)))
            (return (memory.grow (local.get $at))))
            (return (memory.size)))
            (i64.store (local.get $at) (i64.extend_i32_u (i32.mul (call $next) (i32.const 0x01010101))))
            (return (i32.const 0)))
            (return (i32.load8_u (local.get $at))))
            (i32.store8 (local.get $at) (call $next)) (unreachable))
            (data.drop $passive) (return (i32.const 0)))
            (memory.init $passive (local.get $at) (i32.const 0) (i32.const 1)) (return (i32.const 0)))
            (memory.fill (local.get $at) (call $next) (i32.rem_u (i32.mul (local.get $at) (i32.const 31)) (i32.const 9000)))
            (return (i32.const 0)))
            (v128.store offset=127 (local.get $at) (i8x16.splat (call $next)))
            (i32.store offset=3 (local.get $at) (call $next))
            (v128.store offset=255 (local.get $at) (i8x16.splat (call $next)))
            (return (i32.const 0)))
        (loop $words
            (local.set $sum (i32.add (i32.mul (local.get $sum) (i32.const 31)) (i32.load (local.get $at))))
            (local.set $at (i32.add (local.get $at) (i32.const 4)))
            (br_if $words (i32.lt_u (local.get $at) (i32.shl (memory.size) (i32.const 16)))))
        (i32.add (local.get $sum) (global.get $count)))"#;

#[test]
fn a_view_leaves_no_write_no_growth_and_no_trap_behind() {
    for backend in BACKENDS {
        let guest = &mut start(MACHINE, backend);
        assert_eq!(run(guest, COUNT, 0).unwrap(), 11);
        assert_eq!(observe(guest, COUNT, 0).unwrap(), 12);
        observe(guest, POKE, 100).unwrap();
        assert_eq!(observe(guest, GROW, 3).unwrap(), 1);
        let trap = observe(guest, POKE_AND_TRAP, 100).unwrap_err();
        assert_eq!(trap.to_string(), "it trapped: unreachable code was reached");

        assert_eq!(run(guest, PEEK, 100).unwrap(), 42);
        assert_eq!(run(guest, SIZE, 0).unwrap(), 1);
        assert_eq!(run(guest, COUNT, 0).unwrap(), 12);
    }
}

#[test]
fn a_rollback_over_growth_gives_the_old_size_and_then_zeros() {
    for backend in BACKENDS {
        let guest = &mut start(MACHINE, backend);
        let small = guest.snapshot().unwrap();
        run(guest, GROW, 2).unwrap();
        run(guest, POKE, 70_000).unwrap();
        let large = guest.snapshot().unwrap();

        guest.restore(&small).unwrap();
        assert_eq!(run(guest, SIZE, 0).unwrap(), 1);
        run(guest, GROW, 2).unwrap();
        assert_eq!(run(guest, PEEK, 70_000).unwrap(), 0);

        guest.restore(&small).unwrap();
        assert!(matches!(run(guest, PEEK, 70_000), Err(Fault::Trap { .. })));
        guest.restore(&large).unwrap();
        assert_eq!(run(guest, SIZE, 0).unwrap(), 3);
        assert_eq!(run(guest, PEEK, 70_000).unwrap(), 11);
    }
}

#[test]
fn a_state_moves_to_another_engine_with_its_unexported_global_and_dropped_segment() {
    let first = &mut start(MACHINE, Backend::Cranelift);
    run(first, COUNT, 0).unwrap();
    let before_drop = first.snapshot().unwrap();
    run(first, DROP_DATA, 0).unwrap();
    let after_drop = first.snapshot().unwrap();

    let second = &mut start(MACHINE, Backend::Pulley);
    second.restore(&after_drop).unwrap();
    assert_eq!(run(second, COUNT, 0).unwrap(), 12);
    let trap = run(second, COPY_DATA, 0).unwrap_err();
    assert_eq!(
        trap.to_string(),
        "it trapped: a memory access was out of bounds"
    );
    second.restore(&before_drop).unwrap();
    run(second, COPY_DATA, 0).unwrap();
    assert_eq!(run(second, PEEK, 0).unwrap(), 5);
}

#[test]
fn a_state_of_another_shape_is_refused_and_changes_nothing() {
    let guest = &mut start(MACHINE, Backend::Cranelift);
    let good = guest.snapshot().unwrap();
    let with_pages = |pages| GuestState {
        memory: Image::zeroed(pages),
        ..good.clone()
    };
    for bad in [
        with_pages(0),
        with_pages(17),
        GuestState {
            slots: vec![],
            ..good.clone()
        },
    ] {
        assert!(matches!(guest.restore(&bad), Err(Fault::StateMismatch(_))));
    }
    let too_large = guest.restore(&with_pages(1 << 20));
    assert!(matches!(
        too_large,
        Err(Fault::Limit {
            name: "memory_bytes",
            ..
        })
    ));
    assert_eq!(run(guest, PEEK, 100).unwrap(), 42);
}

#[test]
fn modules_share_a_mutable_global_and_the_hosts_writes_are_tracked() {
    let component = format!(
        r#"(component
        (import "bytes" (func $bytes (param "count" u32) (result (list u8))))
        (core module $base
            (memory (export "memory") 1)
            (global (export "calls") (mut i64) (i64.const 5))
            (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 20000)))
        (core instance $base (instantiate $base))
        (core func $bytes (canon lower (func $bytes)
            (memory (core memory $base "memory")) (realloc (core func $base "realloc"))))
        (core module $m
            (import "base" "memory" (memory 1))
            (import "base" "calls" (global $calls (mut i64)))
            (import "host" "bytes" (func $bytes (param i32 i32)))
            (table funcref (elem $bytes))
            (func (export "run") (param $count i32) (param $at i32) (result i32)
                (if (local.get $count) (then
                    (call_indirect (param i32 i32) (local.get $count) (i32.const 8188) (i32.const 0))))
                (global.set $calls (i64.add (global.get $calls) (i64.const 1)))
                (i32.add (i32.load (local.get $at)) (i32.wrap_i64 (global.get $calls)))))
        (core instance $i (instantiate $m
            (with "base" (instance $base)) (with "host" (instance (export "bytes" (func $bytes))))))
        {LIFT_RUN})"#
    );
    for backend in BACKENDS {
        let guest = &mut try_start(&component, &on(backend)).unwrap();
        // The result pointer, the length on the next page, and both ends of the list.
        for (at, written) in [
            (8188, 20_000),
            (8192, 9000),
            (20_000, 0x0707_0707),
            (28_999, 7),
        ] {
            assert_eq!(observe(guest, 9000, at).unwrap(), written + 6);
            assert_eq!(observe(guest, 0, at).unwrap(), 6, "at {at}");
        }
    }
}

#[test]
fn tables_change_during_start_and_never_after() {
    let module = r#"
        (table $t 2 funcref) (elem declare func $seven)
        (func $seven (result i32) (i32.const 7))
        (func $fill (table.set $t (i32.const 1) (ref.func $seven))) (start $fill)
        (func (export "run") (param i32 i32) (result i32)
            (if (local.get 0) (then (call $fill)))
            (call_indirect (result i32) (i32.const 1)))"#;
    let guest = &mut start(module, Backend::Cranelift);
    assert!(matches!(observe(guest, 1, 0), Err(Fault::TableChanged)));
    assert_eq!(run(guest, 0, 0).unwrap(), 7);
}

#[test]
fn restored_equals_straight_for_any_mix_of_writes_views_and_rollbacks() {
    let linked = link(load(&component(MACHINE), &on(Backend::Cranelift)).unwrap());
    let near_a_page_edge =
        (1u32..12, 0u32..600).prop_map(|(page, nudge)| page * 4096 - 300 + nudge);
    let write = (
        prop::sample::select(vec![POKE, FILL, POKE_FIELDS, GROW]),
        near_a_page_edge,
    )
        .prop_map(|(op, at)| (op, if op == GROW { at % 2 } else { at }));
    let steps = prop::collection::vec((0..5usize, write), 1..40);
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let property = |steps: Vec<(usize, (u32, u32))>| {
        let guest = &mut Sandbox::start(linked.clone(), &mut ()).unwrap();
        let mut history = Vec::new();
        let mut kept = vec![(guest.snapshot().unwrap(), history.clone())];
        for (action, (op, at)) in steps {
            match action {
                0 => kept.push((guest.snapshot().unwrap(), history.clone())),
                1 => drop(observe(guest, op, at).unwrap()),
                2 => {
                    let (state, then) = &kept[at as usize % kept.len()];
                    guest.restore(state).unwrap();
                    history.clone_from(then);
                }
                _ => {
                    run(guest, op, at).unwrap();
                    history.push((op, at));
                }
            }
        }
        let straight = &mut Sandbox::start(linked.clone(), &mut ()).unwrap();
        for (op, at) in history {
            run(straight, op, at).unwrap();
        }
        prop_assert_eq!(run(guest, SUM, 0).unwrap(), run(straight, SUM, 0).unwrap());
        Ok(())
    };
    runner.run(&steps, property).unwrap();
}

#[test]
fn the_hosts_writes_are_kept_when_realloc_is_passed_on_by_another_module() {
    let component = format!(
        r#"(component (import "bytes" (func $bytes (param "count" u32) (result (list u8))))
        (core module $libc (memory (export "memory") 1)
            (func (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 8192)))
        (core instance $libc (instantiate $libc))
        (core module $relay (func (export "realloc") (import "libc" "realloc") (param i32 i32 i32 i32) (result i32)))
        (core instance $relay (instantiate $relay (with "libc" (instance $libc))))
        (core func $bytes (canon lower (func $bytes)
            (memory (core memory $libc "memory")) (realloc (core func $relay "realloc"))))
        (core module $m (import "host" "bytes" (func $bytes (param i32 i32)))
            (func (export "run") (param i32 i32) (result i32) (call $bytes (local.get 0) (i32.const 0)) (i32.const 0)))
        (core instance $i (instantiate $m (with "host" (instance (export "bytes" (func $bytes))))))
        {LIFT_RUN})"#
    );
    let guest = &mut try_start(&component, &on(Backend::Cranelift)).unwrap();
    run(guest, 9000, 0).unwrap();
    let memory = guest.snapshot().unwrap().memory;
    let written: Vec<usize> = memory.used_pages().map(|(index, _)| index).collect();
    assert_eq!(written, [0, 2, 3, 4]);
}

/// Writes a byte at an address, and a vector at `far` from it, or else reads that vector.
fn two_stores(pages: u32, far: i32, offset: u32) -> String {
    let vector = format!("offset={offset} (i32.add (local.get $at) (i32.const {far}))");
    format!(
        r#"(memory {pages})
        (func (export "run") (param $writes i32) (param $at i32) (result i32)
            (if (local.get $writes) (then
                (i32.store8 (local.get $at) (i32.const 1))
                (v128.store {vector} (v128.const i64x2 -1 -1))))
            (v128.any_true (v128.load {vector})))"#
    )
}

#[test]
fn a_view_undoes_stores_at_any_distance_from_one_base() {
    for (far, offset) in [
        (240, 0),
        (242, 0),
        (120, 122),
        (-1, 0),
        (-16, 15),
        (4096, 0),
    ] {
        let guest = &mut start(&two_stores(1, far, offset), Backend::Cranelift);
        for at in 4080..4112 {
            assert_eq!(observe(guest, 1, at).unwrap(), 1);
            assert_eq!(run(guest, 0, at).unwrap(), 0, "{at} + {far} + {offset}");
        }
    }
}

#[test]
fn a_view_undoes_a_store_whose_address_wraps() {
    let mut settings = on(Backend::Cranelift);
    settings.limits.memory_bytes = 1 << 32;
    let guest = &mut try_start(&component(&two_stores(1 << 16, 8, 0)), &settings).unwrap();
    assert_eq!(observe(guest, 1, u32::MAX).unwrap(), 1);
    assert_eq!(run(guest, 0, u32::MAX).unwrap(), 0);
}
