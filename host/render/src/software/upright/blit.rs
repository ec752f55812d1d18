//! Draws a quad into a band's rows, in strips that are eight or sixteen pixels wide.

use std::array::from_fn;
use std::ops::Range;

use vitrine_assets::{Alpha, Filter, Material};

use super::quad::Quad;
use super::rows::Canvas;
use crate::simd::{Floats, Ints, LANES, any};
use crate::software::debug_shading::normal_color;
use crate::software::pass::Pass;
use crate::software::sampler::mix_four;
use crate::software::shading::{blend, unit};
use crate::software::tile::{self, TILE_HEIGHT, pack, to_byte, unpack};

const LANE: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];
const WHITE: [u32; 1] = [u32::MAX];
const OPAQUE: i32 = 0xff << 24;

/// For each row of a quad in a band, where its texels start. With `bilinear`, also where the next
/// ones do, and their weight.
pub type Lines = [[i32; TILE_HEIGHT]; 3];

/// What a material makes of its quads.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    texels: &'a [u32],
    stride: i32,
    is_smooth: bool,
    is_see_through: bool,
    /// The least alpha that is drawn, and the greatest whole one that is not.
    cutoff: (f32, i32),
    rules: Rules,
}

/// What decides a pixel's work. The commonest are compiled as constants.
#[derive(Clone, Copy, PartialEq)]
struct Rules {
    is_blended: bool,
    is_added: bool,
    tests_depth: bool,
    is_tinted: bool,
    is_detailed: bool,
}

impl Rules {
    const SOLID: Self = Self {
        is_blended: false,
        is_added: false,
        tests_depth: true,
        is_tinted: false,
        is_detailed: false,
    };
    const BLENDED: Self = Self {
        is_blended: true,
        tests_depth: false,
        ..Self::SOLID
    };
    const ON_TOP: Self = Self {
        tests_depth: false,
        ..Self::SOLID
    };
}

impl<'a> Brush<'a> {
    #[inline(always)]
    pub fn new(material: &'a Material, pass: Pass, is_detailed: bool) -> Self {
        let image = (material.texture.as_ref()).and_then(|texture| texture.levels.first());
        let cutoff = match material.alpha {
            Alpha::Cutout(cutoff) => cutoff * 255.0,
            _ => f32::NEG_INFINITY,
        };
        Self {
            texels: image.map_or(&WHITE, |image| &image.pixels),
            stride: image.map_or(1, |image| image.width as i32),
            is_smooth: image.is_some() && material.filter == Filter::Bilinear,
            is_see_through: material.alpha != Alpha::Opaque,
            cutoff: (cutoff, (cutoff.ceil() as i32).max(0) - 1),
            rules: Rules {
                is_blended: material.alpha.is_blended(),
                is_added: material.alpha == Alpha::Add,
                tests_depth: pass == Pass::Scene && !material.on_top,
                is_tinted: false,
                is_detailed: is_detailed && !material.alpha.is_blended(),
            },
        }
    }

    /// Draws the part of `quad` that lies in the canvas, and returns the fragments in each lane.
    #[inline(always)]
    pub fn draw<F: Floats>(&self, quad: &Quad, canvas: &mut Canvas, lines: &mut Lines) -> F::Ints {
        let rules = Rules {
            is_tinted: quad.tint.map(f32::to_bits) != [1f32.to_bits(); 4],
            // Of what writes no depth, only an entity's cutout tells whose its pixels are.
            is_detailed: self.rules.is_detailed
                && (self.rules.tests_depth || (self.is_see_through && quad.id != 0)),
            ..self.rules
        };
        if rules == Rules::SOLID {
            self.draw_strips::<F>(Rules::SOLID, quad, canvas, lines)
        } else if rules == Rules::ON_TOP {
            self.draw_strips::<F>(Rules::ON_TOP, quad, canvas, lines)
        } else if rules == Rules::BLENDED {
            self.draw_strips::<F>(Rules::BLENDED, quad, canvas, lines)
        } else {
            self.draw_strips::<F>(rules, quad, canvas, lines)
        }
    }

