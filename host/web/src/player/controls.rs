//! Turns what the page has seen into the game's input and the menu's choices.

use serde::Deserialize;
use vitrine_format::{Button, Input};
use vitrine_player_core::controls::{Control, ControlEvent, Key, Keys, Source};
use vitrine_player_core::menu::{Choice, Menu};
use vitrine_player_core::seats::{PadButton, PadEvent, Seats};
use vitrine_player_core::{Controller, Viewport};
use wasm_bindgen::prelude::*;

const RECORDING: Choice = Choice::Own("Download recording");
const FULL_SCREEN: Choice = Choice::Own("Full screen");
const PLAYING: Menu = Menu::of(&[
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
]);
const VIEWING: Menu = Menu::of(&[
    Choice::Resume,
    Choice::Restart,
    FULL_SCREEN,
    Choice::Screenshot,
    RECORDING,
    Choice::FrameTimes,
]);

/// By their numbers in the standard mapping of a browser's pads.
const PAD_BUTTONS: [(u8, PadButton); 9] = [
    (0, PadButton::South),
    (1, PadButton::East),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (12, PadButton::Up),
    (13, PadButton::Down),
    (14, PadButton::Left),
    (15, PadButton::Right),
    (16, PadButton::Mode),
];

/// `page/protocol.d.ts` explains each.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Key { code: String, down: bool },
    Touch { control: usize, down: bool },
    Blur {},
    Pointer { at: [f64; 2] },
    PointerButton { bit: u8, down: bool },
    Wheel { notches: f64 },
    PadIn { pad: usize, standard: bool },
    PadOut { pad: usize },
    PadButton { pad: usize, button: u8, down: bool },
    PadStick { pad: usize, x: f32, y: f32 },
    Choose { entry: usize },
    SoundEnded { voice: u32 },
    Seek { tick: u64 },
    Speed { speed: f64 },
}

/// The `KeyboardEvent.code` of each key that holds one of the game's buttons.
#[wasm_bindgen(js_name = gameKeys)]
pub fn game_keys() -> Vec<String> {
    let held = Key::CODES.iter().filter(|(_, key)| key.button().is_some());
    held.map(|&(code, _)| code.into()).collect()
}

pub struct Controls {
    controller: Controller,
    closed_menu: Menu,
    keys: Keys,
    seats: Seats,
}

impl Controls {
    pub fn new(is_viewer: bool) -> Self {
        Self {
            controller: Controller::default(),
            closed_menu: if is_viewer { VIEWING } else { PLAYING },
            keys: Keys::default(),
            seats: Seats::default(),
        }
    }

    pub fn menu(&self) -> Option<Menu> {
        self.controller.menu
    }

    /// The input of the tick after one that had `last`.
    pub fn take_input(&mut self, last: &Input) -> Input {
        self.controller.input.take(last)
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
            Event::Blur {} => {
                self.keys.release_all(&mut changes);
                self.controller.input.pointer_buttons(u8::MAX, false);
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
            Event::PadStick { pad, x, y } => {
                from_pad(pad, PadEvent::StickX(x));
                from_pad(pad, PadEvent::StickY(-y));
            }
            Event::Choose { entry } => {
                let Some(menu) = &mut self.controller.menu else {
                    return Vec::new();
                };
                menu.cursor = entry;
                return Vec::from_iter(self.controller.button(Source::Screen, 0, Button::A, true));
            }
            Event::SoundEnded { .. } | Event::Seek { .. } | Event::Speed { .. } => {}
        }
        changes
            .into_iter()
            .filter_map(|it| self.apply(it))
            .collect()
    }

    fn apply(&mut self, change: ControlEvent) -> Option<Choice> {
        let ControlEvent {
            source,
            player,
            control,
            down,
        } = change;
        match control {
            Control::Button(button) => return self.controller.button(source, player, button, down),
            Control::Home if down => self.controller.toggle_menu(self.closed_menu),
            Control::Home => {}
        }
        None
    }
}
