//! The `vitrine` command, run as a user runs it.

mod bad_input;
mod browser;
mod c_games;
mod conformance;
mod console;
mod controls;
mod earlier_modules;
mod edited_files;
mod editors_maps;
mod editors_samples;
mod export;
mod fuzzing;
mod goldens;
#[cfg(feature = "player")]
mod gpu;
mod inspecting;
mod life_cycle;
#[cfg(feature = "lua")]
mod lua;
mod manual;
mod new_projects;
#[cfg(unix)]
mod outputs;
mod packing;
mod physics;
mod pictures;
mod poses;
mod python;
mod python_layer;
mod reports;
mod samples;
mod seal;
mod snapshots;
mod testing;
mod tools;
mod valley;
mod verifying;

use vitrine_testing::cli as support;
