//! Lays texts out, and keeps them from one frame to the next.

use std::{collections::BTreeMap, sync::Arc};

use super::layout::Layout;
use super::runs::{Plans, Shaping};
use super::style::Style;
use crate::font::{Font, clamp_size};

const BYTES_KEPT: usize = 4 << 20;
const ENTRY_BYTES: usize = 320;
const GLYPH_BYTES: usize = 24;

/// Lays out shaped text. What it has kept changes no result.
///
/// ```
/// # use std::sync::Arc;
/// # use vitrine_assets::{Font, text::{Style, Typesetter}};
/// let style = Style { width: Some(48.0), ..Style::default() };
/// let fonts = [Arc::new(Font::built_in())];
/// let layout = Typesetter::default().lay_out((&fonts, 8.0), "Game over", &style, 1 << 20);
/// assert_eq!(layout.unwrap().extent, [32.0, 16.0]);
/// ```
#[derive(Clone, Default)]
pub struct Typesetter {
    /// Each with whether this frame has used it.
    layouts: BTreeMap<Vec<u8>, (Arc<Layout>, bool)>,
    bytes: usize,
    plans: Plans,
    /// A buffer, so that finding a layout allocates nothing.
    key: Vec<u8>,
}

impl Typesetter {
    /// Lays out a text at a size, each character in the first of `fonts` that has it. Gives `None`,
    /// and stops early, if that takes more than `allowance` [steps](Layout::steps).
    ///
    /// # Panics
    /// If there is no font.
    pub fn lay_out(
        &mut self,
        (fonts, size): (&[Arc<Font>], f32),
        text: &str,
        style: &Style,
        allowance: u64,
    ) -> Option<Arc<Layout>> {
        let size = clamp_size(size);
        self.write_key((fonts, size), text, style);
        if let Some((layout, is_used)) = self.layouts.get_mut(&self.key) {
            *is_used = true;
            return (layout.steps <= allowance).then(|| layout.clone());
        }
        let shaping = Shaping {
            fonts,
            size,
            plans: &mut self.plans,
            allowance,
        };
        let layout = Arc::new(Layout::new(text, style, shaping)?);
        let bytes = self.bytes + bytes_of(&self.key, &layout);
        if bytes <= BYTES_KEPT {
            self.bytes = bytes;
            self.layouts
                .insert(self.key.clone(), (layout.clone(), true));
        }
        Some(layout)
    }

    /// Forgets the texts that were not asked for since the last call. Call it between frames.
    pub fn trim(&mut self) {
        self.layouts.retain(|key, (layout, is_used)| {
            if !*is_used {
                self.bytes -= bytes_of(key, layout);
            }
            std::mem::take(is_used)
        });
    }

    fn write_key(&mut self, (fonts, size): (&[Arc<Font>], f32), text: &str, style: &Style) {
        let Style {
            width,
            align,
            vertical_align,
            line_spacing,
            direction,
        } = *style;
        let key = &mut self.key;
        key.clear();
        key.extend(fonts.len().to_le_bytes());
        key.extend(fonts.iter().flat_map(|font| font.id.to_le_bytes()));
        let numbers = [size, width.unwrap_or(f32::INFINITY), line_spacing];
        key.extend(numbers.map(f32::to_le_bytes).as_flattened());
        key.push(align.map_or(u8::MAX, |align| align as u8));
        key.push(direction.map_or(u8::MAX, |direction| direction as u8));
        key.push(vertical_align as u8);
        key.extend(text.as_bytes());
    }
}

fn bytes_of(key: &[u8], layout: &Layout) -> usize {
    ENTRY_BYTES + key.len() + layout.glyphs.len() * GLYPH_BYTES
}
