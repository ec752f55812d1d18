//! Scene files.

use serde_json::{Value as Json, json};

use crate::{
    asset::AssetKind,
    color::Color,
    effects::{self, BRIGHTNESS, Effects, Haze, Post, Shadows, Sky},
    entity::{self, SceneEntity},
    error::FileErrors,
    field::{Field, Object},
    geometry::Aabb,
    json::tree::Value,
    manifest::Manifest,
    source,
    table::{
        COLOR, Checked, Choice, Custom, NAME, Number, OPAQUE_COLOR, Planar, Table, Text, VEC3,
        record,
    },
};

const TAG: &str = "scene/1";
/// A PBR surface gives back 1/π of a light, and a sky is about as bright as a light of 1.
const SUNLIGHT: f32 = 4.0;
/// The usual ambient colour is nearly black in linear light.
const DAYLIGHT_SHADE: Color = Color::rgb(0x90, 0x99, 0xa8);

// A world's file has these keys too.
pub(crate) const CAMERA_TYPE: Custom<Camera> = Custom(camera, camera_schema);
pub(crate) const LIGHT_TYPE: Custom<Light> = Custom(light, || LIGHT.schema());
pub(crate) const FOG_TYPE: Custom<Fog> = Custom(fog, || FOG.schema());
pub(crate) const COLOR_SPACE_TYPE: Choice<ColorSpace> = Choice(&[
    ("direct", ColorSpace::Direct),
    ("linear", ColorSpace::Linear),
]);

record! {
    /// What a run starts with, or a game switches to.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Scene, const SCENE: SceneKeys {
        /// The file's name less its suffix.
        pub name: String;
        /// The file that it was read from, for errors.
        pub file: String;
        /// The view.
        pub camera: Camera = CAMERA_TYPE, required;
        /// The one directional light.
        pub light: Light = LIGHT_TYPE, or Light::default();
        /// The colour of empty pixels.
        pub background: Color = COLOR, or Scene::DEFAULT_BACKGROUND;
        /// Whether colours are lit as written, or decoded from sRGB first; linear with any effect.
        pub color_space: ColorSpace = COLOR_SPACE_TYPE, or ColorSpace::default();
        /// Fog that thickens evenly with distance.
        pub fog: Option<Fog> = FOG_TYPE, optional;
        /// An atmosphere, which replaces the background and the ambient light.
        sky: Sky = effects::SKY_TYPE, optional;
        /// Fog that thickens with depth and thins with height.
        haze: Haze = effects::HAZE_TYPE, optional;
        /// Has the light cast shadows.
        shadows: Shadows = effects::SHADOWS_TYPE, optional;
        /// Bloom, tone mapping and smooth edges; on with any other effect, unless it is false.
        post: Option<Post> = effects::POST_TYPE, optional;
        /// Its sky, haze, shadows and post-processing, if it has one or an entity has a light.
        pub effects: Option<Effects>;
        /// They get the ids 1 to n in this order.
        pub entities: Vec<SceneEntity> = entity::LIST, or Vec::new();
        /// Its tile map.
        pub map: Option<String> = Text(|field| field.reference(AssetKind::Map), NAME.1), optional;
    }
}

/// The space in which colours are lit and mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSpace {
    /// Colours are used as written, with no gamma step.
    #[default]
    Direct,
    /// Colours are made linear, and the picture is encoded as sRGB.
    Linear,
}

record! {
    /// Fog that thickens evenly with the distance from the eye.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Fog, const FOG: FogKeys {
        /// What surfaces fade into.
        pub color: Color = COLOR, required;
        /// The distance at which it begins.
        pub start: f32 = Number::NonNegative, required;
        /// Where it hides everything; beyond start.
        pub end: f32 = Number::Positive, required;
    }
}

