//! Decides whether a component may run, and names everything that is wrong with one that may not.

mod compile_memory;
mod features;

use wasmparser::Validator;

use self::compile_memory::CompileMemory;
use crate::facts::Facts;
use crate::layout::{MAX_SLOTS, WASM_PAGE};
use crate::limits::SandboxLimits;
use crate::proposals::{ALLOWED_FEATURES, REWRITTEN_FEATURES};
use crate::refusal::{Problem, Refusal};
use crate::rewrite;
use crate::source_lines::Origins;
use crate::survey::{ModuleSurvey, Wiring};

/// The most targets that Cranelift takes in one `br_table`.
const LONGEST_BRANCH_TABLE: u32 = 65_520;

/// A component that may be compiled.
pub struct Admitted {
    /// The component, rewritten.
    pub rewritten: Vec<u8>,
    /// Where its instructions came from, for [`SourceLines`](crate::SourceLines).
    pub origins: Origins,
    /// What was found out about it.
    pub facts: Facts,
    /// On more threads, compiling it could take too much memory.
    pub most_threads: usize,
}

/// Checks a component and returns it rewritten. `check` gives the caller's own objections, such as
/// unknown imports, so that one refusal names everything that is wrong.
///
/// # Errors
/// A refusal lists each problem with its cure.
pub fn admit(
    code: &[u8],
    limits: &SandboxLimits,
    check: &dyn Fn(&Facts) -> Vec<Problem>,
) -> Result<Admitted, Refusal> {
    let size = code.len() as u64;
    if let Some(problem) = Problem::over_limit("its size", size, "code_bytes", limits.code_bytes) {
        return Err(problem.into());
    }
    let mut problems = Vec::new();
    let wiring = Wiring::trace(code, &mut problems).map_err(Problem::malformed)?;
    let mut facts = gather_facts(&wiring, size);
    problems.extend(state_problems(&wiring, &facts, limits));
    problems.extend(check(&facts));

    // The validator's work grows with the declarations, so those are bounded first.
    let mut too_large = cost_problems(&facts, limits);
    too_large.extend(wiring.modules.iter().find_map(ModuleSurvey::size_problem));
    if !too_large.is_empty() {
        problems.append(&mut too_large);
        return Err(Refusal::of(problems));
    }
    let mut analyses = Vec::new();
    match rewrite::analyse(code, ALLOWED_FEATURES, limits) {
        Ok(analysed) => {
            facts.function_cost = facts.function_cost.max(analysed.function_cost);
            facts.compile_cost = facts.compile_cost.saturating_add(analysed.compile_cost);
            facts.features = analysed.features;
            analyses = analysed.functions;
        }
        Err(error) => problems.extend(features::explain(code, &error, limits)),
    }
    problems.extend(cost_problems(&facts, limits));
    if analyses
        .iter()
        .any(|function| function.longest_branch_table > LONGEST_BRANCH_TABLE)
    {
        problems.push(Problem::new(
            format!("a `br_table` has more than {LONGEST_BRANCH_TABLE} targets"),
            "split the switch that it comes from",
        ));
    }
    Refusal::if_any(problems)?;
    let memory = CompileMemory::of(&wiring, &facts, &analyses);
    let what = "the memory that compiling it takes";
    if let Some(problem) = Problem::over_limit(what, memory.least(), "run_bytes", limits.run_bytes)
    {
        return Err(problem.into());
    }

    let rewritten = rewrite::component(code, &wiring, &facts, &analyses);
    let (rewritten, origins) = rewritten.map_err(Problem::malformed)?;
    Ok(Admitted {
        rewritten,
        origins,
        facts,
        most_threads: memory.threads_within(limits.run_bytes),
    })
}

/// Tells why the engine would not take a rewritten component, if the rewrite had no room in it:
/// the original may stand at one of WebAssembly's own limits, or use a name that the rewrite adds.
pub fn check_rewritten(rewritten: &[u8]) -> Result<(), Refusal> {
    let mut validator = Validator::new_with_features(REWRITTEN_FEATURES);
    validator
        .validate_all(rewritten)
        .map(drop)
        .map_err(|error| Problem::invalid_once_metered(error).into())
}

fn cost_problems(facts: &Facts, limits: &SandboxLimits) -> Vec<Problem> {
    let function = Problem::over_limit(
        "the compile cost of one function",
        facts.function_cost,
        "function_cost",
        limits.function_cost,
    );
    let all = Problem::over_limit(
        "its compile cost",
        facts.compile_cost,
        "compile_cost",
        limits.compile_cost,
    );
    function.into_iter().chain(all).collect()
}

fn gather_facts(wiring: &Wiring, code_bytes: u64) -> Facts {
    let modules = &wiring.modules;
    let memory = modules.iter().find_map(|module| module.memories.first());
    let tables = modules.iter().map(|module| module.table_elements);
    Facts {
        imports: wiring.imports.iter().map(|name| name.to_string()).collect(),
        exports: wiring.exports.iter().map(|name| name.to_string()).collect(),
        code_bytes,
        modules: modules.len() as u64,
        functions: modules
            .iter()
            .map(|module| module.defined_functions() as u64)
            .sum(),
        memory_pages: memory.map(|memory| memory.initial),
        memory_maximum_pages: memory.and_then(|memory| memory.maximum),
        table_elements: tables.fold(0, u64::saturating_add),
        slots: modules.iter().map(ModuleSurvey::slots).sum(),
        converts_strings: wiring.has_other_strings,
        function_cost: modules
            .iter()
            .map(|module| module.setup_cost)
            .max()
            .unwrap_or(0),
        compile_cost: wiring.compile_cost(),
        ..Facts::default()
    }
}

/// State that a snapshot could not hold, or that starts out past a limit.
fn state_problems(wiring: &Wiring, facts: &Facts, limits: &SandboxLimits) -> Vec<Problem> {
    let mut problems = Vec::new();
    let memories: usize = wiring
        .modules
        .iter()
        .map(|module| module.memories.len())
        .sum();
    if memories > 1 {
        problems.push(Problem::new(
            format!("it has {memories} linear memories, and a snapshot holds one"),
            "link its modules against one shared memory",
        ));
    }
    if wiring
        .modules
        .iter()
        .any(ModuleSurvey::has_mutable_reference)
    {
        problems.push(Problem::new(
            "it has a mutable global that holds a reference, which a snapshot could not hold",
            "keep a table index in an i32 instead",
        ));
    }
    if facts.slots > MAX_SLOTS {
        problems.push(Problem::new(
            format!("it has more than {MAX_SLOTS} mutable globals and passive data segments"),
            "keep that state in linear memory",
        ));
    }
    let bytes = facts
        .memory_pages
        .unwrap_or(0)
        .saturating_mul(WASM_PAGE as u64);
    let what = "the starting size of its memory";
    problems.extend(Problem::over_limit(
        what,
        bytes,
        "memory_bytes",
        limits.memory_bytes,
    ));
    let (what, elements) = ("the size of its tables", facts.table_elements);
    problems.extend(Problem::over_limit(
        what,
        elements,
        "table_elements",
        limits.table_elements,
    ));
    problems
}
