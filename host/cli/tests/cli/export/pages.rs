//! What the zip and the single page hold. The browsers' own tests play them.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::Engine;
use serde_json::json;
use vitrine_build::export::WebHost;
use vitrine_testing::exports::write_game;
use vitrine_web_bundle::{HOST, SCRIPT, TYPES};

use super::check_icon;
use crate::support::*;

fn export(folder: &Folder, target: &str, suffix: &str) -> Vec<u8> {
    let [first, second] = ["a", "b"].map(|name| {
        let out = format!("{name}.{suffix}");
        let command = format!("export g.wasm --for {target} --out {out}");
        let report = folder.run(&command).passed();
        let bytes = std::fs::read(folder.path(&out)).unwrap();
        assert_eq!(report["bytes"], bytes.len());
        bytes
    });
    assert!(first == second);
    first
}

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

/// The value of an attribute of the first such tag.
fn attribute<'a>(page: &'a str, tag: &str, name: &str) -> &'a str {
    let rest = page.split_once(&format!("<{tag} ")).unwrap().1;
    let rest = rest.split_once(&format!(" {name}=\"")).unwrap().1;
    rest.split_once('"').unwrap().0
}

fn data_of(url: &str) -> Vec<u8> {
    let text = url
        .strip_prefix("data:")
        .unwrap()
        .split_once(";base64,")
        .unwrap()
        .1;
    base64::engine::general_purpose::STANDARD
        .decode(text)
        .unwrap()
}

#[test]
fn the_zip_has_the_page_at_its_root_and_the_very_game() {
    let folder = Folder::new();
    write_game(&folder, json!({"name": "g", "id": "7f"}), "");
    let mut zip = zip::ZipArchive::new(Cursor::new(export(&folder, "web", "zip"))).unwrap();
    let game = std::fs::read(folder.path("g.wasm")).unwrap();
    let expected = BTreeMap::from([
        ("game.wasm", &game[..]),
        ("vitrine-host.wasm", HOST),
        ("vitrine.d.ts", TYPES.as_bytes()),
        ("vitrine.js", SCRIPT.as_bytes()),
    ]);
    assert_eq!(zip.len(), expected.len() + 1);
    for (name, contents) in expected {
        let file = zip.by_name(name).unwrap();
        assert_eq!(file.last_modified().unwrap().year(), 1980);
        assert!(all_of(file) == contents, "{name}");
    }
    let page = String::from_utf8(all_of(zip.by_name("index.html").unwrap())).unwrap();
    let values = ["src", "host", "save-key"].map(|name| attribute(&page, "vitrine-player", name));
    assert_eq!(values, ["game.wasm", "vitrine-host.wasm", "g.7f"]);
    assert_eq!(attribute(&page, "link", "href"), "data:,");
    assert!(
        page.contains(r#"<script src="vitrine.js">"#) && !page.contains("//"),
        "{page}"
    );
}

#[test]
fn the_single_page_holds_everything_and_its_title_stays_text() {
    let folder = Folder::new();
    let title = r#"</title><img src="x"> & é"#;
    write_game(
        &folder,
        json!({"name": "g", "title": title, "icon": "icon.png"}),
        "",
    );
    let page = String::from_utf8(export(&folder, "html", "html")).unwrap();
    assert!(page.contains("<title>&lt;/title&gt;&lt;img src=&quot;x&quot;&gt; &amp; é</title>"));
    assert!(page.contains(SCRIPT));
    assert_eq!(page.matches("</script").count(), 1);
    check_icon(&data_of(attribute(&page, "link", "href")), 64);

    let unpacked = |name| {
        let packed = data_of(attribute(&page, "vitrine-player", name));
        all_of(flate2::read::GzDecoder::new(&packed[..]))
    };
    assert!(unpacked("src") == std::fs::read(folder.path("g.wasm")).unwrap());
    assert!(unpacked("host") == HOST);
}

#[test]
fn new_projects_of_one_name_keep_their_saves_apart() {
    let folder = Folder::new().with_guest(json!({}), "");
    let without_id = folder.run("export g.wasm --for html --out g.html").stderr;
    assert!(
        without_id.contains(r#"give the manifest an "id""#),
        "{without_id}"
    );

    let keys = ["one/game", "two/game"].map(|place| {
        folder.run(&format!("new {place} --lang lua")).passed();
        let outcome = folder.run(&format!("export {place} --for html --out g.html"));
        assert_eq!((outcome.code, &*outcome.stderr), (0, ""));
        attribute(&folder.read("g.html"), "vitrine-player", "save-key").to_owned()
    });
    assert!(
        keys[0].starts_with("game.") && keys[0] != keys[1],
        "{keys:?}"
    );
}

#[test]
fn a_host_that_was_not_built_names_its_cure() {
    let error = WebHost::new(SCRIPT, TYPES, &[]).err().unwrap().to_string();
    assert!(error.contains("rustup target add"), "{error}");
}
