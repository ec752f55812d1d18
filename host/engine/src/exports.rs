//! The game's exports, found once for each instance.

use wasmtime::Store;
use wasmtime::component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc};
use wasmtime::error::Context;

use crate::Failure;
use crate::contract::full_name;
use crate::host::Host;
use crate::imports::{ImportFailure, Newborn};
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

    /// A text far past `most_bytes` fails as that limit without being copied.
    pub fn states(
        &self,
        store: &mut GameStore,
        ids: &[u32],
        most_bytes: u64,
    ) -> wasmtime::Result<String> {
        let usual = store.hostcall_fuel();
        // UTF-16 takes twice the bytes, and imports that `states` calls need some room too.
        let room = most_bytes.saturating_mul(2).saturating_add(1 << 20);
        store.set_hostcall_fuel(usual.min(room.try_into().unwrap_or(usize::MAX)));
        let states = self.states.call(&mut *store, (ids,));
        store.set_hostcall_fuel(usual);
        match states {
            Ok((states,)) => Ok(states),
            // Wasmtime keeps this error's type to itself.
            Err(error) if error.root_cause().to_string().starts_with("too much data") => {
                let (name, value) = ("state_bytes", most_bytes);
                Err(ImportFailure(Failure::Limit { name, value }).into())
            }
            Err(error) => Err(error),
        }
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
