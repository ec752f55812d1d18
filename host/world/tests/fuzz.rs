//! The canonical JSON writer on seeded mutations. `VITRINE_FUZZ_ROUNDS=100` tries 100 times as many.

use serde_json::Value;
use vitrine_testing::mutation::JSON_SAMPLES;
use vitrine_testing::{Seeded, cases};
use vitrine_world::{JsonError, World, WorldConfig, WorldError};

fn canonical(json: &str) -> Result<String, WorldError> {
    let mut world = World::new(WorldConfig::default());
    world.write_save("s", json)?;
    Ok(world.saves().read("s")?.unwrap().to_owned())
}

/// Equality, by which a number is the same however it is written.
fn means_the_same(given: &Value, written: &Value) -> bool {
    match (given, written) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() => {
            a.as_f64().map(f64::to_bits) == b.as_f64().map(f64::to_bits)
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| means_the_same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| means_the_same(a, b)))
        }
        _ => given == written,
    }
}

#[test]
fn canonical_json_is_a_fixed_point_with_the_same_meaning() {
    let (total, mut written) = (cases(30_000), 0);
    for seed in 0..total {
        let bytes = Seeded(seed).mutate(JSON_SAMPLES[seed as usize % JSON_SAMPLES.len()]);
        let text = String::from_utf8_lossy(&bytes);
        match (canonical(&text), serde_json::from_str::<Value>(&text)) {
            (Ok(ours), theirs) => {
                assert_eq!(canonical(&ours).unwrap(), ours, "{text}");
                assert!(!ours.contains(|c| c < ' '), "{text}");
                let reread: Value = serde_json::from_str(&ours).unwrap();
                match theirs {
                    Ok(given) => {
                        assert!(means_the_same(&given, &reread), "{text} became {ours}");
                        // Neither the order of keys nor spacing may show.
                        assert_eq!(canonical(&format!("{given:#}")).unwrap(), ours, "{text}");
                    }
                    // We write a number that is too large as "+Inf" or "-Inf".
                    Err(error) => {
                        assert!(error.to_string().contains("out of range"), "{text}");
                        assert!(ours.contains("Inf\""), "{text}");
                    }
                }
                written += 1;
            }
            (Err(WorldError::BadJson { cause, .. }), Ok(given)) => match cause {
                JsonError::RepeatedKey(_) => {
                    let colons = |text: &str| text.matches(':').count();
                    assert!(colons(&given.to_string()) < colons(&text), "{text}");
                }
                _ => assert!(!given.is_array() && !given.is_object(), "{text}: {cause}"),
            },
            (Err(error), theirs) => assert!(theirs.is_err(), "{text}: {error}"),
        }
    }
    assert!(
        written > total / 10 && written < total * 9 / 10,
        "{written}"
    );
}
