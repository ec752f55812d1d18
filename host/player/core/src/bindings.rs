//! What works each of a game's controls on this machine.

use vitrine_format::{
    AxisControl, Binding, Button, Controls, Device, Key, PadAxis, PadButton, Rebound,
};

/// An action, or one direction of an axis.
#[derive(Clone, Debug)]
struct Slot {
    /// Its name in a [`Rebound`].
    name: String,
    label: String,
    defaults: Vec<Binding>,
    console: Option<Button>,
}

/// A game's controls with a person's changes. Its *slots* are the actions, and then the negative
/// and the positive direction of each axis.
#[derive(Clone, Debug, Default)]
pub struct Bindings {
    controls: Controls,
    slots: Vec<Slot>,
    /// The changes.
    pub rebound: Rebound,
}

impl Bindings {
    /// The game's own. On the console, the eight buttons do what is mapped to them and nothing
    /// else. Elsewhere they stand in only on a device for which a control names nothing.
    pub fn new(controls: &Controls, is_console: bool) -> Self {
        let mut slots = slots_of(controls);
        let claimed: Vec<Binding> = slots.iter().flat_map(|it| it.defaults.clone()).collect();
        let mapped: Vec<Button> = slots.iter().filter_map(|it| it.console).collect();
        let is_mapped = |binding: &Binding| binding.button().is_some_and(|it| mapped.contains(&it));
        for slot in &mut slots {
            let own = slot.defaults.clone();
            if is_console {
                slot.defaults.retain(|binding| !is_mapped(binding));
            }
            let is_wanted = |binding: &Binding| {
                let lacks_device = own.iter().all(|it| it.device() != binding.device());
                is_console || lacks_device && !claimed.contains(binding)
            };
            let all = Binding::all().map(|(_, binding)| binding);
            let of_button = all.filter(|it| slot.console.is_some() && it.button() == slot.console);
            // `Shift` covers these two.
            let twins = [Key::ShiftLeft, Key::ShiftRight].map(Binding::Key);
            let added: Vec<_> = of_button
                .filter(|it| !twins.contains(it) && is_wanted(it))
                .collect();
            slot.defaults.extend(added);
        }
        Self {
            controls: controls.clone(),
            slots,
            rebound: Rebound::default(),
        }
    }

    /// What the game declares.
    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// What the menu calls each slot.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.slots.iter().map(|slot| slot.label.as_str())
    }

    /// What works a slot.
    pub fn of(&self, slot: usize) -> &[Binding] {
        let Slot { name, defaults, .. } = &self.slots[slot];
        self.rebound.0.get(name).unwrap_or(defaults)
    }

    /// Whether a key works anything.
    pub fn uses(&self, key: Key) -> bool {
        let bindings = [key, key.either()].map(Binding::Key);
        (0..self.slots.len()).any(|slot| self.of(slot).iter().any(|it| bindings.contains(it)))
    }

    /// Makes this the only one of its device that works a slot.
    pub fn rebind(&mut self, slot: usize, binding: Binding) {
        let mut bindings = self.of(slot).to_vec();
        bindings.retain(|it| it.device() != binding.device());
        bindings.insert(0, binding);
        self.rebound
            .0
            .insert(self.slots[slot].name.clone(), bindings);
    }

    /// The names of what works a slot on a pad, or else on the keyboard and the mouse.
    pub fn describe(&self, slot: usize, on_pad: bool) -> String {
        let bindings = self.of(slot).iter();
        let shown = bindings.filter(|it| (it.device() == Device::Pad) == on_pad);
        let name = |binding: &Binding| match binding {
            Binding::Mouse(_) => binding.to_string(),
            _ => binding.name().unwrap_or_default().to_owned(),
        };
        shown.map(name).collect::<Vec<_>>().join(", ")
    }
}

fn slots_of(controls: &Controls) -> Vec<Slot> {
    let actions = controls.actions.iter().map(|action| Slot {
        name: action.name.clone(),
        label: action.label.clone(),
        defaults: action.bindings.clone(),
        console: action.console,
    });
    let directions = controls.axes.iter().flat_map(|axis| {
        let words = match heading(axis) {
            Some(Button::Up) => ["down", "up"],
            Some(Button::Down) => ["up", "down"],
            Some(Button::Left) => ["right", "left"],
            Some(_) => ["left", "right"],
            None => ["-", "+"],
        };
        [0, 1].map(|end| Slot {
            name: format!("{} {}", axis.name, ["-", "+"][end]),
            label: format!("{} {}", axis.label, words[end]),
            defaults: axis.bindings[end].clone(),
            console: axis.console.map(|ends| ends[end]),
        })
    });
    actions.chain(directions).collect()
}

/// The direction in which an axis is positive, if its bindings show one.
pub fn heading(axis: &AxisControl) -> Option<Button> {
    let direction = |binding: &Binding| match *binding {
        Binding::Lean(PadAxis::LeftX | PadAxis::RightX, 1) => Some(Button::Right),
        Binding::Lean(PadAxis::LeftX | PadAxis::RightX, _) => Some(Button::Left),
        Binding::Lean(PadAxis::LeftY | PadAxis::RightY, 1) => Some(Button::Up),
        Binding::Lean(PadAxis::LeftY | PadAxis::RightY, _) => Some(Button::Down),
        other => other.button(),
    };
    let of_console = axis.console.map(|ends| ends[1]);
    let mut all = axis.bindings[1]
        .iter()
        .filter_map(direction)
        .chain(of_console);
    all.find(|it| matches!(it, Button::Up | Button::Down | Button::Left | Button::Right))
}

/// The sticks of a touch screen, each with the axis that goes across and the one that goes up.
/// An axis shares the first stick that has room for it.
pub fn touch_sticks(controls: &Controls) -> Vec<[Option<usize>; 2]> {
    let mut sticks: Vec<[Option<usize>; 2]> = Vec::new();
    for (index, axis) in controls.axes.iter().enumerate().filter(|(_, it)| it.touch) {
        let way = usize::from(matches!(heading(axis), Some(Button::Up | Button::Down)));
        if let Some(stick) = sticks.iter_mut().find(|stick| stick[way].is_none()) {
            stick[way] = Some(index);
        } else {
            sticks.push([0, 1].map(|it| (it == way).then_some(index)));
        }
    }
    sticks
}

pub(crate) fn is_dpad(binding: Binding) -> bool {
    use PadButton::{Down, Left, Right, Up};
    matches!(binding, Binding::Pad(Up | Down | Left | Right))
}
