//! What a tick shows, made coarse enough that most ticks show nothing new.

use vitrine_world::{TraceWriter, World};

const MOST_ENTITIES: usize = 256;
const MOST_VALUES: usize = 64;

/// Calls `seen` with a number for the scene, each event's name, and each coordinate and value of
/// state of each kind. `trace` has just recorded `world`.
pub fn features(world: &World, trace: &TraceWriter, mut seen: impl FnMut(u64)) {
    seen(mix(1, world.scene()));
    for (name, _) in world.events().counts().filter(|&(_, count)| count > 0) {
        seen(mix(2, name));
    }
    for &id in world.behaviours().ids.iter().take(MOST_ENTITIES) {
        let Ok(entity) = world.entity(id) else {
            continue;
        };
        let kind = mix(3, entity.kind());
        for (axis, value) in (0..).zip(entity.world_position()) {
            seen(mix(kind, [axis, rough(value.into())]));
        }
        // Canonical JSON has no spaces, so each piece ends in one value.
        let state = trace.state(world, id).unwrap_or_default();
        for (place, piece) in (3..).zip(state.split(',').take(MOST_VALUES)) {
            let (slot, piece) = (mix(kind, [place]), piece.trim_end_matches([']', '}']));
            let value = piece.rsplit([':', '[']).next().unwrap_or(piece);
            seen(match value.parse() {
                Ok(number) => mix(slot, [rough(number)]),
                Err(_) => mix(slot, piece),
            });
        }
    }
}

/// The whole part of a small number, and the bit length of a large one.
fn rough(number: f64) -> u8 {
    let size = match number.abs() as u64 {
        small @ 0..16 => small as u8,
        large => 12 + large.ilog2() as u8,
    };
    size << 1 | u8::from(number < 0.0)
}

/// FNV-1a, since the standard hasher may change between compilers.
fn mix(start: u64, bytes: impl AsRef<[u8]>) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes
        .as_ref()
        .iter()
        .fold(start ^ 0xcbf2_9ce4_8422_2325, step)
}
