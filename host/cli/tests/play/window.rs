//! In a window, with real key and pointer events.

use serde_json::Value;

use crate::playing::*;
use crate::support::*;
use crate::x_server::XServer;

const SKY: [u8; 3] = [128, 160, 205];
const BLACK: [u8; 3] = [0; 3];
/// The menu's cursor.
const YELLOW: [u8; 3] = [255, 204, 26];

const RESTART: usize = 1;
const SAVE_STATE: usize = 2;
const LOAD_STATE: usize = 3;
const SCREENSHOT: usize = 4;
const LEAVE: usize = 6;

#[test]
fn the_lane_runner_is_steered_crashed_restarted_and_left_and_its_recording_replays() {
    let (x, folder) = (XServer::start(), Folder::new().with("lane-runner"));
    let playing = x.play(&folder, "lane-runner.wasm --record run.json --renderer gpu");
    x.pixel_becomes([400, 20], SKY);
    x.xdotool("keydown Right");
    x.title_becomes(|title| title.contains("crashed"));
    x.xdotool("keydown space");
    x.title_becomes(|title| title.starts_with("Lane runner") && !title.contains("crashed"));
    x.xdotool("keyup space");
    x.title_becomes(|title| title.contains("crashed"));
    x.xdotool("keyup Right key ctrl+q");
    x.pixel_becomes([540, 200], YELLOW);
    // Under the menu Cancel is the menu's, or the game would quit.
    x.xdotool("key Escape");
    x.pixel_becomes([400, 20], SKY);
    x.xdotool("keydown ctrl+q");
    let log = playing.ends(0);
    assert!(
        log.contains(r#"the title was "Lane runner - score"#),
        "{log}"
    );
    assert!(!log.contains("in software"), "{log}");

    let events = &replay(&folder, "lane-runner.wasm")["events"];
    assert!(events["crash"].as_u64() >= Some(2) && events["restart"].as_u64() >= Some(1));
    assert!(!folder.read("run.json").contains("cancel"));
    let is_right = |entity: &Value| entity["state"]["vx"].as_f64() > Some(0.0);
    let steers = |tick: &Value| tick["entities"].as_array().unwrap().iter().any(is_right);
    assert!(lines(&folder.read("replay/trace.jsonl")).iter().any(steers));
}

#[test]
fn taps_the_pointer_and_lost_focus_reach_the_game() {
    let (x, folder) = (XServer::start(), Folder::new().with("testbed"));
    let arguments = "testbed.wasm --scene echo --renderer software --record run.json --no-overlay";
    let playing = x.play(&folder, arguments);
    x.title_becomes(|title| title.starts_with("presses 0"));
    x.xdotool("key --delay 0 z");
    x.title_becomes(|title| title.starts_with("presses 1"));

    // 320 by 240 fits twice, with bars of 180 and 10.
    x.window("windowsize --sync %1 1000 500");
    x.pixel_becomes([179, 250], BLACK);
    assert_ne!(x.pixel([180, 250]), BLACK);
    x.xdotool("mousemove 381 71 mousedown 1");
    x.title_becomes(|title| title.ends_with("pointer 100 30 true"));
    x.xdotool("mouseup 1");

    for _ in 0..2 {
        x.xdotool("keydown a");
        x.title_becomes(|title| title.contains("steering -1"));
        x.window("windowunmap --sync");
        x.title_becomes(|title| title.contains("steering 0"));
        x.xdotool("keyup a");
        x.window("windowmap --sync windowfocus --sync");
    }
    x.xdotool("key ctrl+q");
    warns_once(&playing.ends(0), "lost the focus");
    replay(&folder, "testbed.wasm");
}

#[test]
fn the_menu_saves_loads_restarts_and_takes_a_screenshot() {
    let (x, folder) = (XServer::start(), Folder::new().with("testbed"));
    let arguments = "testbed.wasm --scene echo --renderer software --record run.json";
    let playing = x.play(&folder, arguments);
    let count_becomes = |count| x.title_becomes(|t| t.starts_with(&format!("presses {count},")));
    count_becomes(0);
    x.choose(LOAD_STATE);
    playing.says("no state has been saved");
    x.xdotool("key space");
    count_becomes(1);
    x.choose(SAVE_STATE);
    let tick = playing.says("saved the state of tick ");
    x.xdotool("key space");
    count_becomes(2);
    x.choose(LOAD_STATE);
    assert_eq!(playing.says("loaded the state of tick "), tick);
    count_becomes(1);
    x.choose(SCREENSHOT);
    let screenshot = png(&folder, &playing.says("the screenshot is "));
    assert_eq!([screenshot.width, screenshot.height], [320, 240]);
    x.choose(LEAVE);
    playing.ends(0);
    assert_eq!(replay(&folder, "testbed.wasm")["events"]["save_write"], 1);

    // The save and the state are both on disk.
    let playing = x.play(&folder, arguments);
    count_becomes(2);
    x.choose(LOAD_STATE);
    count_becomes(1);
    x.choose(RESTART);
    playing.says("restarted");
    x.xdotool("key space");
    count_becomes(2);
    playing.terminate();
    playing.ends(0);
    // The press before the state is no longer part of the run.
    assert_eq!(replay(&folder, "testbed.wasm")["events"]["save_write"], 1);
}

/// Enough for hours in one call.
const ENDLESS: &str =
    r#"{"vitrine": "limits/1", "fuel": 900000000000000, "observation_fuel": 900000000000000}"#;

#[test]
fn holding_home_leaves_a_stuck_game_and_keeps_its_saves() {
    for scene in ["stuck-tick", "stuck-draw"] {
        let (x, folder) = (XServer::start(), Folder::new().with("testbed"));
        folder.write("limits.json", ENDLESS);
        let arguments = format!(
            "testbed.wasm --scene {scene} --limits limits.json --renderer software --saves kept"
        );
        let playing = x.play(&folder, &arguments);
        x.title_becomes(|title| title == "farewell");
        x.xdotool("keydown ctrl+q");
        warns_once(&playing.ends(0), "stopped answering");

        let arguments = "testbed.wasm --scene echo --frames 1 --record run.json --saves kept";
        Playing::start(
            &folder,
            &format!("{arguments} --renderer software"),
            &[x.display()],
        )
        .ends(0);
        assert!(folder.read("run.json").contains("farewell"), "{scene}");
    }
}

#[test]
fn a_software_window_shows_a_picture_on_any_host() {
    // The left half of the game's 320 by 240 is red, over its background.
    let source = r#"(data (i32.const 16) "\01\00\00\00\00\00\00\00\00\00\00\00\00\00\20\43\00\00\70\43\00\00\ff\ff")
        (func $game.draw (call $draw.overlay (i32.const 16) (i32.const 6) (str "")))
        (func $game.update (call $view.set-background (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 1)))"#;
    let (x, folder) = (
        XServer::start(),
        Folder::new().with_guest(serde_json::json!({}), source),
    );
    let playing = x.play(
        &folder,
        "g.wasm --renderer software --record run.json --saves kept",
    );
    x.pixel_becomes([150, 300], [255, 0, 0]);
    x.pixel_becomes([600, 300], [0, 0, 255]);
    x.xdotool("keydown ctrl+q");
    playing.ends(0);
    assert!(replay(&folder, "g.wasm")["ticks"].as_u64() > Some(0));
}

#[test]
fn a_driver_that_only_stands_in_for_a_gpu_is_not_taken_for_one() {
    let drivers = std::fs::read_dir("/usr/share/vulkan/icd.d")
        .into_iter()
        .flatten()
        .flatten();
    let Some(driver) = drivers
        .map(|it| it.path().display().to_string())
        .find(|it| it.contains("lvp_icd"))
    else {
        return skip("lavapipe is not installed");
    };
    let (x, folder) = (XServer::start(), Folder::new().with("lane-runner"));
    let variables = [
        x.display(),
        ("VK_DRIVER_FILES", &driver),
        ("VK_ICD_FILENAMES", &driver),
        ("VITRINE_PERF", "0.01"),
    ];
    for (flag, is_ours) in [("", true), ("--renderer gpu", false)] {
        let log = Playing::start(
            &folder,
            &format!("lane-runner.wasm --frames 9 {flag}"),
            &variables,
        )
        .ends(0);
        assert_eq!(log.contains("perf: software ("), is_ours, "{log}");
    }
}

#[test]
fn without_a_gpu_or_after_losing_it_play_goes_on_in_software() {
    let (x, folder) = (XServer::start(), Folder::new().with("lane-runner"));
    let hash = short_flight(&folder);
    let no_driver = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, "none.json"));
    for (flag, variables) in [
        ("", &no_driver[..]),
        ("--renderer gpu --lose-gpu-at 2", &[]),
    ] {
        let variables = [variables, &[x.display()]].concat();
        let arguments = format!("lane-runner.wasm --input script.json --record run.json {flag}");
        let log = Playing::start(&folder, &arguments, &variables).ends(0);
        warns_once(&log, "drawing in software");
        assert_eq!(log.contains("no GPU adapter"), flag.is_empty(), "{log}");
        assert_eq!(replay(&folder, "lane-runner.wasm")["trace_hash"], hash);
    }
    let playing = x.play(&folder, "lane-runner.wasm --renderer gpu --lose-gpu-at 1");
    playing.says("drawing in software");
    x.window("windowsize --sync %1 1000 300");
    x.pixel_becomes([299, 10], BLACK);
    x.pixel_becomes([300, 10], SKY);
}

