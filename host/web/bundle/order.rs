//! Puts a module's functions in the order of their names.
//!
//! wasm-bindgen orders them by size. By name, the copies of a generic function stand together,
//! within gzip's window, and the download is a twentieth smaller.

use std::collections::HashMap;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// Returns the module with its functions in that order, and without its custom sections.
pub fn by_name(module: &[u8]) -> crate::Result<Vec<u8>> {
    let mut imported = 0;
    let mut sizes = Vec::new();
    let mut names = HashMap::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
            Payload::CustomSection(section) => names.extend(function_names(&section)?),
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&body| (names.get(&(imported + body)), sizes[body]));
    let mut new_index: Vec<u32> = (0..).take(imported + order.len()).collect();
    for (place, body) in order.iter().enumerate() {
        new_index[imported + body] = u32::try_from(imported + place)?;
    }
    let mut ordered = Module::new();
    Order { order, new_index }.parse_core_module(&mut ordered, Parser::new(0), module)?;
    Ok(ordered.finish())
}

/// Each function's index, and its name without the hash that tells the copies apart.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> crate::Result<Vec<(usize, &'a str)>> {
    let KnownCustom::Name(subsections) = section.as_known() else {
        return Ok(Vec::new());
    };
    let mut names = Vec::new();
    for subsection in subsections {
        let Name::Function(functions) = subsection? else {
            continue;
        };
        for function in functions {
            let function = function?;
            let parts = function.name.rsplit_once("::h");
            let name = parts.map_or(function.name, |(name, _)| name);
            names.push((function.index as usize, name));
        }
    }
    Ok(names)
}

struct Order {
    /// The old places of the bodies, in their new order.
    order: Vec<usize>,
    /// By old index, with the imported functions.
    new_index: Vec<u32>,
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_index[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for &body in &self.order {
            functions.function(types[body]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for body in self.order.clone() {
            self.parse_function_body(code, bodies[body].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
