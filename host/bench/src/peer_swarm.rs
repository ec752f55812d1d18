//! Drives the swarm in bevy_ecs, bevy_transform and parry3d.

use vitrine_host::world::World;

use crate::Result;
use crate::peer::Peer;
use crate::swarm::{DT, Mover, ROAMING};

/// The peer's fastest settings for this swarm: how much larger than its box a leaf is, and the
/// ticks between two improvements of the tree.
const MARGIN: f32 = 0.1;
const PERIOD: usize = 4;

/// Digests of what a swarm has done, made alike on both sides.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// Every collision of every tick, in order.
    pub collisions: u64,
    /// The bits of every world position.
    positions: u64,
}

fn mix(digest: u64, word: u32) -> u64 {
    (digest.rotate_left(5) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Outcome {
    pub fn add_collisions(&mut self, world: &World) {
        self.collisions = (world.events().collisions().iter())
            .flat_map(|pair| [pair.a - 1, pair.b - 1])
            .fold(self.collisions, mix);
    }

    pub fn set_positions(&mut self, world: &World) {
        self.positions = (world.entities())
            .flat_map(|entity| entity.world_position().map(f32::to_bits))
            .fold(0, mix);
    }
}

/// Some ticks, as the peer timed them itself.
pub struct Round {
    pub whole_seconds: f64,
    pub pair_seconds: f64,
    pub outcome: Outcome,
}

pub struct PeerSwarm(Peer);

impl PeerSwarm {
    pub fn start(movers: &[Mover]) -> Result<Self> {
        let mut peer = Self(Peer::start("vitrine-bench-peers")?);
        let count = movers.len();
        peer.0
            .tell(format_args!("{count} {DT} {ROAMING} {MARGIN} {PERIOD}"))?;
        for mover in movers {
            let parent = mover.parent.map_or(-1, i64::from);
            let ([x, y, z], [vx, vy, vz]) = (mover.home, mover.velocity);
            peer.0
                .tell(format_args!("{parent} {x} {y} {z} {vx} {vy} {vz}"))?;
        }
        // Waits until it is set up, so that this does not run beside our first round.
        peer.play(0)?;
        Ok(peer)
    }

    pub fn play(&mut self, ticks: usize) -> Result<Round> {
        let [whole, pairs, collisions, positions] = self.0.play(ticks)?;
        Ok(Round {
            whole_seconds: whole.parse()?,
            pair_seconds: pairs.parse()?,
            outcome: Outcome {
                collisions: collisions.parse()?,
                positions: positions.parse()?,
            },
        })
    }
}
