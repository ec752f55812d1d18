//! Game pads, through gilrs.

mod seats;

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};
use vitrine_host::format::{MAX_PLAYERS, escape};

use crate::controls::ControlEvent;
pub use seats::{PadButton, PadEvent, Seats};

/// The system's pads cannot be listed.
#[derive(Debug, thiserror::Error)]
#[error("pads cannot be used ({0}); play with the keyboard")]
pub struct PadsError(String);

/// Every pad that is plugged in, now or later.
pub struct Pads {
    gilrs: Gilrs,
    seats: Seats,
}

impl Pads {
    /// Starts listening. Having no pad is not an error.
    ///
    /// # Errors
    /// If the system has no way to list pads.
    pub fn open() -> Result<Self, PadsError> {
        let built = GilrsBuilder::new().with_force_feedback(false).build();
        let gilrs = built.map_err(|cause| PadsError(cause.to_string()))?;
        let mut seats = Seats::default();
        for (id, pad) in gilrs.gamepads() {
            seats.handle(id.into(), connected(&pad), &mut Vec::new());
        }
        Ok(Self { gilrs, seats })
    }

    /// Appends what has happened since the last call. Never waits.
    pub fn poll(&mut self, events: &mut Vec<ControlEvent>) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            let pad = self.gilrs.gamepad(id);
            let mut send = |event| self.seats.handle(id.into(), event, events);
            match event {
                EventType::Connected => send(connected(&pad)),
                EventType::Disconnected => send(PadEvent::Disconnected),
                EventType::AxisChanged(Axis::LeftStickX, x, _) => send(PadEvent::StickX(x)),
                EventType::AxisChanged(Axis::LeftStickY, y, _) => send(PadEvent::StickY(y)),
                EventType::ButtonChanged(button, value, _) => {
                    if let Some([low, high]) = shared_axis(&pad, button) {
                        send(PadEvent::Button(low, value < 0.25));
                        send(PadEvent::Button(high, value > 0.75));
                    }
                }
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    if let (Some(button), None) = (meaning(button), shared_axis(&pad, button)) {
                        let down = matches!(event, EventType::ButtonPressed(..));
                        send(PadEvent::Button(button, down));
                    }
                }
                _ => {}
            }
        }
    }

    /// The names of the pads that have a player, in the players' order, safe for a terminal.
    pub fn names(&self) -> Vec<String> {
        let seated = (0..MAX_PLAYERS).filter_map(|player| self.seats.pad_of(player));
        seated
            .filter_map(|seated| {
                self.gilrs
                    .gamepads()
                    .find(|&(id, _)| usize::from(id) == seated)
            })
            .map(|(_, pad)| escape(pad.name()))
            .collect()
    }
}

fn connected(pad: &Gamepad) -> PadEvent {
    let has_buttons = [Button::DPadUp, Button::DPadDown].map(|up| pad.button_code(up).is_some());
    PadEvent::Connected {
        has_dpad: has_buttons.contains(&true) || pad.axis_code(Axis::DPadY).is_some(),
    }
}

/// Many cheap pads report two opposite directions as the ends of one axis. gilrs then knows only
/// one of the two buttons, with the whole axis as its value, from 0 to 1.
fn shared_axis(pad: &Gamepad, button: Button) -> Option<[PadButton; 2]> {
    let (opposite, ends) = match button {
        Button::DPadUp => (Button::DPadDown, [PadButton::Up, PadButton::Down]),
        Button::DPadDown => (Button::DPadUp, [PadButton::Up, PadButton::Down]),
        Button::DPadLeft => (Button::DPadRight, [PadButton::Left, PadButton::Right]),
        Button::DPadRight => (Button::DPadLeft, [PadButton::Left, PadButton::Right]),
        _ => return None,
    };
    (pad.button_code(button).is_some() && pad.button_code(opposite).is_none()).then_some(ends)
}

fn meaning(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::Mode => PadButton::Mode,
        _ => return None,
    })
}
