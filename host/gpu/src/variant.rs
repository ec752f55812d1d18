//! All that picks a mesh's pipeline.

use vitrine_assets::{Alpha, ColorSpace, Filter, Material, Shading};
use vitrine_render::Frame;

/// What a mesh is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Scene(Features),
    Shadow,
    Overlay,
}

/// What a frame's scene has.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Features {
    linear: bool,
    physical: bool,
    shadows: bool,
    fog: bool,
    haze: bool,
    air: bool,
}

impl Pass {
    pub fn of_scene(frame: &Frame) -> Self {
        let (physical, effects) = (frame.is_physical(), &frame.effects);
        Self::Scene(Features {
            linear: frame.color_space == ColorSpace::Linear,
            physical,
            shadows: physical && effects.shadow_distance.is_some(),
            fog: frame.fog.is_some_and(|fog| fog.end > fog.start),
            haze: physical && effects.haze.is_some(),
            air: physical && effects.sky.is_some_and(|sky| sky.aerial),
        })
    }

    fn features(self) -> Features {
        match self {
            Self::Scene(features) => features,
            Self::Shadow | Self::Overlay => Features::default(),
        }
    }

    pub fn is_linear(self) -> bool {
        self.features().linear
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub pass: Pass,
    shading: Shading,
    textured: bool,
    nearest: bool,
    splatted: bool,
    glowing: bool,
    /// Whether it has a normal, a metallic-roughness and an occlusion map.
    maps: [bool; 3],
    fogged: bool,
    pub cutout: bool,
    pub blended: bool,
    pub added: bool,
    pub two_sided: bool,
    pub on_top: bool,
    pub mirrored: bool,
    /// Whether the mesh has second UVs.
    pub second_uvs: bool,
    /// Whether it is skinned or morphed.
    pub deformed: bool,
}

impl Variant {
    pub fn new(pass: Pass, material: &Material) -> Self {
        let (is_shadow, cutout) = (
            pass == Pass::Shadow,
            matches!(material.alpha, Alpha::Cutout(_)),
        );
        let splatted = material.splat.is_some();
        let is_pbr = material.shading == Shading::Pbr && pass.features().physical;
        let maps = material.maps.get().filter(|_| is_pbr);
        Self {
            pass,
            shading: match material.shading {
                _ if is_shadow => Shading::Unlit,
                Shading::Pbr if !pass.features().physical => Shading::Vertex,
                shading => shading,
            },
            textured: material.texture.is_some() && !splatted && (cutout || !is_shadow),
            nearest: material.texture.is_some() && material.filter == Filter::Nearest,
            splatted: splatted && !is_shadow,
            glowing: material.glow.get().is_some() && !is_shadow,
            maps: maps.map_or([false; 3], |maps| maps.all().map(|map| map.is_some())),
            fogged: material.fogged,
            cutout,
            blended: material.alpha.is_blended(),
            added: material.alpha == Alpha::Add,
            two_sided: material.two_sided || is_shadow,
            on_top: material.on_top,
            mirrored: false,
            second_uvs: false,
            deformed: false,
        }
    }

    /// Whether it matters which side is the front.
    pub fn is_sided(&self) -> bool {
        !self.two_sided || matches!(self.shading, Shading::BlinnPhong | Shading::Pbr)
    }

    /// The values of the shader's overrides.
    pub fn constants(&self) -> [(&'static str, f64); 20] {
        let scene = self.pass.features();
        [
            ("OVERLAY", self.pass == Pass::Overlay),
            ("CASTING", self.pass == Pass::Shadow),
            ("LINEAR", scene.linear),
            ("LIT_AT_VERTICES", self.shading == Shading::Vertex),
            ("GLOSSY", self.shading == Shading::BlinnPhong),
            ("PBR", self.shading == Shading::Pbr),
            ("TEXTURED", self.textured),
            ("SPLATTED", self.splatted),
            ("NEAREST", self.nearest),
            ("GLOWING", self.glowing),
            ("NORMAL_MAPPED", self.maps[0]),
            ("METAL_MAPPED", self.maps[1]),
            ("OCCLUDED", self.maps[2]),
            ("CUTOUT", self.cutout),
            ("BLENDED", self.blended),
            ("ADDED", self.added),
            ("SHADOWED", scene.shadows),
            ("FOGGED", scene.fog && self.fogged),
            ("HAZY", scene.haze && self.fogged),
            ("AERIAL", scene.air && self.fogged),
        ]
        .map(|(name, value)| (name, f64::from(u8::from(value))))
    }
}