record! {
    /// A point of view.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Camera, const CAMERA: CameraKeys {
        /// How it projects.
        pub projection: Projection;
        /// How it projects.
        is_orthographic as "type": bool =
            Choice(&[("perspective", false), ("orthographic", true)]), or false;
        /// The vertical field of view; perspective only.
        fov_deg: f32 = Number::Between(1.0, 179.0), or 60.0;
        /// The visible height; orthographic only. By default a pixel of a sprite is one of the frame.
        size: f32 = Number::Positive, optional;
        /// Nothing nearer is drawn.
        pub near: f32 = Number::Positive, or 0.1;
        /// Nothing farther is drawn.
        pub far: f32 = Number::Positive, or 200.0;
        /// Where the eye is; required for a perspective camera.
        pub position: [f32; 3] = Planar(Number::Any, Aabb::FLAT_REACH), or Camera::FLAT.position;
        /// The point in the middle of the picture; by default an orthographic camera looks along -Z.
        pub look_at: [f32; 3] = VEC3, optional;
    }
}

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Farther is smaller.
    Perspective {
        /// The vertical field of view.
        fov_deg: f32,
    },
    /// Size does not depend on distance.
    Orthographic {
        /// The visible height.
        size: f32,
    },
}

record! {
    /// A directional light with an ambient term.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Light, const LIGHT: LightKeys, fn read_light {
        /// The way the light travels; not zero.
        pub direction: [f32; 3] =
            Checked(VEC3, |way| *way != [0.0; 3], "must not be zero"), or [-0.4, -1.0, -0.3];
        /// The light's colour.
        pub color: Color = OPAQUE_COLOR, or Color::WHITE;
        /// Multiplies the colour; by default 4 in a scene with effects.
        pub intensity: f32 = BRIGHTNESS, or 1.0;
        /// The light that reaches every surface; by default #9099a8 in a scene with effects.
        pub ambient: Color = OPAQUE_COLOR, or Color::rgb(0x40, 0x40, 0x40);
    }
}

impl Camera {
    /// What `"2d"` stands for. Its size of 0 waits for the manifest.
    const FLAT: Self = Self {
        projection: Projection::Orthographic { size: 0.0 },
        near: 0.1,
        far: 2.0 * Aabb::FLAT_REACH,
        position: [0.0, 0.0, Aabb::FLAT_REACH],
        look_at: [0.0; 3],
    };

    /// Has an orthographic camera that was given no size show the manifest's resolution.
    pub(crate) fn fill_size(&mut self, manifest: &Manifest) {
        if self.projection == Self::FLAT.projection {
            let size = manifest.resolution[1] as f32 / manifest.pixels_per_unit;
            self.projection = Projection::Orthographic { size };
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            projection: Projection::Perspective {
                fov_deg: CAMERA.fov_deg.default(),
            },
            near: CAMERA.near.default(),
            far: CAMERA.far.default(),
            position: [0.0, 0.0, 10.0],
            look_at: [0.0; 3],
        }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self {
            direction: LIGHT.direction.default(),
            color: LIGHT.color.default(),
            intensity: LIGHT.intensity.default(),
            ambient: LIGHT.ambient.default(),
        }
    }
}

impl Scene {
    /// The background of a scene that names none.
    pub const DEFAULT_BACKGROUND: Color = Color::rgb(0x20, 0x28, 0x30);

    /// Reads a scene. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// Checks that every kind is built in or one of the game's `kinds`.
    ///
    /// # Errors
    /// One for each entity of another kind, pointing at its `kind`.
    pub fn check_kinds(&self, kinds: &[impl AsRef<str>]) -> Result<(), FileErrors> {
        entity::check_kinds(&self.file, &self.entities, kinds)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = SCENE.open_file(root, TAG)?;
        let scene = Self {
            name: AssetKind::Scene.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            background: SCENE.background.value(root),
            color_space: SCENE.color_space.value(root),
            camera: SCENE.camera.value(root),
            light: SCENE.light.value(root),
            fog: SCENE.fog.value(root),
            entities: SCENE.entities.value(root),
            map: SCENE.map.value(root),
            effects: None,
        };
        Some(scene.with_effects(root))
    }

