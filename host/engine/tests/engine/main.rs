//! The library, on the sample games.

mod contract;
mod fuel;
mod maps;
mod observation;
mod outdoors;
mod playthrough;
mod released;
mod samples;
mod snapshots;
mod verdicts;
mod worlds;

use vitrine_testing::games as support;
