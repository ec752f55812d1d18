//! Input events, as scenarios and input files list them.

use serde_json::{Value as Json, json};

use crate::{
    control_values::{Actions, ControlValues, FULL_AXIS, MAX_ACTIONS, Typed},
    controls::Controls,
    error::FileErrors,
    field::{Field, Object},
    input::{Input, MAX_PLAYERS, MAX_TICKS, POINTER_BUTTONS, Pointer},
    input_script::{Changes, InputScript},
    json::tree::Value,
    source,
    table::{
        Array, Choice, Custom, Integer, NAME, Number, Set, Table, ValueType, by_hand, by_name,
        list, needing, string, table, with,
    },
    text::quote,
};

table! {
    const INPUT_FILE: InputFileKeys {
        /// What is pressed, in order of ticks.
        inputs: InputScript = ALL_EVENTS, required;
    }
}

table! {
    const EVENT: EventKeys {
        /// Never less than the previous event's.
        tick: u64 = ticks_to(MAX_TICKS), or 0;
        /// The actions or buttons that go down.
        press: Vec<String> = Set(NAME), optional;
        /// The actions or buttons that go up.
        release: Vec<String> = Set(NAME), optional;
        /// Where some axes now stand, by name.
        axes: () = by_hand(|| by_name(AXIS.schema())), optional;
        /// What is typed; \b is Backspace and \n is Enter.
        text: () = by_hand(|| with(string(), "maxLength", Typed::MOST_BYTES)), optional;
        /// How far the mouse moves, right and down.
        motion: [i16; 2] = Array("whole numbers", Integer(i16::MIN, i16::MAX)), optional;
        /// Who does it.
        player: usize = Integer(0, MAX_PLAYERS - 1), or 0;
        /// What the pointer does.
        pointer: () = by_hand(|| POINTER.schema()), optional;
    }
}

table! {
    const POINTER: PointerKeys {
        /// From the left, in the manifest's resolution.
        x: i32 = Integer(i32::MIN, i32::MAX), optional;
        /// From the top, in the manifest's resolution.
        y: i32 = Integer(i32::MIN, i32::MAX), optional;
        /// The buttons that go down.
        press: Vec<u8> = Set(Choice(POINTER_BUTTONS)), optional;
        /// The buttons that go up.
        release: Vec<u8> = Set(Choice(POINTER_BUTTONS)), optional;
        /// Notches turned, positive away from the player.
        wheel: i32 = Integer(i32::MIN, i32::MAX), optional;
    }
}

/// An event needs one of these.
const DEEDS: [&str; 6] = [
    EVENT.press.name,
    EVENT.release.name,
    EVENT.axes.name,
    EVENT.text.name,
    EVENT.motion.name,
    EVENT.pointer.name,
];
const AXIS: Number = Number::Within(-1.0, 1.0);

pub(crate) const ALL_EVENTS: Custom<InputScript> = Custom(
    |field| read_events(field, MAX_TICKS, &Controls::default()),
    || {
        let deeds = DEEDS.each_ref().map(std::slice::from_ref);
        list(needing(EVENT.schema(), &deeds))
    },
);

/// A tick of a run that ends at `last`.
pub(crate) const fn ticks_to(last: u64) -> Integer<u64> {
    Integer(0, last)
}

impl InputScript {
    /// As [`parse_for`](Self::parse_for), for a game that declares no controls.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        Self::parse_for(file, bytes, &Controls::default())
    }

    /// Reads an input file for a game with these controls: a list of events, or any object with
    /// an `inputs` list.
    pub fn parse_for(file: &str, bytes: &[u8], controls: &Controls) -> Result<Self, FileErrors> {
        source::read(file, bytes, |root| {
            let events = match root.node.value {
                Value::Array(_) => root,
                Value::Object(_) => {
                    let object = root.any_object()?;
                    let tags = ["vitrine", "veduta"].map(|key| object.get(key));
                    let is_scenario =
                        (tags.iter().flatten()).any(|tag| tag.source() == "\"scenario/1\"");
                    if is_scenario && INPUT_FILE.inputs.given(object).is_none() {
                        return Some(Self::default());
                    }
                    INPUT_FILE.inputs.field(object)?
                }
                _ => return root.must_be("a list of events, or an object with an inputs list"),
            };
            read_events(events, MAX_TICKS, controls)
        })
    }
}

