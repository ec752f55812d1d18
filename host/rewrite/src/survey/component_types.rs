//! Measures a component's types before the validator sees them.
//!
//! Twenty lines can define a type of a million parts, and both the validator and the engine walk
//! all of them at every use.

use std::collections::HashMap;

use wasmparser::{
    ComponentAlias, ComponentDefinedType as Defined, ComponentExternalKind as Kind,
    ComponentInstance, ComponentOuterAliasKind, ComponentType, ComponentTypeDeclaration,
    ComponentTypeRef, ComponentValType, InstanceTypeDeclaration, Payload, TypeBounds,
};

#[derive(Clone, Copy, Default)]
struct Measure {
    /// Its parts, with every reference written out.
    parts: u64,
    /// It is the type of a function, instance or component.
    is_signature: bool,
}

/// The input is not validated yet, so no index is trusted.
#[derive(Default)]
pub struct ComponentTypes<'a> {
    /// The types of each component, component type and instance type that is open.
    scopes: Vec<Vec<Measure>>,
    /// The largest type under each name, which bounds any alias of that name.
    named: HashMap<&'a str, u64>,
    parts: u64,
    uses: u64,
    /// The engine has no such import or export.
    pub names_a_signature: bool,
}

impl<'a> ComponentTypes<'a> {
    /// No use walks more than all parts.
    pub fn compile_cost(&self) -> u64 {
        self.parts.saturating_mul(self.uses) / 32
    }

    pub fn enter(&mut self) {
        self.scopes.push(Vec::new());
    }

    pub fn leave(&mut self) {
        self.scopes.pop();
    }

