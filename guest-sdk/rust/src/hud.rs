//! 2D drawing over the scene, from [`Game::draw`](crate::Game::draw), in pixels from the top left.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! hud::rect(Vec2::ZERO, vec2(hud::size().x, 12.0), Color::BLACK.with_alpha(0.5));
//! hud::text("Café 3 €").color(Color::hex(0xffcc00)).draw(vec2(2.0, 2.0));
//! hud::text("Game over").align(hud::Align::Center).draw(vec2(160.0, 40.0));
//! hud::image("panel").nine_slice([4.0; 4], 2.0).draw(vec2(40.0, 80.0), vec2(240.0, 64.0));
//! ```

use std::cell::RefCell;

use glam::{UVec2, Vec2, Vec3};

use crate::tags::draw_overlay as tag;
use crate::text_style::Style;
use crate::{Color, host};

pub use crate::text_style::{Align, Direction, VerticalAlign};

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
    /// `None` for plain text.
    style: Option<Style>,
}

/// White text in the built-in font, 8 pixels high.
pub fn text(text: &str) -> Text<'_> {
    Text {
        text,
        font: "",
        size: 8.0,
        color: Color::WHITE,
        style: None,
    }
}

impl<'a> Text<'a> {
    /// Uses a font from the project's `fonts` folder. Shaped text takes several, with commas
    /// between, and each character uses the first that has it.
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

    /// Shapes it: joins and orders its letters as their script and font ask. So does each of the
    /// methods for wrapping and aligning.
    pub fn shaped(mut self) -> Self {
        self.style.get_or_insert_default();
        self
    }

    /// Wraps it at a width in pixels.
    pub fn width(mut self, width: f32) -> Self {
        self.style.get_or_insert_default().width = Some(width);
        self
    }

    /// Aligns its lines within its width, or else on the point that it is drawn at.
    pub fn align(mut self, align: Align) -> Self {
        self.style.get_or_insert_default().align = Some(align);
        self
    }

    /// Sets which part of it is level with that point.
    pub fn vertical_align(mut self, vertical_align: VerticalAlign) -> Self {
        self.style.get_or_insert_default().vertical_align = Some(vertical_align);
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

    /// Its width and height. Plain text can be measured anywhere, and shaped text only in `draw`.
    pub fn measure(self) -> Vec2 {
        let Some(style) = self.style else {
            return host::assets::measure_text(self.font, self.size, self.text).into();
        };
        let (width, height, _) = self.measure_shaped(style);
        Vec2::new(width, height)
    }

    /// How many lines it has once it is shaped. This works only in `draw`.
    pub fn line_count(self) -> u32 {
        self.measure_shaped(self.style.unwrap_or_default()).2
    }

    fn measure_shaped(self, style: Style) -> (f32, f32, u32) {
        let settings: Vec<_> = style.settings().collect();
        host::draw::measure(self.font, self.size, self.text, &settings)
    }

    /// Draws it from its top left, or as it is aligned.
    pub fn draw(self, at: Vec2) {
        let tag = self.style.map_or(tag::TEXT, |_| tag::SHAPED_TEXT);
        command(
            tag,
            &[self.font, self.text],
            &[at.x, at.y, self.size],
            self.color,
        );
        if let Some(style) = self.style {
            COMMANDS.with_borrow_mut(|commands| style.write(&mut commands.words));
        }
    }

    /// Draws it around a point. The lines of shaped text are each centred.
    pub fn draw_centered(self, center: Vec2) {
        let Some(style) = self.style else {
            return self.draw(center - self.measure() / 2.0);
        };
        let text = self
            .align(Align::Center)
            .vertical_align(VerticalAlign::Middle);
        text.draw(center - Vec2::X * style.width.unwrap_or(0.0) / 2.0);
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
