//! Vitrine's host for browsers: the runtime as wasm, in a worker.
//!
//! `page/` holds the JavaScript that drives it, and `page/protocol.d.ts` the JSON that passes
//! between the two. `bundle/` builds both.
#![cfg(target_arch = "wasm32")]

mod compare;
mod engine;
mod error;
mod headless;
mod player;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Has the worker say this when the trap that follows reaches it.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
