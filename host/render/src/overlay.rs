//! 2D drawing in pixels from the top left, gathered as one mesh.

use std::ops::Range;
use std::sync::Arc;

use vitrine_assets::text::{Layout, Typesetter};
use vitrine_assets::{
    Alpha, Filter, Font, GlyphAtlas, Material, Mesh, Paint, PlacedGlyph, Shading, Texture,
};
use vitrine_format::Aabb;

use crate::View;
use crate::vector::Vec3;

/// x, y, width and height.
pub type Rect = [f32; 4];

/// Triangles of the overlay that share a material.
#[derive(Clone)]
pub struct OverlayBatch {
    /// Unlit, blended and two-sided.
    pub material: Material,
    /// Which of the mesh's triangles.
    pub triangles: Range<usize>,
    /// The page of the glyph atlas that becomes its texture when the overlay is finished.
    page: Option<usize>,
}

/// What a quad shows.
#[derive(Clone, Copy)]
enum Fill<'a> {
    Solid,
    Image(&'a Arc<Texture>, Filter),
    Glyphs(usize),
}

/// Shapes, images and text, blended in order over the finished scene. Colours are as a screen
/// shows them, whatever the scene's colour space.
#[derive(Clone)]
pub struct Overlay {
    /// Lays out the frame's shaped text, and keeps it for the next.
    pub typesetter: Typesetter,
    mesh: Mesh,
    batches: Vec<OverlayBatch>,
    atlas: GlyphAtlas,
    glyphs: Vec<PlacedGlyph>,
}

impl Default for Overlay {
    fn default() -> Self {
        let mesh = Mesh {
            positions: Vec::new(),
            normals: Vec::new(),
            uvs: Vec::new(),
            second_uvs: Vec::new(),
            colors: Vec::new(),
            indices: Vec::new(),
            tree: Default::default(),
            bounds: Aabb {
                min: [0.0; 3],
                max: [0.0; 3],
            },
        };
        Self {
            typesetter: Typesetter::default(),
            mesh,
            batches: Vec::new(),
            atlas: GlyphAtlas::default(),
            glyphs: Vec::new(),
        }
    }
}

fn corners([x, y, width, height]: Rect) -> [[f32; 2]; 4] {
    [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
    ]
}

fn uv_of(texture: &Texture, texels: Rect) -> Rect {
    let size = texture
        .levels
        .first()
        .map_or([1; 2], |image| [image.width, image.height]);
    std::array::from_fn(|index| texels[index] / size[index % 2] as f32)
}

impl Overlay {
    /// All its triangles.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The range of UVs of the quad that has this vertex, in the form of [`Instance::uv`](crate::Instance::uv).
    #[inline]
    pub fn cell_at(&self, vertex: usize) -> [f32; 4] {
        let first = vertex / 4 * 4;
        let ([left, top], [right, bottom]) = (self.mesh.uvs[first], self.mesh.uvs[first + 2]);
        [right - left, bottom - top, left, top]
    }

    /// Its draws, in order.
    pub fn batches(&self) -> &[OverlayBatch] {
        &self.batches
    }

    /// No less than the memory of its quads and batches.
    #[inline]
    pub fn held_bytes(&self) -> u64 {
        const VERTEX_BYTES: usize = 80;
        const BATCH_BYTES: usize = 192;
        (self.mesh.positions.len() * VERTEX_BYTES + self.batches.len() * BATCH_BYTES) as u64
    }

    /// Empties it, keeping its buffers.
    pub fn clear(&mut self) {
        let Mesh {
            positions,
            normals,
            uvs,
            colors,
            indices,
            ..
        } = &mut self.mesh;
        positions.clear();
        normals.clear();
        uvs.clear();
        colors.clear();
        indices.clear();
        self.batches.clear();
        self.atlas.trim();
        self.typesetter.trim();
    }

    /// Gives text its textures; call it before rendering. Holding them any sooner would make each
    /// new glyph copy its page.
    pub fn finish(&mut self) {
        for batch in &mut self.batches {
            if let Some(page) = batch.page {
                batch.material.texture = Some(self.atlas.page(page).clone());
            }
        }
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: [f32; 4]) {
        self.quad(Fill::Solid, corners(rect), [0.0; 4], color);
    }

