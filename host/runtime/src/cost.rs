//! The fuel that the host's work costs. `docs/spec/fuel.md` publishes these with the fuel table.

use vitrine_format::{InvariantSpec, SceneEntity};
use vitrine_world::{Entity, World};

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
/// Each entity in the scene when a model is set or removed.
pub const REBOUND: u64 = 300;
/// Each byte of an event's name, beyond what any string costs.
pub const ESCAPED_BYTE: u64 = 5;
/// Each mesh that an instance queues, after its first, and each line in the world.
pub const QUEUED: u64 = 300;
/// Each rectangle, line, image or slice of the HUD.
pub const QUAD: u64 = 200;
/// Each byte of text that is measured or drawn.
pub const GLYPH: u64 = 500;
/// Each step of shaping a text.
pub const SHAPING_STEP: u64 = 4;
/// Each point at which a ray is tested against a terrain.
pub const RAY_STEP: u64 = 50;
/// Each triangle of a mesh whose box a ray crosses. A tree mostly spares the work, but a mesh can
/// be made to mislead any tree.
pub const RAY_TRIANGLE: u64 = 2;
/// Each triangle that a ray is tested against: one whose own box it crosses, or one that is posed.
pub const RAY_TEST: u64 = 60;
/// Each vertex that is posed for a ray, once and again for each of its morph targets.
pub const RAY_VERTEX: u64 = 60;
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
/// Each step of generating a chunk of a world, or the ground of one that is not loaded.
pub const WORLD_STEP: u64 = 20;
/// Each cell and object of a map that is looked through for its shapes.
pub const SHAPE: u64 = 60;
/// Each side of a shape, each time that a motion looks at it.
pub const SIDE: u64 = 5;
/// Each entity that a motion places or looks at, and each tag that it asks of one.
pub const SIGHTED: u64 = 60;
/// Each cell that the search for a path steps from, and each that it looks at for the first time.
pub const PATH_CELL: u64 = 600;
/// Each node on the way to one whose place is needed, once and again for each clip in the pose.
pub const POSE_STEP: u64 = 400;
/// Each fade, layer and hidden node of an entity whose pose is changed or worked out, and one more.
pub const POSED: u64 = 100;

// The rest count toward a run's fuel, and toward no tick's.

/// Any tick.
pub const TICK: u64 = 500;
/// Each entity, in each tick.
pub const HELD: u64 = 1;
/// Each entity that plays a clip, in each tick.
pub const CLIP: u64 = 500;
/// Each contact found at the end of a tick.
pub const CONTACT: u64 = 100;
/// Any observation.
pub const OBSERVATION: u64 = 1000;
/// Each byte that `states` returns.
pub const STATE_BYTE: u64 = 10;

/// Looking for one box's neighbours among `entities`. Boxes can be laid out so that any tree
/// misleads a search, the more so the more there are.
pub fn neighbour_search(entities: usize) -> u64 {
    4 * entities.isqrt() as u64
}

/// Each entity placed at the end of a tick, among `entities`.
pub fn placed(entities: usize) -> u64 {
    100 + neighbour_search(entities)
}

/// Copying what poses an entity, or looking up its names.
pub fn of_posing(entity: Entity) -> u64 {
    entity.posing().map_or(0, |it| it.size() as u64 * POSED)
}

/// Making the entities of a scene or a prefab.
pub fn of_entities(entities: &[SceneEntity]) -> u64 {
    let each = |entity: &SceneEntity| {
        let joints = entity.physics.as_ref().map_or(0, |it| it.joints.len());
        let searches = (entity.tags.len() + joints) as u64;
        ENTITY + searches * SEARCH + entity.hidden_nodes.len() as u64 * POSED
    };
    entities.iter().map(each).sum()
}

/// Looking for the name that was meant, among `known` ones.
pub fn of_unknown_name(name: &str, known: usize) -> u64 {
    const EACH_BYTE: u64 = 100;
    const LONGEST_COMPARED: usize = 128;
    (known as u64 + 1) * (ENTITY + name.len().min(LONGEST_COMPARED) as u64 * EACH_BYTE)
}

/// Checking an invariant, as if every entity had changed. What a restore touches is then free of
/// any effect on the count.
pub fn of_invariant(spec: &InvariantSpec, world: &World) -> u64 {
    const ANY: u64 = 100;
    let held = world.held_count();
    ANY + match spec {
        InvariantSpec::FinitePositions | InvariantSpec::WithinBounds => 10 * held as u64,
        InvariantSpec::NoOverlap(a, b) => {
            let tagged = world.tagged(a).len() + world.tagged(b).len();
            40 * held as u64 + tagged as u64 * 2 * placed(tagged)
        }
        InvariantSpec::EntityCountMax(_) | InvariantSpec::Game(_) => 0,
    }
}
