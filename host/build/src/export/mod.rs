//! Wraps a game file for people who have no Vitrine: as a page, or as one executable.
//!
//! Equal inputs give equal bytes.
//!
//! ```no_run
//! use vitrine_build::export::{Player, Shipment, System};
//! use vitrine_format::{Files, Project};
//!
//! let files = Files::read("my-game")?;
//! let file = vitrine_build::project("my-game".as_ref(), &files)?;
//! let (game, _bad_icon) = Shipment::new(&file, &Project::load(files)?);
//! std::fs::write("my-game.exe", Player::find(System::Windows)?.with_game(&game)?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod player;
mod shipment;
mod system;
mod trailer;
mod web;
mod windows;

pub use error::ExportError;
pub use player::Player;
pub use shipment::Shipment;
pub use system::System;
pub use trailer::{game_in, has_game};
pub use web::WebHost;
