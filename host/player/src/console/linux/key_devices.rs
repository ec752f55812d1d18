//! Input devices of some kind, found and read through evdev. This needs no udev.

use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use evdev::{Device, EventType};

/// Where the kernel's input devices are.
pub const INPUT_FOLDER: &str = "/dev/input";
const SEARCH_EVERY: Duration = Duration::from_secs(1);

/// What became of a device.
pub enum Change<'a> {
    Plugged(&'a Device),
    /// A key's code, and 0 for a release, 1 for a press or 2 for a repeat.
    Key(u16, i32),
    Unplugged,
}

/// Every wanted device that is plugged in, now or later. Each has a number of its own.
pub struct KeyDevices {
    devices: Vec<(usize, Device)>,
    /// How many of them have been announced.
    announced: usize,
    arrivals: Receiver<(usize, Device)>,
    /// Dropping it ends the search.
    _searching: Sender<()>,
}

impl KeyDevices {
    pub fn open(folder: &Path, is_wanted: fn(&Device) -> bool) -> io::Result<Self> {
        let mut search = Search {
            folder: folder.to_owned(),
            is_wanted,
            known: Vec::new(),
            found: 0,
        };
        let devices = search.new_devices()?;
        let (arrive, arrivals) = mpsc::channel();
        let (searching, ended) = mpsc::channel();
        // Opening and closing a device can take longer than a frame.
        let watch = move || {
            while ended.recv_timeout(SEARCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                for device in search.new_devices().unwrap_or_default() {
                    let _ = arrive.send(device);
                }
            }
        };
        std::thread::Builder::new()
            .name("input devices".into())
            .spawn(watch)?;
        Ok(Self {
            devices,
            announced: 0,
            arrivals,
            _searching: searching,
        })
    }

    /// Tells what has happened since the last call, with each device's number. Never waits.
    pub fn poll(&mut self, mut tell: impl FnMut(usize, Change)) {
        self.devices.extend(self.arrivals.try_iter());
        for (number, device) in &self.devices[self.announced..] {
            tell(*number, Change::Plugged(device));
        }
        self.devices
            .retain_mut(|(number, device)| match device.fetch_events() {
                Ok(fetched) => {
                    for key in fetched.filter(|event| event.event_type() == EventType::KEY) {
                        tell(*number, Change::Key(key.code(), key.value()));
                    }
                    true
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    true
                }
                Err(_) => {
                    tell(*number, Change::Unplugged);
                    false
                }
            });
        self.announced = self.devices.len();
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Device> {
        self.devices.iter().map(|(_, device)| device)
    }
}

struct Search {
    folder: PathBuf,
    is_wanted: fn(&Device) -> bool,
    /// The inodes of the devices that have been opened. Plugging one in again makes a new inode.
    known: Vec<u64>,
    found: usize,
}

impl Search {
    /// A device that does not open is tried again, because its permissions come after it does.
    fn new_devices(&mut self) -> io::Result<Vec<(usize, Device)>> {
        let (mut present, mut devices) = (Vec::new(), Vec::new());
        for entry in std::fs::read_dir(&self.folder)?.flatten() {
            let is_device = entry.file_name().as_encoded_bytes().starts_with(b"event");
            let (true, Ok(metadata)) = (is_device, entry.metadata()) else {
                continue;
            };
            if !self.known.contains(&metadata.ino()) {
                let Ok(device) = Device::open(entry.path()) else {
                    continue;
                };
                if (self.is_wanted)(&device) && device.set_nonblocking(true).is_ok() {
                    devices.push((self.found, device));
                    self.found += 1;
                }
            }
            present.push(metadata.ino());
        }
        self.known = present;
        Ok(devices)
    }
}
