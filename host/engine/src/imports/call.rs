//! What every import shares: its fuel, its access to the run, and how it fails.

use std::borrow::Cow;

use vitrine_format::Manifest;
use vitrine_sandbox::{Fault, Hosted, with_host};
use vitrine_world::{Entity, World, WorldError};
use wasmtime::component::{
    ComponentNamedList, Lift, Linker, LinkerInstance, Lower, WasmList, WasmStr,
};
use wasmtime::{AsContextMut, StoreContext, StoreContextMut};

use super::answers::{self, Numbers};
use super::cost;
use crate::Failure;
use crate::contract::full_name;
use crate::footprint::Part;
use crate::host::{Host, Mode};
use crate::made;

/// Carries a failure out through wasmtime.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ImportFailure(pub Failure);

/// Why an import does not return.
pub enum Stop {
    Failure(Failure),
    /// Out of fuel, or an argument that is not well formed.
    Engine(wasmtime::Error),
}

pub type Reply<T = ()> = Result<T, Stop>;

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl From<WorldError> for Stop {
    fn from(error: WorldError) -> Self {
        Self::Failure(error.into())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Engine(fault.into())
    }
}

pub fn misuse(why: impl Into<String>) -> Stop {
    Stop::Failure(Failure::Misuse(why.into()))
}

/// One call of an import.
pub struct Call<'a> {
    pub host: &'a mut Host,
    store: &'a StoreContext<'a, Hosted<Host>>,
}

impl<'a> Call<'a> {
    #[inline]
    pub fn charge(&self, count: usize, each: u64) -> Reply {
        Ok(self
            .store
            .data()
            .charge((count as u64).saturating_mul(each))?)
    }

    pub fn text(&self, text: &WasmStr) -> Reply<Cow<'a, str>> {
        let text = text.to_str(self.store).map_err(Stop::Engine)?;
        self.charge(text.len(), cost::BYTE)?;
        Ok(text)
    }

    pub fn json(&self, text: &WasmStr) -> Reply<Cow<'a, str>> {
        let text = self.text(text)?;
        self.charge(text.len(), cost::JSON_BYTE)?;
        Ok(text)
    }

    /// Checks that there is memory for `count` things that this call needs.
    pub fn scratch(&self, count: usize, each: u64) -> Reply {
        Ok(self.host.check_bytes(Part::Scratch, count as u64 * each)?)
    }

    /// Checks the run's memory, after a change that may have added a little to it.
    pub fn check_held(&self) -> Reply {
        Ok(self.host.check_held_bytes()?)
    }

    /// Checks that there is room to make this many more vertices, texels and assets.
    pub fn check_room(&self, more: [u64; 3]) -> Reply {
        self.host.session.library.check_room(more)?;
        Ok(self.host.check_bytes(Part::Made, made::bytes_for(more))?)
    }

    pub fn words(&self, list: &WasmList<u32>) -> Reply<&'a [u32]> {
        self.charge(list.len(), cost::ITEM)?;
        Ok(list.as_le_slice(self.store))
    }

    /// Charges for a list that is to be returned, and then makes it.
    pub fn list(&self, items: impl ExactSizeIterator<Item = u32>) -> Reply<Numbers> {
        self.charge(items.len(), cost::ITEM)?;
        answers::numbers(|list| {
            list.extend(items);
            Ok(())
        })
    }

    /// Makes a list of entities that is to be returned, and then charges for it.
    pub fn ids(&self, fill: impl FnOnce(&mut Vec<u32>)) -> Reply<Numbers> {
        answers::numbers(|ids| {
            fill(ids);
            self.charge(ids.len(), cost::ITEM)
        })
    }

    pub fn world(&self) -> &World {
        &self.host.world
    }

    pub fn manifest(&self) -> &Manifest {
        &self.host.content.project.manifest
    }

    pub fn entity(&self, id: u32) -> Reply<Entity<'_>> {
        Ok(self.host.world.entity(id)?)
    }

    /// The only way to change the run.
    #[inline]
    pub fn change(&mut self) -> Reply<&mut Host> {
        match self.host.mode {
            Mode::Playing => Ok(self.host),
            _ => Err(misuse(
                "it changes the run, which draw, states and invariants may not do",
            )),
        }
    }

    #[inline]
    pub fn world_mut(&mut self) -> Reply<&mut World> {
        Ok(&mut self.change()?.world)
    }
}

