//! Reads the `| Tag | Words |` tables in the doc comments of the contract's functions.

use wit_bindgen_core::wit_parser::Resolve;

use crate::Result;

/// The tags of one function.
pub struct Table {
    /// Such as `assets.set-material`.
    pub function: String,
    /// In the table's order.
    pub tags: Vec<Tag>,
}

/// A row, such as `| 5 nearest filter | none |`.
pub struct Tag {
    /// The word that stands in the list.
    pub number: u32,
    /// Lowercase words, with spaces or hyphens between them.
    pub name: String,
    /// What follows the tag in the list.
    pub words: String,
}

/// Every table, sorted by its function.
///
/// # Errors
/// If a row does not start with a number and a name, or repeats one.
pub fn tables(resolve: &Resolve) -> Result<Vec<Table>> {
    let mut tables = Vec::new();
    for (_, interface) in &resolve.interfaces {
        for (name, function) in &interface.functions {
            let docs = function.docs.contents.as_deref().unwrap_or_default();
            let function = format!("{}.{name}", interface.name.as_deref().unwrap_or_default());
            let tags = tags(docs).map_err(|cause| format!("{function}: {cause}"))?;
            if !tags.is_empty() {
                tables.push(Table { function, tags });
            }
        }
    }
    tables.sort_by(|a, b| a.function.cmp(&b.function));
    Ok(tables)
}

fn tags(docs: &str) -> Result<Vec<Tag>> {
    let lines = docs.lines().map(str::trim);
    let table = lines.skip_while(|line| !line.starts_with("| Tag | Words |"));
    let mut tags: Vec<Tag> = Vec::new();
    // The heading and the rule under it come first.
    for row in table.skip(2).take_while(|line| line.starts_with('|')) {
        let Some(tag) = tag(row) else {
            return Err(
                format!("`{row}` does not start with a number and a lowercase name").into(),
            );
        };
        if tags
            .iter()
            .any(|it| it.number == tag.number || it.name == tag.name)
        {
            return Err(format!("`{row}` repeats a number or a name").into());
        }
        tags.push(tag);
    }
    Ok(tags)
}

fn tag(row: &str) -> Option<Tag> {
    let mut cells = row.split('|').skip(1).map(str::trim);
    let (number, name) = cells.next()?.split_once(' ')?;
    if !name.chars().all(|it| matches!(it, 'a'..='z' | ' ' | '-')) {
        return None;
    }
    Some(Tag {
        number: number.parse().ok()?,
        name: name.into(),
        words: cells.next()?.into(),
    })
}
