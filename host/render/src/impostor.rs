//! Bakes the views of a model that stand in for it far away.

use std::array::from_fn;
use std::f64::consts::TAU;
use std::sync::Arc;

use vitrine_assets::{Image, Material, Model};
use vitrine_format::{Aabb, Camera, ColorSpace, Projection};

use crate::vector::{Vec3, dot, length, sub};
use crate::{
    Frame, Instance, Lighting, Mode, Picture, RenderError, RenderLimits, Renderer, Sky, Stats,
};

/// How a model is baked.
#[derive(Clone, Copy, Debug)]
pub struct Bake {
    /// How many views go round it; at least 1.
    pub views: u32,
    /// The side of each view in pixels.
    pub pixels: u32,
    /// How far its top is tipped toward the camera, in radians.
    pub pitch: f32,
    /// The light, fixed to the camera, which looks along −z.
    pub lighting: Lighting,
    /// The sky that lights it. It is not drawn.
    pub sky: Option<Sky>,
    /// The colour space of the scenes that will show it.
    pub color_space: ColorSpace,
}

/// The centre of a box, and half its diagonal.
#[inline]
pub fn sphere(bounds: &Aabb) -> (Vec3, f32) {
    let center = from_fn(|axis| bounds.min[axis] * 0.5 + bounds.max[axis] * 0.5);
    (center, length(sub(bounds.max, center)))
}

pub fn columns(views: u32) -> u32 {
    (views.max(1) - 1).isqrt() + 1
}

impl Bake {
    /// The atlas's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        let columns = columns(self.views);
        [columns, self.views.div_ceil(columns)].map(|cells| cells.saturating_mul(self.pixels))
    }

    /// Renders the atlas, on the caller's thread. `material` is for the parts that have none.
    /// `count` is told each view's work once it is done.
    ///
    /// # Errors
    /// If a view passes a limit, or `count` stops the bake.
    pub fn render<E: From<RenderError>>(
        &self,
        (model, material): (&Model, Option<&Arc<Material>>),
        limits: &RenderLimits,
        mut count: impl FnMut(&Stats) -> Result<(), E>,
    ) -> Result<Image, E> {
        let [width, height] = self.size();
        if !(1..=Renderer::MAX_SIDE).contains(&width) || height == 0 {
            return Err(RenderError::Size(width, height).into());
        }
        let (center, radius) = sphere(&model.bounds);
        let mut frame = self.frame(radius);
        let plain = Arc::default();
        for part in &model.parts {
            let material = part.material.as_ref().or(material).unwrap_or(&plain);
            frame.add(&part.mesh, material, [Instance::PLAIN]);
        }
        let (mut renderer, mut picture) = (Renderer::new(1), Picture::new(false));
        let mut pixels = vec![0; width as usize * height as usize];
        let (side, columns) = (self.pixels as usize, columns(self.views) as usize);
        for view in 0..self.views as usize {
            let matrix = self
                .turn(view)
                .map(|[x, y, z]| [x, y, z, -dot([x, y, z], center)]);
            for instance in &mut frame.instances {
                instance.matrix = matrix;
            }
            renderer.render(&frame, Mode::Color, limits, &mut picture)?;
            count(&picture.stats)?;
            let corner = (view / columns * width as usize + view % columns) * side;
            let rows = pixels[corner..].chunks_mut(width as usize);
            for (row, drawn) in rows.zip(picture.image.pixels.chunks(side)) {
                for (texel, &pixel) in row.iter_mut().zip(drawn) {
                    *texel = if pixel >> 24 == 0 {
                        0
                    } else {
                        pixel | 0xff << 24
                    };
                }
            }
        }
        Ok(Image {
            width,
            height,
            pixels,
        })
    }

    fn frame(&self, radius: f32) -> Frame {
        let camera = Camera {
            projection: Projection::Orthographic {
                size: 2.02 * radius,
            },
            near: 6.0 * radius,
            far: 10.0 * radius,
            position: [0.0, 0.0, 8.0 * radius],
            look_at: [0.0; 3],
        };
        let mut frame = Frame::new(self.pixels, self.pixels, camera);
        (frame.color_space, frame.lighting) = (self.color_space, self.lighting);
        frame.background = [0.0; 4];
        frame.effects.sky = self.sky.map(|sky| Sky {
            backdrop: false,
            aerial: false,
            ..sky
        });
        frame
    }

    /// By rows: about y, and then about x.
    fn turn(&self, view: usize) -> [Vec3; 3] {
        let (sin, cos) = libm::sincos(-TAU * view as f64 / f64::from(self.views));
        let (tip, level) = libm::sincos(self.pitch.into());
        [
            [cos, 0.0, sin],
            [tip * sin, level, -tip * cos],
            [-level * sin, tip, level * cos],
        ]
        .map(|row| row.map(|value| value as f32))
    }
}
