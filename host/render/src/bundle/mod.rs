//! The frame bundle: a picture with all its buffers, as a file that can be asked about.

mod query;

use serde::{Deserialize, Serialize};
use vitrine_assets::Image;
use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Camera, Projection};

pub use query::{Coverage, Pixel};

use crate::{Mode, Picture, Renderer, View};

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
}

fn checksum(kind: &[u8; 4], payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(kind);
    hasher.update(payload);
    hasher.finalize()
}