    #[inline(always)]
    fn draw_strips<F: Floats>(
        &self,
        rules: Rules,
        quad: &Quad,
        canvas: &mut Canvas,
        lines: &mut Lines,
    ) -> F::Ints {
        let [left, top, right, bottom] = quad.pixels;
        let (left, end, across) = (
            i32::from(left),
            i32::from(right) + 1,
            &quad.rulers[usize::from(quad.is_turned)],
        );
        let rows = canvas.rows_within(top.into(), bottom.into());
        let first_row = (canvas.top + rows.start) as i32 - i32::from(top);
        self.find_lines(quad, first_row..first_row + rows.len() as i32, lines);
        let scale = if quad.is_turned { self.stride } else { 1 };
        let texels = self.texels;

        let (start, wide) = (rows.start * canvas.width, 2 * LANES as i32);
        let whole = Strip::<F> {
            quad,
            rules,
            depth: quad.depth,
            cutoff: self.cutoff,
            start,
            lines: &lines[0][..rows.len()],
            covered: F::Ints::splat(-1),
        };
        let is_plain = !(self.is_smooth || quad.is_turned || rules.is_tinted || rules.is_detailed);

        let mut fragments = F::Ints::splat(0);
        let mut done = left;
        while done < end {
            if is_plain
                && end - done >= wide
                && let Some([first, 1]) = across.run(done - left, wide)
            {
                let strip = Strip {
                    start: start + done as usize,
                    ..whole
                };
                let texels = &texels[first as usize..];
                let drawn = strip.draw(canvas, [Forward(texels), Forward(&texels[LANES..])]);
                (fragments, done) = (fragments + drawn, done + wide);
                continue;
            }
            // The last strip ends with the quad, so that its texels can still be read in one piece.
            let x = done.min(end - LANES as i32).max(0);
            let columns = F::Ints::load(&LANE) + F::Ints::splat(x);
            let strip = Strip {
                start: start + x as usize,
                covered: columns.greater(F::Ints::splat(done - 1))
                    & F::Ints::splat(end).greater(columns),
                ..whole
            };
            let pixel = x - left;
            let run = across.run(pixel, LANES as i32).filter(|_| !quad.is_turned);
            let drawn = match run {
                _ if self.is_smooth => {
                    let all: [_; LANES] = from_fn(|lane| across.neighbours(pixel + lane as i32));
                    let taps = [
                        from_fn(|lane| all[lane][0] * scale),
                        from_fn(|lane| all[lane][1] * scale),
                        from_fn(|lane| all[lane][2]),
                    ];
                    strip.draw(
                        canvas,
                        [Smooth::<F>::new(self, quad.is_turned, &taps, lines)],
                    )
                }
                Some([first, 1]) => strip.draw(canvas, [Forward(&texels[first as usize..])]),
                Some([first, _]) => {
                    strip.draw(canvas, [Backward(&texels[first as usize + 1 - LANES..])])
                }
                None => {
                    let offsets = from_fn(|lane| across.nearest(pixel + lane as i32) * scale);
                    strip.draw(canvas, [Scattered::<F>::new(texels, &offsets)])
                }
            };
            (fragments, done) = (fragments + drawn, done + LANES as i32);
        }
        fragments
    }

    #[inline(always)]
    fn find_lines(&self, quad: &Quad, rows: Range<i32>, [firsts, seconds, weights]: &mut Lines) {
        let down = &quad.rulers[usize::from(!quad.is_turned)];
        let scale = if quad.is_turned { 1 } else { self.stride };
        if self.is_smooth {
            for (at, row) in rows.enumerate() {
                let [first, second, weight] = down.neighbours(row);
                (firsts[at], seconds[at], weights[at]) = (first * scale, second * scale, weight);
            }
        } else if let Some([first, step]) = down.run(rows.start, rows.len() as i32) {
            for (at, line) in (0..).zip(firsts) {
                *line = first * scale + at * (step * scale);
            }
        } else {
            for (line, row) in firsts.iter_mut().zip(rows) {
                *line = down.nearest(row) * scale;
            }
        }
    }
}

