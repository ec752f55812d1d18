//! A valley to look round and dig in, with all of the host's outdoor features.

mod atmosphere;
mod controls;
mod ground;
mod landmarks;
mod mountains;
mod orbit;
mod readout;
mod scatter;
mod spade;
mod survey;

use vitrine_sdk::prelude::*;

use crate::controls::{Controls, Feature};
use crate::ground::Ground;
use crate::landmarks::Landmarks;
use crate::scatter::Scatter;

const FONT: &str = "sans";

#[derive(Default)]
struct Valley {
    ground: Ground,
    scatter: Scatter,
    landmarks: Landmarks,
    controls: Controls,
    has_crater: bool,
}

fn seconds() -> f32 {
    (tick() as f64 / run::tick_rate()) as f32
}

impl Game for Valley {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<orbit::Orbit>("orbit");
        game.behaviour::<spade::Spade>("spade");
        game.behaviour::<survey::Probe>("probe");
    }

    fn init(&mut self) -> Result {
        view::set_light(atmosphere::SUN);
        self.ground = Ground::new();
        mountains::raise();
        self.scatter = Scatter::new(&self.ground);
        self.landmarks = Landmarks::new(&self.ground);
        Ok(())
    }

    fn update(&mut self) {
        self.controls.update();
        if !self.has_crater && seconds() >= 1.0 {
            self.has_crater = true;
            self.ground.dig(vec2(18.0, 8.0), 7.0, 3.0);
        }
    }

    fn draw(&self) {
        let off = self.controls.off;
        atmosphere::draw(off);
        let trees_skipped = self.scatter.draw(off);
        self.landmarks.draw(seconds(), off);
        if off != Some(Feature::DebugMarks) {
            readout::draw(self, trees_skipped);
        }
        if scene::name() == "survey" {
            survey::log_frame(&self.ground);
        }
    }
}

vitrine_sdk::export!(Valley);
