//! How an import is declared, and how an engine calls one.

use std::cell::Cell;

use super::call::{Call, Reply, misuse};
use crate::cost;
use crate::failure::Failure;
use crate::fault::Fault;
use crate::fuel::Fuel;
use crate::host::{Host, Mode};
use crate::wit::{Output, Param};

/// The one interface, beside `log`, that `kinds` and `invariants` may use. It reads no run.
pub(super) const DATA: &str = "data";

/// One function that a game may import: it takes the tuple `P` and returns `R`.
pub struct Import<P: Param, R: Output> {
    pub(super) interface: &'static str,
    /// With `_` for the WIT's `-`.
    pub(super) function: &'static str,
    /// What any call costs, apart from its arguments.
    pub(super) cost: u64,
    pub(super) body: Body<P, R>,
}

pub(super) enum Body<P: Param, R: Output> {
    InRun(fn(&mut Call, P::Value<'_>) -> Reply<R::Value>),
    /// Start functions, which have no host, may call it too. So may `kinds` and `invariants`.
    Anywhere(fn(Option<&mut Host>, P::Value<'_>) -> Reply<R::Value>),
}

/// An engine's linker implements this once, for all the types that it can lift and lower.
pub trait Define<P: Param, R: Output> {
    /// Links an import under its name.
    fn define(&mut self, import: Import<P, R>);
}

impl<P: Param, R: Output> Import<P, R> {
    /// Its interface, without the package and the version.
    pub fn interface(&self) -> &'static str {
        self.interface
    }

    /// Its name in that interface.
    pub fn name(&self) -> String {
        self.function.replace('_', "-")
    }

    /// Charges `fuel` for the call and makes it. `host` is `None` while start functions run.
    ///
    /// # Errors
    /// If the import refuses, or the fuel runs out. The engine must end the guest's call with it.
    #[inline]
    pub fn call(
        &self,
        host: Option<&mut Host>,
        fuel: &mut i64,
        arguments: P::Value<'_>,
    ) -> Result<R::Value, Fault> {
        let fuel = Fuel(Cell::from_mut(fuel));
        fuel.charge(self.cost + P::fuel(&arguments))?;
        let reply = match (&self.body, host) {
            (Body::InRun(body), Some(host))
                if host.mode != Mode::Naming || self.interface == DATA =>
            {
                body(&mut Call { host, fuel }, arguments)
            }
            (Body::InRun(_), _) => Err(outside_a_run()),
            (Body::Anywhere(body), host) => body(host, arguments),
        };
        reply.map_err(|fault| blame(fault, self.interface, self.function))
    }
}

#[cold]
fn outside_a_run() -> Fault {
    misuse("start functions, `kinds` and `invariants` may only log, and the last two read `data`")
}

/// Has a misuse name the import that was misused.
#[cold]
fn blame(fault: Fault, interface: &str, function: &str) -> Fault {
    match fault {
        Fault::Import(Failure::Misuse(why)) => {
            misuse(format!("{interface}.{}: {why}", function.replace('_', "-")))
        }
        other => other,
    }
}

/// What a call costs that declares this much more than any other.
pub(super) const fn call_cost(more: u64) -> u64 {
    cost::CALL + more
}

/// Declares imports of the file's `INTERFACE`, each with its WIT signature, its cost and its body.
///
/// The types are those of [`wit`](crate::wit), and the body sees and returns their plain values, in
/// a [`Reply`]. Before it runs, the guest has paid for the call, for its arguments, and for the
/// constant of [`cost`](crate::cost) that `#[cost]` names.
macro_rules! imports {
    ($(
        $(#[cost($cost:ident)])?
        fn $function:ident($call:tt: Call $(, $argument:ident: $ty:ty)* $(,)?) $(-> $output:ty)?
        $body:block
    )+) => {
        /// A linker that can define this file's imports.
        #[allow(unused_parens, reason = "they stand for `()` where nothing is returned")]
        pub trait Linker: $($crate::imports::declare::Define<($($ty,)*), ($($output)?)> +)+ {}

        #[allow(unused_parens, reason = "as above")]
        impl<L> Linker for L
        where
            L: $($crate::imports::declare::Define<($($ty,)*), ($($output)?)> +)+
        {
        }

        #[allow(unused_parens, reason = "as above")]
        pub fn define(linker: &mut impl Linker) {
            use $crate::imports::declare::{Body, Import, call_cost};
            $(linker.define(Import::<($($ty,)*), ($($output)?)> {
                interface: INTERFACE,
                function: stringify!($function),
                cost: call_cost(0 $(+ $crate::cost::$cost)?),
                body: Body::InRun(|$call, ($($argument,)*)| $body),
            });)+
        }
    };
}

pub(super) use imports;
