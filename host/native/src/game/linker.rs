//! Links the runtime's imports through wasmtime's component layer.

use vitrine_runtime::engine::{Host, full_name};
use vitrine_runtime::imports::{self, Define, Import};
use wasmtime::Engine;
use wasmtime::component::{ComponentNamedList, Linker};

use super::lift::Lifted;
use super::lower::Returned;
use crate::hosted::{Hosted, with_host};

struct GameLinker(Linker<Hosted<Host>>);

pub fn with_all_imports(engine: &Engine) -> Linker<Hosted<Host>> {
    let mut linker = GameLinker(Linker::new(engine));
    imports::define_all(&mut linker);
    linker.0
}

impl<P: Lifted<Wire: ComponentNamedList>, R: Returned> Define<P, R> for GameLinker {
    fn define(&mut self, import: Import<P, R>) {
        const ONCE: &str = "each import is declared once";
        let mut interface = self.0.instance(&full_name(import.interface())).expect(ONCE);
        let defined = interface.func_wrap(&import.name(), move |mut store, wire: P::Wire| {
            let located = P::locate(wire, &mut store)?;
            with_host(&mut store, |host, store| {
                let arguments = P::read(&located, &store)?;
                let output = store
                    .data()
                    .with_fuel(|fuel| import.call(host, fuel, arguments))?;
                Ok(R::results(output))
            })
        });
        defined.expect(ONCE);
    }
}
