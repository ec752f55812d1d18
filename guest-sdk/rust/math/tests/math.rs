//! Rotations against known values and against their own rules.

use proptest::{prelude::*, test_runner::RngSeed};
use vitrine_math::*;

#[test]
fn angles_come_back_as_traces_show_them() {
    let cases: [([f32; 3], [f32; 3]); 4] = [
        ([0.0, 0.0, 0.0], [-0.0, 0.0, 0.0]),
        ([0.0, 180.0, 0.0], [-0.0, -180.0, 0.0]),
        ([10.0, 20.0, 30.0], [9.999999, 20.0, 29.999998]),
        ([0.0, 0.0, 4.5], [-0.0, 0.0, 4.500001]),
    ];
    for (given, shown) in cases {
        let angles = quat_to_degrees(quat_from_degrees(given));
        assert_eq!(
            angles.map(f32::to_bits),
            shown.map(f32::to_bits),
            "{given:?}: {angles:?}"
        );
    }
}

#[test]
fn looking_straight_up_gives_the_whole_turn_to_y() {
    assert_eq!(quat_to_degrees([0.5, 0.5, -0.5, 0.5]), [90.0, 90.0, 0.0]);
}

#[test]
fn the_product_follows_hamiltons_rule() {
    let (i, j) = ([1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]);
    assert_eq!(quat_mul(i, j), [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(quat_mul(j, i), [0.0, 0.0, -1.0, 0.0]);
    assert_eq!(quat_mul(i, QUAT_IDENTITY), i);
}

#[test]
fn the_logarithm_is_the_natural_one() {
    assert_eq!(ln(std::f64::consts::E), 1.0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn angles_survive_a_round_trip(x in -85f32..85.0, y in -179f32..179.0, z in -179f32..179.0) {
        let doubled = quat_from_degrees([x, y, z]).map(|part| part * 2.0);
        for (back, given) in quat_to_degrees(doubled).into_iter().zip([x, y, z]) {
            prop_assert!((back - given).abs() < 0.01, "{back} is not {given}");
        }
    }
}

#[test]
fn easing_has_the_usual_values_and_no_leaps() {
    use vitrine_math::{Curve, Ease};
    // From the closed forms of Penner's equations.
    for (name, t, value) in [
        ("linear", 0.3, 0.3),
        ("in-cubic", 0.5, 0.125),
        ("in-out-quart", 0.75, 0.96875),
        ("out-sine", 1.0 / 3.0, 0.5),
        ("in-circ", 0.6, 0.2),
        ("in-back", 0.5, -0.087_697_5),
        ("out-bounce", 0.5, 0.765_625),
        ("out-bounce", 0.9, 0.988_125),
        ("in-expo", 0.5, 31.0 / 1023.0),
        ("out-elastic", 0.3, 1.0 - 127.0 / 1023.0),
    ] {
        assert!(
            (Ease::named(name).unwrap().at(t) - value).abs() < 1e-6,
            "{name}"
        );
    }
    for (name, curve) in Curve::ALL {
        for ease in [Ease::In(curve), Ease::Out(curve), Ease::InOut(curve)] {
            assert_eq!(
                [-1.0, f32::NAN, 1.0, 9.0].map(|t| ease.at(t)),
                [0.0, 0.0, 1.0, 1.0]
            );
            let at = |step: u16| ease.at(f32::from(step) / 10_000.0);
            assert!(
                (0..10_000).all(|step| (at(step + 1) - at(step)).abs() < 0.02),
                "{name}"
            );
        }
    }
    assert_eq!(["out", "quad", "on-quad"].map(Ease::named), [None; 3]);
}
