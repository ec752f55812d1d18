//! A chunk's opaque triangles in a shadow map.
//!
//! A map has several times the triangles of the view, and few of them are ever looked at. So they
//! are kept small, and listed in tiles by the run.

use super::tile::{around_both, tiles_under};

/// The most triangles in a run.
pub const RUN: usize = 8;

/// A triangle that needs nothing but its place. It may face either way.
pub struct Caster {
    /// In subpixels.
    pub at: [[u16; 2]; 3],
    pub depths: [f32; 3],
    /// The first and last column and row whose centres it may cover.
    pub pixels: [u16; 4],
}

/// Casters that follow one another.
pub struct Run {
    /// Around all of theirs.
    pub pixels: [u16; 4],
    first: u16,
    count: u16,
}

#[derive(Default)]
pub struct Casters {
    pub all: Vec<Caster>,
    pub runs: Vec<Run>,
}

impl Casters {
    pub fn clear(&mut self) {
        self.all.clear();
        self.runs.clear();
    }

    /// Joins them wherever a run lies in no more tiles than its members together.
    pub fn make_runs(&mut self) {
        for (first, members) in (0..).step_by(RUN).zip(self.all.chunks(RUN)) {
            let each = members.iter().map(|caster| caster.pixels);
            let pixels = each.clone().fold(members[0].pixels, around_both);
            let (tiles, count) = (tiles_under(pixels), members.len() as u16);
            if tiles <= members.len() || tiles <= each.clone().map(tiles_under).sum() {
                self.runs.push(Run {
                    pixels,
                    first,
                    count,
                });
            } else {
                self.runs
                    .extend((first..).zip(each).map(|(first, pixels)| Run {
                        pixels,
                        first,
                        count: 1,
                    }));
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, run: &Run) -> &[Caster] {
        &self.all[run.first.into()..][..run.count.into()]
    }
}
