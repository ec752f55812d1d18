//! The library, on the sample games.

mod contract;
mod observation;
mod samples;
mod snapshots;
mod support;
