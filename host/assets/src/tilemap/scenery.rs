//! How an editor's map is drawn: as one quad for each tile, object and image in view.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use vitrine_format::{
    Alpha, Cutting, Filter, Flips, GridShape, LayerImage, PixelLayer, PixelMap, PixelObject,
    PixelTile, Shading, Stamp,
};

use super::{
    boxes::{Area, Boxes, NOWHERE, around, moved, touch, union},
    cells::Cells,
    shapes::{cells_reaching, middle, reach},
};
use crate::{
    AssetLimits, Material, Mesh, Texture, Wrap,
    assets::Named,
    budget::{Budget, OverBudget, area},
};

/// What drawing some texels needs, from the cheapest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Coverage {
    Opaque,
    Cutout,
    Blended,
    /// For a layer that asks for it.
    Added,
}

/// A texture's material for each coverage.
type Materials = [Arc<Material>; 4];

/// A parallelogram of a texture, in the map's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Quad<'a> {
    /// Unlit and unfiltered.
    pub material: &'a Arc<Material>,
    /// The left, top, width and height of what it shows, in texels.
    pub region: [f64; 4],
    /// Its middle.
    pub center: [f64; 2],
    /// From the region's left to its right.
    pub across: [f64; 2],
    /// From the region's top to its bottom.
    pub down: [f64; 2],
    /// Multiplies its texels.
    pub tint: [f32; 4],
}

/// What is asked of a layer.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// The cells as they are painted.
    pub cells: &'a Cells,
    /// The left, top, right and bottom of what is seen.
    pub area: Area,
    /// How long animations have run.
    pub milliseconds: u64,
    /// Objects of these kinds are left out, and without it all are.
    pub kinds: Option<&'a BTreeSet<String>>,
    /// Whether the topmost quad comes first.
    pub is_reversed: bool,
}

/// An editor's map, ready to be drawn.
#[derive(Debug)]
pub struct Scenery {
    map: Arc<PixelMap>,
    mesh: Arc<Mesh>,
    /// By texture, and last those of no texture.
    materials: Vec<Materials>,
    tiles: Vec<ReadyTile>,
    layers: Vec<ReadyLayer>,
    /// The box around any tile, from its anchor.
    reach: Area,
}

#[derive(Debug)]
struct ReadyTile {
    coverage: Coverage,
    /// When each frame ends.
    ends: Vec<u64>,
}

#[derive(Debug)]
struct ReadyLayer {
    /// The least for any of its quads. Where they overlap, their order holds only if all blend or
    /// none does; and one material makes one batch.
    coverage: Coverage,
    image: Option<Materials>,
    stamps: Boxes,
    /// Those that show a tile, in the order that they are drawn.
    objects: Vec<u32>,
    object_boxes: Boxes,
}

/// What all maps share of the textures.
pub(super) struct Survey<'a> {
    textures: &'a Named<Texture>,
    coverages: BTreeMap<(&'a str, [u32; 4]), Coverage>,
    repeating: BTreeMap<&'a str, Arc<Texture>>,
}

impl<'a> Survey<'a> {
    pub fn new(textures: &'a Named<Texture>) -> Self {
        Self {
            textures,
            coverages: BTreeMap::new(),
            repeating: BTreeMap::new(),
        }
    }

    fn coverage(
        &mut self,
        map: &'a PixelMap,
        cutting: &Cutting,
        budget: &mut Budget,
    ) -> Result<Coverage, OverBudget> {
        let name = map.textures[cutting.texture as usize].as_str();
        let Some(texture) = self.textures.get(name) else {
            return Ok(Coverage::Opaque);
        };
        let image = &texture.levels[0];
        let [x, y, width, height] = cutting.region;
        let bounds @ [left, top, right, bottom] = if leaves(texture, cutting) {
            [0, 0, image.width, image.height]
        } else {
            [x, y, libm::ceilf(x + width), libm::ceilf(y + height)].map(|it| it as u32)
        };
        if let Some(&known) = self.coverages.get(&(name, bounds)) {
            return Ok(known);
        }
        // A row costs something even if it is empty.
        budget.work(area([right - left + 4, bottom - top + 1]))?;
        let row =
            |y: u32| &image.pixels[(y * image.width + left) as usize..][..(right - left) as usize];
        let texels = (top..bottom).flat_map(row).map(|texel| match texel >> 24 {
            255 => Coverage::Opaque,
            0 => Coverage::Cutout,
            _ => Coverage::Blended,
        });
        let coverage = texels.fold(Coverage::Opaque, Coverage::max);
        self.coverages.insert((name, bounds), coverage);
        Ok(coverage)
    }

