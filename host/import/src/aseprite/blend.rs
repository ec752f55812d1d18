//! The blend modes, with the rounding that Aseprite has.

use std::array::from_fn;

/// With straight alpha.
pub type Rgba = [u8; 4];
type Rgb = [f64; 3];

/// How a colour is worked out from the one below and the one above.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    ByChannel(fn(i32, i32) -> i32),
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    /// The mode that a file gives this number.
    pub fn of(number: u16, is_grey: bool) -> Option<Self> {
        use Mode::{ByChannel, Normal, Whole};
        Some(match number {
            0 => Normal,
            1 => ByChannel(times),
            2 => ByChannel(screen),
            3 => ByChannel(|below, above| hard_light(above, below)),
            4 => ByChannel(i32::min),
            5 => ByChannel(i32::max),
            6 => ByChannel(|below, above| divided(below, 255 - above)),
            7 => ByChannel(|below, above| 255 - divided(255 - below, above)),
            8 => ByChannel(hard_light),
            9 => ByChannel(soft_light),
            10 => ByChannel(|below, above| (below - above).abs()),
            11 => ByChannel(|below, above| below + above - 2 * times(below, above)),
            12..=15 if is_grey => Normal,
            12 => Whole(|below, above| lit_as(saturated_as(above, below), below)),
            13 => Whole(|below, above| lit_as(saturated_as(below, above), below)),
            14 => Whole(|below, above| lit_as(above, below)),
            15 => Whole(lit_as),
            16 => ByChannel(|below, above| (below + above).min(255)),
            17 => ByChannel(|below, above| (below - above).max(0)),
            18 => ByChannel(divided),
            _ => return None,
        })
    }

    pub fn mix(self, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
        if above[3] == 0 {
            return below;
        }
        let plain = over(below, above, opacity);
        let [r, g, b] = match self {
            Self::Normal => return plain,
            _ if below[3] == 0 => return plain,
            Self::ByChannel(mix) => from_fn(|it| mix(below[it].into(), above[it].into()) as u8),
            Self::Whole(mix) => {
                let unit = |color: Rgba| from_fn(|it| f64::from(color[it]) / 255.0);
                mix(unit(below), unit(above)).map(|value| (value * 255.0) as u8)
            }
        };
        // The mode counts for as much as there is below.
        let mixed = over(below, [r, g, b, above[3]], opacity);
        let both = scaled(below[3], scaled(above[3], opacity));
        between(between(plain, mixed, below[3]), mixed, both)
    }
}

/// The product of two shares of 255.
pub fn scaled(a: u8, b: u8) -> u8 {
    times(a.into(), b.into()) as u8
}

fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divided(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn over(below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let cover = scaled(above[3], opacity);
    if below[3] == 0 {
        return [above[0], above[1], above[2], cover];
    }
    let cover = i32::from(cover);
    let below = below.map(i32::from);
    let alpha = cover + below[3] - times(below[3], cover);
    let channel = |it: usize| below[it] + (i32::from(above[it]) - below[it]) * cover / alpha;
    [channel(0), channel(1), channel(2), alpha].map(|value| value as u8)
}

fn between(from: Rgba, to: Rgba, share: u8) -> Rgba {
    let from = from.map(i32::from);
    from_fn(|it| (from[it] + times(i32::from(to[it]) - from[it], share.into())) as u8)
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 {
        times(below, 2 * above)
    } else {
        screen(below, 2 * above - 255)
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let below = f64::from(below) / 255.0;
    let above = f64::from(above) / 255.0;
    let lightened = if below <= 0.25 {
        ((16.0 * below - 12.0) * below + 4.0) * below
    } else {
        below.sqrt()
    };
    let mixed = if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        below + (2.0 * above - 1.0) * (lightened - below)
    };
    (mixed * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> [f64; 2] {
    [r.min(g).min(b), r.max(g).max(b)]
}

/// `color` with the luminosity of `model`.
fn lit_as(color: Rgb, model: Rgb) -> Rgb {
    let step = luminosity(model) - luminosity(color);
    let mut color = color.map(|value| value + step);
    let grey = luminosity(color);
    let [least, most] = extremes(color);
    if least < 0.0 {
        color = color.map(|value| grey + (value - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|value| grey + (value - grey) * (1.0 - grey) / (most - grey));
    }
    color
}

/// `color` with the saturation of `model`. Where two channels tie, Aseprite takes one of them for
/// both the least and the middle, and its pictures show that.
fn saturated_as(mut color: Rgb, model: Rgb) -> Rgb {
    let [least, most] = extremes(model);
    let saturation = most - least;
    let [r, g, b] = color;
    let low = if r < g.min(b) {
        0
    } else {
        2 - usize::from(g < b)
    };
    let high = if r > g.max(b) {
        0
    } else {
        2 - usize::from(g > b)
    };
    let middle = match (r > g, g > b) {
        (true, true) | (false, false) => 1,
        (true, false) => 2 * usize::from(r > b),
        (false, true) => 2 * usize::from(b > r),
    };
    if color[high] > color[low] {
        color[middle] = (color[middle] - color[low]) * saturation / (color[high] - color[low]);
        color[high] = saturation;
    } else {
        color[middle] = 0.0;
        color[high] = 0.0;
    }
    color[low] = 0.0;
    color
}
