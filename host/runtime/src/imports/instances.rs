//! The imports that draw many instances of a model, or of what stands in for it.

use std::sync::Arc;

use vitrine_assets::{Material, Model};
use vitrine_render::Placed;

use super::bake::check_views;
use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::stage::Stage;
use crate::wit::{List, Name, Text, WordList};
use crate::words::{EXTENT, Words, within};

const INTERFACE: &str = "draw";
const MOST_LEVELS: usize = 16;

imports!(
    fn instances(call: Call, model: Text, material: Text, layer: i32, words: WordList) {
        call.on_stage(|call, stage| {
            let material = call.library().material(&material);
            let Some(model) = call.library().model(&model) else {
                return Ok(());
            };
            for_each(call, stage, Words(words), |stage, record| {
                stage
                    .queue
                    .add(&stage.frame.view, &record.of(model, material, layer));
            })
        })
    }

    fn lod_instances(
        call: Call,
        names: List<Name, { cost::CALL }, MOST_LEVELS>,
        limits: WordList,
        material: Text,
        layer: i32,
        words: WordList,
    ) {
        call.on_stage(|call, stage| {
            check_levels(names.count, limits)?;
            let mut models = [None; MOST_LEVELS];
            for (model, name) in models.iter_mut().zip(&names.first) {
                *model = call.library().model(name);
            }
            let material = call.library().material(&material);
            for_each(call, stage, Words(words), |stage, record| {
                let distance = record.distance(stage);
                let is_passed = |&&limit: &&u32| f32::from_bits(limit) <= distance;
                if let Some(model) = models[limits.iter().take_while(is_passed).count()] {
                    stage
                        .queue
                        .add(&stage.frame.view, &record.of(model, material, layer));
                }
            })
        })
    }

    fn impostors(
        call: Call,
        model: Text,
        material: Text,
        texture: Text,
        views: u32,
        distance: f32,
        layer: i32,
        words: WordList,
    ) {
        call.on_stage(|call, stage| {
            check_views(views)?;
            within("the distance", [distance], 0.0..=*EXTENT.end())?;
            let material = call.library().material(&material);
            let atlas = call.library().texture(&texture);
            let Some(model) = call.library().model(&model) else {
                return Ok(());
            };
            for_each(call, stage, Words(words), |stage, record| {
                let placed = record.of(model, material, layer);
                match atlas.filter(|_| record.distance(stage) >= distance) {
                    Some(atlas) => {
                        stage
                            .queue
                            .add_impostor(&stage.frame.view, &placed, atlas, views)
                    }
                    None => stage.queue.add(&stage.frame.view, &placed),
                }
            })
        })
    }
);

/// One instance, as the game gives it.
struct Record {
    matrix: [[f32; 4]; 3],
    tint: [f32; 4],
    cell: Option<i32>,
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
        let columns: [f32; 12] = words.floats()?;
        let tint = words.floats()?;
        let cell = words.word()?;
        let matrix = [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| columns[column * 3 + row]));
        let cell = Some(i32::from(cell as u16)).filter(|&cell| cell != 0);
        let before = stage.queue.items();
        add(stage, Record { matrix, tint, cell });
        let meshes = stage.queue.items() - before;
        if meshes > 1 {
            call.charge(meshes - 1, cost::QUEUED)?;
        }
        call.host.check_stage(stage)?;
    }
    Ok(())
}

fn check_levels(models: usize, limits: &[u32]) -> Reply {
    if models > MOST_LEVELS || models != limits.len() + 1 {
        return Err(misuse(format!(
            "there are {models} models and {} limits; give 1 to {MOST_LEVELS} models and one limit fewer",
            limits.len()
        )));
    }
    let mut last = 0.0;
    for limit in limits.iter().copied().map(f32::from_bits) {
        if limit.is_nan() || limit <= last {
            return Err(misuse(format!(
                "the limits must rise from 0, but {limit} follows {last}"
            )));
        }
        last = limit;
    }
    Ok(())
}
