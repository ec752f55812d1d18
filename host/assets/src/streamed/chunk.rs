//! All that one chunk of a world holds.

use std::sync::{Arc, OnceLock};

use super::{
    flora::Flora,
    ground::{Ground, PLACEMENT_BYTES},
    ground_mesh,
    placement::{Placement, key_part},
    plan::Plan,
    strewn,
    structures::Search,
    work::Excess,
};
use crate::Model;

/// A chunk's contents. They spawn in this order: the ground, each of `flora`, each of
/// `scattered`, and then the ground's `structures`.
#[derive(Debug)]
pub struct Chunk {
    /// Its x and z among the chunks.
    pub at: [i32; 2],
    /// Its least corner in metres, with y = 0, where its ground and flora stand.
    pub origin: [f32; 3],
    /// Its heights and water, and the structures that touch it.
    pub ground: Arc<Ground>,
    /// Its plants, by model.
    pub flora: Vec<Flora>,
    /// Its prefabs of one cell, in the order of their cells.
    pub scattered: Vec<Placement>,
    /// The steps that making it takes, its ground's included, whatever any cache holds.
    pub work: u64,
    /// No less than its memory once all its models are built, and the same on every machine.
    pub held_bytes: u64,
    plan: Arc<Plan>,
    ground_model: OnceLock<Arc<Model>>,
}

impl Chunk {
    pub(super) fn new(
        plan: &Arc<Plan>,
        at: [i32; 2],
        ground: Arc<Ground>,
        mut search: Search,
    ) -> Result<Self, Excess> {
        let scattered = strewn::prefabs(plan, &ground, &mut search)?;
        let flora = strewn::flora(plan, &ground, &mut search.work)?;
        let [x, z] = ground.cells.min.map(|at| at as f32 * plan.cell);
        let held_bytes = (ground.held_bytes() + 2 * PLACEMENT_BYTES * scattered.len()) as u64
            + ground_mesh::held_bytes(plan, &ground)
            + flora.iter().map(|it| it.held_bytes).sum::<u64>();
        Ok(Self {
            at,
            origin: [x, 0.0, z],
            ground,
            flora,
            scattered,
            work: search.work.steps,
            held_bytes,
            plan: plan.clone(),
            ground_model: OnceLock::new(),
        })
    }

    /// What the names of its own entities start with, such as `chunk_n1_0`.
    pub fn key(&self) -> String {
        format!("chunk_{}", key_part(self.at.map(i64::from)))
    }

    /// Its ground and water, in the space of its [`origin`](Self::origin). The model is built when
    /// it is first asked for.
    pub fn ground_model(&self) -> &Arc<Model> {
        (self.ground_model).get_or_init(|| Arc::new(ground_mesh::model(&self.plan, &self.ground)))
    }
}
