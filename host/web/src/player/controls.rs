//! Turns what the page has seen into the game's input and the menu's choices.

use serde::{Deserialize, Serialize};
use vitrine_format::{Button, Controls as Declared, PadAxis, Pointer};
use vitrine_player_core::bindings::{heading, touch_sticks};
use vitrine_player_core::controls::{Control, ControlEvent, Key, Keys, Source};
use vitrine_player_core::menu::Choice;
use vitrine_player_core::seats::{PadButton, PadEvent, Seats};
use vitrine_player_core::{Controller, Viewport};

const RECORDING: Choice = Choice::Own("Download recording");
const FULL_SCREEN: Choice = Choice::Own("Full screen");
pub const PLAYING: &[Choice] = &[
    Choice::Resume,
    Choice::Restart,
    Choice::SaveState,
    Choice::LoadState,
    FULL_SCREEN,
    Choice::Screenshot,
    RECORDING,
    Choice::Own("Export saves"),
    Choice::Own("Import saves"),
    Choice::FrameTimes,
    Choice::Controls,
];
/// For a ranked run or a match, which must be played straight through.
pub const COMPETING: &[Choice] = &[
    Choice::Resume,
    FULL_SCREEN,
    Choice::Screenshot,
    RECORDING,
    Choice::FrameTimes,
    Choice::Controls,
];
pub const VIEWING: &[Choice] = &[
    Choice::Resume,
    Choice::Restart,
    FULL_SCREEN,
    Choice::Screenshot,
    RECORDING,
    Choice::FrameTimes,
];

/// By their numbers in the standard mapping of a browser's pads.
const PAD_BUTTONS: [(u8, PadButton); 15] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (2, PadButton::West),
    (3, PadButton::North),
    (4, PadButton::LeftShoulder),
    (5, PadButton::RightShoulder),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (10, PadButton::LeftStick),
    (11, PadButton::RightStick),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
    (16, PadButton::Mode),
];

/// In the order of the page's numbers, each with the sign that makes up positive.
const PAD_AXES: [(PadAxis, f32); 6] = [
    (PadAxis::LeftX, 1.0),
    (PadAxis::LeftY, -1.0),
    (PadAxis::RightX, 1.0),
    (PadAxis::RightY, -1.0),
    (PadAxis::LeftTrigger, 1.0),
    (PadAxis::RightTrigger, 1.0),
];

/// `page/protocol.d.ts` explains each.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Key { code: String, down: bool },
    Touch { control: usize, down: bool },
    TouchAction { action: usize, down: bool },
    TouchAxis { axis: usize, value: f32 },
    Text { text: String },
    Motion { by: [f64; 2] },
    Blur {},
    Pointer { at: [f64; 2] },
    PointerButton { bit: u8, down: bool },
    Wheel { notches: f64 },
    PadIn { pad: usize, standard: bool },
    PadOut { pad: usize },
    PadButton { pad: usize, button: u8, down: bool },
    PadLean { pad: usize, axis: usize, value: f32 },
    Choose { entry: usize },
    SoundEnded { voice: u32 },
    Seek { tick: u64 },
    Speed { speed: f64 },
}

/// What the page is to do with its devices. `page/protocol.d.ts` explains the fields.
#[derive(Clone, PartialEq, Serialize)]
pub struct Devices {
    keys: Vec<&'static str>,
    typing: bool,
    captures: bool,
    touch: Option<Touch>,
}

#[derive(Clone, PartialEq, Serialize)]
struct Touch {
    buttons: Vec<TouchButton>,
    sticks: Vec<[Option<TouchAxis>; 2]>,
}

#[derive(Clone, PartialEq, Serialize)]
struct TouchButton {
    action: usize,
    label: String,
    minor: bool,
}

#[derive(Clone, PartialEq, Serialize)]
struct TouchAxis {
    axis: usize,
    label: String,
    sign: i8,
}

impl Touch {
    fn of(controls: &Declared) -> Self {
        let actions = controls.actions.iter().enumerate();
        let buttons = actions
            .filter(|(_, it)| it.touch)
            .map(|(action, it)| TouchButton {
                action,
                label: it.label.clone(),
                minor: matches!(it.console, Some(Button::Select | Button::Cancel)),
            });
        let of_axis = |axis: usize| {
            let control = &controls.axes[axis];
            let is_reversed = matches!(heading(control), Some(Button::Left | Button::Down));
            TouchAxis {
                axis,
                label: control.label.clone(),
                sign: if is_reversed { -1 } else { 1 },
            }
        };
        let sticks = touch_sticks(controls).into_iter();
        Self {
            buttons: buttons.collect(),
            sticks: sticks
                .map(|stick| stick.map(|it| it.map(of_axis)))
                .collect(),
        }
    }
}