/// One interface of the linker.
pub struct Interface<'l> {
    pub linker: LinkerInstance<'l, Hosted<Host>>,
    name: &'static str,
}

impl<'l> Interface<'l> {
    pub fn open(
        linker: &'l mut Linker<Hosted<Host>>,
        name: &'static str,
    ) -> wasmtime::Result<Self> {
        Ok(Self {
            linker: linker.instance(&full_name(name))?,
            name,
        })
    }

    /// Defines a function with a result.
    pub fn ask<P, R>(
        &mut self,
        name: &'static str,
        import: fn(&mut Call, P) -> Reply<R>,
    ) -> wasmtime::Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
        R: 'static,
        (R,): ComponentNamedList + Lower,
    {
        let path = (self.name, name);
        self.linker.func_wrap(name, move |store, args| {
            Ok((run(store, path, |call| import(call, args))?,))
        })
    }

    /// As [`ask`](Self::ask), for arguments that `lift` must finish reading first. Only it has the
    /// store mutably, which reading a list of strings or records in place needs.
    pub fn ask_lifted<P, Q: 'static, R>(
        &mut self,
        name: &'static str,
        lift: fn(StoreContextMut<Hosted<Host>>, P) -> wasmtime::Result<Q>,
        import: fn(&mut Call, Q) -> Reply<R>,
    ) -> wasmtime::Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
        R: 'static,
        (R,): ComponentNamedList + Lower,
    {
        let path = (self.name, name);
        self.linker.func_wrap(name, move |mut store, args| {
            let args = lift(store.as_context_mut(), args)?;
            Ok((run(store, path, |call| import(call, args))?,))
        })
    }

    /// Defines a function without a result.
    pub fn tell<P>(
        &mut self,
        name: &'static str,
        import: fn(&mut Call, P) -> Reply,
    ) -> wasmtime::Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
    {
        let path = (self.name, name);
        self.linker.func_wrap(name, move |store, args| {
            run(store, path, |call| import(call, args))
        })
    }

    /// As [`ask_lifted`](Self::ask_lifted), without a result.
    pub fn tell_lifted<P, Q: 'static>(
        &mut self,
        name: &'static str,
        lift: fn(StoreContextMut<Hosted<Host>>, P) -> wasmtime::Result<Q>,
        import: fn(&mut Call, Q) -> Reply,
    ) -> wasmtime::Result<()>
    where
        P: ComponentNamedList + Lift + 'static,
    {
        let path = (self.name, name);
        self.linker.func_wrap(name, move |mut store, args| {
            let args = lift(store.as_context_mut(), args)?;
            run(store, path, |call| import(call, args))
        })
    }
}

/// Reads a list that wasmtime would otherwise copy whole, once `each` item is paid for.
pub fn lift_list<T: Lift>(
    store: StoreContextMut<Hosted<Host>>,
    list: &WasmList<T>,
    each: u64,
) -> wasmtime::Result<Vec<T>> {
    store.data().charge(list.len() as u64 * each)?;
    list.iter(store)?.collect()
}

#[inline]
fn run<R>(
    mut store: StoreContextMut<Hosted<Host>>,
    path: (&str, &str),
    import: impl FnOnce(&mut Call) -> Reply<R>,
) -> wasmtime::Result<R> {
    store.data().charge(cost::CALL)?;
    let in_a_run = |host: &mut Host, store: StoreContext<Hosted<Host>>| {
        (host.mode != Mode::Naming).then(|| {
            import(&mut Call {
                host,
                store: &store,
            })
        })
    };
    let outside = || {
        Err(misuse(
            "start functions, `kinds` and `invariants` may only log",
        ))
    };
    with_host(&mut store, in_a_run)
        .flatten()
        .unwrap_or_else(outside)
        .map_err(|stop| raise(stop, path))
}

#[cold]
fn raise(stop: Stop, (interface, name): (&str, &str)) -> wasmtime::Error {
    match stop {
        Stop::Engine(error) => error,
        Stop::Failure(Failure::Misuse(why)) => {
            ImportFailure(Failure::Misuse(format!("{interface}.{name}: {why}"))).into()
        }
        Stop::Failure(failure) => ImportFailure(failure).into(),
    }
}
