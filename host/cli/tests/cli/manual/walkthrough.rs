//! Does what a page tells its reader to do, in an empty folder.
//!
//! | Fence | Step |
//! |---|---|
//! | `sh` | each line is `cd`, `mkdir`, `rm`, `cp` or a `vitrine` command that must succeed |
//! | `sh fails` | each must give a failing verdict |
//! | `sh setup` | none: the tests have the binary already |
//! | `diff file=PATH` | edits that file |
//! | any other with `file=PATH` | writes that file, in a folder that exists |

use std::process::Command;

use super::page::{Block, Page};
use crate::support::*;

/// Makes `play` show two frames on a file, and keeps it out of the user's saves.
const UNATTENDED: &str =
    "--display framebuffer:../panel:320x240,rgb565 --frames 2 --saves ../saves";

/// The binary, building games where the samples have compiled the SDK's dependencies.
pub fn vitrine() -> Command {
    let mut command = crate::support::vitrine();
    share_guest_builds(&mut command);
    command
}

pub fn follow(page: &Page) -> Folder {
    let mut reader = Reader {
        folder: Folder::new(),
        current: ".".into(),
    };
    for block in &page.blocks {
        match (&*block.language, &*block.note) {
            ("sh", "") => reader.type_in(block, 0),
            ("sh", "fails") => reader.type_in(block, 3),
            ("sh", "setup") | ("text", "") => {}
            _ => reader.save(block),
        }
    }
    reader.folder
}

struct Reader {
    folder: Folder,
    current: String,
}

impl Reader {
    fn type_in(&mut self, block: &Block, code: i32) {
        for line in block.text.lines() {
            let place = format!("{}: {line}", block.place);
            match &shlex::split(line).expect(&place)[..] {
                [cd, folder] if cd == "cd" => self.current += &format!("/{folder}"),
                [program, words @ ..] if program == "vitrine" => self.run(&place, words, code),
                [mkdir, _, name] if mkdir == "mkdir" => {
                    let path = self.folder.path(&format!("{}/{name}", self.current));
                    std::fs::create_dir_all(path).expect(&place);
                }
                [rm, _, folders @ ..] if rm == "rm" => {
                    let path = |name| self.folder.path(&format!("{}/{name}", self.current));
                    for name in folders {
                        std::fs::remove_dir_all(path(name)).expect(&place);
                    }
                }
                [cp, _, from, to] if cp == "cp" => {
                    let from = repository().join(from.strip_prefix("$VITRINE/").expect(&place));
                    self.folder.copy(&from, &format!("{}/{to}", self.current));
                }
                _ => panic!("{place}: this test knows no such command"),
            }
        }
    }

    fn run(&self, place: &str, words: &[String], code: i32) {
        let mut command = vitrine();
        command
            .current_dir(self.folder.path(&self.current))
            .args(words);
        if words[0] == "play" {
            if !cfg!(all(feature = "player", target_os = "linux")) {
                return skip("this build cannot play on a panel");
            }
            command.args(UNATTENDED.split(' '));
        }
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!(
            output.status.code(),
            Some(code),
            "{place}\n{stdout}\n{stderr}"
        );
    }

    fn save(&self, block: &Block) {
        let place = &block.place;
        let Some(file) = block.note.strip_prefix("file=") else {
            panic!("{place}: the fence needs file=PATH");
        };
        let file = format!("{}/{file}", self.current);
        let has_folder = self.folder.path(&file).parent().unwrap().is_dir();
        assert!(has_folder, "{place}: no step has made the folder of {file}");
        if block.language != "diff" {
            self.folder.write(&file, &block.text);
            return;
        }
        let without = |sign: char| -> String {
            let lines = block.text.lines().filter(|line| !line.starts_with(sign));
            lines
                .flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"])
                .collect()
        };
        let (text, old) = (self.folder.read(&file), without('+'));
        assert_eq!(text.matches(&old).count(), 1, "{place}: in\n{text}");
        self.folder.write(&file, text.replace(&old, &without('-')));
    }
}
