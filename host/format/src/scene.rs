//! Scene files.

use serde_json::{Value as Json, json};

use crate::{
    asset::AssetKind,
    color::Color,
    entity::{self, SceneEntity},
    error::FileErrors,
    field::{Field, Object},
    geometry::Aabb,
    manifest::Manifest,
    source,
    table::{
        COLOR, Checked, Choice, Custom, NAME, Number, Planar, Table, Text, VEC3, matching, record,
    },
};

const TAG: &str = "scene/1";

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
        /// Whether colours are lit as written, or decoded from sRGB first.
        pub color_space: ColorSpace = COLOR_SPACE_TYPE, or ColorSpace::default();
        /// Fog that thickens evenly with distance.
        pub fog: Option<Fog> = FOG_TYPE, optional;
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
        /// The light that reaches every surface.
        pub ambient: Color = OPAQUE_COLOR, or Color::rgb(0x40, 0x40, 0x40);
    }
}

const OPAQUE_COLOR: Text<Color> = Text(opaque_color, || matching("#[0-9a-fA-F]{6}"));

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
        Some(Self {
            name: AssetKind::Scene.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            background: SCENE.background.value(root),
            color_space: SCENE.color_space.value(root),
            camera: SCENE.camera.value(root),
            light: SCENE.light.value(root),
            fog: SCENE.fog.value(root),
            entities: SCENE.entities.value(root),
            map: SCENE.map.value(root),
        })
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

fn opaque_color(field: Field<'_>) -> Option<Color> {
    let color = field.parse()?;
    if field.string()?.len() == 7 {
        Some(color)
    } else {
        field.must_be("#RRGGBB, without alpha")
    }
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
