//! The arcade behind `vitrine serve`: a folder of games, with pages, rooms, boards and an API.
//!
//! This process never compiles or runs a game. [Helpers](helper) do, as processes of their own, so
//! a game that hangs or dies takes nothing else with it. A module imports only those above it here:
//!
//! | Module | Job |
//! |---|---|
//! | `settings`, `error`, `refusal`, `random`, `metrics`, `sync` | what all the others use |
//! | `helper` | the child processes, and the talk with them |
//! | `store` | SQLite |
//! | `library` | the folder of games |
//! | `rooms` | the rooms of this process |
//! | `cluster` | those of other processes, and the workers, over NATS |
//! | `judging` | replays the runs that wait |
//! | `http`, `arcade`, `api`, `pages` | connections and their limits, and the answers |

mod api;
mod arcade;
mod cluster;
mod error;
pub mod helper;
mod http;
mod judging;
mod library;
mod metrics;
mod monitor;
mod pages;
mod random;
mod refusal;
mod rooms;
mod serve;
mod settings;
mod store;
mod sync;

pub use error::ServeError;
pub use monitor::Monitor;
pub use serve::serve;
pub use settings::{Log, PublicUrl, Settings, WebHost};
