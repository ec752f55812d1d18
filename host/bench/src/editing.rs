//! From saving a template's code until the running game shows the change, beside a budget.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::measure::Bench;
use crate::{Result, vitrine};

/// Each row, with its language, the file to edit and its budget in milliseconds.
const TEMPLATES: [(&str, &str, &str, f64); 3] = [
    ("edit-rust", "rust", "src/lib.rs", 3000.0),
    ("edit-c", "c", "src/game.c", 3000.0),
    ("edit-lua", "lua", "main.lua", 300.0),
];
const PATIENCE: Duration = Duration::from_secs(60);

struct Player(Child);

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The top rows of the panel, where the HUD's text is.
fn hud(panel: &Path) -> Vec<u8> {
    let mut pixels = std::fs::read(panel).unwrap_or_default();
    pixels.truncate(320 * 2 * 12);
    pixels
}

fn wait_for(what: &str, limit: Duration, mut has_happened: impl FnMut() -> bool) -> Result {
    let began = Instant::now();
    while !has_happened() {
        if began.elapsed() > limit {
            return Err(format!("{what} did not happen").into());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}

pub fn rows(bench: &mut Bench) -> Result {
    let vitrine = vitrine();
    for (name, language, code, budget) in TEMPLATES {
        if !bench.wants(name) {
            continue;
        }
        let folder = tempfile::tempdir()?;
        let (panel, code) = (
            folder.path().join("panel"),
            folder.path().join("game").join(code),
        );
        let command = |arguments: &str| {
            let mut command = Command::new(&vitrine);
            command
                .current_dir(folder.path())
                .args(arguments.split(' '));
            command.stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        command(&format!("new game --lang {language}")).status()?;
        std::fs::write(&panel, vec![0; 320 * 240 * 2])?;
        let blank = hud(&panel);
        let play = "play game --watch --saves saves --display framebuffer:panel:320x240,rgb565";
        let _player = Player(command(play).spawn()?);
        wait_for("the first frame", PATIENCE * 10, || hud(&panel) != blank)?;

        // Each text is new, so that no cache has seen the code.
        let (source, mut times) = (std::fs::read_to_string(&code)?, Vec::new());
        for round in 0..7 {
            std::thread::sleep(Duration::from_millis(500));
            let (before, began) = (hud(&panel), Instant::now());
            let text = format!("\"{round}{} ", std::process::id());
            std::fs::write(&code, source.replace("\"Score ", &text))?;
            wait_for("the edit", PATIENCE, || hud(&panel) != before)?;
            times.push((began.elapsed().as_secs_f64() * 1e3, budget));
        }
        bench.record((name, 1.0), &times);
    }
    Ok(())
}