#[test]
fn the_launcher_plays_a_game_and_comes_back() {
    let (x, folder) = (XServer::start(), Folder::new());
    folder.write("games/runner/game.wasm", sample("lane-runner"));
    folder.write("games/broken.wasm", "no game");
    let playing = x.play(&folder, "games --renderer software");
    for _ in 0..2 {
        x.title_becomes(|title| title == "Vitrine");
        x.xdotool("key space");
        x.title_becomes(|title| title.starts_with("Lane runner - score"));
        x.xdotool("key Escape");
    }
    x.title_becomes(|title| title == "Vitrine");
    x.xdotool("keydown ctrl+q");
    assert_eq!(playing.ends(0).matches("left after").count(), 2);
}

#[test]
fn the_valley_plays_for_three_seconds_and_leaves_its_picture() {
    let (x, folder) = (XServer::start(), Folder::new().with("valley"));
    let arguments = "valley.wasm --seconds 3 --shot out.png --record run.json --display window";
    let log = Playing::start(&folder, arguments, &[x.display()]).ends(0);
    assert!(!log.contains("in software"), "{log}");
    replay(&folder, "valley.wasm");

    // The camera drifts by at most 0.15 radians, which keeps sky and land at these places.
    let shot = png(&folder, "out.png");
    assert_eq!([shot.width, shot.height], [1024, 640]);
    let mean = |rows: std::ops::Range<usize>, shift: u32| {
        let pixels = &shot.pixels[rows.start * 1024..rows.end * 1024];
        pixels.iter().map(|pixel| pixel >> shift & 255).sum::<u32>() / pixels.len() as u32
    };
    let [sky, land] =
        [0..8, 560..640].map(|rows| [16, 8, 0].map(|shift| mean(rows.clone(), shift)));
    assert!(
        sky[2] > 120 && sky[2] > land[2] + 40,
        "{sky:?} over {land:?}"
    );
    assert!(land[1] > land[2] && land[1] > 30, "{land:?}");
}

#[test]
fn a_namesake_gets_a_copy_of_the_saves_if_the_player_says_so() {
    let source = r#"(func $game.init (result i32)
        (call $saves.read (str "n") (i32.const 32))
        (if (i32.load8_u (i32.const 32))
          (then (call $run.set-title (str "known")))
          (else (call $run.set-title (str "new"))))
        (call $saves.write (str "n") (str "[1]"))
        (i32.const 0))"#;
    let (x, mut folder) = (XServer::start(), Folder::new());
    for (build, keys, title) in [
        (0, None, "new"),
        (1, Some("key space"), "new"),
        (2, Some("key Down space"), "known"),
    ] {
        folder = folder.with_guest(
            serde_json::json!({}),
            &format!("{source} (global i32 (i32.const {build}))"),
        );
        std::fs::rename(folder.path("g.wasm"), folder.path(&format!("{build}.wasm"))).unwrap();
        let playing = x.play(&folder, &format!("{build}.wasm --renderer software"));
        if let Some(keys) = keys {
            playing.says("choose on the screen");
            x.xdotool(keys);
        }
        x.title_becomes(|shown| shown.starts_with(title));
        playing.terminate();
        playing.ends(0);
    }
}
