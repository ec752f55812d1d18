//! The interface `bodies`.

use super::declare::imports;
use super::scenery::{Filter, SOLID, tags_of};
use crate::wit::{Aabb, Text, WordList};
use crate::{buffers, cost};

const INTERFACE: &str = "bodies";

imports!(
    fn changes(call: Call) -> Text {
        // An observation finds nothing, since it comes after a tick's end.
        if call.host.changes.is_empty() {
            return Ok(buffers::text(""));
        }
        let (count, bytes) = call.host.changes.size();
        call.charge(count, cost::CALL)?;
        call.charge(bytes, cost::ESCAPED_BYTE)?;
        // With its ids, and for each of the copies on the way.
        call.scratch(bytes.saturating_add(32 * count), 4)?;
        Ok(call.change()?.changes.take().into())
    }

    fn places(call: Call, ids: WordList) -> WordList {
        const MOST_WORDS: usize = 14;
        call.charge(ids.len(), MOST_WORDS as u64 * cost::ITEM)?;
        call.scratch(ids.len(), MOST_WORDS as u64 * 4)?;
        let world = call.world();
        buffers::numbers(|words| {
            for &id in ids {
                let Some(entity) = world.entity(id).ok().filter(|it| it.is_alive()) else {
                    words.push(0);
                    continue;
                };
                if let Some(parent) = entity.parent() {
                    let rows = entity.world_matrix();
                    let columns = [0, 1, 2, 3].map(|at| rows.map(|row| row[at].to_bits()));
                    words.extend([2, parent]);
                    words.extend(columns.as_flattened());
                } else {
                    let local = entity.transform();
                    words.push(1);
                    words.extend(local.position.map(f32::to_bits));
                    words.extend(local.rotation.map(f32::to_bits));
                    words.extend(local.scale.map(f32::to_bits));
                }
            }
            Ok(())
        })
    }

    fn local_bounds(call: Call, id: u32) -> Option<Aabb> {
        Ok(call.entity(id)?.local_bounds())
    }

    fn terrain_grid(call: Call, name: Text) -> WordList {
        buffers::numbers(|words| {
            let Some(terrain) = call.library().find_terrain(&name) else {
                return Ok(());
            };
            let grid = terrain.grid();
            let count = grid.samples().count() as usize;
            call.charge(count, cost::ITEM)?;
            call.scratch(count, 4)?;
            words.extend(grid.size);
            words.push(grid.spacing.to_bits());
            words.extend(grid.center.map(f32::to_bits));
            words.extend(terrain.heights(grid.samples())?.map(f32::to_bits));
            Ok(())
        })
    }

    #[cost(SEARCH)]
    fn map_shapes(call: Call, tags: Filter) -> WordList {
        const EVERYWHERE: [f32; 4] = [-1e9, -1e9, 1e9, 1e9];
        let tags = tags_of(call, &tags, &[SOLID])?;
        let content = &call.host.content;
        buffers::numbers(|words| {
            let Some(map) = &call.host.state.map else {
                return Ok(());
            };
            call.charge(1, map.shape_work(content, EVERYWHERE) * cost::SHAPE)?;
            let mut paid = Ok(());
            map.each_shape(content, EVERYWHERE, &mut |shape| {
                if paid.is_err() {
                    return;
                }
                let before = words.len();
                if shape.tags.iter().any(|own| tags.contains(&own.as_str())) {
                    words.push(shape.points.len() as u32);
                    words.extend(shape.points.as_flattened().iter().map(|it| it.to_bits()));
                }
                paid = (call.charge(shape.tags.len() * tags.len(), cost::SIDE))
                    .and_then(|()| call.charge(words.len() - before, cost::ITEM))
                    .and_then(|()| call.scratch(words.len(), 8));
            });
            paid
        })
    }
);
