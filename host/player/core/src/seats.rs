//! Which pad is whose, and what its buttons mean. No device and no clock.

use vitrine_format::{Binding, Button, FULL_AXIS, MAX_PLAYERS};
pub use vitrine_format::{PadAxis, PadButton};

use crate::controls::{Control, ControlEvent, Source};

/// A stick presses beyond the first and releases within the second, so it cannot chatter.
const STICK_PRESSES: f32 = 0.5;
const STICK_RELEASES: f32 = 0.35;

/// Every button that a control can have, but for Start and Select, which are taps.
const HELD_BUTTONS: [PadButton; 13] = [
    PadButton::Up,
    PadButton::Down,
    PadButton::Left,
    PadButton::Right,
    PadButton::South,
    PadButton::East,
    PadButton::West,
    PadButton::North,
    PadButton::LeftShoulder,
    PadButton::RightShoulder,
    PadButton::LeftStick,
    PadButton::RightStick,
    PadButton::Back,
];
const AXES: [PadAxis; 6] = [
    PadAxis::LeftX,
    PadAxis::LeftY,
    PadAxis::RightX,
    PadAxis::RightY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];

/// Something that happened to a pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// It was plugged in.
    Connected {
        /// If not, its stick stands in.
        has_dpad: bool,
        /// The same when it is plugged in again. Pads of one model may share it.
        identity: u64,
    },
    /// It was unplugged.
    Disconnected,
    /// A button is down, or up.
    Button(PadButton, bool),
    /// A stick stands here, from -1 to 1, or a trigger, from 0 to 1.
    Lean(PadAxis, f32),
}

/// Turns what pads do into controls. A pad takes the first free seat at its first press, since many
/// devices only pose as pads. One that returns gets its old seat, if that is still free.
///
/// Only its release shows that Start or Select was not half of Home, so the game gets it then,
/// as a tap.
#[derive(Debug, Default)]
pub struct Seats {
    /// In the order of their arrival.
    pads: Vec<Pad>,
    /// The identity of each seat's last pad.
    last_seated: [Option<u64>; MAX_PLAYERS],
}

#[derive(Debug, Default)]
struct Pad {
    id: usize,
    identity: u64,
    has_dpad: bool,
    has_been_pressed: bool,
    /// None before its first press, and while every seat is taken.
    player: Option<usize>,
    held: [bool; PadButton::Mode as usize + 1],
    /// Start and Select have been down together, and one still is.
    in_chord: bool,
    /// Which of [`Control::ALL`] were last reported as down.
    reported: [bool; Control::ALL.len()],
    /// The same for [`HELD_BUTTONS`].
    reported_raw: [bool; HELD_BUTTONS.len()],
    leans: [i8; AXES.len()],
    reported_leans: [i8; AXES.len()],
}

impl Seats {
    /// Takes in an event of the pad numbered `id`, and appends what it changes.
    pub fn handle(&mut self, id: usize, event: PadEvent, events: &mut Vec<ControlEvent>) {
        let index = self.pads.iter().position(|pad| pad.id == id);
        match (event, index) {
            (PadEvent::Connected { has_dpad, identity }, None) => {
                let was_its = |&seat: &usize| self.last_seated[seat] == Some(identity);
                let player = (0..MAX_PLAYERS)
                    .filter(was_its)
                    .find(|&seat| self.pad_of(seat).is_none());
                self.pads.push(Pad {
                    id,
                    identity,
                    has_dpad,
                    player,
                    ..Pad::default()
                });
            }
            (PadEvent::Disconnected, Some(index)) => {
                let mut pad = self.pads.remove(index);
                pad.held.fill(false);
                pad.leans.fill(0);
                pad.report(events);
            }
            (_, Some(index)) => self.pads[index].handle(event, events),
            (_, None) => {}
        }
        for player in 0..MAX_PLAYERS {
            if self.pad_of(player).is_none()
                && let Some(waiting) = self.pads.iter_mut().find(|pad| pad.wants_a_seat())
            {
                self.last_seated[player] = Some(waiting.identity);
                waiting.player = Some(player);
                waiting.report(events);
            }
        }
    }

    /// The number of a player's pad.
    pub fn pad_of(&self, player: usize) -> Option<usize> {
        let seated = self.pads.iter().find(|pad| pad.player == Some(player));
        seated.map(|pad| pad.id)
    }
}

