//! What the player draws over a game: the menu, frame times, notices and errors.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use vitrine_assets::Font;
use vitrine_render::{Frame, Overlay};
use web_time::Instant;

use crate::controller::Shown;
use crate::menu::Page;
use crate::screen_keys::ScreenKeys;

const NOTICE_TIME: Duration = Duration::from_secs(3);
const GRAPHED_FRAMES: usize = 96;

const SHADE: [f32; 4] = [0.0, 0.0, 0.0, 0.45];
const PANEL: [f32; 4] = [0.07, 0.08, 0.11, 0.92];
const ERROR_PANEL: [f32; 4] = [0.35, 0.03, 0.03, 0.92];
const ACCENT: [f32; 4] = [1.0, 0.8, 0.1, 1.0];
const TEXT: [f32; 4] = [0.92, 0.92, 0.95, 1.0];
const FAINT: [f32; 4] = [0.55, 0.57, 0.63, 1.0];
const DARK: [f32; 4] = [0.07, 0.08, 0.11, 1.0];
const IN_TIME: [f32; 4] = [0.3, 0.8, 0.4, 1.0];
const LATE: [f32; 4] = [0.95, 0.25, 0.2, 1.0];

/// A time in milliseconds.
pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// All that can be over a game.
pub struct Hud {
    font: Arc<Font>,
    /// Whether the graph of frame times is drawn.
    pub shows_times: bool,
    /// Stays until it is taken away.
    pub error: Option<String>,
    notice: Option<(String, Instant)>,
    /// Update, render and present of the last frames, in ms.
    times: VecDeque<[f32; 3]>,
}

/// Draws in cells, each the size of a letter.
struct Grid<'a> {
    overlay: &'a mut Overlay,
    font: &'a Arc<Font>,
    cell: f32,
    columns: f32,
    rows: f32,
}

impl<'a> Grid<'a> {
    fn new(frame: &'a mut Frame, font: &'a Arc<Font>, scale: u32) -> Self {
        let cell = (8 * scale) as f32;
        Self {
            columns: frame.width as f32 / cell,
            rows: frame.height as f32 / cell,
            overlay: &mut frame.overlay,
            font,
            cell,
        }
    }

    fn rect(&mut self, rect: [f32; 4], color: [f32; 4]) {
        let pixels = rect.map(|cells| (cells * self.cell).round());
        self.overlay.rect(pixels, color);
    }

    fn text(&mut self, text: &str, at: [f32; 2], color: [f32; 4]) {
        let (font, at) = ((self.font, self.cell), at.map(|cells| cells * self.cell));
        let Ok(()) = self
            .overlay
            .text(font, (text, at), color, |_| Ok::<_, Infallible>(()));
    }

    /// Draws as much of `text` as fits in half the frame, along its top or bottom.
    fn banner(&mut self, text: &str, at_top: bool, color: [f32; 4]) {
        const LINE: f32 = 1.25;
        let width = (self.columns as usize).saturating_sub(1).max(1);
        let wrap = |line: &str| {
            let letters: Vec<char> = line.chars().collect();
            let pieces = letters.chunks(width).map(String::from_iter);
            pieces.collect::<Vec<_>>()
        };
        let most = (self.rows / 2.0 / LINE) as usize;
        let lines: Vec<String> = text.lines().flat_map(wrap).take(most).collect();
        let height = lines.len() as f32 * LINE + 0.75;
        let top = if at_top { 0.0 } else { self.rows - height };
        self.rect([0.0, top, self.columns, height], color);
        for (index, line) in lines.iter().enumerate() {
            self.text(line, [0.5, top + 0.5 + index as f32 * LINE], TEXT);
        }
    }

    fn menu(&mut self, menu: &Page) {
        // Rows close up on a very small screen, and then they scroll.
        let row = (self.rows / (menu.rows.len() + 2) as f32).clamp(1.0, 1.75);
        let room = (self.rows / row + 0.01) as usize;
        let entries = menu.rows.len().min(room.saturating_sub(2).max(1));
        let first = menu
            .cursor
            .saturating_sub(entries / 2)
            .min(menu.rows.len() - entries);
        let has_details = menu.is_listening || menu.rows.iter().any(|it| !it.1.is_empty());
        let letters = if has_details { 36 } else { menu.hint.len() };
        let width = (letters as f32 + 2.0).min(self.columns);
        let height = (entries + 2) as f32 * row;
        let [left, top] = [(self.columns - width) / 2.0, (self.rows - height) / 2.0];
        self.rect([0.0, 0.0, self.columns, self.rows], SHADE);
        self.rect([left, top, width, height], PANEL);
        let top_of = |index: usize| top + (index as f32 + 0.5) * row;
        self.rect([left, top_of(menu.cursor - first), width, row], ACCENT);
        let place = |index| [left + 1.0, top_of(index) + (row - 0.875) / 2.0];
        let line = (width as usize).saturating_sub(2);
        for (index, (label, detail)) in menu.rows[first..][..entries].iter().enumerate() {
            let color = if first + index == menu.cursor {
                DARK
            } else {
                TEXT
            };
            let rest = line.saturating_sub(label.chars().count() + 1);
            self.text(
                &format!("{label} {detail:>rest$.rest$}"),
                place(index),
                color,
            );
        }
        self.text(menu.hint, place(entries), FAINT);
    }

