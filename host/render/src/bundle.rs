//! The frame bundle: a picture with all its buffers, as a file that can be asked about.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vitrine_assets::Image;
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Camera, Projection};

use crate::vector::normalize;
use crate::{Footprint, Mode, Picture, Renderer, View};

const MAGIC: &[u8; 4] = b"VFR1";

/// A camera as reports give it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraInfo {
    /// The preset or entity.
    pub name: String,
    /// Whether it is orthographic.
    pub ortho: bool,
    /// If it is not, its vertical field of view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fov_deg: Option<f32>,
    /// If it is, the height that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f32>,
    /// The least distance drawn.
    pub near: f32,
    /// The greatest.
    pub far: f32,
    /// The eye.
    pub position: [f32; 3],
    /// What it looks at.
    pub target: [f32; 3],
}

/// JSON has no way to write a number that is not finite.
fn finite(value: f32) -> f32 {
    if value.is_finite() { value } else { 0.0 }
}

impl CameraInfo {
    /// Describes a camera.
    pub fn new(name: &str, camera: &Camera) -> Self {
        let (fov_deg, size) = match camera.projection {
            Projection::Perspective { fov_deg } => (Some(finite(fov_deg)), None),
            Projection::Orthographic { size } => (None, Some(finite(size))),
        };
        let (near, far) = (finite(camera.near), finite(camera.far));
        let (position, target) = (camera.position.map(finite), camera.look_at.map(finite));
        Self {
            name: name.into(),
            ortho: size.is_some(),
            fov_deg,
            size,
            near,
            far,
            position,
            target,
        }
    }

    fn camera(&self) -> Camera {
        let projection = match self.ortho {
            true => Projection::Orthographic {
                size: self.size.unwrap_or(0.0),
            },
            false => Projection::Perspective {
                fov_deg: self.fov_deg.unwrap_or(0.0),
            },
        };
        Camera {
            projection,
            near: self.near,
            far: self.far,
            position: self.position,
            look_at: self.target,
        }
    }
}

/// An entity with a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BundleEntity {
    /// Its id.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its kind.
    #[serde(default)]
    pub kind: String,
    /// Its pixels if it were drawn alone.
    pub projected: u64,
    /// Their bounds, or zeros.
    pub bbox: [u32; 4],
}

/// What a bundle's picture is of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BundleHeader {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The scene.
    #[serde(default)]
    pub scene: String,
    /// The tick.
    pub tick: u64,
    /// The run's seed.
    pub seed: u64,
    /// What the colours show.
    pub mode: Mode,
    /// The camera.
    pub camera: CameraInfo,
    /// The view matrix, column by column.
    pub view: [f32; 16],
    /// The projection matrix, likewise.
    pub proj: [f32; 16],
    /// Every live entity with a model.
    pub entities: Vec<BundleEntity>,
}

impl BundleHeader {
    /// The view and projection matrices as a header holds them.
    pub fn matrices(view: &View) -> [[f32; 16]; 2] {
        let [right, up, back] = view.to_eye;
        [[right, up, back, [0.0, 0.0, 0.0, 1.0]], view.projection]
            .map(|rows| std::array::from_fn(|index| finite(rows[index % 4][index / 4])))
    }
}

/// A detailed picture with its header.
pub struct Bundle {
    /// What it is of.
    pub header: BundleHeader,
    /// Its buffers; `normals` may be empty.
    pub picture: Picture,
}

/// Why a bundle cannot be read or asked.
#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    /// The bytes are something else.
    #[error("this is not a frame bundle; make one with `vitrine render --bundle`")]
    NotABundle,
    /// The file is not whole.
    #[error("the frame bundle is damaged: {0}")]
    Damaged(#[from] Malformed),
    /// The pixel is not in the frame.
    #[error("the pixel {x},{y} is outside the frame of {width} by {height}")]
    Outside {
        /// From the left.
        x: i64,
        /// From the top.
        y: i64,
        /// The frame's width.
        width: u32,
        /// Its height.
        height: u32,
    },
}

