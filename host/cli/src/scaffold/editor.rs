//! Lets editors complete and check a project's files.

use serde_json::json;

use super::Tree;

const FOLDER: &str = ".vitrine/schemas";

/// How the names of a schema's files end.
fn suffix(schema: &str) -> String {
    match schema {
        "project" => "vitrine.json".into(),
        "material" => ".mat.json".into(),
        "texture" => ".tex.json".into(),
        other => format!(".{other}.json"),
    }
}

/// Adds the schemas. Each file names its own, and VS Code's settings cover files yet to be made.
pub fn wire_schemas(tree: &mut Tree) {
    let mut matches = Vec::new();
    for (name, schema) in vitrine_format::schemas() {
        let (suffix, place) = (suffix(name), format!("{FOLDER}/{name}.json"));
        for (path, text) in tree.iter_mut().filter(|(path, _)| path.ends_with(&suffix)) {
            let up = "../".repeat(path.matches('/').count());
            let up = if up.is_empty() { "./" } else { &up };
            *text = text.replacen("{\n", &format!("{{\n  \"$schema\": \"{up}{place}\",\n"), 1);
        }
        matches.push(json!({"fileMatch": [format!("*{suffix}")], "url": format!("./{place}")}));
        tree.insert(place, schema);
    }
    let settings = json!({"json.schemas": matches});
    tree.insert(".vscode/settings.json".into(), format!("{settings:#}\n"));
}
