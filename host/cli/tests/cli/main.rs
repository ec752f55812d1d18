//! The `vitrine` command, run as a user runs it.

mod bad_input;
mod reports;
mod samples;
mod support;
