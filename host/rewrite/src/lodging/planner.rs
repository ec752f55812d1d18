//! Follows a rewritten component's wiring, as an engine with the component model would.
//!
//! Admission has validated it, and refused all nesting but that which gives exports their types.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasmparser::component_types::{ComponentEntityType, ComponentFuncTypeId};
use wasmparser::types::Types;
use wasmparser::{
    CanonicalFunction, CanonicalOption, ComponentAlias, ComponentExternalKind as Kind,
    ComponentInstance, ExternalKind, Instance, InstantiationArg, Parser, Payload, TypeRef,
};

use super::Result;
use super::gateway::{CoreType, Service, gateway, growth_types};
use super::module::lodge;
use super::plan::{CoreExport, Encoding, Function, Lifted, Options, Plan, PlannedModule, Source};
use super::signature::signature;
use crate::proposals::REWRITTEN_FEATURES;
use crate::refusal::Problem;
use crate::survey::types_of;

/// A function or an instance of the component.
#[derive(Clone)]
enum Item<'a> {
    /// By its position among the plan's imports.
    Imported(usize),
    Lifted(Lifted, ComponentFuncTypeId),
    Instance(Rc<Named<'a>>),
}

type Named<'a> = HashMap<&'a str, Item<'a>>;

enum CoreInstance<'a> {
    Module(usize),
    Bundle(HashMap<&'a str, Source>),
}

/// The index spaces of a component, and what it exports.
#[derive(Default)]
struct Scope<'a> {
    functions: Vec<Item<'a>>,
    instances: Vec<Item<'a>>,
    exports: Named<'a>,
}

