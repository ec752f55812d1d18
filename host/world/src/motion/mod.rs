//! Moving boxes among convex shapes in the XY plane, rays, and paths. `docs/spec/movement.md`
//! states the arithmetic, which is frozen: it is all in `f64`, with each operation rounded alone.
//!
//! ```
//! use vitrine_world::motion::{Body, Owner, Rect, Shapes, Style};
//!
//! let mut level = Shapes::default();
//! level.add_box(Rect::new([-50.0, -10.0], [50.0, 0.0]), Owner::Object, false);
//! let body = Body { local: Rect::new([-1.0, 0.0], [1.0, 2.0]), position: [0.0, 5.0] };
//!
//! let Ok(slid) = body.slide(&level, [3.0, -1000.0], 1.0, Style::default());
//! assert_eq!((slid.position, slid.velocity), ([3.0, 0.0], [3.0, 0.0]));
//! assert!(slid.sides.floor);
//! ```

mod carry;
mod mover;
mod path;
mod ray;
mod rect;
mod shapes;
mod slide;
mod survey;

pub use carry::{Carried, Platform};
pub use mover::Body;
pub use path::{Grid, find_path};
pub use ray::{RayHit, cast};
pub use rect::Rect;
pub use shapes::{Owner, Shapes};
pub use slide::{Sides, Slid, Style};
pub use survey::{Scenery, Tiling};
