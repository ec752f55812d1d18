//! The component's exports, which drive a [`Game`].

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;

use crate::bindings::exports::vitrine::game::{behaviour, game};
use crate::host::types::Newborn;
use crate::{Game, Registry, host, json, mirror, world};

/// Stands for the game itself in the list that `states` is given.
const THE_GAME: u32 = 0;

struct Runtime<G> {
    game: G,
    registry: Registry<G>,
}

thread_local! {
    /// A `Runtime` of the exported game; a static cannot be generic.
    static RUNTIME: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// Implements the exports for the game `G`.
pub struct Exports<G>(PhantomData<G>);

fn report_panics() {
    std::panic::set_hook(Box::new(|info| {
        let message = info.payload_as_str().unwrap_or("a panic");
        host::log::fail(&match info.location() {
            Some(at) => format!(
                "panicked at {}:{}:{}: {message}",
                at.file(),
                at.line(),
                at.column()
            ),
            None => format!("panicked: {message}"),
        });
    }));
}

#[cold]
fn start<G: Game>() -> Box<dyn Any> {
    // Memory that grows in an observation costs the host a new instance, so leave them room.
    const SPARE_HEAP: usize = 256 << 10;
    report_panics();
    drop(std::hint::black_box(Vec::<u8>::with_capacity(SPARE_HEAP)));
    let registry = Registry::<G>::of_game();
    mirror::set_kinds(registry.kinds.clone());
    Box::new(Runtime {
        game: G::default(),
        registry,
    })
}

/// Runs an export, then sends the host what it changed.
fn enter<G: Game, R>(export: impl FnOnce(&mut Runtime<G>) -> R) -> R {
    RUNTIME.with_borrow_mut(|runtime| {
        let runtime = runtime.get_or_insert_with(start::<G>).downcast_mut();
        let result = export(runtime.expect("a component exports one game"));
        #[cfg(any(feature = "physics-2d", feature = "physics-3d"))]
        crate::physics::catch_up();
        mirror::flush();
        result
    })
}

/// Names are asked for outside any run, where `G::default` could not call the host.
fn registry_alone<G: Game>() -> Registry<G> {
    report_panics();
    Registry::of_game()
}

impl<G: Game> game::Guest for Exports<G> {
    fn init() -> Result<(), String> {
        enter::<G, _>(|runtime| runtime.game.init().map_err(|error| error.to_string()))
    }

    fn update() {
        mirror::begin_tick();
        enter::<G, _>(|runtime| {
            world::stream();
            #[cfg(any(feature = "physics-2d", feature = "physics-3d"))]
            crate::physics::step();
            runtime.game.update();
        });
    }

    fn draw() {
        enter::<G, _>(|runtime| runtime.game.draw());
        crate::batch::flush();
        crate::hud::flush();
    }

    fn invariants() -> Vec<String> {
        registry_alone::<G>()
            .invariants
            .iter()
            .map(|(name, _)| name.to_string())
            .collect()
    }

    fn holds(invariant: u32) -> bool {
        enter::<G, _>(|runtime| (runtime.registry.invariants[invariant as usize].1)(&runtime.game))
    }
}

impl<G: Game> behaviour::Guest for Exports<G> {
    fn kinds() -> Vec<String> {
        registry_alone::<G>()
            .names
            .iter()
            .map(|name| name.to_string())
            .collect()
    }

    fn construct(entities: Vec<Newborn>) {
        // `enter` runs `G::default`, which may despawn them or load another scene.
        let newborns = mirror::Newborns::new(entities);
        enter::<G, _>(|_| {
            newborns.construct();
            world::begin();
        });
    }

    fn update(entities: Vec<u32>) {
        enter::<G, _>(|Runtime { game, registry }| {
            let mut turns = mirror::Turns::new(&entities);
            while let Some(next) = &turns.next {
                registry.updates[usize::from(next.kind)](&mut turns, game);
            }
        });
    }

    fn states(entities: Vec<u32>) -> String {
        enter::<G, _>(|Runtime { game, registry }| {
            let mut lines = String::new();
            if entities == [THE_GAME] {
                json::write(&game.own_state(), &mut lines);
                return lines;
            }
            for id in entities {
                mirror::lend_behaviour(crate::Entity::current(id), |kind, state| {
                    (registry.kinds[kind].write_state)(state, &mut lines);
                });
                lines.push('\n');
            }
            lines
        })
    }
}
