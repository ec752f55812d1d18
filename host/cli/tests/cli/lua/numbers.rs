//! Numbers beside two other implementations: PUC Lua's own program, and Rust's.

use std::process::Command;

use vitrine_testing::Seeded;

use super::*;

/// Finite floats: of any size, of everyday size, with few digits, and powers of two.
fn floats(count: usize) -> Vec<f64> {
    let mut seeded = Seeded(15);
    let float = |index: usize| {
        let random = seeded.bits();
        let everyday = (1003 + random % 75) << 52;
        match index % 4 {
            0 => f64::from_bits(random % f64::MAX.to_bits()),
            1 => -f64::from_bits(everyday | random >> 12),
            2 => (random % 10_000_000) as f64 / 10_f64.powi(seeded.below(9) as i32),
            _ => f64::from_bits(everyday),
        }
    };
    let edges = [
        0.0,
        5e-324,
        1e-4,
        9.9999e-5,
        999999.5,
        1e6,
        99999999999999.5,
        1e14,
        1e22,
        f64::MAX,
    ];
    (0..count).map(float).chain(edges).collect()
}

fn list_of(floats: &[f64]) -> String {
    // Short ones are written plainly, which is another path in the parser.
    let write = |float: &f64| format!("{float:?},\n");
    format!("{{\n{}}}", floats.iter().map(write).collect::<String>())
}

#[test]
fn floats_print_and_parse_as_in_puc_lua() {
    if !has_runtime() {
        return;
    }
    let script = format!(
        "for _, x in ipairs({}) do print(x, ('%a'):format(x), math.tointeger(x)) end",
        list_of(&floats(2000))
    );
    let folder = crate::support::Folder::new();
    folder.write("floats.lua", &script);
    let Ok(peer) = Command::new("lua5.4")
        .arg(folder.path("floats.lua"))
        .output()
    else {
        return skip("lua5.4 is not installed");
    };
    let expected = String::from_utf8(peer.stdout).unwrap();
    let printed = logged(&mut run_of(&script));
    assert_eq!(printed.len(), 2010);
    for (printed, expected) in printed.iter().zip(expected.lines()) {
        // The two C libraries write the smallest numbers' hexadecimal forms differently.
        if !expected.contains("0x0.") {
            assert_eq!(printed, expected);
        }
    }
    assert_eq!(expected.lines().count(), 2010);
}

#[test]
fn a_save_has_each_floats_fewest_digits() {
    if !has_runtime() {
        return;
    }
    let floats = floats(2000);
    let run = run_of(&format!("save.write('floats', {})", list_of(&floats)));
    let (_, saved) = run.world().save_changes().next().unwrap();
    let written: Vec<_> = saved.unwrap().trim_matches(['[', ']']).split(',').collect();
    assert_eq!(written.len(), floats.len());
    for (written, float) in written.into_iter().zip(floats) {
        let scientific = format!("{float:e}");
        let (digits, exponent) = scientific.split_once('e').unwrap();
        let exponent: i32 = exponent.parse().unwrap();
        let expected = match exponent {
            -4..6 if float.fract() == 0.0 => format!("{float}.0"),
            -4..6 => format!("{float}"),
            _ => format!("{digits}e{exponent:+03}"),
        };
        // Where two last digits are as near, Rust takes the upper and a save the even one.
        let last = expected.find('e').unwrap_or(expected.len()) - 1;
        assert_eq!(written.parse(), Ok(float));
        assert_eq!(written[..last], expected[..last]);
        assert_eq!(written[last + 1..], expected[last + 1..]);
    }
}

#[test]
fn the_mathematics_is_close_to_rusts() {
    if !has_runtime() {
        return;
    }
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function, f64); 10] = [
        ("math.sin(x * 500)", |x| (x * 500.0).sin(), 2.0),
        ("math.cos(x * 500)", |x| (x * 500.0).cos(), 2.0),
        ("math.tan(x * 1.5)", |x| (x * 1.5).tan(), 4.0),
        ("math.asin(x)", f64::asin, 4.0),
        ("math.acos(x)", f64::acos, 4.0),
        ("math.atan(x, -0.3)", |x| x.atan2(-0.3), 4.0),
        ("math.exp(x * 700)", |x| (x * 700.0).exp(), 2.0),
        ("math.log(x * x * 1e9)", |x| (x * x * 1e9).ln(), 2.0),
        ("math.log(x + 1, 7)", |x| (x + 1.0).log(7.0), 4.0),
        ("3.7 ^ (x * 4)", |x| 3.7_f64.powf(x * 4.0), 16.0),
    ];
    for (expression, function, most_units) in functions {
        let script = format!(
            "for n = -255, 255 do local x = n / 256 + 1 / 999 print(('%.17g'):format({expression})) end"
        );
        let results = logged(&mut run_of(&script));
        assert_eq!(results.len(), 511);
        for (n, result) in (-255..).zip(results) {
            let expected = function(f64::from(n) / 256.0 + 1.0 / 999.0);
            let error = (result.parse::<f64>().unwrap() - expected).abs();
            let allowed = most_units * f64::EPSILON * expected.abs();
            assert!(
                error <= allowed,
                "{expression} at {n}: {result}, not {expected}"
            );
        }
    }
}