/// Some columns of a quad.
#[derive(Clone, Copy)]
struct Strip<'a, F: Floats> {
    quad: &'a Quad,
    rules: Rules,
    depth: f32,
    cutoff: (f32, i32),
    /// Its top left pixel in the canvas.
    start: usize,
    lines: &'a [i32],
    covered: F::Ints,
}

impl<F: Floats> Strip<'_, F> {
    /// Each source has the texels of eight columns. Returns the fragments in each lane.
    #[inline(always)]
    fn draw<S: Source<F>, const N: usize>(
        &self,
        canvas: &mut Canvas,
        mut sources: [S; N],
    ) -> F::Ints {
        // A copy of its own stays in registers while pixels are written.
        let canvas = &mut Canvas {
            top: canvas.top,
            width: canvas.width,
            colors: &mut *canvas.colors,
            depth: &mut *canvas.depth,
            ids: &mut *canvas.ids,
            normals: &mut *canvas.normals,
        };
        // In 32 bits, since a 64-bit host can then see that no bound overflows.
        let (mut next, mut fragments) = (self.start as u32, F::Ints::splat(0));
        for (row, &line) in self.lines.iter().enumerate() {
            for (nth, source) in sources.iter_mut().enumerate() {
                let texel = source.read(row, line);
                fragments = fragments - self.paint(canvas, next as usize + nth * LANES, texel);
            }
            next += canvas.width as u32;
        }
        fragments
    }

    /// Returns the mask of the pixels that it wrote.
    #[inline(always)]
    fn paint(&self, canvas: &mut Canvas, at: usize, texel: F::Ints) -> F::Ints {
        let (rules, zero) = (self.rules, F::Ints::splat(0));
        let (depth, tint) = (F::splat(self.depth), self.quad.tint);
        let alpha = F::from_ints(texel.shr(24)).scaled(tint[3]);
        let mut mask = self.covered;
        if rules.is_tinted && !rules.is_blended {
            mask = alpha.less(F::splat(self.cutoff.0)).select(zero, mask);
        } else if !rules.is_blended {
            mask = mask & texel.shr(24).greater(F::Ints::splat(self.cutoff.1));
        }
        if rules.tests_depth {
            let depths = lanes(canvas.depth, at);
            let old = F::load(depths);
            if !rules.is_blended {
                // Selecting `old` would become a masked store, which some CPUs are slow at.
                *depths = F::select(mask, depth, F::splat(1.0)).min(old).to_array();
            }
            mask = mask & depth.less(old);
        }
        if rules.is_detailed {
            let [x, y, z] = self.quad.normal;
            let normal = normal_color(unit([F::splat(x), F::splat(y), F::splat(z)]));
            put(
                lanes(canvas.ids, at),
                mask,
                F::Ints::splat(self.quad.id as i32),
            );
            put(lanes(canvas.normals, at), mask, normal);
        }

        let mut color = texel;
        if rules.is_tinted {
            let [r, g, b, _] = unpack(texel);
            color = pack([
                to_byte(F::from_ints(r).scaled(tint[0])),
                to_byte(F::from_ints(g).scaled(tint[1])),
                to_byte(F::from_ints(b).scaled(tint[2])),
                to_byte(alpha),
            ]);
        }
        let pixels = lanes(canvas.colors, at);
        if !rules.is_blended {
            put(pixels, mask, color | F::Ints::splat(OPAQUE));
        } else if rules.is_added || is_translucent(color) {
            let old = F::Ints::load_unsigned(pixels);
            put(pixels, mask, blend(color, old, rules.is_added));
        } else {
            put(pixels, mask & zero.greater(color), color);
        }
        mask
    }
}

/// Whether any alpha is neither 0 nor 255.
#[inline(always)]
fn is_translucent<I: Ints>(color: I) -> bool {
    any(((color.shr(24) + I::splat(1)) & I::splat(0xfe)).greater(I::splat(0)))
}

#[inline(always)]
fn lanes<T>(values: &mut [T], at: usize) -> &mut [T; LANES] {
    let lanes = values[at..at + LANES].as_mut_array();
    lanes.expect("the slice has that length")
}

#[inline(always)]
fn put<I: Ints>(lanes: &mut [u32; LANES], mask: I, values: I) {
    tile::put(bytemuck::cast_mut(lanes), mask, values);
}

