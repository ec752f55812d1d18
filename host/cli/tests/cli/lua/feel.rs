//! The following camera, particles, fades, pictures between ticks, and the game's own state.

use serde_json::{Value, json};
use vitrine_format::Scenario;
use vitrine_host::{Replay, Shot, Snapshot, Studio};
use vitrine_testing::{Seeded, cases};

use super::*;

const SIZE: [u32; 2] = [32, 16];
const WHITE: u32 = 0xffff_ffff;

/// A black 2D scene at 10 ticks a second, with a white `dot` of 3 by 3 and the effect `puff`.
fn stage(script: &str, puff: Value) -> Game {
    let manifest = json!({
        "vitrine": "project/1", "name": "feel", "script": "main.lua", "resolution": SIZE, "tick_rate": 10,
    });
    let scene = json!({"vitrine": "scene/1", "camera": "2d", "background": "#000000"});
    let dot = json!({"vitrine": "texture/1", "size": [3, 3], "layers": [{"type": "solid", "color": "#ffffff"}]});
    let mut effect = json!({"vitrine": "particles/1", "count": 1});
    effect
        .as_object_mut()
        .unwrap()
        .extend(puff.as_object().unwrap().clone());
    let files = [
        ("vitrine.json", manifest.to_string()),
        ("assets/scenes/main.scene.json", scene.to_string()),
        ("assets/textures/dot.tex.json", dot.to_string()),
        ("assets/particles/puff.particles.json", effect.to_string()),
        ("main.lua", script.into()),
    ];
    load(&Files::new(files).unwrap())
}

fn start(script: &str, puff: Value) -> Run {
    let game = stage(script, puff);
    game.start(&game.default_start())
        .unwrap_or_else(|error| panic!("{error}"))
}

fn play(run: &mut Run, ticks: u64) {
    (0..ticks).for_each(|_| step(run, &Input::default()));
}

/// The column, row and colour of each pixel that is not black.
fn lit_between(studio: &mut Studio, run: &mut Run, between: f32) -> Vec<(u32, u32, u32)> {
    let mut shot = Shot::new(SIZE[0], SIZE[1]);
    shot.between = between;
    let pixels = (0..).zip(&studio.shoot(run, &shot).unwrap().image.pixels);
    let lit = pixels.filter(|(_, color)| *color << 8 != 0);
    lit.map(|(at, &color)| (at % SIZE[0], at / SIZE[0], color))
        .collect()
}

fn lit(run: &mut Run) -> Vec<(u32, u32, u32)> {
    lit_between(&mut Studio::new(1), run, 1.0)
}

fn center(run: &Run) -> [f32; 2] {
    let [x, y, _] = run.world().camera().look_at;
    [x, y]
}

fn resumed(run: &mut Run) -> Run {
    let file = run.snapshot().unwrap().to_bytes();
    run.game()
        .resume(&Snapshot::from_bytes(&file, run.game()).unwrap())
        .unwrap()
}

#[test]
fn a_camera_trails_waits_and_stays_in_bounds() {
    if !has_runtime() {
        return;
    }
    let mut run = start(
        r#"local hero
        function game.init()
          hero = scene.spawn { x = 100, y = 5 }
          camera.follow(hero, { lag = 0.1, slack = { 0, 10 }, offset = { 4, 0 }, bounds = { 0, -50, 200, 50 } })
        end
        function game.update()
          if engine.tick == 1 then hero.xy = vec2(164, 12) end
          if engine.tick == 4 then hero.xy = vec2(900, -20) end
          if engine.tick == 30 then scene.load("main") end
        end"#,
        json!({}),
    );
    // A lag of one tick halves the distance in each.
    for expected in [104.0, 136.0, 152.0, 160.0] {
        assert_eq!(center(&run), [expected, 5.0]);
        run = resumed(&mut run);
        play(&mut run, 1);
    }
    play(&mut run, 25);
    assert_eq!(center(&run), [184.0, -10.0]);
    play(&mut run, 2);
    assert_eq!(center(&run), [0.0; 2]);
}

