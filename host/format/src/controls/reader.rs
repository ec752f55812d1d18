//! A manifest's `controls`.

use serde_json::{Value as Json, json};

use super::binding::{Binding, PAD_BINDINGS, PadAxis, PadButton};
use super::key::Key;
use super::{ActionControl, AxisControl, Controls};
use crate::{
    control_values::{MAX_ACTIONS, MAX_AXES},
    field::Field,
    input::{Button, POINTER_BUTTONS},
    json::tree::Value,
    table::{
        Bool, Choice, Counted, Custom, Number, Table, Text, ValueType, by_name, counted, string,
        table, with,
    },
    text::{NAME_RULE, escape, is_name},
};

const MOST_BINDINGS: usize = 8;
const MOST_LABEL_CHARS: usize = 24;

table! {
    const CONTROLS: ControlsKeys {
        /// Controls that are held or not, by name.
        actions: Vec<ActionControl> = Custom(
            |field| named(field, MAX_ACTIONS, action),
            || with(by_name(ACTION.schema()), "maxProperties", MAX_ACTIONS),
        ), or Vec::new();
        /// Controls that go from -1 to 1, by name.
        axes: Vec<AxisControl> = Custom(
            |field| named(field, MAX_AXES, axis),
            || with(by_name(AXIS.schema()), "maxProperties", MAX_AXES),
        ), or Vec::new();
    }
}

table! {
    const ACTION: ActionKeys {
        /// Keys, by their places on a US keyboard.
        keys: Vec<Key> = Counted(0, MOST_BINDINGS, "keys", Choice(Key::BINDABLE)), or Vec::new();
        /// A pad's buttons and triggers, and directions of its sticks.
        pad: Vec<Binding> = Counted(0, MOST_BINDINGS, "buttons", Choice(PAD_BINDINGS)), or Vec::new();
        /// The mouse's buttons.
        mouse: Vec<u8> = Counted(0, MOST_BINDINGS, "buttons", Choice(POINTER_BUTTONS)), or Vec::new();
        /// Which of the console's eight buttons it is.
        console: Button = Choice(CONSOLE), optional;
        /// For the menu and a touch screen; by default the name.
        label: String = LABEL, optional;
        /// Whether a touch screen shows it.
        touch: bool = Bool, or true;
    }
}

table! {
    const AXIS: AxisKeys {
        /// Pairs of keys: one toward -1, and one toward 1.
        keys: Vec<Ends> = Counted(0, MOST_BINDINGS, "pairs", KEY_PAIR), or Vec::new();
        /// A pad's sticks and triggers, or pairs of what an action can have.
        pad: Vec<Ends> = Counted(0, MOST_BINDINGS, "sticks or pairs", PAD_AXIS), or Vec::new();
        /// Pairs of the mouse's buttons.
        mouse: Vec<Ends> = Counted(0, MOST_BINDINGS, "pairs", MOUSE_PAIR), or Vec::new();
        /// Which two of the console's eight buttons it is.
        console: [Button; 2] = Custom(|field| pair(field, CONSOLE), || pair_schema(CONSOLE)), optional;
        /// The share of a stick's travel that counts for nothing.
        dead_zone: f32 = Number::Within(0.0, 0.9), or 0.2;
        /// For the menu and a touch screen; by default the name.
        label: String = LABEL, optional;
        /// Whether a touch screen shows it.
        touch: bool = Bool, or true;
    }
}

/// What goes toward -1, and what goes toward 1.
type Ends = [Option<Binding>; 2];

const CONSOLE: &[(&str, Button)] = &[
    ("up", Button::Up),
    ("down", Button::Down),
    ("left", Button::Left),
    ("right", Button::Right),
    ("a", Button::A),
    ("b", Button::B),
    ("select", Button::Select),
    ("cancel", Button::Cancel),
];

const PAD_AXES: &[(&str, Ends)] = &[
    ("left_x", stick(PadAxis::LeftX)),
    ("left_y", stick(PadAxis::LeftY)),
    ("right_x", stick(PadAxis::RightX)),
    ("right_y", stick(PadAxis::RightY)),
    ("dpad_x", dpad(PadButton::Left, PadButton::Right)),
    ("dpad_y", dpad(PadButton::Down, PadButton::Up)),
    ("left_trigger", [None, stick(PadAxis::LeftTrigger)[1]]),
    ("right_trigger", [None, stick(PadAxis::RightTrigger)[1]]),
];