    /// The texture of a layer's image, which wraps if it has to.
    fn of_image(
        &mut self,
        map: &'a PixelMap,
        image: &LayerImage,
        budget: &mut Budget,
    ) -> Result<Option<Arc<Texture>>, OverBudget> {
        let name = map.textures[image.cutting.texture as usize].as_str();
        let wraps =
            |it: &&Arc<Texture>| image.repeats.contains(&true) || leaves(it, &image.cutting);
        let Some(texture) = self.textures.get(name).filter(wraps) else {
            return Ok(self.textures.get(name).cloned());
        };
        if !self.repeating.contains_key(name) {
            let image = &texture.levels[0];
            budget.take_texels(area([image.width, image.height]))?;
            let copy = Texture::new(image.clone(), [Wrap::Repeat; 2], false);
            self.repeating.insert(name, Arc::new(copy));
        }
        Ok(self.repeating.get(name).cloned())
    }
}

/// Whether a region is not within its texture.
fn leaves(texture: &Texture, cutting: &Cutting) -> bool {
    let image = &texture.levels[0];
    let [x, y, width, height] = cutting.region;
    cutting.region.iter().any(|&it| it < 0.0)
        || x + width > image.width as f32
        || y + height > image.height as f32
}

fn materials(texture: Option<Arc<Texture>>) -> Materials {
    [Alpha::Opaque, Alpha::Cutout(0.5), Alpha::Blend, Alpha::Add].map(|alpha| {
        Arc::new(Material {
            texture: texture.clone(),
            shading: Shading::Unlit,
            two_sided: true,
            filter: Filter::Nearest,
            alpha,
            ..Material::default()
        })
    })
}

fn corners(size: [f32; 2]) -> [[f64; 2]; 2] {
    [-0.5, 0.5].map(|share| size.map(|side| f64::from(side) * share))
}

impl Quad<'_> {
    /// The left, top, right and bottom of the box around it.
    #[inline]
    pub fn bounds(&self) -> Area {
        let [wide, high] = [0, 1].map(|it| (self.across[it].abs() + self.down[it].abs()) / 2.0);
        moved([-wide, -high, wide, high], self.center)
    }
}

