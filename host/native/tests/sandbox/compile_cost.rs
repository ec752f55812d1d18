//! Shapes of code that are small, yet took the compiler far too long or made it fail.

use vitrine_native::Settings;

use crate::admission::assert_problems;
use crate::scrap::*;

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn module(items: &str) -> String {
    format!("(component (core module {items}) (core instance (instantiate 0)))")
}

/// A function with `locals` integers, and then the float `$x`.
fn function(locals: usize, body: &str) -> String {
    let (locals, wide) = ("i32 ".repeat(locals), "i64 ".repeat(100));
    module(&format!(
        "(memory 1) (table 1 funcref) (func $nothing) (func $wide (param {wide}) (result {wide}) unreachable)
        (func (param i32) (local {locals}) (local $x f32) {body})"
    ))
}

/// A small one of a shape compiles on both engines, and a large one is refused.
#[track_caller]
fn assert_counted(limit: &str, large: usize, shape: impl Fn(usize) -> String) {
    for backend in BACKENDS {
        assert_problems(&shape(10), &on(backend), &[]);
    }
    assert_problems(&shape(large), &Settings::default(), &[limit]);
}

const FUNCTION: &str = "`function_cost`";
const FIXED_NAN: &str = "(local.set $x (f32.copysign (f32.sqrt (local.get $x)) (local.get $x)))";

fn assign_all(locals: usize) -> String {
    numbered(locals, |local| {
        format!("(local.set {local} (i32.load (local.get {local})))")
    })
}

#[test]
fn locals_count_across_blocks_and_nan_fixes() {
    assert_counted(FUNCTION, 5000, |n| function(n, &"block end ".repeat(n)));
    assert_counted(FUNCTION, 5000, |n| function(n, &FIXED_NAN.repeat(n)));
}

#[test]
fn values_on_the_stack_count_across_branches() {
    assert_counted(FUNCTION, 6000, |n| {
        let parts = [
            "(i32.load (local.get 0))",
            "(if (local.get 0) (then))",
            "drop ",
        ];
        function(0, &parts.map(|part| part.repeat(n)).concat())
    });
}

#[test]
fn locals_count_at_each_label_that_merges_them() {
    assert_counted(FUNCTION, 1000, |n| {
        let (open, close) = ("local.get 0 if ".repeat(n), "end ".repeat(n));
        function(n, &(open + &assign_all(n) + &close))
    });
    assert_counted(FUNCTION, 2500, |n| {
        let exits = numbered(n, |local| {
            format!("(br_if 0 (local.tee {local} (i32.load (local.get 0))))")
        });
        function(n, &format!("(block {exits})"))
    });
}

#[test]
fn nested_loops_and_many_branches_count_more_than_their_number() {
    assert_counted(FUNCTION, 1200, |n| {
        function(
            0,
            &("loop ".repeat(n) + &"local.get 0 br_if 0 end ".repeat(n)),
        )
    });
    assert_counted(FUNCTION, 50_000, |n| {
        function(0, &"(br_if 0 (local.get 0))".repeat(n))
    });
}

#[test]
fn instructions_that_expand_count_as_many() {
    for (large, instruction) in [
        (
            15_000,
            "(memory.fill (local.get 0) (local.get 0) (local.get 0))",
        ),
        (
            8_000,
            "(table.copy (local.get 0) (local.get 0) (local.get 0))",
        ),
        (25_000, "(call_indirect (local.get 0))"),
        (150_000, "call $nothing "),
    ] {
        assert_counted(FUNCTION, large, |n| function(0, &instruction.repeat(n)));
    }
    assert_counted(FUNCTION, 4000, |n| {
        function(
            0,
            &("i64.const 0 ".repeat(100) + &"call $wide ".repeat(n) + "return"),
        )
    });
}

#[test]
fn elements_count_unless_the_engine_lays_them_out_ahead() {
    let table = |n, offset| {
        module(&format!(
            "(func) (table {n} funcref) (elem {offset} func {})",
            "0 ".repeat(n)
        ))
    };
    assert_problems(&table(60_000, "(i32.const 0)"), &Settings::default(), &[]);
    for offset in ["", "(i32.const 1)", "(i32.add (i32.const 0) (i32.const 0))"] {
        assert_counted(FUNCTION, 60_000, |n| table(n, offset));
    }
}

#[test]
fn a_type_counts_as_written_out_at_every_use() {
    let doubled = numbered(16, |n| format!("(type (tuple {n} {n}))"));
    assert_counted("`compile_cost`", 200, |n| {
        let uses = r#"(type (component (import "a" (type (eq $large)))))"#.repeat(n);
        format!("(component (type (tuple u8 u8)) {doubled} (type $large (option 16)) {uses})")
    });
    assert_counted("bytes of types and wiring", 110_000, |n| {
        format!(
            "(component {})",
            "(type (tuple u8 u8 u8 u8 u8 u8 u8 u8))".repeat(n)
        )
    });
}

#[test]
fn functions_too_many_to_hold_while_they_compile_are_refused() {
    assert_counted("`run_bytes`", 70_000, |n| module(&"(func)".repeat(n)));
}

#[test]
fn the_longest_branch_table_compiles() {
    let with_targets = |n| function(0, &format!("(br_table {} 0 (local.get 0))", "0 ".repeat(n)));
    let mut settings = Settings::default();
    settings.limits.function_cost = 2_000_000;
    assert_problems(&with_targets(65_520), &settings, &[]);
    assert_problems(
        &with_targets(65_521),
        &settings,
        &["`br_table` has more than 65520"],
    );
}

/// The compiler runs out of names for the parts of an instance that one function touches.
#[test]
fn the_most_declarations_compile() {
    let globals = |n| module(&"(global i32 (i32.add (i32.const 1) (i32.const 1)))".repeat(n));
    let segments = |n| {
        module(&format!(
            "(memory 1) {}",
            r#"(data (i32.const 0) "x")"#.repeat(n)
        ))
    };
    let imports = |n: usize| {
        let calls = numbered(n - 1, |function| format!("call {function} "));
        let imports = numbered(n - 1, |name| format!(r#"(import "" "{name}" (func))"#));
        format!("(component (core module {imports} (func {calls})))")
    };
    for shape in [&globals as &dyn Fn(usize) -> String, &segments, &imports] {
        assert_problems(&shape(16_000), &Settings::default(), &[]);
        assert_problems(&shape(16_001), &Settings::default(), &["more than 16000"]);
    }
}
