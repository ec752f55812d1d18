//! The library, on the sample games.

mod contract;
mod maps;
mod observation;
mod outdoors;
mod playthrough;
mod released;
mod samples;
mod snapshots;
mod worlds;

use vitrine_testing::games as support;
