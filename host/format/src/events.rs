//! Input events, as scenarios and input files list them.

use serde_json::{Value as Json, json};

use crate::{
    error::FileErrors,
    field::{Field, Object},
    input::{
        Buttons, Input, InputScript, MAX_PLAYERS, MAX_TICKS, PAD_BUTTONS, POINTER_BUTTONS, Pointer,
    },
    json::tree::Value,
    source,
    table::{Choice, Integer, Set, Table, ValueType, by_hand, list, needing, table, with},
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
        /// The buttons that go down.
        press: Vec<u8> = Set(Choice(PAD_BUTTONS)), optional;
        /// The buttons that go up.
        release: Vec<u8> = Set(Choice(PAD_BUTTONS)), optional;
        /// Whose pad.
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
const ACTIONS: [&str; 3] = [EVENT.press.name, EVENT.release.name, EVENT.pointer.name];

pub(crate) const ALL_EVENTS: Events = Events {
    last_tick: MAX_TICKS,
};

/// A tick of a run that ends at `last`.
pub(crate) const fn ticks_to(last: u64) -> Integer<u64> {
    Integer(0, last)
}

impl InputScript {
    /// Reads an input file: a list of events, or any object with an `inputs` list.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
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
            ALL_EVENTS.read(events)
        })
    }
}

pub(crate) fn schema() -> Json {
    let holder = with(INPUT_FILE.schema(), "additionalProperties", true);
    json!({"oneOf": [ALL_EVENTS.schema(), holder]})
}

/// A list of events.
pub(crate) struct Events {
    pub last_tick: u64,
}

impl ValueType for Events {
    type Output = InputScript;

    fn read(&self, events: Field<'_>) -> Option<InputScript> {
        let mut changes: Vec<(u64, Input)> = Vec::new();
        let mut previous = 0;
        for field in events.elements().into_iter().flatten() {
            let Some(event) = EVENT.open(field) else {
                continue;
            };
            let tick = EVENT
                .tick
                .read_with(event, |field| ticks_to(self.last_tick).read(field));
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
            let mut input = match changes.pop_if(|(at, _)| *at == shown) {
                Some((_, input)) => input,
                None => changes
                    .last()
                    .map(|(_, input)| input.carried_over())
                    .unwrap_or_default(),
            };
            apply(event, &mut input);
            changes.push((shown, input));
        }
        Some(InputScript {
            changes: changes.into(),
            cursor: 0,
        })
    }

    fn schema(&self) -> Json {
        list(needing(
            EVENT.schema(),
            &ACTIONS.each_ref().map(std::slice::from_ref),
        ))
    }
}

fn apply(event: Object<'_>, input: &mut Input) {
    let acts = ACTIONS.iter().any(|key| event.get(key).is_some());
    event.field.ensure(acts, "needs press, release or pointer");
    let pad = &mut input.players[EVENT.player.value(event)];
    let lists = [EVENT.press.field(event), EVENT.release.field(event)];
    apply_buttons(lists, PAD_BUTTONS, pad);

    let pointer = EVENT.pointer.field(event);
    let Some(event) = pointer.and_then(|field| POINTER.open(field)) else {
        return;
    };
    let Pointer { x, y, wheel, .. } = input.pointer;
    let mut buttons = input.pointer.buttons();
    let lists = [POINTER.press.field(event), POINTER.release.field(event)];
    apply_buttons(lists, POINTER_BUTTONS, &mut buttons);
    input.pointer = Pointer {
        x: POINTER.x.value(event).unwrap_or(x),
        y: POINTER.y.value(event).unwrap_or(y),
        wheel: wheel.saturating_add(POINTER.wheel.value(event).unwrap_or(0)),
        ..input.pointer.with_buttons(buttons)
    };
}

fn apply_buttons(
    [pressed, released]: [Option<Field<'_>>; 2],
    names: &[(&str, u8)],
    buttons: &mut Buttons,
) {
    let mut named = 0;
    for (list, press) in [(pressed, true), (released, false)] {
        for field in list.and_then(Field::elements).into_iter().flatten() {
            let Some(bit) = field.choice(names) else {
                continue;
            };
            let name = field.source();
            match (press, buttons.held & bit != 0) {
                _ if named & bit != 0 => field.report(format_args!(
                    "{name} is named twice in this event; a tap takes two events on one tick"
                )),
                (true, true) => field.report(format_args!("{name} is already held")),
                (false, false) => field.report(format_args!("{name} is not held")),
                (true, false) => {
                    buttons.pressed |= bit;
                    buttons.held |= bit;
                }
                (false, true) => {
                    buttons.released |= bit;
                    buttons.held &= !bit;
                }
            }
            named |= bit;
        }
    }
}
