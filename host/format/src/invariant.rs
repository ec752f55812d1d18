//! How manifests, scenarios and the command line name invariants.

use std::{fmt, str::FromStr};

use crate::{
    field::Field,
    table::{Custom, NAME_PATTERN, Set, Text, ValueType, matching, with},
    text::{NAME_RULE, is_name, quote},
};

const MAX_INVARIANTS: usize = 64;

/// Something that must hold at the end of every tick.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum InvariantSpec {
    /// `finite_positions`: every world position and box is finite.
    FinitePositions,
    /// `within_bounds`: every world position is inside the project's `bounds`.
    WithinBounds,
    /// `entity_count_max:N`: at most N entities live.
    EntityCountMax(u32),
    /// `no_overlap:A,B`: no entity tagged A overlaps another tagged B.
    NoOverlap(String, String),
    /// Any other name: the game's own predicate.
    Game(String),
}

/// The text does not name an invariant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad invariant {}: {cure}", quote(spec))]
pub struct InvariantSpecError {
    spec: String,
    cure: &'static str,
}

impl InvariantSpec {
    /// Parses a list separated by commas, in which `no_overlap:a,b` is one item.
    ///
    /// # Errors
    /// If an item is malformed or repeated, or there are more than 64.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, InvariantSpecError> {
        let mut specs = Vec::new();
        let mut items = list
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty());
        while let Some(item) = items.next() {
            let second_tag = item
                .starts_with("no_overlap:")
                .then(|| items.next())
                .flatten();
            let text = second_tag.map_or_else(|| item.to_owned(), |tag| format!("{item},{tag}"));
            let spec = text.parse()?;
            if specs.contains(&spec) {
                return Err(InvariantSpecError {
                    spec: text,
                    cure: "list it only once",
                });
            }
            if specs.len() == MAX_INVARIANTS {
                return Err(InvariantSpecError {
                    spec: text,
                    cure: "list at most 64 invariants",
                });
            }
            specs.push(spec);
        }
        Ok(specs)
    }
}

/// A list of specs in a file.
pub(crate) const INVARIANTS: Custom<Vec<InvariantSpec>> = Custom(read_list, || {
    with(Set(SPEC).schema(), "maxItems", MAX_INVARIANTS)
});

const SPEC: Text<InvariantSpec> = Text(
    |field| field.parse(),
    || {
        let name = NAME_PATTERN;
        let pattern = format!("{name}|entity_count_max:0*[1-9][0-9]*|no_overlap:{name},{name}");
        let examples = [
            "finite_positions",
            "within_bounds",
            "entity_count_max:1000",
            "no_overlap:hero,wall",
        ];
        with(matching(&pattern), "examples", examples)
    },
);

fn read_list(field: Field<'_>) -> Option<Vec<InvariantSpec>> {
    let specs = Set(SPEC).read(field)?;
    field.ensure(specs.len() <= MAX_INVARIANTS, "list at most 64 invariants")?;
    Some(specs)
}

impl FromStr for InvariantSpec {
    type Err = InvariantSpecError;

    fn from_str(text: &str) -> Result<Self, InvariantSpecError> {
        let refuse = |cure| InvariantSpecError {
            spec: text.to_owned(),
            cure,
        };
        let (head, argument) = text.split_once(':').unwrap_or((text, ""));
        match head {
            "entity_count_max" => argument
                .parse::<i32>()
                .ok()
                .filter(|&max| max > 0 && !argument.starts_with('+'))
                .map(|max| Self::EntityCountMax(max.unsigned_abs()))
                .ok_or_else(|| refuse("write entity_count_max:N, with N from 1 to 2147483647")),
            "no_overlap" => argument
                .split_once(',')
                .filter(|(a, b)| is_name(a) && is_name(b))
                .map(|(a, b)| Self::NoOverlap(a.to_owned(), b.to_owned()))
                .ok_or_else(|| refuse("write no_overlap:A,B with two tags and no spaces")),
            _ if head != text => Err(refuse("only entity_count_max and no_overlap take a colon")),
            "finite_positions" => Ok(Self::FinitePositions),
            "within_bounds" => Ok(Self::WithinBounds),
            name if is_name(name) => Ok(Self::Game(name.to_owned())),
            _ => Err(refuse(NAME_RULE)),
        }
    }
}

impl fmt::Display for InvariantSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FinitePositions => f.write_str("finite_positions"),
            Self::WithinBounds => f.write_str("within_bounds"),
            Self::EntityCountMax(max) => write!(f, "entity_count_max:{max}"),
            Self::NoOverlap(a, b) => write!(f, "no_overlap:{a},{b}"),
            Self::Game(name) => f.write_str(name),
        }
    }
}

impl serde::Serialize for InvariantSpec {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
