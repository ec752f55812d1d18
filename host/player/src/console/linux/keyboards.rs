//! Keyboards, read through evdev.

use std::path::Path;

use evdev::Device;

use super::key_devices::{Change, INPUT_FOLDER, KeyDevices};
use crate::console::{ConsoleError, HeldKeys};
use crate::controls::{ControlEvent, Key};

/// Every keyboard that is plugged in, now or later.
pub struct Keyboards {
    devices: KeyDevices,
    held: HeldKeys,
}

impl Keyboards {
    /// Starts reading the keyboards in `/dev/input`. Having none is not an error.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn open() -> Result<Self, ConsoleError> {
        Self::open_in(Path::new(INPUT_FOLDER))
    }

    /// As [`open`](Self::open), with the `event*` devices of another folder.
    pub fn open_in(folder: &Path) -> Result<Self, ConsoleError> {
        let refused = ConsoleError::device(folder, "no keyboard will work, so use a pad");
        Ok(Self {
            devices: KeyDevices::open(folder, is_keyboard).map_err(refused)?,
            held: HeldKeys::default(),
        })
    }

    /// Appends what has happened since the last call. Never waits.
    pub fn poll(&mut self, events: &mut Vec<ControlEvent>) {
        self.devices.poll(|number, change| match change {
            Change::Plugged(_) => {}
            Change::Key(code, value) => self.held.set(number, code, value, events),
            Change::Unplugged => self.held.unplug(number, events),
        });
    }

    /// How many keyboards are being read.
    pub fn count(&self) -> usize {
        self.devices.iter().len()
    }
}

/// One key is enough: a board's own buttons are often a keyboard of a few keys.
fn is_keyboard(device: &Device) -> bool {
    let keys = device.supported_keys();
    keys.is_some_and(|keys| keys.iter().any(|key| Key::at_linux(key.code()).is_some()))
}
