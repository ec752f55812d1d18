//! Gives what a person does to the menu while that is open, and otherwise to the game.

use vitrine_format::{
    Binding, Button, Controls, FULL_AXIS, Input, Key, MAX_PLAYERS, Rebound, Wishes,
};

use crate::bindings::Bindings;
use crate::controls::{Control, ControlEvent, Source};
use crate::gather::Gatherer;
use crate::held::Held;
use crate::menu::{Choice, Menu, Page};
use crate::rebinding::Rebinding;
use crate::screen_keys::ScreenKeys;
use crate::typing::{Typing, Use};

/// What a [`Controller`] has over the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    /// The menu, while it is open.
    pub menu: Option<Page>,
    /// The keyboard on the screen, while someone types with a pad.
    pub keys: Option<ScreenKeys>,
}

/// The input of the next tick, and the menu over it.
#[derive(Default)]
pub struct Controller {
    input: Gatherer,
    menu: Option<Menu>,
    /// It lies over the menu.
    rebinding: Option<Rebinding>,
    bindings: Bindings,
    /// The changes to them, as they were last kept.
    kept: Rebound,
    held: [Held; MAX_PLAYERS],
    typing: [Typing; MAX_PLAYERS],
    wishes: Wishes,
}

impl Controller {
    /// Fits it to a game, or to a new build of one.
    pub fn take_up(&mut self, controls: &Controls, is_console: bool) {
        let rebound = std::mem::take(&mut self.bindings.rebound);
        self.bindings = Bindings::new(controls, is_console);
        self.bindings.rebound = rebound;
        if !controls.is_empty() {
            // A button that went down before this would never hear of its release.
            self.input.drop_buttons();
        }
        self.rebinding = None;
        self.typing = std::array::from_fn(|_| Typing::new(is_console));
        self.follow(self.wishes);
        (0..MAX_PLAYERS).for_each(|player| self.gather(player));
    }

    /// Takes up the changes to the bindings that an earlier run has kept.
    pub fn rebind(&mut self, rebound: Rebound) {
        self.kept.clone_from(&rebound);
        self.bindings.rebound = rebound;
    }

    /// The changes to the bindings, once, whenever they are to be kept anew.
    pub fn take_rebound(&mut self) -> Option<Rebound> {
        (self.kept != self.bindings.rebound).then(|| {
            self.kept.clone_from(&self.bindings.rebound);
            self.kept.clone()
        })
    }

    /// Notes what the game asks of the devices.
    pub fn follow(&mut self, wishes: Wishes) {
        self.wishes = wishes;
        for (player, typing) in self.typing.iter_mut().enumerate() {
            let is_asked = wishes.typing >> player & 1 != 0;
            typing.ask(is_asked);
            if !is_asked {
                self.input.drop_text(player);
            }
        }
    }

    /// Whether the keyboard types.
    pub fn is_typing(&self) -> bool {
        self.wishes.typing & 1 != 0 && self.menu.is_none()
    }

    /// Whether the pointer is to be captured.
    pub fn captures(&self) -> bool {
        self.wishes.captures && self.menu.is_none()
    }

    /// Whether a press of a key now works anything. One that types does not.
    pub fn uses(&self, key: Key) -> bool {
        if self.rebinding.as_ref().is_some_and(Rebinding::is_listening) {
            Binding::Key(key).name().is_some()
        } else if self.is_typing() && key.is_for_typing() {
            false
        } else if self.menu.is_some() || self.bindings.controls().is_empty() {
            key.button().is_some()
        } else {
            self.bindings.uses(key)
        }
    }

    /// What to draw over the game.
    pub fn shown(&self) -> Shown {
        let rebinding = self.rebinding.as_ref().map(|it| it.page(&self.bindings));
        let keys = self.typing.iter().find_map(Typing::screen);
        Shown {
            menu: rebinding.or_else(|| self.menu.as_ref().map(Menu::page)),
            keys: keys.filter(|_| self.menu.is_none()),
        }
    }

    /// The input of the tick after one that had `last`.
    pub fn take(&mut self, last: &Input) -> Input {
        self.input.take(last)
    }

