//! Finds the sites and places near some cells.

use std::collections::BTreeMap;

use super::{
    cache::Cache,
    placement::{Placement, key_part},
    plan::{Kind, Plan, Sites, Structure},
    rect::Rect,
    spacing::Spacing,
    work::{self, Excess, NOISE, Work},
};
use crate::texture::mix;

/// The steps of trying a region, and of remembering or keeping a structure.
const REGION: u64 = 2;
const KEPT: u64 = 128;
const FOOTING_BYTES: usize = 128;

/// The level of a site, unless it stands in water; by world, rule and region.
pub(super) type Footings = Cache<(usize, usize, [i64; 2]), Option<i32>>;

/// One search. It remembers the sites that it has judged, since many may depend on the same one.
pub(super) struct Search<'a> {
    pub work: Work,
    plan: &'a Plan,
    world: usize,
    footings: &'a Footings,
    levels: BTreeMap<(usize, [i64; 2]), Option<i32>>,
}

/// What a rule would put in a region, if nothing were in the way.
struct Candidate<'a> {
    rule: usize,
    region: [i64; 2],
    choice: usize,
    kind: &'a Kind,
    rect: Rect,
}

impl<'a> Search<'a> {
    pub fn new(plan: &'a Plan, world: usize, footings: &'a Footings, work: Work) -> Self {
        Self {
            work,
            plan,
            world,
            footings,
            levels: BTreeMap::new(),
        }
    }

    /// The structures that clash with something of `spacing` that covers `cells`, by key.
    pub fn clashing(&mut self, cells: Rect, spacing: &Spacing) -> Result<Vec<Structure>, Excess> {
        let plan = self.plan;
        let blamed = Excess::Sites(vitrine_format::Location::START);
        let places = self.places(cells, spacing, blamed)?;
        let mut found: Vec<_> = places.into_iter().cloned().collect();
        self.work.add(KEPT * found.len() as u64, blamed)?;
        for (rule, sites) in plan.sites.iter().enumerate() {
            let blamed = Excess::Sites(sites.at);
            for region in self.regions(sites, cells, spacing, blamed)?.points() {
                let Some(site) = candidate(plan, rule, region) else {
                    continue;
                };
                if self.clash((cells, spacing), (site.rect, &site.kind.spacing), blamed)?
                    && let Some(level) = self.level(&site)?
                {
                    self.work.add(KEPT, blamed)?;
                    let key = format!("site_{rule}_{}", key_part(region));
                    found.push(Structure {
                        placement: Placement::new(
                            key,
                            &site.kind.name,
                            site.rect,
                            plan.cell,
                            level,
                        ),
                        spacing: site.kind.spacing.clone(),
                    });
                }
            }
        }
        found.sort_unstable_by(|a, b| a.placement.key.cmp(&b.placement.key));
        Ok(found)
    }

    /// Whether two things are too close.
    pub fn clash(
        &mut self,
        (cells, spacing): (Rect, &Spacing),
        (other_cells, other): (Rect, &Spacing),
        blamed: Excess,
    ) -> Result<bool, Excess> {
        if !cells.grown(spacing.widest_gap(other)).meets(other_cells) {
            return Ok(false);
        }
        self.work.add(spacing.work(other), blamed)?;
        Ok(cells.grown(spacing.gap(other)).meets(other_cells))
    }