impl<'a> Scope<'a> {
    fn get(&self, kind: Kind, index: u32) -> Option<Item<'a>> {
        match kind {
            Kind::Func => self.functions.get(index as usize).cloned(),
            Kind::Instance => self.instances.get(index as usize).cloned(),
            _ => None,
        }
    }

    fn add(&mut self, item: Option<Item<'a>>) {
        match item {
            Some(instance @ Item::Instance(_)) => self.instances.push(instance),
            function => self.functions.extend(function),
        }
    }

    /// Takes in the sections that a nested component may have too. `given` has its imports.
    fn read(&mut self, payload: Payload<'a>, given: &Named<'a>) -> Result<()> {
        match payload {
            Payload::ComponentImportSection(imports) => {
                for import in imports {
                    self.add(given.get(import?.name.name).cloned());
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases {
                    if let ComponentAlias::InstanceExport {
                        instance_index,
                        name,
                        ..
                    } = alias?
                        && let Some(Item::Instance(items)) =
                            self.get(Kind::Instance, instance_index)
                    {
                        self.add(items.get(name).cloned());
                    }
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    let item = self.get(export.kind, export.index);
                    self.exports
                        .extend(item.clone().map(|item| (export.name.name, item)));
                    self.add(item);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

struct Planner<'a> {
    code: &'a [u8],
    types: &'a Types,
    desk: u32,
    plan: Plan,
    service_types: Vec<CoreType>,
    scope: Scope<'a>,
    /// Where each core module, and each nested component, lies in the code.
    modules: Vec<Range<usize>>,
    components: Vec<Range<usize>>,
    core_instances: Vec<CoreInstance<'a>>,
    /// Functions, tables, memories and globals.
    core_items: [Vec<Source>; 4],
    /// For each planned module, the maxima of the tables that it exports.
    table_maxima: Vec<HashMap<&'a str, Option<u64>>>,
}

/// Takes apart a component that [`admit`](crate::admit) has rewritten. `desk` is the address of the
/// host's [`Desk`](super::Desk).
///
/// # Errors
/// If the rewrite had no room in the component.
pub fn plan(rewritten: &[u8], desk: u32) -> std::result::Result<Plan, Problem> {
    let types = types_of(rewritten, REWRITTEN_FEATURES).map_err(Problem::invalid_once_metered)?;
    let planner = Planner {
        code: rewritten,
        types: &types,
        desk,
        plan: Plan {
            services: vec![Service::GrowMemory, Service::GrowTable],
            ..Plan::default()
        },
        service_types: growth_types().into(),
        scope: Scope::default(),
        modules: Vec::new(),
        components: Vec::new(),
        core_instances: Vec::new(),
        core_items: Default::default(),
        table_maxima: Vec::new(),
    };
    planner.run().map_err(Problem::malformed)
}

fn space(kind: ExternalKind) -> usize {
    match kind {
        ExternalKind::Table => 1,
        ExternalKind::Memory => 2,
        ExternalKind::Global => 3,
        _ => 0,
    }
}

impl<'a> Planner<'a> {
    fn run(mut self) -> Result<Plan> {
        let mut nesting = 0;
        let mut imported = Named::new();
        for payload in Parser::new(0).parse_all(self.code) {
            match payload? {
                Payload::Version { .. } => nesting += 1,
                Payload::End(_) => nesting -= 1,
                payload if nesting == 1 => {
                    self.read(&payload, &mut imported)?;
                    self.scope.read(payload, &imported)?;
                }
                _ => {}
            }
        }
        for (interface, item) in &self.scope.exports {
            let Item::Instance(items) = item else {
                continue;
            };
            for (name, item) in items.iter() {
                if let Item::Lifted(lifted, ty) = item {
                    let function = self.function(interface, name, *ty);
                    self.plan.exports.push((function, lifted.clone()));
                }
            }
        }
        self.plan.gateway = gateway(&self.service_types, self.desk);
        Ok(self.plan)
    }

    fn function(&self, interface: &str, name: &str, ty: ComponentFuncTypeId) -> Function {
        Function {
            interface: interface.into(),
            name: name.into(),
            signature: signature(self.types, ty),
        }
    }

    /// Takes in what only the outermost component has.
    fn read(&mut self, payload: &Payload<'a>, imported: &mut Named<'a>) -> Result<()> {
        match payload {
            Payload::ModuleSection {
                unchecked_range, ..
            } => self.modules.push(unchecked_range.clone()),
            Payload::ComponentSection {
                unchecked_range, ..
            } => self.components.push(unchecked_range.clone()),
            Payload::ComponentImportSection(imports) => {
                for import in imports.clone() {
                    let name = import?.name.name;
                    let ty = self.types.component_item_for_import(name);
                    imported.extend(
                        ty.and_then(|it| self.import(name, "", it.ty))
                            .map(|item| (name, item)),
                    );
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases.clone() {
                    if let ComponentAlias::CoreInstanceExport {
                        kind,
                        instance_index,
                        name,
                    } = alias?
                    {
                        let source = self.core_export(instance_index, name);
                        self.core_items[space(kind)].push(source);
                    }
                }
            }
            Payload::InstanceSection(instances) => {
                for instance in instances.clone() {
                    let instance = self.core_instance(instance?)?;
                    self.core_instances.push(instance);
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                for instance in instances.clone() {
                    let items = self.instance(instance?)?;
                    self.scope.add(Some(Item::Instance(items.into())));
                }
            }
            Payload::ComponentCanonicalSection(functions) => {
                for function in functions.clone() {
                    self.canonical(function?)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn import(&mut self, interface: &str, name: &str, ty: ComponentEntityType) -> Option<Item<'a>> {
        match ty {
            ComponentEntityType::Func(ty) => {
                self.plan.imports.push(self.function(interface, name, ty));
                Some(Item::Imported(self.plan.imports.len() - 1))
            }
            ComponentEntityType::Instance(ty) => {
                let exports = self.types[ty].exports.iter();
                let items = exports.filter_map(|(inner, item)| {
                    let path = if name.is_empty() {
                        inner.clone()
                    } else {
                        format!("{name}.{inner}")
                    };
                    Some((inner.as_str(), self.import(interface, &path, item.ty)?))
                });
                Some(Item::Instance(Rc::new(items.collect())))
            }
            _ => None,
        }
    }

    fn instance(&self, instance: ComponentInstance<'a>) -> Result<Named<'a>> {
        let named = |name, kind, index| Some((name, self.scope.get(kind, index)?));
        match instance {
            ComponentInstance::FromExports(exports) => Ok(exports
                .iter()
                .filter_map(|it| named(it.name.name, it.kind, it.index))
                .collect()),
            ComponentInstance::Instantiate {
                component_index,
                args,
            } => {
                let given = args
                    .iter()
                    .filter_map(|it| named(it.name, it.kind, it.index))
                    .collect();
                let nested = &self.code[self.components[component_index as usize].clone()];
                let mut scope = Scope::default();
                for payload in Parser::new(0).parse_all(nested) {
                    scope.read(payload?, &given)?;
                }
                Ok(scope.exports)
            }
        }
    }

    fn core_export(&self, instance: u32, name: &str) -> Source {
        match &self.core_instances[instance as usize] {
            &CoreInstance::Module(module) => Source::Export(CoreExport {
                module,
                name: name.into(),
            }),
            CoreInstance::Bundle(sources) => sources[name].clone(),
        }
    }

    fn core_instance(&mut self, instance: Instance<'a>) -> Result<CoreInstance<'a>> {
        Ok(match instance {
            Instance::FromExports(exports) => {
                let source = |it: &wasmparser::Export| {
                    self.core_items[space(it.kind)][it.index as usize].clone()
                };
                CoreInstance::Bundle(exports.iter().map(|it| (it.name, source(it))).collect())
            }
            Instance::Instantiate { module_index, args } => {
                let module = &self.code[self.modules[module_index as usize].clone()];
                self.instantiate(module, &args)?;
                CoreInstance::Module(self.plan.modules.len() - 1)
            }
        })
    }

    fn instantiate(&mut self, module: &'a [u8], args: &[InstantiationArg]) -> Result<()> {
        let args: HashMap<&str, u32> = args.iter().map(|arg| (arg.name, arg.index)).collect();
        let mut imports = Vec::new();
        let mut memory_pages = None;
        let mut table_elements = 0;
        let mut maxima = Vec::new();
        let mut exported_maxima = HashMap::new();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        let import = import?;
                        let source = self.core_export(args[import.module], import.name);
                        if let (TypeRef::Table(_), Source::Export(export)) = (import.ty, &source) {
                            maxima.push(self.table_maxima[export.module][&*export.name]);
                        }
                        imports.push(source);
                    }
                }
                Payload::TableSection(tables) => {
                    for table in tables {
                        let ty = table?.ty;
                        maxima.push(ty.maximum);
                        table_elements += ty.initial;
                    }
                }
                // The last is the control block.
                Payload::MemorySection(memories) if memories.count() > 1 => {
                    memory_pages = memories.into_iter().flatten().map(|it| it.initial).next();
                }
                Payload::ExportSection(exports) => {
                    let tables = exports
                        .into_iter()
                        .flatten()
                        .filter(|it| it.kind == ExternalKind::Table);
                    exported_maxima.extend(tables.map(|it| (it.name, maxima[it.index as usize])));
                    break;
                }
                _ => {}
            }
        }
        self.table_maxima.push(exported_maxima);
        self.plan.modules.push(PlannedModule {
            code: lodge(module, self.desk, &maxima)?,
            imports,
            memory_pages,
            table_elements,
        });
        Ok(())
    }

    fn canonical(&mut self, function: CanonicalFunction) -> Result<()> {
        match function {
            CanonicalFunction::Lift {
                core_func_index,
                options,
                ..
            } => {
                let lifted = Lifted {
                    function: self.core_items[0][core_func_index as usize].clone(),
                    options: self.options(&options),
                };
                let ty = self
                    .types
                    .component_function_at(self.scope.functions.len() as u32);
                self.scope.add(Some(Item::Lifted(lifted, ty)));
            }
            CanonicalFunction::Lower {
                func_index,
                options,
            } => {
                let Item::Imported(import) = self.scope.functions[func_index as usize] else {
                    unreachable!("admission lets a component lower only its imports");
                };
                let ty = self
                    .types
                    .as_ref()
                    .core_function_at(self.core_items[0].len() as u32);
                let ty = self.types[ty].unwrap_func();
                let convert =
                    |types: &[wasmparser::ValType]| RoundtripReencoder.val_types(types.to_vec());
                self.service_types
                    .push((convert(ty.params())?, convert(ty.results())?));
                self.core_items[0].push(Source::Service(self.plan.services.len()));
                self.plan
                    .services
                    .push(Service::Import((import, self.options(&options))));
            }
            _ => {}
        }
        Ok(())
    }

    fn options(&self, given: &[CanonicalOption]) -> Options {
        let function = |index: u32| Some(self.core_items[0][index as usize].clone());
        let mut options = Options::default();
        for option in given {
            match *option {
                CanonicalOption::UTF16 => options.encoding = Encoding::Utf16,
                CanonicalOption::CompactUTF16 => options.encoding = Encoding::Compact,
                CanonicalOption::Realloc(index) => options.realloc = function(index),
                CanonicalOption::PostReturn(index) => options.post_return = function(index),
                _ => {}
            }
        }
        options
    }
}
