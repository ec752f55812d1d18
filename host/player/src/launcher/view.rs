//! The launcher's look. Sizes are for 320 by 240, and grow by a whole factor.

use std::convert::Infallible;
use std::sync::Arc;

use vitrine_host::assets::{Filter, Font, Texture};
use vitrine_host::format::Hash;
use vitrine_host::render::{Frame, Overlay, Rect};

use super::entry::Entry;

type Color = [f32; 4];

const BACKDROP: Color = [0.06, 0.07, 0.11, 1.0];
const CARD: Color = [0.11, 0.13, 0.19, 1.0];
const SELECTED: Color = [0.19, 0.25, 0.4, 1.0];
const SHADE: Color = [0.0, 0.0, 0.0, 0.7];
const ACCENT: Color = [1.0, 0.78, 0.25, 1.0];
const BRIGHT: Color = [1.0; 4];
const PLAIN: Color = [0.82, 0.85, 0.9, 1.0];
const DIM: Color = [0.58, 0.63, 0.73, 1.0];
const TROUBLE: Color = [0.95, 0.42, 0.4, 1.0];
/// Behind the initial of a game that has no icon.
const TILES: [Color; 4] = [
    [0.16, 0.5, 0.52, 1.0],
    [0.47, 0.33, 0.68, 1.0],
    [0.7, 0.42, 0.16, 1.0],
    [0.27, 0.52, 0.25, 1.0],
];

const GLYPH: f32 = 8.0;
const MARGIN: f32 = 10.0;
const HEADER: f32 = 36.0;
const FOOTER: f32 = 20.0;
const ROW: f32 = 46.0;
const GAP: f32 = 4.0;
const ICON: f32 = 32.0;
const LINE: f32 = 12.0;

