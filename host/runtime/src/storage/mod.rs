//! Snapshots and states as files. `docs/spec/stored-files.md` gives their layouts.
//!
//! Only [`version_1`] knows an older layout. All else reads and writes today's sections.

mod header;
mod snapshot_file;
mod state_file;
mod version_1;
