//! The kinds of asset, and how their files are named.

use std::fmt;

/// A kind of asset that a project indexes by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    /// `scenes/<name>.scene.json` or `.vscene`.
    Scene,
    /// `models/<name>.model.json` or `.vmodel`, or an imported `.gltf` or `.glb`.
    Model,
    /// `materials/<name>.mat.json` or `.vmat`.
    Material,
    /// `textures/<name>.tex.json` or `.vtex`, or an imported `.png`.
    Texture,
    /// `prefabs/<name>.prefab.json` or `.vprefab`.
    Prefab,
    /// An imported `fonts/<name>.ttf` or `.otf`.
    Font,
    /// An imported `sounds/<name>.wav` or `.ogg`.
    Sound,
}

impl AssetKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Scene,
        Self::Model,
        Self::Material,
        Self::Texture,
        Self::Prefab,
        Self::Font,
        Self::Sound,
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
        }
    }

    /// The name that a file at `path` gives an asset of this kind, if it has such a suffix.
    pub fn name_of(self, path: &str) -> Option<&str> {
        let suffixes = match self {
            Self::Scene => [".scene.json", ".vscene"],
            Self::Model => [".model.json", ".vmodel"],
            Self::Material => [".mat.json", ".vmat"],
            Self::Texture => [".tex.json", ".vtex"],
            Self::Prefab => [".prefab.json", ".vprefab"],
            Self::Font | Self::Sound => return None,
        };
        stem(path, &suffixes)
    }

    /// The stem of a file at `path`, if it is of a format that is imported as this kind.
    pub(crate) fn imported_stem(self, path: &str) -> Option<&str> {
        match self {
            Self::Model => stem(path, &[".gltf", ".glb"]),
            Self::Texture => stem(path, &[".png"]),
            Self::Font => stem(path, &[".ttf", ".otf"]),
            Self::Sound => stem(path, &[".wav", ".ogg"]),
            Self::Scene | Self::Material | Self::Prefab => None,
        }
    }

    /// What to convert a file at `path` to, if it is this kind in a format that is not imported.
    pub(crate) fn conversion_for(self, path: &str) -> Option<&'static str> {
        let (suffixes, wanted): (&[&str], _) = match self {
            Self::Model => (&[".obj", ".fbx"], "glTF"),
            Self::Texture => (&[".jpg", ".jpeg", ".gif", ".bmp", ".webp"], "PNG"),
            Self::Sound => (&[".mp3", ".flac"], "WAV or Ogg Vorbis"),
            _ => return None,
        };
        stem(path, suffixes).map(|_| wanted)
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.folder().trim_end_matches('s'))
    }
}

/// What an imported file is called: its stem in lower case, with `_` for what a name cannot hold.
/// The result may still be too long or start badly.
pub(crate) fn imported_name(stem: &str) -> String {
    let plain = |c: char| match c {
        '-' => c,
        _ if c.is_ascii_alphanumeric() => c.to_ascii_lowercase(),
        _ => '_',
    };
    stem.chars().map(plain).collect()
}

/// The file name in `path` less one of `suffixes`, in any letter case.
pub(crate) fn stem<'a>(path: &'a str, suffixes: &[&str]) -> Option<&'a str> {
    let file = path.rsplit(['/', '\\']).next()?;
    suffixes.iter().find_map(|suffix| {
        let (stem, rest) = file.split_at_checked(file.len().checked_sub(suffix.len())?)?;
        rest.eq_ignore_ascii_case(suffix).then_some(stem)
    })
}
