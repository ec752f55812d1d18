//! Holds a component's imports and exports against the WIT world.

use vitrine_format::quote;
use vitrine_rewrite::{Facts, Problem};

/// The version of the package `vitrine:game` that this host implements.
pub const CONTRACT_VERSION: &str = "1.1.0";
const PACKAGE: &str = "vitrine:game/";
const IMPORTS: &[&str] = &[
    "types", "run", "scene", "pose", "view", "assets", "draw", "sound", "input", "random", "trace",
    "saves", "log", "terrain", "data", "map", "worlds", "rays", "motion", "feel", "bodies",
];
const EXPORTS: [&str; 2] = ["game", "behaviour"];

/// The name under which a component imports or exports one of the contract's interfaces.
pub fn full_name(interface: &str) -> String {
    format!("{PACKAGE}{interface}@{CONTRACT_VERSION}")
}

/// The interface and version in a name of ours.
fn split(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix(PACKAGE)?.split_once('@')
}

/// The contract's interface that a component means by this name, at any version.
pub fn interface_in(name: &str) -> Option<&str> {
    split(name).map(|(interface, _)| interface)
}

fn version_problem(version: &str) -> Option<Problem> {
    let major_minor = |version: &str| -> Option<(u64, u64)> {
        let mut parts = version.split('.').map(str::parse);
        Some((parts.next()?.ok()?, parts.next()?.ok()?))
    };
    let supported = major_minor(version).zip(major_minor(CONTRACT_VERSION));
    let supported =
        supported.is_some_and(|(needed, ours)| needed.0 == ours.0 && needed.1 <= ours.1);
    (!supported).then(|| {
        Problem::new(
            format!("it needs vitrine:game@{version}, and this host has {CONTRACT_VERSION}"),
            "update Vitrine, or build the game with this host's SDK",
        )
    })
}

fn import_problem(name: &str) -> Option<Problem> {
    let unknown = |cure: &str| Problem::new(format!("it imports {}", quote(name)), cure);
    match split(name) {
        Some((interface, version)) => version_problem(version).or_else(|| {
            (!IMPORTS.contains(&interface)).then(|| unknown("vitrine:game has no such interface"))
        }),
        None if name.starts_with("wasi:") => Some(unknown(
            "games get no WASI; build for wasm32-unknown-unknown, or give a wasm32-wasip1 module to `vitrine build --wasm`",
        )),
        None => Some(unknown(
            "a game may import the interfaces of vitrine:game and nothing else",
        )),
    }
}

/// What is wrong with the names that a component imports and exports.
pub fn problems(facts: &Facts) -> Vec<Problem> {
    let mut problems: Vec<Problem> = Vec::new();
    for wanted in EXPORTS {
        let mut ours = facts.exports.iter().filter_map(|name| split(name));
        problems.extend(match ours.find(|(interface, _)| *interface == wanted) {
            Some((_, version)) => version_problem(version),
            None => Some(Problem::new(
                format!("it does not export {}", full_name(wanted)),
                "a game implements the world vitrine:game/cartridge, as `vitrine_sdk::export!` does",
            )),
        });
    }
    problems.extend(facts.imports.iter().filter_map(|name| import_problem(name)));
    problems
}

/// An import or export that has one of the contract's names but not its type.
pub fn mismatch(why: &str) -> Problem {
    Problem::new(
        format!("it does not match vitrine:game@{CONTRACT_VERSION}: {why}"),
        "generate its bindings from this host's WIT",
    )
}
