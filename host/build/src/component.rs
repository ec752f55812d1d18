//! Wraps a core module as a component of the contract's world.

use wasmparser::{Parser, Payload};
use wit_component::{ComponentEncoder, StringEncoding};

use crate::error::BuildError;
use crate::wasi;
use crate::wit::{EARLIER, world_named};

/// Makes a component of a core module. One that does not say which world it implements, as
/// wit-bindgen's do, is taken to implement the one that its exports name. Its imports from WASI preview 1 get
/// deterministic stand-ins.
///
/// # Errors
/// If its imports or exports do not fit the world.
pub fn componentize(module: &[u8]) -> Result<Vec<u8>, BuildError> {
    let not_a_game = |error| BuildError::NotAGame(vitrine_format::escape(&format!("{error:#}")));
    let mut module = module.to_vec();
    if !names_its_world(&module) {
        add_world(&mut module);
    }
    let mut encoder = ComponentEncoder::default()
        .validate(true)
        .module(&module)
        .map_err(not_a_game)?;
    if let Some(stand_ins) = wasi::stand_ins(&module) {
        encoder = encoder
            .adapter(wasi::MODULE, &stand_ins)
            .map_err(not_a_game)?;
    }
    encoder.encode().map_err(not_a_game)
}

/// A game that does nothing, which stands in for the code of a preview.
pub fn idle_component() -> Vec<u8> {
    let module = wat::parse_str(include_str!("idle.wat")).expect("idle.wat is valid");
    componentize(&module).expect("idle.wat implements the world")
}

fn names_its_world(module: &[u8]) -> bool {
    Parser::new(0).parse_all(module).map_while(Result::ok).any(|payload| {
        matches!(payload, Payload::CustomSection(custom) if custom.name().starts_with("component-type"))
    })
}

/// The earlier version of the contract that a module's exports name, if they name one.
fn earlier_version(module: &[u8]) -> Option<&'static str> {
    let mut payloads = Parser::new(0).parse_all(module).map_while(Result::ok);
    let exports = payloads.find_map(|payload| match payload {
        Payload::ExportSection(exports) => Some(exports),
        _ => None,
    })?;
    exports
        .into_iter()
        .map_while(Result::ok)
        .find_map(|export| {
            let version = export
                .name
                .strip_prefix("vitrine:game/game")?
                .strip_suffix("#init")?;
            EARLIER.into_iter().find(|earlier| *earlier == version)
        })
}

fn add_world(module: &mut Vec<u8>) {
    let (resolve, world) = world_named(earlier_version(module));
    wit_component::embed_component_metadata(module, &resolve, world, StringEncoding::UTF8)
        .expect("the WIT is valid");
}
