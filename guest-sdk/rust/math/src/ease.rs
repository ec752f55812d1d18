//! Easing curves.

use core::f64::consts::PI;

/// The shape of an [`Ease`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// t².
    Quad,
    /// t³.
    Cubic,
    /// t⁴.
    Quart,
    /// A quarter of a wave.
    Sine,
    /// Doubles ten times.
    Expo,
    /// A quarter of a circle.
    Circ,
    /// Goes a tenth too far.
    Back,
    /// Swings like a spring.
    Elastic,
    /// Bounces three times.
    Bounce,
}

/// A way to get from 0 to 1.
///
/// ```
/// use vitrine_math::{Curve, Ease};
///
/// assert_eq!(Ease::Out(Curve::Quad).at(0.5), 0.75);
/// assert_eq!(Ease::named("in-out-back"), Some(Ease::InOut(Curve::Back)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ease {
    /// At one speed.
    Linear,
    /// With the curve's gentle end at the start.
    In(Curve),
    /// With it at the end.
    Out(Curve),
    /// With it at both.
    InOut(Curve),
}

impl Curve {
    /// Each curve, with its name.
    pub const ALL: [(&str, Self); 9] = [
        ("quad", Self::Quad),
        ("cubic", Self::Cubic),
        ("quart", Self::Quart),
        ("sine", Self::Sine),
        ("expo", Self::Expo),
        ("circ", Self::Circ),
        ("back", Self::Back),
        ("elastic", Self::Elastic),
        ("bounce", Self::Bounce),
    ];

    fn eased_in(self, t: f64) -> f64 {
        const OVERSHOOT: f64 = 1.70158;
        let doubling = || (libm::pow(2.0, 10.0 * t) - 1.0) / 1023.0;
        match self {
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Sine => 1.0 - libm::cos(t * PI / 2.0),
            Self::Expo => doubling(),
            Self::Circ => 1.0 - libm::sqrt(1.0 - t * t),
            Self::Back => t * t * (t + OVERSHOOT * (t - 1.0)),
            Self::Elastic => doubling() * libm::cos((1.0 - t) * 20.0 * PI / 3.0),
            Self::Bounce => {
                // Parabolas, each half as wide as the next, in elevenths of the time.
                let arcs = [(0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0)];
                let height =
                    |(top, half): (f64, f64)| half * half - (11.0 * t - top) * (11.0 * t - top);
                arcs.into_iter().map(height).fold(0.0, f64::max) / 16.0
            }
        }
    }
}

impl Ease {
    /// The one called `linear`, or `in-`, `out-` or `in-out-` and a curve's name.
    pub fn named(name: &str) -> Option<Self> {
        let Some((end, curve)) = name.rsplit_once('-') else {
            return (name == "linear").then_some(Self::Linear);
        };
        let (_, curve) = Curve::ALL.into_iter().find(|(its, _)| *its == curve)?;
        match end {
            "in" => Some(Self::In(curve)),
            "out" => Some(Self::Out(curve)),
            "in-out" => Some(Self::InOut(curve)),
            _ => None,
        }
    }

    /// Its value at `t`: 0 up to 0 and for a NaN, and 1 from 1 on.
    pub fn at(self, t: f32) -> f32 {
        let t = f64::from(t);
        let eased = match self {
            _ if t.is_nan() || t <= 0.0 => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::In(curve) => curve.eased_in(t),
            Self::Out(curve) => 1.0 - curve.eased_in(1.0 - t),
            Self::InOut(curve) if t < 0.5 => curve.eased_in(2.0 * t) / 2.0,
            Self::InOut(curve) => 1.0 - curve.eased_in(2.0 - 2.0 * t) / 2.0,
        };
        eased as f32 + 0.0
    }
}
