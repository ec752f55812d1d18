//! What a bundle can be asked.

use serde::Serialize;
use vitrine_format::Color;

use super::{Bundle, BundleEntity, BundleError};
use crate::View;
use crate::vector::normalize;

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

impl Bundle {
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
            color: Color { r, g, b, a }.to_string(),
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
