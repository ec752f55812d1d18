//! Made assets in a snapshot file: as a game would give them, and checked the same way.

use vitrine_assets::Wrap;
use vitrine_format::binary::{Malformed, Reader, Writer};

use super::{Library, MaterialRecipe, MeshWords, make_texture};
use crate::Failure;

impl From<Failure> for Malformed {
    fn from(failure: Failure) -> Self {
        Self(failure.to_string())
    }
}

fn write_words(out: &mut Writer, words: &[u32]) {
    out.list(words, |out, &word| out.u32(word));
}

fn read_words(from: &mut Reader) -> Result<Vec<u32>, Malformed> {
    from.list(("words", from.0.len() / 4), Reader::u32)
}

impl Library {
    pub fn write(&self, out: &mut Writer) {
        out.list(&self.made.textures, |out, (name, texture)| {
            let image = &texture.levels[0];
            let options = u32::from(texture.wrap[0] == Wrap::Repeat)
                | u32::from(texture.levels.len() > 1) << 1;
            out.text(name);
            [image.width, image.height, options]
                .into_iter()
                .for_each(|word| out.u32(word));
            write_words(out, &image.pixels);
        });
        out.list(&self.made.materials, |out, (name, made)| {
            out.text(name);
            out.text(&made.recipe.texture);
            write_words(out, &made.recipe.settings);
        });
        out.list(&self.made.models, |out, (name, made)| {
            out.text(name);
            out.list(made.recipe.iter(), |out, (mesh, material)| {
                for floats in [
                    mesh.positions.as_flattened(),
                    mesh.normals.as_flattened(),
                    mesh.uvs.as_flattened(),
                ] {
                    out.list(floats, |out, &value| out.f32(value));
                }
                out.list(
                    mesh.colors.iter().flat_map(|paint| paint.direct),
                    Writer::f32,
                );
                write_words(out, &mesh.indices);
                out.text(material);
            });
        });
        self.write_terrains(out);
    }

    /// Adds the assets that [`write`](Self::write) wrote.
    pub fn read(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let most = ("made assets", self.content.limits.made_assets as usize);
        from.list(most, |from| -> Result<(), Malformed> {
            let (name, size, options) = (from.text()?, [from.u32()?, from.u32()?], from.u32()?);
            Ok(self.set_texture(name, Some(make_texture(size, &read_words(from)?, options)?))?)
        })?;
        from.list(most, |from| -> Result<(), Malformed> {
            let (name, texture) = (from.text()?, from.text()?);
            Ok(self.set_material(
                name,
                Some(MaterialRecipe::new(texture, &read_words(from)?)?),
            )?)
        })?;
        from.list(most, |from| -> Result<(), Malformed> {
            let (name, mut vertices) = (from.text()?, 0);
            let parts = from.list(most, |from| -> Result<_, Malformed> {
                let lists = [
                    read_words(from)?,
                    read_words(from)?,
                    read_words(from)?,
                    read_words(from)?,
                    read_words(from)?,
                ];
                let words = MeshWords(lists.each_ref().map(Vec::as_slice));
                vertices += words.vertex_count();
                self.check_room([vertices, 0, 0])?;
                Ok(words.make(from.text()?)?)
            })?;
            Malformed::unless(!parts.is_empty(), "a model has no parts")?;
            Ok(self.set_model(name, Some(parts))?)
        })?;
        from.list(most, |from| self.read_terrain(from))?;
        Ok(())
    }
}
