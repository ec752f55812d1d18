//! A tick's input, and scripts of it.

use std::sync::Arc;

use crate::{
    FileErrors, MAX_TICKS,
    field::{Field, Object},
    json::tree::Value,
    source,
};

/// How many can play at once.
pub const MAX_PLAYERS: usize = 4;

pub(crate) const PAD_BUTTONS: &[(&str, u8)] = &[
    ("up", Button::Up.bit()),
    ("down", Button::Down.bit()),
    ("left", Button::Left.bit()),
    ("right", Button::Right.bit()),
    ("a", Button::A.bit()),
    ("b", Button::B.bit()),
    ("select", Button::Select.bit()),
    ("cancel", Button::Cancel.bit()),
];
pub(crate) const POINTER_BUTTONS: &[(&str, u8)] = &[
    ("left", Pointer::LEFT),
    ("right", Pointer::RIGHT),
    ("middle", Pointer::MIDDLE),
];

/// One of a player's buttons, in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// D-pad up.
    Up,
    /// D-pad down.
    Down,
    /// D-pad left.
    Left,
    /// D-pad right.
    Right,
    /// The first action button.
    A,
    /// The second action button.
    B,
    /// Menu.
    Select,
    /// Back.
    Cancel,
}

impl Button {
    /// Its bit in a [`Buttons`] set.
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One player's buttons during a tick, as sets of [`Button::bit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    /// Went down during the tick.
    pub pressed: u8,
    /// Are down at its end.
    pub held: u8,
    /// Went up during it.
    pub released: u8,
}

/// The pointer during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// From the left, in the project's `resolution`.
    pub x: i32,
    /// From the top, in the project's `resolution`.
    pub y: i32,
    /// The steps that the wheel turned during the tick.
    pub wheel: i32,
    /// The buttons that went down during the tick.
    pub pressed: u8,
    /// The buttons that are down at its end.
    pub held: u8,
    /// The buttons that went up during it.
    pub released: u8,
}

impl Pointer {
    /// The bit of the left button.
    pub const LEFT: u8 = 1;
    /// The bit of the right button.
    pub const RIGHT: u8 = 2;
    /// The bit of the middle button.
    pub const MIDDLE: u8 = 4;

    pub(crate) fn buttons(self) -> Buttons {
        Buttons {
            pressed: self.pressed,
            held: self.held,
            released: self.released,
        }
    }

    pub(crate) fn with_buttons(self, buttons: Buttons) -> Self {
        Self {
            pressed: buttons.pressed,
            held: buttons.held,
            released: buttons.released,
            ..self
        }
    }
}

/// All that a game learns of the outside in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Each player's buttons.
    pub players: [Buttons; MAX_PLAYERS],
    /// The one pointer.
    pub pointer: Pointer,
}

impl Input {
    /// The next tick's input if nothing happens: what is held stays held.
    #[inline]
    pub fn carried_over(&self) -> Self {
        Self {
            players: self.players.map(|Buttons { held, .. }| Buttons {
                held,
                ..Buttons::default()
            }),
            pointer: Pointer {
                wheel: 0,
                pressed: 0,
                released: 0,
                ..self.pointer
            },
        }
    }
}

/// The input of every tick of a run. Cheap to clone; the default presses nothing.
#[derive(Clone, Debug, Default)]
pub struct InputScript {
    /// The ticks in which something happens, rising.
    pub(crate) changes: Arc<[(u64, Input)]>,
    /// How many changes lie at or before the tick last asked for.
    pub(crate) cursor: usize,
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
                    if is_scenario && object.get("inputs").is_none() {
                        return Some(Self::default());
                    }
                    object.require("inputs")?
                }
                _ => return root.must_be("a list of events, or an object with an inputs list"),
            };
            Some(Self::read(events, MAX_TICKS))
        })
    }

    /// The input of `tick`. Any tick may be asked for; the one after the last costs O(1).
    #[inline]
    pub fn input(&mut self, tick: u64) -> Input {
        let due = |index: usize| self.changes.get(index).is_some_and(|&(at, _)| at <= tick);
        let mut cursor = self.cursor + usize::from(due(self.cursor));
        if due(cursor) || (cursor > 0 && !due(cursor - 1)) {
            cursor = self.changes.partition_point(|&(at, _)| at <= tick);
        }
        self.cursor = cursor;
        match self.changes[..cursor].last() {
            Some(&(at, input)) if at == tick => input,
            Some((_, input)) => input.carried_over(),
            None => Input::default(),
        }
    }

    pub(crate) fn read(events: Field<'_>, last_tick: u64) -> Self {
        let mut changes: Vec<(u64, Input)> = Vec::new();
        let mut previous = 0;
        for field in events.elements().into_iter().flatten() {
            let Some(event) = field.object(&["tick", "press", "release", "player", "pointer"])
            else {
                continue;
            };
            let given = event.get("tick");
            let tick = given.map_or(Some(0), |field| field.integer(0..=last_tick));
            let tick = tick.unwrap_or(previous);
            let order = format_args!("tick {tick} comes after tick {previous}; sort the events");
            given.unwrap_or(field).ensure(tick >= previous, order);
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
        Self {
            changes: changes.into(),
            cursor: 0,
        }
    }
}

fn apply(event: Object<'_>, input: &mut Input) {
    let acts = ["press", "release", "pointer"]
        .iter()
        .any(|key| event.get(key).is_some());
    event.field.ensure(acts, "needs press, release or pointer");
    let player = event
        .get("player")
        .and_then(|field| field.integer(0..=MAX_PLAYERS - 1));
    apply_buttons(event, PAD_BUTTONS, &mut input.players[player.unwrap_or(0)]);

    let known = ["x", "y", "press", "release", "wheel"];
    let Some(event) = event.get("pointer").and_then(|field| field.object(&known)) else {
        return;
    };
    let integer = |key| {
        event
            .get(key)
            .and_then(|field| field.integer(i32::MIN..=i32::MAX))
    };
    let Pointer { x, y, wheel, .. } = input.pointer;
    let mut buttons = input.pointer.buttons();
    apply_buttons(event, POINTER_BUTTONS, &mut buttons);
    input.pointer = Pointer {
        x: integer("x").unwrap_or(x),
        y: integer("y").unwrap_or(y),
        wheel: wheel.saturating_add(integer("wheel").unwrap_or(0)),
        ..input.pointer.with_buttons(buttons)
    };
}

fn apply_buttons(event: Object<'_>, names: &[(&str, u8)], buttons: &mut Buttons) {
    let mut named = 0;
    for (key, press) in [("press", true), ("release", false)] {
        for field in event
            .get(key)
            .and_then(Field::elements)
            .into_iter()
            .flatten()
        {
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
