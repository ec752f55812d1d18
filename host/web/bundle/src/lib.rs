//! The files of the host for browsers. They are statics, since each use of a constant copies it.

/// `vitrine.js`: a classic script that defines `<vitrine-player>`. It can stand inside a page.
pub static SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/vitrine.js"));
/// `vitrine.d.ts`: the types of its API.
pub static TYPES: &str = include_str!("../../page/vitrine.d.ts");
/// `vitrine-host.wasm`. It is empty if this was built where no `rustc` has the wasm target.
pub static HOST: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/vitrine-host.wasm"));
