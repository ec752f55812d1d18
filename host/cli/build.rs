//! Rebuilds when a file that `vitrine new` writes is added or changed, since they are compiled in.

fn main() {
    for folder in [
        "templates",
        "../../guest-sdk/lua/library",
        "../../guest-sdk/rust/src",
        "../../guest-sdk/rust/math/src",
        "../../guest-sdk/rust/physics/src",
        "../../wit",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
