//! The kinds and invariants that a game names, and asking it for them.

use std::collections::BTreeSet;
use std::sync::Arc;

use vitrine_format::{BUILTIN_KINDS, NAME_RULE, is_name, quote};
use vitrine_rewrite::Refusal;
use vitrine_world::{ANY_NAME, World, WorldConfig};

use crate::content::Content;
use crate::contract;
use crate::engine::{Export, Program};
use crate::error::{LoadError, RunError};
use crate::failure::Failure;
use crate::fault::Fault;
use crate::host::{Host, Mode};
use crate::limits::Limits;

/// The most kinds, and the most invariants, that a game may name.
const MOST_NAMES: usize = 4096;

/// The built-in invariants whose names a game's own could be taken for.
pub const PLAIN_INVARIANTS: [&str; 2] = ["finite_positions", "within_bounds"];

/// A game's kinds, or its invariants.
#[derive(Default)]
pub struct Roster {
    /// As the game gave them, which sets their indices.
    pub given: Vec<String>,
    /// Those without [`ANY_NAME`].
    pub listed: Vec<String>,
}

impl Roster {
    pub fn new(given: Vec<String>) -> Self {
        let listed = given.iter().filter(|name| *name != ANY_NAME);
        Self {
            listed: listed.cloned().collect(),
            given,
        }
    }

    /// Whether the game takes any other name too.
    pub fn is_open(&self) -> bool {
        self.listed.len() < self.given.len()
    }
}

/// A fault before the first tick.
pub fn failed(export: &'static str, fault: Fault, limits: &Limits) -> RunError {
    RunError {
        export,
        tick: 0,
        failure: fault.into_failure(("fuel", limits.fuel)),
        note: None,
    }
}

/// Asks an instance, which is then dropped, for its kinds and its invariants.
pub fn ask_names(
    program: &dyn Program,
    content: &Arc<Content>,
) -> Result<(Roster, Roster), LoadError> {
    let limits = &content.limits;
    let mut host = Host::new(content, World::new(WorldConfig::default()), 0, Mode::Naming);
    let (mut guest, _) = program.start(&mut host).map_err(|fault| match fault {
        Fault::Exports(why) => LoadError::from(Refusal::from(contract::mismatch(&why))),
        fault => failed("start", fault, limits).into(),
    })?;
    let mut ask = |export: fn(&mut Vec<String>) -> Export, reserved: &[&str]| {
        let mut names = Vec::new();
        let mut fuel = limits.fuel;
        let export = export(&mut names);
        let name = export.name();
        let asked = guest.call(&mut host, export, &mut fuel);
        asked.map_err(|fault| {
            let error = failed(name, fault, limits);
            let note = host.log.take_note(&error.failure);
            RunError { note, ..error }
        })?;
        host.log.forget_note();
        match objection(&names, reserved) {
            Some(why) => Err(failed(name, Failure::Misuse(why).into(), limits)),
            None => Ok(Roster::new(names)),
        }
    };
    let kinds = ask(|names| Export::Kinds(names), &BUILTIN_KINDS)?;
    let invariants = ask(|names| Export::Invariants(names), &PLAIN_INVARIANTS)?;
    Ok((kinds, invariants))
}

fn objection(names: &[String], reserved: &[&str]) -> Option<String> {
    if names.len() > MOST_NAMES {
        return Some(format!(
            "it gives {} names, and the most is {MOST_NAMES}",
            names.len()
        ));
    }
    let mut seen = BTreeSet::new();
    names.iter().find_map(|name| {
        let why = match name.as_str() {
            name if !is_name(name) && name != ANY_NAME => format!("is no name; {NAME_RULE}"),
            name if reserved.contains(&name) => "is built in; choose another name".into(),
            name if !seen.insert(name) => "is given twice".into(),
            _ => return None,
        };
        Some(format!("{} {why}", quote(name)))
    })
}
