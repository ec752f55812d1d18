//! The part of `motion` that slides, carries, casts and finds boxes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use vitrine_format::{Aabb, quote};
use vitrine_world::motion::{
    self, Body, Carried, Owner, Platform, Rect, Scenery, Shapes, Sides, Style,
};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use super::scenery::{Filter, MOVER, ONE_WAY, Point, SOLID, Surroundings, checked, tags_of};
use crate::buffers::{self, Numbers};
use crate::cost;
use crate::wit::{Vec3, WordList};
use crate::words::{options, within};

const INTERFACE: &str = "motion";
const BLOCKING: &[&str] = &[SOLID, ONE_WAY];
/// One squared distance is further than another if it is this many times that: more than rounding.
const FURTHER: f64 = 1.0 + 1.0 / 64.0;

type Cells = Vec<(i32, i32)>;

imports!(
    #[cost(SEARCH)]
    fn slide(
        call: Call,
        id: u32,
        velocity: Point,
        steepest: f32,
        bits: u32,
        tags: Filter,
    ) -> (Vec3, Point, u32, (f32, f32, u32, u32)) {
        let [drops, is_top_down] = options(bits)?;
        let [steepest] = within("the steepest floor", [steepest], 0.0..=16.0)?;
        let velocity = checked("a velocity", velocity)?;
        let tags = tags_of(call, &tags, BLOCKING)?;
        let (local, position) = free_box(call, id)?;
        if call.world_mut()?.add_tag(id, MOVER)? {
            call.charge(1, cost::SEARCH)?;
            call.check_held()?;
        }
        let style = Style {
            steepest,
            is_top_down,
        };
        let seconds = call.manifest().dt();
        let scenery = Surroundings {
            has_one_way: !drops,
            ..Surroundings::new(call, &tags, id)
        };
        let slid = body(local, position).slide(scenery, velocity, seconds, style)?;
        let [x, y] = slid.position;
        let [right, up] = slid.normal;
        let contact = (right, up, entity_of(slid.ground), entity_of(slid.obstacle));
        Ok((
            [x, y, position[2]],
            slid.velocity.into(),
            word_of(slid.sides),
            contact,
        ))
    }

    #[cost(SEARCH)]
    fn carry(call: Call, id: u32, to: Point, tags: Filter) -> WordList {
        let tags = tags_of(call, &tags, BLOCKING)?;
        let moved = carry_all(call, id, checked("a position", to)?, &tags)?;
        buffers::numbers(|words| {
            for (mover, carried) in moved {
                let [x, y] = carried.position.map(f32::to_bits);
                words.extend([mover, x, y, carried.is_crushed.into()]);
            }
            Ok(())
        })
    }

    #[cost(SEARCH)]
    fn cast(
        call: Call,
        start: Point,
        end: Point,
        ignore: u32,
        tags: Filter,
    ) -> Option<((f32, f32, f32), Point, u32, Option<(i32, i32)>)> {
        let tags = tags_of(call, &tags, BLOCKING)?;
        let scenery = Surroundings::new(call, &tags, ignore);
        let hit = motion::cast(
            scenery,
            checked("a point", start)?,
            checked("a point", end)?,
        )?;
        Ok(hit.map(|hit| {
            let [x, y] = hit.point;
            let entity = entity_of(Some(hit.owner));
            (
                (x, y, hit.distance),
                hit.normal.into(),
                entity,
                cell_of(hit.owner),
            )
        }))
    }

    #[cost(SEARCH)]
    fn query(call: Call, corner: Point, opposite: Point, tags: Filter) -> (WordList, Cells, bool) {
        let area = Rect::new(checked("a corner", corner)?, checked("a corner", opposite)?);
        let tags = tags_of(call, &tags, &[])?;
        find(Surroundings::new(call, &tags, 0), area)
    }

    #[cost(SEARCH)]
    fn touching(call: Call, id: u32, tags: Filter) -> (WordList, Cells, bool) {
        let (local, position) = present_box(call, id)?;
        let area = Rect::from(local.moved(position));
        // Rounding may have put the corner of one that rests on a slope just inside that.
        let area = area.grown(-area.extent() / f64::from(1 << 22));
        let tags = tags_of(call, &tags, &[])?;
        find(Surroundings::new(call, &tags, id), area)
    }
);

