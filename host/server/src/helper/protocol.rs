//! What a server and its helpers say, each message after its length. Both are the same program, so
//! nothing here has a version.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vitrine_host::Hash;

/// The first message to a helper.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// A limits file.
    pub limits: String,
    pub uses_pulley: bool,
    pub compile_cache: Option<PathBuf>,
    pub deadline: Duration,
    /// Whether it has a clock to keep up with.
    pub is_urgent: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// It is answered by `Facts` and then, unless that is an error, by `Picture`.
    Examine(PathBuf),
    Score(Replay),
    Room(u64, RoomTask),
}

#[derive(Serialize, Deserialize)]
pub struct Replay {
    pub file: PathBuf,
    pub rules: Vec<u8>,
    pub recording: Vec<u8>,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub enum RoomTask {
    Open {
        file: PathBuf,
        start: String,
        rules: String,
    },
    /// The next ticks' input, and by when to have played them, unless they are an old match's.
    Ticks(Vec<u8>, Option<SystemTime>),
    Snapshot,
    /// There are no more ticks.
    Finish,
    /// Nobody wants its outcome.
    Forget,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    /// With the icon, as a PNG.
    Facts(Result<(Facts, Option<Vec<u8>>), String>),
    Picture(Option<Vec<u8>>),
    /// A verification, as JSON.
    Verdict(Result<String, String>),
    Room(u64, Report),
    Pulse(Pulse),
}

/// What a server needs to know of a game file. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Facts {
    pub title: String,
    pub players: u8,
    pub tick_rate: f32,
    pub resolution: [u32; 2],
    pub scene: String,
    pub world: Option<String>,
    pub has_controls: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// A tick, and the state at its end.
    State(u64, Vec<u8>),
    Ended(Outcome),
    /// The room's thread does not come back, so the process must go.
    Stuck,
}

/// Where the server's own run of a match has ended.
#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub tick: u64,
    pub hash: Option<Hash>,
    pub has_quit: bool,
    pub error: Option<String>,
    /// The rules' values, as JSON.
    pub values: Option<String>,
    pub recording: Option<String>,
}

/// A helper with rooms sends these for as long as it lives.
#[derive(Default, Serialize, Deserialize)]
pub struct Pulse {
    /// Each room's memory.
    pub bytes: Vec<(u64, u64)>,
    /// Since the last pulse.
    pub ticks: u64,
    pub late_ticks: u64,
}

pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_be_bytes());
    Ok(bytes)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> io::Result<T> {
    postcard::from_bytes(bytes).map_err(io::Error::other)
}

pub fn read<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    from.take(u32::from_be_bytes(length).into())
        .read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// Sends an answer from a helper, which has nothing left to do if that fails.
pub fn answer(answer: &Answer) {
    let sent = encode(answer).and_then(|bytes| {
        let mut output = io::stdout().lock();
        output.write_all(&bytes).and_then(|()| output.flush())
    });
    if sent.is_err() {
        std::process::exit(1);
    }
}
