//! Writing scenarios, one event or expectation a line.

use serde::Serialize;

use crate::{
    Actions, ControlValues, Controls, FULL_AXIS, FileErrors, Input, InputScript, MAX_JSON_BYTES,
    MAX_PLAYERS, Scenario,
    input::{PAD_BUTTONS, POINTER_BUTTONS},
};

/// Why a scenario is not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// It would be larger than [`MAX_JSON_BYTES`].
    #[error(
        "the input takes more than the {MAX_JSON_BYTES} bytes that a file may hold; record a shorter run"
    )]
    TooLarge,
    /// It breaks a rule of the format.
    #[error("the file would not read back: {0}")]
    Invalid(#[from] FileErrors),
    /// Writing failed.
    #[cfg(feature = "disk")]
    #[error(transparent)]
    Disk(#[from] crate::disk::DiskError),
}

impl Scenario {
    /// The scenario's file. Fields at their defaults are left out.
    ///
    /// # Errors
    /// If [`parse_for`](Self::parse_for) would refuse it.
    pub fn to_json(&self) -> Result<String, WriteError> {
        let mut fields = vec![("vitrine", json(&"scenario/1"))];
        match &self.world {
            Some(world) => fields.extend([("world", json(world)), ("at", json(&self.at))]),
            None => fields.push(("scene", json(&self.scene))),
        }
        fields.extend([("seed", json(&self.seed)), ("ticks", json(&self.ticks))]);
        fields.extend(self.game_hash.map(|hash| ("game_hash", json(&hash))));
        fields.extend(self.trace_hash.map(|hash| ("trace_hash", json(&hash))));
        if !self.invariants.is_empty() {
            let specs: Vec<_> = self.invariants.iter().map(ToString::to_string).collect();
            fields.push(("invariants", json(&specs)));
        }
        if self.screenshots != [0, self.ticks] {
            fields.push(("screenshots", json(&self.screenshots)));
        }
        if !self.saves.is_empty() {
            let saves = self.saves.iter();
            let saves = saves.map(|(name, text)| format!("{}: {text}", json(name)));
            fields.push(("saves", block(['{', '}'], "  ", saves)?));
        }
        if !self.expect.is_empty() {
            fields.push((
                "expect",
                block(['[', ']'], "  ", self.expect.iter().map(json))?,
            ));
        }
        let events = self.inputs.events(self.ticks, &self.controls);
        fields.push(("inputs", block(['[', ']'], "  ", events)?));
        let fields = fields
            .into_iter()
            .map(|(key, value)| format!("\"{key}\": {value}"));
        let text = block(['{', '}'], "", fields)? + "\n";
        Self::parse_for("scenario", text.as_bytes(), &self.controls)?;
        Ok(text)
    }

    /// Writes [`to_json`](Self::to_json) to `path`, [atomically](write_atomic).
    ///
    /// # Errors
    /// As for those two; the file is then as it was.
    #[cfg(feature = "disk")]
    pub fn write(&self, path: &std::path::Path) -> Result<(), WriteError> {
        Ok(crate::atomic::write_atomic(
            path,
            self.to_json()?.as_bytes(),
        )?)
    }
}

impl InputScript {
    fn events(&self, last_tick: u64, controls: &Controls) -> impl Iterator<Item = String> {
        let mut before = Input::default();
        let changes = self.changes.iter();
        changes
            .take_while(move |(tick, _)| *tick <= last_tick)
            .flat_map(move |(tick, input)| {
                events(
                    tick,
                    &std::mem::replace(&mut before, input),
                    &input,
                    controls,
                )
            })
    }
}

/// The events that turn `before` into `input`.
fn events(tick: u64, before: &Input, input: &Input, controls: &Controls) -> Vec<String> {
    let mut events = Vec::new();
    let actions = controls.actions.iter().map(|action| action.name.as_str());
    let names: Vec<&str> = if controls.is_empty() {
        PAD_BUTTONS.iter().map(|&(name, _)| name).collect()
    } else {
        actions.collect()
    };
    for player in 0..MAX_PLAYERS {
        let [was, now] = [before, input].map(|it| it.player(player));
        let presses = if controls.is_empty() {
            steps(was.buttons.held.into(), now.buttons.into(), &names)
        } else {
            steps(was.controls.actions.held, now.controls.actions, &names)
        };
        let rest = other_fields(&was.controls, &now.controls, controls);
        for step in presses.into_iter().chain(rest) {
            events.push(match player {
                0 => format!("{{\"tick\":{tick},{step}}}"),
                _ => format!("{{\"tick\":{tick},\"player\":{player},{step}}}"),
            });
        }
    }
    let (was, now) = (before.pointer, input.pointer);
    let motion = [
        ("x", was.x, now.x),
        ("y", was.y, now.y),
        ("wheel", 0, now.wheel),
    ];
    let motion: Vec<_> = (motion.into_iter())
        .filter(|(_, was, now)| was != now)
        .map(|(key, _, now)| format!("\"{key}\":{now}"))
        .collect();
    let motion = (!motion.is_empty()).then(|| motion.join(","));
    let names: Vec<_> = POINTER_BUTTONS.iter().map(|&(name, _)| name).collect();
    let clicks = steps(was.held.into(), now.buttons().into(), &names);
    let steps = motion.into_iter().chain(clicks);
    events.extend(steps.map(|step| format!("{{\"tick\":{tick},\"pointer\":{{{step}}}}}")));
    events
}

/// The `axes`, `text` and `motion` fields of an event, if it needs any.
fn other_fields(was: &ControlValues, now: &ControlValues, controls: &Controls) -> Option<String> {
    let axes = controls.axes.iter().zip(was.axes.into_iter().zip(now.axes));
    let moved: Vec<_> = axes
        .filter(|(_, (was, now))| was != now)
        .map(|(axis, (_, now))| (json(&axis.name), f32::from(now) / f32::from(FULL_AXIS)))
        .map(|(name, value)| format!("{name}:{value}"))
        .collect();
    let text = now.text.as_str();
    let fields = [
        (!moved.is_empty()).then(|| format!("\"axes\":{{{}}}", moved.join(","))),
        (!text.is_empty()).then(|| format!("\"text\":{}", json(&text))),
        (now.motion != [0; 2]).then(|| format!("\"motion\":{}", json(&now.motion))),
    ];
    let fields: Vec<_> = fields.into_iter().flatten().collect();
    (!fields.is_empty()).then(|| fields.join(","))
}

/// The `press` and `release` fields of each event. An event names a button once, so a button
/// takes up to three: down, up and down again, or the reverse. `names` are in the order of their bits.
fn steps(mut held: u32, now: Actions, names: &[&str]) -> Vec<String> {
    let named = ((1u64 << names.len()) - 1) as u32;
    let both = now.pressed & now.released;
    let flips = [now.pressed | now.released, both, both & (held ^ now.held)];
    flips
        .into_iter()
        .map(|flip| flip & named)
        .filter(|&flip| flip != 0)
        .map(move |flip| {
            let lists = [("press", flip & !held), ("release", flip & held)];
            held ^= flip;
            let field = |(key, bits): (&str, u32)| {
                let named = names
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| bits >> at & 1 != 0);
                let named: Vec<_> = named.map(|(_, name)| name).collect();
                (bits != 0).then(|| format!("\"{key}\":{}", json(&named)))
            };
            lists
                .into_iter()
                .filter_map(field)
                .collect::<Vec<_>>()
                .join(",")
        })
        .collect()
}

fn block(
    [open, close]: [char; 2],
    indent: &str,
    lines: impl Iterator<Item = String>,
) -> Result<String, WriteError> {
    let mut text = String::from(open);
    for line in lines {
        let separator = if text.len() == 1 { "\n  " } else { ",\n  " };
        text.extend([separator, indent, &line]);
        if text.len() as u64 > MAX_JSON_BYTES {
            return Err(WriteError::TooLarge);
        }
    }
    if text.len() > 1 {
        text.extend(["\n", indent]);
    }
    text.push(close);
    Ok(text)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these values have no maps and cannot fail")
}