pub struct Controls {
    pub controller: Controller,
    closed_menu: &'static [Choice],
    /// Those of the game that the controller is fitted to.
    declared: Declared,
    /// What the page was last told.
    told: Option<Devices>,
    keys: Keys,
    seats: Seats,
}

impl Controls {
    pub fn new(closed_menu: &'static [Choice]) -> Self {
        Self {
            controller: Controller::default(),
            closed_menu,
            declared: Declared::default(),
            told: None,
            keys: Keys::default(),
            seats: Seats::default(),
        }
    }

    /// Fits it to a game, or to a new build of one.
    pub fn take_up(&mut self, controls: &Declared) {
        if self.declared != *controls {
            self.declared = controls.clone();
            self.controller.take_up(controls, false);
        }
    }

    /// What the page is to do with its devices, if that has changed.
    pub fn take_devices(&mut self) -> Option<Devices> {
        let used = Key::codes().filter(|&(_, key)| self.controller.uses(key));
        let devices = Some(Devices {
            keys: used.map(|(code, _)| code).collect(),
            typing: self.controller.is_typing(),
            captures: self.controller.captures(),
            touch: (!self.declared.is_empty()).then(|| Touch::of(&self.declared)),
        });
        if self.told == devices {
            return None;
        }
        self.told.clone_from(&devices);
        devices
    }

    /// Returns what the event has chosen in the menu.
    pub fn take_in(&mut self, event: Event, viewport: Option<Viewport>) -> Vec<Choice> {
        let mut changes = Vec::new();
        let mut from_pad = |pad, event| self.seats.handle(pad, event, &mut changes);
        match event {
            Event::Key { code, down } => {
                if let Some(key) = Key::at(&code) {
                    self.keys.set(key, down, &mut changes);
                }
            }
            Event::Touch { control, down } => {
                changes.extend(Control::ALL.get(control).map(|&control| ControlEvent {
                    source: Source::Screen,
                    player: 0,
                    control,
                    down,
                }));
            }
            Event::TouchAction { action, down } => self.controller.touch_action(action, down),
            Event::TouchAxis { axis, value } => self.controller.touch_axis(axis, value),
            Event::Text { text } => {
                changes.extend(
                    text.chars()
                        .map(|it| ControlEvent::typed(Source::Screen, it)),
                );
            }
            Event::Motion { by } => self.controller.move_mouse(by),
            Event::Blur {} => {
                self.keys.release_all(&mut changes);
                for bit in [Pointer::LEFT, Pointer::RIGHT, Pointer::MIDDLE] {
                    self.controller.pointer_button(bit, false);
                }
            }
            Event::Pointer { at } => {
                if let Some(viewport) = viewport {
                    self.controller.move_pointer(viewport.to_game(at));
                }
            }
            Event::PointerButton { bit, down } => self.controller.pointer_button(bit, down),
            Event::Wheel { notches } => self.controller.turn_wheel(notches),
            Event::PadIn { pad, standard } => {
                let has_dpad = standard;
                let identity = pad as u64;
                from_pad(pad, PadEvent::Connected { has_dpad, identity });
            }
            Event::PadOut { pad } => from_pad(pad, PadEvent::Disconnected),
            Event::PadButton { pad, button, down } => {
                if let Some(&(_, button)) = PAD_BUTTONS.iter().find(|it| it.0 == button) {
                    from_pad(pad, PadEvent::Button(button, down));
                }
            }
            Event::PadLean { pad, axis, value } => {
                if let Some(&(axis, sign)) = PAD_AXES.get(axis) {
                    from_pad(pad, PadEvent::Lean(axis, sign * value));
                }
            }
            Event::Choose { entry } => return Vec::from_iter(self.controller.choose(entry)),
            Event::SoundEnded { .. } | Event::Seek { .. } | Event::Speed { .. } => {}
        }
        changes
            .into_iter()
            .filter_map(|it| self.apply(it))
            .collect()
    }

    fn apply(&mut self, change: ControlEvent) -> Option<Choice> {
        match change.control {
            Control::Home if change.down => self.controller.toggle_menu(self.closed_menu),
            Control::Home => {}
            _ => return self.controller.handle(change),
        }
        None
    }
}
