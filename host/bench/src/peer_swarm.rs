//! Builds and drives `host/bench/peers`: the swarm in bevy_ecs, bevy_transform and parry3d.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use vitrine_host::world::World;

use crate::swarm::{DT, Mover, ROAMING};
use crate::{Result, repository};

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

pub struct PeerSwarm {
    process: Child,
    input: BufWriter<ChildStdin>,
    output: BufReader<ChildStdout>,
}

impl PeerSwarm {
    pub fn start(movers: &[Mover]) -> Result<Self> {
        let target = repository().join("target/peers");
        let built = Command::new(env!("CARGO"))
            .args(["build", "--release", "--locked", "--target-dir"])
            .arg(&target)
            .current_dir(repository().join("host/bench/peers"))
            .status()?;
        if !built.success() {
            return Err("host/bench/peers did not build".into());
        }
        let mut process = Command::new(target.join("release/vitrine-bench-peers"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut peer = Self {
            input: BufWriter::new(process.stdin.take().ok_or("no pipe to the peer")?),
            output: BufReader::new(process.stdout.take().ok_or("no pipe from the peer")?),
            process,
        };
        let count = movers.len();
        writeln!(peer.input, "{count} {DT} {ROAMING} {MARGIN} {PERIOD}")?;
        for mover in movers {
            let parent = mover.parent.map_or(-1, i64::from);
            let ([x, y, z], [vx, vy, vz]) = (mover.home, mover.velocity);
            writeln!(peer.input, "{parent} {x} {y} {z} {vx} {vy} {vz}")?;
        }
        // Waits until it is set up, so that this does not run beside our first round.
        peer.play(0)?;
        Ok(peer)
    }

    pub fn play(&mut self, ticks: usize) -> Result<Round> {
        writeln!(self.input, "{ticks}")?;
        self.input.flush()?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let [whole, pairs, collisions, positions] = words[..] else {
            return Err(format!("the peer answered {line:?}").into());
        };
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

impl Drop for PeerSwarm {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
