//! Tiled's and LDtk's files, as maps.

use vitrine_format::FilesError;

use crate::source::Source;

pub fn convert_all(_source: &mut Source) -> Result<(), FilesError> {
    Ok(())
}
