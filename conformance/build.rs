//! Rebuilds when a case is added or changed, since the cases are compiled in.

fn main() {
    println!("cargo::rerun-if-changed=cases");
}
