//! Deterministic stand-ins for a module's imports from WASI preview 1.
//!
//! They are a second module on the game's memory, so the game's code and debug info do not move.

use std::collections::BTreeMap;

use wasmparser::{FuncType, Parser, Payload, TypeRef, ValType};
use wit_component::StringEncoding;

use crate::wit::world;

pub const MODULE: &str = "wasi_snapshot_preview1";
const FIELDS: &str = include_str!("wasi.wat");
const EXIT_MESSAGE: &str = "it called exit with status ";
const NOT_SUPPORTED: u32 = 52;
const VALID: &str = "the stand-ins are valid";

/// The adapter that `module` needs, if it imports WASI.
pub fn stand_ins(module: &[u8]) -> Option<Vec<u8>> {
    // The encoder says what is wrong with a module that cannot be read.
    let imports = imports(module).ok().filter(|all| !all.is_empty())?;
    let mut text = format!("(module {FIELDS} (func $put_exit_message");
    // An adapter can have no data segment.
    for byte in EXIT_MESSAGE.bytes() {
        text += &format!("(call $put (i32.const 1) (i32.const {byte}))");
    }
    text += ")";
    for (name, ty) in &imports {
        text.extend(refusal(name, ty));
    }
    let mut adapter = wat::parse_str(text + ")").ok()?;

    let (mut resolve, cartridge) = world();
    let package = resolve.worlds[cartridge].package.expect(VALID);
    let version = resolve.packages[package]
        .name
        .version
        .as_ref()
        .expect(VALID);
    let wit = format!(
        "package vitrine:wasi; world stand-ins {{
            import vitrine:game/log@{version};
            import vitrine:game/run@{version};
        }}"
    );
    let package = resolve.push_str("wasi.wit", &wit).expect(VALID);
    let world = resolve.select_world(&[package], None).expect(VALID);
    wit_component::embed_component_metadata(&mut adapter, &resolve, world, StringEncoding::UTF8)
        .expect(VALID);
    Some(adapter)
}

/// A function that returns an errno, for an import that has WASI's shape and no stand-in.
fn refusal(name: &str, ty: &FuncType) -> Option<String> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte == b'_';
    let is_integer = |ty: &ValType| matches!(ty, ValType::I32 | ValType::I64);
    let export = format!("(export \"{name}\")");
    let fits = name.bytes().all(is_plain)
        && ty.params().iter().all(is_integer)
        && ty.results() == [ValType::I32];
    (fits && !FIELDS.contains(&export)).then(|| {
        let parameters: String = ty.params().iter().map(|ty| format!(" {ty}")).collect();
        format!("(func {export} (param{parameters}) (result i32) (i32.const {NOT_SUPPORTED}))")
    })
}

fn imports(module: &[u8]) -> wasmparser::Result<BTreeMap<&str, FuncType>> {
    /// Preview 1 has 46 functions.
    const MOST: usize = 64;
    let (mut types, mut found) = (Vec::new(), BTreeMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::TypeSection(all) => {
                types = all.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(all) => {
                for import in all.into_imports() {
                    let import = import?;
                    if let (MODULE, TypeRef::Func(index)) = (import.module, import.ty)
                        && let Some(ty) = types.get(index as usize)
                        && found.len() < MOST
                    {
                        found.insert(import.name, ty.clone());
                    }
                }
            }
            _ => {}
        }
    }
    Ok(found)
}
