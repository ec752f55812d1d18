//! 2D drawing over the scene, from [`Game::draw`](crate::Game::draw), in pixels from the top left.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! hud::rect(Vec2::ZERO, vec2(hud::size().x, 12.0), Color::BLACK.with_alpha(0.5));
//! hud::text("Café 3 €").color(Color::hex(0xffcc00)).draw(vec2(2.0, 2.0));
//! hud::image("panel").nine_slice([4.0; 4], 2.0).draw(vec2(40.0, 80.0), vec2(240.0, 64.0));
//! ```

use std::cell::RefCell;

use glam::{UVec2, Vec2, Vec3};

use crate::tags::draw_overlay as tag;
use crate::{Color, host};

/// The commands that have not gone to the host yet.
#[derive(Default)]
struct Commands {
    words: Vec<u32>,
    strings: String,
}

thread_local! {
    static COMMANDS: RefCell<Commands> = RefCell::default();
}

fn command(tag: u32, strings: &[&str], floats: &[f32], color: Color) {
    COMMANDS.with_borrow_mut(|commands| {
        commands.words.push(tag);
        for string in strings {
            commands
                .words
                .extend([commands.strings.len() as u32, string.len() as u32]);
            commands.strings.push_str(string);
        }
        commands
            .words
            .extend(floats.iter().map(|value| value.to_bits()));
        commands.words.push(color.to_argb());
    });
}

pub(crate) fn flush() {
    let Commands { words, strings } = COMMANDS.take();
    if !words.is_empty() {
        host::draw::overlay(&words, &strings);
    }
}

/// The size of this frame, which depends on the window.
pub fn size() -> Vec2 {
    UVec2::from(host::draw::frame_size()).as_vec2()
}

/// Fills a rectangle.
pub fn rect(top_left: Vec2, size: Vec2, color: Color) {
    command(
        tag::RECTANGLE,
        &[],
        &[top_left.x, top_left.y, size.x, size.y],
        color,
    );
}

/// Draws a line with square ends.
pub fn line(from: Vec2, to: Vec2, thickness: f32, color: Color) {
    command(
        tag::LINE,
        &[],
        &[from.x, from.y, to.x, to.y, thickness],
        color,
    );
}

/// A texture to draw.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Image<'a> {
    texture: &'a str,
    source: [f32; 4],
    tint: Color,
    smooth: bool,
    slices: Option<[f32; 5]>,
}

/// All of a texture, with hard pixels.
pub fn image(texture: &str) -> Image<'_> {
    Image {
        texture,
        source: [0.0; 4],
        tint: Color::WHITE,
        smooth: false,
        slices: None,
    }
}

impl Image<'_> {
    /// Takes only these texels.
    pub fn region(self, top_left: Vec2, size: Vec2) -> Self {
        Self {
            source: [top_left.x, top_left.y, size.x, size.y],
            ..self
        }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Blends between its texels.
    pub fn smooth(self) -> Self {
        Self {
            smooth: true,
            ..self
        }
    }

    /// Stretches only its middle. The left, top, right and bottom margins, in texels, are drawn at
    /// `scale`.
    pub fn nine_slice(self, [left, top, right, bottom]: [f32; 4], scale: f32) -> Self {
        Self {
            slices: Some([left, top, right, bottom, scale]),
            ..self
        }
    }

    /// Draws it over a rectangle.
    pub fn draw(self, top_left: Vec2, size: Vec2) {
        let rects = [self.source, [top_left.x, top_left.y, size.x, size.y]];
        let tag = self.slices.map_or(tag::IMAGE, |_| tag::NINE_SLICE);
        command(tag, &[self.texture], rects.as_flattened(), self.tint);
        COMMANDS.with_borrow_mut(|commands| {
            commands.words.push(self.smooth.into());
            commands
                .words
                .extend(self.slices.into_iter().flatten().map(f32::to_bits));
        });
    }
}

/// Text to draw or measure. `\n` starts a new line.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Text<'a> {
    text: &'a str,
    font: &'a str,
    size: f32,
    color: Color,
}

/// White text in the built-in font, 8 pixels high.
pub fn text(text: &str) -> Text<'_> {
    Text {
        text,
        font: "",
        size: 8.0,
        color: Color::WHITE,
    }
}

impl<'a> Text<'a> {
    /// Uses a font from the project's `fonts` folder.
    pub fn font(self, font: &'a str) -> Self {
        Self { font, ..self }
    }

    /// Sets its size in pixels, from 1 to 512. The built-in font takes whole multiples of 8.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Colours it.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Its width and height. This works outside `draw` too, and is the same on every host.
    pub fn measure(self) -> Vec2 {
        host::assets::measure_text(self.font, self.size, self.text).into()
    }

    /// Draws it from its top left.
    pub fn draw(self, top_left: Vec2) {
        command(
            tag::TEXT,
            &[self.font, self.text],
            &[top_left.x, top_left.y, self.size],
            self.color,
        );
    }

    /// Draws it around a point.
    pub fn draw_centered(self, center: Vec2) {
        self.draw(center - self.measure() / 2.0);
    }
}

/// Text that reads on any background: 14 pixels high, over a dark copy of itself.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct DebugText<'a> {
    text: &'a str,
    font: &'a str,
    color: Color,
}

/// White debug text in the built-in font.
pub fn debug_text(text: &str) -> DebugText<'_> {
    DebugText {
        text,
        font: "",
        color: Color::WHITE,
    }
}

impl<'a> DebugText<'a> {
    /// Uses a font from the project's `fonts` folder.
    pub fn font(self, font: &'a str) -> Self {
        Self { font, ..self }
    }

    /// Colours it.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Draws it from its top left.
    pub fn draw(self, top_left: Vec2) {
        command(
            tag::DEBUG_TEXT,
            &[self.font, self.text],
            &top_left.to_array(),
            self.color,
        );
    }

    /// Draws it from where a point of the world shows, unless that is behind the camera.
    pub fn draw_at(self, point: Vec3) {
        command(
            tag::ANCHORED_DEBUG_TEXT,
            &[self.font, self.text],
            &point.to_array(),
            self.color,
        );
    }
}
