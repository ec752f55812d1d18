//! What happened in the current tick.

use std::ops::Range;

use vitrine_format::quote;

use crate::{
    EntityId, Violation, WorldError,
    entities::Entities,
    json::{
        Canonicaliser, Root,
        print::{
            self,
            Scalar::{self, Count, Text},
        },
    },
    limits::Gauge,
    limits::within,
};

const COLLISION: &str = "collision";
const VIOLATION: &str = "invariant_violation";

/// Two entities whose boxes have begun to overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Collision {
    /// The smaller id.
    pub a: EntityId,
    /// The larger id.
    pub b: EntityId,
}

/// An emitted event's place in the log's buffers.
struct Emitted {
    name: Range<usize>,
    json: Range<usize>,
}

#[derive(Default)]
pub(crate) struct EventLog {
    emitted: Vec<Emitted>,
    names: String,
    json: String,
    pub collisions: Vec<Collision>,
    pub violations: Vec<Violation>,
}

impl EventLog {
    #[inline]
    pub fn clear(&mut self) {
        self.emitted.clear();
        self.names.clear();
        self.json.clear();
        self.collisions.clear();
        self.violations.clear();
    }

    /// No less than the memory of the events that were emitted.
    pub fn held_bytes(&self) -> usize {
        // The same on a 32-bit machine, since it decides when a run meets `run_bytes`.
        const EMITTED_BYTES: usize = 32;
        const _: () = assert!(size_of::<Emitted>() <= EMITTED_BYTES);
        self.json.len() + self.names.len() + EMITTED_BYTES * self.emitted.len()
    }

    /// Adds a built-in event. `fields` are sorted by key, and `event` is one of them.
    pub fn builtin(
        &mut self,
        fields: &[(&str, Scalar<'_>)],
        limits: &Gauge,
    ) -> Result<(), WorldError> {
        let name = fields.iter().find_map(|field| match field {
            ("event", Text(name)) => Some(*name),
            _ => None,
        });
        let start = self.json.len();
        print::object(&mut self.json, fields);
        self.keep(name.unwrap_or_default(), start, limits)
    }

    pub fn game(
        &mut self,
        name: &str,
        fields: &str,
        canonicaliser: &mut Canonicaliser,
        limits: &Gauge,
    ) -> Result<(), WorldError> {
        within!(limits, event_bytes_per_tick, name.len().max(fields.len()))?;
        let fields = if fields.is_empty() { "{}" } else { fields };
        let start = self.json.len();
        let what = || format!("the fields of the event {}", quote(name));
        canonicaliser.append(&mut self.json, fields, Root::Event(name), limits, what)?;
        self.keep(name, start, limits)
    }

    /// Makes an event of the text printed since `start`, if the limits allow.
    fn keep(&mut self, name: &str, start: usize, limits: &Gauge) -> Result<(), WorldError> {
        within!(limits, events_per_tick, self.emitted.len() + 1)
            .and(within!(limits, event_bytes_per_tick, self.json.len()))
            .inspect_err(|_| self.json.truncate(start))?;
        let name_start = self.names.len();
        self.names.push_str(name);
        self.emitted.push(Emitted {
            name: name_start..self.names.len(),
            json: start..self.json.len(),
        });
        Ok(())
    }
}

/// The events of the current tick.
#[derive(Clone, Copy)]
pub struct Events<'a> {
    pub(crate) log: &'a EventLog,
    pub(crate) entities: &'a Entities,
}

impl<'a> Events<'a> {
    /// All of them in the trace's order: as emitted, then collisions, then violations.
    pub fn iter(self) -> impl Iterator<Item = Event<'a>> {
        let Self { log, entities } = self;
        let emitted = log.emitted.iter().map(|event| Detail::Emitted {
            name: &log.names[event.name.clone()],
            json: &log.json[event.json.clone()],
        });
        emitted
            .chain(
                log.collisions
                    .iter()
                    .map(move |&pair| Detail::Collision(pair, entities)),
            )
            .chain(log.violations.iter().map(Detail::Violation))
            .map(Event)
    }

    /// Names with counts that are never 0. A name may come more than once; collisions come as one.
    pub fn counts(self) -> impl Iterator<Item = (&'a str, u64)> {
        let log = self.log;
        let bulk = [
            (COLLISION, log.collisions.len()),
            (VIOLATION, log.violations.len()),
        ];
        (log.emitted
            .iter()
            .map(|event| (&log.names[event.name.clone()], 1)))
        .chain(bulk.into_iter().filter(|&(_, count)| count > 0))
        .map(|(name, count)| (name, count as u64))
    }

    /// How many are called `name`.
    pub fn count(self, name: &str) -> u64 {
        self.counts()
            .filter(|(other, _)| *other == name)
            .map(|(_, count)| count)
            .sum()
    }

    /// The collisions, sorted.
    pub fn collisions(self) -> &'a [Collision] {
        &self.log.collisions
    }

    /// The invariants that began to fail, in list order.
    pub fn violations(self) -> &'a [Violation] {
        &self.log.violations
    }
}

/// One event.
#[derive(Clone, Copy)]
pub struct Event<'a>(Detail<'a>);

#[derive(Clone, Copy)]
enum Detail<'a> {
    Emitted { name: &'a str, json: &'a str },
    Collision(Collision, &'a Entities),
    Violation(&'a Violation),
}

impl<'a> Event<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        match self.0 {
            Detail::Emitted { name, .. } => name,
            Detail::Collision(..) => COLLISION,
            Detail::Violation(_) => VIOLATION,
        }
    }

    /// The object that the trace shows: its fields, and its name as `event`.
    pub fn to_json(self) -> String {
        let mut json = String::new();
        self.print(&mut json);
        json
    }

    pub(crate) fn print(self, out: &mut String) {
        match self.0 {
            Detail::Emitted { json, .. } => out.push_str(json),
            Detail::Collision(Collision { a, b }, entities) => {
                let name = |id| Text(entities.get(id).map_or("", |entity| entity.name()));
                let fields = [
                    ("a", name(a)),
                    ("a_id", Count(a.into())),
                    ("b", name(b)),
                    ("b_id", Count(b.into())),
                    ("event", Text(COLLISION)),
                ];
                print::object(out, &fields);
            }
            Detail::Violation(Violation { name, detail, .. }) => print::object(
                out,
                &[
                    ("detail", Text(detail)),
                    ("event", Text(VIOLATION)),
                    ("name", Text(name)),
                ],
            ),
        }
    }
}
