//! What gilrs misses on Linux: pads without axes, such as a handheld's own buttons, and the second
//! of two that are plugged in together.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use evdev::{Device, KeyCode};

use super::mapped::Mapped;
use super::{PadButton, PadEvent, identity_of};
use crate::console::key_devices::{Change, INPUT_FOLDER, KeyDevices};

/// Long enough for udev to have classed a new device, and given it its permissions.
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// The kernel's own codes, which a board's buttons are wired to.
const BUTTONS: [(KeyCode, PadButton); 15] = [
    (KeyCode::BTN_DPAD_UP, PadButton::Up),
    (KeyCode::BTN_DPAD_DOWN, PadButton::Down),
    (KeyCode::BTN_DPAD_LEFT, PadButton::Left),
    (KeyCode::BTN_DPAD_RIGHT, PadButton::Right),
    (KeyCode::BTN_SOUTH, PadButton::South),
    (KeyCode::BTN_EAST, PadButton::East),
    (KeyCode::BTN_WEST, PadButton::West),
    (KeyCode::BTN_NORTH, PadButton::North),
    (KeyCode::BTN_TL, PadButton::LeftShoulder),
    (KeyCode::BTN_TR, PadButton::RightShoulder),
    (KeyCode::BTN_START, PadButton::Start),
    (KeyCode::BTN_SELECT, PadButton::Select),
    (KeyCode::BTN_MODE, PadButton::Mode),
    (KeyCode::KEY_HOMEPAGE, PadButton::Mode),
    (KeyCode::KEY_BACK, PadButton::Back),
];

pub struct Missed {
    /// None on a machine without input devices.
    bare_pads: Option<KeyDevices>,
    looked: Instant,
    /// When the folder of devices last changed, as of the last look, and whether that was news.
    changed: Option<SystemTime>,
    is_news: bool,
}

impl Missed {
    pub fn open() -> Self {
        Self {
            bare_pads: KeyDevices::open(Path::new(INPUT_FOLDER), is_bare_pad).ok(),
            looked: Instant::now(),
            changed: last_change(),
            is_news: false,
        }
    }

    pub fn poll(&mut self, mapped: &mut Mapped, tell: &mut impl FnMut(usize, PadEvent)) {
        if let Some(pads) = &mut self.bare_pads {
            pads.poll(|number, change| {
                // These count down, clear of the numbers of gilrs's pads.
                translate(change)
                    .into_iter()
                    .for_each(|event| tell(usize::MAX - number, event));
            });
        }
        if self.looked.elapsed() > LOOK_EVERY {
            let (changed, was_news) = (last_change(), self.is_news);
            self.is_news = std::mem::replace(&mut self.changed, changed) != changed;
            self.looked = Instant::now();
            if was_news && !self.is_news {
                mapped.search(tell);
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let pads = self.bare_pads.iter().flat_map(KeyDevices::iter);
        pads.map(|pad| pad.name().unwrap_or("buttons").to_owned())
    }
}

fn last_change() -> Option<SystemTime> {
    Path::new(INPUT_FOLDER).metadata().ok()?.modified().ok()
}

/// gilrs takes only devices with two axes or more.
fn is_bare_pad(device: &Device) -> bool {
    let has = |key| {
        device
            .supported_keys()
            .is_some_and(|keys| keys.contains(key))
    };
    let axes = device
        .supported_absolute_axes()
        .map_or(0, |axes| axes.iter().count());
    axes < 2 && (has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_DPAD_UP))
}

fn translate(change: Change) -> Option<PadEvent> {
    match change {
        Change::Plugged(pad) => Some(PadEvent::Connected {
            has_dpad: true,
            identity: identity_of((pad.name(), pad.unique_name())),
        }),
        Change::Key(code, value @ (0 | 1)) => {
            let &(_, button) = BUTTONS.iter().find(|(key, _)| key.code() == code)?;
            Some(PadEvent::Button(button, value == 1))
        }
        Change::Key(..) => None,
        Change::Unplugged => Some(PadEvent::Disconnected),
    }
}