pub struct Canvas<'a> {
    overlay: &'a mut Overlay,
    font: &'a Arc<Font>,
    scale: f32,
    width: f32,
    height: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Frame, font: &'a Arc<Font>) -> Self {
        let scale = (frame.width / 320).min(frame.height / 240).max(1) as f32;
        Self {
            overlay: &mut frame.overlay,
            font,
            scale,
            width: frame.width as f32 / scale,
            height: frame.height as f32 / scale,
        }
    }

    /// How many games are in sight at once.
    pub fn rows(&self) -> usize {
        (((self.height - HEADER - FOOTER) / ROW) as usize).max(1)
    }

    pub fn list(&mut self, entries: &[Entry], top: usize, selected: usize) {
        let (width, height, rows) = (self.width, self.height, self.rows());
        let inner = width - 2.0 * MARGIN;
        self.rect([0.0, 0.0, width, height], BACKDROP);
        self.text("Games", [MARGIN, 10.0], (2.0, inner), ACCENT);
        if entries.is_empty() {
            let hint = "No .wasm games in this folder.";
            return self.text(hint, [MARGIN, HEADER + GAP], (1.0, inner), PLAIN);
        }
        let place = format!("{}/{}", selected + 1, entries.len());
        let left = width - MARGIN - place.len() as f32 * GLYPH;
        self.text(&place, [left, 16.0], (1.0, inner), DIM);
        for (index, entry) in entries.iter().enumerate().skip(top).take(rows) {
            self.card(
                entry,
                HEADER + (index - top) as f32 * ROW,
                index == selected,
            );
        }
        if entries.len() > rows {
            let (x, track, count) = (width - 6.0, rows as f32 * ROW - GAP, entries.len() as f32);
            let thumb = (track * rows as f32 / count).max(GLYPH);
            let offset = (track - thumb) * top as f32 / (count - rows as f32);
            self.rect([x, HEADER, 2.0, track], CARD);
            self.rect([x, HEADER + offset, 2.0, thumb], DIM);
        }
        let y = height - FOOTER + 5.0;
        for (x, key, action) in [(0.0, "A", "Play"), (72.0, "Up/Down", "Choose")] {
            let after = x + (key.len() + 1) as f32 * GLYPH;
            self.text(key, [MARGIN + x, y], (1.0, inner), ACCENT);
            self.text(action, [MARGIN + after, y], (1.0, inner), DIM);
        }
    }

    fn card(&mut self, entry: &Entry, y: f32, selected: bool) {
        let (width, height) = (self.width - 2.0 * MARGIN, ROW - GAP);
        self.rect(
            [MARGIN, y, width, height],
            if selected { SELECTED } else { CARD },
        );
        if selected {
            self.rect([MARGIN, y, 3.0, height], ACCENT);
        }
        let corner = [MARGIN + 9.0, y + (height - ICON) / 2.0];
        match &entry.icon {
            Some(icon) => self.icon(icon, corner),
            None => self.initial(entry, corner),
        }
        let x = corner[0] + ICON + 9.0;
        let room = MARGIN + width - GAP - x;
        let fits_large = entry.title.chars().count() as f32 * 2.0 * GLYPH <= room;
        let (size, drop) = if fits_large { (2.0, 7.0) } else { (1.0, 11.0) };
        let color = if selected { BRIGHT } else { PLAIN };
        self.text(&entry.title, [x, y + drop], (size, room), color);
        let color = if entry.problem.is_some() {
            TROUBLE
        } else {
            DIM
        };
        self.text(&entry.detail, [x, y + 28.0], (1.0, room), color);
    }

    fn icon(&mut self, icon: &Arc<Texture>, [x, y]: [f32; 2]) {
        let (across, down) = (icon.levels[0].width as f32, icon.levels[0].height as f32);
        let factor = ICON / across.max(down);
        let (width, height) = (across * factor, down * factor);
        let target = [
            x + (ICON - width) / 2.0,
            y + (ICON - height) / 2.0,
            width,
            height,
        ];
        let filter = match (factor * self.scale).fract() == 0.0 {
            true => Filter::Nearest,
            false => Filter::Bilinear,
        };
        let target = target.map(|value| value * self.scale);
        self.overlay
            .image((icon, filter), [0.0, 0.0, across, down], target, BRIGHT);
    }

    fn initial(&mut self, entry: &Entry, [x, y]: [f32; 2]) {
        let tile = usize::from(Hash::of(entry.title.as_bytes()).0[0]) % TILES.len();
        let (letter, color) = match (&entry.problem, entry.title.chars().next()) {
            (None, Some(letter)) => (letter.to_ascii_uppercase(), TILES[tile]),
            _ => ('!', TROUBLE),
        };
        self.rect([x, y, ICON, ICON], color);
        self.text(&letter.to_string(), [x + 9.0, y + 9.0], (2.0, ICON), BRIGHT);
    }

    pub fn message(&mut self, message: &str) {
        let (width, inset) = (self.width - 2.0 * MARGIN, 2.0 * MARGIN);
        let room = self.width - 2.0 * inset;
        let mut lines = wrap(message, ((room / GLYPH) as usize).max(1));
        lines.truncate((((self.height - 2.0 * inset) / LINE) as usize).max(3) - 2);
        let height = (lines.len() + 2) as f32 * LINE + inset - GAP;
        let top = ((self.height - height) / 2.0).floor();
        self.rect([0.0, 0.0, self.width, self.height], SHADE);
        self.rect([MARGIN, top, width, height], CARD);
        self.rect([MARGIN, top, width, 2.0], ACCENT);
        let at = |row: usize| [inset, top + MARGIN + row as f32 * LINE];
        for (row, line) in lines.iter().enumerate() {
            self.text(line, at(row), (1.0, room), BRIGHT);
        }
        self.text("Press any button", at(lines.len() + 1), (1.0, room), DIM);
    }

    fn rect(&mut self, rect: Rect, color: Color) {
        self.overlay
            .rect(rect.map(|value| value * self.scale), color);
    }

    /// Draws one line at `size` times the font's own, cut short to fit `room`.
    fn text(&mut self, text: &str, at: [f32; 2], (size, room): (f32, f32), color: Color) {
        let columns = (room / (size * GLYPH)) as usize;
        let text = match text.chars().count() > columns {
            true => text
                .chars()
                .take(columns.saturating_sub(1))
                .chain(['…'])
                .collect(),
            false => text.to_owned(),
        };
        let font = (self.font, size * GLYPH * self.scale);
        let at = at.map(|value| value * self.scale);
        let Ok(()) = self
            .overlay
            .text(font, (&text, at), color, |_| Ok::<_, Infallible>(()));
    }
}

/// Breaks text between words, or inside one that is longer than a line.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((end, next)) = rest.char_indices().nth(columns) {
            let space = rest[..end + next.len_utf8()]
                .rfind(' ')
                .filter(|&at| at > 0);
            let (line, after) = rest.split_at(space.unwrap_or(end));
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines
}
