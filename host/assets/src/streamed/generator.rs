//! A world that is ready to give its chunks.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_format::{FileError, FileErrors, Location, Prefab, Project, StreamedWorld};

use super::{
    biomes::Biomes,
    cache::Cache,
    chunk::Chunk,
    error::WorldError,
    flora::MAX_FLORA_BYTES,
    ground::{Ground, in_cells},
    land::Vertex,
    placement::Placement,
    plan::{Library, Plan},
    rect::Rect,
    spacing::Spacing,
    structures::{Footings, Search},
    work::{Excess, MAX_WORK, Work},
};
use crate::{
    Material, Model,
    assets::Named,
    budget::{Budget, OverBudget},
};

/// About twice the chunks that a run can have loaded, at the default size. A walk fills it, so it is
/// small beside a process.
const GROUND_CACHE_BYTES: usize = 2 << 20;
const FOOTING_CACHE_BYTES: usize = 1 << 20;
/// The most steps for the levels of one world's features and places.
const MAX_SETUP_WORK: u64 = 4 * MAX_WORK;
/// No less than the memory for a biome, a feature, a rule or a use of a prefab.
const RULE_BYTES: u64 = 1024;

/// All the worlds of a project share these, so their number does not matter.
#[derive(Debug)]
struct Caches {
    grounds: Cache<(usize, [i32; 2]), Arc<Ground>>,
    footings: Footings,
}

/// Gives the chunks of one world. No result depends on what was asked before.
#[derive(Debug)]
pub struct Generator {
    plan: Arc<Plan>,
    /// Its key in the caches.
    index: usize,
    caches: Arc<Caches>,
}

impl Generator {
    /// The cell of a point. NaN counts as 0, and no cell is more than 2³⁰ from the origin.
    pub fn cell_at(&self, x: f32, z: f32) -> [i32; 2] {
        [x, z].map(|metres| libm::floor(in_cells(metres, self.plan.cell)) as i32)
    }

    /// The chunk of a cell.
    pub fn chunk_of(&self, cell: [i32; 2]) -> [i32; 2] {
        cell.map(|at| at.div_euclid(self.plan.chunk as i32))
    }

    /// The chunk of a point.
    pub fn chunk_at(&self, x: f32, z: f32) -> [i32; 2] {
        self.chunk_of(self.cell_at(x, z))
    }

    /// Whether a chunk lies inside the world. Those outside have ground, but are never loaded.
    pub fn has_chunk(&self, chunk: [i32; 2]) -> bool {
        self.plan.cells_of(chunk).meets(self.plan.bounds)
    }

    /// A cell's biome, by its index in the file.
    pub fn biome(&self, cell: [i32; 2]) -> usize {
        self.plan.biomes.at(cell.map(i64::from)).into()
    }

    /// A vertex as relief and features leave it, before any structure.
    pub fn natural(&self, vertex: [i32; 2]) -> Vertex {
        let at = vertex.map(i64::from);
        self.plan.land.patch(Rect::at(at)).at(at)
    }

    /// The places, in file order.
    pub fn places(&self) -> impl ExactSizeIterator<Item = &Placement> {
        self.plan.places.iter().map(|place| &place.placement)
    }

    /// The ground of any chunk, which gives the height and the water of its points. Recent ones
    /// come from a cache.
    ///
    /// # Errors
    /// [`WorldError::TooHeavy`].
    pub fn ground(&self, chunk: [i32; 2]) -> Result<Arc<Ground>, WorldError> {
        let key = (self.index, chunk);
        if let Some(ground) = self.caches.grounds.get(key) {
            return Ok(ground);
        }
        let ground = Ground::new(&self.plan, chunk, self.search(0));
        let ground = Arc::new(ground.map_err(|excess| self.refusal(chunk, excess))?);
        (self.caches.grounds).insert(key, ground.clone(), ground.held_bytes());
        Ok(ground)
    }

    /// All that a chunk holds.
    ///
    /// # Errors
    /// [`WorldError::TooHeavy`].
    pub fn chunk(&self, chunk: [i32; 2]) -> Result<Arc<Chunk>, WorldError> {
        let ground = self.ground(chunk)?;
        let search = self.search(ground.work);
        let made = Chunk::new(&self.plan, chunk, ground, search);
        Ok(Arc::new(
            made.map_err(|excess| self.refusal(chunk, excess))?,
        ))
    }