impl Scenery {
    pub(super) fn new<'a>(
        map: &'a Arc<PixelMap>,
        survey: &mut Survey<'a>,
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let sets = (map.textures.len() + map.layers.len() + 1) as u64;
        budget.take_bytes(2 * sets * AssetLimits::ASSET_BYTES)?;
        let textures = map
            .textures
            .iter()
            .map(|it| survey.textures.get(it).cloned());
        let reaches = map
            .tiles
            .iter()
            .map(|it| reach(it, corners(it.size), &map.grid));
        let mut scenery = Self {
            map: map.clone(),
            mesh: Arc::new(Mesh::quad()),
            materials: textures.chain([None]).map(materials).collect(),
            tiles: Vec::new(),
            layers: Vec::new(),
            reach: reaches.fold(NOWHERE, union),
        };
        for tile in &map.tiles {
            let mut coverage = Coverage::Opaque;
            for cutting in tile
                .cutting
                .iter()
                .chain(tile.frames.iter().map(|it| &it.0))
            {
                coverage = coverage.max(survey.coverage(map, cutting, budget)?);
            }
            let ends = tile.frames.iter().scan(0, |end, frame| {
                *end += u64::from(frame.1);
                Some(*end)
            });
            let ends = ends.collect();
            scenery.tiles.push(ReadyTile { coverage, ends });
        }
        for (index, layer) in (0..).zip(&map.layers) {
            budget.work(map.objects.len() as u64)?;
            let mut ready = scenery.ready_layer(index, layer);
            if let Some(image) = &layer.image {
                ready.coverage =
                    ready
                        .coverage
                        .max(survey.coverage(map, &image.cutting, budget)?);
                ready.image = Some(materials(survey.of_image(map, image, budget)?));
            }
            scenery.layers.push(ready);
        }
        Ok(scenery)
    }

    fn ready_layer(&self, index: u32, layer: &PixelLayer) -> ReadyLayer {
        let map = &*self.map;
        let all = (0..)
            .zip(&map.objects)
            .filter(|(_, it)| it.layer == index && !it.hidden);
        let mut objects: Vec<_> = all
            .filter_map(|(nth, it)| Some((nth, it, it.look?)))
            .collect();
        objects.sort_by(|a, b| a.2.order.total_cmp(&b.2.order));
        let stamps = layer.stamps.as_deref().unwrap_or_default();
        let in_cells = layer.cells.runs().filter_map(|it| Some((it.1?.0, 1.0)));
        let shown = in_cells
            .chain(stamps.iter().map(|it| (it.0, it.3)))
            .chain(objects.iter().map(|it| (it.2.tile, it.2.opacity)));

        let grid = map.grid_of(layer);
        let [width, height] = grid.cell.map(|side| side as f32);
        let fits = |it: &PixelTile| {
            it.size == [width, height] && it.center == [width / 2.0, -height / 2.0]
        };
        let is_plain =
            grid.shape == GridShape::Orthogonal && grid.skew == [0; 2] && width == height;
        let mut may_overlap = !is_plain || layer.stamps.is_some() || !objects.is_empty();
        let mut blends = false;
        let mut coverage = Coverage::Opaque;
        for (tile, opacity) in shown {
            may_overlap |= !fits(&map.tiles[tile as usize]);
            let own = self.tiles[tile as usize].coverage;
            blends |= own == Coverage::Blended || opacity < 1.0;
            coverage = coverage.max(own.min(Coverage::Cutout));
        }
        if blends && may_overlap || layer.tint[3] < 1.0 {
            coverage = Coverage::Blended;
        }
        if layer.adds {
            coverage = Coverage::Added;
        }
        let bounds = |quad: Option<Quad>| quad.map_or(NOWHERE, |it| it.bounds());
        let object_boxes = objects
            .iter()
            .map(|it| bounds(self.of_object(it.1, coverage, 0)));
        let stamp_boxes = stamps
            .iter()
            .map(|it| bounds(self.of_stamp(layer, it, coverage, 0)));
        ReadyLayer {
            coverage,
            image: None,
            stamps: Boxes::new(stamp_boxes.collect()),
            object_boxes: Boxes::new(object_boxes.collect()),
            objects: objects.iter().map(|it| it.0).collect(),
        }
    }

    /// Its file.
    pub fn map(&self) -> &PixelMap {
        &self.map
    }

    /// A square of side 1, for each quad to be an instance of.
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// Whether all of a layer's quads blend, so that the last is on top. Otherwise depth decides,
    /// and gives a tie to the first.
    pub fn blends(&self, layer: usize) -> bool {
        self.layers[layer].coverage >= Coverage::Blended
    }

    /// How many of a layer's cells [`Self::each_quad`] looks at, at most.
    pub fn cells_in_sight(&self, index: usize, sight: &Sight) -> u64 {
        let layer = &self.map.layers[index];
        let near = cells_reaching(&self.map, layer, sight.area, self.reach);
        u64::from(layer.visible) * area(near.map(|it| it.len() as u32))
    }

    /// Visits the quads of a layer that are in sight, from the bottom one up.
    ///
    /// # Errors
    /// The first that `visit` gives.
    pub fn each_quad<E>(
        &self,
        index: usize,
        sight: &Sight,
        mut visit: impl FnMut(&Quad) -> Result<(), E>,
    ) -> Result<(), E> {
        let layer = &self.map.layers[index];
        let ready = &self.layers[index];
        if !layer.visible || layer.tint[3] == 0.0 {
            return Ok(());
        }
        let time = sight.milliseconds;
        let mut give = |quad: Option<Quad>| match quad {
            Some(quad) if touch(quad.bounds(), sight.area) => visit(&quad),
            _ => Ok(()),
        };
        let mut parts = [Part::Image, Part::Stamps, Part::Cells, Part::Objects];
        if sight.is_reversed {
            parts.reverse();
        }
        let stamps = layer.stamps.as_deref().unwrap_or_default();
        parts.into_iter().try_for_each(|part| match part {
            Part::Image => give(self.of_image(index, sight.area)),
            Part::Stamps => each_of(&ready.stamps, sight, |nth| {
                let stamp = Some(&stamps[nth]).filter(|it| !sight.cells.is_changed(index, it.4));
                give(stamp.and_then(|it| self.of_stamp(layer, it, ready.coverage, time)))
            }),
            Part::Cells => {
                let near = cells_reaching(&self.map, layer, sight.area, self.reach);
                (self.map.grid_of(layer)).each_cell(near, sight.is_reversed, |at| {
                    give(self.of_cell(index, at, sight))
                })
            }
            Part::Objects => each_of(&ready.object_boxes, sight, |nth| {
                let object = &self.map.objects[ready.objects[nth] as usize];
                let object = sight
                    .kinds
                    .filter(|kinds| !object.is_of(kinds))
                    .map(|_| object);
                give(object.and_then(|it| self.of_object(it, ready.coverage, time)))
            }),
        })
    }

    /// A tile at its own size around the origin, unless it shows nothing.
    #[inline]
    fn of_tile(&self, index: u32, least: Coverage, time: u64, tint: [f32; 4]) -> Option<Quad<'_>> {
        let tile = &self.map.tiles[index as usize];
        let ReadyTile { coverage, ends } = &self.tiles[index as usize];
        let cutting = match ends.last() {
            Some(&end) if end > 0 => {
                Some(tile.frames[ends.partition_point(|&it| it <= time % end)].0)
            }
            _ => tile.cutting,
        };
        let (materials, region, tint) = match cutting {
            Some(it) => (
                &self.materials[it.texture as usize],
                it.region.map(f64::from),
                tint,
            ),
            None => {
                let [r, g, b] = tile.color?.map(|it| f32::from(it) / 255.0);
                let tint = [r * tint[0], g * tint[1], b * tint[2], tint[3]];
                (self.materials.last()?, [0.0, 0.0, 1.0, 1.0], tint)
            }
        };
        Some(Quad {
            material: &materials[least.max(*coverage) as usize],
            region,
            center: [0.0; 2],
            across: [tile.size[0].into(), 0.0],
            down: [0.0, tile.size[1].into()],
            tint,
        })
    }

    #[inline]
    fn of_cell(&self, index: usize, at: [i32; 2], sight: &Sight) -> Option<Quad<'_>> {
        let layer = &self.map.layers[index];
        if layer.stamps.is_some() && !sight.cells.is_changed(index, at) {
            return None;
        }
        let cell = sight.cells.get(index, at)?;
        let tile = cell.terrain()?;
        let quad = self.of_tile(
            tile,
            self.layers[index].coverage,
            sight.milliseconds,
            layer.tint,
        )?;
        let grid = self.map.grid_of(layer);
        let anchor = grid.anchor(at);
        let middle = middle(&self.map.tiles[tile as usize], cell.flips(), grid);
        let center = [0, 1].map(|it| anchor[it] + middle[it] + f64::from(layer.offset[it]));
        Some(flipped(
            Quad { center, ..quad },
            cell.flips(),
            grid.is_hexagonal(),
        ))
    }

    fn of_stamp(
        &self,
        layer: &PixelLayer,
        stamp: &Stamp,
        least: Coverage,
        time: u64,
    ) -> Option<Quad<'_>> {
        let &Stamp(tile, flips, corner, opacity, _) = stamp;
        let quad = self.of_tile(tile, least, time, faded(layer.tint, opacity))?;
        let half = [quad.across[0] / 2.0, quad.down[1] / 2.0];
        let center =
            [0, 1].map(|it| f64::from(corner[it]) + half[it] + f64::from(layer.offset[it]));
        Some(flipped(Quad { center, ..quad }, flips, false))
    }

    fn of_object(&self, object: &PixelObject, least: Coverage, time: u64) -> Option<Quad<'_>> {
        let look = object.look.as_ref()?;
        let tint = faded(self.map.layers[object.layer as usize].tint, look.opacity);
        let place = |side| object.turn(look.flips.apply(side, self.map.grid.is_hexagonal()));
        let offset = object.turn(look.offset.map(f64::from));
        Some(Quad {
            center: [0, 1].map(|it| f64::from(object.center[it]) + offset[it]),
            across: place([look.size[0].into(), 0.0]),
            down: place([0.0, look.size[1].into()]),
            ..self.of_tile(look.tile, least, time, tint)?
        })
    }

    /// A layer's image, with as many copies as cover an area.
    fn of_image(&self, index: usize, area: Area) -> Option<Quad<'_>> {
        let layer = &self.map.layers[index];
        let ready = &self.layers[index];
        let image = layer.image.as_ref()?;
        let mut region = image.cutting.region.map(f64::from);
        let mut size = image.size.map(f64::from);
        let mut corner = layer.offset.map(f64::from);
        for axis in (0..2).filter(|&axis| image.repeats[axis]) {
            let first = libm::floor((area[axis] - corner[axis]) / size[axis]);
            let copies = libm::ceil((area[axis + 2] - corner[axis]) / size[axis]) - first;
            corner[axis] += first * size[axis];
            size[axis] *= copies;
            region[axis + 2] *= copies;
        }
        let bounds = around([corner, [corner[0] + size[0], corner[1] + size[1]]]);
        touch(bounds, area).then_some(Quad {
            material: &ready.image.as_ref()?[ready.coverage as usize],
            region,
            center: [0, 1].map(|axis| corner[axis] + size[axis] / 2.0),
            across: [size[0], 0.0],
            down: [0.0, size[1]],
            tint: layer.tint,
        })
    }
}

#[derive(Clone, Copy)]
enum Part {
    Image,
    Stamps,
    Cells,
    Objects,
}

fn each_of<E>(
    boxes: &Boxes,
    sight: &Sight,
    visit: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    let mut seen = boxes.touching(sight.area);
    if sight.is_reversed {
        seen.rev().try_for_each(visit)
    } else {
        seen.try_for_each(visit)
    }
}

fn faded([r, g, b, a]: [f32; 4], opacity: f32) -> [f32; 4] {
    [r, g, b, a * opacity]
}

#[inline]
fn flipped(quad: Quad<'_>, flips: Flips, is_hexagonal: bool) -> Quad<'_> {
    Quad {
        across: flips.apply(quad.across, is_hexagonal),
        down: flips.apply(quad.down, is_hexagonal),
        ..quad
    }
}
