//! The compile cache.

use std::fs;
use std::path::{Path, PathBuf};

use vitrine_native::{Backend, Sandbox, Settings};

use crate::scrap::*;

fn answer(value: u32, backend: Backend, dir: &Path) -> u32 {
    let module =
        format!(r#"(func (export "run") (param i32 i32) (result i32) (i32.const {value}))"#);
    let settings = Settings {
        cache_dir: Some(dir.into()),
        ..on(backend)
    };
    let linked = link(load(&component(&module), &settings).unwrap());
    run(&mut Sandbox::start(linked, &mut ()).unwrap(), 0, 0).unwrap()
}

fn entries(dir: &Path) -> Vec<PathBuf> {
    fs::read_dir(dir)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn an_entry_is_reused_and_a_damaged_or_misplaced_one_is_replaced() {
    let (dir, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(answer(1, Backend::Cranelift, dir.path()), 1);
    let [entry] = &entries(dir.path())[..] else {
        panic!("expected one entry")
    };
    let written = || fs::metadata(entry).unwrap().modified().unwrap();
    let (first, good) = (written(), fs::read(entry).unwrap());
    assert_eq!(answer(1, Backend::Cranelift, dir.path()), 1);
    assert_eq!(written(), first);

    answer(2, Backend::Cranelift, other.path());
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let foreign = fs::read(&entries(other.path())[0]).unwrap();
    for bad in [
        Vec::new(),
        good[..good.len() / 2].to_vec(),
        flipped,
        foreign,
    ] {
        fs::write(entry, bad).unwrap();
        assert_eq!(answer(1, Backend::Cranelift, dir.path()), 1);
        assert!(fs::read(entry).unwrap() == good);
    }
}

#[test]
fn concurrent_writers_leave_one_entry_for_each_code_and_engine() {
    let dir = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in 0..16 {
            let (value, backend, dir) = (writer % 2, BACKENDS[writer as usize / 8], dir.path());
            scope.spawn(move || assert_eq!(answer(value, backend, dir), value));
        }
    });
    assert_eq!(entries(dir.path()).len(), 4);
}

#[test]
fn a_folder_that_cannot_be_made_costs_only_the_compile() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(answer(3, Backend::Cranelift, &file.path().join("cache")), 3);
}
