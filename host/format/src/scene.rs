//! Scene files.

use std::collections::HashMap;

use crate::{
    Aabb, AssetKind, Color, FileError, FileErrors, Location, QUAD_MODEL,
    field::{Field, Object},
    source,
    text::{excerpt, nearest},
};

/// The kinds that need no behaviour, sorted.
pub const BUILTIN_KINDS: [&str; 3] = ["camera", "light", "static"];

const ENTITY_FIELDS: &[&str] = &[
    "name",
    "kind",
    "model",
    "material",
    "position",
    "rotation_deg",
    "scale",
    "tags",
    "parent",
    "visible",
    "hitbox",
    "layer",
    "frame",
    "anim",
    "tint",
];

/// What a run starts with, or a game switches to.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The file's name less its suffix.
    pub name: String,
    /// The file that it was read from, for errors.
    pub file: String,
    /// The view.
    pub camera: Camera,
    /// The one directional light.
    pub light: Light,
    /// The colour of empty pixels.
    pub background: Color,
    /// The space in which colours are lit and mixed.
    pub color_space: ColorSpace,
    /// What distant surfaces fade into.
    pub fog: Option<Fog>,
    /// The entities, which get the ids 1 to n in this order.
    pub entities: Vec<SceneEntity>,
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

/// Fog that thickens evenly with the distance from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Its colour.
    pub color: Color,
    /// Where it begins; 0 or more.
    pub start: f32,
    /// Where it hides everything; more than `start`.
    pub end: f32,
}

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How it projects.
    pub projection: Projection,
    /// The distance of the near clipping plane.
    pub near: f32,
    /// The distance of the far clipping plane.
    pub far: f32,
    /// Where the eye is.
    pub position: [f32; 3],
    /// The point in the middle of the picture.
    pub look_at: [f32; 3],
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

/// A directional light with an ambient term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where the light travels; of any length but zero.
    pub direction: [f32; 3],
    /// Its colour.
    pub color: Color,
    /// The light that reaches every surface.
    pub ambient: Color,
}

/// An entity as a scene describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneEntity {
    /// Unique in the scene.
    pub name: String,
    /// A built-in kind or one of the game's.
    pub kind: String,
    /// Where the kind is written, for errors.
    pub kind_at: Location,
    /// The model that it shows.
    pub model: Option<String>,
    /// The material of the parts that name none.
    pub material: Option<String>,
    /// Relative to the parent.
    pub position: [f32; 3],
    /// Relative to the parent, applied about Z, then X, then Y.
    pub rotation_deg: [f32; 3],
    /// Has no zero component; a negative one mirrors.
    pub scale: [f32; 3],
    /// Without repeats.
    pub tags: Vec<String>,
    /// The parent's index in its scene's or prefab's list. There are no cycles.
    pub parent: Option<usize>,
    /// Whether it is drawn. A hidden entity still collides.
    pub visible: bool,
    /// A local box that replaces the model's bounds.
    pub hitbox: Option<Aabb>,
    /// The draw order, from -1000 to 1000.
    pub layer: i32,
    /// The cell of a sprite sheet.
    pub frame: u16,
    /// The clip to play.
    pub anim: Option<String>,
    /// Multiplies its colour.
    pub tint: Color,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            projection: Projection::Perspective { fov_deg: 60.0 },
            near: 0.1,
            far: 200.0,
            position: [0.0, 0.0, 10.0],
            look_at: [0.0; 3],
        }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self {
            direction: [-0.4, -1.0, -0.3],
            color: Color::WHITE,
            ambient: Color::rgb(0x40, 0x40, 0x40),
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
        check_kinds(&self.file, &self.entities, kinds)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let known = [
            "camera",
            "light",
            "background",
            "color_space",
            "fog",
            "entities",
            "map",
        ];
        let root = root.tagged_root("scene/1", &known)?;
        root.refuse("map", "tile maps are not supported yet");
        let background = root.text("background").and_then(Field::parse);
        let spaces = [
            ("direct", ColorSpace::Direct),
            ("linear", ColorSpace::Linear),
        ];
        let color_space = root
            .text("color_space")
            .and_then(|field| field.choice(&spaces));
        Some(Self {
            name: AssetKind::Scene.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            camera: root.require("camera").and_then(camera).unwrap_or_default(),
            light: root.get("light").and_then(light).unwrap_or_default(),
            background: background.unwrap_or(Self::DEFAULT_BACKGROUND),
            color_space: color_space.unwrap_or_default(),
            fog: root.get("fog").and_then(fog),
            entities: root.get("entities").map(entities).unwrap_or_default(),
        })
    }
}

