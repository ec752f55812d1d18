//! How near a run has come to each limit.

use serde::Serialize;

use crate::run::Run;

/// One limit, and the most that has been counted against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// A field of [`Limits`](crate::Limits).
    pub name: &'static str,
    /// The most at any one time.
    pub used: u64,
    /// The limit; 0 is none. For an open game's `fuel`, it is the most that the game can save up.
    pub limit: u64,
}

impl Run {
    /// How near the game and this run have come to each limit. Rollbacks do not lower a peak.
    pub fn usage(&self) -> Vec<Usage> {
        let game = self.game();
        let facts = game.facts();
        let sounds = &self.host.sounds;
        let own = [
            ("fuel", self.peaks.fuel),
            ("observation_fuel", self.peaks.observation_fuel),
            ("log_bytes", self.peaks.log_bytes),
            ("state_bytes", self.peaks.state_bytes),
            ("triangles", self.peaks.triangles),
            ("covered_pixels", self.peaks.covered_pixels),
            ("glyph_texels", self.peaks.glyph_texels),
            ("sounds_per_tick", sounds.most_commands),
            ("sound_loops", sounds.most_loops),
            ("depth", self.guest.deepest()),
            ("memory_bytes", self.memory_bytes() as u64),
            ("table_elements", facts.table_elements),
            ("code_bytes", facts.code_bytes),
            ("function_cost", facts.function_cost),
            ("compile_cost", facts.compile_cost),
            ("run_bytes", self.host.footprint.peak.get()),
            ("run_ticks", self.tick()),
            ("run_fuel", self.fuel_used()),
        ];
        let assets = self.host.state.library.usage();
        let used: Vec<(&str, u64)> = own
            .into_iter()
            .chain(assets)
            .chain(self.world().peaks())
            .collect();
        let usage = |(name, limit)| {
            let counts = used.iter().filter(|(counted, _)| *counted == name);
            Some(Usage {
                name,
                used: counts.map(|&(_, count)| count).max()?,
                limit: if name == "fuel" {
                    game.most_fuel()
                } else {
                    limit
                },
            })
        };
        game.limits().entries().filter_map(usage).collect()
    }
}