#[test]
fn neither_the_target_nor_the_view_trembles() {
    if !has_runtime() {
        return;
    }
    for seed in 0..cases(6) {
        let seeded = &mut Seeded(seed);
        let [x, y] = [(); 2].map(|()| (seeded.below(340) as f32 - 170.0) / 97.0);
        let lag = seeded.pick(&[0.0, 0.13, 0.27]);
        let script = format!(
            "local hero
            function game.init() hero = scene.spawn {{ sprite = 'dot' }} camera.follow(hero, {{ lag = {lag} }}) end
            function game.update() hero:move({x}, {y}, 0) end"
        );
        let mut run = start(&script, json!({}));
        let studio = &mut Studio::new(1);
        let mut last = center(&run);
        let mut places = Vec::new();
        for _ in 0..90 {
            studio.remember(&run);
            play(&mut run, 1);
            let now = center(&run);
            assert_eq!(now.map(f32::fract), [0.0; 2], "seed {seed}");
            assert!(
                (now[0] - last[0]) * x >= 0.0 && (now[1] - last[1]) * y >= 0.0,
                "seed {seed}"
            );
            last = now;
            places.extend([0.3, 0.6, 1.0].map(|between| lit_between(studio, &mut run, between)[0]));
        }
        places.drain(..100);
        places.dedup();
        assert_eq!(places.len(), 1, "seed {seed}: {places:?}");
    }
}

#[test]
fn a_shake_moves_only_the_picture_and_dies_away() {
    if !has_runtime() {
        return;
    }
    let script = "function game.init() scene.spawn { sprite = 'dot' } camera.shake(5, 1) camera.shake(1, 9) end";
    let mut run = start(script, json!({}));
    let mut places = Vec::new();
    for _ in 0..12 {
        assert_eq!(center(&run), [0.0; 2]);
        assert_eq!(lit(&mut resumed(&mut run)), lit(&mut run));
        places.push(lit(&mut run)[0]);
        play(&mut run, 1);
    }
    let (column, row, _) = places[11];
    let distances = places
        .iter()
        .map(|at| at.0.abs_diff(column).max(at.1.abs_diff(row)));
    let distances: Vec<_> = distances.collect();
    assert!(distances.iter().sum::<u32>() >= 8, "{distances:?}");
    for (tick, distance) in distances.into_iter().enumerate() {
        assert!(
            distance as usize <= 11_usize.saturating_sub(tick) / 2,
            "tick {tick}: {distance}"
        );
    }
}

#[test]
fn a_particle_flies_falls_fades_and_is_no_entity() {
    if !has_runtime() {
        return;
    }
    let puff = json!({
        "life": 1, "speed": 10, "direction": 90, "gravity": [0, -16], "colors": ["#ff0000", "#0000ff"],
    });
    let mut run = start(
        "function game.init() vitrine.feel.emit('puff', 0.5, 0.5, 0, -90) end",
        puff,
    );
    // After half a second it has flown 5 to the right, and fallen 2.
    play(&mut run, 4);
    let seen = lit(&mut resumed(&mut run));
    let &[(21, 9, color)] = &seen[..] else {
        panic!("{seen:?}")
    };
    assert!(
        matches!(color.to_be_bytes(), [255, 127 | 128, 0, 127 | 128]),
        "{color:x}"
    );
    assert_eq!(run.world().entities().len(), 0);
    play(&mut run, 6);
    assert_eq!(lit(&mut run), []);
}

#[test]
fn a_stream_has_its_rate_until_it_is_stopped_and_stands_still_in_a_pause() {
    if !has_runtime() {
        return;
    }
    let puff = json!({"count": 0, "rate": 5, "life": 0.95, "speed": 10, "direction": 0});
    let mut run = start(
        "local stream
        function game.init() stream = vitrine.feel.emit('puff', 0.5, 0.5) end
        function game.update()
          scene.pause(engine.tick >= 20 and engine.tick < 25)
          if engine.tick == 30 then vitrine.feel.stop(stream) end
        end",
        puff,
    );
    play(&mut run, 20);
    let flowing = lit(&mut run);
    assert_eq!(
        flowing,
        [17, 19, 21, 23, 25].map(|column| (column, 7, WHITE))
    );
    play(&mut run, 4);
    assert_eq!(lit(&mut run), flowing);
    play(&mut run, 11);
    assert!((1..=3).contains(&lit(&mut run).len()));
    play(&mut run, 6);
    assert_eq!(lit(&mut run), []);
}

