//! The generator against published vectors.

use vitrine_world::{Rng, WorldError};

fn three<T>(mut draw: impl FnMut(&mut Rng) -> T) -> [T; 3] {
    let mut rng = Rng::new(1);
    [(); 3].map(|()| draw(&mut rng))
}

#[test]
fn draws_match_the_vectors() {
    let mut rng = Rng {
        state: [1, 2, 3, 4],
    };
    assert_eq!(
        [(); 4].map(|()| rng.u64()),
        [11520, 0, 1509978240, 1215971899390074240]
    );
    let draws = [
        12966619160104079557,
        9600361134598540522,
        10590380919521690900,
    ];
    assert_eq!(three(Rng::u64), draws);
    assert_eq!(three(Rng::u32), draws.map(|draw| (draw >> 32) as u32));
    assert_eq!(three(Rng::f32), [0.7029218, 0.5204366, 0.5741057]);
    assert_eq!(
        three(Rng::f64),
        draws.map(|draw| (draw >> 11) as f64 / 9007199254740992.0)
    );
    assert_eq!(three(|rng| rng.below(6).unwrap()), [4, 3, 3]);
    assert_eq!(three(|rng| rng.int_range(-2, 3).unwrap()), [2, 1, 1]);
    assert_eq!(
        three(|rng| rng.range(0.0, 2.0)),
        [0.7029218, 0.5204366, 0.5741057].map(|r: f32| r * 2.0)
    );
    assert_eq!(three(|rng| rng.chance(0.6)), [false, true, true]);
    assert_eq!(three(Rng::bool), [true; 3]);
}

#[test]
fn edges_of_ranges() {
    // The second draw is 0, which a bound of 3 must reject.
    let mut rng = Rng {
        state: [1, 2, 3, 4],
    };
    rng.u64();
    assert_eq!((rng.below(3), rng.u64()), (Ok(0), 1215971899390074240));
    assert_eq!(rng.below(0), Err(WorldError::EmptyRange));
    assert_eq!(rng.int_range(1, 0), Err(WorldError::EmptyRange));
    assert_eq!(
        Rng {
            state: [1, 2, 3, 4]
        }
        .int_range(i64::MIN, i64::MAX),
        Ok(i64::MIN + 11520)
    );
    assert_eq!(
        rng.range(f32::INFINITY, f32::INFINITY).to_bits(),
        0x7fc0_0000
    );
}
