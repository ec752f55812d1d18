//! Plays a replay to its end, and writes its trace and its log as they come.

use std::path::Path;

use vitrine_format::AtomicFile;
use vitrine_host::{Replay, Run};

use crate::error::Result;
use crate::output;

/// Streams the trace to a file and the log to stderr. A run that dies keeps its whole ticks.
pub fn stream_trace(
    replay: &mut Replay,
    path: Option<&Path>,
    look: impl FnMut(&mut Run),
) -> Result<()> {
    let mut file = path.map(AtomicFile::create).transpose()?;
    let write = |line: &str| -> Result<()> {
        if let Some(file) = &mut file {
            file.write(line.as_bytes())?;
        }
        Ok(())
    };
    let played = replay.stream(write, look, output::note);
    file.map(AtomicFile::finish).transpose()?;
    played
}