/// The movers that a platform moves on its way, and those that the solid ones among them move.
fn carry_all(
    call: &mut Call,
    first: u32,
    to: [f32; 2],
    tags: &[&str],
) -> Reply<BTreeMap<u32, Carried>> {
    let mut moved = BTreeMap::<u32, Carried>::new();
    let mut carriers = VecDeque::from([(first, to)]);
    while let Some((id, [x, y])) = carriers.pop_front() {
        let (local, position) = free_box(call, id)?;
        let platform = Platform {
            from: local.moved(position).into(),
            to: local.moved([x, y, 0.0]).into(),
            is_one_way: call.entity(id)?.has_tag(ONE_WAY),
        };
        for mover in movers_within(call, platform.reach())? {
            if mover == first || mover == id {
                continue;
            }
            call.charge(1, cost::SEARCH)?;
            let (local, position) = free_box(call, mover)?;
            // Other movers are about to make way, or to be pushed.
            let scenery = Surroundings {
                ignored: [first, mover],
                has_movers: false,
                ..Surroundings::new(call, tags, first)
            };
            let Some(carried) = platform.carry(body(local, position), scenery)? else {
                continue;
            };
            // A fast platform reaches the top of a stack itself, but what lies between takes it further.
            let way =
                |to: [f32; 2]| [0, 1].map(|axis| f64::from(to[axis]) - f64::from(position[axis]));
            let square =
                |it: &Carried| way(it.position).map(|side| side * side).iter().sum::<f64>();
            if moved
                .get(&mover)
                .is_some_and(|it| square(&carried) <= square(it) * FURTHER)
            {
                continue;
            }
            moved.insert(mover, carried);
            let entity = call.entity(mover)?;
            if tags.iter().any(|tag| entity.has_tag(tag)) {
                carriers.push_back((mover, carried.position));
            }
        }
    }
    Ok(moved)
}

/// In id order.
fn movers_within(call: &mut Call, area: Rect) -> Reply<BTreeSet<u32>> {
    let mut movers = BTreeSet::new();
    let work = (call.host.world).each_within(area, &[MOVER], |entity, bounds| {
        if entity.parent().is_none() && Rect::from(bounds).has_area() {
            movers.insert(entity.id());
        }
    });
    call.charge_search(work, 1).map(|()| movers)
}

/// An entity's box around its position, and that position.
fn present_box(call: &Call, id: u32) -> Reply<(Aabb, [f32; 3])> {
    let mut walked = 0;
    let place = call.world().present_place(id, &mut walked)?;
    call.charge(walked, cost::SIGHTED)?;
    let Some((local, position)) = place else {
        return Err(unfit(
            call,
            id,
            "has no box; give it a hitbox, a sprite or a model",
        )?);
    };
    for [x, y, _] in [local.min, local.max, position] {
        checked("an entity's position or box", [x, y])?;
    }
    Ok((local, position))
}

/// As [`present_box`], for one that is to be moved.
fn free_box(call: &Call, id: u32) -> Reply<(Aabb, [f32; 3])> {
    let (local, position) = present_box(call, id)?;
    if call.entity(id)?.parent().is_some() {
        return Err(unfit(call, id, "has a parent; move that instead")?);
    }
    if !Rect::from(local).has_area() {
        return Err(unfit(
            call,
            id,
            "has a flat box; give its hitbox a width and a height",
        )?);
    }
    Ok((local, position))
}

fn unfit(call: &Call, id: u32, why: &str) -> Reply<crate::fault::Fault> {
    Ok(misuse(format!("{} {why}", quote(call.entity(id)?.name()))))
}

fn body(local: Aabb, [x, y, _]: [f32; 3]) -> Body {
    Body {
        local: local.into(),
        position: [x, y],
    }
}

fn word_of(sides: Sides) -> u32 {
    let bits = [
        sides.stuck,
        sides.right,
        sides.left,
        sides.ceiling,
        sides.floor,
    ];
    bits.into_iter()
        .fold(0, |word, bit| word << 1 | u32::from(bit))
}

fn entity_of(owner: Option<Owner>) -> u32 {
    match owner {
        Some(Owner::Entity(id)) => id,
        _ => 0,
    }
}

fn cell_of(owner: Owner) -> Option<(i32, i32)> {
    match owner {
        Owner::Cell(cell) => Some(cell.into()),
        _ => None,
    }
}

fn find(mut scenery: Surroundings, area: Rect) -> Reply<(Numbers, Cells, bool)> {
    let mut shapes = Shapes::default();
    scenery.gather(area, &mut shapes)?;
    scenery.count(shapes.side_count())?;
    let mut owners: Vec<_> = shapes.overlapping(area).collect();
    scenery.call.charge(owners.len(), 5 * cost::ITEM)?;
    owners.sort_unstable();
    owners.dedup();
    let (of_map, entities) = owners.split_at(owners.partition_point(|&it| it <= Owner::Object));
    let ids = entities.iter().map(|&owner| entity_of(Some(owner)));
    let cells = of_map.iter().copied().filter_map(cell_of);
    Ok((
        scenery.call.ids(|list| list.extend(ids))?,
        cells.collect(),
        !of_map.is_empty(),
    ))
}
