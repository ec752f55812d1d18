//! The player's tick without `--record`, beside an untraced tick.

use vitrine_host::Playthrough;
use vitrine_player::{Live, TickSource};

use crate::measure::Bench;
use crate::serving::input;
use crate::{Result, sample};

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("live-tick") {
        return Ok(());
    }
    let game = sample("lane-runner")?;
    let mut play = Playthrough::start_unhashed(&game, game.default_start())?;
    let mut run = game.start(&game.default_start())?;
    let ours = || {
        let input = input(play.run().tick() + 1);
        Ok(Live.advance(&mut play, &input).map(drop)?)
    };
    let peer = || {
        let input = input(run.tick() + 1).following(&run.input());
        Ok(run.step(&input)?)
    };
    bench.compare(("live-tick", 1.5), (101, 360), ours, peer)?;
    assert_eq!(play.run().fuel_used(), run.fuel_used());
    Ok(())
}
