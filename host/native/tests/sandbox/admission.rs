//! Refusals, with their messages.

use vitrine_native::Settings;
use vitrine_rewrite::SandboxLimits;
use vitrine_runtime::LoadError;

use crate::scrap::*;

const RUN: &str = r#"(func (export "run") (param i32 i32) (result i32) (i32.const 0))"#;

fn problems(component: &str, settings: &Settings) -> Vec<String> {
    match load(component, settings) {
        Err(LoadError::Refused(refusal)) => refusal.problems.into_iter().map(|p| p.what).collect(),
        Err(other) => panic!("{other}"),
        Ok(_) => Vec::new(),
    }
}

#[track_caller]
pub fn assert_problems(component: &str, settings: &Settings, expected: &[&str]) {
    let found = problems(component, settings);
    let matches = found.len() == expected.len()
        && found
            .iter()
            .zip(expected)
            .all(|(found, expected)| found.contains(expected));
    assert!(matches, "expected {expected:?}, found {found:#?}");
}

#[test]
fn everything_wrong_is_named_at_once() {
    let module = format!(
        r#"(memory 1 1 shared) (type (struct)) (global (mut funcref) (ref.null func))
        (func (param v128) (drop (i32x4.relaxed_trunc_f32x4_s (local.get 0)))) {RUN}"#
    );
    let expected = [
        "mutable global that holds a reference",
        "threads",
        "relaxed SIMD",
        "GC",
    ];
    assert_problems(&component(&module), &Settings::default(), &expected);
}

#[test]
fn state_and_calls_that_could_not_be_counted_are_refused() {
    let twice = "(component (core module $m) (core instance (instantiate $m)) (core instance (instantiate $m)))";
    for (component, expected) in [
        (twice, "one core module twice"),
        (
            "(component (core module (memory 1)) (core module (memory 1)))",
            "2 linear memories",
        ),
        (
            "(component (component (core module)))",
            "composed of several components",
        ),
        ("(component (type (resource (rep i32))))", "resources"),
        ("(component (core module (memory i64 1)))", "64-bit"),
        ("(component (core module (tag)))", "exceptions"),
        (
            "(component (core module (func (result i32))))",
            "not a valid component: type mismatch",
        ),
        ("(module)", "it is a core module"),
    ] {
        assert_problems(component, &Settings::default(), &[expected]);
    }
}

#[test]
fn sizes_are_admitted_up_to_their_limit() {
    // The function is 50, five instructions and two locals; its type 23, and its export 2.
    let module = component(&format!(
        "(memory 2) (table 9 funcref) {}",
        RUN.replace("(i32.const 0)", "nop nop nop (i32.const 0)")
    ));
    let code_bytes = wat::parse_str(&module).unwrap().len() as u64;
    let exact = SandboxLimits {
        memory_bytes: 2 << 16,
        table_elements: 9,
        code_bytes,
        function_cost: 57,
        compile_cost: 82,
        ..SandboxLimits::default()
    };
    let with = |limits| Settings {
        limits,
        ..Settings::default()
    };
    assert_problems(&module, &with(exact), &[]);
    for (limits, name) in [
        (
            SandboxLimits {
                memory_bytes: 1 << 16,
                ..exact
            },
            "`memory_bytes` of 65536",
        ),
        (
            SandboxLimits {
                table_elements: 8,
                ..exact
            },
            "`table_elements` of 8",
        ),
        (
            SandboxLimits {
                code_bytes: code_bytes - 1,
                ..exact
            },
            "`code_bytes`",
        ),
        (
            SandboxLimits {
                function_cost: 56,
                ..exact
            },
            "`function_cost` of 56",
        ),
        (
            SandboxLimits {
                compile_cost: 81,
                ..exact
            },
            "`compile_cost` of 81",
        ),
    ] {
        assert_problems(&module, &with(limits), &[name]);
    }
}

#[test]
fn the_name_of_the_added_export_is_refused() {
    let core = r#"(component (core module (memory (export "vitrine-sandbox-grow") 1)))"#;
    let lifted = component(&format!("(memory 1) {RUN}")).replace(
        LIFT_RUN,
        &LIFT_RUN.replacen("run", "VITRINE-sandbox-grow", 1),
    );
    for component in [core, &lifted] {
        assert_problems(component, &Settings::default(), &["once it is metered"]);
    }
}

#[test]
fn a_function_with_no_room_for_the_added_locals_is_refused() {
    let with_locals = |count| component(&format!("(func (local {})) {RUN}", "i32 ".repeat(count)));
    assert_problems(&with_locals(49_991), &Settings::default(), &[]);
    assert_problems(
        &with_locals(49_992),
        &Settings::default(),
        &["too many locals"],
    );
}

#[test]
fn code_may_refer_to_a_realloc_that_only_its_export_declares() {
    let component = r#"(component
        (core module $m (memory (export "memory") 1)
            (func $realloc (export "realloc") (param i32 i32 i32 i32) (result i32) (i32.const 0))
            (func (export "take") (param i32 i32) (drop (ref.func $realloc))))
        (core instance $i (instantiate $m))
        (func (export "take") (param "text" string) (canon lift (core func $i "take")
            (memory (core memory $i "memory")) (realloc (core func $i "realloc")))))"#;
    assert_problems(component, &Settings::default(), &[]);
}

#[test]
fn imports_and_exports_that_the_engine_lacks_are_refused() {
    let (reexport, composed) = ("exports one of its imports", "composed of several");
    for (items, expected) in [
        (r#"(import "f" (func)) (export "g" (func 0))"#, reexport),
        (
            r#"(import "i" (instance (export "f" (func)))) (export "j" (instance 0))"#,
            reexport,
        ),
        (
            r#"(import "f" (func)) (instance (export "f" (func 0))) (export "j" (instance 0))"#,
            reexport,
        ),
        (
            r#"(import "f" (func)) (component (import "f" (func)) (export "g" (func 0)))
            (instance (instantiate 0 (with "f" (func 0)))) (export "j" (instance 0))"#,
            reexport,
        ),
        (r#"(import "c" (component))"#, composed),
        (r#"(component) (export "c" (component 0))"#, composed),
        (
            r#"(core module) (instance (export "m" (core module 0)))"#,
            composed,
        ),
        (
            r#"(type (func)) (export "t" (type 0))"#,
            "the type of a function",
        ),
        (
            r#"(import "i" (instance (type (func)) (export "t" (type (eq 0)))))"#,
            "the type of a function",
        ),
    ] {
        assert_problems(
            &format!("(component {items})"),
            &Settings::default(),
            &[expected],
        );
    }
}
