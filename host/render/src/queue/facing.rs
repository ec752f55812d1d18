//! Quads that face the eye: billboards, impostors, text and lines.

use std::collections::HashMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use vitrine_assets::{Alpha, Filter, GlyphAtlas, Material, Mesh, Shading, Texture};

use super::lettering::{LabelText, Lettering};
use super::{Placed, Queue};
use crate::vector::{Affine, Vec3, along, axes, cross, largest_scale, normalize, sub, transform};
use crate::{Frame, Instance, View, impostor};

const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

/// How billboards look. The default is white, unlit and blended.
#[derive(Clone, Copy, Default)]
pub struct Look<'a> {
    /// What they show.
    pub texture: Option<&'a Arc<Texture>>,
    /// Whether the texture is filtered bilinearly.
    pub smooth: bool,
    /// Whether they are lit as a PBR surface.
    pub lit: bool,
    /// Whether alpha under a half is dropped and the rest opaque, so that they cast shadows.
    pub cutout: bool,
    /// Whether they neither test nor write depth.
    pub on_top: bool,
}

/// A quad that faces the eye.
#[derive(Clone, Copy, Debug)]
pub struct Billboard {
    /// Where it is.
    pub position: Vec3,
    /// Its width and height.
    pub size: [f32; 2],
    /// Shifts it in its plane by this share of its size, so (0, 0.5) stands it on its position.
    pub offset: [f32; 2],
    /// Whether it turns only about y. Otherwise it is parallel to the screen.
    pub upright: bool,
    /// Multiplies its texels.
    pub tint: [f32; 4],
    /// The x, y, width and height of what it shows, as shares of the texture.
    pub region: [f32; 4],
    /// Lower layers are drawn first.
    pub layer: i32,
}

/// Text in the world, parallel to the screen.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// What it says.
    pub text: LabelText<'a>,
    /// Its middle lies over this point, and its baseline half an ascent below.
    pub position: Vec3,
    /// World units for each font pixel.
    pub scale: f32,
    /// Its colour.
    pub color: [f32; 4],
    /// Whether it is drawn over whatever is nearer.
    pub on_top: bool,
    /// Lower layers are drawn first.
    pub layer: i32,
}

/// What the quads are made of.
pub struct Quads {
    mesh: Arc<Mesh>,
    line: Arc<Material>,
    /// By texture and flags, each with whether this frame has used it.
    materials: HashMap<(usize, [bool; 4]), (Arc<Material>, bool)>,
    lettering: Lettering,
    /// They get their materials last, since a page that is held is copied for each new glyph.
    pub glyphs: Vec<(usize, bool, Billboard)>,
}

impl Default for Quads {
    fn default() -> Self {
        let on_top = Look {
            on_top: true,
            ..Look::default()
        };
        Self {
            mesh: Arc::new(Mesh::quad()),
            line: Arc::new(Material {
                fogged: false,
                ..on_top.material()
            }),
            materials: HashMap::new(),
            lettering: Lettering::default(),
            glyphs: Vec::new(),
        }
    }
}

impl Look<'_> {
    fn material(&self) -> Material {
        Material {
            texture: self.texture.cloned(),
            filter: [Filter::Nearest, Filter::Bilinear][usize::from(self.smooth)],
            shading: [Shading::Unlit, Shading::Pbr][usize::from(self.lit)],
            alpha: [Alpha::Blend, Alpha::Cutout(0.5)][usize::from(self.cutout)],
            two_sided: true,
            on_top: self.on_top,
            ..Material::default()
        }
    }
}

impl Quads {
    pub fn begin(&mut self) {
        self.materials.retain(|_, (_, used)| std::mem::take(used));
        self.glyphs.clear();
        self.lettering.begin();
    }

    fn material(&mut self, look: &Look) -> Arc<Material> {
        let texture = look.texture.map_or(0, |shown| Arc::as_ptr(shown).addr());
        let key = (texture, [look.smooth, look.lit, look.cutout, look.on_top]);
        let make = || (Arc::new(look.material()), true);
        let (material, used) = self.materials.entry(key).or_insert_with(make);
        *used = true;
        material.clone()
    }
}

fn from_columns([x, y, z, center]: [Vec3; 4]) -> Affine {
    [0, 1, 2].map(|row| [x[row], y[row], z[row], center[row]])
}

impl Billboard {
    fn instance(&self, view: &View) -> Instance {
        let [mut right, mut up, mut back] = view.to_eye.each_ref().map(axes);
        if self.upright {
            let [x, _, z] = match view.is_orthographic() {
                true => back,
                false => sub(view.camera.position, self.position),
            };
            back = Some(normalize([x, 0.0, z]))
                .filter(|level| *level != [0.0; 3])
                .unwrap_or([0.0, 0.0, 1.0]);
            up = [0.0, 1.0, 0.0];
            right = cross(up, back);
        }
        let right = right.map(|value| value * self.size[0]);
        let up = up.map(|value| value * self.size[1]);
        let center = along(
            along(self.position, right, self.offset[0]),
            up,
            self.offset[1],
        );
        // Never the largest scale, which sets the radius for culling.
        let depth = self.size[0].abs().min(self.size[1].abs());
        let [u, v, width, height] = self.region;
        Instance {
            matrix: from_columns([right, up, back.map(|value| value * depth), center]),
            tint: self.tint,
            uv: [width, height, u, v],
            id: 0,
        }
    }
}

