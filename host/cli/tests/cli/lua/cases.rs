//! The scripts in `guest-sdk/lua/tests/game/scripts/cases`, and what only the host can see.

use vitrine_format::{Button, Files, Pointer};
use vitrine_host::{Game, Input, Snapshot, SoundCommand, Start};

use super::*;

/// Plays a case. Every tick is played from a snapshot file too, and must give the same line.
fn play(game: &Game, name: &str) -> Result<(), Box<dyn std::error::Error>> {
    let saves = [("case".into(), format!(r#"{{"name":"{name}"}}"#))].into();
    let mut run = game.start(&Start {
        saves,
        ..game.default_start()
    })?;
    while run.tick() < 100 {
        let file = run.snapshot()?.to_bytes();
        let mut resumed = game.resume(&Snapshot::from_bytes(&file, game)?)?;
        run.step(&Input::default())?;
        resumed.step(&Input::default())?;
        assert_eq!(line(&mut resumed), line(&mut run), "{name}");
        if run.world().events().count("passed") == 1 {
            return Ok(());
        }
    }
    Err("it did not end".into())
}

#[test]
fn every_case_passes_and_resumes_from_any_tick() {
    if !has_runtime() {
        return;
    }
    let game = load(&Files::read(test_project()).unwrap());
    let paths = game.project().scripts().map(|(path, _)| path);
    let names: Vec<_> = paths
        .filter_map(|path| path.strip_prefix("scripts/cases/")?.strip_suffix(".lua"))
        .collect();
    assert!(names.len() >= 13, "only {names:?} were found");
    let failed = |name| Some(format!("{name}: {}", play(&game, name).err()?));
    let failures: Vec<_> = names.into_iter().filter_map(failed).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn values_reach_the_trace_without_their_metamethods() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        r#"trace("early")
        function game.init()
          local thing = scene.spawn { kind = "elf", name = "a<b", position = { 0.2, 0, 0 } }
          local ring = {}
          ring[1] = ring
          trace("values", {
            numbers = { 3.0, thing.x, math.maxinteger, 2 ^ 70, 0 / 0, -1 / 0 },
            keys = { 1, [3] = 3, [1.5] = 0, [true] = 0, ["1"] = "text", [thing] = 0 },
            others = { thing, print, coroutine.create(print), mesh.new(), {}, "\255\n" },
            masked = setmetatable({}, { __pairs = error, __len = error, __index = error }),
            ring = ring,
          })
          save.write("slot", { big = 1e6, real = 3.0, whole = 3 })
          save.remove("absent")
        end
        kinds.hero, kinds.coin = {}, {}"#,
    );
    let ring = format!("{}\"table\"{}", "[".repeat(15), "]".repeat(15));
    let expected = [
        r#"{"event":"early"},{"entities":0,"event":"scene_load""#,
        r#""msg":"entity \"a\u003cb\": kind \"elf\" is not registered (known: [coin hero])""#,
        r#""keys":{"1":"text","1.5":0,"3":3,"entity 1 \"a\u003cb\" (elf)":0,"true":0}"#,
        r#""masked":{}"#,
        r#""numbers":[3,0.20000000298023224,9223372036854775807,1.1805916207174113e+21,"NaN","-Inf"]"#,
        r#""others":["entity a\u003cb","function","thread","userdata",{},"�\n"]"#,
        &format!(r#""ring":{ring}}}"#),
        r#"{"bytes":34,"event":"save_write","name":"slot"},{"event":"save_remove","name":"absent"}"#,
    ];
    let line = line(&mut run);
    for part in expected {
        assert!(line.contains(part), "{part} is not in {line}");
    }
}

#[test]
fn a_script_has_the_players_the_pointer_and_the_run() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        r#"function game.update()
          print(input.players(), input.down("a"), input.down("a", 2), input.pressed("b", 2), input.released("b", 2))
          print(input.dpad(2))
          print(input.wheel(), input.pointer_down(), input.pointer_pressed("right"), input.pointer_released("middle"), input.pointer())
          print(vitrine.run.seed(), vitrine.run.tick_rate(), vitrine.run.bounds())
          vitrine.run.set_title("Level 2")
          vitrine.run.quit()
        end"#,
    );
    let mut input = Input::default();
    input.players[1].held = Button::A.bit() | Button::Left.bit() | Button::Up.bit();
    input.players[1].pressed = Button::B.bit();
    input.pointer = Pointer {
        x: 12,
        y: 34,
        wheel: -1,
        pressed: Pointer::RIGHT,
        held: Pointer::LEFT,
        released: 0,
    };
    step(&mut run, &input);
    let expected = [
        "2\tfalse\ttrue\ttrue\tfalse",
        "-1\t1",
        "-1\ttrue\ttrue\tfalse\t12\t34",
        "1\t20.0\t-100.0\t-50.0\t-100.0\t100.0\t100.0\t100.0",
    ];
    assert_eq!(logged(&mut run), expected);
    assert_eq!((run.title(), run.wants_to_quit()), ("Level 2", true));
}

#[test]
fn a_script_plays_changes_and_stops_sounds() {
    if !has_runtime() {
        return;
    }
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    let script = r#"local music = vitrine.sound.loop("pick", { volume = 0.5 })
        function game.update()
          vitrine.sound.set(music, { pan = -1 })
          if engine.tick == 2 then vitrine.sound.stop(music) else vitrine.sound.play("pick", { pitch = 2 }) end
        end"#;
    let shared = game_of(script);
    files.extend(
        shared
            .project()
            .files
            .iter()
            .map(|(path, bytes)| (path.into(), bytes.into())),
    );
    let sound = "assets/sounds/pick.wav";
    let bytes = std::fs::read(crate::support::sample_folder("forage").join(sound)).unwrap();
    files.push((sound.into(), bytes));
    let game = load(&Files::new(files).unwrap());

    let mut run = game.start(&game.default_start()).unwrap();
    step(&mut run, &Input::default());
    let settings = run.loops()[0].settings;
    assert_eq!(
        [settings.volume, settings.pitch, settings.pan],
        [0.5, 1.0, -1.0]
    );
    let is_high = |command: &SoundCommand| matches!(command, SoundCommand::Play(voice) if voice.settings.pitch == 2.0);
    assert!(run.sounds().iter().any(is_high), "{:?}", run.sounds());
    step(&mut run, &Input::default());
    assert!(run.loops().is_empty());
}

#[test]
fn garbage_and_dead_entities_do_not_pile_up() {
    if !has_runtime() {
        return;
    }
    let mut run = run_of(
        r#"kinds.spark = { update = function(me) me.state.text = ("x"):rep(300) .. me.id me:despawn() end }
        function game.update()
          for _ = 1, 20 do scene.spawn { kind = "spark", tags = { "hot" } } end
          mesh.voxels(volume.new(9, 9, 9))
        end"#,
    );
    let mut bytes_at = |tick| {
        while run.tick() < tick {
            step(&mut run, &Input::default());
        }
        run.memory_bytes()
    };
    let early = bytes_at(300);
    assert!(bytes_at(3000) <= early + early / 10);
}
