//! The natural ground: relief and features, before structures flatten it.

use vitrine_format::{self as format, FeatureKind, Location, StreamedWorld};

use super::{
    noise::{Noise, ease, mm, root, salt, wander},
    rect::Rect,
    work::{self, Excess, NOISE, Work},
};
use crate::texture::mix;

/// How far a shore stands above its water, in millimetres.
const SHORE_HEIGHT: i64 = 50;
/// The width of a level shore, in 256ths of a cell.
const SHORE_WIDTH: i64 = 512;

/// A corner of a cell. Even 4096 hills on one spot fit its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vertex {
    /// The ground's height in millimetres.
    pub height: i32,
    /// The level of the water that reaches it, which may be below the ground.
    pub water: Option<i32>,
}

impl Vertex {
    /// Whether it is under water.
    pub fn is_submerged(self) -> bool {
        Some(self.height) < self.water
    }
}

#[derive(Debug)]
pub(super) struct Land {
    noise: Noise,
    relief: i64,
    sea_level: Option<i32>,
    features: Vec<Feature>,
}

#[derive(Debug)]
struct Feature {
    kind: FeatureKind,
    center: [i64; 2],
    /// It changes no vertex that is this many cells away.
    reach: i64,
    /// In 256ths of a cell, as `falloff` is.
    radius: i64,
    falloff: i64,
    roughness: i64,
    outline: Noise,
    level: i64,
    depth: i64,
    at: Location,
}

/// The land over a rectangle of vertices, with only the features that may reach it.
pub(super) struct Patch<'a> {
    land: &'a Land,
    features: Vec<&'a Feature>,
}

impl Land {
    pub fn new(world: &StreamedWorld, work: &mut Work) -> Result<Self, Excess> {
        let scale = world.terrain.relief_scale.into();
        let sea_level = world.terrain.sea_level.map(mm);
        let mut land = Self {
            noise: Noise::new(mix(world.seed ^ salt("relief")), scale, scale / 2),
            relief: mm(world.terrain.relief),
            sea_level: sea_level.map(|level| level as i32),
            features: Vec::with_capacity(world.features.len()),
        };
        for file in &world.features {
            let level = match file.height {
                Some(height) => mm(height),
                None if file.kind == FeatureKind::Sea => sea_level.unwrap_or(0),
                None => land.height(file.cell.map(i64::from), work)?.into(),
            };
            land.features.push(Feature::new(file, world.seed, level));
        }
        Ok(land)
    }

    pub fn height(&self, vertex: [i64; 2], work: &mut Work) -> Result<i32, Excess> {
        let patch = self.patch(Rect::at(vertex));
        work.add(patch.work(1), patch.blamed())?;
        Ok(patch.at(vertex).height)
    }

    pub fn patch(&self, vertices: Rect) -> Patch<'_> {
        let reaches = |it: &&Feature| Rect::at(it.center).grown(it.reach).meets(vertices);
        Patch {
            land: self,
            features: self.features.iter().filter(reaches).collect(),
        }
    }
}

impl Patch<'_> {
    /// The steps of finding it, and of `count` of its vertices.
    pub fn work(&self, count: u64) -> u64 {
        work::of_boxes(self.land.features.len()) + count * NOISE * (1 + self.features.len() as u64)
    }

    pub fn blamed(&self) -> Excess {
        Excess::Features(self.features.last().map_or(Location::START, |it| it.at))
    }

    pub fn may_be_wet(&self) -> bool {
        self.land.sea_level.is_some() || self.features.iter().any(|it| it.kind.holds_water())
    }

    pub fn at(&self, place: [i64; 2]) -> Vertex {
        let land = self.land;
        let mut height = 0;
        if land.relief != 0 {
            height = ((land.noise.at(place) - (1 << 31)) * land.relief) >> 31;
        }
        let mut water = land.sea_level;
        for feature in &self.features {
            height = feature.shape(place, height, &mut water);
        }
        let height = height as i32;
        Vertex { height, water }
    }
}

impl Feature {
    fn new(file: &format::Feature, seed: u64, level: i64) -> Self {
        let radius = i64::from(file.radius);
        let falloff = i64::from(file.falloff);
        let roughness = libm::round(f64::from(file.roughness) * 65536.0) as i64;
        let shore = i64::from(file.kind.holds_water()) * (2 + falloff);
        Self {
            kind: file.kind,
            center: file.cell.map(i64::from),
            reach: radius + ((radius * roughness) >> 17) + 2 + shore,
            radius: 256 * radius,
            falloff: 256 * falloff,
            roughness,
            outline: Noise::outline(seed, "feat", &file.name, file.radius),
            level,
            depth: mm(file.depth),
            at: file.at,
        }
    }

    /// What becomes of a vertex whose height is `y`.
    fn shape(&self, place: [i64; 2], y: i64, water: &mut Option<i32>) -> i64 {
        let [dx, dz] = [0, 1].map(|axis| place[axis] - self.center[axis]);
        let square = dx * dx + dz * dz;
        if square >= self.reach * self.reach {
            return y;
        }
        let distance = root(square);
        let edge = wander(self.radius, self.roughness, self.outline.at(place));
        let weight = || {
            let inner = (edge - self.falloff).max(0);
            if distance <= inner {
                65536
            } else if distance >= edge {
                0
            } else {
                ease(edge - distance, edge - inner)
            }
        };
        let shore = self.level + SHORE_HEIGHT;
        let inland = distance - edge - SHORE_WIDTH;
        match self.kind {
            FeatureKind::Hill => y + ((self.level * weight()) >> 16),
            FeatureKind::Plain => y + (((self.level - y) * weight()) >> 16),
            _ if distance < edge => {
                *water = (*water).max(Some(self.level as i32));
                shore - (((self.depth + SHORE_HEIGHT) * ease(edge - distance, edge)) >> 16)
            }
            _ if inland < 0 => shore,
            _ if inland < self.falloff => {
                shore + (((y - shore) * ease(inland, self.falloff)) >> 16)
            }
            _ => y,
        }
    }
}
