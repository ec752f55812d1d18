//! A world's file, with its names looked up and its numbers made exact.

use std::{collections::BTreeMap, sync::Arc};

use vitrine_format::{Area, Color, Growth, Location, Prefab, SiteRule, StreamedWorld};

use super::{
    biomes::{Allowed, Biomes},
    land::Land,
    noise::{Chance, Hasher, Noise, fnv, salt, wander},
    placement::Placement,
    rect::Rect,
    spacing::Spacing,
    work::{Excess, Work},
};
use crate::{Material, Model, Paint, assets::Named};

const WATER: Color = Color::rgb(0x3b, 0x76, 0xb0);
/// The roughness of an area's outline, in 65536ths.
const AREA_ROUGHNESS: i64 = 19660;

#[derive(Debug)]
pub(super) struct Plan {
    pub file: String,
    pub cell: f32,
    pub chunk: i64,
    /// The world's cells.
    pub bounds: Rect,
    pub biomes: Biomes,
    pub land: Land,
    pub sites: Vec<Sites>,
    pub places: Vec<Structure>,
    /// Scatter, and then the vegetation that is prefabs.
    pub strewn: Vec<(Rule, Kind)>,
    /// All of those together.
    pub strewn_spacing: Spacing,
    /// The vegetation whose model exists.
    pub flora: Vec<(Rule, Species)>,
    /// For each biome, the first that has the same ground.
    pub ground_of: Vec<u8>,
    pub grounds: Vec<Option<Arc<Material>>>,
    pub water: Arc<Material>,
    pub lod_distance: f32,
}

/// A prefab, as much as placing it needs.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub name: Arc<str>,
    pub spacing: Arc<Spacing>,
}

#[derive(Clone, Debug)]
pub(super) struct Structure {
    pub placement: Placement,
    pub spacing: Arc<Spacing>,
}

#[derive(Debug)]
pub(super) struct Sites {
    pub hasher: Hasher,
    pub chance: Chance,
    /// A region's side.
    pub side: i64,
    /// The cells that stay free at the far sides of each region.
    pub margin: i64,
    /// Each prefab, with its size in cells.
    pub choices: Vec<(Kind, [i64; 2], Allowed)>,
    /// All of those together.
    pub spacing: Spacing,
    pub at: Location,
}

/// Picks cells for a prefab or a plant.
#[derive(Debug)]
pub(super) struct Rule {
    hasher: Hasher,
    density: Chance,
    allowed: Allowed,
    area: Option<(Area, Noise)>,
    pub at: Location,
}

#[derive(Debug)]
pub(super) struct Species {
    pub name: Arc<str>,
    pub model: Arc<Model>,
    pub scale: [f32; 2],
}

/// What a world may name. It has every one of the world's prefabs.
pub(super) struct Library<'a> {
    pub prefabs: &'a BTreeMap<String, Prefab>,
    pub models: &'a Named<Model>,
    pub materials: &'a Named<Material>,
}

impl Plan {
    pub fn new(world: &StreamedWorld, library: &Library, work: &mut Work) -> Result<Self, Excess> {
        let weights: Vec<_> = world.biomes.iter().map(|it| it.weight as usize).collect();
        let material = |name: &String| library.materials.get(name).cloned();
        let first_with = |ground: &String| world.biomes.iter().position(|it| it.ground == *ground);
        let grounds = world.biomes.iter().map(|biome| &biome.ground);
        let water = world.terrain.water.as_ref().and_then(material);
        let half = world.half_width();
        let sites = (0..).zip(&world.sites);
        let mut plan = Self {
            file: world.scene.file.clone(),
            cell: world.cell,
            chunk: world.chunk.into(),
            bounds: Rect::new([-half; 2], [2 * half; 2]),
            biomes: Biomes::new(world.seed, world.biome_scale.into(), &weights),
            land: Land::new(world, work)?,
            sites: sites
                .map(|(index, rule)| Sites::new(world, library, index, rule))
                .collect(),
            places: Vec::new(),
            strewn: Vec::new(),
            strewn_spacing: Spacing::default(),
            flora: Vec::new(),
            ground_of: (grounds.clone().map(|it| first_with(it).unwrap_or(0) as u8)).collect(),
            grounds: grounds.map(material).collect(),
            water: water.unwrap_or_else(|| {
                Arc::new(Material {
                    albedo: Paint::from_srgb(WATER),
                    ..Material::default()
                })
            }),
            lod_distance: match world.terrain.lod_distance {
                0.0 => 2.0 * world.chunk as f32 * world.cell,
                given => given,
            },
        };
        plan.add_places(world, library, work)?;
        plan.add_rules(world, library);
        Ok(plan)
    }

    /// The cells of a chunk.
    pub fn cells_of(&self, chunk: [i32; 2]) -> Rect {
        Rect::new(chunk.map(|at| i64::from(at) * self.chunk), [self.chunk; 2])
    }

