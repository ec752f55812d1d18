//! The pads that gilrs knows, by SDL's database of their layouts.

use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};

use super::{PadAxis, PadButton, PadEvent, PadsError, identity_of};

pub struct Mapped {
    gilrs: Gilrs,
    /// The pads that are plugged in, each with its number. gilrs's ids do not outlast a [`search`](Self::search).
    plugged: Vec<(Place, usize)>,
    numbered: usize,
}

/// Where a pad is plugged in, and which it is.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    socket: u64,
    identity: u64,
}

fn build() -> Result<Gilrs, PadsError> {
    // The default filters drop a value that equals the last one, and begin with 0. On a D-pad made
    // of axes that is Up or Left.
    let builder = GilrsBuilder::new()
        .with_force_feedback(false)
        .with_default_filters(false);
    builder
        .build()
        .map_err(|cause| PadsError(cause.to_string()))
}

impl Mapped {
    pub fn open(tell: &mut impl FnMut(usize, PadEvent)) -> Result<Self, PadsError> {
        let mut mapped = Self {
            gilrs: build()?,
            plugged: Vec::new(),
            numbered: 0,
        };
        mapped.take_stock(tell);
        Ok(mapped)
    }

    /// Lists the pads afresh. Of several that come or go at once, gilrs tells of only the first.
    #[cfg(target_os = "linux")]
    pub fn search(&mut self, tell: &mut impl FnMut(usize, PadEvent)) {
        if let Ok(fresh) = build() {
            // The old one is read after the new one has begun, so that no release falls between.
            self.poll(tell);
            self.gilrs = fresh;
            self.take_stock(tell);
        }
    }

    pub fn poll(&mut self, tell: &mut impl FnMut(usize, PadEvent)) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            if matches!(event, EventType::Connected | EventType::Disconnected) {
                self.take_stock(tell);
                continue;
            }
            let pad = self.gilrs.gamepad(id);
            let socket = socket_of(&pad);
            if let Some(&(_, number)) = self.plugged.iter().find(|(at, _)| at.socket == socket) {
                translate(&pad, event, |event| tell(number, event));
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.gilrs.gamepads().map(|(_, pad)| pad.name().to_owned())
    }

    /// Tells of the pads that have come and gone.
    fn take_stock(&mut self, tell: &mut impl FnMut(usize, PadEvent)) {
        let present: Vec<_> = self
            .gilrs
            .gamepads()
            .map(|(_, pad)| (place_of(&pad), has_dpad(&pad)))
            .collect();
        let is_gone = |(place, _): &mut (Place, usize)| present.iter().all(|(it, _)| it != place);
        for (_, number) in self.plugged.extract_if(.., is_gone) {
            tell(number, PadEvent::Disconnected);
        }
        for (place, has_dpad) in present {
            if self.plugged.iter().all(|(known, _)| *known != place) {
                let identity = place.identity;
                tell(self.numbered, PadEvent::Connected { has_dpad, identity });
                self.plugged.push((place, self.numbered));
                self.numbered += 1;
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn socket_of(pad: &Gamepad) -> u64 {
    identity_of(gilrs::LinuxGamepadExt::devpath(pad))
}

/// Here gilrs gives a returning pad its old id.
#[cfg(not(target_os = "linux"))]
fn socket_of(pad: &Gamepad) -> u64 {
    identity_of(pad.id())
}

fn place_of(pad: &Gamepad) -> Place {
    let socket = socket_of(pad);
    // A wireless pad has an address, which tells it from others of its model.
    #[cfg(target_os = "linux")]
    let serial = gilrs::LinuxGamepadExt::devpath(pad)
        .file_name()
        .and_then(|node| {
            std::fs::read(
                std::path::Path::new("/sys/class/input")
                    .join(node)
                    .join("device/uniq"),
            )
            .ok()
        });
    #[cfg(not(target_os = "linux"))]
    let serial = socket;
    let identity = identity_of((pad.uuid(), serial));
    Place { socket, identity }
}

fn has_dpad(pad: &Gamepad) -> bool {
    let has_buttons = [Button::DPadUp, Button::DPadDown].map(|up| pad.button_code(up).is_some());
    has_buttons.contains(&true) || pad.axis_code(Axis::DPadY).is_some()
}

fn translate(pad: &Gamepad, event: EventType, mut tell: impl FnMut(PadEvent)) {
    // `value` runs from -1 at the first end to 1 at the second.
    let mut lean = |[low, high]: [PadButton; 2], value: f32| {
        tell(PadEvent::Button(low, value < -0.5));
        tell(PadEvent::Button(high, value > 0.5));
    };
    match event {
        EventType::AxisChanged(Axis::DPadX, x, _) => lean([PadButton::Left, PadButton::Right], x),
        EventType::AxisChanged(Axis::DPadY, y, _) => lean([PadButton::Down, PadButton::Up], y),
        EventType::AxisChanged(axis, value, _) => {
            if let Some((axis, value)) = lean_of(axis, value) {
                tell(PadEvent::Lean(axis, value));
            }
        }
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            tell(PadEvent::Lean(PadAxis::LeftTrigger, value));
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            tell(PadEvent::Lean(PadAxis::RightTrigger, value));
        }
        EventType::ButtonChanged(button, value, _) => {
            if let Some(ends) = shared_axis(pad, button) {
                lean(ends, 2.0 * value - 1.0);
            }
        }
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let (Some(button), None) = (meaning(button), shared_axis(pad, button)) {
                tell(PadEvent::Button(
                    button,
                    matches!(event, EventType::ButtonPressed(..)),
                ));
            }
        }
        _ => {}
    }
}

fn lean_of(axis: Axis, value: f32) -> Option<(PadAxis, f32)> {
    Some(match axis {
        Axis::LeftStickX => (PadAxis::LeftX, value),
        Axis::LeftStickY => (PadAxis::LeftY, value),
        Axis::RightStickX => (PadAxis::RightX, value),
        Axis::RightStickY => (PadAxis::RightY, value),
        // The triggers of a pad that is not in the database rest at -1.
        Axis::LeftZ => (PadAxis::LeftTrigger, value.max(0.0)),
        Axis::RightZ => (PadAxis::RightTrigger, value.max(0.0)),
        _ => return None,
    })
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
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::Mode => PadButton::Mode,
        _ => return None,
    })
}
