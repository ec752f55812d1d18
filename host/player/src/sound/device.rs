//! Keeps the mix flowing to a sound device, through any number of unpluggings.
//!
//! kira's own backend tries once when a device is lost: it then stays silent for ever, or panics.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{SoundError, Tape};
use crate::link::lock;

/// The rate of the mix until a device asks for its own.
pub const FIRST_RATE: u32 = 48_000;
/// How often a silent mix is moved on, so that nothing stale sounds when a device comes.
const STEP: Duration = Duration::from_millis(50);
/// How often the device is checked, or looked for.
const CHECK_EVERY: Duration = Duration::from_secs(1);

/// A system's sound devices.
pub trait Devices: Send + 'static {
    /// An open device, which plays until it is dropped.
    type Stream;

    /// Opens the default device, which takes its samples from `feed`.
    ///
    /// # Errors
    /// If there is none, or it is busy.
    fn open(&mut self, feed: Feed) -> Result<Self::Stream, SoundError>;

    /// Whether that is still the default device.
    fn is_default(&mut self, stream: &Self::Stream) -> bool;
}

/// Where a device gets its samples.
#[derive(Clone)]
pub struct Feed(Arc<Source>);

struct Source {
    /// With its rate.
    tape: Mutex<(Tape, u32)>,
    was_read: AtomicBool,
}

impl Feed {
    /// Fills `samples` with interleaved frames of `channels`, at `rate` frames a second.
    pub fn fill(&self, samples: &mut [f32], channels: u16, rate: u32) {
        let (tape, old_rate) = &mut *lock(&self.0.tape);
        if std::mem::replace(old_rate, rate) != rate {
            tape.0.on_change_sample_rate(rate);
        }
        tape.fill(samples, channels);
        self.0.was_read.store(true, SeqCst);
    }

    fn skip(&self, time: Duration) {
        let (tape, rate) = &mut *lock(&self.0.tape);
        tape.render((f64::from(*rate) * time.as_secs_f64()) as usize);
    }
}

/// Plays `tape` until the sender is dropped. The error tells why there is no device at first.
pub fn keep_playing(mut devices: impl Devices, tape: Tape) -> (Sender<()>, Option<SoundError>) {
    let feed = Feed(Arc::new(Source {
        tape: Mutex::new((tape, FIRST_RATE)),
        was_read: AtomicBool::new(false),
    }));
    let (running, ended) = mpsc::channel();
    let (tell, first_error) = mpsc::channel();
    // On some systems a stream must stay on the thread that opened it.
    let play = move || {
        let opened = devices.open(feed.clone());
        let mut stream = opened.map_err(|error| tell.send(error)).ok();
        drop(tell);
        let mut checked = Instant::now();
        while ended.recv_timeout(STEP) == Err(RecvTimeoutError::Timeout) {
            if stream.is_none() {
                feed.skip(STEP);
            }
            if checked.elapsed() > CHECK_EVERY {
                // However a device goes, it stops asking for samples.
                let is_alive = feed.0.was_read.swap(false, SeqCst);
                stream = stream.filter(|stream| is_alive && devices.is_default(stream));
                stream = stream.or_else(|| devices.open(feed.clone()).ok());
                checked = Instant::now();
            }
        }
    };
    let error = match std::thread::Builder::new().name("sound".into()).spawn(play) {
        Ok(_) => first_error.recv().ok(),
        Err(error) => Some(SoundError::new(error)),
    };
    (running, error)
}
