//! The sky, haze, shadows and post-processing of a scene or a world, and the lights on entities.

use serde_json::json;

use crate::{
    color::Color,
    field::{Field, Object},
    json::tree::Value,
    table::{Bool, Checked, Choice, Custom, Number, OPAQUE_COLOR, Table, numbers, record},
};

/// A GPU holds light as half floats.
pub(crate) const BRIGHTNESS: Number = Number::Within(0.0, MOST_BRIGHTNESS);
const MOST_BRIGHTNESS: f32 = 65504.0;
const EXTENT: Number = Number::Within(0.001, 1e9);
const COORDINATE: Number = Number::Within(-1e9, 1e9);

pub(crate) const SKY_TYPE: Custom<Sky> =
    Custom(|field| SKY.open(field).map(read_sky), || SKY.schema());
pub(crate) const HAZE_TYPE: Custom<Haze> = Custom(haze, || HAZE.schema());
pub(crate) const SHADOWS_TYPE: Custom<Shadows> = Custom(
    |field| SHADOWS.open(field).map(read_shadows),
    || SHADOWS.schema(),
);
/// `false` gives `None`.
pub(crate) const POST_TYPE: Custom<Option<Post>> =
    Custom(post, || json!({"anyOf": [POST.schema(), {"const": false}]}));
pub(crate) const LAMP_TYPE: Custom<Lamp> = Custom(lamp, || LAMP.schema());

/// What a file adds to each frame of its scene. A scene that has any is in linear light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effects {
    /// The sky.
    pub sky: Option<Sky>,
    /// The haze.
    pub haze: Option<Haze>,
    /// The shadows of the scene's light.
    pub shadows: Option<Shadows>,
    /// The post-processing.
    pub post: Option<Post>,
}

impl Effects {
    /// Those of a file, if it has one of their keys or an entity with a light. Light in such a
    /// scene is brighter than a screen, so it is tone mapped unless the file says otherwise.
    pub(crate) fn of(
        (sky, haze, shadows): (Option<Sky>, Option<Haze>, Option<Shadows>),
        post: Option<Option<Post>>,
        has_lamps: bool,
    ) -> Option<Self> {
        let has_any = sky.is_some() || haze.is_some() || shadows.is_some() || has_lamps;
        (has_any || post.flatten().is_some()).then(|| Self {
            sky,
            haze,
            shadows,
            post: post.unwrap_or_else(|| Some(Post::default())),
        })
    }
}

record! {
    /// An atmosphere, lit from the direction of the scene's light.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Sky, const SKY: SkyKeys, fn read_sky {
        /// Metres from the ground to the top of the air.
        pub thickness: f32 = EXTENT, or 3000.0;
        /// The viewer's height over the ground; higher is a darker blue.
        pub altitude: f32 = COORDINATE, or 0.0;
        /// The colour straight down.
        pub ground: Color = OPAQUE_COLOR, or Color::rgb(0x95, 0x95, 0x95);
        /// Whether it is drawn in place of the background.
        pub backdrop: bool = Bool, or true;
        /// Whether the air tints what is far away.
        pub aerial: bool = Bool, or true;
    }
}

record! {
    /// Fog that thickens with depth and thins with height.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Haze, const HAZE: HazeKeys, fn read_haze {
        /// What surfaces fade into.
        pub color: Color = OPAQUE_COLOR, or Color::rgb(0xc8, 0xd6, 0xe6);
        /// The depth at which its ramp begins.
        pub start: f32 = COORDINATE, or 0.0;
        /// The depth at which the ramp hides everything; without it there is no ramp.
        pub end: Option<f32> = COORDINATE, optional;
        /// It hides about two thirds at a depth of one over this; by default 0 with an end.
        pub density: f32 = Number::Within(0.0, 1e9), or 0.01;
        /// Above this y it thins.
        pub height: f32 = COORDINATE, or 0.0;
        /// How quickly it thins: by about two thirds in one over this many metres.
        pub falloff: f32 = Number::Within(0.0, 1e9), or 0.0;
    }
}

record! {
    /// The shadows that the scene's light casts.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Shadows, const SHADOWS: ShadowsKeys, fn read_shadows {
        /// The depth that they reach; less is sharper.
        pub distance: f32 = EXTENT, or 50.0;
    }
}

