//! Compiles the host for browsers, and joins its page's modules into one script.

mod order;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use vitrine_inner_cargo::{InnerCargo, TARGET};
use wasm_bindgen_cli_support::Bindgen;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// In an order in which each can run once those before it have.
const MODULES: &str =
    "dom files link storage speaker touch devices replay-bar view deeds session element";

fn main() -> Result {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let is_release = env::var("PROFILE")? == "release";
    let profile = if is_release { "web" } else { "web-dev" };
    let (script, host) = match InnerCargo::new("build", profile, "VITRINE_WEB_TARGET_DIR", &out) {
        Some(cargo) => {
            let (glue, host) = bind(&compile(cargo)?)?;
            (script(&glue)?, host)
        }
        None => {
            println!(
                "cargo::warning=this vitrine will not export for the web: run `rustup target add {TARGET}`, and build it again"
            );
            // A file that never exists has the next build look again.
            println!("cargo::rerun-if-changed=the-wasm-target-was-missing");
            Default::default()
        }
    };
    fs::write(out.join("vitrine.js"), script)?;
    Ok(fs::write(out.join("vitrine-host.wasm"), host)?)
}

/// Returns the path of the module.
fn compile(mut cargo: InnerCargo) -> Result<PathBuf> {
    cargo.command.args(["-p", "vitrine-web"]);
    if !cargo.command.status()?.success() {
        return Err("the host for browsers does not compile".into());
    }
    let module = cargo.products.join("vitrine_web.wasm");
    let rule = fs::read_to_string(module.with_extension("d"))?.replace("\\ ", "\0");
    for source in rule
        .split_whitespace()
        .skip(1)
        .chain(["../../../Cargo.lock", "../../../Cargo.toml"])
    {
        println!("cargo::rerun-if-changed={}", source.replace('\0', " "));
    }
    Ok(module)
}

/// Returns the JavaScript that the module needs, and the module as that expects it.
fn bind(module: &Path) -> Result<(String, Vec<u8>)> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?;
    bindgen.omit_default_module_path(true);
    let mut bound = bindgen.generate_output()?;
    let host = order::by_name(&bound.wasm_mut().emit_wasm())?;
    Ok((bound.js().to_owned(), host))
}

/// The text of some modules, without their imports and exports.
fn joined(modules: &str) -> Result<String> {
    let mut script = String::new();
    for module in modules.split(' ') {
        let text = fs::read_to_string(format!("../page/{module}.js"))?;
        for line in text.lines().filter(|line| !line.starts_with("import ")) {
            script += line.strip_prefix("export ").unwrap_or(line);
            script += "\n";
        }
    }
    Ok(script)
}

/// A page that is opened from a disk may import no module, so they become one classic script.
fn script(glue: &str) -> Result<String> {
    println!("cargo::rerun-if-changed=../page");
    let style = fs::read_to_string("../page/style.css")?;
    let worker = joined("room-socket worker")?;
    let mut script = format!(
        "// <vitrine-player>, of Vitrine {}. MIT OR Apache-2.0.\n(() => {{\n\"use strict\";\n\
         const STYLE = `{style}`;\nfunction workerMain() {{\n\"use strict\";\n{glue}\n{worker}}}\n",
        env!("CARGO_PKG_VERSION")
    );
    script += &joined(MODULES)?;
    let lower = script.to_lowercase();
    if !script.is_ascii() || lower.contains("</script") || lower.contains("<!--") {
        return Err("the script could not stand in a page of any encoding".into());
    }
    Ok(script + "})();\n")
}
