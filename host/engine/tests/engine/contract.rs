//! The host against the WIT.

use vitrine_host::format::{Files, pack};
use vitrine_host::{Game, Options};
use wit_parser::{ManglingAndAbi, Resolve, TypeDefKind};

fn wit() -> Resolve {
    let mut resolve = Resolve::new();
    resolve
        .push_dir(vitrine_testing::repository().join("wit"))
        .unwrap();
    resolve
}

#[test]
fn the_host_has_every_import_and_export_with_its_type() {
    let resolve = wit();
    let world = resolve.worlds.iter().next().unwrap().0;
    let module = wit_component::dummy_module(&resolve, world, ManglingAndAbi::Standard32);
    let files =
        Files::new([("vitrine.json", r#"{"vitrine": "project/1", "name": "all"}"#)]).unwrap();
    let loaded = Game::load(
        &pack(&vitrine_build::componentize(&module).unwrap(), &files),
        &Options::default(),
    );
    // Linking and binding are behind it once the first export, which is a stub, has trapped.
    let error = loaded.err().unwrap().to_string();
    assert!(
        error.starts_with("the game failed in behaviour.kinds at tick 0: unreachable"),
        "{error}"
    );
}

#[test]
fn every_item_is_documented() {
    let resolve = wit();
    let mut items = Vec::new();
    for (_, interface) in &resolve.interfaces {
        items.push((interface.name.as_ref().unwrap(), &interface.docs));
        items.extend(
            interface
                .functions
                .values()
                .map(|function| (&function.name, &function.docs)),
        );
    }
    for (_, ty) in &resolve.types {
        match &ty.kind {
            TypeDefKind::Record(record) => {
                items.extend(record.fields.iter().map(|it| (&it.name, &it.docs)))
            }
            TypeDefKind::Flags(flags) => {
                items.extend(flags.flags.iter().map(|it| (&it.name, &it.docs)))
            }
            TypeDefKind::Enum(cases) => {
                items.extend(cases.cases.iter().map(|it| (&it.name, &it.docs)))
            }
            TypeDefKind::Variant(cases) => {
                items.extend(cases.cases.iter().map(|it| (&it.name, &it.docs)))
            }
            _ => continue,
        }
        items.push((ty.name.as_ref().unwrap(), &ty.docs));
    }
    assert!(items.len() > 100);
    items.retain(|(_, docs)| docs.contents.is_none());
    assert_eq!(items, []);
}
