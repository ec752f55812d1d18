//! The fuel that the host's work costs. `docs/limits.md` publishes these with the fuel table.

/// Any call of an import, and each name in a list of tags, clips, saves or levels of detail.
pub const CALL: u64 = 300;
/// Each byte of a string given to an import.
pub const BYTE: u64 = 1;
/// Each byte of JSON given to an import, beyond that.
pub const JSON_BYTE: u64 = 50;
/// Each item of a list given to an import or returned by it, and each entity that it walks.
pub const ITEM: u64 = 20;
/// Each entity spawned, despawned, loaded or unloaded, and each made asset, part or chunk set.
pub const ENTITY: u64 = 2000;
/// An import that does more than a getter or setter: an overlap query, an event, a new sound or
/// label, a change to a parent, clip, save or tag, or a camera's arithmetic.
pub const SEARCH: u64 = 1000;
/// Each entity placed at the end of a tick, which counts toward the run's fuel only, and each in
/// the scene when a model is set or removed.
pub const PLACED: u64 = 100;
/// Each contact found at the end of a tick. It counts toward the run's fuel only.
pub const CONTACT: u64 = 100;
/// Each byte of text that is measured or drawn.
pub const GLYPH: u64 = 500;
/// Each point at which a ray is tested against a terrain.
pub const RAY_STEP: u64 = 50;
/// Each made asset that exists, when one is set or removed.
pub const MADE: u64 = 40;
/// What any glyph counts toward the limit on glyph texels, however small it is.
pub const LEAST_GLYPH_TEXELS: u64 = 64;
/// Each mesh and glyph of a frame, when its statistics are asked for.
pub const COUNTED: u64 = 200;
/// Each view of an impostor.
pub const BAKED_VIEW: u64 = 1_000_000;
/// Each vertex and triangle of the model, in each view.
pub const BAKED_ELEMENT: u64 = 100;
/// Each pixel of a view, and each in the bounding rectangle of a triangle drawn in it.
pub const BAKED_PIXEL: u64 = 20;
