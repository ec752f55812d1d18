//! The library, on the sample games.

mod contract;
mod observation;
mod outdoors;
mod samples;
mod snapshots;
mod support;
