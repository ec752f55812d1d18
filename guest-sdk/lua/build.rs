//! Compiles the runtime to `lua.wasm`, and with physics to `lua-2d.wasm` and `lua-3d.wasm`.

mod physics_archive;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use vitrine_inner_cargo::variable;

const LUA_SRC_VERSION: &str = "551.1.1";
const LUA_FOLDER: &str = "lua-5.4.9";
/// Lua's file that `engine/` has its own of. A source finds one beside it first.
const REPLACED: &str = "ljumptab.h";
const BINDINGS: &str = "../c/generated";
/// The source that differs between the runtimes.
const PHYSICS: &str = "api/physics.c";
/// The source that is linked last of ours; it says why.
const UNWIND: &str = "engine/unwind.s";

const COMPILE: [&str; 9] = [
    "-O2",
    "-Wall",
    "-Wextra",
    // The libraries are included whole, and only some of their functions are chosen.
    "-Wno-unused-function",
    "-fno-strict-aliasing",
    "-ffp-contract=off",
    "-mbulk-memory",
    "-mnontrapping-fptoint",
    // The only model without threads. Clang 14 crashes on `errno` under any other.
    "-ftls-model=local-exec",
];
/// With the stack first, its overflow traps instead of overwriting the globals.
const LINK: [&str; 2] = [
    "-mexec-model=reactor",
    "-Wl,--stack-first,-z,stack-size=1048576,--strip-debug,--fatal-warnings",
];

fn main() -> io::Result<()> {
    for input in ["api", "engine", BINDINGS] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let modules = ["lua.wasm", "lua-2d.wasm", "lua-3d.wasm"].map(|name| out.join(name));
    for module in &modules {
        fs::write(module, [])?;
    }
    let Some(clang) = find_clang(&out) else {
        println!(
            "cargo::warning=this vitrine will not build Lua games: install clang, lld, wasi-libc and clang's wasm32 runtime, or set WASI_SDK_PATH, and build it again"
        );
        // A file that never exists has the next build look again.
        println!("cargo::rerun-if-changed=clang-was-missing");
        return Ok(());
    };
    let lua = copy_lua(&out)?;
    let compiled = Cell::new(0);
    let compile = |source: &Path, dimensions: u32| {
        let object = out.join(format!("{}.o", compiled.replace(compiled.get() + 1)));
        let mut compile = clang();
        if source.extension().is_some_and(|it| it == "c") {
            compile
                .args(COMPILE)
                .arg(format!("-DDIMENSIONS={dimensions}"));
            compile.args(variable("VITRINE_LUA_STRICT").map(|_| "-Werror"));
            compile
                .args(["-Iengine", "-I", BINDINGS, "-isystem"])
                .arg(&lua);
        }
        run(compile.arg("-c").arg(source).arg("-o").arg(&object)).map(|()| object)
    };
    let mut shared = vec![compile(
        &write_licence("lua", &lua_licence(&lua)?, &out)?,
        0,
    )?];
    for source in sources()? {
        shared.push(compile(&source, 0)?);
    }
    let unwind = compile(UNWIND.as_ref(), 0)?;
    // Given `-O2` when it links, clang would run any `wasm-opt` that is on the PATH. That drops the
    // names by which a game's build finds the calls that may raise, so linking is a step of its own.
    let link = |dimensions, more: &[&Path], module| {
        let mut link = clang();
        link.args(&shared)
            .arg(compile(PHYSICS.as_ref(), dimensions)?);
        run(link
            .arg(&unwind)
            .args(more)
            .args(LINK)
            .arg("-o")
            .arg(module))
    };
    link(0, &[], &modules[0])?;

    if env::var_os("CARGO_FEATURE_PHYSICS").is_none() {
        return Ok(());
    }
    let Some(archive) = physics_archive::compile(&out)? else {
        println!(
            "cargo::warning=this vitrine will not build Lua games with physics: run `rustup target add wasm32-unknown-unknown`, and build it again"
        );
        println!("cargo::rerun-if-changed=the-target-was-missing");
        return Ok(());
    };
    let licence = compile(
        &write_licence("rapier", &physics_archive::licence()?, &out)?,
        0,
    )?;
    // Rust has some of the C library's functions too. Lua must keep those of the other runtime.
    let more = [&licence, Path::new("-lc"), &archive];
    link(2, &more, &modules[1])?;
    link(3, &more, &modules[2])
}

