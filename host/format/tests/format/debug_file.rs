//! Moving DWARF out of a component, and finding it again.

use vitrine_format::{DebugFile, DebugFileError};

fn section(id: u8, body: &[u8]) -> Vec<u8> {
    assert!(body.len() < 128);
    [&[id, body.len() as u8], body].concat()
}

fn custom(name: &str, contents: &str) -> Vec<u8> {
    let body = [&[name.len() as u8], name.as_bytes(), contents.as_bytes()];
    section(0, &body.concat())
}

/// It has a module with these line tables, and one with none.
fn component(lines: &str) -> Vec<u8> {
    let header = b"\0asm\x01\0\0\0".to_vec();
    let with_dwarf = [
        header.clone(),
        section(10, b"code"),
        custom(".debug_line", lines),
        custom("name", "names"),
        custom(".debug_str", "strings"),
    ];
    let modules = [section(1, &with_dwarf.concat()), section(1, &header)];
    [b"\0asm\x0d\0\x01\0".to_vec(), modules.concat()].concat()
}

fn position(bytes: &[u8], text: &str) -> Option<usize> {
    bytes
        .windows(text.len())
        .position(|it| it == text.as_bytes())
}

#[test]
fn only_dwarf_moves_and_its_mark_finds_it() {
    let (code, debug) = DebugFile::split_off(&component("lines"));
    assert!(position(&code, ".debug_").is_none());
    assert!(position(&code, "code").is_some() && position(&code, "names").is_some());

    let mark = position(&code, DebugFile::MARK).unwrap() + DebugFile::MARK.len();
    let read = DebugFile::parse(&debug.to_bytes(), &code).unwrap();
    let sections: Vec<_> = read.sections(&code[mark..][..36]).collect();
    let expected = [(".debug_line", &b"lines"[..]), (".debug_str", b"strings")];
    assert_eq!(sections, expected);
    assert_eq!(read.sections(&[0; 36]).count(), 0);

    let (again, nothing) = DebugFile::split_off(&code);
    assert!(again == code && nothing.is_empty());
}

#[test]
fn a_file_that_differs_in_any_way_is_refused() {
    let (code, debug) = DebugFile::split_off(&component("lines"));
    let file = debug.to_bytes();
    let parse = |bytes: &[u8]| DebugFile::parse(bytes, &code);
    for at in 0..file.len() {
        let mut changed = file.clone();
        changed[at] ^= 2;
        assert!(
            parse(&changed).is_err() && parse(&file[..at]).is_err(),
            "{at}"
        );
    }
    assert!(parse(&[&file[..], b"!"].concat()).is_err());

    // The same instructions, on other lines.
    let (_, stale) = DebugFile::split_off(&component("moved"));
    assert!(matches!(
        parse(&stale.to_bytes()),
        Err(DebugFileError::Mismatch)
    ));
    let later = parse(b"VITRDBUG\x02\0\0\0");
    assert!(matches!(
        later,
        Err(DebugFileError::OtherFormat { version: 2 })
    ));
}

#[test]
fn a_component_that_is_cut_short_loses_nothing_more() {
    let whole = component("lines");
    let cut = &whole[..whole.len() - 1];
    let (code, debug) = DebugFile::split_off(cut);
    assert!(code == cut && debug.is_empty());
    assert!(DebugFile::split_off(b"").0.is_empty());
}
