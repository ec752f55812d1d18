//! Input as a person makes it. Any gesture can be dropped, and the rest is still valid input.

use std::ops::RangeInclusive;

use vitrine_format::{FULL_AXIS, Input, InputLog, InputScript, Manifest, Scenario};
use vitrine_world::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    /// When it begins. Lists of gestures are sorted by it.
    pub tick: u64,
    /// How many ticks later a button comes up or an axis returns; 0 is a tap within the tick.
    pub hold: u64,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Press {
        player: usize,
        bit: u8,
    },
    Click {
        bit: u8,
    },
    Move {
        x: i32,
        y: i32,
    },
    Wheel(i32),
    Act {
        player: usize,
        index: usize,
    },
    Lean {
        player: usize,
        axis: usize,
        value: i8,
    },
    Type {
        player: usize,
        text: &'static str,
    },
    Sweep {
        player: usize,
        by: [i16; 2],
    },
}

/// Names, corrections, and what a careless game breaks on.
const TEXTS: [&str; 14] = [
    "a",
    "Z",
    "7",
    " ",
    "Ann",
    "\n",
    "\n",
    "\x08",
    "\x08\x08\x08\x08",
    "\"%s\\",
    "é",
    "名前",
    "א🙂\u{301}",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
];

/// From 0 to `bound - 1`.
pub fn below(rng: &mut Rng, bound: u64) -> u64 {
    rng.below(bound).unwrap_or(0)
}

/// Makes up the gestures of some ticks, in one style. A style leaves some buttons alone, or else
/// those that undo progress, such as "back", would be pressed in every stretch.
pub fn improvise(rng: &mut Rng, manifest: &Manifest, ticks: RangeInclusive<u64>) -> Vec<Gesture> {
    let controls = &manifest.controls;
    let count = match controls.actions.len() + controls.axes.len() {
        0 => 8,
        count => count,
    };
    let allowed = 1 + below(rng, (1 << count) - 1);
    let indices: Vec<usize> = (0..count).filter(|at| allowed >> at & 1 != 0).collect();
    let pause = 2 << below(rng, 5);
    let pointer_quarters = below(rng, 4);
    let mut gestures = Vec::new();
    for tick in ticks.clone() {
        for player in 0..usize::from(manifest.players) {
            if below(rng, pause) != 0 {
                continue;
            }
            let action = if below(rng, 4) < pointer_quarters {
                point(rng, manifest)
            } else {
                let index = indices[below(rng, indices.len() as u64) as usize];
                work(rng, manifest, player, index)
            };
            let hold = match (action, below(rng, 8)) {
                (Action::Lean { .. }, 0) => 1,
                (Action::Move { .. } | Action::Wheel(_), _) | (_, 0) => 0,
                (_, 1..=4) => 1 + below(rng, 8),
                (_, 5..=6) => 8 + below(rng, 40),
                _ => 48 + below(rng, 200),
            };
            gestures.push(Gesture { tick, hold, action });
        }
    }
    // Any game may read these, and most do not, so they take no draws from the rest.
    let mut aside = *rng;
    gestures.extend(type_and_sweep(&mut Rng::new(!aside.u64()), manifest, ticks));
    gestures.sort_by_key(|gesture| gesture.tick);
    gestures
}

/// Works the button at `index`, or the control there among the actions and then the axes.
fn work(rng: &mut Rng, manifest: &Manifest, player: usize, index: usize) -> Action {
    if manifest.controls.is_empty() {
        let bit = 1 << index;
        return Action::Press { player, bit };
    }
    let Some(axis) = index.checked_sub(manifest.controls.actions.len()) else {
        return Action::Act { player, index };
    };
    let reach = match below(rng, 4) {
        0 => 1 + below(rng, FULL_AXIS as u64) as i8,
        _ => FULL_AXIS,
    };
    let value = if rng.bool() { reach } else { -reach };
    Action::Lean {
        player,
        axis,
        value,
    }
}

