//! Keyboards, read through evdev.

use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use evdev::{Device, EventType};

use crate::console::held_keys::key_at;
use crate::console::{ConsoleError, HeldKeys};
use crate::controls::ControlEvent;

const SEARCH_EVERY: Duration = Duration::from_secs(1);

/// Every keyboard that is plugged in, now or later.
pub struct Keyboards {
    devices: Vec<(usize, Device)>,
    arrivals: Receiver<(usize, Device)>,
    held: HeldKeys,
    /// Dropping it ends the search.
    _searching: Sender<()>,
}

impl Keyboards {
    /// Starts reading the keyboards in `/dev/input`. Having none is not an error.
    ///
    /// # Errors
    /// If the folder cannot be listed.
    pub fn open() -> Result<Self, ConsoleError> {
        Self::open_in(Path::new("/dev/input"))
    }

    /// As [`open`](Self::open), with the `event*` devices of another folder.
    pub fn open_in(folder: &Path) -> Result<Self, ConsoleError> {
        let refused = ConsoleError::device(folder, "no keyboard will work, so use a pad");
        let mut search = Search {
            folder: folder.to_owned(),
            known: Vec::new(),
            found: 0,
        };
        let devices = search.new_keyboards().map_err(refused)?;
        let (arrive, arrivals) = mpsc::channel();
        let (searching, ended) = mpsc::channel();
        // Opening and closing a device can take longer than a frame.
        let thread = std::thread::Builder::new().name("keyboards".into());
        let watch = move || {
            while ended.recv_timeout(SEARCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                for keyboard in search.new_keyboards().unwrap_or_default() {
                    let _ = arrive.send(keyboard);
                }
            }
        };
        thread.spawn(watch).map_err(refused)?;
        Ok(Self {
            devices,
            arrivals,
            held: HeldKeys::default(),
            _searching: searching,
        })
    }

    /// Appends what has happened since the last call. Never waits.
    pub fn poll(&mut self, events: &mut Vec<ControlEvent>) {
        self.devices.extend(self.arrivals.try_iter());
        self.devices
            .retain_mut(|(number, device)| match device.fetch_events() {
                Ok(fetched) => {
                    for key in fetched.filter(|event| event.event_type() == EventType::KEY) {
                        self.held.set(*number, key.code(), key.value(), events);
                    }
                    true
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    true
                }
                Err(_) => {
                    self.held.unplug(*number, events);
                    false
                }
            });
    }

    /// How many keyboards are being read.
    pub fn count(&self) -> usize {
        self.devices.len()
    }
}

struct Search {
    folder: PathBuf,
    /// The inodes of the devices that have been opened. Plugging one in again makes a new inode.
    known: Vec<u64>,
    found: usize,
}

impl Search {
    /// A device that does not open is tried again, because its permissions come after it does.
    fn new_keyboards(&mut self) -> std::io::Result<Vec<(usize, Device)>> {
        let (mut present, mut keyboards) = (Vec::new(), Vec::new());
        for entry in std::fs::read_dir(&self.folder)?.flatten() {
            let is_device = entry.file_name().as_encoded_bytes().starts_with(b"event");
            let (true, Ok(metadata)) = (is_device, entry.metadata()) else {
                continue;
            };
            if !self.known.contains(&metadata.ino()) {
                let Ok(device) = Device::open(entry.path()) else {
                    continue;
                };
                if is_keyboard(&device) && device.set_nonblocking(true).is_ok() {
                    keyboards.push((self.found, device));
                    self.found += 1;
                }
            }
            present.push(metadata.ino());
        }
        self.known = present;
        Ok(keyboards)
    }
}

/// One key is enough: a board's own buttons are often a keyboard of a few keys.
fn is_keyboard(device: &Device) -> bool {
    let keys = device.supported_keys();
    keys.is_some_and(|keys| keys.iter().any(|key| key_at(key.code()).is_some()))
}