pub(crate) fn schema() -> Json {
    let holder = with(INPUT_FILE.schema(), "additionalProperties", true);
    json!({"oneOf": [ALL_EVENTS.schema(), holder]})
}

pub(crate) fn read_events(
    events: Field<'_>,
    last_tick: u64,
    controls: &Controls,
) -> Option<InputScript> {
    let mut changes = Changes::default();
    let mut stage = Stage::new(controls);
    let mut previous = 0;
    // The tick whose input is on the stage.
    let mut open = None;
    for field in events.elements().into_iter().flatten() {
        let Some(event) = EVENT.open(field) else {
            continue;
        };
        let tick = EVENT
            .tick
            .read_with(event, |field| ticks_to(last_tick).read(field));
        let tick = tick.unwrap_or(previous);
        let order = format_args!("tick {tick} comes after tick {previous}; sort the events");
        EVENT
            .tick
            .given(event)
            .unwrap_or(field)
            .ensure(tick >= previous, order);
        previous = previous.max(tick);
        // Tick 0 has no update, so its events show in tick 1.
        let shown = previous.max(1);
        if let Some(done) = open.replace(shown).filter(|&at| at != shown) {
            changes.push(done, &stage.input);
            stage.input = stage.input.carried_over();
        }
        stage.apply(event);
    }
    if let Some(last) = open {
        changes.push(last, &stage.input);
    }
    Some(InputScript::of(changes))
}

/// The input that the events so far have left.
struct Stage<'a> {
    controls: &'a Controls,
    /// What can be pressed: a bit for each action, and above those one for each button.
    names: Vec<(&'a str, u64)>,
    input: Input,
    /// Each player's buttons that are held, where they only stand for controls.
    mapped: [u8; MAX_PLAYERS],
}

impl<'a> Stage<'a> {
    fn new(controls: &'a Controls) -> Self {
        let mut names = Vec::new();
        for (index, action) in controls.actions.iter().enumerate() {
            names.push((action.name.as_str(), 1 << index));
        }
        for (name, bit) in controls.buttons() {
            names.push((name, u64::from(bit) << MAX_ACTIONS));
        }
        Self {
            controls,
            names,
            input: Input::default(),
            mapped: [0; MAX_PLAYERS],
        }
    }

    fn apply(&mut self, event: Object<'_>) {
        let acts = DEEDS.iter().any(|key| event.get(key).is_some());
        let need = "needs press, release, axes, text, motion or pointer";
        event.field.ensure(acts, need);
        let player = EVENT.player.value(event);
        self.press(event, player);
        let values = &mut self.input.controls[player];
        if let Some(axes) = EVENT.axes.field(event).and_then(Field::any_object) {
            move_axes(axes, self.controls, values);
        }
        if let Some(text) = EVENT.text.field(event) {
            add_text(text, &mut values.text);
        }
        values.move_by(EVENT.motion.value(event).unwrap_or_default());
        let pointer = EVENT.pointer.field(event);
        if let Some(event) = pointer.and_then(|field| POINTER.open(field)) {
            point(event, &mut self.input.pointer);
        }
    }

    fn press(&mut self, event: Object<'_>, player: usize) {
        let buttons = self.input.players[player].held | self.mapped[player];
        let actions = self.input.controls[player].actions.held;
        let held = u64::from(buttons) << MAX_ACTIONS | u64::from(actions);
        let lists = [EVENT.press.field(event), EVENT.release.field(event)];
        for (bits, down) in flips(lists, &self.names, held) {
            self.input.controls[player].actions.set(bits as u32, down);
            self.set_buttons(player, (bits >> MAX_ACTIONS) as u8, down);
        }
    }

