//! Picks the cells of a chunk that get a prefab or a plant.

use super::{
    flora::{Flora, MAX_FLORA_BYTES, Plant},
    ground::Ground,
    noise::mm,
    placement::{Placement, key_part},
    plan::{Plan, Rule},
    rect::Rect,
    structures::Search,
    work::{self, Excess, NOISE, Work},
};

/// The steps of placing a prefab or a plant.
const PLACED: u64 = 16;

/// The chunk's scattered prefabs, in the order of their cells.
pub(super) fn prefabs(
    plan: &Plan,
    ground: &Ground,
    search: &mut Search,
) -> Result<Vec<Placement>, Excess> {
    let rules = rules_in(&plan.strewn, ground, &mut search.work)?;
    if rules.is_empty() {
        return Ok(Vec::new());
    }
    let near = search.clashing(ground.cells, &plan.strewn_spacing)?;
    let chunk = key_part(ground.cells.min.map(|at| at / plan.chunk));
    let mut found = Vec::new();
    'cells: for cell in dry_cells(ground) {
        let fires = |(rule, _): &&&(Rule, _)| rule.fire(cell, ground.biome(cell)).is_some();
        let Some((rule, kind)) = rules.iter().find(fires) else {
            continue;
        };
        let blamed = Excess::Strewn(rule.at);
        (search.work).add(PLACED + work::of_boxes(near.len()), blamed)?;
        let rect = Rect::at(cell);
        for structure in &near {
            let other = (structure.placement.rect(), &*structure.spacing);
            if search.clash((rect, &kind.spacing), other, blamed)? {
                continue 'cells;
            }
        }
        let [x, z] = cell.map(|at| (at as f32 + 0.5) * plan.cell);
        let level = mm(ground.height(x, z)) as i32;
        let key = format!("chunk_{chunk}_c{}", ground.cells.index(cell));
        found.push(Placement::new(key, &kind.name, rect, plan.cell, level));
    }
    Ok(found)
}

/// The chunk's plants by model, in the order of the first rule that planted each.
pub(super) fn flora(plan: &Plan, ground: &Ground, work: &mut Work) -> Result<Vec<Flora>, Excess> {
    let rules = rules_in(&plan.flora, ground, work)?;
    let mut is_built_on = vec![false; ground.cells.count() as usize];
    for structure in &ground.structures {
        for cell in structure.rect().within(ground.cells).points() {
            is_built_on[ground.cells.index(cell)] = true;
        }
    }
    let is_free = |cell: &[i64; 2]| !is_built_on[ground.cells.index(*cell)];
    let free: Vec<_> = dry_cells(ground).filter(is_free).collect();
    let mut all: Vec<Flora> = Vec::new();
    let mut bytes = 0u64;
    for (rule, species) in rules {
        let plant = |&cell| {
            let hash = rule.fire(cell, ground.biome(cell))?;
            Some(Plant::new(hash, cell, species.scale, ground, plan.cell))
        };
        let plants: Vec<_> = free.iter().filter_map(plant).collect();
        if plants.is_empty() {
            continue;
        }
        let steps = PLACED * plants.len() as u64 + Flora::work(&species.model);
        work.add(steps, Excess::Strewn(rule.at))?;
        let known = all.iter().position(|it| it.model_name == species.name);
        let index = known.unwrap_or_else(|| {
            all.push(Flora::new(species));
            all.len() - 1
        });
        bytes = bytes.saturating_add(all[index].add(&plants));
        if bytes > MAX_FLORA_BYTES {
            return Err(Excess::Flora(rule.at));
        }
    }
    Ok(all)
}

/// The rules that may fire in a chunk. Trying each on every cell is paid for.
fn rules_in<'a, T>(
    rules: &'a [(Rule, T)],
    ground: &Ground,
    work: &mut Work,
) -> Result<Vec<&'a (Rule, T)>, Excess> {
    let may_fire = |(rule, _): &&(Rule, T)| rule.may_fire_in(ground.cells);
    let rules: Vec<_> = rules.iter().filter(may_fire).collect();
    for (rule, _) in &rules {
        let each = 1 + NOISE * u64::from(rule.has_area());
        work.add(each * ground.cells.count(), Excess::Strewn(rule.at))?;
    }
    Ok(rules)
}

/// The cells whose middles are not under water.
fn dry_cells(ground: &Ground) -> impl Iterator<Item = [i64; 2]> {
    ground.cells.points().filter(|&cell| {
        let [_, b, c, _] = ground.corners(cell, 1).map(|it| i64::from(it.height));
        Some((b + c) / 2) >= ground.water_of(cell).map(i64::from)
    })
}
