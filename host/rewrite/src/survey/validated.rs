//! The types that the validator finds in a component.

use wasmparser::types::Types;
use wasmparser::{Parser, ValidPayload, Validator, WasmFeatures};

/// Validates all but the function bodies.
pub fn types_of(component: &[u8], features: WasmFeatures) -> wasmparser::Result<Types> {
    let mut validator = Validator::new_with_features(features);
    let mut outermost = None;
    for payload in Parser::new(0).parse_all(component) {
        if let ValidPayload::End(types) = validator.payload(&payload?)? {
            outermost = Some(types);
        }
    }
    Ok(outermost.expect("the parser gives an error or an end"))
}