    /// Takes in any event but Home. If it makes a choice, the menu closes.
    pub fn handle(&mut self, event: ControlEvent) -> Option<Choice> {
        let ControlEvent {
            source,
            player,
            control,
            down,
        } = event;
        if self.menu.is_some() {
            return self.work_menu(event);
        }
        match (self.typing.get_mut(player)?.take_in(event), control) {
            (Use::Types(character), _) => self.input.add_text(player, character),
            (Use::Game, Control::Button(button)) if self.bindings.controls().is_empty() => {
                self.input.button(source, player, button, down);
            }
            (Use::Game, Control::Raw(binding)) => self.held[player].set(binding, down),
            (Use::Game, Control::Lean(axis, value)) => self.held[player].lean(axis, value),
            _ => {}
        }
        self.gather(player);
        None
    }

    fn gather(&mut self, player: usize) {
        let held = &mut self.held[player];
        let actions = held.actions(&self.bindings);
        self.input
            .set_controls(player, actions, held.axes(&self.bindings));
    }

    fn work_menu(&mut self, event: ControlEvent) -> Option<Choice> {
        if let Some(rebinding) = &mut self.rebinding {
            if !rebinding.take_in(event.control, event.down, &mut self.bindings) {
                self.rebinding = None;
            }
            return None;
        }
        match event.control {
            Control::Button(button) if event.down => self.press_in_menu(button, event.source),
            _ => None,
        }
    }

    fn press_in_menu(&mut self, button: Button, source: Source) -> Option<Choice> {
        let choice = self.menu.as_mut()?.press(button)?;
        if choice == Choice::Controls {
            self.rebinding = Some(Rebinding::new(matches!(source, Source::Pad(_))));
            return None;
        }
        self.menu = None;
        Some(choice)
    }

    /// A row of the menu was clicked.
    pub fn choose(&mut self, row: usize) -> Option<Choice> {
        if row >= self.shown().menu?.rows.len() {
            return None;
        }
        if let Some(rebinding) = &mut self.rebinding {
            if !rebinding.choose(row, &mut self.bindings) {
                self.rebinding = None;
            }
            return None;
        }
        self.menu.as_mut()?.cursor = row;
        self.press_in_menu(Button::A, Source::Screen)
    }

    /// Closes the menu, or opens one with these entries. The game runs on with nothing held.
    pub fn toggle_menu(&mut self, entries: &[Choice]) {
        let mut entries = entries.to_vec();
        entries.retain(|&it| it != Choice::Controls || !self.bindings.controls().is_empty());
        self.menu = self.menu.take().xor(Some(Menu { cursor: 0, entries }));
        self.rebinding = None;
        self.release_all();
    }

    /// Lets go of everything. What is still physically down counts when it is pressed anew.
    pub fn release_all(&mut self) {
        self.held = Default::default();
        self.input.release_all();
    }

    /// A finger holds the button of the action at this position, or has left it.
    pub fn touch_action(&mut self, action: usize, down: bool) {
        if self.menu.is_none() && action < self.bindings.controls().actions.len() {
            let touched = &mut self.held[0].touched_actions;
            *touched = *touched & !(1 << action) | u32::from(down) << action;
            self.gather(0);
        }
    }

    /// A finger holds the axis at this position, from -1 to 1.
    pub fn touch_axis(&mut self, axis: usize, value: f32) {
        if self.menu.is_none() && axis < self.bindings.controls().axes.len() {
            let value = value.clamp(-1.0, 1.0) * f32::from(FULL_AXIS);
            self.held[0].touched_axes[axis] = value.round() as i8;
            self.gather(0);
        }
    }

    /// The pointer is at this point of the game's resolution.
    pub fn move_pointer(&mut self, position: [i32; 2]) {
        if self.menu.is_none() && !self.wishes.captures {
            self.input.move_pointer(position);
        }
    }

    /// The mouse has moved this far, right and down. Only a game that declares controls or has
    /// captured the pointer hears of it, which spares the others' recordings and matches.
    pub fn move_mouse(&mut self, by: [f64; 2]) {
        if self.menu.is_none() && (self.wishes.captures || !self.bindings.controls().is_empty()) {
            self.input.add_motion(by);
        }
    }

    /// One of the pointer's buttons, by its bit, went down or up.
    pub fn pointer_button(&mut self, bit: u8, down: bool) {
        self.input.pointer_buttons(bit, down && self.menu.is_none());
        self.handle(ControlEvent {
            source: Source::Mouse,
            player: 0,
            control: Control::Raw(Binding::Mouse(bit)),
            down,
        });
    }

    /// The wheel turned; away from the person is positive.
    pub fn turn_wheel(&mut self, notches: f64) {
        if self.menu.is_none() {
            self.input.turn_wheel(notches);
        }
    }
}