    /// Reads the effects of a scene's or a world's file, and the defaults that come with them.
    pub(crate) fn with_effects(mut self, root: Object<'_>) -> Self {
        let plain = (
            SCENE.sky.value(root),
            SCENE.haze.value(root),
            SCENE.shadows.value(root),
        );
        let has_lamps = self.entities.iter().any(|entity| entity.light.is_some());
        self.effects = Effects::of(plain, SCENE.post.value(root), has_lamps);
        if self.effects.is_none() {
            return self;
        }
        if let Some(field) = SCENE.color_space.given(root)
            && matches!(&field.node.value, Value::String(space) if space == "direct")
        {
            field.report("sky, haze, shadows, post and lights need linear; remove this key");
        }
        self.color_space = ColorSpace::Linear;

        // A wrong type has had its error from the light's own reader.
        let light = SCENE.light.given(root);
        let light = light.filter(|field| matches!(field.node.value, Value::Object(_)));
        let light = light.and_then(Field::any_object);
        if light.and_then(|it| LIGHT.intensity.given(it)).is_none() {
            self.light.intensity = SUNLIGHT;
        }
        if light.and_then(|it| LIGHT.ambient.given(it)).is_none() {
            self.light.ambient = DAYLIGHT_SHADE;
        }
        self
    }
}

pub(crate) fn schema() -> Json {
    SCENE.file_schema(TAG)
}

fn camera_schema() -> Json {
    json!({"anyOf": [CAMERA.schema(), {"const": "2d"}]})
}

fn camera(field: Field<'_>) -> Option<Camera> {
    if field.source().starts_with('"') {
        return field.choice(&[("2d", Camera::FLAT)]);
    }
    let camera = CAMERA.open(field)?;
    let projection = projection(camera);
    let near = CAMERA.near.read(camera);
    let far = CAMERA.far.read(camera);
    if let (Some(near), Some(far)) = (near, far) {
        let blamed = CAMERA.far.given(camera).or(CAMERA.near.given(camera));
        blamed.unwrap_or(field).ensure(
            near < far,
            format_args!("near ({near}) must be less than far ({far})"),
        );
    }
    let position = CAMERA.position.read(camera);
    if matches!(projection, Some(Projection::Perspective { .. })) {
        camera.require(CAMERA.position.name);
        camera.require(CAMERA.look_at.name)?;
    }
    let look_at = match CAMERA.look_at.given(camera) {
        Some(_) => CAMERA.look_at.read(camera)?,
        None => position.map(|[x, y, z]| [x, y, z - z.abs().max(1.0)])?,
    };
    if position == Some(look_at) {
        CAMERA.look_at.refuse(camera, "must differ from position");
        return None;
    }
    Some(Camera {
        projection: projection?,
        near: near?,
        far: far?,
        position: position?,
        look_at,
    })
}

fn projection(camera: Object<'_>) -> Option<Projection> {
    if CAMERA.is_orthographic.read(camera)? {
        CAMERA
            .fov_deg
            .refuse(camera, "is only for a perspective camera; use size");
        let size = CAMERA.size.value(camera).unwrap_or(0.0);
        return Some(Projection::Orthographic { size });
    }
    CAMERA
        .size
        .refuse(camera, "is only for an orthographic camera; use fov_deg");
    let fov_deg = CAMERA.fov_deg.read(camera)?;
    Some(Projection::Perspective { fov_deg })
}

fn light(field: Field<'_>) -> Option<Light> {
    LIGHT.open(field).map(read_light)
}

fn fog(field: Field<'_>) -> Option<Fog> {
    let fog = FOG.open(field)?;
    let color = FOG.color.read(fog);
    let start = FOG.start.read(fog);
    let end = FOG.end.read_with(fog, |field| {
        field.number_where("greater than start", |end| end > start.unwrap_or(0.0))
    });
    Some(Fog {
        color: color?,
        start: start?,
        end: end?,
    })
}
