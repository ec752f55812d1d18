//! A craft flies down a lane between blocks and collects gems.
//!
//! The rules are those of the "3D game" capstone of the Peta Perl guide. A step is the behaviours
//! in id order: the craft, then the blocks, then the gems. Its arithmetic is `f64`.

mod course;
mod craft;
mod drand48;
mod look;

use course::{Block, Gem};
use craft::Craft;
use drand48::Drand48;
use vitrine_sdk::prelude::*;

const HALF_LANE: f64 = 4.0;

#[derive(Default)]
struct LaneRunner {
    rng: Drand48,
    craft: Option<Entity>,
    /// Empty if the scene plants gems of its own, which then make up the whole course.
    course: Vec<Entity>,
}

impl LaneRunner {
    fn with_craft<R>(&self, visit: impl FnOnce(&mut Craft) -> R) -> R {
        self.craft
            .and_then(|craft| craft.with(visit))
            .expect("`init` has found the craft")
    }

    fn craft(&self) -> Craft {
        self.with_craft(|craft| *craft)
    }

    fn new_game(&mut self) {
        self.with_craft(Craft::reset);
        course::lay_out(&self.course, &mut self.rng);
        sound::start_loop("music");
    }
}

impl Game for LaneRunner {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Craft>("craft")
            .behaviour::<Block>("block")
            .behaviour::<Gem>("gem");
        game.invariant("craft_in_lane", |game| game.craft().x.abs() < HALF_LANE);
    }

    fn init(&mut self) -> Result {
        self.rng = Drand48::new(run::seed());
        self.craft = Some(scene::find("craft").ok_or("the scene has no entity `craft`")?);
        if scene::tagged("gem").is_empty() {
            self.course = course::spawn();
        }
        look::light_the_scene();
        self.new_game();
        Ok(())
    }

    fn update(&mut self) {
        if input::just_pressed(Button::Cancel) {
            run::quit();
        }
        if self.craft().over && input::down(Button::A) {
            event!("restart");
            self.new_game();
        }
    }

    fn draw(&self) {
        look::draw_lane(&self.craft());
    }
}

vitrine_sdk::export!(LaneRunner);
