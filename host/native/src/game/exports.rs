//! The game's exports, found once for each instance.

use vitrine_runtime::engine::{Export, Fault, Host, full_name};
use wasmtime::component::{ComponentNamedList, Instance, Lift, Lower, TypedFunc};
use wasmtime::error::Context;
use wasmtime::{AsContextMut, Store, StoreContextMut};

use super::records::Newborn;
use crate::hosted::Hosted;

type GameStore = Store<Hosted<Host>>;
type GameContext<'a> = StoreContextMut<'a, Hosted<Host>>;

pub struct Exports {
    init: TypedFunc<(), (Result<(), String>,)>,
    update: TypedFunc<(), ()>,
    draw: TypedFunc<(), ()>,
    invariants: TypedFunc<(), (Vec<String>,)>,
    holds: TypedFunc<(u32,), (bool,)>,
    kinds: TypedFunc<(), (Vec<String>,)>,
    construct: TypedFunc<(Vec<Newborn>,), ()>,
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

    /// It borrows the export, since to copy what was just written stalls the CPU in every tick.
    pub fn call(&self, store: GameContext, export: &mut Export) -> wasmtime::Result<()> {
        match export {
            Export::Init(refusal) => **refusal = self.init.call(store, ())?.0.err(),
            Export::Update => self.update.call(store, ())?,
            Export::Draw => self.draw.call(store, ())?,
            Export::Invariants(names) => **names = ask_names(store, &self.invariants)?,
            Export::Holds(index, holds) => (**holds,) = self.holds.call(store, (*index,))?,
            Export::Kinds(names) => **names = ask_names(store, &self.kinds)?,
            Export::Construct(newborns) => {
                let newborns = newborns.iter().copied().map(Newborn::from).collect();
                self.construct.call(store, (newborns,))?;
            }
            Export::UpdateEntities(ids) => self.update_entities.call(store, (*ids,))?,
            Export::States {
                ids,
                most_bytes,
                text,
            } => **text = self.states(store, ids, *most_bytes)?,
        }
        Ok(())
    }

    fn states(&self, store: GameContext, ids: &[u32], most_bytes: u64) -> wasmtime::Result<String> {
        let room = Export::most_state_bytes(most_bytes);
        let room = store
            .hostcall_fuel()
            .min(room.try_into().unwrap_or(usize::MAX));
        match copying_at_most(room, store, |store| self.states.call(store, (ids,))) {
            Ok((states,)) => Ok(states),
            // Wasmtime keeps this error's type to itself.
            Err(error) if error.root_cause().to_string().starts_with("too much data") => {
                Err(Fault::Limit {
                    name: "state_bytes",
                    value: most_bytes,
                }
                .into())
            }
            Err(error) => Err(error),
        }
    }
}

fn ask_names(
    store: GameContext,
    export: &TypedFunc<(), (Vec<String>,)>,
) -> wasmtime::Result<Vec<String>> {
    let (names,) = copying_at_most(Export::MOST_NAME_BYTES, store, |store| {
        export.call(store, ())
    })?;
    Ok(names)
}

/// Has wasmtime refuse a result of more than `bytes` before it copies it.
fn copying_at_most<R>(
    bytes: usize,
    mut store: GameContext,
    call: impl FnOnce(GameContext) -> R,
) -> R {
    let usual = store.hostcall_fuel();
    store.set_hostcall_fuel(bytes);
    let result = call(store.as_context_mut());
    store.set_hostcall_fuel(usual);
    result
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
