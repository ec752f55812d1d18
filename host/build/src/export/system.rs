//! The systems that there are players for.

use std::fmt;

/// What an executable runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// Linux on x86-64.
    Linux,
    /// Linux on 64-bit ARM.
    Arm64,
    /// Windows on x86-64.
    Windows,
}

/// Its name on the command line.
impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "linux",
            Self::Arm64 => "arm64",
            Self::Windows => "windows",
        })
    }
}

impl System {
    /// The one that this program runs on, if it is any of them.
    pub fn current() -> Option<Self> {
        match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => Some(Self::Linux),
            ("linux", "aarch64") => Some(Self::Arm64),
            ("windows", "x86_64") => Some(Self::Windows),
            _ => None,
        }
    }

    /// The name of its player in a folder of players.
    pub fn player_name(self) -> String {
        let suffix = if self == Self::Windows { ".exe" } else { "" };
        format!("vitrine-{self}{suffix}")
    }

    /// The one that a program is for, by its ELF or PE header.
    pub(super) fn of(program: &[u8]) -> Option<Self> {
        if program.starts_with(b"\x7fELF") {
            return match program.get(18..20)? {
                [0x3e, 0] => Some(Self::Linux),
                [0xb7, 0] => Some(Self::Arm64),
                _ => None,
            };
        }
        let header = u32::from_le_bytes(*program.get(0x3c..)?.first_chunk()?);
        let is_x86_64 = program
            .get(header as usize..)?
            .starts_with(b"PE\0\0\x64\x86");
        (program.starts_with(b"MZ") && is_x86_64).then_some(Self::Windows)
    }
}
