//! Which pad is whose, and what its buttons mean. No device and no clock.

use vitrine_format::{Button, MAX_PLAYERS};

use crate::controls::{Control, ControlEvent, Source};

/// A stick presses beyond the first and releases within the second, so it cannot chatter.
const STICK_PRESSES: f32 = 0.5;
const STICK_RELEASES: f32 = 0.35;

/// The buttons of a pad that mean something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    Start,
    Select,
    Back,
    Mode,
}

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
    /// The stick, from -1 (left) to 1 (right).
    StickX(f32),
    /// The stick, from -1 (down) to 1 (up).
    StickY(f32),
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
            PadEvent::StickX(x) if !self.has_dpad => {
                self.lean(PadButton::Left, PadButton::Right, x)
            }
            PadEvent::StickY(y) if !self.has_dpad => self.lean(PadButton::Down, PadButton::Up, y),
            _ => {}
        }
        self.has_been_pressed |= self.held.contains(&true);
        self.report(events);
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
            events.extend(self.event(Control::Button(tap), true));
            events.extend(self.event(Control::Button(tap), false));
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
