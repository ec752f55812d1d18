//! The life-cycle game in Rust. `../../README.md` says what it must do.

mod roam;

use std::cell::RefCell;
use std::collections::BTreeMap;

use vitrine_sdk::prelude::*;

thread_local! {
    /// A constructor gets no game, so the kept handles lie beside it.
    static KEPT: RefCell<BTreeMap<String, Entity>> = RefCell::default();
}

fn note(text: &str) {
    event!("note", text = text);
}

fn keep(name: &str, entity: Entity) -> Entity {
    KEPT.with_borrow_mut(|kept| kept.insert(name.into(), entity));
    entity
}

fn handle(name: &str, me: Option<Entity>) -> Entity {
    if name == "me" {
        return me.expect("only an entity's hook has `me`");
    }
    let kept = KEPT.with_borrow(|kept| kept.get(name).copied());
    kept.unwrap_or_else(|| keep(name, scene::find(name).expect(name)))
}

fn ask(name: &str, entity: Entity) {
    let life = if entity.is_alive() { "alive" } else { "dead" };
    let calls = entity.with(|actor: &mut Actor| actor.calls).unwrap_or(0);
    note(&format!("{name} {life} {calls}"));
}

fn spawn_prefab(name: &str) {
    let prefab = Prefab::new(name).prefix("p").at(vec3(10.0, 0.0, 20.0));
    let Ok(parts) = prefab.quarter_turns(1).spawn() else {
        return note("refused");
    };
    for part in parts {
        if part.is_alive() {
            note(&format!("part {}", part.name()));
        } else {
            note("part gone");
        }
    }
}

fn obey(command: &str, me: Option<Entity>) {
    let entity = |name| handle(name, me);
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["roam"] => roam::roam(entity("me")).expect("each call finds something"),
        ["chase"] => roam::chase(entity("me")).expect("each call finds something"),
        ["keep", name] => _ = entity(name),
        ["ask", name] => ask(name, entity(name)),
        ["despawn", name] => entity(name).despawn(),
        ["prefab", name] => spawn_prefab(name),
        ["move", name] => {
            entity(name).translate(Vec3::X);
            note(&format!("{name} at {}", entity(name).position().x));
        }
        ["spawn", kind, name] => _ = keep(name, Spawn::new(kind).name(name).spawn()),
        ["spawn", kind, name, parent] => {
            let child = Spawn::new(kind).name(name).parent(entity(parent));
            keep(name, child.spawn());
        }
        ["adopt", child, parent] => {
            if entity(child).set_parent(entity(parent)).is_err() {
                note("refused");
            }
        }
        ["load", name] => {
            if scene::load(name).is_err() {
                note("refused");
            }
        }
        _ => panic!("unknown command: {command}"),
    }
}

fn hook(label: &str, me: Option<Entity>) {
    note(label);
    let prefix = format!("{} {label}: ", tick());
    let script: Option<Vec<String>> = saves::read("script").expect("a list of lines");
    for line in script.unwrap_or_default() {
        if let Some(command) = line.strip_prefix(&prefix) {
            obey(command, me);
        }
    }
}

#[derive(Serialize)]
struct LifeCycle {
    updates: u32,
}

impl Default for LifeCycle {
    fn default() -> Self {
        hook("new", None);
        Self { updates: 0 }
    }
}

impl Game for LifeCycle {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Actor>("actor");
        game.function("plain", |me, _| {
            hook(&format!("update {}", me.name()), Some(me));
        });
    }

    fn init(&mut self) -> Result {
        hook("init", None);
        Ok(())
    }

    fn update(&mut self) {
        self.updates += 1;
        hook("tick", None);
    }

    fn own_state(&self) -> impl Serialize {
        self
    }
}

#[derive(Default, Serialize)]
struct Actor {
    calls: u32,
}

impl Behaviour<LifeCycle> for Actor {
    fn start(&mut self, me: Entity) {
        hook(&format!("start {}", me.name()), Some(me));
        self.calls += 1;
    }

    fn update(&mut self, me: Entity, _: &mut LifeCycle) {
        hook(&format!("update {}", me.name()), Some(me));
        self.calls += 1;
    }
}

vitrine_sdk::export!(LifeCycle);