    /// Along the bottom, to leave the game's own line of text in sight.
    fn screen_keys(&mut self, keys: ScreenKeys) {
        const ROW: f32 = 1.5;
        let column = (self.columns / ScreenKeys::COLUMNS as f32).min(2.0);
        let width = column * ScreenKeys::COLUMNS as f32;
        let height = ROW * ScreenKeys::ROWS as f32;
        let [left, top] = [(self.columns - width) / 2.0, self.rows - height - 0.5];
        self.rect([left - 0.25, top - 0.25, width + 0.5, height + 0.5], PANEL);
        for cap in keys.caps() {
            let x = left + cap.columns.start as f32 * column;
            let y = top + cap.row as f32 * ROW;
            let room = cap.columns.len() as f32 * column;
            if cap.is_marked {
                self.rect([x, y, room, ROW], ACCENT);
            }
            let at = [x + (room - cap.label.len() as f32) / 2.0, y + 0.25];
            self.text(&cap.label, at, if cap.is_marked { DARK } else { TEXT });
        }
    }

    /// The means, over a bar for each frame. A full bar is a whole tick's time.
    fn times(&mut self, times: &VecDeque<[f32; 3]>, budget: f32) {
        const BAR: f32 = 0.125;
        const GRAPH: f32 = 3.0;
        self.rect([0.0, 0.0, 17.0, 5.0 + GRAPH], PANEL);
        for (part, name) in ["update", "render", "present"].iter().enumerate() {
            let sum: f32 = times.iter().map(|frame| frame[part]).sum();
            let line = format!("{name:7}{:6.2} ms", sum / times.len().max(1) as f32);
            self.text(&line, [0.5, 0.5 + part as f32 * 1.25], TEXT);
        }
        self.rect([0.5, 4.5, GRAPHED_FRAMES as f32 * BAR, BAR], FAINT);
        for (index, frame) in times.iter().enumerate() {
            let share = frame.iter().sum::<f32>() / budget;
            let height = (share * GRAPH).clamp(BAR, GRAPH);
            let bar = [0.5 + index as f32 * BAR, 4.5 + GRAPH - height, BAR, height];
            self.rect(bar, if share > 1.0 { LATE } else { IN_TIME });
        }
    }
}

impl Default for Hud {
    fn default() -> Self {
        Self {
            font: Arc::new(Font::built_in()),
            shows_times: false,
            error: None,
            notice: None,
            times: VecDeque::with_capacity(GRAPHED_FRAMES),
        }
    }
}

impl Hud {
    /// Shows a line for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Instant::now()));
    }

    /// Adds to the graph how long a frame took to update, render and present.
    pub fn count_frame(&mut self, parts: [Duration; 3]) {
        if self.times.len() == GRAPHED_FRAMES {
            self.times.pop_front();
        }
        self.times.push_back(parts.map(|time| ms(time) as f32));
    }

    /// Draws a question of a few lines over its answers, with the one at `cursor` marked.
    pub fn draw_question(
        &self,
        frame: &mut Frame,
        lines: &[&str],
        answers: &[&str],
        cursor: usize,
    ) {
        const ROW: f32 = 1.75;
        let mut grid = Grid::new(frame, &self.font, 1);
        let top = (grid.rows - (lines.len() + 1 + answers.len()) as f32 * ROW) / 2.0;
        let row = |index: usize| top + index as f32 * ROW;
        grid.rect([0.0, 0.0, grid.columns, grid.rows], DARK);
        for (index, line) in lines.iter().enumerate() {
            grid.text(line, [3.0, row(index)], TEXT);
        }
        let first = lines.len() + 1;
        grid.rect(
            [2.0, row(first + cursor) - 0.5, grid.columns - 4.0, ROW],
            ACCENT,
        );
        for (index, answer) in answers.iter().enumerate() {
            let color = if index == cursor { DARK } else { TEXT };
            grid.text(answer, [3.0, row(first + index)], color);
        }
    }

    /// Draws over `frame`. `budget` is the time of one tick.
    pub fn draw(&mut self, frame: &mut Frame, shown: &Shown, budget: Duration) {
        self.notice
            .take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        let scale = (frame.width / 320).min(frame.height / 240).max(1);
        let mut grid = Grid::new(frame, &self.font, scale);
        if let Some(keys) = shown.keys {
            grid.screen_keys(keys);
        }
        if let Some(menu) = &shown.menu {
            grid.menu(menu);
        }
        if let Some((notice, _)) = &self.notice {
            grid.banner(notice, false, PANEL);
        }
        // A compiler's lines are long, and figures should not hide the game.
        let mut grid = Grid::new(frame, &self.font, scale.div_ceil(2));
        if self.shows_times {
            grid.times(&self.times, ms(budget) as f32);
        }
        if let Some(error) = &self.error {
            grid.banner(error, true, ERROR_PANEL);
        }
    }
}
