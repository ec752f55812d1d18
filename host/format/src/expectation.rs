//! What a scenario expects of a run.

use std::fmt;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{
    events::ticks_to,
    field::{Field, Object},
    input::MAX_TICKS,
    json::tree::Value,
    table::{
        Choice, Integer, NAME, NAME_PATTERN, Table, Text, ValueType, by_hand, matching, needing,
        object_schema, string, table, with,
    },
    text::{NAME_RULE, is_name, quote, suggestion},
};

table! {
    const EXPECTATION: ExpectationKeys {
        /// It is checked at the end of this tick.
        tick: u64 = ticks_to(MAX_TICKS), or 0;
    }
}

table! {
    const COUNT: CountKeys {
        /// The event to count, from tick 0.
        trace: String = NAME, required;
        /// The fewest allowed.
        count_min: u64 = Integer(0, u64::MAX), optional;
        /// The most allowed.
        count_max: u64 = Integer(0, u64::MAX), optional;
    }
}

table! {
    const COMPARISON: ComparisonKeys {
        /// The entity to look at.
        entity: String =
            Text(entity_name, || matching(&format!("{NAME_PATTERN}(#[0-9]+)?"))), required;
        /// What to read of it, as the trace has it.
        path: () = by_hand(|| with(string(), "examples", [
            "position.x", "position", "rotation_deg", "scale", "aabb.min", "aabb.max", "visible",
            "tags", "frame", "state.score",
        ])), required;
        /// How to compare.
        op: Operator = Choice(&OPERATORS), required;
        /// What to compare with.
        value: () = by_hand(|| json!({"type": ["number", "string", "boolean", "array"]})), required;
    }
}

const VECTOR_PATHS: [&str; 5] = ["position", "rotation_deg", "scale", "aabb.min", "aabb.max"];
const TEXT_PATHS: [&str; 6] = ["kind", "model", "material", "parent", "anim", "sprite"];

/// Something that must be so at the end of a tick. Serialises as it is written in a scenario.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Expectation {
    /// When.
    pub tick: u64,
    /// What.
    #[serde(flatten)]
    pub check: Check,
}

/// The two forms of expectation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Check {
    /// Compares a value in an entity's trace summary.
    Comparison {
        /// The entity's name.
        entity: String,
        /// The value's path, such as `position.x` or `state.score`.
        path: String,
        /// How to compare.
        op: Operator,
        /// A number, string or bool, or a flat list of those.
        value: Json,
    },
    /// Counts the events of one name since tick 0. At least one bound is given.
    Count {
        /// The event's name.
        trace: String,
        /// The fewest allowed.
        #[serde(skip_serializing_if = "Option::is_none")]
        count_min: Option<u64>,
        /// The most allowed.
        #[serde(skip_serializing_if = "Option::is_none")]
        count_max: Option<u64>,
    },
}

/// How an actual value is compared with an expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `contains`: an element of a list, or a substring.
    Contains,
}

const OPERATORS: [(&str, Operator); 7] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
    ("contains", Operator::Contains),
];

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(OPERATORS[*self as usize].0)
    }
}

