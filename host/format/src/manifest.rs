//! The project's manifest.

use serde_json::Value as Json;

use crate::{
    asset::{AssetKind, is_script},
    controls::{Controls, reader::DECLARED},
    error::FileErrors,
    field::Field,
    geometry::Aabb,
    input::MAX_PLAYERS,
    invariant::{INVARIANTS, InvariantSpec},
    physics::Dimensions,
    source,
    table::{
        Bool, CORNERS, Checked, Choice, Integer, NAME, Number, PNG_PATH, Table, Text, ValueType,
        integers, matching, record, string, with,
    },
    text::{escape, is_relative_path},
};

const TAG: &str = "project/1";
const MAX_SIDE: u32 = 8192;
const MAX_TITLE_CHARS: usize = 64;

record! {
    /// A project's settings, with defaults filled in.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Manifest, const MANIFEST: ManifestKeys {
        /// The game's identifier.
        pub name: String = NAME, required;
        /// Random letters and digits that tell an exported game's saves from those of others of its name.
        pub id: Option<String> = NAME, optional;
        /// The version that it was written for, such as v1.2.3.
        pub engine: Option<String> = VERSION, optional;
        /// Shown to players; by default the name.
        pub title: String = TITLE, optional;
        /// A PNG outside the assets folder.
        pub icon: Option<String> = PNG_PATH, optional;
        /// Veduta's; accepted and unused.
        entry: String = ANY_STRING, optional;
        /// The main script of a Lua game.
        /// It is any text; see [`script_path`](Self::script_path).
        pub script: Option<String> = ANY_STRING, optional;
        /// The version of the Lua API that the scripts need.
        pub api: Option<u32> = Integer(0, u32::MAX), optional;
        /// Packs a Lua game with a physics engine.
        pub physics: Option<Dimensions> =
            Choice(&[("2d", Dimensions::Two), ("3d", Dimensions::Three)]), optional;
        /// The width and height that game logic sees.
        pub resolution: [u32; 2] = Resolution, or [320, 240];
        /// The default size of rendered pictures.
        /// Unless it is given, it is the `resolution`.
        pub inspect_resolution: [u32; 2] = Resolution, optional;
        /// Ticks a second.
        pub tick_rate: f32 = OrZero(Number::Within(1.0, 1000.0)), or 20.0;
        /// Draws between ticks on a screen that is faster than they are.
        pub interpolate: bool = Bool, or false;
        /// How many pixels of a sprite or of an editor's map make one unit of the world.
        pub pixels_per_unit: f32 = Number::Within(0.001, 10_000.0), or 1.0;
        /// How many play at once.
        pub players: u8 = OrZero(Integer(1, MAX_PLAYERS as u8)), or 1;
        /// Named actions and axes, in place of the eight buttons.
        pub controls: Controls = DECLARED, or Controls::default();
        /// Where a run starts.
        pub default_scene: String = SCENE_NAME, or "main".into();
        /// Where a run starts, in place of default_scene.
        pub default_world: Option<String> = WORLD_NAME, optional;
        /// The seed of a run that is given none.
        pub default_seed: u64 = OrZero(Integer(0, u64::MAX)), or 1;
        /// The assets folder.
        pub assets: String = PATH, or "assets".into();
        /// A folder of Veduta's output, which holds no scripts.
        pub cooked: Option<String> = ANY_STRING, optional;
        /// Checked in a run that lists none of its own.
        pub invariants: Vec<InvariantSpec> = INVARIANTS, or Vec::new();
        /// Min and max for within_bounds.
        pub bounds: Aabb = Checked(
            CORNERS, |Aabb { min, max }| (0..3).all(|axis| max[axis] > min[axis]),
            "max must be greater than min on each axis",
        ), or Aabb { min: [-100.0, -50.0, -100.0], max: [100.0; 3] };
    }
}

const VERSION: Text<String> = Text(version, || {
    matching(r"v[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?")
});
const TITLE: Text<String> = Text(title, || with(string(), "maxLength", MAX_TITLE_CHARS));
const ANY_STRING: Text<String> = Text(|field| field.string().map(Into::into), string);
const WORLD_NAME: Text<String> = Text(|field| field.reference(AssetKind::World), NAME.1);
const SCENE_NAME: Text<String> = Text(|field| field.reference(AssetKind::Scene), NAME.1);
const PATH: Text<String> = Text(|field| field.path(), || matching(r"[^/\\:]+(/[^/\\:]+)*"));

impl Manifest {
    /// What a manifest may be called; the first that exists is used.
    pub const FILE_NAMES: [&str; 2] = ["vitrine.json", "veduta.json"];

    /// The most pixels that a manifest can have a host draw: those of 3840 by 2160.
    pub const MOST_PIXELS: u64 = 3840 * 2160;

    /// One of a manifest's sizes, divided by the least whole number that brings it within
    /// [`MOST_PIXELS`](Self::MOST_PIXELS).
    pub fn drawable(size: [u32; 2]) -> [u32; 2] {
        let mut smaller = (1..).map(|divisor| size.map(|side| side.div_ceil(divisor)));
        let fits = |[width, height]: &[u32; 2]| u64::from(width * height) <= Self::MOST_PIXELS;
        smaller.find(fits).unwrap_or(size)
    }

