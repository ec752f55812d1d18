//! Which biome a cell has, and which ones a rule allows.

use vitrine_format::{Prefab, StreamedWorld};

use super::{
    noise::{Hasher, Noise, salt},
    rect::Rect,
    work::NOISE,
};

const SAMPLES_A_SIDE: i64 = 96;

#[derive(Debug)]
pub(super) struct Biomes {
    field: Noise,
    /// Where each biome but the last ends, among the field's values.
    bounds: Vec<i64>,
}

impl Biomes {
    /// The steps that [`new`](Self::new) takes.
    pub const WORK: u64 = 2 * NOISE * SAMPLES_A_SIDE.pow(2) as u64;

    /// The field's values bunch in the middle, so shares are measured from samples of it.
    pub fn new(seed: u64, scale: i64, weights: &[usize]) -> Self {
        let field = Noise::new(seed, scale, scale / 4);
        let hash = Hasher::new(seed, salt("biome"), -1).at([-1, -1]);
        let first = [hash, hash >> 32].map(|bits| (bits % scale as u64) as i64);
        let stride = (scale / 3).max(1);
        let grid = Rect::new([0, 0], [SAMPLES_A_SIDE; 2]).points();
        let sample = |[i, j]: [i64; 2]| field.at([first[0] + i * stride, first[1] + j * stride]);
        let mut samples: Vec<_> = grid.map(sample).collect();
        samples.sort_unstable();
        let total: usize = weights.iter().sum();
        let mut so_far = 0;
        let bound = |weight: &usize| {
            so_far += weight;
            samples[(samples.len() as u64 * so_far as u64 / total as u64) as usize]
        };
        let bounds = weights[..weights.len() - 1].iter().map(bound).collect();
        Self { field, bounds }
    }

    /// A world has at most 256.
    pub fn at(&self, cell: [i64; 2]) -> u8 {
        if self.bounds.is_empty() {
            return 0;
        }
        let value = self.field.at(cell);
        self.bounds.partition_point(|&bound| bound <= value) as u8
    }
}

/// A set of a world's biomes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowed([u64; 4]);

impl Allowed {
    /// Those that both a rule and its prefab allow. An empty list allows all.
    pub fn new(world: &StreamedWorld, rule: &[String], prefab: Option<&Prefab>) -> Self {
        let lists = [rule, prefab.map_or(&[], |prefab| &prefab.biomes)];
        let mut bits = [0; 4];
        for (index, biome) in world.biomes.iter().enumerate() {
            let allows = |list: &&[String]| list.is_empty() || list.contains(&biome.name);
            bits[index / 64] |= u64::from(lists.iter().all(allows)) << (index % 64);
        }
        Self(bits)
    }

    pub fn has(&self, biome: u8) -> bool {
        self.0[usize::from(biome / 64)] >> (biome % 64) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_bound_has_its_published_value() {
        assert_eq!(super::Biomes::new(7, 64, &[3, 2]).bounds, [2_370_272_717]);
    }
}
