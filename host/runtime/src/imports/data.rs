//! The interface `data`.

use std::sync::Arc;

use super::call::{Call, Reply};
use super::declare::{DATA as INTERFACE, imports};
use crate::wit::{Bytes, Text, Texts};
use crate::{buffers, cost};

imports!(
    fn names(call: Call) -> Texts {
        paths(call, call.host.content.project.data_files())
    }

    #[cost(SEARCH)]
    fn read(call: Call, name: Text) -> Option<Bytes> {
        contents(call, call.host.content.project.data(&name))
    }

    fn scripts(call: Call) -> Texts {
        paths(call, call.host.content.project.scripts())
    }

    #[cost(SEARCH)]
    fn script(call: Call, path: Text) -> Option<Bytes> {
        contents(call, call.host.content.project.script(&path))
    }

    fn main_script(call: Call) -> Text {
        let path = call.host.content.project.main_script().unwrap_or_default();
        call.charge(path.len(), cost::BYTE)?;
        Ok(buffers::text(path))
    }
);

fn paths<'a>(
    call: &Call,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Reply<Arc<Vec<String>>> {
    // Finding them may go through every file.
    call.charge(call.host.content.project.files.iter().len(), cost::ITEM)?;
    let paths: Vec<&str> = files.map(|(path, _)| path).collect();
    let bytes = paths.iter().map(|path| path.len()).sum();
    call.charge(bytes, cost::BYTE)?;
    call.scratch(bytes, 1)?;
    call.texts(paths.into_iter())
}

fn contents(call: &Call, file: Option<&[u8]>) -> Reply<Option<Vec<u8>>> {
    let bytes = file.map_or(0, <[u8]>::len);
    call.charge(bytes, cost::BYTE)?;
    call.scratch(bytes, 1)?;
    Ok(file.map(<[u8]>::to_vec))
}