fn type_and_sweep(rng: &mut Rng, manifest: &Manifest, ticks: RangeInclusive<u64>) -> Vec<Gesture> {
    let pause = 4 << below(rng, 6);
    let mut gestures = Vec::new();
    for tick in ticks {
        if below(rng, pause) != 0 {
            continue;
        }
        let player = below(rng, manifest.players.into()) as usize;
        let action = if below(rng, 3) == 0 {
            let reach = 4 << below(rng, 9);
            let by = [(); 2].map(|()| below(rng, 2 * reach + 1) as i16 - reach as i16);
            Action::Sweep { player, by }
        } else {
            let text = TEXTS[below(rng, TEXTS.len() as u64) as usize];
            Action::Type { player, text }
        };
        gestures.push(Gesture {
            tick,
            hold: 0,
            action,
        });
    }
    gestures
}

fn point(rng: &mut Rng, manifest: &Manifest) -> Action {
    match below(rng, 8) {
        0..=3 => {
            let [x, y] = manifest.resolution.map(|side| match below(rng, 16) {
                0 => 0,
                1 => side as i32 - 1,
                _ => below(rng, side.into()) as i32,
            });
            Action::Move { x, y }
        }
        4..=5 => Action::Click { bit: 1 },
        6 => Action::Click {
            bit: 2 << below(rng, 2),
        },
        _ => Action::Wheel([-3, -1, 1, 3][below(rng, 4) as usize]),
    }
}

/// Turns gestures into the input of one tick after another.
pub struct Hands<'a> {
    coming: &'a [Gesture],
    begun: Vec<Gesture>,
    tick: u64,
    input: Input,
}

impl<'a> Hands<'a> {
    /// At the end of `tick`, whose input was `input`.
    pub fn at(gestures: &'a [Gesture], tick: u64, input: Input) -> Self {
        let (begun, coming) = gestures.split_at(gestures.partition_point(|g| g.tick <= tick));
        Self {
            coming,
            begun: begun.to_vec(),
            tick,
            input,
        }
    }

    pub fn advance(&mut self) -> Input {
        self.tick += 1;
        let tick = self.tick;
        self.begun
            .retain(|gesture| gesture.tick + gesture.hold > tick);
        let (due, coming) = self
            .coming
            .split_at(self.coming.partition_point(|g| g.tick <= tick));
        self.begun.extend(due);
        self.coming = coming;

        let mut input = Input::default();
        let Input {
            players,
            controls,
            pointer,
        } = &mut input;
        (pointer.x, pointer.y) = (self.input.pointer.x, self.input.pointer.y);
        for gesture in &self.begun {
            let pressed = u8::from(gesture.tick == tick);
            let held = u8::from(gesture.hold > 0);
            match gesture.action {
                Action::Press { player, bit } => {
                    players[player].pressed |= bit * pressed;
                    players[player].held |= bit * held;
                }
                Action::Click { bit } => {
                    pointer.pressed |= bit * pressed;
                    pointer.held |= bit * held;
                }
                Action::Move { x, y } => (pointer.x, pointer.y) = (x, y),
                Action::Wheel(steps) => pointer.wheel += steps,
                Action::Act { player, index } => {
                    controls[player].actions.pressed |= u32::from(pressed) << index;
                    controls[player].actions.held |= u32::from(held) << index;
                }
                Action::Lean {
                    player,
                    axis,
                    value,
                } => controls[player].axes[axis] = value,
                Action::Type { player, text } => _ = controls[player].text.add(text),
                Action::Sweep { player, by } => controls[player].move_by(by),
            }
        }
        self.input = input.following(&self.input);
        self.input
    }
}

/// The input of `opening`, and then that of the gestures, up to the tick `ticks`.
pub fn script(opening: Option<&Scenario>, gestures: &[Gesture], ticks: u64) -> InputScript {
    let mut log = InputLog::default();
    let mut last = Input::default();
    if let Some(opening) = opening {
        let mut inputs = opening.inputs.clone();
        for tick in 1..=opening.ticks.min(ticks) {
            last = inputs.input(tick);
            log.push(&last);
        }
    }
    let mut hands = Hands::at(gestures, log.ticks(), last);
    for _ in log.ticks()..ticks {
        log.push(&hands.advance());
    }
    log.script()
}
