//! What faces the eye: billboards, labels and lines.

use glam::{Vec2, Vec3};

use crate::batch::{self, Batch, Key, Kind};
use crate::tags::draw_marks as tag;
use crate::text_style::{Align, Direction, Style};
use crate::view::Camera;
use crate::{Color, host};

/// A quad that faces the eye.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// let tree = draw::billboard("tree").size(vec2(2.0, 3.0)).offset(vec2(0.0, 0.5));
/// tree.upright().lit().cutout().at(vec3(4.0, 0.0, -9.0)).draw();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Billboard<'a> {
    texture: &'a str,
    position: Vec3,
    size: Vec2,
    offset: Vec2,
    tint: Color,
    region: [f32; 4],
    options: u32,
    layer: i32,
}

/// A texture, or white for an empty name: 1 × 1, parallel to the screen, unlit and blended.
pub fn billboard(texture: &str) -> Billboard<'_> {
    Billboard {
        texture,
        position: Vec3::ZERO,
        size: Vec2::ONE,
        offset: Vec2::ZERO,
        tint: Color::WHITE,
        region: [0.0, 0.0, 1.0, 1.0],
        options: 0,
        layer: 0,
    }
}

impl Billboard<'_> {
    /// Places it.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Sets its width and height.
    pub fn size(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    /// Shifts it in its plane by a share of its size, so (0, 0.5) stands it on its position.
    pub fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Shows only this part of the texture, given as shares of it.
    pub fn region(self, top_left: Vec2, size: Vec2) -> Self {
        Self {
            region: [top_left.x, top_left.y, size.x, size.y],
            ..self
        }
    }

    /// Blends between its texels.
    pub fn smooth(self) -> Self {
        Self {
            options: self.options | 1,
            ..self
        }
    }

    /// Lights it as a PBR surface.
    pub fn lit(self) -> Self {
        Self {
            options: self.options | 2,
            ..self
        }
    }

    /// Drops alpha under a half and makes the rest opaque, so that it casts a shadow.
    pub fn cutout(self) -> Self {
        Self {
            options: self.options | 4,
            ..self
        }
    }

    /// Draws it over whatever is nearer.
    pub fn on_top(self) -> Self {
        Self {
            options: self.options | 8,
            ..self
        }
    }

    /// Turns it only about Y.
    pub fn upright(self) -> Self {
        Self {
            options: self.options | 16,
            ..self
        }
    }

    /// Puts it in a layer. Higher ones are drawn later.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Draws it in this frame.
    pub fn draw(self) {
        let kind = Kind::Billboards {
            options: self.options,
        };
        let key = Key {
            kind,
            names: &[self.texture],
            limits: &[],
            layer: self.layer,
        };
        batch::add(key, |batch| {
            batch.floats(&self.position.to_array());
            batch.floats(&[self.size.x, self.size.y, self.offset.x, self.offset.y]);
            batch.floats(&self.tint.to_array());
            batch.floats(&self.region);
        });
    }
}

/// Text in the world, parallel to the screen and centred on its position.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Label<'a> {
    text: &'a str,
    font: &'a str,
    size: f32,
    scale: f32,
    position: Vec3,
    color: Color,
    on_top: bool,
    layer: i32,
    /// `None` for plain text.
    style: Option<Style>,
}

/// White text in the built-in font, 8 pixels of 0.05 metres high.
pub fn label(text: &str) -> Label<'_> {
    Label {
        text,
        font: "",
        size: 8.0,
        scale: 0.05,
        position: Vec3::ZERO,
        color: Color::WHITE,
        on_top: false,
        layer: 0,
        style: None,
    }
}

impl<'a> Label<'a> {
    /// Places it.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Uses a font from the project's `fonts` folder.
    pub fn font(self, font: &'a str) -> Self {
        Self { font, ..self }
    }

    /// Sets its size in the font's pixels, from 1 to 512.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets how many metres each of those pixels takes.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Colours it.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Draws it over whatever is nearer.
    pub fn on_top(self) -> Self {
        Self {
            on_top: true,
            ..self
        }
    }

    /// Puts it in a layer. Higher ones are drawn later.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Shapes it: joins and orders its letters as their script and font ask. So does each of the
    /// methods for wrapping and aligning.
    pub fn shaped(mut self) -> Self {
        self.style.get_or_insert_default();
        self
    }

    /// Wraps it at a width in the font's pixels.
    pub fn width(mut self, width: f32) -> Self {
        self.style.get_or_insert_default().width = Some(width);
        self
    }

    /// Aligns its lines with each other. Those of a shaped label are otherwise centred.
    pub fn align(mut self, align: Align) -> Self {
        self.style.get_or_insert_default().align = Some(align);
        self
    }

    /// Sets the distance from line to line, in heights of a line.
    pub fn line_spacing(mut self, line_spacing: f32) -> Self {
        self.style.get_or_insert_default().line_spacing = Some(line_spacing);
        self
    }

    /// Sets which way it reads, instead of taking that from each paragraph's first letter.
    pub fn direction(mut self, direction: Direction) -> Self {
        self.style.get_or_insert_default().direction = Some(direction);
        self
    }

    /// Draws it in this frame.
    pub fn draw(self) {
        let tag = self.style.map_or(tag::LABEL, |_| tag::SHAPED_LABEL);
        mark(tag, |batch| {
            batch.string(self.font);
            batch.string(self.text);
            batch.floats(&self.position.to_array());
            batch.floats(&[self.size, self.scale]);
            batch.floats(&self.color.to_array());
            batch.words.extend([self.on_top.into(), self.layer as u32]);
            if let Some(style) = self.style {
                style.write(&mut batch.words);
            }
        });
    }
}

fn mark(tag: u32, write: impl FnOnce(&mut Batch)) {
    batch::add(
        Key {
            kind: Kind::Marks,
            ..Key::default()
        },
        |batch| {
            batch.words.push(tag);
            write(batch);
        },
    );
}

/// Draws a line one pixel wide over the scene, free of light and fog.
pub fn line(from: Vec3, to: Vec3, color: Color) {
    mark(tag::LINE, |batch| {
        batch.floats([from.to_array(), to.to_array()].as_flattened());
        batch.floats(&color.to_array());
    });
}

/// Draws the twelve edges of what a camera sees in a picture whose width over height is `aspect`.
pub fn frustum(camera: Camera, aspect: f32, color: Color) {
    batch::flush();
    host::draw::frustum(camera.into(), aspect, color.into());
}
