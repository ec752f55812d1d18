//! Finds clang and runs it in a project's folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::error::BuildError;

pub struct Clang<'a> {
    folder: &'a Path,
    program: PathBuf,
    /// The flags that choose the target and its C library.
    pub target: Vec<OsString>,
    /// The flags that keep the places of its headers out of a game.
    pub renames: Vec<String>,
    /// What it says its version is.
    pub version: Vec<u8>,
}

impl<'a> Clang<'a> {
    pub fn find(folder: &'a Path) -> Result<Self, BuildError> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        // Clang runs in another folder than this process.
        let absolute = |path: OsString| std::path::absolute(&path).unwrap_or_else(|_| path.into());
        let [sdk, sysroot] =
            ["WASI_SDK_PATH", "WASI_SYSROOT"].map(|name| variable(name).map(absolute));
        let from_sdk = sdk.as_ref().map(|sdk| sdk.join("bin/clang"));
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
            renames: Vec::new(),
            version: Vec::new(),
        };
        for (place, name) in [(&sdk, "wasi-sdk"), (&sysroot, "wasi-sysroot")] {
            // Clang finds some headers by the path that it was given, and some by its real one.
            for path in place
                .iter()
                .flat_map(|it| [it.clone(), vitrine_format::resolve_path(it)])
            {
                clang
                    .renames
                    .push(format!("-ffile-prefix-map={}={name}", path.display()));
            }
        }
        if let Some(sysroot) = sysroot {
            clang.target.extend(["--sysroot".into(), sysroot.into()]);
        }
        // Debian's C library has only the target's old name, and a current wasi-sdk only the new.
        if !clang.has_c_library()? {
            let old = std::mem::replace(&mut clang.target[0], "--target=wasm32-wasip1".into());
            if !clang.has_c_library()? {
                clang.target[0] = old;
            }
        }
        clang.version = clang.run(|clang| clang.arg("--version"))?.stdout;
        Ok(clang)
    }

    fn has_c_library(&self) -> Result<bool, BuildError> {
        // It prints the bare name of a file that it does not find.
        let printed = self
            .run(|clang| clang.arg("-print-file-name=libc.a"))?
            .stdout;
        Ok(String::from_utf8_lossy(&printed).contains("wasm32-wasi"))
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
