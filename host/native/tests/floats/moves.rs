//! A NaN that is only moved keeps its bits, and one that was computed is canonical wherever it goes.

use vitrine_native::Backend;

use crate::bridge::Bridge;
use crate::instructions::{float_instructions, only_moves};
use crate::operands::{Lane, NAN_32, NAN_64};

/// Ways for the value `X` of type `T`, whose vectors have the shape `S`, to arrive unchanged.
const ROUTES: [&str; 21] = [
    "X",
    "(T.store (i32.const 8) X) (T.load (i32.const 8))",
    "(global.set $global X) (global.get $global)",
    "(local.set $a X) (local.set $b (local.get $a)) (local.get $b)",
    "(drop (T.eq (local.tee $a X) (T.const 1))) (local.get $a)",
    "(select X (T.const 1) (local.get $one))",
    "(T.neg (T.neg X))",
    "(T.copysign (T.abs (local.tee $a X)) (local.get $a))",
    "(call $same X)",
    "(return_call $same X)",
    "(call_indirect (param T) (result T) X (i32.const 0))",
    "(block (result T) (drop (br_if 0 X (local.get $one))) (T.const 1))",
    "(block (result T) (br_table 0 1 X (local.get $one)))",
    "X (if (param T) (result T) (local.get $one) (then) (else (T.sqrt)))",
    "(block (local.set $a X) (br_if 0 (local.get $one)) (local.set $a (T.const 1))) (local.get $a)",
    "(if (local.get $one) (then (local.set $a X))) (block (local.set $b (local.get $a))) (local.get $b)",
    "(loop (local.set $b (local.get $a)) (local.set $a X)
        (br_if 0 (i32.lt_u (local.tee $one (i32.add (local.get $one) (i32.const 1))) (i32.const 3))))
        (local.get $b)",
    "(S.extract_lane 1 (S.splat X))",
    "(S.extract_lane 1 (S.replace_lane 1 (v128.const i64x2 0 0) X))",
    "(S.extract_lane 0 (S.pmin (S.splat X) (v128.const i64x2 0 0)))",
    "(S.extract_lane 0 (S.neg (S.pmax (S.neg (S.splat X)) (v128.const i64x2 0 0))))",
];

/// Exports each route under its number, for a value made from the parameter `$x`.
fn routes_module(lane: Lane, value: &str) -> String {
    let functions: String = (ROUTES.iter().enumerate())
        .map(|(index, route)| {
            format!(r#"(func (export "{index}") (param $x T) (param $one i32) (result T) (local $a T) (local $b T) {route})"#)
        })
        .collect();
    format!(
        "(module (memory 1) (global $global (mut T) (T.const 0)) (table funcref (elem $same))
        (func $same (param T) (result T) (local.get 0)) {functions})"
    )
    .replace('X', value)
    .replace('S', if lane == Lane::F32 { "f32x4" } else { "f64x2" })
    .replace('T', &lane.name())
}

fn check_routes(value: &str, expected: fn(Lane, u64) -> u64) {
    for lane in [Lane::F32, Lane::F64] {
        let bridge = Bridge::from_text(&routes_module(lane, value));
        let nans = lane
            .edges()
            .into_iter()
            .filter(|bits| bits & !lane.sign() > lane.infinity());
        let nans: Vec<u64> = nans.collect();
        assert!(nans.len() >= 8);
        for backend in [Backend::Cranelift, Backend::Pulley] {
            let mut guest = bridge.start(backend).unwrap();
            for (index, route) in ROUTES.iter().enumerate() {
                for &nan in &nans {
                    let found = guest.call(&index.to_string(), &[nan, 1]).unwrap();
                    assert_eq!(
                        found,
                        [expected(lane, nan)],
                        "{nan:x} by {route} on {backend:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_moved_nan_keeps_its_payload() {
    check_routes("(local.get $x)", |_, nan| nan);
    check_routes("(T.const -nan:0x123)", |lane, _| {
        lane.sign() | lane.infinity() | 0x123
    });

    let tried = [Lane::F32, Lane::F64]
        .map(|lane| routes_module(lane, ""))
        .concat();
    let mut untried = float_instructions();
    untried.retain(|name| only_moves(name) && !tried.contains(name));
    assert_eq!(untried, [""; 0]);
}

#[test]
fn a_computed_nan_is_canonical_by_every_route() {
    check_routes("(T.mul (local.get $x) (T.const 1))", |lane, _| {
        lane.canonical_nan()
    });
    check_routes(
        "(T.neg (T.add (T.sqrt (local.get $x)) (local.get $x)))",
        |lane, _| lane.canonical_nan() | lane.sign(),
    );
}

#[test]
fn arithmetic_in_lanes_of_another_width_reads_the_canonical_nan() {
    let bridge = Bridge::from_text(
        r#"(module
        (func (export "narrow") (param v128) (result v128)
            (f64x2.add (f32x4.sqrt (local.get 0)) (v128.const f64x2 0 0)))
        (func (export "wide") (param v128) (result v128)
            (block (local.set 0 (f64x2.sqrt (local.get 0))))
            (f32x4.eq (local.get 0) (v128.const f32x4 0 0 0 0))))"#,
    );
    for backend in [Backend::Cranelift, Backend::Pulley] {
        let mut guest = bridge.start(backend).unwrap();
        // Two canonical narrow NaNs are a finite wide number, and half a wide one is a narrow zero.
        let narrow = guest.call("narrow", &[0xffc0_1234_7fc0_5678; 2]).unwrap();
        assert_eq!(narrow, [NAN_32 << 32 | NAN_32; 2]);
        let wide = guest.call("wide", &[NAN_64 | 0x1234_5678; 2]).unwrap();
        assert_eq!(wide, [0xffff_ffff; 2]);
    }
}
