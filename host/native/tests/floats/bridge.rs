//! Makes a component of any core module, so that tests can call its exports with raw bits.

use std::collections::VecDeque;
use std::rc::Rc;

use vitrine_native::{Backend, Compiled, Hosted, Linked, Sandbox, Settings, with_host};
use vitrine_runtime::engine::{Fault, Keeper, PAGE_BYTES};
use wasm_encoder::{Component, ComponentSectionId, Encode, Module};
use wasmparser::types::EntityType;
use wasmparser::{FuncType, ValType, Validator};
use wasmtime::StoreContextMut;
use wasmtime::component::{Linker, TypedFunc};

const FUEL: u64 = 1_000_000_000;

/// The added function that gives every exported global, and each used word of an exported memory.
pub const DUMP: &str = "bridge.dump";

/// Values cross as 64-bit words, a vector as two, because the canonical ABI may change a NaN.
#[derive(Default)]
pub struct Words {
    pub arguments: VecDeque<u64>,
    pub results: Vec<u64>,
}

pub type Entry = TypedFunc<(u32,), ()>;

#[derive(Clone)]
pub struct Bridge {
    pub component: Rc<[u8]>,
    /// The exported functions, and last [`DUMP`].
    pub functions: Rc<[(String, FuncType)]>,
    /// How many words at the end of a dump are globals.
    pub global_words: usize,
}

fn take(ty: ValType) -> &'static str {
    match ty {
        ValType::I32 => "call $argument i32.wrap_i64 ",
        ValType::I64 => "call $argument ",
        ValType::F32 => "call $argument i32.wrap_i64 f32.reinterpret_i32 ",
        ValType::F64 => "call $argument f64.reinterpret_i64 ",
        _ => "call $argument i64x2.splat call $argument i64x2.replace_lane 1 ",
    }
}

fn give(ty: ValType) -> &'static str {
    match ty {
        ValType::I32 => "i64.extend_i32_u call $result ",
        ValType::I64 => "call $result ",
        ValType::F32 => "i32.reinterpret_f32 i64.extend_i32_u call $result ",
        ValType::F64 => "i64.reinterpret_f64 call $result ",
        _ => {
            "local.tee $v i64x2.extract_lane 1 call $result local.get $v i64x2.extract_lane 0 call $result "
        }
    }
}

const DUMP_MEMORY: &str = "
    (block $done (loop $next
        (br_if $done (i32.eq (local.get $at) (i32.shl (memory.size) (i32.const 16))))
        (if (i64.ne (i64.load (local.get $at)) (i64.const 0)) (then
            (call $result (i64.load (local.get $at)))
            (call $result (i64.extend_i32_u (local.get $at)))))
        (local.set $at (i32.add (local.get $at) (i32.const 8)))
        (br $next)))
    (call $result (i64.extend_i32_u (local.get $at)))";

impl Bridge {
    pub fn from_text(module: &str) -> Self {
        Self::new(&wat::parse_str(module).unwrap())
    }

    pub fn new(module: &[u8]) -> Self {
        let types = Validator::new().validate_all(module).unwrap();
        let (mut imports, mut bodies) = (String::new(), String::new());
        let (mut dump, mut functions) = (String::new(), Vec::new());
        let (mut dump_memory, mut global_words) = ("", 0);
        let list = |types: &[ValType]| types.iter().map(|ty| format!(" {ty}")).collect::<String>();
        for (index, (name, ty)) in types.as_ref().core_exports().unwrap().enumerate() {
            let item = match ty {
                EntityType::Func(id) => {
                    let ty = types[id].unwrap_func();
                    let before: String = ty.params().iter().map(|&ty| take(ty)).collect();
                    let after: String = ty.results().iter().rev().map(|&ty| give(ty)).collect();
                    bodies += &format!(
                        "(func $entry{} (local $v v128) {before} call $f{index} {after})",
                        functions.len()
                    );
                    functions.push((name.to_owned(), ty.clone()));
                    format!(
                        "(func $f{index} (param{}) (result{}))",
                        list(ty.params()),
                        list(ty.results())
                    )
                }
                EntityType::Global(global) => {
                    let ty = global.content_type;
                    global_words += if ty == ValType::V128 { 2 } else { 1 };
                    dump += &format!("global.get $g{index} {}", give(ty));
                    match global.mutable {
                        true => format!("(global $g{index} (mut {ty}))"),
                        false => format!("(global $g{index} {ty})"),
                    }
                }
                EntityType::Memory(_) => {
                    dump_memory = DUMP_MEMORY;
                    "(memory 0)".into()
                }
                _ => continue,
            };
            let name: String = name.bytes().map(|byte| format!("\\{byte:02x}")).collect();
            imports += &format!(r#"(import "tested" "{name}" {item})"#);
        }
        let entries: String = (0..functions.len())
            .map(|index| format!("$entry{index} "))
            .collect();
        functions.push((DUMP.into(), FuncType::new([], [])));
        let text = format!(
            r#"(component (core module)
            (import "argument" (func $argument (result u64)))
            (import "result" (func $result (param "word" u64)))
            (core module $bridge
                (import "host" "argument" (func $argument (result i64)))
                (import "host" "result" (func $result (param i64)))
                {imports} {bodies}
                (func $dump (local $v v128) (local $at i32) {dump} {dump_memory})
                (table funcref (elem {entries} $dump))
                (func (export "enter") (param i32) (call_indirect (local.get 0))))
            (core func $argument (canon lower (func $argument)))
            (core func $result (canon lower (func $result)))
            (core instance $tested (instantiate 0))
            (core instance $bridge (instantiate $bridge (with "tested" (instance $tested))
                (with "host" (instance (export "argument" (func $argument)) (export "result" (func $result))))))
            (func (export "enter") (param "function" u32) (canon lift (core func $bridge "enter"))))"#
        );
        // The tested module takes the place of the empty one.
        let empty = wrap(&Module::HEADER);
        let rest = wat::parse_str(text).unwrap();
        let component = [&wrap(module)[..], rest.strip_prefix(&empty[..]).unwrap()].concat();
        Self {
            component: component.into(),
            functions: functions.into(),
            global_words,
        }
    }

