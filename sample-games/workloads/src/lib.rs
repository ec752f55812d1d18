//! Not a game to play: the benchmarks' guest, which does the work that the save `load` asks for.

mod work;

use vitrine_sdk::prelude::*;

#[derive(Deserialize, Default)]
#[serde(default)]
struct Load {
    bodies: usize,
    ballast_bytes: usize,
    touched_bytes: usize,
    /// Every tenth of these moves.
    entities: u32,
    /// The tick that logs the work's checksum.
    last_tick: u64,
}

#[derive(Default)]
struct Workloads {
    work: work::Work,
    last_tick: u64,
}

impl Game for Workloads {
    fn register(game: &mut Registry<Self>) {
        game.function("mover", sway);
    }

    fn init(&mut self) -> Result {
        let load: Load = saves::read("load")?.unwrap_or_default();
        self.work = work::Work::new(load.bodies, load.ballast_bytes, load.touched_bytes);
        self.last_tick = load.last_tick;
        for index in 0..load.entities {
            let kind = if index % 10 == 0 { "mover" } else { "static" };
            let cell = vec3((index % 100) as f32, 0.0, (index / 100) as f32);
            Spawn::new(kind).model("cube").at(cell * 2.0).spawn();
        }
        Ok(())
    }

    fn update(&mut self) {
        self.work.advance();
        if tick() == self.last_tick {
            log::info(format_args!("{}", self.work.checksum()));
        }
    }
}

fn sway(me: Entity, _game: &mut Workloads) {
    let speed = if tick() % 64 < 32 { 1.0 } else { -1.0 };
    me.set_position(me.position() + Vec3::Y * speed * dt());
}

vitrine_sdk::export!(Workloads);
