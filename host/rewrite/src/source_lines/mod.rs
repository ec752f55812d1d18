//! Gives a trap's frames their source lines. Nothing is read until a guest traps.

mod dwarf;
mod origins;
mod rationed;

use std::panic::{AssertUnwindSafe, catch_unwind};

use vitrine_format::DebugFile;
use wasmparser::{Parser, Payload};

use crate::frame::Frame;
pub use origins::Origins;

/// Whether a core module has DWARF, in it or in a debug file.
pub fn has_dwarf(module: &[u8]) -> bool {
    let mut payloads = Parser::new(0).parse_all(module).map_while(Result::ok);
    let names = [".debug_line", DebugFile::MARK];
    payloads.any(|it| matches!(it, Payload::CustomSection(it) if names.contains(&it.name())))
}

/// A component as it was given, and the way back to it from the rewritten one.
#[derive(Default)]
pub struct SourceLines {
    code: Vec<u8>,
    origins: Origins,
    debug_file: DebugFile,
}

impl SourceLines {
    /// `code` is the component before its rewrite.
    pub fn new(code: &[u8], origins: Origins) -> Self {
        if origins.as_bytes().is_empty() {
            return Self::default();
        }
        Self {
            code: code.into(),
            origins,
            debug_file: DebugFile::default(),
        }
    }

    /// Adds the DWARF that was moved out of the component. That of another is never used.
    #[must_use]
    pub fn with_debug_file(self, debug_file: DebugFile) -> Self {
        Self { debug_file, ..self }
    }

    /// Adds lines, and a frame for each inlined call. Debug info that is damaged, or too costly to
    /// read, leaves the frames as they are.
    pub fn explain(&self, frames: &mut Vec<Frame>) {
        if let Ok(Some(explained)) = catch_unwind(AssertUnwindSafe(|| self.explained(frames))) {
            *frames = explained;
        }
    }

    /// Reads the debug info of one module: the innermost that has any.
    fn explained(&self, frames: &[Frame]) -> Option<Vec<Frame>> {
        let origin = |frame: &Frame| self.origins.find(frame.offset?);
        let innermost = frames.iter().find_map(origin)?;
        let payloads = Parser::new(0).parse_all(&self.code);
        let module = payloads.map_while(Result::ok).find_map(|it| match it {
            Payload::ModuleSection {
                unchecked_range, ..
            } => Some(unchecked_range).filter(|range| range.contains(&innermost)),
            _ => None,
        })?;
        let ration = rationed::ration();
        let code = self.code.get(module.clone())?;
        let debug_info = dwarf::DebugInfo::read(code, &self.debug_file, &ration)?;
        let explain = |frame: &Frame| {
            let offset = origin(frame).filter(|offset| module.contains(offset));
            let found = offset.and_then(|it| debug_info.frames(frame, it - module.start));
            found.unwrap_or_else(|| vec![frame.clone()])
        };
        Some(frames.iter().flat_map(explain).collect())
    }
}