    pub fn read(&mut self, payload: &Payload<'a>) -> wasmparser::Result<()> {
        match payload {
            Payload::ComponentTypeSection(types) => {
                for ty in types.clone() {
                    self.define(&ty?);
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases.clone() {
                    self.alias(&alias?);
                }
            }
            Payload::ComponentImportSection(imports) => {
                for import in imports.clone() {
                    let import = import?;
                    self.declare(import.name.name, import.ty);
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports.clone() {
                    let export = export?;
                    self.count(1);
                    self.uses += 1;
                    if export.kind == Kind::Type {
                        let ty = self.name(export.name.name, export.index);
                        self.push(ty);
                    }
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                for instance in instances.clone() {
                    self.instance(instance?);
                }
            }
            Payload::ComponentCanonicalSection(functions) => {
                self.uses += u64::from(functions.count());
            }
            _ => {}
        }
        Ok(())
    }

    fn instance(&mut self, instance: ComponentInstance<'a>) {
        self.uses += 1;
        if let ComponentInstance::FromExports(exports) = instance {
            for export in exports.iter().filter(|export| export.kind == Kind::Type) {
                self.name(export.name.name, export.index);
            }
        }
    }

    fn count(&mut self, parts: u64) {
        self.parts = self.parts.saturating_add(parts);
    }

    fn push(&mut self, ty: Measure) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.push(ty);
        }
    }

    fn find(&self, scopes_out: u32, index: u32) -> Measure {
        let scope = self.scopes.iter().nth_back(scopes_out as usize);
        scope
            .and_then(|scope| scope.get(index as usize))
            .copied()
            .unwrap_or_default()
    }

    fn name(&mut self, name: &'a str, index: u32) -> Measure {
        let ty = self.find(0, index);
        self.names_a_signature |= ty.is_signature;
        let largest = self.named.entry(name).or_default();
        *largest = ty.parts.max(*largest);
        ty
    }

    fn alias(&mut self, alias: &ComponentAlias<'a>) {
        match *alias {
            ComponentAlias::InstanceExport {
                kind: Kind::Type,
                name,
                ..
            } => {
                let parts = self.named.get(name).copied().unwrap_or(1);
                self.push(Measure {
                    parts,
                    is_signature: false,
                });
            }
            ComponentAlias::Outer {
                kind: ComponentOuterAliasKind::Type,
                count,
                index,
            } => {
                self.push(self.find(count, index));
            }
            _ => {}
        }
    }

    /// Takes in an import or a declared export, and returns its parts.
    fn declare(&mut self, name: &'a str, item: ComponentTypeRef) -> u64 {
        let parts = match item {
            ComponentTypeRef::Type(bounds) => {
                let ty = match bounds {
                    TypeBounds::Eq(index) => self.name(name, index),
                    TypeBounds::SubResource => Measure::default(),
                };
                self.push(ty);
                ty.parts
            }
            ComponentTypeRef::Func(index)
            | ComponentTypeRef::Instance(index)
            | ComponentTypeRef::Component(index) => self.find(0, index).parts,
            ComponentTypeRef::Module(_) | ComponentTypeRef::Value(_) => 1,
        };
        self.count(parts);
        parts
    }

    fn define(&mut self, ty: &ComponentType<'a>) {
        let parts = match ty {
            ComponentType::Defined(defined) => self.defined_parts(defined),
            ComponentType::Func(function) => self.sum(
                function
                    .params
                    .iter()
                    .map(|(_, ty)| ty)
                    .chain(&function.result),
            ),
            ComponentType::Component(items) => self.within(items, |this, item| match item {
                ComponentTypeDeclaration::Import(import) => {
                    this.declare(import.name.name, import.ty)
                }
                ComponentTypeDeclaration::Export { name, ty } => this.declare(name.name, *ty),
                ComponentTypeDeclaration::Type(ty) => this.inner(|this| this.define(ty)),
                ComponentTypeDeclaration::Alias(alias) => this.inner(|this| this.alias(alias)),
                ComponentTypeDeclaration::CoreType(_) => 0,
            }),
            ComponentType::Instance(items) => self.within(items, |this, item| match item {
                InstanceTypeDeclaration::Export { name, ty } => this.declare(name.name, *ty),
                InstanceTypeDeclaration::Type(ty) => this.inner(|this| this.define(ty)),
                InstanceTypeDeclaration::Alias(alias) => this.inner(|this| this.alias(alias)),
                InstanceTypeDeclaration::CoreType(_) => 0,
            }),
            ComponentType::Resource { .. } => 1,
        };
        self.count(parts);
        let is_signature = !matches!(
            ty,
            ComponentType::Defined(_) | ComponentType::Resource { .. }
        );
        self.push(Measure {
            parts,
            is_signature,
        });
    }

    /// What a type only defines for its own use is no part of it.
    fn inner(&mut self, read: impl FnOnce(&mut Self)) -> u64 {
        read(self);
        0
    }

    fn within<T>(&mut self, items: &[T], read: impl Fn(&mut Self, &T) -> u64) -> u64 {
        self.uses += 1;
        self.enter();
        let parts = items
            .iter()
            .map(|item| read(self, item))
            .fold(1, u64::saturating_add);
        self.leave();
        parts
    }

    fn sum<'t>(&self, types: impl IntoIterator<Item = &'t ComponentValType>) -> u64 {
        let parts = types.into_iter().map(|ty| match *ty {
            ComponentValType::Primitive(_) => 1,
            ComponentValType::Type(index) => self.find(0, index).parts,
        });
        parts.fold(1, u64::saturating_add)
    }

    fn defined_parts(&self, ty: &Defined) -> u64 {
        match ty {
            Defined::Record(fields) => self.sum(fields.iter().map(|(_, ty)| ty)),
            Defined::Variant(cases) => self
                .sum(cases.iter().flat_map(|case| &case.ty))
                .saturating_add(cases.len() as u64),
            Defined::Tuple(types) => self.sum(types),
            Defined::List(ty) | Defined::FixedLengthList(ty, _) | Defined::Option(ty) => {
                self.sum([ty])
            }
            Defined::Map(key, value) => self.sum([key, value]),
            Defined::Result { ok, err } => self.sum(ok.iter().chain(err)),
            Defined::Future(ty) | Defined::Stream(ty) => self.sum(ty),
            Defined::Flags(names) | Defined::Enum(names) => names.len() as u64,
            Defined::Primitive(_) | Defined::Own(_) | Defined::Borrow(_) => 1,
        }
    }
}