    fn places(
        &mut self,
        cells: Rect,
        spacing: &Spacing,
        blamed: Excess,
    ) -> Result<Vec<&'a Structure>, Excess> {
        let places = &self.plan.places;
        self.work.add(work::of_boxes(places.len()), blamed)?;
        let mut found = Vec::new();
        for place in places {
            let other = (place.placement.rect(), &*place.spacing);
            if self.clash((cells, spacing), other, blamed)? {
                found.push(place);
            }
        }
        Ok(found)
    }

    /// The regions whose site could clash with something. Trying them all is paid for.
    fn regions(
        &mut self,
        sites: &Sites,
        cells: Rect,
        spacing: &Spacing,
        blamed: Excess,
    ) -> Result<Rect, Excess> {
        self.work.add(spacing.work(&sites.spacing), blamed)?;
        let near = cells.grown(spacing.gap(&sites.spacing));
        let near = near.within(self.plan.bounds);
        if near.count() == 0 {
            return Ok(Rect::new([0, 0], [0, 0]));
        }
        let regions = Rect {
            min: near.min.map(|at| at.div_euclid(sites.side)),
            end: near.end.map(|at| (at - 1).div_euclid(sites.side) + 1),
        };
        self.work.add(REGION * regions.count(), blamed)?;
        Ok(regions)
    }

    /// A site's level, if it is kept. This recurses once for each earlier rule at most.
    fn level(&mut self, site: &Candidate) -> Result<Option<i32>, Excess> {
        if let Some(&known) = self.levels.get(&(site.rule, site.region)) {
            return Ok(known);
        }
        let blamed = Excess::Sites(self.plan.sites[site.rule].at);
        self.work.add(KEPT, blamed)?;
        let mut level = None;
        if self.is_welcome(site, blamed)? {
            level = self.footing(site, blamed)?;
        }
        if level.is_some() && self.yields(site, blamed)? {
            level = None;
        }
        self.levels.insert((site.rule, site.region), level);
        Ok(level)
    }

    /// Whether the world's edge, the biome and the places allow it.
    fn is_welcome(&mut self, site: &Candidate, blamed: Excess) -> Result<bool, Excess> {
        let plan = self.plan;
        self.work.add(NOISE, blamed)?;
        let allowed = &plan.sites[site.rule].choices[site.choice].2;
        Ok(site.rect.within(plan.bounds) == site.rect
            && allowed.has(plan.biomes.at(site.rect.center()))
            && (self.places(site.rect, &site.kind.spacing, blamed)?).is_empty())
    }

    fn footing(&mut self, site: &Candidate, blamed: Excess) -> Result<Option<i32>, Excess> {
        let vertices = site.rect.vertices();
        let patch = self.plan.land.patch(vertices);
        let tested = u64::from(patch.may_be_wet()) * vertices.count();
        self.work.add(patch.work(1 + tested), blamed)?;
        // Every chunk under a large site asks, and the answer may take milliseconds.
        let key = (self.world, site.rule, site.region);
        if let Some(known) = self.footings.get(key) {
            return Ok(known);
        }
        let is_wet = tested > 0 && vertices.points().any(|at| patch.at(at).is_submerged());
        let level = (!is_wet).then(|| patch.at(site.rect.center()).height);
        self.footings.insert(key, level, FOOTING_BYTES);
        Ok(level)
    }

    /// Whether it clashes with a kept site of an earlier rule.
    fn yields(&mut self, site: &Candidate, blamed: Excess) -> Result<bool, Excess> {
        let plan = self.plan;
        let own = (site.rect, &*site.kind.spacing);
        for (rule, sites) in plan.sites[..site.rule].iter().enumerate() {
            for region in self.regions(sites, own.0, own.1, blamed)?.points() {
                if let Some(other) = candidate(plan, rule, region)
                    && self.clash(own, (other.rect, &other.kind.spacing), blamed)?
                    && self.level(&other)?.is_some()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn candidate(plan: &Plan, rule: usize, region: [i64; 2]) -> Option<Candidate<'_>> {
    let sites = &plan.sites[rule];
    let hash = sites.hasher.at(region);
    if !sites.chance.is_passed_by(hash) {
        return None;
    }
    let hash = mix(hash);
    let choice = (hash % sites.choices.len() as u64) as usize;
    let (kind, size, _) = &sites.choices[choice];
    let hash = mix(hash);
    let corner = [0, 1].map(|axis| {
        // The project has checked that each prefab fits, so there is room.
        let room = sites.side - size[axis] - sites.margin + 1;
        region[axis] * sites.side + ((hash >> (32 * axis)) % room as u64) as i64
    });
    Some(Candidate {
        rule,
        region,
        choice,
        kind,
        rect: Rect::new(corner, *size),
    })
}
