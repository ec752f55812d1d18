//! The library, on the sample games.

mod contract;
mod observation;
mod outdoors;
mod playthrough;
mod released;
mod samples;
mod snapshots;

use vitrine_testing::games as support;
