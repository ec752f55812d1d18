//! Plays games in a window or on a console.
//!
//! [`play`] finds a display and handles its events through a [`Player`], which runs the game on
//! another thread. Nothing here can reach a run except through its [`Input`](vitrine_host::Input).

pub mod console;
pub mod launcher;
pub mod pads;
pub mod saves;
pub mod sound;
pub mod watch;

mod card;
mod cpu;
mod display;
mod error;
mod handheld;
mod home;
mod link;
mod notes;
mod offer;
mod perf;
mod player;
mod recorder;
mod session;
mod settings;
mod shared;
mod shelf;
mod soft_window;
mod start;
mod ticks;
mod window;

pub use display::Display;
pub use error::PlayError;
pub use home::Home;
pub use notes::Notes;
pub use perf::{FrameCost, Perf};
pub use player::Player;
pub use settings::{Cartridge, DisplayChoice, Join, Netplay, Program, RendererChoice, Settings};
pub use start::play;
pub use ticks::{Live, Progress, Scripted, TickSource};
pub use vitrine_player_core::{Clock, Controller, Gatherer, Viewport, controls};
