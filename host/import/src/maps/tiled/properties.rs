//! Custom properties, and the defaults that the editor's project gives to each class.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Map, Value, json};
use vitrine_format::Color;

use super::Converter;
use crate::maps::document::{Document, Node};
use crate::maps::{Importer, Result};

const MOST_DEPTH: usize = 16;
/// What a value counts as, however short it is.
const VALUE_BYTES: usize = 32;

pub type Members = Map<String, Value>;

/// The classes in the `.tiled-project` file that is nearest above a map.
pub fn classes(importer: &mut Importer, map: &str) -> Result<BTreeMap<String, Rc<Document>>> {
    let Some(path) = importer.source.nearest_above(map, ".tiled-project") else {
        return Ok(BTreeMap::new());
    };
    let project = importer.open(&path)?;
    let all = project
        .root()
        .list("propertyTypes")
        .filter(|it| it.text("type") == "class");
    Ok(all
        .map(|it| (it.text("name").to_owned(), Rc::new(it.detached())))
        .collect())
}

impl Converter<'_, '_> {
    /// A class's defaults, and over them the properties of each owner in turn.
    pub fn properties(&mut self, class: &str, owners: &[Node]) -> Result<Members> {
        let mut members = self.defaults(class, 0)?;
        for &owner in owners {
            // Before 1.2, the JSON had an object of plain values.
            if let Some(plain) = owner.value["properties"].as_object() {
                self.draft
                    .spend(owner, owner.value["properties"].to_string().len())?;
                members.extend(plain.clone());
            }
            self.add_members(&mut members, owner.list("properties"), 0)?;
        }
        Ok(members)
    }

    fn defaults(&mut self, class: &str, depth: usize) -> Result<Members> {
        let mut members = Map::new();
        if let Some(class) = self.classes.get(class).cloned() {
            self.add_members(&mut members, class.root().list("members"), depth)?;
        }
        Ok(members)
    }

    fn add_members<'a>(
        &mut self,
        members: &mut Members,
        all: impl Iterator<Item = Node<'a>>,
        depth: usize,
    ) -> Result<()> {
        for property in all {
            let name = property.text("name");
            match self.value(property, depth)? {
                Some(value) => members.insert(name.into(), value),
                None => members.remove(name),
            };
        }
        Ok(())
    }

    /// Nothing, for a colour or a reference that is not set.
    fn value(&mut self, property: Node, depth: usize) -> Result<Option<Value>> {
        if depth > MOST_DEPTH {
            return Err(property.error(format_args!("properties nest more than {MOST_DEPTH} deep")));
        }
        let bytes =
            VALUE_BYTES + property.text("name").len() + property.value["value"].to_string().len();
        self.draft.spend(property, bytes)?;
        Ok(match property.text("type") {
            "int" | "float" => Some(property.number("value", 0.0)?.into()),
            "bool" => Some(property.flag("value", false).into()),
            "color" => (property.color("value")?)
                .map(|[r, g, b, a]| Color { r, g, b, a }.to_string().into()),
            "object" => {
                let id = property.whole("value", Some(0))?;
                self.object_names.get(&id).map(|it| it.as_str().into())
            }
            "class" => Some(self.instance(property, depth + 1)?.into()),
            "list" => {
                let items = property.list("items").chain(property.list("value"));
                let values = items.filter_map(|it| self.value(it, depth + 1).transpose());
                Some(values.collect::<Result<_>>()?)
            }
            _ => property.get("value").map(|it| it.value.clone()),
        })
    }

    fn instance(&mut self, property: Node, depth: usize) -> Result<Members> {
        let name = [property.text("propertytype"), property.text("propertyType")].concat();
        let mut members = self.defaults(&name, depth)?;
        self.add_members(&mut members, property.list("properties"), depth)?;
        // JSON has the members' values without their types, which only the class knows.
        let class = self.classes.get(&name).cloned();
        let declared = class.iter().flat_map(|it| it.root().list("members"));
        let declared: BTreeMap<_, _> = declared.map(|it| (it.text("name"), it)).collect();
        for (key, value) in property.value["value"].as_object().into_iter().flatten() {
            let about = |what| declared.get(key.as_str()).map_or("", |it| it.text(what));
            let value = &json!({
                "name": key,
                "type": about("type"),
                "propertyType": about("propertyType"),
                "value": value,
            });
            self.add_members(
                &mut members,
                [Node { value, ..property }].into_iter(),
                depth,
            )?;
        }
        Ok(members)
    }
}
