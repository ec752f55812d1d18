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

mod support {
    pub use vitrine_testing::games::*;

    /// A game that is written as a conformance case is.
    pub fn guest(settings: serde_json::Value, source: &str) -> vitrine_host::Game {
        load(&vitrine_conformance::game(settings, source).unwrap())
    }
}
