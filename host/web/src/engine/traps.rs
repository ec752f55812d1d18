//! Sorts out what the browser throws.

use js_sys::WebAssembly::RuntimeError;
use vitrine_runtime::engine::Fault;
use vitrine_runtime::trap;
use wasm_bindgen::{JsCast, JsValue};

use super::wasm::text_of;

/// Each engine words its traps in its own way, and merges some. The first match counts.
const CAUSES: [(&str, &str); 11] = [
    ("unreachable", trap::UNREACHABLE),
    ("by zero", trap::DIVISION),
    ("null", trap::NULL_CALL),
    ("signature", trap::SIGNATURE),
    ("table", trap::TABLE_BOUNDS),
    ("call_indirect", trap::TABLE_BOUNDS),
    ("element", trap::TABLE_BOUNDS),
    ("conversion", trap::CONVERSION),
    ("trunc", trap::OVERFLOW),
    ("overflow", trap::OVERFLOW),
    ("bounds", trap::MEMORY_BOUNDS),
];

/// The fault behind an error for which the control block gave no reason.
pub fn fault_of(error: &JsValue) -> Fault {
    let text = text_of(error);
    // That is a stack which has overflowed, or memory that an instance lacks.
    if !error.is_instance_of::<RuntimeError>() {
        return Fault::System(format!("enough stack or memory from the browser: {text}"));
    }
    // That word would pass for a table's.
    let text = text
        .to_ascii_lowercase()
        .replace("unrepresentable", "overflow");
    let known = CAUSES.iter().find(|(word, _)| text.contains(word));
    of_cause(known.map_or("an instruction trapped", |(_, cause)| cause))
}

pub fn of_cause(cause: &'static str) -> Fault {
    let frames = Vec::new();
    Fault::Trap { cause, frames }
}