impl Queue {
    /// Adds a billboard.
    pub fn add_billboard(&mut self, view: &View, look: &Look, billboard: &Billboard) {
        let (mesh, material) = (self.quads.mesh.clone(), self.quads.material(look));
        let instance = billboard.instance(view);
        self.add_mesh(view, (&mesh, &material), billboard.layer, instance);
    }

    /// Adds the one of an `atlas`'s `views` that shows the placed model best.
    pub fn add_impostor(&mut self, view: &View, placed: &Placed, atlas: &Arc<Texture>, views: u32) {
        let (center, radius) = impostor::sphere(&placed.model.bounds);
        let (matrix, views) = (&placed.matrix, views.max(1));
        let [x, _, z] = sub(view.camera.position, matrix.map(|row| row[3]));
        let turn = libm::atan2f(x, z) - libm::atan2f(matrix[0][2], matrix[2][2]);
        let index = libm::roundf(turn * views as f32 / TAU) as i64;
        let (index, columns) = (
            index.rem_euclid(views.into()) as u32,
            impostor::columns(views),
        );
        let size = [columns, views.div_ceil(columns)].map(|cells| 1.0 / cells as f32);
        let [u, v] = [index % columns, index / columns].map(|cell| cell as f32);
        let look = Look {
            texture: Some(atlas),
            cutout: true,
            ..Look::default()
        };
        let billboard = Billboard {
            position: transform(matrix, center),
            size: [2.02 * radius * largest_scale(matrix); 2],
            offset: [0.0; 2],
            upright: true,
            tint: placed.tint,
            region: [u * size[0], v * size[1], size[0], size[1]],
            layer: placed.layer,
        };
        self.add_billboard(view, &look, &billboard);
    }

    /// Adds text. `count` is told the work of each glyph before it is drawn, and can stop it.
    pub fn add_label<E>(
        &mut self,
        frame: &Frame,
        label: &Label,
        mut count: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        // Glyphs have no mip levels, so distant text is rasterised smaller instead.
        let view = &frame.view;
        let mut size = label.text.size();
        let mut scale = label.scale;
        let w = transform(&view.to_clip, label.position)[3];
        let pixels_per_unit = view.projection[1][1] * frame.height as f32 / (2.0 * w);
        while label.text.is_scalable() && size >= 12.0 && scale * pixels_per_unit <= 0.75 {
            (size, scale) = (size * 0.75, scale / 0.75);
        }
        let middle = label.text.middle(size);
        let Quads {
            lettering, glyphs, ..
        } = &mut self.quads;
        lettering.place(label.text, size, |glyph| {
            let [left, top, width, height] = glyph.target.map(|value| value as f32);
            let billboard = Billboard {
                position: label.position,
                size: [width * scale, height * scale],
                offset: [
                    (left - middle[0]) / width + 0.5,
                    (middle[1] - top) / height - 0.5,
                ],
                upright: false,
                tint: label.color,
                region: (glyph.source).map(|value| value as f32 / GlyphAtlas::PAGE_SIDE as f32),
                layer: label.layer,
            };
            count(glyph.work)?;
            glyphs.push((glyph.page, label.on_top, billboard));
            Ok(())
        })
    }

    pub(super) fn place_glyphs(&mut self, view: &View) {
        let glyphs = std::mem::take(&mut self.quads.glyphs);
        for &(page, on_top, billboard) in &glyphs {
            let page = self.quads.lettering.atlas.page(page).clone();
            let look = Look {
                texture: Some(&page),
                smooth: true,
                on_top,
                ..Look::default()
            };
            self.add_billboard(view, &look, &billboard);
        }
        self.quads.glyphs = glyphs;
    }

    /// Adds a line one pixel wide, over the scene and free of light and fog.
    pub fn add_line(&mut self, frame: &Frame, ends: [Vec3; 2], color: [f32; 4]) {
        let (view, size) = (&frame.view, [frame.width as f32, frame.height as f32]);
        let Some([from, to]) = view.project_segment(ends) else {
            return;
        };
        let [x, y, _] = normalize([
            (to[0] - from[0]) * size[0],
            (to[1] - from[1]) * size[1],
            0.0,
        ]);
        let distance = match view.is_orthographic() {
            true => (view.camera.near + view.camera.far) / 2.0,
            false => (view.camera.near * view.camera.far).sqrt(),
        };
        let [start, end, aside] = [from, to, [from[0] + y / size[0], from[1] - x / size[1]]]
            .map(|share| view.point_at(share, distance));
        let (length, width) = (sub(end, start), sub(aside, start));
        let depth = axes(&view.to_eye[2]).map(|value| value * crate::vector::length(width));
        let instance = Instance {
            matrix: from_columns([length, width, depth, along(start, length, 0.5)]),
            tint: color,
            ..Instance::PLAIN
        };
        let (mesh, material) = (self.quads.mesh.clone(), self.quads.line.clone());
        self.add_mesh(view, (&mesh, &material), i32::MAX, instance);
    }
}

impl Default for Billboard {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            size: [1.0; 2],
            offset: [0.0; 2],
            upright: false,
            tint: [1.0; 4],
            region: WHOLE,
            layer: 0,
        }
    }
}