    /// Draws a line with square ends.
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], thickness: f32, color: [f32; 4]) {
        let (across, down) = (to[0] - from[0], to[1] - from[1]);
        let length = (across * across + down * down).sqrt();
        let half = thickness / 2.0;
        let (x, y) = if length > 0.0 {
            (across / length * half, down / length * half)
        } else {
            (half, 0.0)
        };
        let points = [
            [from[0] - x + y, from[1] - y - x],
            [to[0] + x + y, to[1] + y - x],
            [to[0] + x - y, to[1] + y + x],
            [from[0] - x - y, from[1] - y + x],
        ];
        self.quad(Fill::Solid, points, [0.0; 4], color);
    }

    /// Draws the part of a line in the world that `view` shows, one pixel wide, in a frame of `size`.
    pub fn world_line(&mut self, view: &View, size: [u32; 2], ends: [Vec3; 2], color: [f32; 4]) {
        if let Some(ends) = view.project_segment(ends) {
            let [from, to] = ends.map(|[x, y]| [x * size[0] as f32, y * size[1] as f32]);
            self.line(from, to, 1.0, color);
        }
    }

    /// Stretches the texels of `source` over `target`.
    pub fn image(
        &mut self,
        (texture, filter): (&Arc<Texture>, Filter),
        source: Rect,
        target: Rect,
        tint: [f32; 4],
    ) {
        self.quad(
            Fill::Image(texture, filter),
            corners(target),
            uv_of(texture, source),
            tint,
        );
    }

    /// As [`image`](Self::image), but the margins (left, top, right, bottom, in texels) keep their
    /// size, times `scale`. They shrink if the target is too small for them.
    pub fn nine_slice(
        &mut self,
        image: (&Arc<Texture>, Filter),
        [source, target]: [Rect; 2],
        (margins, scale): ([f32; 4], f32),
        tint: [f32; 4],
    ) {
        let cuts = |rect: Rect, axis: usize, scale: f32| {
            let (start, size) = (rect[axis], rect[axis + 2]);
            let scale = scale.min(size / (margins[axis] + margins[axis + 2]));
            [
                start,
                start + margins[axis] * scale,
                start + size - margins[axis + 2] * scale,
                start + size,
            ]
        };
        let cell = |rect: Rect, scale: f32, column: usize, row: usize| {
            let (x, y) = (cuts(rect, 0, scale), cuts(rect, 1, scale));
            [
                x[column],
                y[row],
                x[column + 1] - x[column],
                y[row + 1] - y[row],
            ]
        };
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            self.image(
                image,
                cell(source, 1.0, column, row),
                cell(target, scale, column, row),
                tint,
            );
        }
    }

    /// Draws plain text with its top left at `at`, rounded to a pixel. `count` is told the work of each
    /// glyph before it is drawn, and can stop the drawing.
    pub fn text<E>(
        &mut self,
        (font, size): (&Arc<Font>, f32),
        (text, at): (&str, [f32; 2]),
        color: [f32; 4],
        mut count: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.glyphs.clear();
        self.atlas.lay_out(font, text, size, |glyph| {
            self.glyphs.push(glyph);
            count(glyph.work)
        })?;
        self.add_glyphs(at, color);
        Ok(())
    }

    /// As [`text`](Self::text), for shaped text with its anchor at `at`.
    pub fn shaped_text<E>(
        &mut self,
        layout: &Layout,
        at: [f32; 2],
        color: [f32; 4],
        mut count: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.glyphs.clear();
        self.atlas.place(layout, 1.0, |glyph| {
            self.glyphs.push(glyph);
            count(glyph.work)
        })?;
        self.add_glyphs(at, color);
        Ok(())
    }

    fn add_glyphs(&mut self, at: [f32; 2], color: [f32; 4]) {
        let [x, y] = at.map(|value| (value + 0.5).floor());
        let glyphs = std::mem::take(&mut self.glyphs);
        for glyph in &glyphs {
            let [left, top, width, height] = glyph.target.map(|value| value as f32);
            let uv = uv_of(
                self.atlas.page(glyph.page),
                glyph.source.map(|value| value as f32),
            );
            self.quad(
                Fill::Glyphs(glyph.page),
                corners([x + left, y + top, width, height]),
                uv,
                color,
            );
        }
        self.glyphs = glyphs;
    }

    fn quad(&mut self, fill: Fill, points: [[f32; 2]; 4], uv: Rect, color: [f32; 4]) {
        let mesh = &mut self.mesh;
        let (first, triangle) = (mesh.positions.len() as u32, mesh.indices.len() / 3);
        mesh.positions.extend(points.map(|[x, y]| [x, y, 0.0]));
        mesh.normals.extend([[0.0, 0.0, 1.0]; 4]);
        mesh.uvs.extend(corners(uv));
        mesh.colors.extend([Paint::as_given(color); 4]);
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));

        let (texture, filter, page) = match fill {
            Fill::Solid => (None, Filter::Nearest, None),
            Fill::Image(texture, filter) => (Some(texture), filter, None),
            Fill::Glyphs(page) => (None, Filter::Nearest, Some(page)),
        };
        let fits = |batch: &OverlayBatch| {
            let same_texture =
                batch.material.texture.as_ref().map(Arc::as_ptr) == texture.map(Arc::as_ptr);
            same_texture && (batch.material.filter, batch.page) == (filter, page)
        };
        match self.batches.last_mut().filter(|batch| fits(batch)) {
            Some(batch) => batch.triangles.end += 2,
            None => {
                let (texture, shading, alpha) = (texture.cloned(), Shading::Unlit, Alpha::Blend);
                let material = Material {
                    texture,
                    filter,
                    shading,
                    alpha,
                    two_sided: true,
                    ..Material::default()
                };
                self.batches.push(OverlayBatch {
                    material,
                    triangles: triangle..triangle + 2,
                    page,
                });
            }
        }
    }
}
