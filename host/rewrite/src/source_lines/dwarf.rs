//! Looks instructions up in one core module's DWARF.

use std::cell::Cell;
use std::collections::BTreeMap;

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, Reader, Section, UnitHeader};
use vitrine_format::DebugFile;
use wasmparser::{Parser, Payload};

use super::rationed::Rationed;
use crate::frame::{Frame, readable_name};

const DEEPEST_ENTRY: isize = 128;
const MOST_ATTRIBUTES: usize = 64;
const MOST_UNITS: usize = 10_000;
const LONGEST_PATH: usize = 400;

pub struct DebugInfo<'a> {
    context: Context<Rationed<'a>>,
    /// Addresses count from here.
    code_start: usize,
}

impl<'a> DebugInfo<'a> {
    pub fn read(
        module: &'a [u8],
        debug_file: &'a DebugFile,
        ration: &'a Cell<usize>,
    ) -> Option<Self> {
        let (mut sections, mut code_start) = (BTreeMap::new(), 0);
        let mut mark = None;
        for payload in Parser::new(0).parse_all(module) {
            match payload.ok()? {
                Payload::CodeSectionStart { range, .. } => code_start = range.start,
                Payload::CustomSection(custom) if custom.name() == DebugFile::MARK => {
                    mark = Some(custom.data());
                }
                Payload::CustomSection(custom) => {
                    sections.insert(custom.name(), custom.data());
                }
                _ => {}
            }
        }
        sections.extend(mark.into_iter().flat_map(|it| debug_file.sections(it)));
        let section = |id: gimli::SectionId| {
            let bytes = sections.get(id.name()).copied().unwrap_or_default();
            gimli::Result::Ok(Rationed::new(bytes, ration))
        };
        let dwarf = Dwarf::load(section).ok()?;
        is_tame(&dwarf).ok()?.then_some(())?;
        Some(Self {
            context: Context::from_dwarf(dwarf).ok()?,
            code_start,
        })
    }

    /// The calls that `frame` stands for, innermost first. `offset` is in the module.
    pub fn frames(&self, frame: &Frame, offset: usize) -> Option<Vec<Frame>> {
        let address = offset.checked_sub(self.code_start)? as u64;
        let unit = self.context.find_dwarf_and_unit(address).skip_all_loads()?;
        let folder = unit.comp_dir.as_ref().and_then(|it| it.to_string().ok());
        let mut calls = self.context.find_frames(address).skip_all_loads().ok()?;
        let mut frames = Vec::new();
        while let Some(call) = calls.next().ok()? {
            let name = call.function.as_ref().and_then(|it| it.raw_name().ok());
            let place = |at: addr2line::Location| {
                let file = relative(at.file?, folder.as_deref().unwrap_or("."));
                let file: String = file.chars().take(LONGEST_PATH).collect();
                Some(match at.line {
                    Some(line) => format!("{file}:{line}"),
                    None => file,
                })
            };
            frames.push(Frame {
                name: name.as_deref().map(readable_name),
                place: call.location.and_then(place),
                ..frame.clone()
            });
        }
        // The module's own name for a function is the fuller one.
        let outermost = frames.last_mut()?;
        outermost.name = frame.name.clone().or(outermost.name.take());
        Some(frames)
    }
}

fn relative<'a>(file: &'a str, folder: &str) -> &'a str {
    let rest = file.strip_prefix(folder);
    let inside = rest.and_then(|rest| rest.strip_prefix(['/', '\\']));
    inside.unwrap_or(file).trim_start_matches("./")
}

/// Checks what the ration does not see: addr2line recurses over nested entries, and an attribute
/// can take no bytes.
fn is_tame(dwarf: &Dwarf<Rationed>) -> gimli::Result<bool> {
    let (mut units, mut count) = (dwarf.units(), 0);
    while let Some(unit) = units.next()? {
        count += 1;
        if count > MOST_UNITS || !has_short_abbreviations(dwarf, &unit)? {
            return Ok(false);
        }
        let abbreviations = dwarf.abbreviations(&unit)?;
        let mut entries = unit.entries_raw(&abbreviations, None)?;
        while !entries.is_empty() {
            if !(-1..=DEEPEST_ENTRY).contains(&entries.next_depth()) {
                return Ok(false);
            }
            if let Some(abbreviation) = entries.read_abbreviation()? {
                entries.skip_attributes(abbreviation.attributes())?;
            }
        }
    }
    Ok(true)
}

fn has_short_abbreviations(
    dwarf: &Dwarf<Rationed>,
    unit: &UnitHeader<Rationed>,
) -> gimli::Result<bool> {
    let mut table = dwarf.debug_abbrev.reader().clone();
    table.skip(unit.debug_abbrev_offset().0)?;
    while !table.is_empty() && table.read_uleb128()? != 0 {
        let (_tag, _has_children) = (table.read_uleb128()?, table.read_u8()?);
        for count in 0.. {
            match (table.read_uleb128()?, table.read_uleb128()?) {
                (0, 0) => break,
                _ if count == MOST_ATTRIBUTES => return Ok(false),
                (_, form) if form == u64::from(gimli::DW_FORM_implicit_const.0) => {
                    table.read_sleb128()?;
                }
                _ => {}
            }
        }
    }
    Ok(true)
}
