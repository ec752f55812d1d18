//! Lights a framebuffer device, and asks it for its layout.
#![expect(unsafe_code, reason = "a framebuffer is driven by ioctls")]

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;

use libc::c_ulong;

use super::check;
use crate::console::{Channel, ConsoleError, Layout};

const FBIOGET_VSCREENINFO: libc::Ioctl = 0x4600;
const FBIOPUT_VSCREENINFO: libc::Ioctl = 0x4601;
const FBIOGET_FSCREENINFO: libc::Ioctl = 0x4602;
const FBIOBLANK: libc::Ioctl = 0x4611;
const FB_BLANK_UNBLANK: c_ulong = 0;
/// Set the mode now, even if it is the one in force.
const FB_ACTIVATE_FORCE: u32 = 128;

/// `fb_var_screeninfo` of `linux/fb.h`.
#[derive(Default)]
#[repr(C)]
struct Mode {
    size: [u32; 2],
    _virtual_size: [u32; 2],
    pan: [u32; 2],
    pixel_bits: u32,
    _grayscale: u32,
    /// The offset, length and bit order of red, green and blue.
    channels: [[u32; 3]; 3],
    _alpha_and_kind: [u32; 4],
    activate: u32,
    _rest: [u32; 18],
}

/// `fb_fix_screeninfo` of `linux/fb.h`.
#[derive(Default)]
#[repr(C)]
struct Memory {
    _id: [u8; 16],
    _address: c_ulong,
    _length_and_kind: [u32; 4],
    _pan_steps: [u16; 3],
    stride: u32,
    _mmio_address: c_ulong,
    _mmio_length_and_accelerator: [u32; 2],
    _capabilities: [u16; 3],
}

const _: () = {
    let is_wide = size_of::<c_ulong>() == 8;
    assert!(size_of::<Mode>() == 160);
    assert!(size_of::<Memory>() == if is_wide { 80 } else { 68 });
    assert!(std::mem::offset_of!(Memory, stride) == if is_wide { 48 } else { 44 });
};

/// The open device, its layout, and where in it the first visible pixel is.
pub fn open_panel(path: &Path) -> Result<(File, Layout, u64), ConsoleError> {
    let opened = File::options().read(true).write(true).open(path);
    let advice = "check that the panel is there, and that you are in the `video` group";
    let file = opened.map_err(ConsoleError::device(path, advice))?;

    let refused = ConsoleError::device(path, "it is not a framebuffer, so give its layout");
    let (mut mode, mut memory) = (Mode::default(), Memory::default());
    // SAFETY: the request fills one `fb_var_screeninfo`, which is integers alone.
    check(unsafe { libc::ioctl(file.as_raw_fd(), FBIOGET_VSCREENINFO, &raw mut mode) })
        .map_err(refused)?;
    // A panel that no console has drawn on stays dark until its mode is set, and one that has been
    // idle may be blanked. A driver that refuses either needs neither.
    mode.activate = FB_ACTIVATE_FORCE;
    // SAFETY: the first request reads one `fb_var_screeninfo`, and writes back the mode that it
    // set. The second takes an integer.
    unsafe {
        libc::ioctl(file.as_raw_fd(), FBIOPUT_VSCREENINFO, &raw mut mode);
        libc::ioctl(file.as_raw_fd(), FBIOBLANK, FB_BLANK_UNBLANK);
    }
    // SAFETY: the request fills one `fb_fix_screeninfo`, which is integers alone.
    check(unsafe { libc::ioctl(file.as_raw_fd(), FBIOGET_FSCREENINFO, &raw mut memory) })
        .map_err(refused)?;

    let pixel_bytes = mode.pixel_bits / 8;
    // Some drivers leave it out when the rows have no padding.
    let stride = match memory.stride {
        0 => mode.size[0].saturating_mul(pixel_bytes),
        stride => stride,
    };
    let channels = mode
        .channels
        .map(|[offset, bits, _]| Channel { offset, bits });
    let layout = Layout::new(mode.size, mode.pixel_bits, stride, channels).map_err(|cause| {
        let path = path.to_owned();
        ConsoleError::Layout { path, cause }
    })?;
    let [x, y] = mode.pan.map(u64::from);
    Ok((
        file,
        layout,
        y * u64::from(stride) + x * u64::from(pixel_bytes),
    ))
}