    /// In a game with controls, a button works those that are mapped to it.
    fn set_buttons(&mut self, player: usize, bits: u8, down: bool) {
        if self.controls.is_empty() {
            let mut sets = Actions::from(self.input.players[player]);
            sets.set(bits.into(), down);
            self.input.players[player] = sets.into();
            return;
        }
        let held = &mut self.mapped[player];
        *held = if down { *held | bits } else { *held & !bits };
        let values = &mut self.input.controls[player];
        for (index, action) in self.controls.actions.iter().enumerate() {
            if action.console.is_some_and(|it| it.bit() & bits != 0) {
                values.actions.set(1 << index, down);
            }
        }
        for (axis, value) in self.controls.axes.iter().zip(&mut values.axes) {
            let ends = axis.console.map_or([0; 2], |ends| ends.map(|it| it.bit()));
            if (ends[0] | ends[1]) & bits != 0 {
                let [negative, positive] = ends.map(|bit| i8::from(*held & bit != 0));
                *value = (positive - negative) * FULL_AXIS;
            }
        }
    }
}

fn move_axes(axes: Object<'_>, controls: &Controls, values: &mut ControlValues) {
    for (name, field) in axes.members() {
        match (controls.axis(name), AXIS.read(field)) {
            (Some(index), Some(value)) => {
                values.axes[index] = (value * f32::from(FULL_AXIS)).round() as i8;
            }
            (Some(_), None) => {}
            (None, _) => {
                let known = controls.axes.iter().map(|axis| axis.name.as_str());
                field.report_unknown("axis", name, known);
            }
        }
    }
}

fn add_text(field: Field<'_>, typed: &mut Typed) {
    let rest = field.string().map_or("", |text| typed.add(text));
    match rest.chars().next() {
        None => {}
        Some(next) if Typed::allows(next) => field.report(format_args!(
            "a tick takes {} bytes of a player's text; type {} in a later one",
            Typed::MOST_BYTES,
            quote(rest)
        )),
        Some(next) => field.report(format_args!(
            "{next:?} cannot be typed; the only control characters are \\b and \\n"
        )),
    }
}

fn point(event: Object<'_>, pointer: &mut Pointer) {
    let Pointer { x, y, wheel, .. } = *pointer;
    let mut buttons = Actions::from(pointer.buttons());
    let lists = [POINTER.press.field(event), POINTER.release.field(event)];
    for (bits, down) in flips(lists, POINTER_BUTTONS, buttons.held.into()) {
        buttons.set(bits as u32, down);
    }
    *pointer = Pointer {
        x: POINTER.x.value(event).unwrap_or(x),
        y: POINTER.y.value(event).unwrap_or(y),
        wheel: wheel.saturating_add(POINTER.wheel.value(event).unwrap_or(0)),
        ..pointer.with_buttons(buttons.into())
    };
}

/// The bits that an event's `press` takes down, and those that its `release` takes up.
fn flips<T: Copy + Into<u64>>(
    [pressed, released]: [Option<Field<'_>>; 2],
    names: &[(&str, T)],
    held: u64,
) -> [(u64, bool); 2] {
    let mut named = 0;
    [(pressed, true), (released, false)].map(|(list, press)| {
        let mut bits = 0;
        for field in list.and_then(Field::elements).into_iter().flatten() {
            let Some(bit) = field.choice(names).map(Into::<u64>::into) else {
                continue;
            };
            let name = field.source();
            match (press, held & bit != 0) {
                _ if named & bit != 0 => field.report(format_args!(
                    "{name} is named twice in this event; a tap takes two events on one tick"
                )),
                (true, true) => field.report(format_args!("{name} is already held")),
                (false, false) => field.report(format_args!("{name} is not held")),
                _ => bits |= bit,
            }
            named |= bit;
        }
        (bits, press)
    })
}
