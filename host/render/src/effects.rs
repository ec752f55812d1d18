//! What a scene in linear light can add: a sky, haze, shadows, lamps and post-processing.

use crate::vector::{Vec3, normalize};

/// A frame's effects. They apply only in linear light, and only to the `color` mode.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// Lights PBR surfaces in place of the ambient colour.
    pub sky: Option<Sky>,
    /// Fog by depth and height.
    pub haze: Option<Haze>,
    /// The depth out to which the frame's light casts shadows on PBR surfaces.
    pub shadow_distance: Option<f32>,
    /// Point and spot lights, for PBR surfaces. Those past [`Lamp::MOST`] are ignored.
    pub lamps: Vec<Lamp>,
    /// Bloom, tone mapping and FXAA.
    pub post: Option<Post>,
}

impl Effects {
    /// Turns everything off, keeping the buffers.
    pub fn clear(&mut self) {
        (self.sky, self.haze, self.shadow_distance, self.post) = (None, None, None, None);
        self.lamps.clear();
    }

    /// The lamps that count.
    pub fn lamps(&self) -> &[Lamp] {
        &self.lamps[..self.lamps.len().min(Lamp::MOST)]
    }
}

/// An atmosphere over a planet a hundred times as large, lit by the frame's light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// From the ground to the top of the air.
    pub thickness: f32,
    /// The viewer's height over the ground.
    pub altitude: f32,
    /// The colour straight down.
    pub ground: Vec3,
    /// Whether it is drawn in place of the background.
    pub backdrop: bool,
    /// Whether the air tints what is far away.
    pub aerial: bool,
}

impl Sky {
    /// The altitude as a share of the thickness, kept inside the air.
    pub fn height(&self) -> f32 {
        let height = self.altitude / self.thickness;
        if height > 0.0 { height.min(0.999) } else { 0.0 }
    }
}

/// Fog that thickens with depth and thins with height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Haze {
    /// Its colour.
    pub color: Vec3,
    /// The depth at which its ramp begins.
    pub start: f32,
    /// The depth at which the ramp is complete. There is none unless this is past `start`.
    pub end: f32,
    /// For fog of 1 − exp(−(depth · density)²), where that is more than the ramp.
    pub density: f32,
    /// Above this y it thins.
    pub height: f32,
    /// How quickly it thins: by exp(−(y − height) · falloff).
    pub falloff: f32,
}

impl Haze {
    /// The ramp's rise for each unit of depth.
    pub fn slope(&self) -> f32 {
        match self.end > self.start {
            true => 1.0 / (self.end - self.start),
            false => 0.0,
        }
    }
}

/// A point light or a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// Its colour at a distance of 1.
    pub color: Vec3,
    /// Where its light ends.
    pub range: f32,
    /// The unit vector along a spot light's axis, or zeros.
    pub axis: Vec3,
    /// The cosine from the axis at which its light begins, and 1 over the rise to full light.
    pub cone: [f32; 2],
}

impl Lamp {
    /// The most lamps in a frame.
    pub const MOST: usize = 64;

    /// A lamp that shines in all directions.
    pub fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        Self {
            position,
            color,
            range,
            axis: [0.0; 3],
            cone: [-1.0, 1.0],
        }
    }

    /// The lamp, narrowed to a cone. The angles are full widths in radians, `inner` the smaller.
    pub fn aimed(self, direction: Vec3, inner: f32, outer: f32) -> Self {
        let [inner, outer] = [inner, outer].map(|angle| libm::cos(f64::from(angle) / 2.0));
        Self {
            axis: normalize(direction),
            cone: [outer as f32, (1.0 / (inner - outer).max(1e-6)) as f32],
            ..self
        }
    }
}

/// From the scene's light to the screen's colours. The picture becomes opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    /// Multiplies the scene.
    pub exposure: f32,
    /// How much bloom is added; 0 turns it off.
    pub bloom: f32,
    /// The brightness about which things begin to bloom.
    pub threshold: f32,
    /// 0 is grey.
    pub saturation: f32,
    /// About the middle grey.
    pub contrast: f32,
    /// Whether edges are smoothed.
    pub fxaa: bool,
}

impl Default for Post {
    fn default() -> Self {
        Self {
            exposure: 1.0,
            bloom: 0.25,
            threshold: 1.0,
            saturation: 1.0,
            contrast: 1.0,
            fxaa: true,
        }
    }
}