pub(crate) fn check_kinds(
    file: &str,
    entities: &[SceneEntity],
    kinds: &[impl AsRef<str>],
) -> Result<(), FileErrors> {
    let mut known: Vec<&str> = kinds
        .iter()
        .map(AsRef::as_ref)
        .chain(BUILTIN_KINDS)
        .collect();
    known.sort_unstable();
    let mut errors = FileErrors::default();
    for (index, SceneEntity { kind, kind_at, .. }) in entities.iter().enumerate() {
        if known.binary_search(&kind.as_str()).is_ok() {
            continue;
        }
        errors.add(|| {
            let hint = match nearest(kind, known.iter().copied()) {
                Some(near) => format!("did you mean {near:?}?"),
                None => format!("the kinds are {}", excerpt(&known.join(", "))),
            };
            let msg = format!("entities[{index}].kind: unknown kind {kind:?}; {hint}");
            FileError::new(file, *kind_at, msg)
        });
    }
    errors.into_result()
}

fn camera(field: Field<'_>) -> Option<Camera> {
    let camera = field.object(&[
        "type", "fov_deg", "size", "near", "far", "position", "look_at",
    ])?;
    let projection = projection(camera);
    let default = Camera::default();
    let near = camera
        .get("near")
        .map_or(Some(default.near), Field::positive);
    let far = camera.get("far").map_or(Some(default.far), Field::positive);
    if let (Some(near), Some(far)) = (near, far) {
        let blamed = camera.get("far").or(camera.get("near")).unwrap_or(field);
        blamed.ensure(
            near < far,
            format_args!("near ({near}) must be less than far ({far})"),
        );
    }
    let position = camera.require("position").and_then(Field::vec3);
    let target = camera.require("look_at")?;
    let look_at = target.vec3()?;
    target.ensure(position != Some(look_at), "must differ from position");
    Some(Camera {
        projection: projection?,
        near: near?,
        far: far?,
        position: position?,
        look_at,
    })
}

fn projection(camera: Object<'_>) -> Option<Projection> {
    let types = [("perspective", false), ("orthographic", true)];
    if camera
        .text("type")
        .map_or(Some(false), |field| field.choice(&types))?
    {
        camera.refuse("fov_deg", "is only for a perspective camera; use size");
        return Some(Projection::Orthographic {
            size: camera.require("size")?.positive()?,
        });
    }
    camera.refuse("size", "is only for an orthographic camera; use fov_deg");
    let fov_deg = camera.get("fov_deg").map_or(Some(60.0), |field| {
        field.number_where("between 1 and 179", |fov| fov > 1.0 && fov < 179.0)
    })?;
    Some(Projection::Perspective { fov_deg })
}

fn light(field: Field<'_>) -> Option<Light> {
    let light = field.object(&["direction", "color", "ambient"])?;
    let opaque = |key| {
        let field = light.text(key)?;
        let color = field.parse()?;
        if field.string()?.len() == 7 {
            Some(color)
        } else {
            field.must_be("#RRGGBB, without alpha")
        }
    };
    let direction = light.get("direction").and_then(|field| {
        let direction = field.vec3()?;
        field
            .ensure(direction != [0.0; 3], "must not be zero")
            .map(|()| direction)
    });
    let default = Light::default();
    Some(Light {
        direction: direction.unwrap_or(default.direction),
        color: opaque("color").unwrap_or(default.color),
        ambient: opaque("ambient").unwrap_or(default.ambient),
    })
}

