//! Follows how a component connects its modules, to learn where the host writes to their memory.
//!
//! The canonical ABI writes in two places only: where `realloc` says, and behind an import's
//! result pointer. The rewrite wraps both, so that the host's writes mark their pages too.

use std::collections::HashMap;

use wasmparser::{
    CanonicalFunction, CanonicalOption, ComponentAlias, ComponentExternalKind as Kind,
    ComponentInstance, ComponentOuterAliasKind, ComponentType, ComponentTypeRef, Encoding,
    ExternalKind, Instance, InstantiationArg, Parser, Payload,
};

use super::component_types::ComponentTypes;
use super::module::ModuleSurvey;
use crate::refusal::Problem;

/// The most core modules, and the most instances of any sort, in one component.
const MOST_MODULES: usize = 256;
const MOST_INSTANCES: usize = 2048;
/// The most bytes outside core modules and custom sections.
const MOST_WIRING_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
enum CoreFunction<'a> {
    Export {
        module: usize,
        name: &'a str,
    },
    /// An import of the component; with a memory, it may write results there.
    Lowered {
        has_memory: bool,
    },
    Unknown,
}

enum CoreInstance<'a> {
    Module(usize),
    Bundle(HashMap<&'a str, CoreFunction<'a>>),
}

/// The top level of a component. The input is not validated yet, so no index is trusted.
#[derive(Default)]
pub struct Wiring<'a> {
    pub imports: Vec<&'a str>,
    pub exports: Vec<&'a str>,
    pub modules: Vec<ModuleSurvey<'a>>,
    /// Whether any of its strings are in another encoding than UTF-8.
    pub has_other_strings: bool,
    core_functions: Vec<CoreFunction<'a>>,
    core_instances: Vec<CoreInstance<'a>>,
    /// For each component function and instance, whether the host provides it.
    functions: Vec<bool>,
    instances: Vec<bool>,
    types: ComponentTypes<'a>,
    bytes: usize,
    problems: Vec<Problem>,
}

impl<'a> Wiring<'a> {
    pub fn trace(code: &'a [u8], problems: &mut Vec<Problem>) -> Result<Self, String> {
        let mut wiring = Self::default();
        let mut nesting: Vec<Encoding> = Vec::new();
        for payload in Parser::new(0).parse_all(code) {
            let payload = payload.map_err(|error| error.to_string())?;
            if nesting.last() != Some(&Encoding::Module) {
                wiring.measure(&payload)?;
            }
            match (payload, nesting.as_slice()) {
                (
                    Payload::Version {
                        encoding: Encoding::Module,
                        ..
                    },
                    [],
                ) => {
                    return Err("it is a core module".into());
                }
                (Payload::Version { encoding, .. }, _) => nesting.push(encoding),
                (Payload::End(_), _) => drop(nesting.pop()),
                (payload, [_]) => wiring.read(payload).map_err(|error| error.to_string())?,
                (payload, [_, Encoding::Module]) => {
                    if let Some(module) = wiring.modules.last_mut() {
                        module.read(payload).map_err(|error| error.to_string())?;
                    }
                }
                (payload, _) => wiring
                    .read_nested(payload)
                    .map_err(|error| error.to_string())?,
            }
            if wiring.modules.len() > MOST_MODULES
                || wiring.core_instances.len() + wiring.instances.len() > MOST_INSTANCES
            {
                return Err(format!(
                    "it has more than {MOST_MODULES} modules or {MOST_INSTANCES} instances"
                ));
            }
        }
        if wiring.types.names_a_signature {
            wiring.refuse(
                "it imports or exports the type of a function, instance or component",
                "generate its bindings from WIT",
            );
        }
        problems.append(&mut wiring.problems);
        Ok(wiring)
    }

    /// The compile cost of everything but function bodies.
    pub fn compile_cost(&self) -> u64 {
        let modules = self
            .modules
            .iter()
            .map(|module| module.setup_cost + module.declaration_cost);
        modules.fold(self.types.compile_cost(), u64::saturating_add)
    }

    fn measure(&mut self, payload: &Payload<'a>) -> Result<(), String> {
        match payload {
            Payload::Version {
                encoding: Encoding::Component,
                ..
            } => self.types.enter(),
            Payload::End(_) => self.types.leave(),
            Payload::ModuleSection { .. } | Payload::CustomSection(_) => {}
            Payload::ComponentSection { .. } => self.bytes += 8,
            _ => self.bytes += payload.as_section().map_or(0, |(_, range)| range.len()),
        }
        if self.bytes > MOST_WIRING_BYTES {
            return Err(format!(
                "it has more than {MOST_WIRING_BYTES} bytes of types and wiring"
            ));
        }
        self.types.read(payload).map_err(|error| error.to_string())
    }