/// Reads a strip's texels, from its top row down. A trait, as a closure could miss the vector
/// instructions.
trait Source<F: Floats> {
    fn read(&mut self, row: usize, line: i32) -> F::Ints;
}

#[inline(always)]
fn run_at(texels: &[u32], line: i32) -> [u32; LANES] {
    let line = line.cast_unsigned() as usize;
    *(texels[line..line + LANES].as_array()).expect("the slice has that length")
}

/// Texels that lie side by side.
struct Forward<'a>(&'a [u32]);

impl<F: Floats> Source<F> for Forward<'_> {
    #[inline(always)]
    fn read(&mut self, _: usize, line: i32) -> F::Ints {
        F::Ints::load_unsigned(&run_at(self.0, line))
    }
}

/// The same, flipped.
struct Backward<'a>(&'a [u32]);

impl<F: Floats> Source<F> for Backward<'_> {
    #[inline(always)]
    fn read(&mut self, _: usize, line: i32) -> F::Ints {
        let [a, b, c, d, e, f, g, h] = run_at(self.0, line);
        F::Ints::load_unsigned(&[h, g, f, e, d, c, b, a])
    }
}

/// Texels of a scaled or turned quad. An enlarged one reads each line once.
struct Scattered<'a, F: Floats> {
    texels: &'a [u32],
    offsets: F::Ints,
    last: (i32, F::Ints),
}

impl<'a, F: Floats> Scattered<'a, F> {
    #[inline(always)]
    fn new(texels: &'a [u32], offsets: &[i32; LANES]) -> Self {
        Self {
            texels,
            offsets: F::Ints::load(offsets),
            last: (-1, F::Ints::splat(0)),
        }
    }
}

impl<F: Floats> Source<F> for Scattered<'_, F> {
    #[inline(always)]
    fn read(&mut self, _: usize, line: i32) -> F::Ints {
        if line != self.last.0 {
            self.last = (
                line,
                (self.offsets + F::Ints::splat(line)).gather(self.texels),
            );
        }
        self.last.1
    }
}

/// Bilinear samples. Each line's texels are read once for all the rows that lie beside it.
struct Smooth<'a, F: Floats> {
    brush: &'a Brush<'a>,
    is_turned: bool,
    lines: &'a Lines,
    /// The offsets of the texels on either side, and the second's weight.
    taps: [F::Ints; 3],
    /// The last row's two lines, each with its texels on either side.
    last: [(i32, [F::Ints; 2]); 2],
}

impl<'a, F: Floats> Smooth<'a, F> {
    #[inline(always)]
    fn new(brush: &'a Brush, is_turned: bool, taps: &[[i32; LANES]; 3], lines: &'a Lines) -> Self {
        let [first, second, weight] = taps;
        Self {
            brush,
            is_turned,
            lines,
            taps: [
                F::Ints::load(first),
                F::Ints::load(second),
                F::Ints::load(weight),
            ],
            last: [(-1, [F::Ints::splat(0); 2]); 2],
        }
    }

    #[inline(always)]
    fn line(&self, line: i32) -> (i32, [F::Ints; 2]) {
        if line == self.last[0].0 {
            return self.last[0];
        }
        if line == self.last[1].0 {
            return self.last[1];
        }
        let (start, texels) = (F::Ints::splat(line), self.brush.texels);
        let [first, second, _] = self.taps;
        (
            line,
            [
                (start + first).gather(texels),
                (start + second).gather(texels),
            ],
        )
    }
}

impl<F: Floats> Source<F> for Smooth<'_, F> {
    #[inline(always)]
    fn read(&mut self, row: usize, line: i32) -> F::Ints {
        self.last = [self.line(line), self.line(self.lines[1][row])];
        let [(_, [a, b]), (_, [c, d])] = self.last;
        let (across, down) = (self.taps[2], F::Ints::splat(self.lines[2][row]));
        let (texels, weights) = if self.is_turned {
            ([a, c, b, d], [down, across])
        } else {
            ([a, b, c, d], [across, down])
        };
        mix_four::<F>(texels, weights, self.brush.is_see_through)
    }
}
