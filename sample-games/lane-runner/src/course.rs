//! Blocks and gems. Those that fall behind the craft are placed anew at the far end.

use vitrine_sdk::glam::dvec3;
use vitrine_sdk::prelude::*;

use crate::craft::Craft;
use crate::drand48::Drand48;
use crate::{HALF_LANE, LaneRunner, look};

const BLOCKS: usize = 24;
const GEMS: usize = 8;
const LENGTH: f64 = 60.0;
const REUSED_BEHIND: f64 = 8.0;
pub const GEM_HEIGHT: f64 = 0.6;
const GEM_RADIUS: f64 = 0.35;

/// Spawns the blocks and then the gems.
pub fn spawn() -> Vec<Entity> {
    let many = |kind: &'static str, count: usize| {
        (0..count).map(move |index| Spawn::new(kind).name(&format!("{kind}_{index}")).tag(kind))
    };
    many("block", BLOCKS)
        .chain(many("gem", GEMS))
        .map(|thing| thing.model("cube").spawn())
        .collect()
}

/// Places what [`spawn`] made for a new game.
pub fn lay_out(course: &[Entity], rng: &mut Drand48) {
    for (index, &me) in course.iter().take(BLOCKS).enumerate() {
        let z = -12.0 - index as f64 * LENGTH / BLOCKS as f64;
        me.with(|block: &mut Block| block.place(me, z, rng));
    }
    for (index, &me) in course.iter().skip(BLOCKS).enumerate() {
        let z = -13.25 - index as f64 * LENGTH / GEMS as f64;
        me.with(|gem: &mut Gem| gem.place(me, z, rng));
    }
}

/// Where a thing at `z` goes, if it has fallen behind.
fn reused_at(z: f64, craft: &Craft) -> Option<f64> {
    (z > craft.z + REUSED_BEHIND).then(|| {
        event!("reused");
        z - LENGTH
    })
}

#[derive(Default, Serialize)]
pub struct Block {
    pub x: f64,
    pub z: f64,
    pub w: f64,
    pub h: f64,
}

impl Block {
    fn place(&mut self, me: Entity, z: f64, rng: &mut Drand48) {
        let w = 0.8 + rng.up_to(0.8);
        let x = w / 2.0 - HALF_LANE + rng.up_to(2.0 * HALF_LANE - w);
        *self = Self {
            x,
            z,
            w,
            h: 0.8 + rng.up_to(1.2),
        };
        look::place_block(me, self);
    }

    fn touches(&self, craft: &Craft) -> bool {
        let (min, max) = craft.corners();
        let half = self.w / 2.0;
        min.cmple(dvec3(self.x + half, self.h, self.z + half)).all()
            && max.cmpge(dvec3(self.x - half, 0.0, self.z - half)).all()
    }
}

impl Behaviour<LaneRunner> for Block {
    fn update(&mut self, me: Entity, game: &mut LaneRunner) {
        let craft = game.craft();
        if craft.over {
            return;
        }
        if let Some(z) = reused_at(self.z, &craft) {
            self.place(me, z, &mut game.rng);
        }
        if self.touches(&craft) {
            game.with_craft(|craft| craft.hit(me));
        }
    }
}

#[derive(Default, Serialize)]
pub struct Gem {
    pub x: f64,
    pub z: f64,
    pub taken: bool,
    /// The steps in which it has touched the craft.
    touches: u32,
}

impl Gem {
    fn place(&mut self, me: Entity, z: f64, rng: &mut Drand48) {
        *self = Self {
            x: 0.5 - HALF_LANE + rng.up_to(7.0),
            z,
            ..Self::default()
        };
        look::place_gem(me, self);
    }

    fn touches(&self, craft: &Craft) -> bool {
        let (min, max) = craft.corners();
        let center = dvec3(self.x, GEM_HEIGHT, self.z);
        center.distance_squared(center.clamp(min, max)) <= GEM_RADIUS * GEM_RADIUS
    }
}

impl Behaviour<LaneRunner> for Gem {
    fn start(&mut self, me: Entity) {
        (self.x, self.z) = (me.position().x.into(), me.position().z.into());
        look::place_gem(me, self);
    }

    fn update(&mut self, me: Entity, game: &mut LaneRunner) {
        let craft = game.craft();
        if !craft.over {
            if let Some(z) = reused_at(self.z, &craft) {
                self.place(me, z, &mut game.rng);
            }
            let touches = self.touches(&craft);
            self.touches += u32::from(touches);
            if touches && !self.taken {
                self.taken = true;
                me.set_visible(false);
                game.with_craft(Craft::collect_gem);
            }
        }
        look::turn_gem(me, craft.steps);
    }
}
