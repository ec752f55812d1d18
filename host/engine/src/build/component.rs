//! Wraps a core module as a component of the contract's world.

use wasmparser::{Parser, Payload};
use wit_component::{ComponentEncoder, StringEncoding};
use wit_parser::{Resolve, SourceMap, WorldId};

use super::{BuildError, wasi};

const VALID: &str = "the WIT is valid";
pub const WIT: [(&str, &str); 6] = [
    ("draw.wit", include_str!("../../wit/draw.wit")),
    ("terrain.wit", include_str!("../../wit/terrain.wit")),
    ("world.wit", include_str!("../../wit/world.wit")),
    ("run.wit", include_str!("../../wit/run.wit")),
    ("scene.wit", include_str!("../../wit/scene.wit")),
    ("sound.wit", include_str!("../../wit/sound.wit")),
];

/// Makes a component of a core module. One that does not say which world it implements, as
/// wit-bindgen's do, is taken to implement this host's. Its imports from WASI preview 1 get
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

/// The contract, parsed, and its world.
pub fn world() -> (Resolve, WorldId) {
    let mut sources = SourceMap::new();
    for (name, text) in WIT {
        sources.push_str(name, text);
    }
    let mut resolve = Resolve::new();
    let package = resolve
        .push_group(sources.parse().map_err(|(_, error)| error).expect(VALID))
        .expect(VALID);
    let world = resolve.select_world(&[package], None).expect(VALID);
    (resolve, world)
}

fn add_world(module: &mut Vec<u8>) {
    let (resolve, world) = world();
    wit_component::embed_component_metadata(module, &resolve, world, StringEncoding::UTF8)
        .expect(VALID);
}
