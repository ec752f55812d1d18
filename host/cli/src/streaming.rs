//! Plays a replay while its trace goes to a file.

use std::path::Path;

use vitrine_format::AtomicFile;
use vitrine_host::{Replay, Run};

use crate::error::Result;
use crate::output;

/// Plays a replay to its end, looking at each tick. A run that dies keeps its whole ticks.
pub fn stream_trace(
    replay: &mut Replay,
    path: Option<&Path>,
    mut look: impl FnMut(&mut Run),
) -> Result<()> {
    let mut file = path.map(AtomicFile::create).transpose()?;
    let mut play = || -> Result<()> {
        while let Some(line) = replay.next_line()? {
            if let Some(file) = &mut file {
                file.write(line.as_bytes())?;
            }
            look(replay.run());
            output::log(replay.run());
        }
        Ok(())
    };
    let played = play();
    output::log(replay.run());
    file.map(AtomicFile::finish).transpose()?;
    played
}
