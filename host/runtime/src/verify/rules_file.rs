//! Reads a rules file. Each field is checked as it is read, so that an error has its place.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use vitrine_format::json::{strict, whole_number};
use vitrine_format::{
    Check, FileError, FileErrors, Location, MAX_TICKS, NAME_RULE, Operator, Scenario, decode_text,
    escape, is_name, quote,
};

use super::rules::{Allowed, Rules, Scoring};

const LARGEST_FILE: usize = 8 << 20;
const MOST_VALUES: usize = 64;

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with \"vitrine\": \"rules/1\""
)]
struct RulesFile {
    #[serde(rename = "vitrine")]
    _tag: Tag,
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    scenes: Option<Allowed<Vec<Name>>>,
    worlds: Option<Allowed<Vec<Name>>>,
    at: Option<Allowed<Vec<[i32; 2]>>>,
    seeds: Option<Allowed<Vec<Within<0, { u64::MAX }>>>>,
    saves: Option<Allowed<BTreeMap<Name, Value>>>,
    max_ticks: Option<Within<1, MAX_TICKS>>,
    max_fuel: Option<Within<1, { u64::MAX }>>,
    values: Option<BTreeMap<Name, Probe>>,
    score: Option<Name>,
    best: Option<Best>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Best {
    Highest,
    Lowest,
}

impl Rules {
    /// Reads a `rules/1` file. `file` labels its errors.
    ///
    /// # Errors
    /// For an unknown key or a bad value.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        let whole = |why: String| FileErrors::from(FileError::new(file, Location::START, why));
        if bytes.len() > LARGEST_FILE {
            return Err(whole(format!(
                "the file is larger than the {LARGEST_FILE} bytes allowed"
            )));
        }
        let text = decode_text(bytes).map_err(|error| whole(error.to_string()))?;
        let read: RulesFile =
            serde_json::from_str(&strict(&text)).map_err(|error| placed(file, &error))?;
        let values = read.values.unwrap_or_default();
        if values.len() > MOST_VALUES {
            return Err(whole(format!("values: name at most {MOST_VALUES}")));
        }
        let is_ranked = read.score.is_some() || read.best.is_some();
        let score = read.score.unwrap_or_else(|| Name("score".into()));
        let scoring = values.get(&score).map(|probe| Scoring {
            value: score.0.clone(),
            source: probe.0.clone(),
            lowest_wins: read.best == Some(Best::Lowest),
        });
        if is_ranked && scoring.is_none() {
            let name = quote(&score.0);
            return Err(whole(format!(
                "score: `values` has no {name}; add it there"
            )));
        }
        let default = Self::default();
        let names = |names: Vec<Name>| names.into_iter().map(|name| name.0).collect();
        let seeds = |seeds: Vec<Within<_, _>>| seeds.into_iter().map(|seed| seed.0).collect();
        let saves = |saves: BTreeMap<Name, Value>| {
            saves
                .into_iter()
                .map(|(name, save)| (name.0, save))
                .collect()
        };
        Ok(Self {
            scoring,
            scenes: read.scenes.map(|allowed| allowed.map(names)),
            worlds: read.worlds.map(|allowed| allowed.map(names)),
            at: read.at.unwrap_or(default.at),
            seeds: read
                .seeds
                .map_or(default.seeds, |allowed| allowed.map(seeds)),
            saves: read
                .saves
                .map_or(default.saves, |allowed| allowed.map(saves)),
            max_ticks: read.max_ticks.map_or(default.max_ticks, |most| most.0),
            max_fuel: read.max_fuel.map_or(default.max_fuel, |most| most.0),
            values: values
                .into_iter()
                .map(|(name, probe)| (name.0, probe.0))
                .collect(),
        })
    }
}

fn without_place(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ")
        .map_or(&*text, |(why, _)| why)
        .into()
}

fn placed(file: &str, error: &serde_json::Error) -> FileError {
    let why = without_place(error);
    let [line, col] = [error.line(), error.column()].map(|count| count.max(1) as u32);
    let why = escape(&why[..why.floor_char_boundary(512)]);
    FileError::new(file, Location { line, col }, why)
}

#[derive(Deserialize)]
enum Tag {
    #[serde(rename = "rules/1")]
    One,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match String::deserialize(from)? {
            name if is_name(&name) => Ok(Self(name)),
            text => Err(Error::custom(format!(
                "{} is not a name; {NAME_RULE}",
                quote(&text)
            ))),
        }
    }
}

struct Within<const LEAST: u64, const MOST: u64>(u64);

impl<'de, const LEAST: u64, const MOST: u64> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let number = whole_number(Box::<RawValue>::deserialize(from)?.get());
        let number = number.and_then(|number| u64::try_from(number).ok());
        let refuse = || Error::custom(format!("must be a whole number from {LEAST} to {MOST}"));
        number
            .filter(|it| (LEAST..=MOST).contains(it))
            .map(Self)
            .ok_or_else(refuse)
    }
}

impl<T> Allowed<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Allowed<U> {
        match self {
            Self::Any => Allowed::Any,
            Self::Only(only) => Allowed::Only(change(only)),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Allowed<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // From its text, since a `Value` would round a large number with a decimal point.
        let text = Box::<RawValue>::deserialize(from)?;
        match text.get() {
            "\"any\"" => Ok(Self::Any),
            text => (serde_json::from_str(text).map(Self::Only))
                .map_err(|error| Error::custom(without_place(&error))),
        }
    }
}

/// Where a value comes from, written as in an expectation.
struct Probe(Check);

impl<'de> Deserialize<'de> for Probe {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            deny_unknown_fields,
            expecting = "an object with entity and path, or trace"
        )]
        struct Fields {
            entity: Option<String>,
            path: Option<String>,
            trace: Option<String>,
        }
        let fields = Fields::deserialize(from)?;
        let check = match (fields.entity, fields.path, fields.trace) {
            (Some(entity), Some(path), None) => Check::Comparison {
                entity,
                path,
                op: Operator::Equal,
                value: 0.into(),
            },
            (None, Some(path), None) if path.starts_with("game.") => Check::Game {
                path,
                op: Operator::Equal,
                value: 0.into(),
            },
            (None, None, Some(trace)) => Check::Count {
                trace,
                count_min: Some(0),
                count_max: None,
            },
            _ => {
                return Err(Error::custom(
                    "a value needs either entity and path, a path that begins with game, or trace",
                ));
            }
        };
        objection(&check).map_or(Ok(Self(check)), |why| Err(Error::custom(why)))
    }
}

/// The reader of scenarios alone knows what names and paths an expectation may have.
fn objection(check: &Check) -> Option<String> {
    let scenario = json!({"vitrine": "scenario/1", "scene": "main", "ticks": 1, "expect": [check]});
    let errors = Scenario::parse("", scenario.to_string().as_bytes()).err()?;
    let mut objections = errors
        .errors
        .iter()
        .filter_map(|error| error.msg.strip_prefix("expect[0]."));
    // The value compared with is a stand-in, which need not fit the path.
    objections
        .find(|why| !why.starts_with("value:"))
        .map(str::to_owned)
}