    /// The instance made from a module, if there is one.
    pub fn instance_of(&self, module: usize) -> Option<u32> {
        let made =
            |instance: &CoreInstance| matches!(instance, CoreInstance::Module(m) if *m == module);
        self.core_instances
            .iter()
            .position(made)
            .map(|index| index as u32)
    }

    fn read(&mut self, payload: Payload<'a>) -> wasmparser::Result<()> {
        match payload {
            Payload::ModuleSection { .. } => self.modules.push(ModuleSurvey::default()),
            Payload::InstanceSection(instances) => {
                for instance in instances.into_iter().take(MOST_INSTANCES + 1) {
                    let instance = self.read_core_instance(instance?);
                    self.core_instances.push(instance);
                }
            }
            Payload::ComponentInstanceSection(instances) => {
                for instance in instances.into_iter().take(MOST_INSTANCES + 1) {
                    match instance? {
                        ComponentInstance::Instantiate { args, .. } => {
                            args.iter()
                                .for_each(|arg| self.pass_on(arg.kind, arg.index));
                        }
                        ComponentInstance::FromExports(exports) => {
                            exports
                                .iter()
                                .for_each(|export| self.pass_on(export.kind, export.index));
                        }
                    }
                    self.instances.push(false);
                }
            }
            Payload::ComponentAliasSection(aliases) => {
                for alias in aliases {
                    self.read_alias(alias?);
                }
            }
            Payload::ComponentCanonicalSection(functions) => {
                for function in functions {
                    self.read_canonical(function?);
                }
            }
            Payload::ComponentImportSection(imports) => {
                for import in imports {
                    let import = import?;
                    // A type alone asks nothing of the host.
                    if !matches!(import.ty, ComponentTypeRef::Type(_)) {
                        self.imports.push(import.name.name);
                    }
                    self.add_item(import.ty.kind(), true);
                }
            }
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.exports.push(export.name.name);
                    self.pass_on(export.kind, export.index);
                    self.add_item(export.kind, false);
                }
            }
            Payload::ComponentTypeSection(types) => self.read_types(types)?,
            _ => {}
        }
        Ok(())
    }

    /// Toolchains nest components to give exports their types. Anything more would run code, or
    /// make instances, that nothing counts.
    fn read_nested(&mut self, payload: Payload<'a>) -> wasmparser::Result<()> {
        match payload {
            Payload::ModuleSection { .. }
            | Payload::InstanceSection(_)
            | Payload::ComponentSection { .. }
            | Payload::ComponentInstanceSection(_)
            | Payload::ComponentCanonicalSection(_) => self.refuse_composition(),
            Payload::ComponentTypeSection(types) => self.read_types(types)?,
            Payload::ComponentExportSection(exports) => {
                for export in exports {
                    if matches!(export?.kind, Kind::Module | Kind::Component) {
                        self.refuse_composition();
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_types(
        &mut self,
        types: wasmparser::ComponentTypeSectionReader,
    ) -> wasmparser::Result<()> {
        for ty in types {
            if matches!(ty?, ComponentType::Resource { .. }) {
                self.refuse_resources();
            }
        }
        Ok(())
    }

    fn add_item(&mut self, kind: Kind, from_host: bool) {
        match kind {
            Kind::Func => self.functions.push(from_host),
            Kind::Instance => self.instances.push(from_host),
            Kind::Module | Kind::Component => self.refuse_composition(),
            Kind::Value | Kind::Type => {}
        }
    }

    /// Checks an item on its way to an export. The engine can export only the component's own.
    fn pass_on(&mut self, kind: Kind, index: u32) {
        let from_host = match kind {
            Kind::Func => &self.functions,
            Kind::Instance => &self.instances,
            Kind::Module | Kind::Component => return self.refuse_composition(),
            Kind::Value | Kind::Type => return,
        };
        if from_host.get(index as usize) == Some(&true) {
            self.refuse(
                "it exports one of its imports",
                "export a function that calls the import",
            );
        }
    }

    fn read_alias(&mut self, alias: ComponentAlias<'a>) {
        match alias {
            ComponentAlias::InstanceExport {
                kind,
                instance_index,
                ..
            } => {
                self.add_item(
                    kind,
                    self.instances.get(instance_index as usize) == Some(&true),
                );
            }
            ComponentAlias::CoreInstanceExport {
                kind: ExternalKind::Func,
                instance_index,
                name,
            } => {
                self.core_functions
                    .push(self.core_export(instance_index, name));
            }
            ComponentAlias::Outer {
                kind: ComponentOuterAliasKind::CoreModule,
                ..
            } => {
                self.refuse_composition();
            }
            _ => {}
        }
    }

    fn core_function(&self, index: u32) -> CoreFunction<'a> {
        self.core_functions
            .get(index as usize)
            .copied()
            .unwrap_or(CoreFunction::Unknown)
    }

    fn core_export(&self, instance: u32, name: &'a str) -> CoreFunction<'a> {
        match self.core_instances.get(instance as usize) {
            Some(&CoreInstance::Module(module)) => CoreFunction::Export { module, name },
            Some(CoreInstance::Bundle(bundle)) => {
                bundle.get(name).copied().unwrap_or(CoreFunction::Unknown)
            }
            None => CoreFunction::Unknown,
        }
    }

    fn read_core_instance(&mut self, instance: Instance<'a>) -> CoreInstance<'a> {
        match instance {
            Instance::Instantiate { module_index, args } => {
                self.instantiate(module_index as usize, &args);
                CoreInstance::Module(module_index as usize)
            }
            Instance::FromExports(exports) => {
                let functions = exports
                    .iter()
                    .filter(|export| export.kind == ExternalKind::Func);
                let named = functions.map(|export| (export.name, self.core_function(export.index)));
                CoreInstance::Bundle(named.collect())
            }
        }
    }

    fn instantiate(&mut self, index: usize, args: &[InstantiationArg<'a>]) {
        let Some(module) = self.modules.get(index) else {
            return;
        };
        if module.instantiated {
            return self.refuse(
                "it instantiates one core module twice, and a snapshot holds each module's state once",
                "include a copy of the module for each instance",
            );
        }
        let args: HashMap<&str, u32> = args.iter().map(|arg| (arg.name, arg.index)).collect();
        let writes = |function: u32, (from, name): (&str, &'a str)| {
            let source = args
                .get(from)
                .map(|&instance| self.core_export(instance, name));
            matches!(source, Some(CoreFunction::Lowered { has_memory: true }))
                && module.may_take_result_pointer(function)
        };
        let imports = (0..).zip(&module.function_imports);
        let writing = imports.filter(|&(function, &import)| writes(function, import));
        self.modules[index].writing_imports = writing.map(|(function, _)| function).collect();
        self.modules[index].instantiated = true;
    }

    fn read_canonical(&mut self, function: CanonicalFunction) {
        match function {
            CanonicalFunction::Lift {
                core_func_index,
                options,
                ..
            } => {
                if matches!(
                    self.core_function(core_func_index),
                    CoreFunction::Lowered { .. }
                ) {
                    self.refuse_composition();
                }
                self.read_options(&options);
                self.functions.push(false);
            }
            CanonicalFunction::Lower {
                func_index,
                options,
            } => {
                if self.functions.get(func_index as usize) == Some(&false) {
                    self.refuse_composition();
                }
                self.read_options(&options);
                let has_memory = options
                    .iter()
                    .any(|o| matches!(o, CanonicalOption::Memory(_)));
                self.core_functions
                    .push(CoreFunction::Lowered { has_memory });
            }
            _ => {
                self.refuse_resources();
                self.core_functions.push(CoreFunction::Unknown);
            }
        }
    }

    fn read_options(&mut self, options: &[CanonicalOption]) {
        for option in options {
            self.has_other_strings |= matches!(
                option,
                CanonicalOption::UTF16 | CanonicalOption::CompactUTF16
            );
            if let CanonicalOption::Realloc(function) = *option
                && self.note_realloc(function).is_none()
            {
                self.refuse(
                    "its `realloc` is not exported by one of its modules",
                    "export `cabi_realloc` from the module that defines it",
                );
            }
        }
    }

    fn note_realloc(&mut self, function: u32) -> Option<()> {
        let CoreFunction::Export { module, name } = self.core_function(function) else {
            return None;
        };
        let module = self.modules.get_mut(module)?;
        let exported = module.function_exports.contains_key(name);
        exported.then(|| module.reallocs.push(name))
    }

    fn refuse_composition(&mut self) {
        self.refuse(
            "it is composed of several components, and calls between them cannot be metered",
            "link the code as core modules of one component",
        );
    }

    fn refuse_resources(&mut self) {
        self.refuse(
            "it uses resources or tasks, whose tables a snapshot could not hold",
            "use plain integers as handles, and synchronous functions",
        );
    }

    fn refuse(&mut self, what: &str, cure: &str) {
        if self.problems.iter().all(|problem| problem.what != what) {
            self.problems.push(Problem::new(what, cure));
        }
    }
}
