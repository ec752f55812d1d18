//! Veduta's own `collect` scenario, played natively, must give Veduta's recorded hash.

use std::{collections::BTreeMap, convert::Infallible, sync::Arc};

use serde_json::{Value, json};
use vitrine_assets::{AssetLimits, Assets};
use vitrine_format::{Button, Buttons, Files, Project, Scenario};
use vitrine_math::quat_from_degrees;
use vitrine_world::{EntityId, Referee, Template, TraceWriter, Transform, World, WorldConfig};

struct Game {
    world: World,
    dt: f64,
    score: i64,
    states: BTreeMap<EntityId, Value>,
}

impl Game {
    fn construct(&mut self, id: EntityId) {
        let hero = self.world.entity(id).unwrap().kind() == "hero";
        let state = if hero {
            json!({"steps": 0})
        } else {
            json!({"value": 1, "spin": 0})
        };
        self.states.insert(id, state);
    }

    fn emit(&mut self, name: &str, fields: Value) {
        self.world.emit(name, &fields.to_string()).unwrap();
    }

    fn tick(&mut self, buttons: Buttons) {
        self.world.begin_tick();
        let due = self.world.behaviours().clone();
        if buttons.pressed & Button::B.bit() != 0 {
            self.spawn_bonus();
        }
        for (id, kind) in due.ids.into_iter().zip(due.kinds) {
            match kind {
                _ if !self.world.alive(id) => {}
                0 => self.update_hero(id, buttons),
                _ => self.update_coin(id),
            }
        }
        self.world.end_tick().unwrap();
    }

    fn spawn_bonus(&mut self) {
        let (position, scale) = ([-3.0, -3.0, 0.0], [0.5, 0.5, 1.0]);
        let coin = Template {
            model: Some("quad"),
            material: Some("coin"),
            tags: &["coin".into()],
            transform: Transform {
                position,
                scale,
                ..Transform::default()
            },
            ..Template::of_kind("coin")
        };
        let id = self.world.spawn(&coin).unwrap();
        self.construct(id);
        self.states.get_mut(&id).unwrap()["bonus"] = true.into();
        self.emit(
            "spawned",
            json!({"name": self.world.entity(id).unwrap().name(), "bonus": true}),
        );
        // Veduta updates it in this very tick.
        self.update_coin(id);
    }

    fn update_hero(&mut self, id: EntityId, buttons: Buttons) {
        let held = |button: Button| f64::from(buttons.held & button.bit() != 0);
        let pad = [
            held(Button::Right) - held(Button::Left),
            held(Button::Up) - held(Button::Down),
        ];
        let [x, y, z] = self.world.entity(id).unwrap().transform().position;
        let [dx, dy] = pad.map(|direction| (direction * 4.0 * self.dt) as f32);
        self.world.set_position(id, [x + dx, y + dy, z]).unwrap();
        if buttons.pressed & Button::A.bit() != 0 {
            self.emit(
                "jump",
                json!({"x": f64::from(x + dx), "y": f64::from(y + dy)}),
            );
        }
        for other in self.world.overlapping(id).unwrap().to_vec() {
            let coin = self.world.entity(other).unwrap();
            if coin.has_tag("coin") {
                self.score += 1;
                self.emit(
                    "coin_collected",
                    json!({"coin": coin.name(), "score": self.score}),
                );
                self.world.despawn(other).unwrap();
            }
        }
        let steps = self.states[&id]["steps"].as_i64().unwrap() + i64::from(pad != [0.0; 2]);
        self.states
            .insert(id, json!({"steps": steps, "score": self.score}));
    }

    fn update_coin(&mut self, id: EntityId) {
        let state = self.states.get_mut(&id).unwrap();
        let spin = (state["spin"].as_f64().unwrap() + 90.0 * self.dt) % 360.0;
        state["spin"] = spin.into();
        self.world
            .set_rotation(id, quat_from_degrees([0.0, 0.0, spin as f32]))
            .unwrap();
    }
}

#[test]
fn the_reference_run_gives_vedutas_hash() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let veduta = outside.join("veduta");
    let read = |path| std::fs::read(veduta.join(path)).unwrap();
    let project = Project::load(Files::read(veduta.join("script/testdata/game")).unwrap()).unwrap();
    let scenario = read("script/testdata/game/tests/scenarios/collect.vscenario");
    let mut scenario = Scenario::parse("collect.vscenario", &scenario).unwrap();
    let quad = read("template/common/assets/models/quad.vmodel");
    let quad = ("assets/models/quad.vmodel", quad.as_slice());
    let with_quad = Project::load(Files::new(project.files.iter().chain([quad])).unwrap());
    let assets = Assets::build(&with_quad.unwrap(), &AssetLimits::default()).unwrap();
    let world = World::new(WorldConfig {
        kinds: vec!["hero".into(), "coin".into()],
        models: Arc::new(move |name| Some(assets.model(name)?.bounds)),
        seed: scenario.seed,
        invariants: project.manifest.invariants.clone(),
        ..WorldConfig::default()
    });
    let mut game = Game {
        world,
        dt: project.manifest.dt().into(),
        score: 0,
        states: BTreeMap::new(),
    };

    for id in game
        .world
        .begin_scene_load(&project.scenes[&scenario.scene])
        .unwrap()
    {
        game.construct(id);
    }
    game.world.finish_scene_load().unwrap();
    game.emit(
        "started",
        json!({"coins": game.world.tagged("coin").len(), "scene": "main"}),
    );
    game.world.settle();

    let (mut trace, mut referee) = (TraceWriter::default(), Referee::new(&scenario.expect));
    for tick in 0..=scenario.ticks {
        if tick > 0 {
            game.tick(scenario.inputs.input(tick).players[0]);
        }
        game.world
            .check_invariants(|_| Ok::<_, Infallible>(game.score >= 0))
            .unwrap();
        let states: Vec<_> = game
            .states
            .iter()
            .map(|(&id, state)| (id, state.to_string()))
            .collect();
        trace
            .record(
                &game.world,
                states.iter().map(|(id, text)| (*id, text.as_str())),
            )
            .unwrap();
        referee.observe(&game.world, |id| trace.state(&game.world, id));
    }
    assert_eq!(referee.finish().first_failure, None);
    assert_eq!(
        trace.hash().to_string(),
        "96a08386c22f03889951b9977658b32709ce528a0e6b45f73922ca3ea366551c"
    );
}
