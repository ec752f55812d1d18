//! A whole tick of the sample `pile`, beside the same rapier compiled for this very CPU.

use std::time::Instant;

use vitrine_host::{Input, Run};

use crate::measure::Bench;
use crate::peer::Peer;
use crate::{Result, sample};

/// The two piles fall alike but not the same, so each round is a whole collapse.
const TICKS: usize = 240;
const ROUNDS: usize = 9;

/// Those of the boxes, which follow the ground.
fn places(run: &Run) -> impl Iterator<Item = [f32; 3]> {
    let boxes = run.world().entities().skip(1);
    boxes.map(|entity| entity.world_position())
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("physics") {
        return Ok(());
    }
    let game = sample("pile")?;
    let mut peer = Peer::start_tuned("vitrine-bench-pile")?;
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let mut run = game.start(&game.default_start())?;
        let numbers = places(&run).flatten().map(|it| format!("{it} "));
        peer.tell(numbers.collect::<String>())?;
        let start = Instant::now();
        for _ in 0..TICKS {
            run.step(&Input::default())?;
        }
        let ours = start.elapsed().as_secs_f64();
        let [seconds, theirs] = peer.play(TICKS)?;
        let heights: [f32; 2] = [places(&run).map(|at| at[1]).sum(), theirs.parse()?];
        let is_alike = (heights[0] / heights[1] - 1.0).abs() < 0.15;
        assert!(is_alike, "the piles' heights add up to {heights:?}");
        times.push(
            [ours, seconds.parse()?]
                .map(|it| it * 1e3 / TICKS as f64)
                .into(),
        );
    }
    bench.record(("physics", 2.0), &times);
    Ok(())
}
