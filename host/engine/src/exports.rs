//! The game's exports, found once for each instance.

use wasmtime::Store;
use wasmtime::component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc};
use wasmtime::error::Context;

use crate::contract::full_name;
use crate::host::Host;
use crate::imports::Newborn;
use vitrine_sandbox::Hosted;

pub type GameStore = Store<Hosted<Host>>;

pub struct Exports {
    pub init: TypedFunc<(), (Result<(), String>,)>,
    pub update: TypedFunc<(), ()>,
    pub draw: TypedFunc<(), ()>,
    pub invariants: TypedFunc<(), (Vec<String>,)>,
    pub holds: TypedFunc<(u32,), (bool,)>,
    pub kinds: TypedFunc<(), (Vec<String>,)>,
    pub construct: TypedFunc<(Vec<Newborn>,), ()>,
    update_entities: TypedFunc<(&'static [u32],), ()>,
    states: TypedFunc<(&'static [u32],), (String,)>,
}

impl Exports {
    pub fn bind(store: &mut GameStore, instance: &Instance) -> wasmtime::Result<Self> {
        Ok(Self {
            init: find(store, instance, "game", "init")?,
            update: find(store, instance, "game", "update")?,
            draw: find(store, instance, "game", "draw")?,
            invariants: find(store, instance, "game", "invariants")?,
            holds: find(store, instance, "game", "holds")?,
            kinds: find(store, instance, "behaviour", "kinds")?,
            construct: find(store, instance, "behaviour", "construct")?,
            update_entities: find(store, instance, "behaviour", "update")?,
            states: find(store, instance, "behaviour", "states")?,
        })
    }

    pub fn update_entities(&self, store: &mut GameStore, ids: &[u32]) -> wasmtime::Result<()> {
        self.update_entities.call(store, (ids,))
    }

    pub fn states(&self, store: &mut GameStore, ids: &[u32]) -> wasmtime::Result<String> {
        Ok(self.states.call(store, (ids,))?.0)
    }
}

fn find<P, R>(
    store: &mut GameStore,
    instance: &Instance,
    interface: &str,
    name: &str,
) -> wasmtime::Result<TypedFunc<P, R>>
where
    P: ComponentNamedList + Lower,
    R: ComponentNamedList + Lift,
{
    let outer = instance.get_export_index(&mut *store, None, &full_name(interface));
    let index = outer.and_then(|outer| instance.get_export_index(&mut *store, Some(&outer), name));
    let index = index.with_context(|| format!("the export {interface}.{name} is missing"))?;
    instance
        .get_typed_func(store, index)
        .with_context(|| format!("the export {interface}.{name}"))
}
