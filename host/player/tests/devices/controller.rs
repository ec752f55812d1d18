//! From keys and pads to a game's own controls, its text and the menu's page for them.

use vitrine_host::Input;
use vitrine_host::format::{ControlValues, Key, Manifest, Wishes};
use vitrine_player::Controller;
use vitrine_player::console::HeldKeys;
use vitrine_player::controls::{ControlEvent, Keys, Source};
use vitrine_player::pads::{PadAxis, PadButton, PadEvent, Seats};
use vitrine_player_core::menu::Choice;

const MANIFEST: &str = r#"{"vitrine": "project/1", "name": "a", "controls": {
    "actions": {
        "jump": {"keys": ["space"], "pad": ["south"], "console": "a"},
        "fire": {"keys": ["x", "shift"], "pad": ["right_trigger"], "mouse": ["left"]},
        "pause": {"keys": ["escape"]},
        "dash": {"pad": ["west"], "console": "b"}
    },
    "axes": {"move": {"keys": [["a", "d"]], "pad": ["left_x", "dpad_x"], "console": ["left", "right"]}}
}}"#;
const JUMP: u32 = 1;
const FIRE: u32 = 2;
const PAUSE: u32 = 4;
const DASH: u32 = 8;
const TYPING: Wishes = Wishes {
    typing: 1,
    captures: false,
};

#[derive(Default)]
struct Desk {
    controller: Controller,
    keys: Keys,
    seats: Seats,
    last: Input,
}

impl Desk {
    fn new(is_console: bool) -> Self {
        let mut desk = Self::default();
        desk.take_up(is_console);
        for pad in 0..2 {
            desk.pad_event(
                pad,
                PadEvent::Connected {
                    has_dpad: true,
                    identity: pad as u64,
                },
            );
        }
        desk
    }

    fn take_up(&mut self, is_console: bool) -> &mut Self {
        let manifest = Manifest::parse("m", MANIFEST.as_bytes()).unwrap();
        self.controller.take_up(&manifest.controls, is_console);
        self
    }

    fn tell(&mut self, make: impl FnOnce(&mut Self, &mut Vec<ControlEvent>)) -> &mut Self {
        let mut events = Vec::new();
        make(self, &mut events);
        for event in events {
            self.controller.handle(event);
        }
        self
    }

    /// As in a window, a press types too.
    fn key(&mut self, key: Key, down: bool) -> &mut Self {
        self.tell(|desk, events| {
            desk.keys.set(key, down, events);
            let typed = key.typed(false).filter(|_| down);
            events.extend(typed.map(|it| ControlEvent::typed(Source::Key(key), it)));
        })
    }

    fn tap(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.key(key, true).key(key, false);
        }
        self
    }

    fn pad_event(&mut self, pad: usize, event: PadEvent) -> &mut Self {
        self.tell(|desk, events| desk.seats.handle(pad, event, events))
    }

    fn lean(&mut self, axis: PadAxis, value: f32) -> &mut Self {
        self.pad_event(0, PadEvent::Lean(axis, value))
    }

    fn push(&mut self, buttons: &[PadButton]) -> &mut Self {
        for &button in buttons {
            self.pad_event(0, PadEvent::Button(button, true));
            self.pad_event(0, PadEvent::Button(button, false));
        }
        self
    }

    fn tick(&mut self) -> ControlValues {
        self.last = self.controller.take(&self.last);
        self.last.controls[0]
    }
}

#[test]
fn an_action_is_held_until_all_that_works_it_is_up() {
    let mut desk = Desk::new(false);
    desk.controller.pointer_button(1, true);
    assert_eq!(desk.key(Key::ShiftRight, true).tick().actions.pressed, FIRE);
    desk.controller.pointer_button(1, false);
    assert_eq!(desk.tick().actions.held, FIRE);
    assert_eq!(
        desk.key(Key::ShiftRight, false).tick().actions.released,
        FIRE
    );
    assert_eq!(desk.last.players, Input::default().players);

    desk.push(&[PadButton::North]);
    let pulls = [0.45, 0.55, 0.4, 0.3];
    let held = pulls.map(|pull| desk.lean(PadAxis::RightTrigger, pull).tick().actions.held);
    assert_eq!(held, [0, FIRE, FIRE, 0]);
}

#[test]
fn a_key_held_before_a_game_declares_its_controls_works_only_those() {
    let idle = Input::default().players;
    let mut loading = Desk::default();
    loading.key(Key::Space, true).tap(&[Key::Up]).take_up(false);
    assert_eq!(loading.tick().actions.pressed, JUMP);
    assert_eq!(loading.last.players, idle);

    // An earlier build, which declared none, has seen the press, so the button comes up.
    let mut reloaded = Desk::default();
    reloaded.key(Key::Space, true).tick();
    let held = reloaded.last.players[0].held;
    assert_eq!(reloaded.take_up(false).tick().actions.held, JUMP);
    assert!(held != 0 && reloaded.last.players[0].released == held);
    assert_eq!(reloaded.key(Key::Space, false).tick().actions.held, 0);
    assert_eq!(reloaded.last.players, idle);
}

