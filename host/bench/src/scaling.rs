//! A whole tick of 100,000 moving, colliding entities, beside one of 10,000.

use vitrine_host::{Game, Input, Run};

use crate::measure::Bench;
use crate::{Result, sample, swarm};

const LAYOUTS: [(&str, &str); 5] = [
    ("scale-cube", ""),
    ("scale-line-x", r#", "line": 0"#),
    ("scale-line-y", r#", "line": 1"#),
    ("scale-line-z", r#", "line": 2"#),
    ("scale-giant", r#", "giant": true"#),
];

struct Swarm {
    run: Run,
    collisions: usize,
}

impl Swarm {
    fn new(game: &Game, count: usize, layout: &str) -> Result<Self> {
        let run = swarm::start(game, &format!(r#""count": {count}{layout}"#))?;
        Ok(Self { run, collisions: 0 })
    }

    fn tick(&mut self) -> Result {
        self.run.step(&Input::default())?;
        self.collisions += self.run.world().events().collisions().len();
        Ok(())
    }
}

pub fn rows(bench: &mut Bench) -> Result {
    for (name, layout) in LAYOUTS {
        if !bench.wants(name) {
            continue;
        }
        let game = sample("testbed")?;
        let (mut large, mut small) = (
            Swarm::new(&game, 100_000, layout)?,
            Swarm::new(&game, 10_000, layout)?,
        );
        bench.compare((name, 15.0), (20, 50), || large.tick(), || small.tick())?;
        let more_work = large.collisions as f64 / small.collisions as f64;
        assert!(
            (9.0..11.0).contains(&more_work),
            "{name}: {more_work} times the collisions"
        );
    }
    Ok(())
}
