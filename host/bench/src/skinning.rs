//! A software frame of 100 running characters, beside the same ones standing still.

use std::time::Instant;

use serde_json::{Value, json};
use vitrine_host::format::Files;
use vitrine_host::{Game, Input, Options, Run, Shot, Studio};

use crate::measure::Bench;
use crate::{Result, repository};

const CHARACTERS: usize = 100;
const ROUNDS: usize = 60;
const HERO: &str = "sample-games/crates/assets/models/hero.glb";

/// Ten rows of ten that fill the view. Each runs at its own speed, so no two keep in step.
fn scene(is_animated: bool, has_shadows: bool) -> Value {
    let character = |nth: usize| {
        let [x, z] = [nth % 10, nth / 10].map(|cell| 2.0 * cell as f32 - 9.0);
        let mut entity = json!({"name": format!("hero-{nth}"), "kind": "static", "model": "hero", "position": [x, 0, z]});
        if is_animated {
            entity["anim"] = "run".into();
            entity["anim_speed"] = (0.7 + 0.006 * nth as f32).into();
        }
        entity
    };
    let camera = json!({"position": [0, 10, 18], "look_at": [0, 0, 2], "fov_deg": 45});
    let entities = Value::from_iter((0..CHARACTERS).map(character));
    let mut scene = json!({"vitrine": "scene/1", "camera": camera, "entities": entities});
    if has_shadows {
        scene["shadows"] = json!({});
        scene["post"] = false.into();
    }
    scene
}

fn start(scene: &Value) -> Result<Run> {
    let manifest = json!({"vitrine": "project/1", "name": "skinning", "script": "main.lua"});
    let files = Files::new([
        ("vitrine.json", manifest.to_string().into_bytes()),
        ("main.lua", Vec::new()),
        (
            "assets/scenes/main.scene.json",
            scene.to_string().into_bytes(),
        ),
        (
            "assets/models/hero.glb",
            std::fs::read(repository().join(HERO))?,
        ),
    ])?;
    let folder = tempfile::tempdir()?;
    let game = Game::load(
        &vitrine_build::project(folder.path(), &files)?,
        &Options::default(),
    )?;
    let mut run = game.start(&game.default_start())?;
    // Long enough for their times to spread over the whole clip.
    for _ in 0..120 {
        run.step(&Input::default())?;
    }
    Ok(run)
}

pub fn rows(bench: &mut Bench) -> Result {
    for (name, has_shadows) in [("skinning", false), ("skinning-shadows", true)] {
        if !bench.wants(name) {
            continue;
        }
        let shot = Shot::new(1280, 720);
        // One thread, so that the ratio does not depend on the number of cores.
        let mut animated = (start(&scene(true, has_shadows))?, Studio::new(1));
        let mut still = (start(&scene(false, has_shadows))?, Studio::new(1));
        let time = |(run, studio): &mut (Run, Studio)| -> Result<f64> {
            run.step(&Input::default())?;
            let start = Instant::now();
            studio.shoot(run, &shot)?;
            Ok(start.elapsed().as_secs_f64() * 1e3)
        };
        let pairs = (0..ROUNDS).map(|_| Ok((time(&mut animated)?, time(&mut still)?)));
        bench.record((name, 1.5), &pairs.collect::<Result<Vec<_>>>()?);

        let animated = animated.1.compose(&mut animated.0, &shot)?;
        let still = still.1.compose(&mut still.0, &shot)?;
        assert_eq!(
            animated.triangles(),
            still.triangles(),
            "both draw all of them"
        );
        assert!(still.poses.instances.is_empty());
        let joints = &animated.poses.joints;
        let skins: Vec<_> = joints.chunks(joints.len() / CHARACTERS).collect();
        let is_new = |nth: usize| !skins[..nth].contains(&skins[nth]);
        assert!((0..CHARACTERS).all(is_new), "each has a pose of its own");
    }
    Ok(())
}