/// An entity, as an answer names it.
#[derive(Debug, Serialize)]
struct Named<'a> {
    id: u32,
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    kind: &'a str,
}

/// What is at one pixel. It is made to be serialised.
#[derive(Debug, Serialize)]
pub struct Pixel<'a> {
    x: u32,
    y: u32,
    entity: Option<Named<'a>>,
    color: String,
    depth: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<[f32; 3]>,
}

/// How much of the frame each entity takes. It is made to be serialised.
#[derive(Debug, Serialize)]
pub struct Coverage<'a> {
    width: u32,
    height: u32,
    background_pixels: u64,
    entities: Vec<Covered<'a>>,
}

#[derive(Debug, Serialize)]
struct Covered<'a> {
    #[serde(flatten)]
    entity: Named<'a>,
    pixels: u64,
    bbox: Option<[u32; 4]>,
    projected: u64,
    occlusion_ratio: f64,
    screen_fraction: f64,
}

impl Picture {
    /// The pixels that each entity shows in a detailed picture, by id; 0 stands for the rest.
    pub fn seen(&self) -> BTreeMap<u32, Footprint> {
        let mut seen = BTreeMap::<u32, Footprint>::new();
        for (y, row) in (0..).zip(self.ids.chunks(self.image.width.max(1) as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let bbox = [x, y, x + run.len() as u32, y + 1];
                seen.entry(run[0]).or_default().merge(Footprint {
                    pixels: run.len() as u64,
                    bbox,
                });
                x = bbox[2];
            }
        }
        seen
    }
}

