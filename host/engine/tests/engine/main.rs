//! The library, on the sample games.

mod contract;
mod samples;
mod support;