#[test]
fn a_flood_of_effects_is_drawn_within_a_bound() {
    if !has_runtime() {
        return;
    }
    let script = "function game.init() for _ = 1, 3000 do vitrine.feel.emit('puff', 0, 0) end end";
    let mut run = start(script, json!({"count": 4096}));
    let studio = &mut Studio::new(1);
    let frame = studio
        .compose(&mut run, &Shot::new(SIZE[0], SIZE[1]))
        .unwrap();
    assert_eq!(frame.instances.len(), 16_384);
}

#[test]
fn a_frame_between_ticks_shows_the_way_but_no_jump_and_changes_no_trace() {
    if !has_runtime() {
        return;
    }
    let script = "local dot
        function game.init() dot = scene.spawn { sprite = 'dot', x = -10.5 } end
        function game.update() dot.x = dot.x + (engine.tick == 1 and 4 or 12) end
        function game.draw() print(vitrine.feel.between()) end";
    let mut run = start(script, json!({}));
    let mut undrawn = resumed(&mut run);
    let studio = &mut Studio::new(1);
    for expected in [[4, 5, 7, 8], [20; 4]] {
        studio.remember(&run);
        play(&mut run, 1);
        let columns =
            [0.0, 0.25, 0.75, 1.0].map(|between| lit_between(studio, &mut run, between)[0].0);
        assert_eq!(columns, expected);
        assert_eq!(logged(&mut run), ["0.0", "0.25", "0.75", "1.0"]);
        play(&mut undrawn, 1);
        assert_eq!(line(&mut run), line(&mut undrawn));
    }
    // What it remembers is now two ticks old.
    play(&mut run, 1);
    lit_between(studio, &mut run, 0.5);
    assert_eq!(logged(&mut run), ["1.0"]);
}

#[test]
fn music_fades_across_and_is_not_restarted() {
    if !has_runtime() {
        return;
    }
    let mut run = start(
        "function game.update()
          vitrine.sound.music(engine.tick <= 5 and 'calm' or engine.tick <= 10 and 'storm' or nil, { fade = 0.4 })
        end",
        json!({}),
    );
    let mut heard = Vec::new();
    for _ in 0..14 {
        run = resumed(&mut run);
        play(&mut run, 1);
        let voices = run
            .loops()
            .iter()
            .map(|it| format!("{}={}", it.id.0, it.settings.volume));
        heard.push(voices.collect::<Vec<_>>().join(" "));
    }
    let expected = "1=0.25,1=0.5,1=0.75,1=1,1=1,1=0.75 2=0.25,1=0.5 2=0.5,1=0.25 2=0.75,2=1,2=1,2=0.75,2=0.5,2=0.25,";
    assert_eq!(heard.join(","), expected);
}

#[test]
fn a_scenario_reads_the_games_own_state_and_the_trace_stays_the_same() {
    if !has_runtime() {
        return;
    }
    let game = stage(
        "function game.update() game.state = { score = 3, names = { 'Ann' }, best = { ticks = 9 } } end",
        json!({}),
    );
    let judge = |expect: Value| {
        let text = json!({"vitrine": "scenario/1", "scene": "main", "ticks": 2, "expect": expect});
        let scenario = Scenario::parse("test", text.to_string().as_bytes()).unwrap();
        let (verdict, _) = Replay::start(&game, &scenario).unwrap().finish().unwrap();
        (
            verdict.outcome.first_failure.unwrap_or_default(),
            verdict.trace_hash,
        )
    };
    let (_, plain) = judge(json!([]));
    for (tick, path, op, value, failure) in [
        (1, "game.score", ">", json!(2), ""),
        (2, "game.names.0", "==", json!("Ann"), ""),
        (2, "game.names", "contains", json!("Ann"), ""),
        (
            2,
            "game.best.ticks",
            "<",
            json!(9),
            "tick 2: game.best.ticks = 9, expected < 9",
        ),
        (
            2,
            "game.lives",
            "!=",
            json!(0),
            r#"tick 2: path "game.lives" not found in the game's state"#,
        ),
        (
            2,
            "game.best",
            "==",
            json!(0),
            r#"tick 2: "game.best" has fields; name one of them"#,
        ),
        (
            0,
            "game.score",
            "==",
            json!(0),
            "tick 0: the game gives no state of its own, such as `game.state` in Lua; add one, or name an entity",
        ),
    ] {
        let expect = json!([{"tick": tick, "path": path, "op": op, "value": value}]);
        assert_eq!(judge(expect), (failure.into(), plain));
    }
}
