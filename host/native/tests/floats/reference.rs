//! Runs a module in the sandbox and, as it is, under Cranelift's NaN option, and compares them.

use vitrine_native::Backend;
use vitrine_runtime::engine::Fault;
use wasmparser::ValType;
use wasmtime::component::{Component, InstancePre, Linker};
use wasmtime::{Config, Engine, Store, StoreContextMut, Trap};

use crate::bridge::{Bridge, DUMP, Entry, Words};
use crate::operands::{Lane, troublesome_word};
use vitrine_testing::Seeded;

/// What the comparisons so far have reached.
#[derive(Debug, Default)]
pub struct Reached {
    pub returns: u64,
    pub traps: u64,
    /// Modules that show another NaN if nothing makes it canonical.
    pub needed_fixes: u64,
    pub wrote_memory: u64,
}

struct Reference {
    bridge: Bridge,
    pre: InstancePre<Words>,
    running: (Store<Words>, Entry),
    /// The calls that returned, to get back to where a trap found us.
    history: Vec<(u32, Vec<u64>)>,
}

impl Reference {
    fn start(bridge: &Bridge, canonical: bool) -> wasmtime::Result<Self> {
        let engine = Engine::new(Config::new().cranelift_nan_canonicalization(canonical)).unwrap();
        let mut linker = Linker::new(&engine);
        let argument = |mut store: StoreContextMut<Words>, (): ()| {
            Ok((store.data_mut().arguments.pop_front().unwrap(),))
        };
        let result = |mut store: StoreContextMut<Words>, (word,): (u64,)| {
            store.data_mut().results.push(word);
            Ok(())
        };
        linker.root().func_wrap("argument", argument).unwrap();
        linker.root().func_wrap("result", result).unwrap();
        let component = Component::from_binary(&engine, &bridge.component).unwrap();
        let pre = linker.instantiate_pre(&component).unwrap();
        Ok(Self {
            bridge: bridge.clone(),
            running: instantiate(&pre)?,
            pre,
            history: Vec::new(),
        })
    }

    /// A call that traps is undone.
    fn call(&mut self, function: &str, arguments: &[u64]) -> wasmtime::Result<Vec<u64>> {
        let index = self.bridge.index(function);
        let outcome = enter(&mut self.running, index, arguments);
        if outcome.is_err() {
            self.running = instantiate(&self.pre).unwrap();
            for (index, arguments) in &self.history {
                enter(&mut self.running, *index, arguments).unwrap();
            }
        } else if function != DUMP {
            self.history.push((index, arguments.to_vec()));
        }
        outcome
    }
}

fn instantiate(pre: &InstancePre<Words>) -> wasmtime::Result<(Store<Words>, Entry)> {
    let mut store = Store::new(pre.engine(), Words::default());
    let entry = pre
        .instantiate(&mut store)?
        .get_typed_func(&mut store, "enter")?;
    Ok((store, entry))
}

fn enter(
    (store, entry): &mut (Store<Words>, Entry),
    index: u32,
    arguments: &[u64],
) -> wasmtime::Result<Vec<u64>> {
    *store.data_mut() = Words::with(arguments);
    entry.call(&mut *store, (index,))?;
    Ok(store.data_mut().take_results())
}

fn their_trap(error: wasmtime::Error) -> &'static str {
    match error.downcast::<Trap>().unwrap() {
        Trap::UnreachableCodeReached => "unreachable code was reached",
        Trap::MemoryOutOfBounds => "a memory access was out of bounds",
        Trap::TableOutOfBounds => "a table access was out of bounds",
        Trap::IndirectCallToNull => "a null function was called",
        Trap::BadSignature => "an indirect call had the wrong signature",
        Trap::IntegerOverflow => "an integer overflowed",
        Trap::IntegerDivisionByZero => "an integer was divided by zero",
        Trap::BadConversionToInteger => "a NaN was converted to an integer",
        other => panic!("{other}"),
    }
}

fn our_trap(fault: Fault) -> &'static str {
    match fault {
        Fault::Trap { cause, .. } => cause,
        other => panic!("{other}"),
    }
}

