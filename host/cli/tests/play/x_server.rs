//! An X server with no window manager, whose screen is a file.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::playing::{Owned, Playing};
use crate::support::Folder;
use crate::support::until;

const INSTALL: &str = "these tests need Xvfb and xdotool, which ./dev test installs";

pub struct XServer {
    _process: Owned,
    folder: Folder,
    display: String,
}

impl XServer {
    pub fn start() -> Self {
        let folder = Folder::new();
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24 -fbdir".split(' '))
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut process = Owned(server.expect(INSTALL));
        let mut lines = BufReader::new(process.0.stdout.as_mut().unwrap()).lines();
        let display = format!(":{}", lines.next().expect("Xvfb has ended").unwrap());
        Self {
            _process: process,
            folder,
            display,
        }
    }

    pub fn display(&self) -> (&str, &str) {
        ("DISPLAY", &self.display)
    }

    /// Starts the player, and gives its window the focus.
    pub fn play(&self, folder: &Folder, arguments: &str) -> Playing {
        let arguments = format!("{arguments} --display window");
        let playing = Playing::start(folder, &arguments, &[self.display()]);
        self.focus(&playing);
        playing
    }

    /// Waits for the player's window, and gives it the focus.
    pub fn focus(&self, playing: &Playing) {
        let focus = || self.try_xdotool("search --onlyvisible --name . windowfocus --sync");
        until(|| format!("a window, after\n{}", playing.log()), focus);
    }

    fn try_xdotool(&self, arguments: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.envs([self.display()]).args(arguments.split(' '));
        let output = command.output().expect(INSTALL);
        let text = String::from_utf8_lossy(&output.stdout);
        output.status.success().then(|| text.trim().into())
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        self.try_xdotool(arguments).expect(arguments);
    }

    /// Runs one of xdotool's commands on the player's window.
    #[track_caller]
    pub fn window(&self, command: &str) {
        self.xdotool(&format!("search --name . {command}"));
    }

    /// Opens the menu and chooses its entry at `index`.
    pub fn choose(&self, index: usize) {
        self.xdotool(&format!("key ctrl+q {}space", "Down ".repeat(index)));
    }

    #[track_caller]
    pub fn title_becomes(&self, is_it: impl Fn(&str) -> bool) {
        let title = || self.try_xdotool("search --name . getwindowname");
        let what = || format!("a title other than {:?}", title());
        until(what, || title().filter(|title| is_it(title)));
    }

    /// Red, green and blue, read from the screen's XWD file.
    pub fn pixel(&self, [x, y]: [usize; 2]) -> [u8; 3] {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header, stride, colors) = (field(0), field(12), field(19));
        let at = header + colors * 12 + y * stride + x * 4;
        [file[at + 2], file[at + 1], file[at]]
    }

    #[track_caller]
    pub fn pixel_becomes(&self, point: [usize; 2], color: [u8; 3]) {
        let is_near = |seen: [u8; 3]| (0..3).all(|at| seen[at].abs_diff(color[at]) <= 2);
        let what = || format!("{color:?} at {point:?}, not {:?}", self.pixel(point));
        until(what, || is_near(self.pixel(point)).then_some(()));
    }
}
