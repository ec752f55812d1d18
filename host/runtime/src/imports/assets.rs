//! The interface `assets`, apart from baking.

use vitrine_assets::AssetLimits;

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::failure::Failure;
use crate::library::recipe::{MaterialRecipe, MeshWords, make_texture};
use crate::library::{Library, ModelRecipe};
use crate::wit::{Aabb, List, MeshPart, Text, WordList};

const INTERFACE: &str = "assets";

imports!(
    fn set_model(call: Call, name: Text, parts: List<MeshPart, { cost::ENTITY }>) {
        if parts.count == 0 {
            return Err(misuse("a model needs at least one part"));
        }
        // The old model goes first, so that a large one can be replaced. That reads the name again.
        call.charge(name.len(), cost::BYTE)?;
        call.library_mut()?.set_model(&name, None)?;
        let mut recipe = ModelRecipe::new();
        let mut vertices = 0;
        for part in &parts.first {
            let words = MeshWords(part.lists);
            vertices += words.vertex_count();
            call.check_room([vertices, 0, parts.count as u64])?;
            // The lists are copied before their lengths are compared.
            call.scratch(part.lists.iter().map(|list| list.len()).sum(), 12)?;
            call.charge(words.vertex_count() as usize, cost::ITEM)?;
            recipe.push(words.make(&part.material, call.library().naming())?);
        }
        replace_model(call, &name, Some(recipe))
    }

    fn remove_model(call: Call, name: Text) {
        replace_model(call, &name, None)
    }

    fn model_bounds(call: Call, name: Text) -> Option<Aabb> {
        Ok(call.library().model(&name).map(|model| model.bounds))
    }

    fn model_triangles(call: Call, name: Text) -> Option<(WordList, WordList)> {
        let streamed = || call.host.state.streamed.as_ref()?.model(&name);
        let Some(model) = call.library().model(&name).or_else(streamed) else {
            return Ok(None);
        };
        let meshes = || model.parts.iter().map(|part| &part.mesh);
        call.charge(model.parts.len(), cost::ITEM)?;
        let words = meshes().map(|mesh| 3 * mesh.positions.len() + mesh.indices.len());
        let words = words.fold(0, usize::saturating_add);
        call.charge(words, cost::ITEM)?;
        call.scratch(words, 8)?;
        let mut positions = Vec::new();
        let mut indices = Vec::new();
        for mesh in meshes() {
            let first = (positions.len() / 3) as u32;
            indices.extend(mesh.indices.iter().map(|index| first + index));
            positions.extend(mesh.positions.as_flattened().iter().map(|it| it.to_bits()));
        }
        Ok(Some((positions.into(), indices.into())))
    }

    fn set_material(call: Call, name: Text, texture: Text, settings: WordList) {
        let recipe = MaterialRecipe::new(&texture, settings)?;
        replace_look(call, &name, |it| it.set_material(&name, Some(recipe)))
    }

    fn remove_material(call: Call, name: Text) {
        replace_look(call, &name, |it| it.set_material(&name, None))
    }

    fn set_texture(
        call: Call,
        name: Text,
        width: u32,
        height: u32,
        pixels: WordList,
        options: u32,
    ) {
        call.scratch(pixels.len(), AssetLimits::TEXEL_BYTES)?;
        let texture = make_texture([width, height], pixels, options)?;
        replace_look(call, &name, |it| it.set_texture(&name, Some(texture)))
    }

    fn remove_texture(call: Call, name: Text) {
        replace_look(call, &name, |it| it.set_texture(&name, None))
    }

    fn texture_size(call: Call, name: Text) -> Option<(u32, u32)> {
        let texture = call.library().texture(&name);
        let image = texture.and_then(|texture| texture.levels.first());
        Ok(image.map(|image| (image.width, image.height)))
    }

    fn measure_text(call: Call, font: Text, size: f32, text: Text) -> (f32, f32) {
        call.charge(text.len(), cost::GLYPH)?;
        Ok(call.font(&font, size)?.measure(&text, size).into())
    }
);

fn replace_model(call: &mut Call, name: &str, recipe: Option<ModelRecipe>) -> Reply {
    charge_change(call)?;
    call.charge(call.world().entities().len(), cost::REBOUND)?;
    let host = call.change()?;
    host.state.library.set_model(name, recipe)?;
    host.world.set_models(host.state.library.bounds());
    host.changes.note_asset(name);
    call.check_held()
}

/// Replaces the material or the texture `name`, for all its users.
pub fn replace_look(
    call: &mut Call,
    name: &str,
    replace: impl FnOnce(&mut Library) -> Result<(), Failure>,
) -> Reply {
    charge_change(call)?;
    let library = call.library_mut()?;
    replace(library)?;
    let relinked = library.relink(name);
    call.charge(relinked, cost::SEARCH)?;
    if call.world().sprite_count() > 0 {
        call.charge(call.world().entities().len(), cost::REBOUND)?;
    }
    let host = call.change()?;
    host.world.set_sheets(host.state.library.sheets());
    call.check_held()
}

/// A change may copy the tables, and look at every user.
pub fn charge_change(call: &Call) -> Reply {
    call.charge(1, cost::ENTITY)?;
    call.charge(call.library().made_count(), cost::MADE)
}