const LABEL: Text<String> = Text(label, || with(string(), "maxLength", MOST_LABEL_CHARS));
const KEY_PAIR: Custom<Ends> = Custom(
    |field| Some(pair(field, Key::BINDABLE)?.map(|key| Some(Binding::Key(key)))),
    || pair_schema(Key::BINDABLE),
);
const MOUSE_PAIR: Custom<Ends> = Custom(
    |field| Some(pair(field, POINTER_BUTTONS)?.map(|bit| Some(Binding::Mouse(bit)))),
    || pair_schema(POINTER_BUTTONS),
);
const PAD_AXIS: Custom<Ends> = Custom(
    |field| match field.node.value {
        Value::Array(_) => Some(pair(field, PAD_BINDINGS)?.map(Some)),
        _ => field.choice(PAD_AXES),
    },
    || json!({"oneOf": [Choice(PAD_AXES).schema(), pair_schema(PAD_BINDINGS)]}),
);

pub(crate) const DECLARED: Custom<Controls> = Custom(controls, || CONTROLS.schema());

const fn stick(axis: PadAxis) -> Ends {
    [Some(Binding::Lean(axis, -1)), Some(Binding::Lean(axis, 1))]
}

const fn dpad(negative: PadButton, positive: PadButton) -> Ends {
    [Some(Binding::Pad(negative)), Some(Binding::Pad(positive))]
}

fn pair<T: Copy + PartialEq>(field: Field<'_>, choices: &[(&str, T)]) -> Option<[T; 2]> {
    let read = |end: Field<'_>| end.choice(choices).map(Some);
    let [negative, positive] = field.array("names: toward -1, then toward 1", read)?;
    field.ensure(negative != positive, "has the same at both ends")?;
    Some([negative?, positive?])
}

fn pair_schema<T: Copy + PartialEq>(choices: &'static [(&'static str, T)]) -> Json {
    counted(Choice(choices).schema(), 2, 2)
}

fn label(field: Field<'_>) -> Option<String> {
    let text = field.string()?;
    if text.chars().count() <= MOST_LABEL_CHARS && escape(text) == text {
        Some(text.to_owned())
    } else {
        field.must_be(format_args!("1 to {MOST_LABEL_CHARS} printable characters"))
    }
}

fn label_of(name: &str) -> String {
    let mut label: String = name.chars().take(MOST_LABEL_CHARS).collect();
    label[..1].make_ascii_uppercase();
    label.replace(['_', '-'], " ")
}

fn controls(field: Field<'_>) -> Option<Controls> {
    let object = CONTROLS.open(field)?;
    Some(Controls {
        actions: CONTROLS.actions.value(object).into(),
        axes: CONTROLS.axes.value(object).into(),
    })
}

fn named<T>(
    field: Field<'_>,
    most: usize,
    read: fn(&str, Field<'_>) -> Option<T>,
) -> Option<Vec<T>> {
    let object = field.any_object()?;
    let count = object.members().count();
    field.ensure(
        count <= most,
        format_args!("has {count} names, and at most {most} are allowed"),
    )?;
    let controls = object.members().filter_map(|(name, field)| {
        field.ensure(is_name(name), format_args!("is not a name; {NAME_RULE}"))?;
        read(name, field)
    });
    Some(controls.collect())
}

fn action(name: &str, field: Field<'_>) -> Option<ActionControl> {
    let object = ACTION.open(field)?;
    let keys = ACTION.keys.value(object).into_iter().map(Binding::Key);
    let mouse = ACTION.mouse.value(object).into_iter().map(Binding::Mouse);
    Some(ActionControl {
        name: name.into(),
        label: ACTION.label.value(object).unwrap_or_else(|| label_of(name)),
        touch: ACTION.touch.value(object),
        bindings: keys.chain(mouse).chain(ACTION.pad.value(object)).collect(),
        console: ACTION.console.value(object),
    })
}

fn axis(name: &str, field: Field<'_>) -> Option<AxisControl> {
    let object = AXIS.open(field)?;
    let lists = [AXIS.keys, AXIS.mouse, AXIS.pad].map(|key| key.value(object));
    let toward = |end: usize| lists.iter().flatten().filter_map(|it| it[end]).collect();
    Some(AxisControl {
        name: name.into(),
        label: AXIS.label.value(object).unwrap_or_else(|| label_of(name)),
        touch: AXIS.touch.value(object),
        dead_zone: AXIS.dead_zone.value(object),
        bindings: [toward(0), toward(1)],
        console: AXIS.console.value(object),
    })
}
