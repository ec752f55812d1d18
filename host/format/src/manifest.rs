//! The project's manifest.

use crate::{
    Aabb, AssetKind, FileErrors, InvariantSpec, MAX_PLAYERS,
    field::{Field, Object},
    source,
    text::escape,
};

const FIELDS: &[&str] = &[
    "name",
    "engine",
    "title",
    "icon",
    "entry",
    "script",
    "api",
    "resolution",
    "inspect_resolution",
    "tick_rate",
    "players",
    "default_scene",
    "default_world",
    "default_seed",
    "assets",
    "cooked",
    "invariants",
    "bounds",
];

/// A project's settings, with defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    /// The game's identifier.
    pub name: String,
    /// The engine version it was written for, as `vMAJOR.MINOR.PATCH`.
    pub engine: Option<String>,
    /// The name shown to players.
    pub title: String,
    /// The path of a PNG outside the assets folder.
    pub icon: Option<String>,
    /// The width and height that game logic sees.
    pub resolution: [u32; 2],
    /// The size that it asks of rendered pictures; by default the `resolution`.
    pub inspect_resolution: [u32; 2],
    /// Ticks a second, from 1 to 1000.
    pub tick_rate: f32,
    /// How many play at once, from 1 to 4.
    pub players: u8,
    /// The scene that a run starts in.
    pub default_scene: String,
    /// The seed of a run that is given none.
    pub default_seed: u64,
    /// The path of the assets folder.
    pub assets: String,
    /// The invariants of a run that lists none of its own.
    pub invariants: Vec<InvariantSpec>,
    /// The box that `within_bounds` checks.
    pub bounds: Aabb,
}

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

    /// The length of a tick in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.tick_rate
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let root = root.tagged_root("project/1", FIELDS)?;
        root.refuse(
            "default_world",
            "worlds are not supported yet; use default_scene",
        );
        check_unused(root);
        // In a manifest, 0 selects a number's default.
        let nonzero = |key| {
            root.get(key)
                .filter(|field| field.source().parse() != Ok(0.0))
        };
        let name = root
            .require("name")
            .and_then(Field::name)
            .unwrap_or_default();
        let assets = root
            .text("assets")
            .and_then(Field::path)
            .unwrap_or_else(|| "assets".into());
        let tick_rate = |field: Field<'_>| {
            field.number_where("from 1 to 1000", |rate| (1.0..=1000.0).contains(&rate))
        };
        let resolution = size(root.get("resolution")).unwrap_or([320, 240]);
        Some(Self {
            engine: root.text("engine").and_then(version),
            title: root
                .text("title")
                .and_then(title)
                .unwrap_or_else(|| name.clone()),
            icon: root.text("icon").and_then(|field| icon(field, &assets)),
            resolution,
            inspect_resolution: size(root.get("inspect_resolution")).unwrap_or(resolution),
            tick_rate: nonzero("tick_rate").and_then(tick_rate).unwrap_or(20.0),
            players: nonzero("players")
                .and_then(|f| f.integer(1..=MAX_PLAYERS as u8))
                .unwrap_or(1),
            default_scene: root
                .text("default_scene")
                .and_then(|field| field.reference(AssetKind::Scene))
                .unwrap_or_else(|| "main".into()),
            default_seed: nonzero("default_seed")
                .and_then(|f| f.integer(0..=u64::MAX))
                .unwrap_or(1),
            invariants: root
                .get("invariants")
                .map(InvariantSpec::read_list)
                .unwrap_or_default(),
            bounds: root.get("bounds").and_then(bounds).unwrap_or(Aabb {
                min: [-100.0, -50.0, -100.0],
                max: [100.0; 3],
            }),
            name,
            assets,
        })
    }
}

/// Veduta's fields that mean nothing here need only have the right type.
fn check_unused(root: Object<'_>) {
    for key in ["entry", "script", "cooked"] {
        root.get(key).and_then(Field::string);
    }
    root.get("api")
        .and_then(|field| field.integer(0..=u32::MAX));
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
    let valid = text.chars().count() <= 64 && escape(text) == text;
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

fn size(field: Option<Field<'_>>) -> Option<[u32; 2]> {
    let read = |field: Field<'_>| {
        let size = field.array("whole numbers", |side| side.integer(0..=8192))?;
        let mixed = (size[0] == 0) != (size[1] == 0);
        field.ensure(!mixed, "width and height must each be from 1 to 8192")?;
        (size != [0, 0]).then_some(size)
    };
    field.and_then(read)
}

fn bounds(field: Field<'_>) -> Option<Aabb> {
    let bounds = field.corners()?;
    let ordered = (0..3).all(|axis| bounds.max[axis] > bounds.min[axis]);
    field.ensure(ordered, "max must be greater than min on each axis")?;
    Some(bounds)
}
