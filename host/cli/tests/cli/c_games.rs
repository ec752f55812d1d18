//! Games in C, the WASI stand-ins, `build --wasm` and the lines of a trap.

use std::process::Command;

use vitrine_format::Hash;

use crate::support::*;

const SCENE: &str = r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0]}, "entities": [{"name": "hero", "kind": "hero"}]}"#;

fn project() -> Folder {
    let folder = Folder::new();
    folder.write(
        "vitrine.json",
        r#"{"vitrine": "project/1", "name": "c", "tick_rate": 50}"#,
    );
    folder.write("assets/scenes/main.scene.json", SCENE);
    folder
}

fn c_project(source: &str) -> Option<Folder> {
    let folder = project();
    folder.write("src/game.c", source);
    let built = folder.run("build");
    if built.stderr.contains("WASI_SDK_PATH") {
        skip("clang with wasi-libc is not installed");
        return None;
    }
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    built.passed();
    Some(folder)
}

/// A game whose `update` is `body`, which starts on line 10.
fn updating(body: &str) -> String {
    let headers = "assert errno stdio stdlib time unistd wasi/api".split(' ');
    let headers: String = headers.map(|it| format!("#include <{it}.h>\n")).collect();
    format!(
        "{headers}#include \"vitrine.h\"\nstatic void update(void) {{\n{body}\n}}
        const Game game = {{.update = update, .kinds = {{{{\"hero\"}}}}}};"
    )
}

#[test]
fn the_bindings_are_of_the_current_contract() {
    let files = repository().join("wit").read_dir().unwrap();
    let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let wit: Vec<u8> = paths
        .iter()
        .flat_map(|it| std::fs::read(it).unwrap())
        .collect();
    let stamp = repository().join("guest-sdk/c/generated/wit.sha256");
    let stamp = std::fs::read_to_string(stamp).unwrap();
    assert_eq!(
        Hash::of(&wit).to_string(),
        stamp.trim(),
        "run ./dev bindings"
    );
}

#[test]
fn the_manuals_game_prints() {
    let page = std::fs::read_to_string(repository().join("docs/c.md")).unwrap();
    let source = page.split("```").nth(1).unwrap().strip_prefix('c').unwrap();
    let Some(folder) = c_project(source) else {
        return;
    };
    let run = folder.run("simulate --ticks 2");
    assert!(run.stderr.contains("step 2\n"), "{}", run.stderr);
    assert!(folder.read("compile_flags.txt").contains("-I.vitrine/c\n"));
}

#[test]
fn shaped_text_is_measured_and_drawn() {
    let source = r#"#include <assert.h>
        #include "vitrine_text.h"
        static void draw(void) {
            TextStyle style = {.font = "none", .size = 16, .width = 80, .align = ALIGN_END,
                .vertical_align = ALIGN_BOTTOM, .line_spacing = 1.5, .direction = TEXT_RTL};
            TextExtent extent = hud_measure_shaped(style, "%d ab! cd", 7);
            assert(extent.width == 80 && extent.height == 40 && extent.lines == 2);
            if (run_tick() == 0) return hud_shaped_text(4, 50, style, "ab%d! cd", 7);
            hud_text(4, 10, 16, 0xffffffff, "ab7!");
            hud_text(4, 34, 16, 0xffffffff, "cd");
        }
        const Game game = {.draw = draw, .kinds = {{"hero"}}};"#;
    let Some(folder) = c_project(source) else {
        return;
    };
    let [shaped, plain] = [0, 1].map(|tick| {
        folder
            .run(&format!("render --tick {tick} --out shot.png"))
            .passed();
        crate::pictures::image(&folder, "shot.png").pixels
    });
    assert!(shaped == plain && shaped.contains(&0xffff_ffff));
}

#[test]
fn errno_can_be_read() {
    let source = updating(
        r#"errno = 0; strtol("99999999999", 0, 10); printf("range %d\n", errno == ERANGE);"#,
    );
    if let Some(folder) = c_project(&source) {
        assert!(
            folder
                .run("simulate --ticks 1")
                .stderr
                .contains("range 1\n")
        );
    }
}

/// Lays out Debian's clang and C library as a current wasi-sdk is laid out.
#[cfg(unix)]
#[test]
fn an_sdk_that_has_only_the_target_s_new_name_builds_a_game() {
    const SDK: &str = r#"set -e
        own=$(clang -print-resource-dir)
        test -d /usr/lib/wasm32-wasi -a -d "$own/lib/wasi"
        mkdir -p sdk/bin sdk/root/include sdk/root/lib sdk/own/lib
        ln -s /usr/include/wasm32-wasi sdk/root/include/wasm32-wasip1
        ln -s /usr/lib/wasm32-wasi sdk/root/lib/wasm32-wasip1
        ln -s "$own/include" sdk/own/include
        ln -s "$own/lib/wasi" sdk/own/lib/wasip1
        printf '#!/bin/sh\nexec clang --sysroot "%s/root" -resource-dir "%s/own" "$@"' "$PWD/sdk" "$PWD/sdk" >sdk/bin/clang
        chmod +x sdk/bin/clang"#;
    let folder = project();
    if folder.run_program(Command::new("sh"), "-c", [SDK]).code != 0 {
        return skip("Debian's clang and wasi-libc are not installed");
    }
    folder.write("src/game.c", updating(r#"puts("built");"#));
    let mut vitrine = crate::support::vitrine();
    vitrine.env("WASI_SDK_PATH", folder.path("sdk"));
    let run = folder.run_program(vitrine, "simulate --ticks 1", [""; 0]);
    assert!(
        run.code == 0 && run.stderr.contains("built\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn wasi_is_a_log_a_clock_and_nothing_else() {
    let source = updating(
        r#"struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        printf("at %ld ms, ", now.tv_nsec / 1000000);
        fflush(stdout);
        fprintf(stderr, "caf\xc3\xa9 \xff \xc0\x80 \xed\xa0\x80 \xf0\x9f\x8e\xb2 \xe2\x82\n");
        puts("on one line");
        uint8_t byte;
        assert(!getentropy(&byte, 1));
        printf("byte %02x\n", byte);
        assert(!fopen("vitrine.json", "r") && !getenv("PATH") && getchar() == EOF);
        assert(__wasi_fd_sync(1) == ENOSYS);
        if (run_tick() < 3) return;
        for (int i = 0; i < 2000; i++) printf("€");
        printf("last words");
        exit(42);"#,
    );
    let Some(folder) = c_project(&source) else {
        return;
    };
    let run = folder.run("simulate --ticks 5");
    // SplitMix64 from 0 starts with e220a8397b1dcdaf and 6e789e6aa1b965f4.
    for line in [
        "at 20 ms, on one line\n",
        "at 40 ms, on one line\n",
        "café ? ?? ??? 🎲 ??\n",
        "byte af\n",
        "byte f4\n",
        "€last words\n",
        "at tick 3: it called exit with status 42",
    ] {
        assert!(run.stderr.contains(line), "{line} in {}", run.stderr);
    }
    assert_eq!(run.stderr.matches('€').count(), 2000);

    folder.run("snapshot --tick 1 --out kept").passed();
    let rest = folder.run("snapshot --restore kept --ticks 1");
    assert!(rest.stderr.contains("byte f4\n"), "{}", rest.stderr);
}

#[test]
fn failures_name_their_lines_and_an_edited_header_counts() {
    let source = updating("assert(run_tick() < 2);");
    let Some(folder) = c_project(&source) else {
        return;
    };
    let says = |command: &str, text: &str| {
        let stderr = folder.run(command).stderr;
        assert!(stderr.contains(text), "{text} in {stderr}");
    };
    let simulate = "simulate --ticks 5";
    says(
        simulate,
        "tick 2: assertion failed at src/game.c:10 in update: run_tick() < 2",
    );

    let source = updating("\nrandom_below(share(run_tick()));");
    let source = source.replace("<time.h>", "\"share.h\"");
    folder.write("src/game.c", source);
    for (gap, line) in [("", 2), ("\n\n", 4)] {
        let header = format!("static int share(int n) {{\n{gap}return 60 / (3 - n);\n}}");
        folder.write("src/share.h", header);
        let trace =
            format!("by zero\n  in share at src/share.h:{line}\n  in update at src/game.c:11\n");
        // The second run takes its code from the cache.
        for engine in ["cranelift", "cranelift", "pulley"] {
            says(&format!("{simulate} --engine {engine}"), &trace);
        }
    }

    folder.write("src/game.c", updating("nonsense();"));
    let run = folder.run("build");
    assert!(
        run.stderr.contains("src/game.c:10:1: error"),
        "{}",
        run.stderr
    );
    run.refused(&["does not compile"]);
}

/// A project that divides by zero at tick 3, on line 10 and as many more as `gap` has.
fn dividing(gap: &str) -> String {
    updating(&format!("{gap}random_below(60 / (3 - (int)run_tick()));"))
}

/// Whether the trap of a run has this line. It must have its function's name in any case.
#[track_caller]
fn names_line(run: &Outcome, line: u32) -> bool {
    assert!(
        run.stderr.contains("by zero\n  in update"),
        "{}",
        run.stderr
    );
    let has_it = run
        .stderr
        .contains(&format!("in update at src/game.c:{line}\n"));
    assert_eq!(
        run.stderr.contains("in update at"),
        has_it,
        "{}",
        run.stderr
    );
    has_it
}

#[test]
fn a_game_file_finds_its_lines_in_its_own_debug_file_and_in_no_other() {
    let Some(folder) = c_project(&dividing("")) else {
        return;
    };
    let read = |name| std::fs::read(folder.path(name)).unwrap();
    let simulate = |game: &str| folder.run(&format!("simulate {game} --ticks 5"));
    let stale = read("out/c.wasm.debug");
    folder.write("src/game.c", dividing("\n\n"));
    let report = folder.run("build --out g.wasm").passed();
    assert_eq!(report["debug_file"], "g.wasm.debug");
    assert_eq!(
        report["game_hash"],
        folder.run("describe").passed()["game_hash"]
    );
    folder.run("build --wasm g.wasm --out again.wasm").passed();
    for game in ["g.wasm", "g.wasm --project .", "again.wasm"] {
        assert!(names_line(&simulate(game), 12), "{game}");
    }

    let good = read("g.wasm.debug");
    let mut damaged = good.clone();
    damaged[good.len() / 2] ^= 1;
    for bad in [&stale[..], &damaged, &good[..good.len() / 2], b""] {
        let run = folder
            .write("g.wasm.debug", bad)
            .run("simulate g.wasm --ticks 5");
        assert!(!names_line(&run, 12));
        assert!(
            run.stderr.contains("g.wasm.debug is ignored"),
            "{}",
            run.stderr
        );
    }
    std::fs::remove_file(folder.path("g.wasm.debug")).unwrap();
    let run = simulate("g.wasm");
    assert!(!names_line(&run, 12) && !run.stderr.contains("warning"));
}

#[test]
fn a_game_with_its_dwarf_inside_keeps_its_lines_and_its_trace() {
    let Some(folder) = c_project(&dividing("")) else {
        return;
    };
    let module = std::fs::read(folder.path(".vitrine/c/scratch")).unwrap();
    let whole = vitrine_build::componentize(&module).unwrap();
    let files = vitrine_format::Files::read(folder.path("")).unwrap();
    folder.write("whole.wasm", vitrine_format::pack(&whole, &files));
    assert!(names_line(&folder.run("simulate whole.wasm --ticks 5"), 10));
    let [inside, beside] = ["whole.wasm", "out/c.wasm"]
        .map(|game| folder.run(&format!("simulate {game} --ticks 2")).passed());
    assert_ne!(inside["game_hash"], beside["game_hash"]);
    assert_eq!(inside["trace_hash"], beside["trace_hash"]);

    // Damaged debug info changes nothing but the lines.
    for name in [".debug_info", ".debug_line", ".debug_abbrev"] {
        let mut code = whole.clone();
        let mut windows = code.windows(name.len());
        let at = windows.position(|it| it == name.as_bytes()).unwrap() + name.len();
        code[at..at + 24].fill(0xff);
        folder.write("damaged.wasm", code);
        let run = folder.run("simulate damaged.wasm --project . --ticks 5");
        assert!(run.stderr.contains("\n  in update"), "{}", run.stderr);
    }
}

#[test]
fn a_missing_compiler_names_its_cure() {
    let folder = project();
    folder.write("src/game.c", updating(""));
    let mut vitrine = crate::support::vitrine();
    vitrine.env("WASI_SDK_PATH", folder.path("nowhere"));
    let outcome = folder.run_program(vitrine, "build", [""; 0]);
    outcome.refused(&["cannot run", "nowhere", "install clang"]);
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_looks_for_the_c_and_python_tools() {
    let finding = |report: &serde_json::Value, name: &str| {
        let mut findings = report["machine"].as_array().unwrap().iter();
        findings.find(|it| it["name"] == name).unwrap().clone()
    };
    let folder = Folder::new();
    let doctor = || {
        let mut vitrine = crate::support::vitrine();
        for variable in ["PATH", "WASI_SDK_PATH", "XDG_CACHE_HOME"] {
            vitrine.env(variable, folder.path("tools"));
        }
        let report = folder
            .run_program(vitrine, "doctor --json", [""; 0])
            .passed();
        ["c tools", "python tools"].map(|name| finding(&report, name)["cure"].to_string())
    };
    let [c, python] = doctor();
    assert!(c.contains("install clang"), "{c}");
    assert!(python.contains("pip install"), "{python}");
    folder.write("tools/componentize-py", "");
    assert_eq!(doctor()[1], "null");

    if c_project(&updating("")).is_some() {
        let report = folder.run("doctor --json").passed();
        assert_eq!(finding(&report, "c tools")["ok"], true);
        assert!(!folder.path("-").exists());
    }
}

#[test]
fn a_module_or_a_component_from_elsewhere_is_packed() {
    let folder = project();
    folder.write(
        "assets/scenes/main.scene.json",
        SCENE.replace(r#""kind": "hero""#, r#""kind": "static""#),
    );
    let idle = std::fs::read_to_string(repository().join("host/build/src/idle.wat")).unwrap();
    let exits = idle
        .replace(
            "(module",
            r#"(module (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))"#,
        )
        .replace(
            r#"game@1.1.0#update")"#,
            r#"game@1.1.0#update") (call $exit (i32.const -7))"#,
        );
    folder.write("module.wasm", wat::parse_str(exits).unwrap());
    let first = folder.run("build --wasm module.wasm --out a.wasm").passed();
    let run = folder.run("simulate a.wasm --ticks 1");
    assert!(run.stderr.contains("exit with status -7"), "{}", run.stderr);
    let again = folder.run("build --wasm a.wasm").passed();
    assert_eq!(first["game_hash"], again["game_hash"]);

    folder
        .run("build --wasm vitrine.json")
        .refused(&["not WebAssembly"]);
    folder
        .run("build --wasm absent.wasm")
        .refused(&["absent.wasm"]);
    folder.write("empty.wasm", wat::parse_str("(module)").unwrap());
    folder
        .run("build --wasm empty.wasm")
        .refused(&["not a game"]);
}

#[test]
fn behaviours_follow_spawns_despawns_and_loads() {
    let source = r#"#include <stdio.h>
        #include "vitrine.h"
        static void born(Entity me, void *self) { printf("<%u born>\n", me); }
        static void hero(Entity me, void *self) {
            int age = ++*(int *)self;
            printf("<%u is %d>\n", me, age);
            if (run_tick() == 1) spawn(&(scene_template_t){.kind = *STR("hero")});
            if (run_tick() == 3) despawn(2);
            if (run_tick() == 4) load_scene("main");
        }
        const Game game = {.kinds = {{"hero", sizeof(int), born, hero}}};"#;
    let Some(folder) = c_project(source) else {
        return;
    };
    let log = folder.run("simulate --ticks 5").stderr;
    let said = log.split('<').filter_map(|it| Some(it.split_once('>')?.0));
    assert_eq!(
        said.collect::<Vec<_>>().join(", "),
        "1 born, 1 is 1, 2 born, 1 is 2, 2 is 1, 1 is 3, 1 is 4, 1 born, 1 is 1"
    );
}

#[test]
fn data_maps_and_worlds_give_the_same_traces_as_in_rust() {
    let source = include_str!("../c/lands.c");
    let source = source.replace(".kinds = {", ".kinds = {{\"hero\"}, ");
    if let Some(folder) = c_project(&source) {
        folder.run("build --out game.wasm").passed();
        check_lands(&folder, "game.wasm");
    }
}

#[test]
fn the_helpers_for_sprites_spawn_and_draw_them() {
    let source = r#"#include "vitrine.h"
        static void init(void) {
            Entity it = vitrine_spawn_sprite("static", "sheet", (VitrineVec2){9, 9});
            vitrine_set_xy(it, (VitrineVec2){-1, 1});
            vitrine_move_xy(it, (VitrineVec2){0, -1});
            vitrine_set_flips(it, true, false);
        }
        static void draw(void) {
            vitrine_draw_sprite("sheet", vitrine_clip_frame("sheet", "on", 0), (VitrineVec2){1, 0}, 0);
            vitrine_hud_sprite("sheet", 0, 6, 0);
        }
        const Game game = {.init = init, .draw = draw, .kinds = {{"hero"}}};"#;
    let Some(folder) = c_project(source) else {
        return;
    };
    let sheet = r##"{"vitrine": "texture/1", "size": [4, 1], "grid": [2, 1], "clips": {"on": {"frames": [1], "ms": [50]}},
        "layers": [{"type": "stripes", "width": 1, "colors": ["#000001", "#000002", "#000003", "#000004"]}]}"##;
    let scene = r##"{"vitrine": "scene/1", "camera": "2d", "background": "#000000"}"##;
    let manifest = r#"{"vitrine": "project/1", "name": "c", "resolution": [8, 1]}"#;
    folder
        .write("assets/textures/sheet.tex.json", sheet)
        .write("assets/scenes/main.scene.json", scene)
        .write("vitrine.json", manifest);
    folder.run("render --out frame.png").passed();
    let pixels = crate::pictures::image(&folder, "frame.png").pixels;
    let blues = Vec::from_iter(pixels.iter().map(|pixel| pixel & 255));
    assert_eq!(blues, [0, 0, 2, 1, 3, 4, 1, 2]);
}
