//! Checks the words that a game gives for a mesh, a material or a texture.

use vitrine_assets::{Alpha, Filter, Image, Material, Mesh, Paint, Shading, Texture, Wrap};
use vitrine_format::{is_made_name, is_name, quote};
use vitrine_world::Naming;

use crate::failure::Failure;
use crate::tags::assets_set_material as setting;
use crate::words::{BRIGHTNESS, Words, bad_setting};

pub const LARGEST_TEXTURE_SIDE: u32 = 4096;

fn check(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Failure> {
    if holds {
        Ok(())
    } else {
        Err(Failure::Misuse(otherwise()))
    }
}

pub fn check_reference(name: &str) -> Result<(), Failure> {
    check(
        name.is_empty() || is_name(name) || is_made_name(name),
        || format!("bad asset name {}", quote(name)),
    )
}

/// What a mesh counts against the limit on vertices: its vertices, or its triangles if they are more.
pub fn vertex_count(mesh: &Mesh) -> u64 {
    mesh.positions.len().max(mesh.indices.len() / 3) as u64
}

/// Positions, normals, UVs, colours and indices.
pub struct MeshWords<'a>(pub [&'a [u32]; 5]);

impl MeshWords<'_> {
    /// At least what the mesh will count against the limit on vertices.
    pub fn vertex_count(&self) -> u64 {
        let [positions, normals, _, _, indices] = self.0.map(<[u32]>::len);
        // Flat shading gives every corner a vertex of its own.
        (positions / 3).max(if normals == 0 { indices } else { indices / 3 }) as u64
    }

    pub fn make(
        &self,
        material: &str,
        naming: Naming,
    ) -> Result<(std::sync::Arc<Mesh>, String), Failure> {
        fn floats<const N: usize>(words: &[u32], what: &str) -> Result<Vec<[f32; N]>, Failure> {
            let (whole, rest) = words.as_chunks::<N>();
            check(rest.is_empty(), || {
                format!(
                    "there are {} words of {what}; give {N} for each vertex",
                    words.len()
                )
            })?;
            Ok(whole
                .iter()
                .map(|words| words.map(f32::from_bits))
                .collect())
        }
        let [positions, normals, uvs, colors, indices] = self.0;
        if naming == Naming::Strict || material.len() > Naming::LONGEST {
            check_reference(material)?;
        }
        let colors = floats(colors, "colours")?
            .into_iter()
            .map(Paint::as_given)
            .collect();
        let (positions, normals) = (floats(positions, "positions")?, floats(normals, "normals")?);
        let mesh = Mesh::new(
            positions,
            normals,
            floats(uvs, "UVs")?,
            colors,
            indices.to_vec(),
        );
        Ok((
            mesh.map_err(|error| Failure::Misuse(error.to_string()))?
                .into(),
            material.into(),
        ))
    }
}

#[derive(Clone)]
pub struct MaterialRecipe {
    pub texture: String,
    /// As the game gave them, for a snapshot file.
    pub settings: Vec<u32>,
    pub plain: Material,
    pub grid: Option<[u32; 2]>,
}

impl MaterialRecipe {
    /// More than all settings together take.
    pub const MOST_WORDS: usize = 256;

    pub fn new(texture: &str, settings: &[u32]) -> Result<Self, Failure> {
        check_reference(texture)?;
        check(settings.len() <= Self::MOST_WORDS, || {
            "the settings are far too long".into()
        })?;
        let mut plain = Material::default();
        let mut grid = None;
        let mut words = Words(settings);
        while let Some(tag) = words.next() {
            let bad = || bad_setting(tag);
            let within = |value: u32, most: u32| {
                (1..=most).contains(&value).then_some(value).ok_or_else(bad)
            };
            match tag {
                setting::ALBEDO => plain.albedo = Paint::as_given(words.floats()?),
                setting::SHADING => {
                    let shadings = [
                        Shading::Vertex,
                        Shading::BlinnPhong,
                        Shading::Unlit,
                        Shading::Pbr,
                    ];
                    plain.shading = *shadings.get(words.word()? as usize).ok_or_else(bad)?;
                }
                setting::ALPHA => {
                    let (rule, [cutoff]) = (words.word()?, words.floats()?);
                    let rules = [
                        Alpha::Opaque,
                        Alpha::Blend,
                        Alpha::Cutout(cutoff),
                        Alpha::Add,
                    ];
                    plain.alpha = *rules
                        .get(rule as usize)
                        .filter(|_| !cutoff.is_nan())
                        .ok_or_else(bad)?;
                }
                setting::TWO_SIDED => plain.two_sided = true,
                setting::NEAREST_FILTER => plain.filter = Filter::Nearest,
                setting::GRID => {
                    grid = Some([within(words.word()?, 256)?, within(words.word()?, 256)?])
                }
                setting::GLOSS => {
                    [plain.specular] = words.floats()?;
                    plain.shininess = within(words.word()?, 1024)?;
                }
                setting::SURFACE => {
                    let [metallic, roughness] =
                        words.within("metallic and roughness", 0.0..=1.0)?;
                    (plain.metallic, plain.roughness) = (metallic, roughness.max(0.04));
                }
                setting::EMISSION => [plain.emission] = words.within("emission", BRIGHTNESS)?,
                setting::ON_TOP => plain.on_top = true,
                _ => return Err(bad()),
            }
        }
        Ok(Self {
            texture: texture.into(),
            settings: settings.to_vec(),
            plain,
            grid,
        })
    }
}

pub fn make_texture(
    [width, height]: [u32; 2],
    pixels: &[u32],
    options: u32,
) -> Result<Texture, Failure> {
    let fits = [width, height]
        .iter()
        .all(|side| (1..=LARGEST_TEXTURE_SIDE).contains(side));
    check(fits, || {
        format!(
            "a texture of {width} by {height} is out of range; use 1 to {LARGEST_TEXTURE_SIDE} a side"
        )
    })?;
    let count = pixels.len();
    check(count == (width * height) as usize, || {
        format!("{count} pixels do not fill {width} by {height}")
    })?;
    check(options < 4, || {
        format!("the options {options} have bits other than 1 and 2")
    })?;
    let wrap = if options & 1 != 0 {
        Wrap::Repeat
    } else {
        Wrap::Clamp
    };
    Ok(Texture::new(
        Image {
            width,
            height,
            pixels: pixels.to_vec(),
        },
        [wrap; 2],
        options & 2 != 0,
    ))
}
