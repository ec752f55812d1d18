//! Completes a case's WebAssembly text to a game: imports, strings, memory and the exports that it
//! leaves out.

use std::fmt::Write;

use vitrine_host::CONTRACT_VERSION;
use wit_parser::abi::{AbiVariant, WasmType};
use wit_parser::{Function, Resolve, WorldItem};

/// Below this the guest's memory is its own, but for 16 bytes of zeros at address 0.
const STRINGS_START: usize = 0x4000;
const HEAP_START: usize = 0x1_0000;

/// Hands out room from `HEAP_START` upwards and never frees it.
const REALLOC: &str = r#"
(global $heap (mut i32) (i32.const HEAP_START))
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32) (local $start i32)
  (local.set $start (global.get $heap))
  (global.set $heap (i32.and (i32.add (i32.add (local.get $start) (local.get $size)) (i32.const 7)) (i32.const -8)))
  (if (i32.ge_u (i32.shr_u (global.get $heap) (i32.const 16)) (memory.size))
    (then (drop (memory.grow (i32.add (i32.shr_u (local.get $size) (i32.const 16)) (i32.const 1))))))
  (local.get $start))"#;

/// The data that `(str "…")` and the lists of names stand for.
#[derive(Default)]
struct Strings(Vec<u8>);

impl Strings {
    /// Returns the address of `bytes`.
    fn add(&mut self, bytes: &[u8]) -> usize {
        let start = self.0.len().next_multiple_of(4);
        self.0.resize(start, 0);
        self.0.extend(bytes);
        STRINGS_START + start
    }

    fn pair(address: usize, length: usize) -> Vec<u8> {
        [address, length]
            .map(|word| (word as u32).to_le_bytes())
            .concat()
    }

    /// Returns the address of a `list<string>` as an export returns it.
    fn list(&mut self, names: &[String]) -> usize {
        let pairs: Vec<u8> = names
            .iter()
            .flat_map(|name| Self::pair(self.add(name.as_bytes()), name.len()))
            .collect();
        let address = self.add(&pairs);
        self.add(&Self::pair(address, names.len()))
    }

    /// Replaces `(str "…")` with an address and a length, and `(ref-str "…")` with the address of
    /// those two.
    fn expand(&mut self, mut source: &str) -> Result<String, String> {
        let mut out = String::new();
        while let Some(at) = ["(str \"", "(ref-str \""]
            .iter()
            .filter_map(|form| source.find(form))
            .min()
        {
            let (before, form) = source.split_at(at);
            let (head, literal) = form.split_once('"').unwrap_or_default();
            let (bytes, rest) =
                unescape(literal).ok_or("a string is not closed, or has a bad escape")?;
            let (address, length) = (self.add(&bytes), bytes.len());
            out += before;
            out += &match head {
                "(str " => format!("(i32.const {address}) (i32.const {length}"),
                _ => format!("(i32.const {}", self.add(&Self::pair(address, length))),
            };
            source = rest;
        }
        Ok(out + source)
    }
}

/// The bytes of a string literal whose opening quote is gone, and the text after it.
fn unescape(literal: &str) -> Option<(Vec<u8>, &str)> {
    let (mut bytes, mut rest) = (Vec::new(), literal);
    loop {
        let at = rest.find(['"', '\\'])?;
        bytes.extend(&rest.as_bytes()[..at]);
        let (byte, length) = match rest.as_bytes()[at..] {
            [b'"', ..] => return Some((bytes, &rest[at + 1..])),
            [_, b'n', ..] => (b'\n', 2),
            [_, byte @ (b'"' | b'\\'), ..] => (byte, 2),
            _ => (u8::from_str_radix(rest.get(at + 1..at + 3)?, 16).ok()?, 3),
        };
        bytes.push(byte);
        rest = &rest[at + length..];
    }
}

/// Makes a component of a case's text. One that is a component already is taken as it is.
pub fn assemble(source: &str, kinds: &[String], invariants: &[String]) -> Result<Vec<u8>, String> {
    let parse = |text: &str| wat::parse_str(text).map_err(|error| error.to_string());
    if source.trim_start().starts_with("(component") {
        return parse(source);
    }
    let mut strings = Strings::default();
    let source = strings.expand(source)?;
    let mentions = |name: &str| {
        source
            .split(|c: char| c.is_whitespace() || "()".contains(c))
            .any(|word| word == name)
    };

    let (resolve, world) = vitrine_build::world();
    let world = &resolve.worlds[world];
    let mut module = String::from("(module\n");
    for (interface, function) in functions(&resolve, world.imports.values()) {
        let name = &function.name;
        if mentions(&format!("${interface}.{name}")) {
            let signature = signature(&resolve, AbiVariant::GuestImport, function);
            let from = format!("vitrine:game/{interface}@{CONTRACT_VERSION}");
            let _ = writeln!(
                module,
                r#"(import "{from}" "{name}" (func ${interface}.{name} {signature}))"#
            );
        }
    }
    module += &source;
    for (interface, function) in functions(&resolve, world.exports.values()) {
        let name = &function.name;
        if !mentions(&format!("${interface}.{name}")) {
            let signature = signature(&resolve, AbiVariant::GuestExport, function);
            let result = match name.as_str() {
                "kinds" => Some(strings.list(kinds)),
                "invariants" => Some(strings.list(invariants)),
                "holds" => Some(1),
                _ => function.result.map(|_| 0),
            };
            let body = result.map_or(String::new(), |value| format!("(i32.const {value})"));
            let _ = write!(module, "\n(func ${interface}.{name} {signature} {body})");
        }
        let full = format!("vitrine:game/{interface}@{CONTRACT_VERSION}#{name}");
        let _ = write!(module, "\n(export \"{full}\" (func ${interface}.{name}))");
    }
    if !mentions("$memory") {
        module += "\n(memory $memory 2)";
    }
    if !mentions("$cabi_realloc") {
        module += &REALLOC.replace("HEAP_START", &HEAP_START.to_string());
    }
    let data: String = strings
        .0
        .iter()
        .map(|byte| format!("\\{byte:02x}"))
        .collect();
    let _ = write!(
        module,
        r#"(export "memory" (memory $memory)) (export "cabi_realloc" (func $cabi_realloc))
        (data (i32.const {STRINGS_START}) "{data}"))"#
    );
    vitrine_build::componentize(&parse(&module)?).map_err(|error| error.to_string())
}

fn functions<'a>(
    resolve: &'a Resolve,
    items: impl Iterator<Item = &'a WorldItem>,
) -> impl Iterator<Item = (&'a str, &'a Function)> {
    let interfaces = items.filter_map(|item| match item {
        WorldItem::Interface { id, .. } => Some(&resolve.interfaces[*id]),
        _ => None,
    });
    interfaces.flat_map(|interface| {
        let name = interface.name.as_deref().unwrap_or_default();
        interface
            .functions
            .values()
            .map(move |function| (name, function))
    })
}

fn signature(resolve: &Resolve, variant: AbiVariant, function: &Function) -> String {
    let names = |types: &[WasmType]| -> String {
        let name = |ty: &WasmType| match ty {
            WasmType::I32 | WasmType::Pointer | WasmType::Length => " i32",
            WasmType::I64 | WasmType::PointerOrI64 => " i64",
            WasmType::F32 => " f32",
            WasmType::F64 => " f64",
        };
        types.iter().map(name).collect()
    };
    let signature = resolve.wasm_signature(variant, function);
    format!(
        "(param{}) (result{})",
        names(&signature.params),
        names(&signature.results)
    )
}
