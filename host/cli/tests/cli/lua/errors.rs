//! A script that goes wrong gets a quick error with its file and line.

use super::*;
use crate::support::Folder;

/// A project with this as `play/bad.lua`, whose function `game.update` calls.
fn project(script: &str) -> Folder {
    let folder = Folder::new();
    folder.copy(&test_project(), ".");
    let main = "local bad = require('play.bad')\nfunction game.update() bad() end";
    folder.write("scripts/main.lua", main);
    folder.write("scripts/play/bad.lua", script);
    folder
}

#[test]
fn a_failure_names_its_line() {
    if !has_runtime() {
        return;
    }
    // Each is the body of a function, and goes wrong on its second line, the file's third.
    let failures = [
        (
            "local t\nreturn t.x",
            "attempt to index a nil value (local 't')",
        ),
        (
            "local e = scene.spawn {}\ne.sprite, e.anim = 'sheet', 'fly'",
            "has no clip \"fly\" (it has blink, once)",
        ),
        ("\nerror({})", "error object is a table value"),
        ("local function f()\nreturn f() end f()", "stack overflow"),
        (
            "local t = {}\nsetmetatable(t, { __index = function(_, k) return t[k] end }).x()",
            "stack overflow",
        ),
        ("\nlocal function f() coroutine.wrap(f)() end f()", "depth"),
        (
            "\nwhile true do pcall(function() while true do end end) end",
            "over 20000000 steps",
        ),
        (
            "\nrepeat coroutine.resume(coroutine.create(function() repeat until false end)) until false",
            "over 20000000 steps",
        ),
        (
            "local t = {}\nwhile true do t[1] = #('x'):rep(9000) end",
            "fuel",
        ),
        (
            "local s = 'x'\nwhile true do pcall(function() s = s .. s end) end",
            "memory_bytes",
        ),
        ("\nreturn ('x'):rep(1 << 30)", "memory_bytes"),
        (
            "local s = ('a'):rep(40)\nreturn s:find(('a*'):rep(40) .. 'b')",
            "fuel",
        ),
        (
            "\nkinds.k = { init = function() error('no') end } pcall(scene.spawn, { kind = 'k' })",
            ": no",
        ),
        (
            "\ngame.draw = function() scene.spawn {} end",
            "game.draw may only read",
        ),
        ("\nvitrine.terrain.height('my:none', 0, 0)", "my:none"),
        ("\nmap.set(0, 0, 'lawn')", "the scene has no map"),
        (
            "kinds.noted = nil\nscene.load('pair')",
            "kind \"noted\" is not registered",
        ),
    ];
    for (body, words) in failures {
        let folder = project(&format!("return function()\n{body}\nend"));
        let outcome = folder.run("render --tick 1");
        outcome.refused(&["scripts/play/bad.lua:3", words]);
    }
}

#[test]
fn a_traceback_goes_through_a_coroutine() {
    if !has_runtime() {
        return;
    }
    let script = "local function inner()\n  error('lost')\nend\nreturn coroutine.wrap(function()\n  inner()\nend)";
    let report = project(script).run("simulate --ticks 1").refused(&[]);
    let places = [
        "bad.lua:2: lost",
        "stack traceback:",
        "bad.lua:2: in upvalue 'inner'",
        "bad.lua:5: in function",
        "scripts/main.lua:2: in function",
    ];
    let text = report["error"].as_str().unwrap();
    let found = places.map(|place| {
        text.find(place)
            .unwrap_or_else(|| panic!("{place}: {text}"))
    });
    assert!(found.is_sorted(), "{text}");
}

#[test]
fn each_callback_may_take_its_steps() {
    if !has_runtime() {
        return;
    }
    let count = |turns: u32| project(&format!("return function() for _ = 1, {turns} do end end"));
    count(19_900_000).run("simulate --ticks 2").passed();
    // The main script may work as long, though the host first runs it to learn the kinds.
    project("for _ = 1, 19900000 do end return print")
        .run("simulate --ticks 0")
        .passed();
    count(20_100_000)
        .run("simulate --ticks 1")
        .refused(&["bad.lua:1: a callback took over"]);
}

