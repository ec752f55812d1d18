//! Whether a world's prefabs fit where its rules put them.

use std::collections::BTreeMap;

use super::{
    StreamedWorld,
    rules::{Growth, Place, PrefabUse, SiteRule},
};
use crate::{
    error::{FileError, FileErrors},
    prefab::Prefab,
};

/// Wider than any world, and small enough to add up.
const MOST_CELLS: f64 = (1 << 24) as f64;

impl StreamedWorld {
    /// The cells that it takes to cover a length. Only 0 takes none.
    pub fn cells(&self, metres: f32) -> i64 {
        if metres == 0.0 {
            return 0;
        }
        // The slack keeps a rounding error from adding a cell.
        let cells = (f64::from(metres) / f64::from(self.cell) - 1e-6).ceil();
        cells.clamp(1.0, MOST_CELLS) as i64
    }

    /// The cells each way from the origin.
    pub fn half_width(&self) -> i64 {
        i64::from(self.chunk * self.extent)
    }

    /// The cells along x and z that a prefab covers when it is turned by `rotation` degrees.
    pub fn footprint(&self, prefab: &Prefab, rotation: u16) -> [i64; 2] {
        let [width, depth] = prefab.footprint.map(|metres| self.cells(metres));
        if rotation.is_multiple_of(180) {
            [width, depth]
        } else {
            [depth, width]
        }
    }

    /// The cells that a site rule leaves free in each region: the largest distance that any of
    /// its prefabs asks for.
    pub fn site_margin(&self, rule: &SiteRule, prefabs: &BTreeMap<String, Prefab>) -> i64 {
        let known = rule.prefabs.iter().filter_map(|it| prefabs.get(&it.name));
        self.cells(known.map(|it| it.largest_distance).fold(0.0, f32::max))
    }

    /// Every use of a prefab, with the list and the index of its rule.
    pub fn prefab_uses(&self) -> impl Iterator<Item = (&'static str, usize, &PrefabUse)> {
        let sites = self.sites.iter().enumerate();
        let sites =
            sites.flat_map(|(index, rule)| rule.prefabs.iter().map(move |it| ("sites", index, it)));
        let places = self.places.iter().enumerate();
        let places = places.map(|(index, place)| ("places", index, &place.prefab));
        self.strewn().chain(sites).chain(places)
    }

    /// Checks that its prefabs fit their cells, their regions and the world. Those that
    /// `prefabs` lacks are passed over.
    ///
    /// # Errors
    /// One for each that does not.
    pub fn check_fit(&self, prefabs: &BTreeMap<String, Prefab>) -> Result<(), FileErrors> {
        let mut errors = FileErrors::default();
        let mut report = |at, msg| errors.add(|| FileError::new(&self.scene.file, at, msg));
        for (list, index, PrefabUse { name, at }) in self.strewn() {
            let size = prefabs.get(name).map(|it| self.footprint(it, 0));
            if let Some([width, depth]) = size.filter(|size| *size != [1, 1]) {
                let why = format!("{name:?} covers {width} by {depth} cells, and must fit one");
                report(
                    *at,
                    format!("{list}[{index}].prefab: {why}; make it a site"),
                );
            }
        }
        for (index, rule) in self.sites.iter().enumerate() {
            let margin = self.site_margin(rule, prefabs);
            for (nth, PrefabUse { name, at }) in rule.prefabs.iter().enumerate() {
                let Some(prefab) = prefabs.get(name) else {
                    continue;
                };
                let [width, depth] = self.footprint(prefab, 0);
                let side = width.max(depth);
                if side + margin > rule.spacing.into() {
                    let msg = format!(
                        "sites[{index}].prefabs[{nth}]: {name:?} takes {side} cells and \
                         min_distance {margin} more, but spacing is {}; raise it to {}",
                        rule.spacing,
                        side + margin
                    );
                    report(*at, msg);
                }
            }
        }
        for (index, place) in self.places.iter().enumerate() {
            let prefab = prefabs.get(&place.prefab.name);
            if prefab.is_some_and(|prefab| !self.holds(place, prefab)) {
                let half = self.half_width();
                let msg = format!(
                    "places[{index}]: {:?} leaves the world, whose cells run from -{half} to {}",
                    place.name,
                    half - 1
                );
                report(place.at, msg);
            }
        }
        errors.into_result()
    }

    fn holds(&self, place: &Place, prefab: &Prefab) -> bool {
        let size = self.footprint(prefab, place.rotation);
        let corner = place.cell.map(i64::from);
        let half = self.half_width();
        (0..2).all(|axis| corner[axis] >= -half && corner[axis] + size[axis] <= half)
    }

    /// The prefabs that take one cell.
    fn strewn(&self) -> impl Iterator<Item = (&'static str, usize, &PrefabUse)> {
        let scatter = self.scatter.iter().enumerate();
        let scatter = scatter.map(|(index, rule)| ("scatter", index, &rule.prefab));
        let vegetation = self.vegetation.iter().enumerate();
        scatter.chain(vegetation.filter_map(|(index, rule)| match &rule.growth {
            Growth::Prefab(prefab) => Some(("vegetation", index, prefab)),
            Growth::Model { .. } => None,
        }))
    }
}