record! {
    /// Bloom, tone mapping and the smoothing of edges.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Post, const POST: PostKeys, fn read_post {
        /// Multiplies the scene.
        pub exposure: f32 = BRIGHTNESS, or 0.6;
        /// How much bloom is added; 0 turns it off.
        pub bloom: f32 = BRIGHTNESS, or 0.15;
        /// The brightness about which things begin to bloom.
        pub threshold: f32 = BRIGHTNESS, or 1.5;
        /// 0 is grey.
        pub saturation: f32 = BRIGHTNESS, or 1.0;
        /// About the middle grey.
        pub contrast: f32 = BRIGHTNESS, or 1.0;
        /// Whether edges are smoothed.
        pub fxaa: bool = Bool, or true;
    }
}

impl Default for Post {
    fn default() -> Self {
        Self {
            exposure: POST.exposure.default(),
            bloom: POST.bloom.default(),
            threshold: POST.threshold.default(),
            saturation: POST.saturation.default(),
            contrast: POST.contrast.default(),
            fxaa: POST.fxaa.default(),
        }
    }
}

record! {
    /// A point light or a spot light at an entity's origin.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Lamp, const LAMP: LampKeys, fn read_lamp {
        /// Whether it shines all round, or in a cone.
        is_spot as "type": bool = Choice(&[("point", false), ("spot", true)]), or false;
        /// Its colour.
        pub color: Color = OPAQUE_COLOR, or Color::WHITE;
        /// Its strength at a distance of 1.
        pub intensity: f32 = BRIGHTNESS, or 20.0;
        /// Where its light ends.
        pub range: f32 = EXTENT, or 15.0;
        /// Where a spot light shines, in its entity's space.
        direction: [f32; 3] =
            Checked(numbers(COORDINATE), is_direction, "must not be zero"), or [0.0, -1.0, 0.0];
        /// The whole width of a spot light's cone.
        outer_deg: f32 = Number::Above(0.0, 360.0), or 60.0;
        /// The width within which it is at full strength; by default two thirds of that.
        inner_deg: f32 = Number::Within(0.0, 360.0), optional;
        /// The cone of a spot light.
        pub spot: Option<Spot>;
    }
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Its axis, in the entity's space.
    pub direction: [f32; 3],
    /// The whole widths of full light and of any light, the lesser first.
    pub degrees: [f32; 2],
}

impl Lamp {
    /// Whether a file could have given it.
    pub fn is_in_range(&self) -> bool {
        let is_cone = |Spot { direction, degrees }| {
            is_direction(&direction)
                && direction.iter().all(|value| value.abs() <= 1e9)
                && [0.0, degrees[0], degrees[1], 360.0].is_sorted()
        };
        (0.0..=MOST_BRIGHTNESS).contains(&self.intensity)
            && (0.001..=1e9).contains(&self.range)
            && self.spot.is_none_or(is_cone)
    }
}

fn is_direction(way: &[f32; 3]) -> bool {
    *way != [0.0; 3]
}

fn haze(field: Field<'_>) -> Option<Haze> {
    let object = HAZE.open(field)?;
    let mut haze = read_haze(object);
    match haze.end {
        Some(end) if end <= haze.start => HAZE.end.refuse(object, "must be greater than start"),
        Some(_) if HAZE.density.given(object).is_none() => haze.density = 0.0,
        None if HAZE.end.given(object).is_none() => HAZE.start.refuse(object, "needs an end"),
        _ => {}
    }
    Some(haze)
}

fn post(field: Field<'_>) -> Option<Option<Post>> {
    if matches!(field.node.value, Value::Bool(false)) {
        return Some(None);
    }
    POST.open(field).map(read_post).map(Some)
}

fn lamp(field: Field<'_>) -> Option<Lamp> {
    let object = LAMP.open(field)?;
    Some(read_lamp(object, spot(object)))
}

fn spot(lamp: Object<'_>) -> Option<Spot> {
    if !LAMP.is_spot.read(lamp)? {
        let msg = r#"needs "type": "spot""#;
        LAMP.direction.refuse(lamp, msg);
        LAMP.outer_deg.refuse(lamp, msg);
        LAMP.inner_deg.refuse(lamp, msg);
        return None;
    }
    let outer = LAMP.outer_deg.value(lamp);
    let inner = LAMP.inner_deg.value(lamp).unwrap_or(outer * 2.0 / 3.0);
    if inner > outer {
        (LAMP.inner_deg).refuse(lamp, "must not be greater than outer_deg");
    }
    Some(Spot {
        direction: LAMP.direction.value(lamp),
        degrees: [inner, outer],
    })
}
