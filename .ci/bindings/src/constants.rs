//! Prints the tags as constants of each language, laid out as its formatter would.

use crate::tags::{Table, Tag};

const TITLE: &str = "The tags of the contract's word lists.";
const NOTICE: &str = "Generated from wit/ by `./dev bindings`. Do not edit.";
const SEPARATORS: [char; 3] = [' ', '-', '.'];

/// A module for each table: `draw_overlay::NINE_SLICE`.
pub fn rust(tables: &[Table]) -> String {
    let mut text = format!("//! {TITLE}\n//!\n//! {NOTICE}\n");
    for Table { function, tags } in tables {
        text += &format!("\n/// The tags of `{function}`.\n");
        text += &format!("pub mod {} {{\n", snake_case(function));
        for Tag {
            number,
            name,
            words,
        } in tags
        {
            text += &format!("    /// Words: {words}.\n");
            text += &format!("    pub const {}: u32 = {number};\n", upper_case(name));
        }
        text += "}\n";
    }
    text
}

/// An enum for each table: `DRAW_OVERLAY_NINE_SLICE`.
pub fn c(tables: &[Table]) -> String {
    let mut text = format!("// {TITLE}\n// {NOTICE}\n");
    text += "#ifndef VITRINE_TAGS_H\n#define VITRINE_TAGS_H\n";
    for Table { function, tags } in tables {
        text += &format!("\n// The tags of `{}`.\nenum {{\n", snake_case(function));
        for Tag {
            number,
            name,
            words,
        } in tags
        {
            text += &format!("    // Words: {words}.\n");
            text += &format!(
                "    {}_{} = {number},\n",
                upper_case(function),
                upper_case(name)
            );
        }
        text += "};\n";
    }
    text + "\n#endif\n"
}

/// A class for each table: `DrawOverlay.NINE_SLICE`.
pub fn python(tables: &[Table]) -> String {
    let mut text = format!("\"\"\"{TITLE}\n\n{NOTICE}\n\"\"\"\n\nfrom typing import Final\n");
    for Table { function, tags } in tables {
        text += &format!("\n\nclass {}:\n", pascal_case(function));
        text += &format!("    \"\"\"The tags of `{function}`.\"\"\"\n\n");
        for Tag { number, name, .. } in tags {
            text += &format!("    {}: Final = {number}\n", upper_case(name));
        }
    }
    text
}

fn snake_case(name: &str) -> String {
    name.replace(SEPARATORS, "_")
}

fn upper_case(name: &str) -> String {
    snake_case(name).to_uppercase()
}

fn pascal_case(name: &str) -> String {
    let capitalise = |word: &str| word[..1].to_uppercase() + &word[1..];
    name.split(SEPARATORS).map(capitalise).collect()
}
