//! What a game asks to be heard. Playing it is the player's job, and nothing comes back.

pub mod command;
pub mod ear;
pub mod fades;
pub mod outbox;
pub mod placed;
pub mod voices;
