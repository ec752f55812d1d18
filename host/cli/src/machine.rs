//! What this machine has, and the cure for what it lacks.

use std::path::Path;
use std::process::Command;

use serde::Serialize;

use crate::output;

/// One thing that was looked for.
#[derive(Serialize)]
pub struct Finding {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cure: Option<&'static str>,
}

impl Finding {
    fn new(name: &'static str, found: Option<String>, lack: &str, cure: &'static str) -> Self {
        let cure = found.is_none().then_some(cure);
        Self {
            name,
            ok: found.is_some(),
            detail: found.unwrap_or_else(|| lack.into()),
            cure,
        }
    }
}

pub fn findings() -> Vec<Finding> {
    let rustc = vitrine_build::wasm_rustc(Path::new(".")).and_then(version);
    vec![
        Finding::new(
            "cargo",
            version("cargo"),
            "not found; only building Rust needs it",
            "install Rust from https://rustup.rs",
        ),
        Finding::new(
            "wasm target",
            rustc,
            "no rustc has it; only building Rust needs it",
            "run `rustup target add wasm32-unknown-unknown`",
        ),
        Finding::new(
            "c tools",
            vitrine_build::wasi_clang(),
            "no clang builds for WASI; only building C needs it",
            "install clang, lld, wasi-libc and libclang-rt-dev-wasm32, or set WASI_SDK_PATH",
        ),
        Finding::new(
            "python tools",
            vitrine_build::componentize_py()
                .as_deref()
                .map(output::path),
            "no componentize-py; only building Python needs it",
            "run `pip install 'componentize-py==0.25.*'`",
        ),
        Finding::new(
            "lua runtime",
            vitrine_build::has_lua_runtime().then(|| "built in".into()),
            "this vitrine was built without it; only building Lua needs it",
            "use a vitrine from a package, or install the C tools and build vitrine again",
        ),
        Finding::new(
            "gpu",
            gpu(),
            "no adapter; the software renderer needs none",
            "install your GPU's Vulkan driver, such as Debian's mesa-vulkan-drivers",
        ),
        Finding::new(
            "display",
            display(),
            "none; headless commands need none",
            "run in a desktop session, or on a console with /dev/fb0",
        ),
        Finding::new(
            "pads",
            pads(),
            "none found; a keyboard will do",
            "plug one in, and on Linux join the group `input`",
        ),
    ]
}

fn version(program: impl AsRef<std::ffi::OsStr>) -> Option<String> {
    let output = Command::new(program).arg("--version").output().ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The devices in a folder whose names begin with `prefix`.
fn devices(folder: &str, prefix: &str) -> Option<String> {
    let names = std::fs::read_dir(folder)
        .ok()?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut paths: Vec<String> = names
        .filter(|name| name.starts_with(prefix))
        .map(|name| format!("{folder}/{name}"))
        .collect();
    paths.sort();
    (!paths.is_empty()).then(|| paths.join(", "))
}

#[cfg(feature = "player")]
fn gpu() -> Option<String> {
    Some(vitrine_gpu::Gpu::headless().ok()?.adapter().into())
}

#[cfg(not(feature = "player"))]
fn gpu() -> Option<String> {
    devices("/dev/dri", "renderD").or_else(|| devices("/dev", "nvidiactl"))
}

fn display() -> Option<String> {
    if !cfg!(target_os = "linux") {
        return Some("the system's desktop".into());
    }
    let named = |variable: &str| {
        let value = std::env::var(variable)
            .ok()
            .filter(|value| !value.is_empty())?;
        Some(format!("{variable}={value}"))
    };
    named("WAYLAND_DISPLAY")
        .or_else(|| named("DISPLAY"))
        .or_else(|| devices("/dev", "fb"))
}

#[cfg(feature = "player")]
fn pads() -> Option<String> {
    let names = vitrine_player::pads::Pads::open().ok()?.names();
    (!names.is_empty()).then(|| names.join(", "))
}

#[cfg(not(feature = "player"))]
fn pads() -> Option<String> {
    devices("/dev/input", "js")
}
