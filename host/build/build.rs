//! Rebuilds when a file of the contract or of an SDK is added, since whole folders are compiled in.

fn main() {
    for folder in ["wit", "../../guest-sdk/c", "../../guest-sdk/python"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
