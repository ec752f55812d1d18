//! What one player holds, and the values that this gives a game's controls.

use vitrine_format::{Binding, FULL_AXIS, MAX_AXES, PadAxis};

use crate::bindings::{Bindings, is_dpad};

/// A stick or a trigger presses an action beyond the first and releases it within the second.
pub const PRESSES: i8 = 50;
pub const RELEASES: i8 = 35;
/// Few sticks reach their very end.
const FULL_TRAVEL: f32 = 0.95;

#[derive(Clone, Debug, Default)]
pub struct Held {
    switches: Vec<Binding>,
    leans: [i8; PadAxis::RightTrigger as usize + 1],
    pub touched_actions: u32,
    pub touched_axes: [i8; MAX_AXES],
    /// What [`actions`](Self::actions) last gave.
    actions: u32,
}

impl Held {
    pub fn set(&mut self, binding: Binding, down: bool) {
        self.switches.retain(|&it| it != binding);
        self.switches.extend(down.then_some(binding));
    }

    pub fn lean(&mut self, axis: PadAxis, value: i8) {
        self.leans[axis as usize] = value;
    }

    /// From 0 to [`FULL_AXIS`].
    fn reach(&self, binding: Binding) -> i8 {
        let is_it = |held: &Binding| match *held {
            Binding::Key(key) if binding == Binding::Key(key.either()) => true,
            held => held == binding,
        };
        match binding {
            Binding::Lean(axis, sign) => self.leans[axis as usize].saturating_mul(sign).max(0),
            _ => i8::from(self.switches.iter().any(is_it)) * FULL_AXIS,
        }
    }

    pub fn actions(&mut self, bindings: &Bindings) -> u32 {
        let mut actions = self.touched_actions;
        for slot in 0..bindings.controls().actions.len() {
            let was_held = self.actions >> slot & 1 != 0;
            let least = if was_held { RELEASES } else { PRESSES };
            let is_held = bindings.of(slot).iter().any(|&it| self.reach(it) > least);
            actions |= u32::from(is_held) << slot;
        }
        self.actions = actions;
        actions
    }

    pub fn axes(&self, bindings: &Bindings) -> [i8; MAX_AXES] {
        let controls = bindings.controls();
        let mut values = self.touched_axes;
        for (index, (axis, value)) in controls.axes.iter().zip(&mut values).enumerate() {
            let first = controls.actions.len() + 2 * index;
            let [negative, positive] =
                [first, first + 1].map(|slot| self.push(bindings.of(slot), axis.dead_zone));
            *value = value
                .saturating_add(positive - negative)
                .clamp(-FULL_AXIS, FULL_AXIS);
        }
        values
    }

    /// How hard these push an axis their way.
    fn push(&self, bindings: &[Binding], dead_zone: f32) -> i8 {
        let full = f32::from(FULL_AXIS);
        let sticks = bindings.iter().filter(|it| matches!(it, Binding::Lean(..)));
        let travel = f32::from(sticks.map(|&it| self.reach(it)).max().unwrap_or(0)) / full;
        let share = (travel - dead_zone) / (FULL_TRAVEL - dead_zone);
        let leaned = (share.clamp(0.0, 1.0) * full).round() as i8;
        // On a pad without a D-pad, the stick presses that too.
        let counts = |it: Binding| !(matches!(it, Binding::Lean(..)) || leaned > 0 && is_dpad(it));
        let switches = bindings.iter().filter(|&&it| counts(it));
        switches.map(|&it| self.reach(it)).fold(leaned, i8::max)
    }
}