impl Pad {
    fn wants_a_seat(&self) -> bool {
        self.player.is_none() && self.has_been_pressed
    }

    fn holds(&self, button: PadButton) -> bool {
        self.held[button as usize]
    }

    fn handle(&mut self, event: PadEvent, events: &mut Vec<ControlEvent>) {
        match event {
            PadEvent::Button(button, down) => self.set(button, down, events),
            PadEvent::Lean(axis, value) => self.move_axis(axis, value),
            _ => {}
        }
        self.has_been_pressed |= self.held.contains(&true);
        self.report(events);
    }

    fn move_axis(&mut self, axis: PadAxis, value: f32) {
        self.leans[axis as usize] = (value.clamp(-1.0, 1.0) * f32::from(FULL_AXIS)).round() as i8;
        // Not the other axes, which on some devices rest at one end.
        let ends = match axis {
            PadAxis::LeftX => [PadButton::Left, PadButton::Right],
            PadAxis::LeftY => [PadButton::Down, PadButton::Up],
            _ => return,
        };
        self.has_been_pressed |= value.abs() > STICK_PRESSES;
        if !self.has_dpad {
            self.lean(ends[0], ends[1], value);
        }
    }

    fn set(&mut self, button: PadButton, down: bool, events: &mut Vec<ControlEvent>) {
        let was_down = std::mem::replace(&mut self.held[button as usize], down);
        let tap = match button {
            PadButton::Start => Button::Select,
            PadButton::Select => Button::Cancel,
            _ => return,
        };
        // Back may be holding the same button down.
        if was_down && !down && !self.in_chord && !self.is_down(Control::Button(tap)) {
            for down in [true, false] {
                events.extend(self.event(Control::Raw(Binding::Pad(button)), down));
                events.extend(self.event(Control::Button(tap), down));
            }
        }
        let (start, select) = (self.holds(PadButton::Start), self.holds(PadButton::Select));
        if start == select {
            self.in_chord = start;
        }
    }

    fn lean(&mut self, negative: PadButton, positive: PadButton, value: f32) {
        for (button, reach) in [(negative, -value), (positive, value)] {
            let held = &mut self.held[button as usize];
            *held = reach > if *held { STICK_RELEASES } else { STICK_PRESSES };
        }
    }

    fn is_down(&self, control: Control) -> bool {
        match control {
            Control::Button(Button::Up) => self.holds(PadButton::Up),
            Control::Button(Button::Down) => self.holds(PadButton::Down),
            Control::Button(Button::Left) => self.holds(PadButton::Left),
            Control::Button(Button::Right) => self.holds(PadButton::Right),
            Control::Button(Button::A) => self.holds(PadButton::South),
            Control::Button(Button::B) => self.holds(PadButton::East),
            Control::Button(Button::Select) => false,
            Control::Button(Button::Cancel) => self.holds(PadButton::Back),
            Control::Home => {
                self.holds(PadButton::Mode)
                    || self.holds(PadButton::Start) && self.holds(PadButton::Select)
            }
            _ => false,
        }
    }

    fn event(&self, control: Control, down: bool) -> Option<ControlEvent> {
        Some(ControlEvent {
            source: Source::Pad(self.id),
            player: self.player?,
            control,
            down,
        })
    }

    fn report(&mut self, events: &mut Vec<ControlEvent>) {
        if self.player.is_none() {
            return;
        }
        for (index, axis) in AXES.into_iter().enumerate() {
            let value = self.leans[index];
            if std::mem::replace(&mut self.reported_leans[index], value) != value {
                events.extend(self.event(Control::Lean(axis, value), true));
            }
        }
        for (index, button) in HELD_BUTTONS.into_iter().enumerate() {
            let down = self.holds(button);
            if std::mem::replace(&mut self.reported_raw[index], down) != down {
                events.extend(self.event(Control::Raw(Binding::Pad(button)), down));
            }
        }
        for (index, control) in Control::ALL.into_iter().enumerate() {
            let down = self.is_down(control);
            if down != self.reported[index]
                && let Some(event) = self.event(control, down)
            {
                self.reported[index] = down;
                events.push(event);
            }
        }
    }
}
