//! A world in which everything moves, beside bevy_ecs, bevy_transform and parry3d.

use std::time::Instant;

use vitrine_host::Input;
use vitrine_host::format::Aabb;
use vitrine_host::world::{Template, World, WorldConfig};

use crate::measure::Bench;
use crate::peer_swarm::{Outcome, PeerSwarm, Round};
use crate::{Result, sample, swarm};

const ROUNDS: usize = 20;
/// Enough for each round to hold its share of the upkeep of trees.
const TICKS: usize = 32;

pub fn rows(bench: &mut Bench) -> Result {
    for (name, count) in [("world", 10_000), ("world-x10", 100_000)] {
        if bench.wants(name) {
            bench.record((name, 0.6), &whole_ticks(count)?);
        }
    }
    for (name, count) in [("contacts", 10_000), ("contacts-x10", 100_000)] {
        if bench.wants(name) {
            bench.record((name, 1.0), &contacts(count)?);
        }
    }
    Ok(())
}

fn whole_ticks(count: u32) -> Result<Vec<(f64, f64)>> {
    let settings = format!(r#""count": {count}, "children": true"#);
    let mut run = swarm::start(&sample("testbed")?, &settings)?;
    let peer = PeerSwarm::start(&swarm::movers(count, true, run.seed()))?;
    let round = |outcome: &mut Outcome| {
        let mut seconds = 0.0;
        for _ in 0..TICKS {
            let start = Instant::now();
            run.step(&Input::default())?;
            seconds += start.elapsed().as_secs_f64();
            outcome.add_collisions(run.world());
        }
        outcome.set_positions(run.world());
        Ok(seconds)
    };
    take_turns(round, peer, |round| round.whole_seconds)
}

/// Times the end of a tick, which also makes the matrices that the peer is given.
fn contacts(count: u32) -> Result<Vec<(f64, f64)>> {
    let mut movers = swarm::movers(count, false, 0);
    let peer = PeerSwarm::start(&movers)?;
    let mut world = World::new(WorldConfig {
        kinds: vec!["mover".into()],
        ..WorldConfig::default()
    });
    let mut template = Template::of_kind("mover");
    template.hitbox = Some(Aabb {
        min: [-0.5; 3],
        max: [0.5; 3],
    });
    for mover in &movers {
        template.transform.position = mover.position;
        world.spawn(&template)?;
    }
    world.settle();
    let round = |outcome: &mut Outcome| {
        let mut seconds = 0.0;
        for _ in 0..TICKS {
            world.begin_tick();
            for (id, mover) in (1..).zip(&mut movers) {
                mover.update();
                world.set_position(id, mover.position)?;
            }
            let start = Instant::now();
            world.end_tick()?;
            seconds += start.elapsed().as_secs_f64();
            outcome.add_collisions(&world);
        }
        outcome.set_positions(&world);
        Ok(seconds)
    };
    take_turns(round, peer, |round| round.pair_seconds)
}

/// Each round's milliseconds for a tick, ours and the peer's, which must agree on what happened.
fn take_turns(
    mut ours: impl FnMut(&mut Outcome) -> Result<f64>,
    mut peer: PeerSwarm,
    peer_seconds: fn(&Round) -> f64,
) -> Result<Vec<(f64, f64)>> {
    let milliseconds = |seconds: f64| seconds * 1e3 / TICKS as f64;
    let (mut outcome, mut times) = (Outcome::default(), Vec::new());
    for round in 0..ROUNDS {
        let (seconds, theirs) = (ours(&mut outcome)?, peer.play(TICKS)?);
        assert_eq!(outcome, theirs.outcome, "round {round}");
        times.push((milliseconds(seconds), milliseconds(peer_seconds(&theirs))));
    }
    assert_ne!(outcome.collisions, 0, "nothing collided");
    Ok(times)
}
