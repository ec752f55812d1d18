//! The interface `assets`.

use std::sync::{Arc, LazyLock};

use vitrine_assets::{AssetLimits, Font};
use vitrine_sandbox::Hosted;
use wasmtime::StoreContextMut;
use wasmtime::component::{WasmList, WasmStr};

use super::abi::{Aabb, MeshPart};
use super::call::{Call, Interface, Reply, lift_list, misuse};
use super::cost;
use crate::Failure;
use crate::host::Host;
use crate::made::{Library, MaterialRecipe, MeshWords, ModelRecipe, make_texture};

pub fn define(assets: &mut Interface) -> wasmtime::Result<()> {
    assets.tell_lifted("set-model", lift_parts, set_model)?;
    assets.tell("remove-model", |call, (name,): (WasmStr,)| {
        replace_model(call, &name, None)
    })?;
    assets.ask("model-bounds", |call, (name,): (WasmStr,)| {
        Ok(call
            .host
            .session
            .library
            .model(&call.text(&name)?)
            .map(|model| Aabb::from(model.bounds)))
    })?;

    assets.tell(
        "set-material",
        |call, (name, texture, settings): (WasmStr, WasmStr, WasmList<u32>)| {
            let recipe = MaterialRecipe::new(&call.text(&texture)?, call.words(&settings)?)?;
            replace_look(call, &name, |library, name| {
                library.set_material(name, Some(recipe))
            })
        },
    )?;
    assets.tell("remove-material", |call, (name,): (WasmStr,)| {
        replace_look(call, &name, |library, name| {
            library.set_material(name, None)
        })
    })?;

    assets.tell(
        "set-texture",
        |call, (name, width, height, pixels, options): (WasmStr, u32, u32, WasmList<u32>, u32)| {
            let pixels = call.words(&pixels)?;
            call.scratch(pixels.len(), AssetLimits::TEXEL_BYTES)?;
            let texture = make_texture([width, height], pixels, options)?;
            replace_look(call, &name, |library, name| {
                library.set_texture(name, Some(texture))
            })
        },
    )?;
    assets.tell("bake-impostor", super::bake::bake_impostor)?;
    assets.tell("remove-texture", |call, (name,): (WasmStr,)| {
        replace_look(call, &name, |library, name| library.set_texture(name, None))
    })?;
    assets.ask("texture-size", |call, (name,): (WasmStr,)| {
        let texture = call.host.session.library.texture(&call.text(&name)?);
        Ok(texture
            .and_then(|texture| texture.levels.first())
            .map(|image| (image.width, image.height)))
    })?;

    assets.ask(
        "measure-text",
        |call, (name, size, text): (WasmStr, f32, WasmStr)| {
            let text = call.text(&text)?;
            call.charge(text.len(), cost::GLYPH)?;
            Ok(<(f32, f32)>::from(
                font(call.host, &call.text(&name)?, size)?.measure(&text, size),
            ))
        },
    )
}

/// The font for text of a size, which is checked.
pub fn font(host: &Host, name: &str, size: f32) -> Reply<Arc<Font>> {
    static BUILT_IN: LazyLock<Arc<Font>> = LazyLock::new(|| Arc::new(Font::built_in()));
    if !(Font::MIN_SIZE..=Font::MAX_SIZE).contains(&size) {
        return Err(misuse(format!(
            "the text size {size} is out of range; use 1 to 512"
        )));
    }
    Ok(host.content.assets.font(name).unwrap_or(&BUILT_IN).clone())
}

fn lift_parts(
    store: StoreContextMut<Hosted<Host>>,
    (name, parts): (WasmStr, WasmList<MeshPart>),
) -> wasmtime::Result<(WasmStr, Vec<MeshPart>)> {
    Ok((name, lift_list(store, &parts, cost::ENTITY)?))
}

fn set_model(call: &mut Call, (name, parts): (WasmStr, Vec<MeshPart>)) -> Reply {
    if parts.is_empty() {
        return Err(misuse("a model needs at least one part"));
    }
    // The old model goes first, so that a large one can be replaced by another.
    let text = call.text(&name)?;
    call.change()?.session.library.set_model(&text, None)?;
    let (mut recipe, mut vertices) = (ModelRecipe::new(), 0);
    for MeshPart {
        positions,
        normals,
        uvs,
        colors,
        indices,
        material,
    } in &parts
    {
        let lists = [
            call.words(positions)?,
            call.words(normals)?,
            call.words(uvs)?,
            call.words(colors)?,
            call.words(indices)?,
        ];
        let words = MeshWords(lists);
        vertices += words.vertex_count();
        call.check_room([vertices, 0, parts.len() as u64])?;
        // The lists are copied before their lengths are compared.
        call.scratch(lists.iter().map(|list| list.len()).sum(), 12)?;
        call.charge(words.vertex_count() as usize, cost::ITEM)?;
        recipe.push(words.make(&call.text(material)?)?);
    }
    replace_model(call, &name, Some(recipe))
}

fn replace_model(call: &mut Call, name: &WasmStr, recipe: Option<ModelRecipe>) -> Reply {
    let name = call.text(name)?;
    charge_change(call)?;
    call.charge(call.world().entities().len(), cost::REBOUND)?;
    let host = call.change()?;
    host.session.library.set_model(&name, recipe)?;
    host.world.set_models(host.session.library.bounds());
    call.check_held()
}

pub fn replace_look(
    call: &mut Call,
    name: &WasmStr,
    replace: impl FnOnce(&mut Library, &str) -> Result<(), Failure>,
) -> Reply {
    let name = call.text(name)?;
    charge_change(call)?;
    let library = &mut call.change()?.session.library;
    replace(library, &name)?;
    let relinked = library.relink(&name);
    call.charge(relinked, cost::SEARCH)?;
    call.check_held()
}

/// A change may copy the tables, and look at every user.
pub fn charge_change(call: &Call) -> Reply {
    call.charge(1, cost::ENTITY)?;
    call.charge(call.host.session.library.made_count(), cost::MADE)
}
