//! The terminal and signals. The test starts itself again for each way that a process can end.
#![expect(unsafe_code, reason = "pseudo-terminals and signals need system calls")]

use std::ffi::CStr;
use std::fs::File;
use std::io::Write;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use libc::{SIGABRT, SIGHUP, SIGILL, SIGINT, SIGQUIT, SIGSEGV, SIGTERM};
use vitrine_player::console::{ConsoleError, Terminal, signals};

/// The keyboard's end of a new pseudo-terminal, and the path of the other.
fn new_terminal() -> (File, String) {
    let mut name = [0; 64];
    // SAFETY: the descriptor is new, and the name's buffer has the stated length.
    unsafe {
        let master = libc::posix_openpt(libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC);
        assert!(master >= 0 && libc::grantpt(master) == 0 && libc::unlockpt(master) == 0);
        assert_eq!(libc::ptsname_r(master, name.as_mut_ptr(), name.len()), 0);
        let path = CStr::from_ptr(name.as_ptr()).to_str().unwrap().into();
        (File::from_raw_fd(master), path)
    }
}

fn open(path: &str) -> File {
    File::options()
        .read(true)
        .custom_flags(libc::O_NOCTTY)
        .open(path)
        .unwrap()
}

fn settings(terminal: &File) -> (libc::tcflag_t, libc::tcflag_t, Vec<u8>) {
    // SAFETY: zeros are a valid `termios`, which the call fills.
    unsafe {
        let mut found: libc::termios = std::mem::zeroed();
        assert_eq!(libc::tcgetattr(terminal.as_raw_fd(), &mut found), 0);
        (found.c_lflag, found.c_iflag, found.c_cc.to_vec())
    }
}

fn echoes(terminal: &File) -> bool {
    settings(terminal).0 & libc::ECHO != 0
}

fn has_input(terminal: &File, wait_ms: i32) -> bool {
    let mut asked = libc::pollfd {
        fd: terminal.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: the call is given one `pollfd`.
    unsafe { libc::poll(&mut asked, 1, wait_ms) == 1 }
}

fn raise(signal: i32) {
    // SAFETY: it signals this thread alone.
    unsafe { libc::raise(signal) };
}

extern "C" fn survive(_: i32) {}

/// The child's part.
fn end_by(ending: &str, path: &str) {
    // SAFETY: `survive` does nothing, and the limit is only read.
    unsafe {
        libc::setrlimit(
            libc::RLIMIT_CORE,
            &libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            },
        );
        // Whatever runs the tests may have had these ignored.
        for signal in [SIGINT, SIGHUP, SIGQUIT, SIGTERM] {
            libc::signal(signal, libc::SIG_DFL);
        }
        match ending {
            "trap" => libc::signal(SIGILL, survive as extern "C" fn(i32) as usize),
            "nohup" => libc::signal(SIGHUP, libc::SIG_IGN),
            _ => 0,
        };
    }
    let watched = open(path);
    let terminal = Terminal::take_at(Path::new(path)).unwrap();
    assert!(!echoes(&watched));
    match ending {
        "panic" => {
            // With neither a drop nor an exit, only the hook can restore it.
            std::mem::forget(terminal);
            let _ = std::panic::catch_unwind(|| panic!("on purpose"));
            // SAFETY: it ends the process.
            unsafe { libc::_exit(8) }
        }
        "helper" => drop(std::thread::spawn(|| panic!("on purpose")).join()),
        "abort" => std::process::abort(),
        "trap" => raise(SIGILL),
        "nohup" => {
            signals::listen();
            raise(SIGHUP);
            assert!(!signals::leave_requested());
        }
        "leave" | "insist" => {
            signals::listen();
            assert!(!signals::leave_requested());
            raise(SIGINT);
            assert!(signals::leave_requested());
            raise(SIGHUP);
            raise(if ending == "leave" { SIGTERM } else { SIGINT });
        }
        "exit" => {}
        signal => raise(signal.parse().unwrap()),
    }
    assert!(!echoes(&watched));
    std::process::exit(7)
}

#[test]
fn every_ending_restores_the_terminal() {
    if let Ok(order) = std::env::var("VITRINE_TEST_ENDING") {
        let (ending, path) = order.split_once(' ').unwrap();
        return end_by(ending, path);
    }
    let named = [
        ("exit", Some(7), None),
        ("panic", Some(8), None),
        ("helper", Some(7), None),
        ("abort", None, Some(SIGABRT)),
        ("trap", Some(7), None),
        ("nohup", Some(7), None),
        ("leave", Some(7), None),
        ("insist", None, Some(SIGINT)),
    ];
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGILL];
    let named = named.map(|(ending, code, signal)| (ending.to_owned(), code, signal));
    let fatal = fatal.map(|signal| (signal.to_string(), None, Some(signal)));
    for (ending, code, signal) in named.into_iter().chain(fatal) {
        let (_keyboard, path) = new_terminal();
        let terminal = open(&path);
        let before = settings(&terminal);
        assert!(echoes(&terminal));
        let output = Command::new(std::env::current_exe().unwrap())
            .args([
                "--exact",
                "terminal::every_ending_restores_the_terminal",
                "--nocapture",
            ])
            .env("VITRINE_TEST_ENDING", format!("{ending} {path}"))
            .output()
            .unwrap();
        let (status, stderr) = (output.status, String::from_utf8_lossy(&output.stderr));
        assert_eq!(
            (status.code(), status.signal()),
            (code, signal),
            "{ending}: {stderr}"
        );
        assert_eq!(settings(&terminal), before, "{ending}");
    }
}

#[test]
fn a_drop_restores_it_and_throws_away_what_was_typed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let refused = Terminal::take_at(file.path());
    assert!(matches!(refused, Err(ConsoleError::Device { .. })));

    let (mut keyboard, path) = new_terminal();
    let terminal = open(&path);
    let before = settings(&terminal);
    for _ in 0..2 {
        let taken = Terminal::take_at(Path::new(&path)).unwrap();
        let again = Terminal::take_at(Path::new(&path));
        assert!(matches!(again, Err(ConsoleError::TerminalTaken)));
        assert!(!echoes(&terminal));
        keyboard.write_all(b"wasd\n").unwrap();
        assert!(has_input(&terminal, 60_000));
        drop(taken);
        assert_eq!(settings(&terminal), before);
        assert!(!has_input(&terminal, 0));
    }
}