#[test]
fn an_axis_follows_its_stick_beyond_the_dead_zone_and_keeps_a_tap() {
    let mut desk = Desk::new(false);
    // 0.6 of the way from 0.2 to 0.95 is 0.65.
    let values = [-1.0, 0.65, 0.2, f32::NAN].map(|x| desk.lean(PadAxis::LeftX, x).tick().axes[0]);
    assert_eq!(values, [-100, 60, 0, 0]);
    assert_eq!(desk.tap(&[Key::A]).tick().axes[0], -100);
    assert_eq!(desk.tick().axes[0], 0);
    assert_eq!(desk.key(Key::D, true).tick().axes[0], 100);
    assert_eq!(desk.key(Key::A, true).tick().axes[0], 0);

    desk.pad_event(1, PadEvent::Lean(PadAxis::LeftX, 1.0))
        .tick();
    assert_eq!(desk.last.controls[1].axes[0], 100);
    desk.pad_event(1, PadEvent::Disconnected).tick();
    assert_eq!(desk.last.controls[1].axes[0], 0);
}

#[test]
fn the_eight_buttons_win_only_on_the_console() {
    let pressed = |is_console| {
        let mut desk = Desk::new(is_console);
        let keys = [Key::X, Key::Z].map(|key| desk.tap(&[key]).tick().actions.pressed);
        (keys, desk.push(&[PadButton::East]).tick().actions.pressed)
    };
    assert_eq!(pressed(false), ([FIRE, 0], 0));
    assert_eq!(pressed(true), ([DASH, JUMP], DASH));
}

#[test]
fn while_text_is_asked_for_letters_type_and_work_nothing() {
    let mut desk = Desk::new(false);
    assert_eq!(desk.key(Key::D, true).tick().text.as_str(), "");
    desk.controller.follow(TYPING);
    // The first is a repeat of the key that was held before.
    desk.key(Key::D, true).key(Key::D, false);
    let values = desk
        .tap(&[Key::X, Key::ShiftLeft, Key::Space, Key::Escape, Key::Enter])
        .tick();
    assert_eq!(values.text.as_str(), "x \n");
    assert_eq!((values.actions.pressed, values.axes[0]), (PAUSE, 0));

    assert_eq!(desk.tap(&[Key::X; 40]).tick().text.as_str().len(), 32);
    assert_eq!(desk.tick().text.as_str().len(), 8);
}

#[test]
fn a_pad_types_on_the_screen() {
    use PadButton::*;
    let mut desk = Desk::new(false);
    desk.controller.follow(TYPING);
    assert_eq!(desk.controller.shown().keys, None);
    // The first press only brings it up. Above A is the key for the case.
    let values = desk
        .push(&[South, South, Up, South, Down, Down, South, East, Start])
        .tick();
    assert_eq!(
        (values.text.as_str(), values.actions.pressed),
        ("An\u{8}\n", 0)
    );
    assert!(desk.controller.shown().keys.is_some());
}

#[test]
fn a_consoles_keyboard_types_or_works_the_keys_on_the_screen() {
    let (right, space, shift, b) = (106, 57, 42, 48);
    let mut desk = Desk::new(true);
    desk.controller.follow(TYPING);
    let mut keyboard = HeldKeys::default();
    let presses = [
        (right, 1),
        (right, 0),
        (space, 1),
        (space, 0),
        (b, 1),
        (shift, 1),
        (b, 2),
        (space, 1),
    ];
    for (code, value) in presses {
        desk.tell(|_, events| keyboard.set(0, code, value, events));
    }
    assert_eq!(desk.tick().text.as_str(), "BbB ");
}

#[test]
fn the_menu_rebinds_one_device_of_one_control_and_resets() {
    let mut desk = Desk::new(false);
    let open = |desk: &mut Desk| {
        desk.controller.toggle_menu(&[Choice::Controls]);
        desk.tap(&[Key::Enter]);
    };
    open(&mut desk);
    // Z is also the menu's A, and Escape its Cancel.
    desk.tap(&[Key::Space, Key::Z, Key::Down, Key::Space, Key::Escape]);
    desk.push(&[PadButton::South])
        .lean(PadAxis::RightY, -0.9)
        .lean(PadAxis::RightY, 0.0);
    let rows = desk.controller.shown().menu.unwrap().rows;
    assert_eq!(rows[1], ("Fire".into(), "right_y-".into()));
    assert_eq!(rows[4].0, "Move left");

    let mut later = Desk::new(false);
    later
        .controller
        .rebind(desk.controller.take_rebound().unwrap());
    assert_eq!(desk.controller.take_rebound(), None);
    let keys = [Key::Space, Key::Z, Key::X].map(|key| later.tap(&[key]).tick().actions.pressed);
    assert_eq!(keys, [0, JUMP, FIRE]);
    later.push(&[PadButton::South]).lean(PadAxis::RightY, -1.0);
    assert_eq!(later.tick().actions.pressed, JUMP | FIRE);

    open(&mut later);
    later.tap(&[Key::Up, Key::Up, Key::Enter]);
    assert_eq!(later.controller.take_rebound(), Some(Default::default()));
}
