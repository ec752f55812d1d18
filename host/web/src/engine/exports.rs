//! The game's exports, found once for each instance.

use vitrine_runtime::engine::{Export, Fault, full_name, interface_in};
use vitrine_runtime::wit::{Newborn, Text, Texts, WordList};

use super::abi::{self, Shape};
use super::lodger::{Convention, Lodger, Visit};
use super::wasm::CoreFunction;

struct Bound {
    function: CoreFunction,
    convention: Convention,
    post_return: Option<CoreFunction>,
}

impl Bound {
    fn find<P: Shape, R: Shape>(
        lodger: &Lodger,
        interface: &str,
        name: &str,
    ) -> Result<Self, Fault> {
        let wrong = |what: &str| Fault::Exports(format!("the export {interface}.{name} {what}"));
        let instance = choose_instance(&lodger.code.facts.exports, interface);
        let mut exports = lodger.code.plan.exports.iter();
        let found = exports.find(|(it, _)| Some(&it.interface) == instance && it.name == name);
        let (function, lifted) = found.ok_or_else(|| wrong("is missing"))?;
        let signature = abi::signature::<P, R>();
        if function.signature != signature {
            return Err(wrong(&format!(
                "has the wrong type, which is not {signature}"
            )));
        }
        let post_return = lifted.options.post_return.as_ref();
        Ok(Self {
            function: lodger.function(&lifted.function),
            convention: lodger.convention(&lifted.options),
            post_return: post_return.map(|it| lodger.function(it)),
        })
    }

    /// Calls it, and has `read` take its result before the guest frees that.
    fn call<R>(
        &self,
        visit: &mut Visit,
        [first, second]: [u32; 2],
        read: impl FnOnce(abi::Reader, u32) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let bits = visit.call(&self.function, [first, second, 0, 0])?;
        let memory = visit.lodger.block.memory();
        let reader = abi::Reader::new(memory, self.convention.encoding, visit.most_lifted);
        let result = read(reader, bits)?;
        if let Some(post_return) = &self.post_return {
            visit.call_sealed(post_return, [bits, 0, 0, 0])?;
        }
        Ok(result)
    }

    fn tell(&self, visit: &mut Visit, arguments: [u32; 2]) -> Result<(), Fault> {
        self.call(visit, arguments, |_, _| Ok(()))
    }

    fn ask_names(&self, visit: &mut Visit) -> Result<Vec<String>, Fault> {
        visit.most_lifted = Export::MOST_NAME_BYTES as u64;
        self.call(visit, [0; 2], abi::returned_names)
    }
}

/// Among several versions of an interface, wasmtime takes the host's own, or else the latest of its
/// major version.
fn choose_instance<'a>(exported: &'a [String], interface: &str) -> Option<&'a String> {
    let ours = full_name(interface);
    let version = |name: &str| -> Option<Vec<u64>> {
        let numbers = name.split(['@', '+']).nth(1)?.split('.');
        numbers.map(|number| number.parse().ok()).collect()
    };
    let major = |name: &str| version(name)?.first().copied();
    let fitting =
        |name: &&String| interface_in(name) == Some(interface) && major(name) == major(&ours);
    (exported.iter().filter(fitting)).max_by_key(|name| (**name == ours, version(name)))
}

pub struct Exports {
    init: Bound,
    update: Bound,
    draw: Bound,
    invariants: Bound,
    holds: Bound,
    kinds: Bound,
    construct: Bound,
    update_entities: Bound,
    states: Bound,
}

impl Exports {
    pub fn bind(lodger: &Lodger) -> Result<Self, Fault> {
        Ok(Self {
            init: Bound::find::<(), Result<(), Text>>(lodger, "game", "init")?,
            update: Bound::find::<(), ()>(lodger, "game", "update")?,
            draw: Bound::find::<(), ()>(lodger, "game", "draw")?,
            invariants: Bound::find::<(), Texts>(lodger, "game", "invariants")?,
            holds: Bound::find::<(u32,), bool>(lodger, "game", "holds")?,
            kinds: Bound::find::<(), Texts>(lodger, "behaviour", "kinds")?,
            construct: Bound::find::<(Vec<Newborn>,), ()>(lodger, "behaviour", "construct")?,
            update_entities: Bound::find::<(WordList,), ()>(lodger, "behaviour", "update")?,
            states: Bound::find::<(WordList,), Text>(lodger, "behaviour", "states")?,
        })
    }

    pub fn call(&self, visit: &mut Visit, export: Export) -> Result<(), Fault> {
        match export {
            Export::Init(refusal) => {
                *refusal = self.init.call(visit, [0; 2], abi::returned_error)?
            }
            Export::Update => self.update.tell(visit, [0; 2])?,
            Export::Draw => self.draw.tell(visit, [0; 2])?,
            Export::Invariants(names) => *names = self.invariants.ask_names(visit)?,
            Export::Holds(index, holds) => {
                *holds = self
                    .holds
                    .call(visit, [index, 0], |_, bits| Ok(bits != 0))?;
            }
            Export::Kinds(names) => *names = self.kinds.ask_names(visit)?,
            Export::Construct(newborns) => {
                let pairs: Vec<_> = newborns.iter().map(|it| [it.id, it.kind]).collect();
                let list = abi::give_list(visit, &self.construct.convention, &pairs)?;
                self.construct.tell(visit, list)?;
            }
            Export::UpdateEntities(ids) => {
                let list = abi::give_list(visit, &self.update_entities.convention, ids)?;
                self.update_entities.tell(visit, list)?;
            }
            Export::States {
                ids,
                most_bytes,
                text,
            } => *text = self.states(visit, ids, most_bytes)?,
        }
        Ok(())
    }

    fn states(&self, visit: &mut Visit, ids: &[u32], most_bytes: u64) -> Result<String, Fault> {
        visit.most_lifted = visit.most_lifted.min(Export::most_state_bytes(most_bytes));
        let list = abi::give_list(visit, &self.states.convention, ids)?;
        let states = self.states.call(visit, list, abi::returned_text);
        states.map_err(|fault| match fault {
            Fault::Abi(why) if why == abi::TOO_MUCH => Fault::Limit {
                name: "state_bytes",
                value: most_bytes,
            },
            other => other,
        })
    }
}