    fn search(&self, steps: u64) -> Search<'_> {
        let work = Work::starting_at(steps);
        Search::new(&self.plan, self.index, &self.caches.footings, work)
    }

    fn refusal(&self, [x, z]: [i32; 2], excess: Excess) -> WorldError {
        let slow =
            |advice| format!("takes more than the {MAX_WORK} steps of work allowed; {advice}");
        let why = match excess {
            Excess::Features(_) => slow("let fewer features and places overlap"),
            Excess::Sites(_) => slow("use fewer or smaller sites, or a smaller min_distance"),
            Excess::Strewn(_) => slow("use fewer rules, or smaller chunks"),
            Excess::Flora(_) => format!(
                "has more than the {MAX_FLORA_BYTES} bytes of flora allowed; use a lower density or a simpler model"
            ),
        };
        let msg = format!("chunk ({x}, {z}) {why}");
        WorldError::TooHeavy(FileError::new(&self.plan.file, excess.at(), msg))
    }
}

/// Each world, or why it cannot be loaded.
pub(crate) type Worlds = BTreeMap<String, Result<Arc<Generator>, WorldError>>;

/// Readies every world of a project. Those past a limit are added to `errors`.
pub(crate) fn build_all(
    project: &Project,
    (models, materials): (&Named<Model>, &Named<Material>),
    budget: &mut Budget,
    errors: &mut FileErrors,
) -> Worlds {
    let library = Library {
        prefabs: &project.prefabs,
        models,
        materials,
    };
    let caches = Arc::new(Caches {
        grounds: Cache::new(GROUND_CACHE_BYTES),
        footings: Cache::new(FOOTING_CACHE_BYTES),
    });
    // The first world pays for them.
    let mut cache_bytes = (GROUND_CACHE_BYTES + FOOTING_CACHE_BYTES) as u64;
    let mut worlds = Worlds::new();
    for (index, (name, world)) in project.worlds.iter().enumerate() {
        if let Some(error) = missing_prefab(world, &project.prefabs) {
            worlds.insert(name.clone(), Err(WorldError::MissingPrefab(error)));
            continue;
        }
        match plan(world, &library, std::mem::take(&mut cache_bytes), budget) {
            Ok(plan) => {
                let generator = Generator {
                    plan: Arc::new(plan),
                    index,
                    caches: caches.clone(),
                };
                worlds.insert(name.clone(), Ok(Arc::new(generator)));
            }
            Err(error) => {
                errors.add(|| error);
                // Each further one could take as long to refuse.
                break;
            }
        }
    }
    worlds
}

fn missing_prefab(world: &StreamedWorld, prefabs: &BTreeMap<String, Prefab>) -> Option<FileError> {
    let mut uses = world.prefab_uses();
    let (list, index, used) = uses.find(|(_, _, used)| !prefabs.contains_key(&used.name))?;
    let msg = format!("{list}[{index}]: there is no prefab {:?}", used.name);
    Some(FileError::new(&world.scene.file, used.at, msg))
}

fn plan(
    world: &StreamedWorld,
    library: &Library,
    cache_bytes: u64,
    budget: &mut Budget,
) -> Result<Plan, FileError> {
    let file = &world.scene.file;
    let over =
        |over: OverBudget| FileError::new(file, Location::START, format!("the world {over}"));
    let biomes = world.biomes.len() as u64;
    let rules = (world.features.len() + world.vegetation.len()) as u64 + biomes;
    let mut bytes = cache_bytes + rules * RULE_BYTES;
    let mut steps = Biomes::WORK + rules * biomes;
    for (_, _, used) in world.prefab_uses() {
        let prefab = &library.prefabs[&used.name];
        let entries = (prefab.tags.len() + prefab.min_distance.len()) as u64;
        bytes += RULE_BYTES + 2 * entries * Spacing::ENTRY_BYTES;
        steps += 16 * entries + biomes * (biomes + prefab.biomes.len() as u64) / 2;
    }
    budget.take_bytes(bytes).map_err(over)?;
    // A step here is about two of the budget's.
    budget.work(2 * steps).map_err(over)?;
    let mut work = Work {
        steps: 0,
        limit: MAX_SETUP_WORK,
    };
    let plan = Plan::new(world, library, &mut work).map_err(|excess| {
        let msg = format!(
            "the levels of features and places take more than the {MAX_SETUP_WORK} steps of work \
             allowed; let fewer features overlap"
        );
        FileError::new(file, excess.at(), msg)
    })?;
    budget.work(2 * work.steps).map_err(over)?;
    Ok(plan)
}
