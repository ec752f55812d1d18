//! The player's craft.

use vitrine_sdk::glam::{DVec3, dvec3};
use vitrine_sdk::prelude::*;

use crate::{HALF_LANE, LaneRunner, look};

const HALF_SPAN: f64 = 0.8;
/// Gem after gem climbs the music's minor pentatonic scale.
const GEM_PITCHES: [f32; 5] = [1.0, 1.189, 1.335, 1.498, 1.782];

#[derive(Clone, Copy, Default, Serialize)]
pub struct Craft {
    pub x: f64,
    pub z: f64,
    pub vx: f64,
    pub speed: f64,
    pub score: u32,
    pub steps: u32,
    pub over: bool,
    #[serde(skip)]
    me: Option<Entity>,
}

impl Craft {
    pub fn reset(&mut self) {
        *self = Self {
            speed: 0.12,
            me: self.me,
            ..Self::default()
        };
        self.show_progress();
    }

    /// The least and greatest corners of its box, which does not bank with it.
    pub fn corners(&self) -> (DVec3, DVec3) {
        let min = dvec3(self.x - HALF_SPAN, 0.3, self.z - 0.5);
        (min, dvec3(self.x + HALF_SPAN, 0.75, self.z + 0.5))
    }

    pub fn collect_gem(&mut self) {
        Sound::new("gem")
            .pitch(GEM_PITCHES[self.score as usize % GEM_PITCHES.len()])
            .pan((0.6 * self.x / HALF_LANE) as f32)
            .play();
        self.score += 1;
        event!("gem", score = self.score);
        self.show_progress();
    }

    /// A craft tagged `ghost` flies through blocks.
    pub fn hit(&mut self, block: Entity) {
        if self.me.is_some_and(|me| me.has_tag("ghost")) {
            return;
        }
        self.over = true;
        sound::stop_all();
        sound::play("crash");
        event!("crash", block = block.name(), steps = self.steps);
        self.show_progress();
    }

    fn show_progress(&self) {
        if let Some(me) = self.me {
            look::place_craft(me, self);
            look::paint_craft(me, self);
        }
        let hint = if self.over {
            " - crashed! Press A (Space) to fly again"
        } else {
            ""
        };
        run::set_title(&format!("Lane runner - score {}{hint}", self.score));
    }
}

impl Behaviour<LaneRunner> for Craft {
    fn start(&mut self, me: Entity) {
        self.me = Some(me);
    }

    fn update(&mut self, me: Entity, _game: &mut LaneRunner) {
        if self.over {
            return;
        }
        self.vx += (0.18 * f64::from(input::dpad().x) - self.vx) * 0.2;
        self.x += self.vx;
        let edge = HALF_LANE - HALF_SPAN;
        if self.x.abs() > edge {
            (self.x, self.vx) = (edge.copysign(self.x), 0.0);
        }
        self.z -= self.speed;
        if self.speed < 0.3 {
            self.speed += 0.00004;
        }
        self.steps += 1;
        look::place_craft(me, self);
    }
}