/// An address just before the end of a tracked page, or any small number.
pub fn near_page_end(random: &mut Seeded) -> u64 {
    let near = (1 + random.below(14)) * 4096 - random.below(300);
    let small = random.below(600);
    random.pick(&[near, near, small]) as u64
}

fn arguments(types: &[ValType], random: &mut Seeded) -> Vec<u64> {
    let argument = |ty: &ValType| match ty {
        ValType::I32 => vec![near_page_end(random)],
        ValType::F32 => vec![Lane::F32.troublesome(random)],
        ValType::V128 => vec![troublesome_word(random), troublesome_word(random)],
        _ => vec![Lane::F64.troublesome(random)],
    };
    types.iter().flat_map(argument).collect()
}

/// A memory as [`DUMP`] gives it: its size, then each used word after its address, last first.
fn as_dumped(memory: &[u8]) -> Vec<u64> {
    let words = memory
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word));
    let used = words.enumerate().rev().filter(|&(_, word)| word != 0);
    let pairs = used.flat_map(|(index, word)| [8 * index as u64, word]);
    [memory.len() as u64].into_iter().chain(pairs).collect()
}

/// Calls every function of a module that exports its memory, `rounds` times over.
pub fn compare(bridge: &Bridge, seed: u64, rounds: usize, reached: &mut Reached) {
    let started = [Backend::Cranelift, Backend::Pulley].map(|backend| bridge.start(backend));
    let mut reference = match Reference::start(bridge, true).map_err(their_trap) {
        Ok(reference) => reference,
        Err(trap) => {
            assert_eq!(
                started.map(|guest| guest.err().map(our_trap)),
                [Some(trap); 2],
                "seed {seed}"
            );
            return;
        }
    };
    let mut guests = started.map(Result::unwrap);
    // Dropped once it has shown a difference.
    let mut unfixed = Reference::start(bridge, false).ok();
    let random = &mut Seeded(seed);
    let mut state = reference.call(DUMP, &[]).unwrap();
    let mut memory = guests[0].kept_memory();
    let functions = &bridge.functions[..bridge.functions.len() - 1];
    for (name, ty) in functions.iter().cycle().take(rounds * functions.len()) {
        let arguments = arguments(ty.params(), random);
        let place = format!("seed {seed}, {name:?} of {arguments:x?}");
        let expected = reference.call(name, &arguments).map_err(their_trap);
        let fuel = guests.each_mut().map(|guest| {
            assert_eq!(
                guest.observe(name, &arguments).map_err(our_trap),
                expected,
                "{place}"
            );
            let fuel = guest.guest.fuel();
            assert!(
                guest.call(DUMP, &[]).unwrap() == state,
                "{place}: observing left a trace"
            );
            fuel
        });
        assert_eq!(fuel[0], fuel[1], "{place}: the engines' fuel differs");
        let Ok(expected) = expected else {
            reached.traps += 1;
            continue;
        };

        state = reference.call(DUMP, &[]).unwrap();
        for guest in &mut guests {
            guest.guest.take_upkeep();
            assert_eq!(guest.call(name, &arguments).unwrap(), expected, "{place}");
            assert_eq!(
                guest.guest.fuel() - guest.guest.take_upkeep(),
                fuel[0],
                "{place}"
            );
            assert!(
                guest.call(DUMP, &[]).unwrap() == state,
                "{place}: globals or memory differ"
            );
            let kept = guest.kept_memory();
            let live = &state[..state.len() - bridge.global_words];
            assert!(
                as_dumped(&kept) == live,
                "{place}: the snapshot missed a write"
            );
        }
        let kept = guests[0].kept_memory();
        reached.wrote_memory += u64::from(kept != memory);
        memory = kept;
        reached.returns += 1;
        unfixed.take_if(|unfixed| {
            unfixed.call(name, &arguments).ok() != Some(expected)
                || unfixed.call(DUMP, &[]).unwrap() != state
        });
    }
    reached.needed_fixes += u64::from(unfixed.is_none());
}
