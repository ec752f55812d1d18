//! What the runtime needs of a wasm engine, and what it gives one.
//!
//! An [`Engine`] compiles a game's code to a [`Program`], which starts any number of [`Guest`]s.
//! It runs the code that [`vitrine_rewrite::admit`] returns, and links the [imports] to it.
//!
//! [imports]: crate::imports

use std::ops::Deref;
use std::time::Duration;

use vitrine_rewrite::layout::WASM_PAGE;
use vitrine_rewrite::{Facts, SandboxLimits};

pub use crate::contract::{full_name, interface_in, mismatch, problems};
use crate::error::LoadError;
pub use crate::fault::Fault;
pub use crate::float_mode::StandardFloats;
pub use crate::footprint::Growth;
pub use crate::host::Host;
pub use crate::image::{Image, LiveMemory, PAGE_BYTES};
pub use crate::keeper::{GuestState, Instance, Keeper, signed_fuel};
use crate::limits::Limits;
use crate::wit::Newborn;

/// The time since some fixed moment. It decides when a verification gives up, and nothing in a run.
pub type Clock = fn() -> Duration;

/// A wasm engine with its settings, such as `vitrine_host::Options`.
pub trait Engine {
    /// What a game may use.
    fn limits(&self) -> Limits;

    /// The machine's clock.
    fn clock(&self) -> Clock;

    /// Admits a component, holds it to the contract with [`problems`], and compiles it.
    ///
    /// # Errors
    /// If it is refused, or the engine fails.
    fn compile(&self, code: &[u8]) -> Result<Box<dyn Program>, LoadError>;
}

/// So that settings can be shared behind a reference or an `Arc`.
impl<P: Deref<Target: Engine>> Engine for P {
    fn limits(&self) -> Limits {
        (**self).limits()
    }

    fn clock(&self) -> Clock {
        (**self).clock()
    }

    fn compile(&self, code: &[u8]) -> Result<Box<dyn Program>, LoadError> {
        (**self).compile(code)
    }
}

/// A game's code, compiled and linked.
pub trait Program: Send + Sync {
    /// What admission found out.
    fn facts(&self) -> &Facts;

    /// Makes an instance and runs its start functions. Returns it with the fuel that this cost.
    ///
    /// # Errors
    /// If a start function fails, or an export is missing ([`Fault::Exports`]).
    fn start(&self, host: &mut Host) -> Result<(Box<dyn Guest>, u64), Fault>;
}

/// One instance of a game's code.
pub trait Guest: Send {
    /// Calls an export and, if it returns, takes what that cost from `fuel`.
    ///
    /// # Errors
    /// If the game traps or passes a limit, or an import fails. Only [`restore`](Self::restore)
    /// then makes the guest usable again.
    fn call(&mut self, host: &mut Host, export: Export, fuel: &mut u64) -> Result<(), Fault>;

    /// As [`call`](Self::call), but throws away all that it did to the guest, even if it failed.
    /// `fuel` pays in either case, and for the undoing too.
    ///
    /// # Errors
    /// The guest is intact unless the error is [`Fault::System`].
    fn observe(&mut self, host: &mut Host, export: Export, fuel: &mut u64) -> Result<(), Fault>;

    /// The fuel for keeping what calls have written since this was last asked, or since a restore.
    fn take_upkeep(&mut self) -> u64;

    /// Keeps the guest's state.
    ///
    /// # Errors
    /// [`Fault::System`] if the machine is out of memory.
    fn snapshot(&mut self) -> Result<GuestState, Fault>;

    /// Returns to a state of this or any other guest of the same code.
    ///
    /// # Errors
    /// [`Fault::StateMismatch`] or [`Fault::Limit`] if the state cannot be this code's, in which
    /// case nothing changes.
    fn restore(&mut self, state: &GuestState) -> Result<(), Fault>;

    /// The size of its memory.
    fn memory_bytes(&self) -> usize;

    /// The greatest depth that it has reached.
    fn deepest(&self) -> u64;
}

/// A call of an export: its arguments, and the place for its result.
pub enum Export<'a> {
    /// `game.init`, and the error that it returns.
    Init(&'a mut Option<String>),
    /// `game.update`.
    Update,
    /// `game.draw`.
    Draw,
    /// `game.invariants`.
    Invariants(&'a mut Vec<String>),
    /// `game.holds`.
    Holds(u32, &'a mut bool),
    /// `behaviour.kinds`.
    Kinds(&'a mut Vec<String>),
    /// `behaviour.construct`.
    Construct(&'a [Newborn]),
    /// `behaviour.update`.
    UpdateEntities(&'a [u32]),
    /// `behaviour.states`.
    States {
        /// The entities.
        ids: &'a [u32],
        /// The limit `state_bytes`. A text far past it should fail as that without being copied.
        most_bytes: u64,
        /// Their states.
        text: &'a mut String,
    },
}

impl Export<'_> {
    /// Far more than the names of kinds or of invariants take. A longer list need not be copied.
    pub const MOST_NAME_BYTES: usize = 4 << 20;

    /// The most that the strings and lists of one call across the boundary may take. One value
    /// that fills the memory fits; a list of aliases of it does not.
    pub fn most_lifted_bytes(limits: &SandboxLimits) -> u64 {
        limits.memory_bytes.min(1 << 32) + WASM_PAGE as u64
    }

    /// The most that the result of `states` may take under the limit `state_bytes`. UTF-16 takes
    /// twice the bytes, and imports that `states` calls need some room too.
    pub fn most_state_bytes(limit: u64) -> u64 {
        limit.saturating_mul(2).saturating_add(1 << 20)
    }

    /// Its interface and function, as a failure names them.
    #[inline]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Init(_) => "game.init",
            Self::Update => "game.update",
            Self::Draw => "game.draw",
            Self::Invariants(_) => "game.invariants",
            Self::Holds(..) => "game.holds",
            Self::Kinds(_) => "behaviour.kinds",
            Self::Construct(_) => "behaviour.construct",
            Self::UpdateEntities(_) => "behaviour.update",
            Self::States { .. } => "behaviour.states",
        }
    }
}
