//! Tiled's XML, put in the shape of its JSON.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};
use vitrine_format::Location;

use crate::maps::document::OFFSET;

const MOST_DEPTH: usize = 64;

/// The root element, with its name as its `type`.
pub fn from_xml(text: &str) -> Result<Value, (Location, String)> {
    if text.contains("<!ENTITY") {
        return Err((
            Location::START,
            "it declares entities, which Tiled never does".into(),
        ));
    }
    // Early versions of Tiled wrote a doctype.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let line = error.pos().row;
        let col = error.pos().col;
        (Location { line, col }, error.to_string())
    })?;
    if (document.descendants()).any(|it| it.ancestors().nth(MOST_DEPTH).is_some()) {
        return Err((
            Location::START,
            format!("it is nested more than {MOST_DEPTH} levels deep"),
        ));
    }
    let root = document.root_element();
    let mut value = element(root);
    value["type"] = root.tag_name().name().into();
    Ok(value)
}

fn content(node: Node) -> String {
    let texts = node.children().filter(Node::is_text);
    texts.filter_map(|it| it.text()).collect()
}

fn elements(node: Node) -> Value {
    node.children()
        .filter(Node::is_element)
        .map(element)
        .collect()
}

fn push(members: &mut Map<String, Value>, key: &str, value: Value) {
    if let Value::Array(list) = members.entry(key).or_insert_with(|| json!([])) {
        list.push(value);
    }
}

fn element(node: Node) -> Value {
    let attributes = node
        .attributes()
        .map(|it| (it.name().to_owned(), it.value().into()));
    let mut members: Map<_, _> = attributes.collect();
    members.insert(OFFSET.into(), node.range().start.into());
    let own = node.tag_name().name();
    if matches!(own, "property" | "item")
        && !members.contains_key("value")
        && node.first_element_child().is_none()
    {
        members.insert("value".into(), content(node).into());
    }
    if own == "chunk" {
        members.insert("data".into(), cells(node));
        return members.into();
    }
    for child in node.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        let mut set = |key: &str, value: Value| drop(members.insert(key.into(), value));
        match (own, name) {
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "grid") => {
                set(name, element(child))
            }
            (_, "properties" | "animation") => set(name, elements(child)),
            (_, "ellipse" | "point" | "capsule") => set(name, true.into()),
            (_, "text") => set(name, json!({"text": content(child)})),
            (_, "polygon" | "polyline") => set(name, points(child)),
            (_, "image") => {
                set("image", child.attribute("source").into());
                set("transparentcolor", child.attribute("trans").into());
                set("imagedata", child.first_element_child().map(content).into());
            }
            (_, "data") => {
                set("encoding", child.attribute("encoding").into());
                set("compression", child.attribute("compression").into());
                if child.children().any(|it| it.has_tag_name("chunk")) {
                    set("chunks", elements(child));
                } else {
                    set("data", cells(child));
                }
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child);
                layer["type"] = if name == "layer" { "tilelayer" } else { name }.into();
                push(&mut members, "layers", layer);
            }
            (_, "tileset" | "tile" | "object" | "item") => {
                push(&mut members, &format!("{name}s"), element(child))
            }
            _ => {}
        }
    }
    members.into()
}

/// Encoded text, or a list of the ids of `tile` elements.
fn cells(node: Node) -> Value {
    if node.first_element_child().is_none() {
        return content(node).into();
    }
    let tiles = node.children().filter(Node::is_element);
    tiles.map(|it| it.attribute("gid").unwrap_or("0")).collect()
}

fn points(node: Node) -> Value {
    let pairs = node
        .attribute("points")
        .unwrap_or_default()
        .split_whitespace();
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        json!({"x": x, "y": y, OFFSET: node.range().start})
    };
    pairs.map(point).collect()
}
