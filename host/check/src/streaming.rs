//! Plays a replay to its end, and hands on its trace and its log as they come.

use vitrine_runtime::{LogLine, Replay, Run, RunError};

/// Gives each tick's line to `keep`, and then the run to `look`. A run that dies still gives its log.
pub fn stream<E: From<RunError>>(
    replay: &mut Replay,
    mut keep: impl FnMut(&str) -> Result<(), E>,
    mut look: impl FnMut(&mut Run),
    mut log: impl FnMut(LogLine),
) -> Result<(), E> {
    let mut play = || -> Result<(), E> {
        while let Some(line) = replay.next_line()? {
            keep(line)?;
            look(replay.run());
            replay.run().take_log().into_iter().for_each(&mut log);
        }
        Ok(())
    };
    let played = play();
    replay.run().take_log().into_iter().for_each(log);
    played
}
