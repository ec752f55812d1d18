//! Particle files: an effect, and how each of its particles looks through its life.

use serde_json::Value as Json;

use crate::{
    asset::AssetKind,
    color::Color,
    error::FileErrors,
    field::{Field, Object},
    json::tree::Value,
    material::Alpha,
    source,
    table::{
        COLOR, Checked, Choice, Counted, Integer, NAME, Number, Planar, Table, Text, ValueType,
        by_hand, numbers, record,
    },
};

const TAG: &str = "particles/1";
const MOST_STEPS: usize = 16;
const FAR: Number = Number::Within(-1e6, 1e6);

/// Which frame of its sheet a particle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleFrames {
    /// Each in turn, through its life.
    Life,
    /// One of them, for all its life.
    Random,
}

/// How the particles of a 3D effect set off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleVolume {
    /// The axis of their cone; not zero.
    pub direction: [f32; 3],
    /// The degrees from that axis to the cone's side.
    pub spread: f32,
}

record! {
    /// An effect as its file describes it. A pair of numbers is a range, from which each particle
    /// draws its own.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Particles, const PARTICLES: ParticlesKeys, fn read_fields {
        /// Whether they move in the XY plane, or in 3D and face the eye.
        is_3d as "space": bool = Choice(&[("2d", false), ("3d", true)]), or false;
        /// What a particle shows; by default a square, or in 3D a soft dot.
        pub texture: Option<String> =
            Text(|field| field.reference(AssetKind::Texture), NAME.1), optional;
        /// Which frames of a sheet it shows.
        pub frames: ParticleFrames = Choice(&[
            ("life", ParticleFrames::Life), ("random", ParticleFrames::Random),
        ]), or ParticleFrames::Life;
        /// The particles that appear at once.
        pub count: u32 = Integer(0, Particles::MOST_ALIVE), or 0;
        /// The particles that appear each second after that.
        pub rate: f32 = Number::Within(0.0, 100_000.0), or 0.0;
        /// For how many seconds they do; by default until the effect is stopped.
        pub duration: Option<f32> = Number::Above(0.0, 3600.0), optional;
        /// The seconds that a particle lasts.
        pub life: [f32; 2] = Span(Number::Above(0.0, 60.0)), or [1.0; 2];
        /// The sides of the rectangle, or in 3D the box, in which they appear.
        pub area: [f32; 3] = Planar(Number::Within(0.0, 1e6), 0.0), or [0.0; 3];
        /// Units a second, at first.
        pub speed: [f32; 2] = Span(FAR), or [0.0; 2];
        /// Degrees anticlockwise from the right; in 3D a vector, by default up.
        heading as "direction": () = by_hand(direction_schema), optional;
        /// In 2D, degrees anticlockwise from the right; 90 is up.
        pub direction: [f32; 2];
        /// In 3D, the degrees that they stray from the direction; 180 is a sphere.
        spread: f32 = Number::Within(0.0, 180.0), optional;
        /// What only a 3D effect has.
        pub volume: Option<ParticleVolume>;
        /// Units a second, each second.
        pub gravity: [f32; 3] = Planar(FAR, 0.0), or [0.0; 3];
        /// How quickly speed is lost: about two thirds of it in one over this many seconds.
        pub drag: f32 = Number::Within(0.0, 1000.0), or 0.0;
        /// Degrees a second, anticlockwise.
        pub spin: [f32; 2] = Span(FAR), or [0.0; 2];
        /// Its height in pixels, or in 3D in units, at even steps through its life.
        pub sizes: Vec<f32> =
            Counted(1, MOST_STEPS, "sizes", Number::Within(0.0, 4096.0)), or Vec::new();
        /// Multiplies the sizes.
        pub scale: [f32; 2] = Span(Number::Within(0.0, 64.0)), or [1.0; 2];
        /// Its colour, at even steps through its life.
        pub colors: Vec<Color> = Counted(1, MOST_STEPS, "colours", COLOR), or vec![Color::WHITE];
        /// Multiplies the colours; above 1 they glow in a scene with bloom.
        pub brightness: f32 = Number::Within(0.0, 1000.0), or 1.0;
        /// Whether it covers what lies behind it, or adds light to that.
        pub blend: Alpha = Choice(&[("alpha", Alpha::Blend), ("add", Alpha::Add)]), or Alpha::Blend;
        /// The draw order.
        pub layer: i32 = Integer(-1000, 1000), or 0;
    }
}

