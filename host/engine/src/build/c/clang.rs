//! Finds clang and runs it in a project's folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::build::BuildError;

pub struct Clang<'a> {
    folder: &'a Path,
    program: PathBuf,
    /// The flags that choose the target and its C library.
    pub target: Vec<OsString>,
    /// What it says its version is.
    pub version: Vec<u8>,
}

impl<'a> Clang<'a> {
    pub fn find(folder: &'a Path) -> Result<Self, BuildError> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        // Clang runs in another folder than this process.
        let absolute = |path: OsString| std::path::absolute(&path).unwrap_or_else(|_| path.into());
        let from_sdk = variable("WASI_SDK_PATH").map(|sdk| absolute(sdk).join("bin/clang"));
        // `CC` often names a compiler that is only for this machine.
        let from_cc = variable("CC")
            .filter(|cc| cc.to_string_lossy().contains("clang"))
            .map(|cc| match Path::new(&cc).components().count() {
                1 => cc.into(),
                _ => absolute(cc),
            });
        let mut clang = Self {
            folder,
            program: from_sdk.or(from_cc).unwrap_or_else(|| "clang".into()),
            target: vec!["--target=wasm32-wasi".into()],
            version: Vec::new(),
        };
        if let Some(sysroot) = variable("WASI_SYSROOT") {
            clang
                .target
                .extend(["--sysroot".into(), absolute(sysroot).into()]);
        }
        clang.version = clang.run(|clang| clang.arg("--version"))?.stdout;
        Ok(clang)
    }

    pub fn run(
        &self,
        arguments: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Output, BuildError> {
        let mut command = Command::new(&self.program);
        command.current_dir(self.folder).stdin(Stdio::null());
        let output = arguments(command.args(&self.target)).output();
        output.map_err(|cause| {
            let program = vitrine_format::escape(&self.program.to_string_lossy());
            BuildError::NoClang(format!("cannot run {program}: {cause}"))
        })
    }

    /// Builds a program of no consequence, which tells a missing tool from an error in the game.
    pub fn check(&self, scratch: &Path) -> Result<(), BuildError> {
        let empty = "-mexec-model=reactor -include stdlib.h -x c - -o".split(' ');
        let output = self.run(|clang| clang.args(empty).arg(scratch))?;
        if output.status.success() {
            return Ok(());
        }
        let text = String::from_utf8_lossy(&output.stderr);
        let first = text.lines().find(|line| line.contains("error"));
        let first = vitrine_format::escape(first.unwrap_or("it gave no reason"));
        Err(BuildError::NoClang(format!(
            "clang cannot build for WASI: {first}"
        )))
    }
}
