//! Links the runtime's imports to a plan's.

use std::sync::Arc;

use vitrine_format::quote;
use vitrine_rewrite::Problem;
use vitrine_rewrite::lodging::Function;
use vitrine_runtime::engine::{interface_in, mismatch};
use vitrine_runtime::imports::{self, Define, Import};

use super::abi::{self, Lift, Lower};
use super::lodger::Answer;

struct Offered {
    interface: &'static str,
    name: String,
    signature: String,
    answer: Answer,
}

struct Linker(Vec<Offered>);

/// Finds the answer to each function that a component imports.
pub fn link(wanted: &[Function]) -> Result<Vec<Answer>, Problem> {
    let mut linker = Linker(Vec::new());
    imports::define_all(&mut linker);
    let find = |function: &Function| {
        let interface = interface_in(&function.interface);
        let is_it = |it: &&Offered| Some(it.interface) == interface && it.name == function.name;
        let problem = |what: &str| {
            let [name, interface] = [&function.name, &function.interface].map(|it| quote(it));
            mismatch(&format!("the import {name} of {interface} {what}"))
        };
        match linker.0.iter().find(is_it) {
            Some(it) if it.signature == function.signature => Ok(it.answer.clone()),
            Some(it) => Err(problem(&format!(
                "has the wrong type, which is not {}",
                it.signature
            ))),
            None => Err(problem("does not exist")),
        }
    };
    wanted.iter().map(find).collect()
}

impl<P: Lift, R: Lower> Define<P, R> for Linker {
    fn define(&mut self, import: Import<P, R>) {
        self.0.push(Offered {
            interface: import.interface(),
            name: import.name(),
            signature: abi::signature::<P, R>(),
            answer: Arc::new(move |visit, convention| abi::answer(&import, visit, convention)),
        });
    }
}
