//! The kinds of asset, and how their files are named.

use std::fmt;

/// The name of the model that every game has: a square of side 1 in XY that faces +Z.
pub const QUAD_MODEL: &str = "vitrine:quad";

/// A kind of asset that a project indexes by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    /// `scenes/<name>.scene.json` or `.vscene`.
    Scene,
    /// `models/<name>.model.json` or `.vmodel`, or an imported `.gltf` or `.glb`.
    Model,
    /// `materials/<name>.mat.json` or `.vmat`.
    Material,
    /// `textures/<name>.tex.json` or `.vtex`, or an imported `.png` or `.jpg`.
    Texture,
    /// `prefabs/<name>.prefab.json` or `.vprefab`.
    Prefab,
    /// An imported `fonts/<name>.ttf` or `.otf`.
    Font,
    /// An imported `sounds/<name>.wav`, `.ogg`, `.flac` or `.mp3`.
    Sound,
    /// `maps/<name>.map.json` or `.vmap`.
    Map,
    /// `worlds/<name>.world.json` or `.vworld`.
    World,
    /// `particles/<name>.particles.json`.
    Particles,
}

impl AssetKind {
    pub(crate) const ALL: [Self; 10] = [
        Self::Scene,
        Self::Model,
        Self::Material,
        Self::Texture,
        Self::Prefab,
        Self::Font,
        Self::Sound,
        Self::Map,
        Self::World,
        Self::Particles,
    ];

    /// The folder, inside the assets folder, that holds this kind.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Scene => "scenes",
            Self::Model => "models",
            Self::Material => "materials",
            Self::Texture => "textures",
            Self::Prefab => "prefabs",
            Self::Font => "fonts",
            Self::Sound => "sounds",
            Self::Map => "maps",
            Self::World => "worlds",
            Self::Particles => "particles",
        }
    }

    /// The name that a file at `path` gives an asset of this kind, if it has such a suffix.
    pub fn name_of(self, path: &str) -> Option<&str> {
        stem(path, &self.own_suffixes()?)
    }

    /// How its JSON files end: in our spelling, and in Veduta's.
    pub(crate) fn own_suffixes(self) -> Option<[&'static str; 2]> {
        Some(match self {
            Self::Scene => [".scene.json", ".vscene"],
            Self::Model => [".model.json", ".vmodel"],
            Self::Material => [".mat.json", ".vmat"],
            Self::Texture => [".tex.json", ".vtex"],
            Self::Prefab => [".prefab.json", ".vprefab"],
            Self::Map => [".map.json", ".vmap"],
            Self::World => [".world.json", ".vworld"],
            Self::Particles => [".particles.json"; 2],
            Self::Font | Self::Sound => return None,
        })
    }

    /// The stem of a file at `path`, if it is of a format that is imported as this kind.
    pub(crate) fn imported_stem(self, path: &str) -> Option<&str> {
        match self {
            Self::Model => stem(path, &[".gltf", ".glb"]),
            Self::Texture => stem(path, &[".png", ".jpg", ".jpeg"]),
            Self::Font => stem(path, &[".ttf", ".otf"]),
            Self::Sound => stem(path, &[".wav", ".ogg", ".flac", ".mp3"]),
            _ => None,
        }
    }

    /// What to convert a file at `path` to, if it is this kind in a format that is not imported.
    pub(crate) fn conversion_for(self, path: &str) -> Option<&'static str> {
        let (suffixes, wanted): (&[&str], _) = match self {
            Self::Model => (
                &[
                    ".obj", ".fbx", ".dae", ".stl", ".ply", ".3ds", ".usdz", ".vox",
                ],
                "glTF",
            ),
            Self::Texture => (
                &[
                    ".gif", ".bmp", ".webp", ".tga", ".tif", ".tiff", ".dds", ".ktx", ".ktx2",
                    ".svg", ".exr", ".hdr", ".avif", ".heic", ".qoi",
                ],
                "PNG",
            ),
            Self::Font => (&[".woff", ".woff2", ".ttc", ".fnt"], "TrueType"),
            Self::Sound => (
                &[
                    ".aif", ".aiff", ".m4a", ".aac", ".opus", ".oga", ".wma", ".mid", ".mod", ".xm",
                ],
                "WAV, Ogg Vorbis, FLAC or MP3",
            ),
            _ => return None,
        };
        stem(path, suffixes).map(|_| wanted)
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Particles => "particle effect",
            _ => self.folder().trim_end_matches('s'),
        })
    }
}

/// What an imported file is called: its stem in lower case, with `_` for what a name cannot hold.
/// The result may still be too long or start badly.
pub fn imported_name(stem: &str) -> String {
    let plain = |c: char| match c {
        '-' => c,
        _ if c.is_ascii_alphanumeric() => c.to_ascii_lowercase(),
        _ => '_',
    };
    stem.chars().map(plain).collect()
}

/// The path below the data folder of a file that lies in it.
pub(crate) fn data_path<'a>(path: &'a str, assets: &str) -> Option<&'a str> {
    path.strip_prefix(assets)?.strip_prefix("/data/")
}

/// Whether a file at `path` is Lua.
pub(crate) fn is_script(path: &str) -> bool {
    stem(path, &[".lua"]).is_some()
}

/// The file name in `path` less one of `suffixes`, in any letter case.
pub fn stem<'a>(path: &'a str, suffixes: &[&str]) -> Option<&'a str> {
    let file = path.rsplit(['/', '\\']).next()?;
    suffixes.iter().find_map(|suffix| {
        let (stem, rest) = file.split_at_checked(file.len().checked_sub(suffix.len())?)?;
        rest.eq_ignore_ascii_case(suffix).then_some(stem)
    })
}