impl Bundle {
    /// The bundle as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(MAGIC.to_vec());
        let mut chunk = |kind: &[u8; 4], payload: &[u8]| {
            out.0.extend(kind);
            out.bytes(payload);
            out.u32(checksum(kind, payload));
        };
        let mut header = self.header.clone();
        header.camera.fov_deg.get_or_insert(0.0);
        header.camera.size.get_or_insert(0.0);
        chunk(b"FRAM", &serde_json::to_vec(&header).unwrap_or_default());
        let words = |words: &[u32]| {
            words
                .iter()
                .flat_map(|word| word.to_le_bytes())
                .collect::<Vec<u8>>()
        };
        chunk(b"COLR", &words(&self.picture.image.pixels));
        chunk(
            b"DPTH",
            &self
                .picture
                .depth
                .iter()
                .flat_map(|depth| depth.to_le_bytes())
                .collect::<Vec<u8>>(),
        );
        chunk(b"IDBF", &words(&self.picture.ids));
        if !self.picture.normals.is_empty() {
            chunk(b"NRML", &words(&self.picture.normals));
        }
        out.0
    }

    /// Reads a bundle file. Chunks of unknown types are skipped.
    ///
    /// # Errors
    /// If it is no bundle, or not whole.
    pub fn from_bytes(file: &[u8]) -> Result<Self, BundleError> {
        let mut from = Reader(file.strip_prefix(MAGIC).ok_or(BundleError::NotABundle)?);
        let mut chunks = [b"FRAM", b"COLR", b"DPTH", b"IDBF", b"NRML"].map(|kind| (kind, &[][..]));
        while !from.0.is_empty() {
            let (kind, payload) = (from.array()?, from.bytes()?);
            Malformed::unless(
                from.u32()? == checksum(kind, payload),
                "a chunk's checksum is wrong",
            )?;
            chunks
                .iter_mut()
                .filter(|known| known.0 == kind)
                .for_each(|known| known.1 = payload);
        }
        let [header, colors, depth, ids, normals] = chunks.map(|(_, payload)| payload);
        let header: BundleHeader = serde_json::from_slice(header).map_err(|error| {
            Malformed(format!(
                "its header is missing or malformed at column {}",
                error.column()
            ))
        })?;
        let (width, height) = (header.width, header.height);
        let in_range = [width, height]
            .iter()
            .all(|side| (1..=Renderer::MAX_SIDE).contains(side));
        Malformed::unless(in_range, "its width or height is out of range")?;
        let words = |bytes: &[u8]| -> Result<Vec<u32>, Malformed> {
            let fits = bytes.len() == 4 * width as usize * height as usize;
            Malformed::unless(fits, "a buffer is missing or has the wrong size")?;
            Ok(bytes
                .as_chunks()
                .0
                .iter()
                .map(|&word| u32::from_le_bytes(word))
                .collect())
        };
        let picture = Picture {
            image: Image {
                width,
                height,
                pixels: words(colors)?,
            },
            depth: words(depth)?.into_iter().map(f32::from_bits).collect(),
            ids: words(ids)?,
            normals: if normals.is_empty() {
                Vec::new()
            } else {
                words(normals)?
            },
            ..Picture::new(true)
        };
        Ok(Self { header, picture })
    }

    /// What is at a pixel.
    ///
    /// # Errors
    /// If it lies outside the frame.
    pub fn pixel(&self, x: i64, y: i64) -> Result<Pixel<'_>, BundleError> {
        let (width, height) = (self.header.width, self.header.height);
        if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
            return Err(BundleError::Outside {
                x,
                y,
                width,
                height,
            });
        }
        let (x, y) = (x as u32, y as u32);
        let at = (y * width + x) as usize;
        let (id, depth) = (
            self.picture.ids[at],
            Some(self.picture.depth[at]).filter(|&depth| depth < 1.0),
        );
        let known = self
            .header
            .entities
            .iter()
            .find(|entity| entity.id == id)
            .map(BundleEntity::named);
        let view = View::new(self.header.camera.camera(), width as f32 / height as f32);
        let center = [
            (x as f32 + 0.5) / width as f32,
            (y as f32 + 0.5) / height as f32,
        ];
        let [a, r, g, b] = self.picture.image.pixels[at].to_be_bytes();
        let normal = self
            .picture
            .normals
            .get(at)
            .filter(|&&packed| packed != 0)
            .map(|packed| {
                let [_, bytes @ ..] = packed.to_be_bytes();
                normalize(bytes.map(|byte| f32::from(byte) / 127.5 - 1.0))
            });
        Ok(Pixel {
            x,
            y,
            entity: (id != 0).then(|| {
                known.unwrap_or(Named {
                    id,
                    name: "",
                    kind: "",
                })
            }),
            color: format!("#{r:02x}{g:02x}{b:02x}")
                + &if a == 255 {
                    String::new()
                } else {
                    format!("{a:02x}")
                },
            depth,
            distance: depth.map(|depth| view.linear_depth(depth)),
            world: depth.map(|depth| view.unproject(center, depth)),
            normal,
        })
    }

    /// How much of the frame each entity takes.
    pub fn coverage(&self) -> Coverage<'_> {
        let (width, height, seen) = (self.header.width, self.header.height, self.picture.seen());
        let ratio = |part: u64, whole: u64| {
            if whole == 0 {
                0.0
            } else {
                (part as f64 / whole as f64 * 1e4).round() / 1e4
            }
        };
        let entities = self.header.entities.iter().map(|entity| {
            let shown = seen.get(&entity.id);
            let pixels = shown.map_or(0, |shown| shown.pixels);
            Covered {
                entity: entity.named(),
                pixels,
                bbox: shown.map(|shown| shown.bbox),
                projected: entity.projected,
                occlusion_ratio: ratio(pixels, entity.projected),
                screen_fraction: ratio(pixels, u64::from(width) * u64::from(height)),
            }
        });
        Coverage {
            width,
            height,
            background_pixels: seen.get(&0).map_or(0, |rest| rest.pixels),
            entities: entities.collect(),
        }
    }
}

impl BundleEntity {
    fn named(&self) -> Named<'_> {
        Named {
            id: self.id,
            name: &self.name,
            kind: &self.kind,
        }
    }
}

fn checksum(kind: &[u8; 4], payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(kind);
    hasher.update(payload);
    hasher.finalize()
}