    pub fn index(&self, function: &str) -> u32 {
        self.functions
            .iter()
            .position(|(name, _)| name == function)
            .unwrap() as u32
    }

    pub fn start(&self, backend: Backend) -> Result<Sandboxed, Fault> {
        type Context<'a> = StoreContextMut<'a, Hosted<Words>>;
        let settings = Settings {
            backend,
            ..Settings::default()
        };
        let program = Compiled::load(&self.component, &settings, |_| Vec::new()).unwrap();
        let mut linker = Linker::new(program.component().engine());
        let argument = |mut store: Context, (): ()| {
            Ok((with_host(&mut store, |words, _| words?.arguments.pop_front()).unwrap(),))
        };
        let result = |mut store: Context, (word,): (u64,)| {
            with_host(&mut store, |words, _| words.unwrap().results.push(word));
            Ok(())
        };
        linker.root().func_wrap("argument", argument).unwrap();
        linker.root().func_wrap("result", result).unwrap();
        let linked = Linked::new(
            program,
            &linker,
            |_, _| Ok(()),
            |store, instance| instance.get_typed_func(store, "enter"),
        );
        let guest = Sandbox::start(linked.unwrap(), &mut Words::default())?;
        Ok(Sandboxed {
            bridge: self.clone(),
            guest,
        })
    }
}

/// A component that only holds a module.
pub fn wrap(module: &[u8]) -> Vec<u8> {
    let mut component = Component::HEADER.to_vec();
    component.push(ComponentSectionId::CoreModule as u8);
    module.encode(&mut component);
    component
}

impl Words {
    pub fn with(arguments: &[u64]) -> Self {
        Self {
            arguments: arguments.iter().copied().collect(),
            results: Vec::new(),
        }
    }

    /// Results leave from the top of the stack, so they arrive last first.
    pub fn take_results(&mut self) -> Vec<u64> {
        self.results.drain(..).rev().collect()
    }
}

/// A bridged module in the sandbox.
pub struct Sandboxed {
    bridge: Bridge,
    pub guest: Keeper<Sandbox<Words, Entry>>,
}

impl Sandboxed {
    pub fn call(&mut self, function: &str, arguments: &[u64]) -> Result<Vec<u64>, Fault> {
        let mut words = Words::with(arguments);
        let index = self.bridge.index(function);
        self.guest.set_fuel(FUEL);
        self.guest
            .instance
            .call(&mut words, |store, entry| entry.call(store, (index,)))?;
        Ok(words.take_results())
    }

    pub fn observe(&mut self, function: &str, arguments: &[u64]) -> Result<Vec<u64>, Fault> {
        let mut words = Words::with(arguments);
        let index = self.bridge.index(function);
        self.guest.observe(FUEL, |sandbox| {
            sandbox.call(&mut words, |store, entry| entry.call(store, (index,)))
        })?;
        Ok(words.take_results())
    }

    /// The memory as a snapshot has it, which knows only of the writes that were marked.
    pub fn kept_memory(&mut self) -> Vec<u8> {
        let image = self.guest.snapshot().unwrap().memory;
        let mut bytes = vec![0; image.byte_len()];
        for (index, page) in image.used_pages() {
            bytes[index * PAGE_BYTES..][..PAGE_BYTES].copy_from_slice(page);
        }
        bytes
    }
}