impl Particles {
    /// The most particles of an effect's `count`, and the most of its `rate` that live at once.
    pub const MOST_ALIVE: u32 = 4096;

    /// Reads an effect. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    pub(crate) fn read(field: Field<'_>) -> Option<Self> {
        let root = PARTICLES.open_file(field, TAG)?;
        let volume = PARTICLES.is_3d.value(root).then(|| volume(root));
        let direction = if volume.is_none() { angles(root) } else { None };
        let effect = read_fields(root, direction.unwrap_or([0.0, 360.0]), volume);
        let has_rate = PARTICLES.rate.given(root).is_some();
        if !has_rate {
            PARTICLES.duration.refuse(root, "needs a rate");
        }
        if effect.rate * effect.life[1] > Self::MOST_ALIVE as f32 {
            let msg = "would keep more than 4096 particles alive; lower it, or their life";
            PARTICLES.rate.refuse(root, msg);
        }
        let makes_any = has_rate || PARTICLES.count.given(root).is_some();
        field.ensure(makes_any, "needs a count or a rate")?;
        Some(effect)
    }
}

pub(crate) fn schema() -> Json {
    PARTICLES.file_schema(TAG)
}

fn direction_schema() -> Json {
    serde_json::json!({"anyOf": [Span(FAR).schema(), numbers::<3>(FAR).schema()]})
}

fn volume(root: Object<'_>) -> ParticleVolume {
    let axis = Checked(numbers(FAR), |way| *way != [0.0; 3], "must not be zero");
    let given = PARTICLES.heading.given(root);
    // An effect that names a direction means it.
    let spread = if given.is_some() { 20.0 } else { 180.0 };
    ParticleVolume {
        direction: given
            .and_then(|field| axis.read(field))
            .unwrap_or([0.0, 1.0, 0.0]),
        spread: PARTICLES.spread.value(root).unwrap_or(spread),
    }
}

/// The directions of a 2D effect, which must have nothing of a 3D one's.
fn angles(root: Object<'_>) -> Option<[f32; 2]> {
    PARTICLES.spread.refuse(root, r#"needs "space": "3d""#);
    let is_flat = |field: &Field<'_>| {
        let msg = r#"three numbers need "space": "3d""#;
        field.ensure(field.list_length() != Some(3), msg).is_some()
    };
    for key in [&PARTICLES.area, &PARTICLES.gravity] {
        key.given(root).as_ref().map(is_flat);
    }
    Span(FAR).read(PARTICLES.heading.given(root).filter(is_flat)?)
}

/// A least and a greatest number, or one that is both.
struct Span(Number);

impl ValueType for Span {
    type Output = [f32; 2];

    fn read(&self, field: Field<'_>) -> Option<[f32; 2]> {
        if !matches!(field.node.value, Value::Array(_)) {
            return self.0.read(field).map(|number| [number; 2]);
        }
        let [least, greatest] = numbers(self.0).read(field)?;
        field.ensure(least <= greatest, "the lesser number comes first")?;
        Some([least, greatest])
    }

    fn schema(&self) -> Json {
        serde_json::json!({"oneOf": [self.0.schema(), numbers::<2>(self.0).schema()]})
    }

    fn to_json(&self, span: &[f32; 2]) -> Option<Json> {
        numbers(self.0).to_json(span)
    }
}
