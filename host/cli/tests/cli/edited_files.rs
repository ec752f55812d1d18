//! Files as people save them, and the errors that people then read.

use crate::support::*;

const FILES: [(&str, &str); 4] = [
    (
        "vitrine.json",
        "{\n\"vitrine\": \"project/1\", \"title\": \"Café\",\n\"name\": \"a\", \"default_scene\": \"hall\"\n}",
    ),
    (
        "assets/scenes/première salle/hall.scene.json",
        "{\n\"vitrine\": \"scene/1\", \"camera\": {\"position\": [0, 0, 1], \"look_at\": [0, 0, 0]},\n\"entities\": [{\"name\": \"a\", \"kind\": \"static\", \"position\": [1.5, 0, 0]}]\n}",
    ),
    (
        "mon scénario.json",
        "{\n\"vitrine\": \"scenario/1\", \"saves\": {\"s\": [\"é\"]},\n\"scene\": \"hall\", \"ticks\": 3\n}",
    ),
    (
        "mes entrées.json",
        "[\n{\"tick\": 1, \"press\": [\"a\"]},\n{\"tick\": 2, \"release\": [\"a\"]}\n]",
    ),
];

fn project() -> Folder {
    let folder = Folder::new();
    for (path, text) in FILES {
        folder.write(path, text);
    }
    folder
}

/// Runs a command that reads the file at `path`.
fn simulate(folder: &Folder, path: &str) -> Outcome {
    match path == FILES[2].0 {
        true => folder.run_with("simulate --scenario", [path]),
        false => folder.run_with("simulate --ticks 3 --input", [FILES[3].0]),
    }
}

/// The report without the game's hash, which covers the very bytes of the files.
fn report(folder: &Folder, path: &str) -> serde_json::Value {
    let mut report = simulate(folder, path).passed();
    report["game_hash"].take();
    report
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn marks_line_ends_and_utf16_give_the_clean_report() {
    let folder = project();
    for (path, text) in FILES {
        let clean = report(&folder, path);
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n\t"));
        for bytes in [
            utf16(&windows, u16::to_le_bytes),
            utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
            windows.into_bytes(),
        ] {
            assert_eq!(report(folder.write(path, bytes), path), clean, "{path}");
        }
    }
}

#[test]
fn what_is_not_json_is_refused_with_its_cause() {
    for (path, text) in FILES {
        let folder = project();
        let (body, end) = text.rsplit_once('\n').unwrap();
        simulate(
            folder.write(path, format!("// mine\n{body}, /* last */\n{end}")),
            path,
        )
        .passed();
        for (bytes, cause) in [
            (format!("{body}\n/* {end}").into_bytes(), "comment"),
            (text.replace('"', "\u{201c}").into_bytes(), "quote"),
            (
                [body.as_bytes(), b"\"caf\xe9\""].concat(),
                "save it as UTF-8",
            ),
        ] {
            simulate(folder.write(path, bytes), path).refused(&[path, cause]);
        }
    }
}

/// What stderr shows under the first message about an input file.
fn shown(content: impl AsRef<[u8]>) -> Vec<String> {
    let folder = project();
    let outcome = simulate(folder.write(FILES[3].0, content), "");
    let keys: Vec<_> = outcome.report["errors"][0]
        .as_object()
        .unwrap()
        .keys()
        .collect();
    assert_eq!(keys.len(), 4, "{keys:?}");
    let lines = outcome
        .stderr
        .lines()
        .skip_while(|line| !line.contains("error: "));
    lines.skip(1).take(2).map(str::to_owned).collect()
}

#[test]
fn the_caret_stands_under_the_place() {
    let text = "{\r\n\t\"日本e\u{301}\u{202e}\": 0, \"inputs\": 7\r\n}";
    // A tab, a quote, two wide characters, an accented one, an escape, and the rest.
    let indent = 4 + 1 + 4 + 1 + 8 + 16;
    let expected = [
        "    2 |     \"日本e\u{301}\\u{202e}\": 0, \"inputs\": 7".to_owned(),
        format!("      | {}^", " ".repeat(indent)),
    ];
    assert_eq!(shown(text), expected);
    assert_eq!(
        shown(utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
        expected
    );
    assert_eq!(shown("[\u{1b}[2J]"), ["    1 | [\\u{1b}[2J]", "      |  ^"]);
}

#[test]
fn a_long_line_is_cut_around_the_place() {
    let gap = |width| " ".repeat(width);
    assert_eq!(
        shown(format!("[{0}7{0}]", gap(100_000))),
        [
            format!("    1 | ...{}7{}...", gap(60), gap(39)),
            format!("      | {}^", gap(63))
        ]
    );
}

#[test]
fn warnings_and_errors_found_after_parsing_show_their_lines() {
    let folder = project();
    let model = |size| {
        format!(
            "{{\"vitrine\": \"model/1\", \"parts\": [\n{{\"shape\": \"box\", \"size\": [{size}, 1, 1], \"scale\": [{size}, 1, 1],\n\"material\": \"oak\"}}]}}"
        )
    };
    let outcome = folder
        .write("assets/models/m.vmodel", model("1"))
        .run("describe");
    let expected = "no material \"oak\"\n    3 | \"material\": \"oak\"}]}\n      |             ^\n";
    assert!(outcome.stderr.contains(expected), "{}", outcome.stderr);
    let outcome = folder
        .write("assets/models/m.vmodel", model("1e30"))
        .run("describe");
    assert!(
        outcome.stderr.contains("    2 | {\"shape\""),
        "{}",
        outcome.stderr
    );
}