fn run(clang: &mut Command) -> io::Result<()> {
    assert!(
        clang.status()?.success(),
        "the Lua runtime does not compile"
    );
    Ok(())
}

/// Makes commands of a clang that can link a program for WASI, with the flags that make it do so.
fn find_clang(out: &Path) -> Option<impl Fn() -> Command + use<>> {
    let sdk = variable("WASI_SDK_PATH");
    let program = sdk.map_or("clang".into(), |sdk| Path::new(&sdk).join("bin/clang"));
    let sysroot = variable("WASI_SYSROOT");
    let command = move |target: &str| {
        let mut clang = Command::new(&program);
        clang.arg(target).stdin(Stdio::null());
        if let Some(sysroot) = &sysroot {
            clang.arg("--sysroot").arg(sysroot);
        }
        clang
    };
    let links = |target: &&str| {
        let empty = "-mexec-model=reactor -include stdlib.h -x c - -o".split(' ');
        let output = command(target).args(empty).arg(out.join("empty")).output();
        output.is_ok_and(|output| output.status.success())
    };
    // Debian's C library has only the target's old name, and a current wasi-sdk only the new.
    let targets = ["--target=wasm32-wasi", "--target=wasm32-wasip1"];
    let target = targets.into_iter().find(links)?;
    Some(move || command(target))
}

/// Copies Lua's sources out of the crate `lua-src`, and returns the copy's folder.
fn copy_lua(out: &Path) -> io::Result<PathBuf> {
    let copy = out.join(LUA_FOLDER);
    fs::create_dir_all(&copy)?;
    for entry in find_lua_src(out)?.join(LUA_FOLDER).read_dir()? {
        let entry = entry?;
        if entry.file_name() != REPLACED {
            fs::write(copy.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(copy)
}

/// The crate does not say where it lies, so cargo is asked about a package that needs nothing else.
fn find_lua_src(out: &Path) -> io::Result<PathBuf> {
    let manifest = out.join("Cargo.toml");
    let package = format!(
        "package = {{ name = 'finder', edition = '2024' }}\nlib.path = 'none.rs'\nworkspace = {{}}\n\
         dependencies.lua-src = '={LUA_SRC_VERSION}'\n"
    );
    fs::write(&manifest, package)?;
    let output = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"))
        .args([
            "metadata",
            "--offline",
            "--format-version=1",
            "--manifest-path",
        ])
        .arg(manifest)
        .stderr(Stdio::inherit())
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let lua_src = packages.find(|package| package["name"] == "lua-src");
    let manifest = lua_src.and_then(|package| package["manifest_path"].as_str());
    let folder = manifest.and_then(|manifest| Path::new(manifest).parent());
    let folder = folder.ok_or_else(|| io::Error::other("cargo does not know lua-src"))?;
    Ok(folder.to_owned())
}

/// Lua's licence, which ends `lua.h`.
fn lua_licence(lua: &Path) -> io::Result<String> {
    let header = fs::read_to_string(lua.join("lua.h"))?;
    let start = header
        .rfind("* Copyright (C)")
        .expect("lua.h has a licence");
    let lines = header[start..]
        .lines()
        .take_while(|line| !line.starts_with("**"));
    let licence: Vec<_> = lines
        .map(|line| line.trim_start_matches(['*', ' ']))
        .collect();
    Ok(licence.join("\n"))
}

/// Writes a source that puts a library's licence in a custom section. Every game that holds the
/// library then holds that too.
fn write_licence(library: &str, text: &str, out: &Path) -> io::Result<PathBuf> {
    let source = out.join(format!("{library}_licence.s"));
    fs::write(
        &source,
        format!(".section .custom_section.{library}_licence,\"\",@\n.ascii {text:?}\n"),
    )?;
    Ok(source)
}

/// Those of C that every runtime shares. In a fixed order, so that the module is the same on every build.
fn sources() -> io::Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for folder in ["api", "engine", BINDINGS] {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|it| it == "c") && path != Path::new(PHYSICS) {
                sources.push(path);
            }
        }
    }
    sources.sort();
    Ok(sources)
}
