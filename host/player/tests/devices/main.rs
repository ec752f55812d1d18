//! Keys, pads and the console, against scripted events, files and pseudo-terminals.

mod controller;
mod framebuffer;
mod keys;
mod pads;
#[cfg(target_os = "linux")]
mod terminal;

use vitrine_player::controls::{Control, ControlEvent};

/// Empties `events`, and puts the eight buttons and Home into words like `+A -Home`, with `@n` for a player other than 0.
fn said(events: &mut Vec<ControlEvent>) -> String {
    let word = |event: ControlEvent| {
        let sign = if event.down { '+' } else { '-' };
        let name = match event.control {
            Control::Button(button) => format!("{button:?}"),
            Control::Home => "Home".into(),
            _ => return None,
        };
        Some(match event.player {
            0 => format!("{sign}{name}"),
            player => format!("{sign}{name}@{player}"),
        })
    };
    events
        .drain(..)
        .filter_map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Checks that each press is of something idle, and is released by the same source.
fn assert_paired(events: &[ControlEvent]) {
    let mut held = Vec::new();
    let is_switch = |it: &&ControlEvent| !matches!(it.control, Control::Lean(..));
    for event in events.iter().filter(is_switch) {
        let what = (event.source, event.player, event.control);
        assert_eq!(held.contains(&what), !event.down, "{event:?} in {events:?}");
        held.retain(|&other| other != what);
        held.extend(event.down.then_some(what));
    }
    assert_eq!(held, []);
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    }
}
