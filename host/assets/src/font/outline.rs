//! A glyph's contours, in font units with y upwards.

use skrifa::outline::OutlinePen;

pub(super) type Point = [f64; 2];

/// The most straight pieces for one curve.
const MAX_PIECES: u32 = 32;

/// What follows the current point. The number is how many points it takes.
#[derive(Clone, Copy)]
enum Verb {
    Move,
    Draw(u8),
}

#[derive(Default)]
pub(super) struct Outline {
    verbs: Vec<Verb>,
    points: Vec<[f32; 2]>,
    /// The bounds of the points, control points included.
    pub min: Point,
    pub max: Point,
    /// No less than the distance along the axes that its edges travel.
    pub length: f64,
}

impl Outline {
    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// Calls `line` for each straight piece of the closed contours, after `to_pixels`.
    pub fn flatten(&self, to_pixels: impl Fn(Point) -> Point, mut line: impl FnMut(Point, Point)) {
        let mut points = self
            .points
            .iter()
            .map(|point| to_pixels(point.map(f64::from)));
        let (mut start, mut pen) = ([0.0; 2], [0.0; 2]);
        for verb in &self.verbs {
            let Verb::Draw(count) = *verb else {
                line(pen, start);
                start = points.next().unwrap_or(start);
                pen = start;
                continue;
            };
            let mut controls = [pen; 4];
            controls[1..=count.into()].fill_with(|| points.next().unwrap_or(pen));
            let controls = &controls[..=count.into()];
            let pieces = pieces(controls);
            for piece in 1..=pieces {
                let next = along(controls, f64::from(piece) / f64::from(pieces));
                line(pen, next);
                pen = next;
            }
        }
        line(pen, start);
    }

    fn add(&mut self, verb: Verb, points: &[[f32; 2]]) {
        self.verbs.push(verb);
        for &point in points {
            let wide = point.map(f64::from);
            match self.points.last() {
                Some(last) => {
                    self.length +=
                        f64::from((point[0] - last[0]).abs() + (point[1] - last[1]).abs())
                }
                None => (self.min, self.max) = (wide, wide),
            }
            self.min = [0, 1].map(|axis| self.min[axis].min(wide[axis]));
            self.max = [0, 1].map(|axis| self.max[axis].max(wide[axis]));
            self.points.push(point);
        }
    }
}

/// Enough to stay within about a twentieth of a pixel of the curve.
fn pieces(controls: &[Point]) -> u32 {
    let bend = |p: &[Point]| {
        (p[0][0] - 2.0 * p[1][0] + p[2][0]).abs() + (p[0][1] - 2.0 * p[1][1] + p[2][1]).abs()
    };
    let bends: f64 = controls.windows(3).map(bend).sum();
    (libm::sqrt(bends * 6.0) as u32).min(MAX_PIECES - 1) + 1
}

/// De Casteljau's construction, which is exact at both ends.
fn along(controls: &[Point], t: f64) -> Point {
    let mut points = [[0.0; 2]; 4];
    points[..controls.len()].copy_from_slice(controls);
    for count in (1..controls.len()).rev() {
        for i in 0..count {
            points[i] = [0, 1].map(|axis| points[i][axis] * (1.0 - t) + points[i + 1][axis] * t);
        }
    }
    points[0]
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(Verb::Move, &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(Verb::Draw(1), &[[x, y]]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.add(Verb::Draw(2), &[[cx, cy], [x, y]]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.add(Verb::Draw(3), &[[cx0, cy0], [cx1, cy1], [x, y]]);
    }

    /// [`Outline::flatten`] closes every contour.
    fn close(&mut self) {}
}
