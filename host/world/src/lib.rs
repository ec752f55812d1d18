//! Vitrine's entities, collisions, random numbers, invariants and trace. No wasm, no pixels.
//!
//! The caller keeps the loop, and runs the game between these calls:
//!
//! ```
//! use vitrine_world::{Template, TraceWriter, World, WorldConfig};
//!
//! let mut world = World::new(WorldConfig::default());
//! let mut trace = TraceWriter::default();
//!
//! // Tick 0: load the first scene, construct its entities, run `init`.
//! let ball = world.spawn(&Template::of_kind("static"))?;
//! world.settle();
//! trace.record(&world, [])?;
//!
//! // Any later tick.
//! world.begin_tick();
//! world.set_position(ball, [0.0, 2.5, 0.0])?;
//! world.end_tick()?;
//! world.check_invariants(|_name| Ok::<_, vitrine_world::WorldError>(true))?;
//! let line = trace.record(&world, [(ball, r#"{"hits": 1.0}"#)])?;
//! assert!(line.contains(r#""position":[0,2.5,0]"#) && line.contains(r#""state":{"hits":1}"#));
//! # Ok::<(), vitrine_world::WorldError>(())
//! ```

mod bounds;
mod broad;
mod compare;
mod entities;
mod error;
mod events;
mod invariants;
mod json;
mod limits;
pub mod motion;
mod names;
mod posing;
mod properties;
mod referee;
mod rng;
mod saves;
mod sprite;
mod trace;
mod transform;
mod world;

pub use entities::{Behaviours, Clip, Entity, EntityId, ModelBounds};
pub use error::{JsonError, WorldError};
pub use events::{Collision, Event, Events};
pub use invariants::Violation;
pub use json::print::{Scalar, print_object};
pub use limits::WorldLimits;
pub use names::{ANY_NAME, Naming};
pub use posing::{Blend, Fade, Layer, Manner, Mount, Playback, Posing, Ramp};
pub use properties::Properties;
pub use referee::{ExpectationResult, Outcome, Referee};
pub use rng::Rng;
pub use saves::Saves;
pub use sprite::{FrameSizes, Sheets};
pub use trace::TraceWriter;
pub use transform::{Matrix, Transform};
pub use world::{
    Fog, Light, NewLayer, Placement, SearchWork, Snapshot, Template, TickWork, World, WorldConfig,
    read_invariants, write_invariants,
};