    /// Reads a manifest. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// The main script's path from the project's root, if `script` could name a Lua file there.
    pub fn script_path(&self) -> Option<&str> {
        let path = self.script.as_deref()?.trim_start_matches("./");
        (is_script(path) && is_relative_path(path)).then_some(path)
    }

    /// What every version of an exported game keeps its saves under, if it has an `id`.
    pub fn save_key(&self) -> Option<String> {
        // No name has a dot.
        Some(format!("{}.{}", self.name, self.id.as_ref()?))
    }

    /// The length of a tick in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.tick_rate
    }

    /// The nearest whole number of ticks to a time; 0 for a NaN.
    pub fn ticks_in(&self, seconds: f32) -> u64 {
        (f64::from(seconds) * f64::from(self.tick_rate) + 0.5) as u64
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let root = MANIFEST.open_file(root, TAG)?;
        MANIFEST.entry.read(root);
        let name = MANIFEST.name.value(root);
        let assets = MANIFEST.assets.value(root);
        let resolution = MANIFEST.resolution.value(root);
        Some(Self {
            id: MANIFEST.id.value(root),
            engine: MANIFEST.engine.value(root),
            title: MANIFEST.title.value(root).unwrap_or_else(|| name.clone()),
            icon: MANIFEST.icon.read_with(root, |field| icon(field, &assets)),
            resolution,
            inspect_resolution: MANIFEST
                .inspect_resolution
                .value(root)
                .unwrap_or(resolution),
            tick_rate: MANIFEST.tick_rate.value(root),
            interpolate: MANIFEST.interpolate.value(root),
            pixels_per_unit: MANIFEST.pixels_per_unit.value(root),
            players: MANIFEST.players.value(root),
            controls: MANIFEST.controls.value(root),
            default_scene: MANIFEST.default_scene.value(root),
            default_world: MANIFEST.default_world.value(root),
            script: MANIFEST.script.value(root),
            api: MANIFEST.api.value(root),
            physics: MANIFEST.physics.value(root),
            cooked: MANIFEST.cooked.value(root),
            default_seed: MANIFEST.default_seed.value(root),
            invariants: MANIFEST.invariants.value(root),
            bounds: MANIFEST.bounds.value(root),
            name,
            assets,
        })
    }
}

pub(crate) fn schema() -> Json {
    MANIFEST.file_schema(TAG)
}

fn version(field: Field<'_>) -> Option<String> {
    let text = field.string()?;
    let (core, label) = text.split_once(['-', '+']).unwrap_or((text, "release"));
    let numbers: Vec<_> = core
        .strip_prefix('v')
        .unwrap_or_default()
        .splitn(4, '.')
        .collect();
    let valid = numbers.len() == 3
        && numbers.iter().all(|number| number.parse::<u64>().is_ok())
        && !label.is_empty()
        && label
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-+".contains(&byte));
    if valid {
        Some(text.to_owned())
    } else {
        field.must_be("a version like v1.2.3")
    }
}

fn title(field: Field<'_>) -> Option<String> {
    let text = field.string()?;
    let valid = text.chars().count() <= MAX_TITLE_CHARS && escape(text) == text;
    if valid {
        Some(text.to_owned())
    } else {
        field.must_be("1 to 64 printable characters")
    }
}

fn icon(field: Field<'_>, assets: &str) -> Option<String> {
    let path = field.path()?;
    let valid =
        path.to_ascii_lowercase().ends_with(".png") && !path.starts_with(&format!("{assets}/"));
    if valid {
        Some(path)
    } else {
        field.must_be("a .png file outside the assets folder")
    }
}

/// A number for which 0 selects the default.
struct OrZero<V>(V);

impl<V: ValueType> ValueType for OrZero<V> {
    type Output = V::Output;

    fn read(&self, field: Field<'_>) -> Option<V::Output> {
        self.0.read(field)
    }

    fn schema(&self) -> Json {
        self.0.schema()
    }

    fn selects_default(&self, field: Field<'_>) -> bool {
        field.source().parse() == Ok(0.0)
    }

    fn to_json(&self, value: &V::Output) -> Option<Json> {
        self.0.to_json(value)
    }
}

/// A width and a height. `[0, 0]` reads as nothing, which leaves the default.
struct Resolution;

impl ValueType for Resolution {
    type Output = [u32; 2];

    fn read(&self, field: Field<'_>) -> Option<[u32; 2]> {
        let size = integers(0, MAX_SIDE).read(field)?;
        field.ensure(
            (size[0] == 0) == (size[1] == 0),
            format_args!("width and height must each be from 1 to {MAX_SIDE}"),
        )?;
        (size != [0, 0]).then_some(size)
    }

    fn schema(&self) -> Json {
        integers::<2>(1, MAX_SIDE).schema()
    }

    fn to_json(&self, size: &[u32; 2]) -> Option<Json> {
        Some((*size).into())
    }
}