#[test]
fn a_build_reports_the_first_syntax_error_of_every_file() {
    if !has_runtime() {
        return;
    }
    let folder = project("local x = 1\nx = = 2\ny = = 3");
    let utf_16: Vec<u8> = "\u{feff}x = 1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder
        .write("unused/jump.lua", "\n\ngoto done")
        .write("unused/label.lua", "::done::")
        .write("unused/close.lua", "local f <close> = nil")
        .write("unused/deep.lua", format!("return {}", "(".repeat(5000)))
        .write("unused/wide.lua", utf_16)
        .write("out/ignored.lua", "= =");
    let report = folder.run("build").refused(&[
        "scripts/play/bad.lua:2: unexpected symbol near '='",
        "unused/jump.lua:3: goto and labels",
        "unused/label.lua:1: goto and labels",
        "unused/close.lua:1: unknown attribute 'close'",
        "unused/deep.lua:",
        "unused/wide.lua:1: the file is in UTF-16",
    ]);
    let text = report["error"].as_str().unwrap();
    assert!(
        !text.contains("bad.lua:3") && !text.contains("ignored"),
        "{text}"
    );
}

#[test]
fn a_main_script_that_cannot_run_fails_the_build_unless_a_run_may_differ() {
    if !has_runtime() {
        return;
    }
    let folder = project("return print");
    let build = |main: &str| folder.write("scripts/main.lua", main).run("build");
    build("\nrequire('play.Bad')").refused(&[
        "main.lua:2: module",
        "the letter case of scripts/play/bad.lua",
    ]);

    // Each of these stops the run that lists the kinds, and not a real one.
    let passing = [
        "assert(engine.name == 'cases')",
        "assert(save.write('slot', {}))",
        "assert(math.random(6) == 6)",
        "assert(input.players() == 2)",
    ];
    for main in passing {
        let built = build(&format!("{main} kinds.noted = {{}}"));
        assert_eq!((built.code, built.stderr.as_str()), (0, ""), "{main}");
    }
    for main in [
        "kinds.some = {} save.read('old').x = 1",
        "while true do end",
    ] {
        let built = build(main);
        assert!(
            built.stderr.contains("the game does not start"),
            "{}",
            built.stderr
        );
        assert!(built.stderr.contains("main.lua:1:") && !built.stderr.contains("unknown kind"));
    }
}

#[test]
fn slips_that_raise_nothing_are_warned_of_once() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        "function game.init()
          for _ = 1, 3 do scene.spawn { kind = 'cion', model = 'qaud' } end
          scene.spawn { model = 'made:later' }
        end
        kinds = {}",
    );
    let expected = [
        "the script replaced the table kinds, which has no effect; set its fields instead",
        "scripts/main.lua:2: unknown model \"qaud\"; it is not drawn, and has no bounds",
        "scripts/main.lua:2: unknown kind \"cion\"; add it to kinds",
    ];
    assert_eq!(logged(&mut run), expected);
}

#[test]
fn a_flood_of_output_is_cut_short_and_ends_nothing() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        "local function flood() for n = 1, 20000 do print(n) end end
        flood()
        game.init, game.update = flood, flood",
    );
    for _ in 0..2 {
        let lines = logged(&mut run);
        assert_eq!(lines[0], "1");
        assert!(lines.len() > 5000 && lines[lines.len() - 1].contains("is dropped"));
        step(&mut run, &Input::default());
    }
}

#[test]
fn invariants_are_registered_in_init_and_only_read() {
    if !has_runtime() {
        return;
    }
    let folder = project("return print");
    let main = "function game.init()
          invariant('young', function() return engine.tick < 2 end)
          invariant('meddling', function() scene.spawn {} end)
        end";
    folder.write("scripts/main.lua", main);
    let report = folder.run("simulate --ticks 3 --invariants young").report;
    assert_eq!(report["events"]["invariant_violation"], 1, "{report}");
    folder
        .run("simulate --invariants young,meddling")
        .refused(&["main.lua:3: an invariant may only read"]);
    folder
        .run("simulate --invariants old")
        .refused(&["unknown invariant \"old\" (known: [meddling young])"]);
}
