//! The world, through its public interface.

mod against_brute_force;
mod entities;
mod judging;
mod limits;
mod memory;
mod moving;
mod posing;
mod printing;
mod random;
mod reference_run;

use std::{convert::Infallible, sync::Arc};

use proptest::test_runner::{Config, RngSeed};
use vitrine_format::{Aabb, InvariantSpec, Scene};
use vitrine_world::{Template, Transform, World, WorldConfig};

const UNIT: Aabb = Aabb {
    min: [-0.5; 3],
    max: [0.5; 3],
};

/// The kinds `hero` and `coin`, the model `cube`, and bounds of ±10.
fn config(invariants: &str) -> WorldConfig {
    WorldConfig {
        kinds: vec!["hero".into(), "coin".into()],
        models: Arc::new(|name| (name == "cube").then_some(UNIT)),
        invariants: InvariantSpec::parse_list(invariants).unwrap(),
        bounds: Aabb {
            min: [-10.0; 3],
            max: [10.0; 3],
        },
        ..WorldConfig::default()
    }
}

fn cube(kind: &str, position: [f32; 3]) -> Template<'_> {
    let transform = Transform {
        position,
        ..Transform::default()
    };
    Template {
        model: Some("cube"),
        transform,
        ..Template::of_kind(kind)
    }
}

fn scene(entities: &str) -> Scene {
    let camera = r#"{"position":[0,0,1],"look_at":[0,0,0]}"#;
    let text = format!(r#"{{"vitrine":"scene/1","camera":{camera},"entities":[{entities}]}}"#);
    Scene::parse("level.vscene", text.as_bytes()).unwrap()
}

fn events(world: &World) -> Vec<String> {
    world.events().iter().map(|event| event.to_json()).collect()
}

/// A whole tick, in which the game's invariants hold.
fn tick(world: &mut World, update: impl FnOnce(&mut World)) {
    world.begin_tick();
    update(world);
    world.end_tick().unwrap();
    world
        .check_invariants(|_| Ok::<_, Infallible>(true))
        .unwrap();
}

fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
