//! The actions and axes that a manifest declares.

pub(crate) mod binding;
pub(crate) mod key;
pub(crate) mod reader;
pub(crate) mod rebound;

use std::sync::Arc;

use self::binding::Binding;
use crate::control_values::{Actions, ControlValues, FULL_AXIS};
use crate::input::{Button, Buttons, Input, PAD_BUTTONS, PlayerInput};

/// A game's own controls. Without any, it has the eight buttons. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// In the manifest's order, which is that of their bits in [`Actions`].
    pub actions: Arc<[ActionControl]>,
    /// In the manifest's order, which is that of [`ControlValues::axes`].
    pub axes: Arc<[AxisControl]>,
}

/// A control that is held or not.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionControl {
    /// What the game and its scenarios call it.
    pub name: String,
    /// What the menu and a touch screen call it.
    pub label: String,
    /// Whether a touch screen shows it.
    pub touch: bool,
    /// What works it by default.
    pub bindings: Vec<Binding>,
    /// Which of the eight buttons it is.
    pub console: Option<Button>,
}

/// A control that goes from -1 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct AxisControl {
    /// What the game and its scenarios call it.
    pub name: String,
    /// What the menu and a touch screen call it.
    pub label: String,
    /// Whether a touch screen shows it.
    pub touch: bool,
    /// The share of a stick's travel that counts for nothing.
    pub dead_zone: f32,
    /// What works it by default: toward -1, and toward 1.
    pub bindings: [Vec<Binding>; 2],
    /// Which of the eight buttons those two directions are.
    pub console: Option<[Button; 2]>,
}

impl Controls {
    /// Whether the game declares none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.axes.is_empty()
    }

    /// The position of an action.
    pub fn action(&self, name: &str) -> Option<usize> {
        self.actions.iter().position(|it| it.name == name)
    }

    /// The position of an axis.
    pub fn axis(&self, name: &str) -> Option<usize> {
        self.axes.iter().position(|it| it.name == name)
    }

    /// Those of the eight buttons that can be named, with their bits: all of them if there are no
    /// controls, and otherwise those that are mapped and whose names no action has taken.
    pub fn buttons(&self) -> impl Iterator<Item = (&'static str, u8)> {
        let of_actions = self.actions.iter().filter_map(|it| it.console);
        let of_axes = self.axes.iter().filter_map(|it| it.console).flatten();
        let mapped = of_actions.chain(of_axes).fold(0, |all, it| all | it.bit());
        PAD_BUTTONS.iter().copied().filter(move |(name, bit)| {
            self.is_empty() || mapped & bit != 0 && self.action(name).is_none()
        })
    }

    /// The eight buttons as the controls that are mapped to them leave them, after a tick in which
    /// those of `held_before` were held. Half an axis holds its button.
    pub fn as_buttons(&self, values: &ControlValues, held_before: u8) -> Buttons {
        let mut buttons = Actions::default();
        for (index, action) in self.actions.iter().enumerate() {
            let bit = u32::from(action.console.map_or(0, Button::bit));
            buttons.pressed |= bit * (values.actions.pressed >> index & 1);
            buttons.held |= bit * (values.actions.held >> index & 1);
            buttons.released |= bit * (values.actions.released >> index & 1);
        }
        for (axis, value) in self.axes.iter().zip(values.axes) {
            if let Some(ends) = axis.console
                && value.saturating_abs() >= FULL_AXIS / 2
            {
                buttons.held |= u32::from(ends[usize::from(value > 0)].bit());
            }
        }
        buttons.following(held_before.into()).into()
    }

    /// Input for the controls `old`, as input for those of these that have the same names.
    pub fn taking_over(&self, old: &Self, mut input: Input) -> Input {
        for values in &mut input.controls {
            let was = *values;
            values.actions = Actions::default();
            values.axes = Default::default();
            for (to, action) in self.actions.iter().enumerate() {
                if let Some(from) = old.action(&action.name) {
                    values.actions.pressed |= (was.actions.pressed >> from & 1) << to;
                    values.actions.held |= (was.actions.held >> from & 1) << to;
                    values.actions.released |= (was.actions.released >> from & 1) << to;
                }
            }
            for (value, axis) in values.axes.iter_mut().zip(self.axes.iter()) {
                *value = old.axis(&axis.name).map_or(0, |from| was.axes[from]);
            }
        }
        input
    }

    /// A stranger's input, without what these controls lack. A recording could not hold that.
    pub fn admit(&self, mut input: PlayerInput) -> PlayerInput {
        let declared = ((1u64 << self.actions.len()) - 1) as u32;
        let actions = &mut input.controls.actions;
        actions.pressed &= declared;
        actions.held &= declared;
        actions.released &= declared;
        input.controls.axes[self.axes.len()..].fill(0);
        if !self.is_empty() {
            input.buttons = Buttons::default();
        }
        input
    }
}