    fn add_places(
        &mut self,
        world: &StreamedWorld,
        library: &Library,
        work: &mut Work,
    ) -> Result<(), Excess> {
        for place in &world.places {
            let prefab = &library.prefabs[&place.prefab.name];
            let Kind { name, spacing } = Kind::new(world, prefab, None);
            let size = world.footprint(prefab, place.rotation);
            let rect = Rect::new(place.cell.map(i64::from), size);
            let level = self.land.height(rect.center(), work)?;
            let key = format!("place_{}", place.name);
            let placement = Placement {
                rotation: place.rotation,
                ..Placement::new(key, &name, rect, world.cell, level)
            };
            self.places.push(Structure { placement, spacing });
        }
        Ok(())
    }

    fn add_rules(&mut self, world: &StreamedWorld, library: &Library) {
        for (index, scatter) in (0..).zip(&world.scatter) {
            let prefab = &library.prefabs[&scatter.prefab.name];
            let rule = Rule {
                hasher: Hasher::new(world.seed, salt("scatt"), index),
                density: Chance::new(scatter.density),
                allowed: Allowed::new(world, &scatter.biomes, Some(prefab)),
                area: None,
                at: scatter.prefab.at,
            };
            self.strewn.push((rule, Kind::new(world, prefab, None)));
        }
        for file in &world.vegetation {
            let outline = |area: Area| Noise::outline(world.seed, "area", &file.name, area.radius);
            let rule = |prefab| Rule {
                hasher: Hasher::new(world.seed, salt("vege") ^ fnv(&file.name), 0),
                density: Chance::new(file.density),
                allowed: Allowed::new(world, &file.biomes, prefab),
                area: file.area.map(|area| (area, outline(area))),
                at: file.at,
            };
            match &file.growth {
                Growth::Prefab(used) => {
                    let prefab = &library.prefabs[&used.name];
                    let kind = Kind::new(world, prefab, None);
                    self.strewn.push((rule(Some(prefab)), kind));
                }
                Growth::Model { name, scale } => {
                    let species = library.models.get(name).map(|model| Species {
                        name: name.as_str().into(),
                        model: model.clone(),
                        scale: *scale,
                    });
                    self.flora.extend(species.map(|it| (rule(None), it)));
                }
            }
        }
        for (_, kind) in &self.strewn {
            self.strewn_spacing.absorb(&kind.spacing);
        }
    }
}

impl Kind {
    fn new(world: &StreamedWorld, prefab: &Prefab, extra_tag: Option<&str>) -> Self {
        Self {
            name: prefab.name.as_str().into(),
            spacing: Arc::new(Spacing::of(world, prefab, extra_tag)),
        }
    }
}

impl Sites {
    fn new(world: &StreamedWorld, library: &Library, index: i64, rule: &SiteRule) -> Self {
        let mut spacing = Spacing::default();
        let mut choices = Vec::new();
        for used in &rule.prefabs {
            let prefab = &library.prefabs[&used.name];
            let kind = Kind::new(world, prefab, Some(&rule.tag));
            spacing.absorb(&kind.spacing);
            let allowed = Allowed::new(world, &rule.biomes, Some(prefab));
            choices.push((kind, world.footprint(prefab, 0), allowed));
        }
        Self {
            hasher: Hasher::new(world.seed, salt("site"), index),
            chance: Chance::new(rule.chance),
            side: rule.spacing.into(),
            margin: world.site_margin(rule, library.prefabs),
            choices,
            spacing,
            at: rule.at,
        }
    }
}

impl Rule {
    /// Whether it could fire on any of these cells.
    pub fn may_fire_in(&self, cells: Rect) -> bool {
        self.area.is_none_or(|(area, _)| {
            // An outline strays by less than a sixth of the radius.
            let reach = i64::from(area.radius + area.radius / 6 + 2);
            Rect::at(area.cell.map(i64::from)).grown(reach).meets(cells)
        })
    }

    /// Whether each cell that passes its density takes a sample of noise.
    pub fn has_area(&self) -> bool {
        self.area.is_some()
    }

    /// Its hash of a cell, if it fires there. The cell is in a chunk that it
    /// [may fire in](Self::may_fire_in).
    pub fn fire(&self, cell: [i64; 2], biome: u8) -> Option<u64> {
        let hash = self.hasher.at(cell);
        let holds = |(area, outline): (Area, Noise)| {
            let [dx, dz] = [0, 1].map(|axis| 2 * (cell[axis] - i64::from(area.cell[axis])) + 1);
            let edge = wander(
                512 * i64::from(area.radius),
                AREA_ROUGHNESS,
                outline.at(cell),
            );
            (dx * dx + dz * dz) << 16 < edge * edge
        };
        let fires = self.allowed.has(biome)
            && self.density.is_passed_by(hash)
            && self.area.is_none_or(holds);
        fires.then_some(hash)
    }
}