fn fog(field: Field<'_>) -> Option<Fog> {
    let fog = field.object(&["color", "start", "end"])?;
    let color = fog.require("color").and_then(Field::parse);
    let start = fog
        .require("start")
        .and_then(|field| field.number_where("0 or more", |start| start >= 0.0));
    let end = fog
        .require("end")?
        .number_where("greater than start", |end| end > start.unwrap_or(0.0));
    Some(Fog {
        color: color?,
        start: start?,
        end: end?,
    })
}

pub(crate) fn entities(field: Field<'_>) -> Vec<SceneEntity> {
    // Only entities with a name are kept, so that a list of `{}` cannot fill memory.
    let (objects, mut entities): (Vec<_>, Vec<_>) = (field.elements().into_iter().flatten())
        .filter_map(|field| field.object(ENTITY_FIELDS))
        .filter_map(|object| Some((object, entity(object)?)))
        .unzip();
    let mut indices = HashMap::with_capacity(entities.len());
    for (index, entity) in entities.iter().enumerate() {
        let first = *indices.entry(entity.name.as_str()).or_insert(index);
        if let Some(name) = objects[index].get("name").filter(|_| first != index) {
            let line = objects[first].field.location().line;
            name.report(format_args!(
                "{:?} is taken by the entity on line {line}",
                entity.name
            ));
        }
    }
    let parent_of = |object: &Object<'_>| {
        let field = object.text("parent")?;
        let name = field.string()?;
        let index = indices.get(name).copied();
        if index.is_none() {
            field.report_unknown("entity", name, entities.iter().map(|e| e.name.as_str()));
        }
        index
    };
    let parents: Vec<_> = objects.iter().map(parent_of).collect();
    for field in cycles(&parents)
        .into_iter()
        .filter_map(|index| objects[index].get("parent"))
    {
        field.report("makes the entity its own ancestor");
    }
    for (entity, parent) in entities.iter_mut().zip(parents) {
        entity.parent = parent;
    }
    entities
}

/// One member of each cycle, found in linear time.
fn cycles(parents: &[Option<usize>]) -> Vec<usize> {
    let mut reached_from = vec![None; parents.len()];
    let mut found = Vec::new();
    for start in 0..parents.len() {
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(start);
            next = parents[index];
        }
        found.extend(next.filter(|&index| reached_from[index] == Some(start)));
    }
    found
}

fn entity(object: Object<'_>) -> Option<SceneEntity> {
    let name = object.require("name").and_then(Field::name);
    let kind = object.require("kind");
    Some(SceneEntity {
        kind: kind.and_then(Field::name).unwrap_or_default(),
        kind_at: kind.unwrap_or(object.field).location(),
        model: object
            .text("model")
            .and_then(|field| match field.string()? {
                QUAD_MODEL => Some(QUAD_MODEL.to_owned()),
                _ => field.reference(AssetKind::Model),
            }),
        material: (object.text("material")).and_then(|field| field.reference(AssetKind::Material)),
        position: object
            .get("position")
            .and_then(Field::vec3)
            .unwrap_or_default(),
        rotation_deg: object
            .get("rotation_deg")
            .and_then(Field::vec3)
            .unwrap_or_default(),
        scale: object
            .get("scale")
            .and_then(Field::scale)
            .unwrap_or([1.0; 3]),
        tags: object
            .get("tags")
            .map(|field| field.set(Field::name))
            .unwrap_or_default(),
        parent: None,
        visible: object.get("visible").and_then(Field::bool).unwrap_or(true),
        hitbox: object.get("hitbox").and_then(hitbox),
        layer: object
            .get("layer")
            .and_then(|field| field.integer(-1000..=1000))
            .unwrap_or(0),
        frame: object
            .get("frame")
            .and_then(|field| field.integer(0..=u16::MAX))
            .unwrap_or(0),
        anim: object.text("anim").and_then(Field::name),
        tint: object
            .text("tint")
            .and_then(Field::parse)
            .unwrap_or(Color::WHITE),
        name: name?,
    })
}

fn hitbox(field: Field<'_>) -> Option<Aabb> {
    let hitbox = field.corners()?;
    let ordered = (0..3).all(|axis| hitbox.min[axis] <= hitbox.max[axis]);
    field.ensure(ordered, "min must not be greater than max on any axis")?;
    Some(hitbox)
}
