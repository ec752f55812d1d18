//! The `vitrine` command, run as a user runs it.

mod bad_input;
mod c_games;
mod conformance;
mod console;
mod edited_files;
mod fuzzing;
mod goldens;
#[cfg(feature = "player")]
mod gpu;
mod manual;
mod new_projects;
mod pictures;
mod python;
mod reports;
mod samples;
mod snapshots;
mod support;
mod testing;
mod valley;
mod verifying;
