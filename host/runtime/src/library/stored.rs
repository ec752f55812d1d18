//! Made assets in a snapshot file: as a game would give them, and checked the same way.

use vitrine_assets::Wrap;
use vitrine_format::Sections;
use vitrine_format::binary::{Malformed, Reader, Writer};

use super::Library;
use super::recipe::{MaterialRecipe, MeshWords, make_texture};
use super::terrain::{Look, make_grid, settings_of};
use crate::limits::as_count;

fn write_words(out: &mut Writer, words: &[u32]) {
    out.list(words, |out, &word| out.u32(word));
}

fn read_words(from: &mut Reader) -> Result<Vec<u32>, Malformed> {
    from.list(("words", from.0.len() / 4), Reader::u32)
}

impl Library {
    pub fn write(&self, out: &mut Writer) {
        out.section(b"TEXS", |out| self.write_textures(out));
        out.section(b"MATS", |out| self.write_materials(out));
        out.section(b"MODS", |out| self.write_models(out));
        out.section(b"TERS", |out| self.write_terrains(out));
    }

    /// Adds the assets that [`write`](Self::write) wrote, each kind after those that it uses.
    pub fn read(&mut self, sections: &mut Sections) -> Result<(), Malformed> {
        let most = self.most_stored();
        sections.required(b"TEXS", |from| {
            from.list(most, |from| self.read_texture(from))
        })?;
        sections.required(b"MATS", |from| {
            from.list(most, |from| self.read_material(from))
        })?;
        sections.required(b"MODS", |from| {
            from.list(most, |from| self.read_model(from))
        })?;
        sections.required(b"TERS", |from| {
            from.list(most, |from| self.read_terrain(from))
        })?;
        Ok(())
    }

    fn most_stored(&self) -> (&'static str, usize) {
        ("made assets", as_count(self.content.limits.made_assets))
    }

    fn write_textures(&self, out: &mut Writer) {
        out.list(&self.made.textures, |out, (name, texture)| {
            let image = &texture.levels[0];
            let repeats = texture.wrap[0] == Wrap::Repeat;
            let has_mipmaps = texture.levels.len() > 1;
            out.text(name);
            out.u32(image.width);
            out.u32(image.height);
            out.u32(u32::from(repeats) | u32::from(has_mipmaps) << 1);
            write_words(out, &image.pixels);
        });
    }

    fn read_texture(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let name = from.text()?;
        let size = [from.u32()?, from.u32()?];
        let options = from.u32()?;
        let texture = make_texture(size, &read_words(from)?, options)?;
        Ok(self.set_texture(name, Some(texture))?)
    }

    fn write_materials(&self, out: &mut Writer) {
        out.list(&self.made.materials, |out, (name, made)| {
            out.text(name);
            out.text(&made.recipe.texture);
            write_words(out, &made.recipe.settings);
        });
    }

    fn read_material(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let name = from.text()?;
        let recipe = MaterialRecipe::new(from.text()?, &read_words(from)?)?;
        Ok(self.set_material(name, Some(recipe))?)
    }

    fn write_models(&self, out: &mut Writer) {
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
    }

    fn read_model(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let name = from.text()?;
        let mut vertices = 0;
        let parts = from.list(self.most_stored(), |from| -> Result<_, Malformed> {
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
            Ok(words.make(from.text()?, self.naming())?)
        })?;
        Malformed::unless(!parts.is_empty(), "a model has no parts")?;
        Ok(self.set_model(name, Some(parts))?)
    }

    fn write_terrains(&self, out: &mut Writer) {
        out.list(&self.terrains.by_name, |out, (name, ground)| {
            let grid = ground.terrain.grid();
            let Look {
                visible,
                smooth_map,
                smooth_layers,
                map,
                layers,
            } = &*ground.look;
            out.text(name);
            grid.size.into_iter().for_each(|side| out.u32(side));
            out.list(settings_of(grid), Writer::u32);
            let heights = ground.terrain.heights(grid.samples());
            out.list(heights.into_iter().flatten(), Writer::f32);
            for &flag in [visible, smooth_map, smooth_layers] {
                out.bool(flag);
            }
            out.text(map);
            for (texture, numbers) in layers {
                out.text(texture);
                out.floats(numbers);
            }
        });
    }

    fn read_terrain(&mut self, from: &mut Reader) -> Result<(), Malformed> {
        let name = from.text()?;
        let size = [from.u32()?, from.u32()?];
        let settings = from.list(("settings", MaterialRecipe::MOST_WORDS), Reader::u32)?;
        let heights = from.list(("heights", from.0.len() / 4), Reader::f32)?;
        self.create_terrain(name, make_grid(size, &settings)?, &heights)?;
        let mut look = Look {
            visible: from.bool()?,
            smooth_map: from.bool()?,
            smooth_layers: from.bool()?,
            ..Look::default()
        };
        look.set_map(from.text()?)?;
        for index in 0..4 {
            look.set_layer(index, from.text()?, from.floats()?)?;
        }
        self.link_terrain(name, self.terrain(name)?.terrain.clone(), look);
        Ok(())
    }
}
