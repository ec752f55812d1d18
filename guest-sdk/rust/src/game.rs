//! The traits that a game implements, and the registry of its kinds and invariants.

use std::any::Any;

use serde::Serialize;

use crate::downcast::Downcaster;
use crate::mirror::Turns;
use crate::{Entity, json};

/// Any error. `?` converts strings and standard errors to it.
pub type Error = Box<dyn std::error::Error>;
/// A result with any error.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A game. Its fields are shared by all behaviours and are not traced.
pub trait Game: Default + 'static {
    /// Names the game's kinds and invariants. It runs before any scene exists, so it may do
    /// nothing else.
    fn register(_game: &mut Registry<Self>) {}

    /// Runs once, in tick 0, after the first scene has loaded.
    ///
    /// # Errors
    /// An error ends the run with its message.
    fn init(&mut self) -> Result {
        Ok(())
    }

    /// Runs at the start of every later tick, before the behaviours.
    fn update(&mut self) {}

    /// Adds to a frame, after the scene is drawn. Whatever it changes in memory is thrown away,
    /// and it may not change the world.
    fn draw(&self) {}

    /// What scenarios and rules can read as `game.<field>`. A game that derives `Serialize` can
    /// return `self`. No trace holds it.
    fn own_state(&self) -> impl Serialize {}
}

/// What the entities of one kind do in the game `G`. The fields are the entity's traced `state`.
pub trait Behaviour<G>: Default + Serialize + 'static {
    /// Runs when the entity is loaded or spawned, even if it is despawned before its turn.
    fn start(&mut self, _me: Entity) {}

    /// Runs once a tick, in id order, from the tick after the entity appeared.
    fn update(&mut self, me: Entity, game: &mut G);
}

/// The part of a kind that needs no game, since a spawn may happen while the game is borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub construct: fn(Entity) -> Box<dyn Any>,
    pub write_state: fn(&dyn Any, &mut String),
}

type Update<G> = Box<dyn Fn(&mut Turns, &mut G)>;
type Predicate<G> = fn(&G) -> bool;

/// The kinds and invariants of the game `G`, filled in by [`Game::register`].
pub struct Registry<G> {
    pub(crate) names: Vec<&'static str>,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) updates: Vec<Update<G>>,
    pub(crate) invariants: Vec<(&'static str, Predicate<G>)>,
}

impl<G: Game> Registry<G> {
    pub(crate) fn of_game() -> Self {
        let mut registry = Self {
            names: Vec::new(),
            kinds: Vec::new(),
            updates: Vec::new(),
            invariants: Vec::new(),
        };
        G::register(&mut registry);
        registry
    }

    /// Binds the kind `name` of scene files to a behaviour.
    pub fn behaviour<B: Behaviour<G>>(&mut self, name: &'static str) -> &mut Self {
        self.names.push(name);
        self.kinds.push(Kind {
            construct: |me| {
                let mut behaviour = B::default();
                behaviour.start(me);
                Box::new(behaviour)
            },
            write_state: |state, out| json::write(&state.downcast_ref::<B>(), out),
        });
        self.updates.push(Box::new(|turns, game| {
            let mut states = Downcaster::<B>::new();
            turns.update_kind(|state, me| {
                if let Some(behaviour) = states.downcast(state) {
                    behaviour.update(me, game);
                }
            });
        }));
        self
    }

    /// Binds a kind without state to a function that runs once a tick for each such entity.
    pub fn function(
        &mut self,
        name: &'static str,
        update: impl Fn(Entity, &mut G) + 'static,
    ) -> &mut Self {
        self.names.push(name);
        self.kinds.push(Kind {
            construct: |_| Box::new(()),
            write_state: |_, _| {},
        });
        self.updates.push(Box::new(move |turns, game| {
            turns.update_kind(|_, me| update(me, game));
        }));
        self
    }

    /// Names a rule that should always hold. It is checked after each tick of a run that lists it.
    pub fn invariant(&mut self, name: &'static str, holds: fn(&G) -> bool) -> &mut Self {
        self.invariants.push((name, holds));
        self
    }
}
