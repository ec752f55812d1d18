//! On a file that stands in for a framebuffer.

use std::sync::mpsc;

use serde_json::{Value, json};
use vitrine_host::{Game, Options};
use vitrine_player::console::Framebuffer;
use vitrine_player::pads::Pads;
use vitrine_player::{Cartridge, Display, Notes, Player, Program, Scripted, Settings};

use crate::playing::*;
use crate::support::*;

fn play(folder: &Folder, arguments: &str) -> Playing {
    let arguments = format!("{arguments} --display framebuffer:panel:480x240,xrgb8888");
    Playing::start(folder, &arguments, &[("VITRINE_PERF", "0.05")])
}

/// The panel's pixels as `0xFFRRGGBB`.
fn panel(folder: &Folder) -> Vec<u32> {
    let bytes = std::fs::read(folder.path("panel")).unwrap();
    let pixel = |&bytes| u32::from_le_bytes(bytes) | 0xff00_0000;
    bytes.as_chunks().0.iter().map(pixel).collect()
}

#[test]
fn a_recording_shows_as_it_renders_headless_without_sound_or_devices() {
    let folder = Folder::new().with("lane-runner");
    let hash = short_flight(&folder);
    let arguments = "lane-runner.wasm --input script.json --record run.json --shot first.png";
    let log = play(&folder, arguments).ends(0);
    assert_eq!(replay(&folder, "lane-runner.wasm")["trace_hash"], hash);
    warns_once(&log, "no sound device");
    match Pads::open().is_ok_and(|pads| !pads.names().is_empty()) {
        true => skip("a pad is plugged in"),
        false => warns_once(&log, "no input devices"),
    }
    assert!(log.contains(" frames and 32 ticks; "), "{log}");
    assert!(log.contains("vitrine: perf: software ("), "{log}");

    let render = |tick| {
        let flags = "--input script.json --width 320 --height 240 --out headless.png";
        folder
            .run(&format!("render lane-runner.wasm --tick {tick} {flags}"))
            .passed();
        png(&folder, "headless.png")
    };
    assert!(png(&folder, "first.png") == render(0));
    let (last, bar) = (render(32), [0xff00_0000; 80]);
    let rows = last
        .pixels
        .chunks(320)
        .map(|row| [&bar, row, &bar].concat());
    assert!(panel(&folder) == rows.flatten().collect::<Vec<u32>>());
}

#[test]
fn frames_and_seconds_end_it() {
    let folder = Folder::new().with("lane-runner");
    let log = play(
        &folder,
        "lane-runner.wasm --frames 6 --renderer gpu --shot half.png",
    )
    .ends(0);
    assert!(
        log.contains("left after 6 frames") && !log.contains("in software"),
        "{log}"
    );
    assert_eq!(png(&folder, "half.png").width, 320);
    play(&folder, "lane-runner.wasm --seconds 0.01 --shot brief.png").ends(0);
    assert_eq!(png(&folder, "brief.png").width, 320);
}

#[test]
fn a_failure_leaves_a_recording_that_fails_alike() {
    let folder = Folder::new().with("testbed");
    for (scene, words) in [
        ("panic", "tick 3 is too late"),
        ("bad-init", "map is missing"),
    ] {
        let playing = play(&folder, &format!("testbed.wasm --scene {scene}"));
        let path = playing.says("the recording that reproduces it is ");
        assert!(playing.ends(1).contains(words));
        let replayed = folder.run_with("simulate testbed.wasm --scenario", [path]);
        replayed.refused(&[words]);
    }
}

#[test]
fn a_recording_outlasts_a_stuck_tick_and_a_kill() {
    let source =
        "(func $game.update (loop $stuck (br_if $stuck (i64.eq (call $run.tick) (i64.const 9)))))";
    let folder = Folder::new().with_guest(json!({}), source);
    folder.write(
        "limits.json",
        r#"{"vitrine": "limits/1", "fuel": 4000000000000000}"#,
    );
    let playing = play(&folder, "g.wasm --record run.json --limits limits.json");
    let ticks = || {
        serde_json::from_slice::<Value>(&std::fs::read(folder.path("run.json")).ok()?).unwrap()["ticks"].as_u64()
    };
    until(
        || format!("8 ticks, not {:?}", ticks()),
        || ticks().filter(|&ticks| ticks == 8),
    );
    drop(playing);
    assert_eq!(replay(&folder, "g.wasm")["ticks"], 8);
}

#[test]
fn an_interrupt_keeps_the_recording_and_the_saves_which_follow_a_renamed_game() {
    let source = r#"(func $game.init (result i32)
        (call $saves.read (str "n") (i32.const 32))
        (if (i32.load8_u (i32.const 32)) (then (call $log.write (i32.const 1) (str "had a save"))))
        (i32.const 0))
      (func $game.update (call $saves.write (str "n") (str "[1]")) (call $log.write (i32.const 1) (str "saved")))"#;
    let folder = Folder::new().with_guest(json!({}), source);
    // A shell starts its background jobs with the signal ignored, which the player would respect.
    let (mut env, host) = (std::process::Command::new("env"), host());
    env.arg("--default-signal=INT").arg(host.get_program());
    env.args(host.get_args());
    let arguments = "play g.wasm --record run.json --display framebuffer:panel:480x240,xrgb8888";
    let playing = Playing::of(env, &folder, arguments, &[]);
    playing.says("saved");
    playing.signal("INT");
    assert!(!playing.ends(0).contains("had a save"));
    assert!(replay(&folder, "g.wasm")["ticks"].as_u64() >= Some(1));
    std::fs::rename(folder.path("g.wasm"), folder.path("renamed.wasm")).unwrap();
    assert!(
        play(&folder, "renamed.wasm --frames 1")
            .ends(0)
            .contains("had a save")
    );

    // Nobody is there to ask, so a namesake gets nothing.
    let folder = folder.with_guest(json!({}), &format!("{source} (func)"));
    std::fs::rename(folder.path("g.wasm"), folder.path("stranger.wasm")).unwrap();
    let log = play(&folder, "stranger.wasm --frames 1").ends(0);
    assert!(
        log.contains("another file of this game's name") && !log.contains("had a save"),
        "{log}"
    );
}

