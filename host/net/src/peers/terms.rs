//! What the players must agree on before tick 1.

use vitrine_format::Hash;
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_runtime::{Game, Start};

use crate::rollback::Mismatch;

#[derive(Clone, Copy)]
pub struct Terms {
    game: Hash,
    scene: Hash,
    saves: Hash,
    invariants: Hash,
    seed: u64,
    seats: u8,
}

impl Terms {
    pub fn of(game: &Game, start: &Start, seats: usize) -> Self {
        let (mut saves, mut invariants) = (Writer::default(), Writer::default());
        for (name, json) in &start.saves {
            saves.text(name);
            saves.text(json);
        }
        for invariant in &start.invariants {
            invariants.text(&invariant.to_string());
        }
        // No scene's name has an `@`.
        let scene = match (&start.world, start.at) {
            (Some(world), [x, z]) => format!("{world}@{x},{z}"),
            (None, _) => start.scene.clone(),
        };
        Self {
            game: game.hash(),
            scene: Hash::of(scene.as_bytes()),
            saves: Hash::of(&saves.0),
            invariants: Hash::of(&invariants.0),
            seed: start.seed,
            seats: seats as u8,
        }
    }

    pub fn mismatch(&self, theirs: &Self) -> Option<Mismatch> {
        let differences = [
            (theirs.game != self.game, Mismatch::Game(theirs.game)),
            (
                theirs.seats != self.seats,
                Mismatch::Seats(theirs.seats, self.seats),
            ),
            (theirs.scene != self.scene, Mismatch::Scene),
            (
                theirs.seed != self.seed,
                Mismatch::Seed(theirs.seed, self.seed),
            ),
            (theirs.saves != self.saves, Mismatch::Saves),
            (theirs.invariants != self.invariants, Mismatch::Invariants),
        ];
        differences
            .into_iter()
            .find_map(|(differs, how)| differs.then_some(how))
    }

    pub fn write(&self, to: &mut Writer) {
        for hash in [self.game, self.scene, self.saves, self.invariants] {
            to.0.extend(hash.0);
        }
        to.u64(self.seed);
        to.u8(self.seats);
    }

    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        Ok(Self {
            game: Hash(*from.array()?),
            scene: Hash(*from.array()?),
            saves: Hash(*from.array()?),
            invariants: Hash(*from.array()?),
            seed: from.u64()?,
            seats: from.u8()?,
        })
    }
}