impl Serialize for Operator {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What a path leads to, which decides the operators and values that make sense.
#[derive(Clone, Copy)]
enum Target {
    Vector,
    Number,
    Bool,
    Text,
    Tags,
    State,
}

impl Expectation {
    pub(crate) fn read(field: Field<'_>, last_tick: u64) -> Option<Self> {
        let known = [
            ExpectationKeys::NAMES,
            CountKeys::NAMES,
            ComparisonKeys::NAMES,
        ];
        let object = field.object(&known.concat())?;
        let tick = EXPECTATION
            .tick
            .read_with(object, |field| ticks_to(last_tick).read(field));
        let uses = |keys: &[&str]| keys.iter().any(|key| object.get(key).is_some());
        let check = match (uses(CountKeys::NAMES), uses(ComparisonKeys::NAMES)) {
            (true, false) => count(object),
            (false, true) => comparison(object),
            _ => field.fail(
                "needs either trace with count_min or count_max, or entity, path, op and value",
            ),
        };
        Some(Self {
            tick: tick?,
            check: check?,
        })
    }
}

pub(crate) fn schema() -> Json {
    let rows = [ExpectationKeys::ROWS, CountKeys::ROWS, ComparisonKeys::ROWS];
    // A key is required only within its form.
    let schema = with(object_schema(&rows.concat()), "required", json!([]));
    let at_least = [COUNT.trace.name, COUNT.count_min.name];
    let at_most = [COUNT.trace.name, COUNT.count_max.name];
    needing(schema, &[&at_least, &at_most, ComparisonKeys::NAMES])
}

fn count(object: Object<'_>) -> Option<Check> {
    let trace = COUNT.trace.read(object);
    let bound = COUNT
        .count_min
        .given(object)
        .or(COUNT.count_max.given(object));
    object
        .field
        .ensure(bound.is_some(), "needs count_min or count_max")?;
    let count_min = COUNT.count_min.read(object);
    let count_max = COUNT.count_max.read_with(object, |field| {
        field.integer(count_min.unwrap_or(0)..=u64::MAX)
    });
    Some(Check::Count {
        trace: trace?,
        count_min,
        count_max,
    })
}

fn comparison(object: Object<'_>) -> Option<Check> {
    let entity = COMPARISON.entity.read(object);
    let path = COMPARISON.path.field(object).and_then(path);
    let op = COMPARISON.op.read(object);
    let value_field = COMPARISON.value.field(object)?;
    let value = match value_field.node.value {
        Value::Array(_) => Json::Array(value_field.list(scalar)),
        _ => scalar(value_field)?,
    };
    let (path, target) = path?;
    let op = op?;
    let op_field = COMPARISON.op.given(object)?;
    let list_of = |is: fn(&Json) -> bool| value.as_array().filter(|list| list.iter().all(is));
    let equality = matches!(op, Operator::Equal | Operator::NotEqual);
    let contains = op == Operator::Contains;
    let (fits, wanted) = match target {
        Target::Vector if equality => (
            list_of(Json::is_number).is_some_and(|list| list.len() == 3),
            "a list of 3 numbers",
        ),
        Target::Bool if equality => (value.is_boolean(), "true or false"),
        Target::Tags if equality => (list_of(Json::is_string).is_some(), "a list of strings"),
        Target::Text | Target::Tags if equality || contains => (value.is_string(), "a string"),
        Target::State if equality => (true, ""),
        Target::State if contains => (!value.is_array(), "a number, string or bool"),
        Target::Number | Target::State if !contains => (value.is_number(), "a number"),
        Target::Number => {
            return op_field.must_be(format_args!("<, <=, ==, !=, >= or > for {path}"));
        }
        Target::Text | Target::Tags => {
            return op_field.must_be(format_args!("==, != or contains for {path}"));
        }
        _ => return op_field.must_be(format_args!("== or != for {path}")),
    };
    if !fits {
        return value_field.must_be(format_args!("{wanted} for {op} on {}", quote(path)));
    }
    Some(Check::Comparison {
        entity: entity?,
        path: path.to_owned(),
        op,
        value,
    })
}

/// A name, which may end in the `#<id>` that spawning adds to a taken one.
fn entity_name(field: Field<'_>) -> Option<String> {
    let text = field.string()?;
    let (name, id) = text.split_once('#').unwrap_or((text, "0"));
    if is_name(name) && id.parse::<u32>().is_ok() {
        return Some(text.to_owned());
    }
    field.fail(format_args!("{} is not a name; {NAME_RULE}", quote(text)))
}

fn path(field: Field<'_>) -> Option<(&str, Target)> {
    let path = field.string()?;
    let is_segment = |segment: &str| {
        segment.starts_with(|c: char| !c.is_ascii_digit())
            && segment
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let is_component =
        |(vector, axis)| VECTOR_PATHS.contains(&vector) && matches!(axis, "x" | "y" | "z");
    let target = match path {
        "frame" | "anim_speed" => Target::Number,
        "visible" | "flip_x" | "flip_y" => Target::Bool,
        "tags" => Target::Tags,
        _ if VECTOR_PATHS.contains(&path) => Target::Vector,
        _ if TEXT_PATHS.contains(&path) => Target::Text,
        _ if path.rsplit_once('.').is_some_and(is_component) => Target::Number,
        _ if path.starts_with("state.") && path.split('.').all(is_segment) => Target::State,
        _ => {
            let roots = [
                &VECTOR_PATHS[..],
                &TEXT_PATHS,
                &["frame", "visible", "tags"],
            ]
            .concat();
            let hint = match suggestion(path.split('.').next()?, roots.iter().copied()) {
                hint if hint.is_empty() => format!("; use state.<field>, {}", roots.join(", ")),
                hint => hint,
            };
            return field.fail(format_args!("unknown path {}{hint}", quote(path)));
        }
    };
    Some((path, target))
}

fn scalar(field: Field<'_>) -> Option<Json> {
    match &field.node.value {
        Value::Bool(value) => Some(Json::Bool(*value)),
        Value::String(text) => Some(Json::String(text.to_string())),
        Value::Number(text) => field
            .number()
            .and_then(|_| text.parse().ok())
            .map(Json::Number),
        _ => field.must_be("a number, string or bool, or a flat list of those"),
    }
}
