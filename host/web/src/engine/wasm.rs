//! The few things that are asked of `WebAssembly`.

use js_sys::WebAssembly::{Instance, Module};
use js_sys::{Object, Reflect, Uint8Array};
use vitrine_runtime::LoadError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A core function that takes at most four `i32`s, and returns at most one.
    pub type CoreFunction;

    /// `Function.prototype.call`. JavaScript stands between, since only it can catch a trap.
    #[wasm_bindgen(method, catch)]
    pub fn call(
        this: &CoreFunction,
        receiver: u32,
        a: u32,
        b: u32,
        c: u32,
        d: u32,
    ) -> Result<u32, JsValue>;

    /// Any value as text.
    #[wasm_bindgen(js_name = String)]
    pub fn text_of(value: &JsValue) -> String;
}

pub fn compile(code: &[u8]) -> Result<Module, LoadError> {
    Module::new(&Uint8Array::from(code)).map_err(|error| LoadError::Engine(text_of(&error)))
}

/// Runs a module's start function, and returns its exports.
pub fn instantiate(module: &Module, imports: &Object) -> Result<Object, JsValue> {
    Instance::new(module, imports).map(|instance| instance.exports())
}

pub fn get(object: &Object, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &name.into(), &value).expect("a new object takes any field");
    }
    object
}
