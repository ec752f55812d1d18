//! The library, on the sample games.

mod contract;
mod observation;
mod outdoors;
mod playthrough;
mod samples;
mod snapshots;
mod support;
