//! Output for an exported game on Windows, which starts without a console.
#![expect(unsafe_code, reason = "the standard library has neither call")]

use std::ffi::c_void;

type Handle = *mut c_void;

const PARENT_PROCESS: u32 = u32::MAX;
const STDOUT: u32 = -11i32 as u32;
const STDERR: u32 = -12i32 as u32;
const UNKNOWN_FILE_TYPE: u32 = 0;
const ERROR_ICON: u32 = 0x10;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
    safe fn GetStdHandle(stream: u32) -> Handle;
    fn GetFileType(file: Handle) -> u32;
    fn SetStdHandle(stream: u32, file: Handle) -> i32;
}

#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: Handle, text: *const u16, caption: *const u16, style: u32) -> i32;
}

fn open_handle(stream: u32) -> Option<Handle> {
    let handle = GetStdHandle(stream);
    // SAFETY: it only looks the handle up, and an invalid one has no type.
    (unsafe { GetFileType(handle) } != UNKNOWN_FILE_TYPE).then_some(handle)
}

/// Has stdout and stderr go to the terminal that started the program, unless they are redirected.
pub fn attach() {
    let redirected = [STDOUT, STDERR].map(|stream| Some((stream, open_handle(stream)?)));
    // It fails after a double click, which has no terminal.
    AttachConsole(PARENT_PROCESS);
    for (stream, handle) in redirected.into_iter().flatten() {
        // SAFETY: the handle was that stream's, and nothing has closed it.
        unsafe { SetStdHandle(stream, handle) };
    }
}

/// Shows an error in a message box, if nobody would see stderr.
pub fn show_if_absent(error: &str) {
    if open_handle(STDERR).is_some() {
        return;
    }
    let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
    let text = wide(error);
    let caption = wide("The game cannot go on");
    // SAFETY: both texts end in 0, and outlive the call.
    unsafe {
        MessageBoxW(
            std::ptr::null_mut(),
            text.as_ptr(),
            caption.as_ptr(),
            ERROR_ICON,
        )
    };
}
