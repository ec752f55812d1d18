//! Shows 25, 100, then 200 quads, so that `vitrine fit` can tell what one draw costs.
//! The scenes `n25`, `n100` and `n200` stay at one count.

use vitrine_sdk::prelude::*;

const COUNTS: [usize; 3] = [25, 100, 200];
const TICKS_AT_A_COUNT: u64 = 400;
const COLUMNS: usize = 20;

#[derive(Default)]
struct DrawCost {
    fixed_count: Option<usize>,
    quads: Vec<Entity>,
}

impl DrawCost {
    fn show(&mut self, count: usize) {
        if count == self.quads.len() {
            return;
        }
        for extra in self.quads.drain(count.min(self.quads.len())..) {
            extra.despawn();
        }
        for index in self.quads.len()..count {
            let (column, row) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            // Small, so that filling them costs little beside drawing them.
            let quad = Spawn::new("static")
                .model("quad")
                .material("tile")
                .at(vec3(column - 9.5, 4.5 - row, 0.0))
                .scale(vec3(0.6, 0.6, 1.0));
            self.quads.push(quad.spawn());
        }
        event!("count", quads = count);
    }
}

impl Game for DrawCost {
    fn init(&mut self) -> Result {
        let scene = scene::name();
        self.fixed_count = COUNTS
            .into_iter()
            .find(|count| scene == format!("n{count}"));
        self.update();
        Ok(())
    }

    fn update(&mut self) {
        let stage = tick() / TICKS_AT_A_COUNT % COUNTS.len() as u64;
        self.show(self.fixed_count.unwrap_or(COUNTS[stage as usize]));
    }

    fn draw(&self) {
        hud::text(&format!("{} quads", self.quads.len())).draw(vec2(4.0, 4.0));
    }
}

vitrine_sdk::export!(DrawCost);
