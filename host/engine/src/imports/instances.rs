//! The imports that draw many instances of a model, or of what stands in for it.

use std::sync::Arc;

use vitrine_assets::{Material, Model};
use vitrine_render::Placed;
use vitrine_sandbox::Hosted;
use wasmtime::StoreContextMut;
use wasmtime::component::{WasmList, WasmStr};

use super::bake::check_views;
use super::call::{Call, Reply, misuse};
use crate::host::Host;
use crate::studio::Stage;
use crate::words::{EXTENT, Words, within};

const MOST_LEVELS: usize = 16;

/// One instance, as the game gives it.
struct Record {
    matrix: [[f32; 4]; 3],
    tint: [f32; 4],
    cell: Option<u16>,
}

impl Record {
    fn of<'a>(
        &self,
        model: &'a Model,
        material: Option<&'a Arc<Material>>,
        layer: i32,
    ) -> Placed<'a> {
        let Self { matrix, tint, cell } = *self;
        Placed {
            model,
            material,
            matrix,
            tint,
            cell,
            layer,
            id: 0,
        }
    }

    fn distance(&self, stage: &Stage) -> f32 {
        stage.frame.view.distance_to(self.matrix.map(|row| row[3]))
    }
}

fn for_each(
    call: &Call,
    stage: &mut Stage,
    mut words: Words,
    mut add: impl FnMut(&mut Stage, Record),
) -> Reply {
    while !words.0.is_empty() {
        let (columns, tint, cell): ([f32; 12], _, _) =
            (words.floats()?, words.floats()?, words.word()?);
        let matrix = [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| columns[column * 3 + row]));
        let cell = Some(cell as u16).filter(|&cell| cell != 0);
        let before = stage.queue.items();
        add(stage, Record { matrix, tint, cell });
        let meshes = stage.queue.items() - before;
        if meshes > 1 {
            call.charge(meshes - 1, super::cost::QUEUED)?;
        }
        stage.check_size(call.host)?;
    }
    Ok(())
}

pub fn plain(
    call: &Call,
    stage: &mut Stage,
    (model, material, layer, words): (WasmStr, WasmStr, i32, WasmList<u32>),
) -> Reply {
    let (library, words) = (&call.host.session.library, Words(call.words(&words)?));
    let material = library.material(&call.text(&material)?);
    let Some(model) = library.model(&call.text(&model)?) else {
        return Ok(());
    };
    for_each(call, stage, words, |stage, record| {
        stage
            .queue
            .add(&stage.frame.view, &record.of(model, material, layer));
    })
}

type LodArguments<Names> = (Names, WasmList<u32>, WasmStr, i32, WasmList<u32>);

/// The names given to `lod-instances`. Lifting them as a `Vec` would allocate in every frame.
pub struct Levels {
    first: [Option<WasmStr>; MOST_LEVELS],
    count: usize,
}

pub fn lift_levels(
    store: StoreContextMut<Hosted<Host>>,
    (names, limits, material, layer, words): LodArguments<WasmList<WasmStr>>,
) -> wasmtime::Result<LodArguments<Levels>> {
    let (mut first, count) = ([const { None }; MOST_LEVELS], names.len());
    // The canonical ABI checks every name, even one too many.
    for (index, name) in names.iter(store)?.enumerate() {
        let name = name?;
        if let Some(slot) = first.get_mut(index) {
            *slot = Some(name);
        }
    }
    Ok((Levels { first, count }, limits, material, layer, words))
}

pub fn by_distance(
    call: &Call,
    stage: &mut Stage,
    (names, limits, material, layer, words): LodArguments<Levels>,
) -> Reply {
    let (library, limits) = (&call.host.session.library, call.words(&limits)?);
    if names.count > MOST_LEVELS || names.count != limits.len() + 1 {
        return Err(misuse(format!(
            "there are {} models and {} limits; give 1 to {MOST_LEVELS} models and one limit fewer",
            names.count,
            limits.len()
        )));
    }
    let limits = limits.iter().map(|&bits| f32::from_bits(bits));
    let mut last = 0.0;
    for limit in limits.clone() {
        if limit.is_nan() || limit <= last {
            return Err(misuse(format!(
                "the limits must rise from 0, but {limit} follows {last}"
            )));
        }
        last = limit;
    }
    let mut models = [None; MOST_LEVELS];
    for (model, name) in models.iter_mut().zip(names.first.iter().flatten()) {
        call.charge(1, super::cost::CALL)?;
        *model = library.model(&call.text(name)?);
    }
    let material = library.material(&call.text(&material)?);
    for_each(call, stage, Words(call.words(&words)?), |stage, record| {
        let distance = record.distance(stage);
        let level = limits
            .clone()
            .take_while(|&limit| limit <= distance)
            .count();
        if let Some(model) = models[level] {
            stage
                .queue
                .add(&stage.frame.view, &record.of(model, material, layer));
        }
    })
}

pub fn impostors(
    call: &Call,
    stage: &mut Stage,
    (model, material, texture, views, distance, layer, words): (
        WasmStr,
        WasmStr,
        WasmStr,
        u32,
        f32,
        i32,
        WasmList<u32>,
    ),
) -> Reply {
    check_views(views)?;
    within("the distance", [distance], 0.0..=*EXTENT.end())?;
    let (library, words) = (&call.host.session.library, Words(call.words(&words)?));
    let (material, atlas) = (
        library.material(&call.text(&material)?),
        library.texture(&call.text(&texture)?),
    );
    let Some(model) = library.model(&call.text(&model)?) else {
        return Ok(());
    };
    for_each(call, stage, words, |stage, record| {
        let placed = record.of(model, material, layer);
        match atlas.filter(|_| record.distance(stage) >= distance) {
            Some(atlas) => stage
                .queue
                .add_impostor(&stage.frame.view, &placed, atlas, views),
            None => stage.queue.add(&stage.frame.view, &placed),
        }
    })
}
