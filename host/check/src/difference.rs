//! Finds where two lines of a trace part.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Deeper than any state that a host accepts.
const DEEPEST: usize = 128;

/// One line of a trace, parsed no further than its lists. Numbers stay text, so `-0` is not `0`.
#[derive(Deserialize)]
pub struct TraceLine<'a> {
    /// Its tick.
    pub tick: u64,
    #[serde(borrow)]
    pub(crate) entities: Vec<&'a RawValue>,
    #[serde(borrow)]
    pub(crate) events: Vec<&'a RawValue>,
}

/// An entity, as a difference names it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct EntityName {
    /// Its id.
    pub id: u32,
    /// Its name. It is the game's text: escape it.
    pub name: String,
}

/// The first place at which two traces differ.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// The tick.
    pub tick: u64,
    /// The entity, unless the difference is in the events.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entity: Option<EntityName>,
    /// The path within the entity, such as `state.score`, or within the line, such as `events[0]`.
    /// It is empty if one side lacks the whole entity or tick.
    pub field: String,
    /// The value in the first trace, if it has one there.
    pub a: Option<Box<RawValue>>,
    /// The value in the second.
    pub b: Option<Box<RawValue>>,
}

impl<'a> TraceLine<'a> {
    /// Parses a line.
    ///
    /// # Errors
    /// If it is not a line of a trace.
    pub fn parse(line: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(line)
    }

    /// The first entity, in id order, or else the first event, in which two lines differ.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let (entity, mut field, mut pair) = match first_unequal(&self.entities, &other.entities) {
            Some((_, pair)) => {
                let [a, b] = pair.map(|side| serde_json::from_str::<EntityName>(side?.get()).ok());
                // Where the ids differ, the lower one is missing from the other side.
                match (a, b) {
                    (Some(a), Some(b)) if a.id < b.id => (Some(a), String::new(), [pair[0], None]),
                    (Some(a), Some(b)) if a.id > b.id => (Some(b), String::new(), [None, pair[1]]),
                    (a, b) => (a.or(b), String::new(), pair),
                }
            }
            None => {
                let (index, pair) = first_unequal(&self.events, &other.events)?;
                (None, format!("events[{index}]"), pair)
            }
        };
        for _ in 0..DEEPEST {
            let Some((step, inner)) = descend(pair, field.is_empty()) else {
                break;
            };
            field += &step;
            pair = inner;
        }
        let [a, b] = pair.map(|side| side.map(ToOwned::to_owned));
        let field = field.trim_start_matches('.').to_owned();
        Some(Difference {
            tick: self.tick,
            entity,
            field,
            a,
            b,
        })
    }
}

type Pair<'a> = [Option<&'a RawValue>; 2];

fn unequal([a, b]: Pair) -> bool {
    a.map(RawValue::get) != b.map(RawValue::get)
}

fn first_unequal<'a>(a: &[&'a RawValue], b: &[&'a RawValue]) -> Option<(usize, Pair<'a>)> {
    let pair = |index| (index, [a.get(index).copied(), b.get(index).copied()]);
    (0..a.len().max(b.len()))
        .map(pair)
        .find(|&(_, pair)| unequal(pair))
}

/// The first member or element in which two objects or two arrays differ.
fn descend<'a>([a, b]: Pair<'a>, is_entity: bool) -> Option<(String, Pair<'a>)> {
    let texts = [a?.get(), b?.get()];
    if let [Ok(a), Ok(b)] = texts.map(serde_json::from_str::<Vec<&RawValue>>) {
        return first_unequal(&a, &b).map(|(index, pair)| (format!("[{index}]"), pair));
    }
    let [Ok(a), Ok(b)] = texts.map(serde_json::from_str::<BTreeMap<String, &RawValue>>) else {
        return None;
    };
    let mut keys: Vec<&String> = a
        .keys()
        .chain(b.keys())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    // Bounds follow from the rest, so they say the least about a cause.
    keys.sort_by_key(|key| is_entity && *key == "aabb");
    let pair = |key: &String| {
        (
            format!(".{key}"),
            [a.get(key).copied(), b.get(key).copied()],
        )
    };
    keys.into_iter().map(pair).find(|&(_, pair)| unequal(pair))
}
