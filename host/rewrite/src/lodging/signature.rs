//! Spells a component function's type, so that a host can compare it with its own as text.

use wasmparser::component_types::{
    ComponentDefinedType as Defined, ComponentFuncTypeId, ComponentValType,
};
use wasmparser::types::Types;

/// No function of a host is as long, so spelling stops there.
const LONGEST: usize = 4096;

/// Such as `(u32,record{x:f32,y:f32})->option<string>`. Parameters' names do not count.
pub fn signature(types: &Types, function: ComponentFuncTypeId) -> String {
    let function = &types[function];
    let mut speller = Speller {
        types,
        text: String::new(),
    };
    speller.group(
        ["(", ")"],
        function.params.iter().map(|(_, ty)| ("", Some(ty))),
    );
    if let Some(result) = &function.result {
        speller.text += "->";
        speller.value(result);
    }
    speller.text
}

struct Speller<'a> {
    types: &'a Types,
    text: String,
}

impl<'a> Speller<'a> {
    /// Spells parts, each with a name, a type, both or neither.
    fn group(
        &mut self,
        [open, close]: [&str; 2],
        parts: impl IntoIterator<Item = (&'a str, Option<&'a ComponentValType>)>,
    ) {
        self.text += open;
        for (index, (name, ty)) in parts.into_iter().enumerate() {
            if self.text.len() > LONGEST {
                return;
            }
            self.text += if index > 0 { "," } else { "" };
            self.text += &name[..name.floor_char_boundary(LONGEST)];
            if let Some(ty) = ty {
                self.text += if name.is_empty() { "" } else { ":" };
                self.value(ty);
            }
        }
        self.text += close;
    }

    fn value(&mut self, ty: &ComponentValType) {
        let defined = match *ty {
            ComponentValType::Primitive(primitive) => return self.text += &primitive.to_string(),
            ComponentValType::Type(id) => &self.types[id],
        };
        match defined {
            Defined::Primitive(primitive) => self.text += &primitive.to_string(),
            Defined::Record(record) => {
                let fields = record.fields.iter();
                self.group(
                    ["record{", "}"],
                    fields.map(|(name, ty)| (name.as_str(), Some(ty))),
                );
            }
            Defined::Variant(variant) => {
                let cases = variant.cases.iter();
                self.group(
                    ["variant{", "}"],
                    cases.map(|(name, it)| (name.as_str(), it.ty.as_ref())),
                );
            }
            Defined::Flags(names) => {
                self.group(["flags{", "}"], names.iter().map(|it| (it.as_str(), None)))
            }
            Defined::Enum(names) => {
                self.group(["enum{", "}"], names.iter().map(|it| (it.as_str(), None)))
            }
            Defined::Tuple(tuple) => {
                self.group(["(", ")"], tuple.types.iter().map(|ty| ("", Some(ty))))
            }
            Defined::List { element, .. } => self.group(["list<", ">"], [("", Some(element))]),
            Defined::Option { ty, .. } => self.group(["option<", ">"], [("", Some(ty))]),
            Defined::Result { ok, err, .. } => {
                self.group(["result<", ">"], [("", ok.as_ref()), ("", err.as_ref())]);
            }
            _ => self.text += "?",
        }
    }
}
