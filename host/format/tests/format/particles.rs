//! Particle files.

use vitrine_format::*;

use crate::messages;

fn parse(fields: &str) -> Result<Particles, FileErrors> {
    let text = format!(r#"{{"vitrine":"particles/1",{fields}}}"#);
    Particles::parse("puff.particles.json", text.as_bytes())
}

#[test]
fn a_range_is_one_number_or_two() {
    let effect = parse(r#""count":3,"life":2,"speed":[-1,5],"blend":"add""#).unwrap();
    assert_eq!(
        [effect.life, effect.speed, effect.direction],
        [[2.0; 2], [-1.0, 5.0], [0.0, 360.0]]
    );
    assert_eq!((effect.count, effect.blend), (3, Alpha::Add));
}

#[test]
fn an_effect_makes_some_particles_and_not_too_many() {
    for (fields, message) in [
        (r#""life":1"#, "the file needs a count or a rate"),
        (r#""count":1,"duration":1"#, "duration: needs a rate"),
        (
            r#""count":1,"life":[2,1]"#,
            "life: the lesser number comes first",
        ),
        (
            r#""rate":1000,"life":5"#,
            "rate: would keep more than 4096 particles alive; lower it, or their life",
        ),
    ] {
        assert_eq!(messages(parse(fields)), [message]);
    }
}

#[test]
fn only_a_3d_effect_has_a_cone_and_three_numbers() {
    let cone = |fields: &str| {
        let effect = parse(&format!(r#""count":1,"space":"3d"{fields}"#)).unwrap();
        effect.volume.map(|it| (it.direction, it.spread))
    };
    assert_eq!(cone(""), Some(([0.0, 1.0, 0.0], 180.0)));
    assert_eq!(
        cone(r#","direction":[2,0,0]"#),
        Some(([2.0, 0.0, 0.0], 20.0))
    );
    for (fields, message) in [
        (r#""spread":5"#, r#"spread: needs "space": "3d""#),
        (
            r#""gravity":[0,-9,0]"#,
            r#"gravity: three numbers need "space": "3d""#,
        ),
        (
            r#""direction":[0,1,0]"#,
            r#"direction: three numbers need "space": "3d""#,
        ),
        (
            r#""space":"3d","direction":[0,0,0]"#,
            "direction: must not be zero",
        ),
    ] {
        assert_eq!(
            messages(parse(&format!(r#""count":1,{fields}"#))),
            [message]
        );
    }
}
