//! The interface `input`.

use vitrine_format::{Actions, ControlValues, MAX_PLAYERS, nearest, quote};

use super::call::{Call, misuse};
use super::declare::imports;
use crate::fault::Fault;
use crate::host::Mode;
use crate::wit::{Buttons, Pointer, Text, Texts};
use crate::{buffers, cost};

const INTERFACE: &str = "input";

imports!(
    fn pad(call: Call, player: u32) -> Buttons {
        let players = &call.host.state.input.players;
        Ok(players.get(player as usize).copied().unwrap_or_default())
    }

    fn pointer(call: Call) -> Pointer {
        Ok(call.host.state.input.pointer)
    }

    fn action_names(call: Call) -> Texts {
        call.texts(names_of_actions(call).into_iter())
    }

    fn axis_names(call: Call) -> Texts {
        call.texts(call.manifest().controls.axes.iter().map(|axis| &axis.name))
    }

    fn action(call: Call, name: Text, player: u32) -> (bool, bool, bool) {
        let controls = &call.manifest().controls;
        call.charge(controls.actions.len(), cost::ITEM)?;
        let (sets, bit) = if let Some(index) = controls.action(&name) {
            (values_of(call, player).actions, 1 << index)
        } else if let Some((_, bit)) = controls.buttons().find(|(it, _)| *it == name) {
            let buttons = call.host.state.input.players.get(player as usize);
            let buttons = buttons.copied().unwrap_or_default();
            (Actions::from(buttons), u32::from(bit))
        } else {
            return Err(unknown("action", &name, names_of_actions(call)));
        };
        let sets = [sets.pressed, sets.held, sets.released];
        Ok(sets.map(|set| set & bit != 0).into())
    }

    fn axis(call: Call, name: Text, player: u32) -> i32 {
        let controls = &call.manifest().controls;
        let Some(index) = controls.axis(&name) else {
            let known = controls.axes.iter().map(|axis| axis.name.as_str());
            return Err(unknown("axis", &name, known.collect()));
        };
        Ok(values_of(call, player).axes[index].into())
    }

    fn text(call: Call, player: u32) -> Text {
        // An observation may read the text, and asks for none.
        if (player as usize) < MAX_PLAYERS && call.host.mode == Mode::Playing {
            call.change()?.state.wishes.typing |= 1 << player;
        }
        Ok(buffers::text(values_of(call, player).text.as_str()))
    }

    fn motion(call: Call, player: u32) -> (i32, i32) {
        Ok(values_of(call, player).motion.map(i32::from).into())
    }

    fn capture_pointer(call: Call, captured: bool) {
        call.change()?.state.wishes.captures = captured;
        Ok(())
    }
);

fn values_of(call: &Call, player: u32) -> ControlValues {
    let values = call.host.state.input.controls.get(player as usize);
    values.copied().unwrap_or_default()
}

fn names_of_actions<'a>(call: &'a Call) -> Vec<&'a str> {
    let controls = &call.manifest().controls;
    let mut names: Vec<_> = controls.actions.iter().map(|it| it.name.as_str()).collect();
    for (name, _) in controls.buttons() {
        names.push(name);
    }
    names
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> Fault {
    let advice = match nearest(name, known) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None => "declare it in the manifest's `controls`".into(),
    };
    misuse(format!("there is no {what} {}; {advice}", quote(name)))
}
