//! A component that has been admitted and compiled.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use vitrine_format::DebugFile;
use vitrine_rewrite::{Admitted, Facts, Problem, Refusal, SandboxLimits, SourceLines};
use vitrine_runtime::LoadError;
use vitrine_runtime::engine::{Fault, StandardFloats};
use wasmtime::Engine;
use wasmtime::component::Component;

use crate::cache::CacheEntry;
use crate::config::{self, Backend};
use crate::heap;

/// How components are compiled and what they may use.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The wasm engine.
    pub backend: Backend,
    /// The counted limits.
    pub limits: SandboxLimits,
    /// Where compiled code is kept between processes. The host runs what it finds there, so
    /// nobody but its owner may be able to write to this folder.
    pub cache_dir: Option<PathBuf>,
    /// Gives traps their lines, if it is the component's.
    pub debug_file: DebugFile,
}

/// A component that has been admitted and compiled.
#[derive(Clone)]
pub struct Compiled {
    component: Component,
    facts: Facts,
    limits: SandboxLimits,
    lines: Arc<SourceLines>,
}

impl Compiled {
    /// Admits, rewrites and compiles a component, or takes all that from the cache.
    ///
    /// `check` gives the embedder's own objections, such as unknown imports, so that one refusal
    /// names everything that is wrong.
    ///
    /// # Errors
    /// [`LoadError::Refused`] lists each problem with its cure.
    pub fn load(
        code: &[u8],
        settings: &Settings,
        check: impl Fn(&Facts) -> Vec<Problem>,
    ) -> Result<Self, LoadError> {
        let limits = settings.limits;
        let engine = config::engine(settings.backend, &limits).map_err(engine_failed)?;
        let lines = |origins| {
            let lines = SourceLines::new(code, origins);
            Arc::new(lines.with_debug_file(settings.debug_file.clone()))
        };
        let entry = settings.cache_dir.as_deref();
        let entry = entry.map(|dir| CacheEntry::locate(dir, code, &engine, &limits));
        if let Some((component, facts, origins)) =
            entry.as_ref().and_then(|entry| entry.read(&engine))
        {
            Refusal::if_any(check(&facts))?;
            return Ok(Self {
                component,
                facts,
                limits,
                lines: lines(origins),
            });
        }
        let Admitted {
            rewritten,
            origins,
            facts,
            most_threads,
        } = vitrine_rewrite::admit(code, &limits, &check)?;
        let component = compile(&engine, &rewritten, most_threads);
        heap::trim();
        let component = component?;
        if let Some(entry) = entry {
            entry.write(&component, &facts, &origins);
        }
        Ok(Self {
            component,
            facts,
            limits,
            lines: lines(origins),
        })
    }

    /// The compiled component, for finding its exports and its engine.
    pub fn component(&self) -> &Component {
        &self.component
    }

    /// What admission found out.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    #[cold]
    pub(crate) fn with_lines(&self, mut fault: Fault) -> Fault {
        if let Fault::Trap { frames, .. } = &mut fault {
            self.lines.explain(frames);
        }
        fault
    }

    pub(crate) fn limits(&self) -> &SandboxLimits {
        &self.limits
    }
}

fn compile(engine: &Engine, rewritten: &[u8], most_threads: usize) -> Result<Component, LoadError> {
    // The compiler folds constants with the CPU's floats, and threads inherit their maker's mode.
    let _floats = StandardFloats::enter();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(cores.min(most_threads))
        .build();
    let threads = threads.map_err(engine_failed)?;
    // A fault in the compiler must not end a host that runs other games.
    let compiled = catch_unwind(AssertUnwindSafe(|| {
        threads.install(|| Component::from_binary(engine, rewritten))
    }))
    .unwrap_or_else(|_| Err(wasmtime::Error::msg("its compiler panicked")));
    compiled.or_else(|error| {
        vitrine_rewrite::check_rewritten(rewritten)?;
        Err(engine_failed(error))
    })
}

fn engine_failed(error: impl std::fmt::Display) -> LoadError {
    LoadError::Engine(format!("{error:#}"))
}