#[test]
fn saves_that_cannot_be_written_cost_one_warning() {
    let folder = Folder::new().with("testbed");
    folder.write("blocked", "a file, where a folder should be");
    let arguments = "testbed.wasm --scene farewell --frames 9 --saves blocked --record run.json";
    let log = play(&folder, arguments).ends(0);
    warns_once(&log, "blocked");
    assert_eq!(replay(&folder, "testbed.wasm")["events"]["save_write"], 1);
}

#[test]
fn a_screen_of_no_height_costs_one_warning() {
    let folder = Folder::new().with("lane-runner");
    let hash = short_flight(&folder);
    let game = Game::load(&sample("lane-runner"), &Options::default()).unwrap();
    let script = folder.read("script.json");
    let script = vitrine_host::Scenario::parse("script", script.as_bytes()).unwrap();
    let mut cartridge = Cartridge::new(game, &folder.path("lane-runner.wasm"));
    cartridge.keeps_saves = false;
    cartridge.ticks = Box::new(Scripted {
        inputs: script.inputs,
        last_tick: Some(script.ticks),
    });
    let (lines, written) = mpsc::channel();
    let notes = Notes::new(move |line| lines.send(format!("vitrine: {line}\n")).unwrap());
    let layout = "64x48,rgb565".parse().unwrap();
    let panel = Framebuffer::open_file(&folder.path("panel"), layout).unwrap();
    let mut settings = Settings::default();
    settings.record = Some(folder.path("run.json"));
    let display = Display::framebuffer(panel, None, &notes);
    let program = Program::Game(Box::new(cartridge));
    let mut player = Player::start(program, settings, display, &notes).unwrap();
    let poll = || {
        player.resize([64, 0]);
        player.poll()
    };
    until(|| "the end".into(), poll).unwrap();
    warns_once(&written.try_iter().collect::<String>(), "no area");
    assert_eq!(replay(&folder, "lane-runner.wasm")["trace_hash"], hash);
}

#[test]
fn watching_takes_up_a_change_and_outlives_a_bad_one() {
    let folder = Folder::new().with("testbed");
    let scene = |background: &str| {
        let camera = r#""camera": {"position": [4, 4, 9], "look_at": [0, 0, 0]}"#;
        let text = format!(r#"{{"vitrine": "scene/1", {camera}, "background": "{background}"}}"#);
        folder.write("project/assets/scenes/main.scene.json", text);
    };
    folder.write(
        "project/vitrine.json",
        r#"{"vitrine": "project/1", "name": "watched"}"#,
    );
    scene("#0000ff");
    let playing = play(&folder, "testbed.wasm --project project --watch");
    let becomes = |[x, y]: [usize; 2], is_it: fn(u32) -> bool| {
        let what = || format!("another colour, after\n{}", playing.log());
        until(what, || is_it(panel(&folder)[y * 480 + x]).then_some(()));
    };
    playing.says("perf: ");
    becomes([240, 200], |color| color == 0xff00_00ff);

    scene("no colour");
    playing.says("error: the build failed: ");
    becomes([81, 1], |color| color.to_be_bytes()[1] > 64);
    becomes([240, 200], |color| color == 0xff00_00ff);

    scene("#00ff00");
    assert!(playing.says("reloaded at tick ").parse::<u64>().unwrap() > 0);
    becomes([81, 1], |color| color == 0xff00_ff00);
    playing.terminate();
    playing.ends(0);
}

#[test]
fn the_launcher_draws_on_a_panel() {
    let folder = Folder::new();
    folder.write("games/runner.wasm", sample("lane-runner"));
    play(&folder, "games --seconds 0.1 --shot list.png").ends(0);
    let shown = panel(&folder);
    assert!(shown == png(&folder, "list.png").pixels);
    assert!(shown.iter().any(|&pixel| pixel != shown[0]));
}

#[test]
fn what_cannot_be_played_is_refused() {
    let folder = Folder::new().with("lane-runner");
    folder.write(
        "bad.json",
        r#"{"vitrine": "scenario/1", "scene": "main", "inputs": []}"#,
    );
    for (arguments, code, words) in [
        (
            "lane-runner.wasm --display window",
            1,
            "no window can be opened",
        ),
        (
            "lane-runner.wasm --display framebuffer:bad.json",
            1,
            "bad.json",
        ),
        (
            "lane-runner.wasm --display window --input bad.json",
            1,
            "ticks",
        ),
        ("lane-runner.wasm --seconds nan", 2, "seconds above 0"),
        (". --seed 1", 2, "--seed needs one game"),
    ] {
        let log = Playing::start(&folder, arguments, &[]).ends(code);
        assert!(log.contains(words), "{log}");
    }
}

#[test]
fn vedutas_perf_switch_is_read_unless_ours_is_set() {
    let folder = Folder::new().with("lane-runner");
    let arguments = "lane-runner.wasm --frames 9 --display framebuffer:panel:480x240,xrgb8888";
    let log = |variables: &[_]| Playing::start(&folder, arguments, variables).ends(0);
    assert!(log(&[("VEDUTA_PERF", "0.01")]).contains("vitrine: perf: "));
    assert!(log(&[("VEDUTA_PERF", "junk"), ("VITRINE_PERF", "0.01")]).contains("vitrine: perf: "));
}
