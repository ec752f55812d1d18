//! Just enough of SDL2 to copy parts of textures with its software renderer.
#![allow(unsafe_code, reason = "calls a C library")]

use std::ffi::{c_char, c_void};
use std::ptr::null;

use libloading::Library;
use vitrine_host::assets::Image;

use crate::Result;

/// It copies fastest onto pixels without alpha, and from them where a texture is opaque.
const XRGB: u32 = 0x1616_1804;
const ARGB: u32 = 0x1636_2004;

/// Left, top, width and height.
pub type Rect = [i32; 4];
type Handle = *mut c_void;

/// Calls a function of the library with arguments of the given C types.
macro_rules! sdl {
    ($library:expr, $name:ident($($value:expr => $ty:ty),*) -> $result:ty) => {
        // SAFETY: each use gives the function's documented signature, and pointers to data that
        // outlives the call or, for the pixels, the renderer.
        unsafe { $library.get::<unsafe extern "C" fn($($ty),*) -> $result>(stringify!($name).as_bytes())?($($value),*) }
    };
}

#[derive(Clone, Copy)]
pub struct Texture(Handle);

pub struct SoftwareRenderer {
    library: Library,
    renderer: Handle,
    /// These two are looked up once, since a frame calls them.
    copy: unsafe extern "C" fn(Handle, Handle, &Rect, &Rect) -> i32,
    flush: unsafe extern "C" fn(Handle) -> i32,
    /// Top row first. Their top byte means nothing.
    pub pixels: Vec<u32>,
}

impl SoftwareRenderer {
    pub fn new([width, height]: [i32; 2]) -> Result<Self> {
        // SAFETY: SDL's initialisers have no preconditions.
        let library = unsafe { Library::new("libSDL2-2.0.so.0") }?;
        let mut pixels = vec![0; (width * height) as usize];
        sdl!(library, SDL_SetHint(c"SDL_RENDER_BATCHING".as_ptr() => *const c_char, c"1".as_ptr() => *const c_char) -> i32);
        let surface = sdl!(library, SDL_CreateRGBSurfaceWithFormatFrom(pixels.as_mut_ptr() => *mut u32, width => i32, height => i32, 32 => i32, 4 * width => i32, XRGB => u32) -> Handle);
        let renderer = sdl!(library, SDL_CreateSoftwareRenderer(surface => Handle) -> Handle);
        assert!(!renderer.is_null());
        // SAFETY: the fields have the documented signatures, and `Self` keeps the library loaded.
        let (copy, flush) = unsafe {
            (
                *library.get(b"SDL_RenderCopy")?,
                *library.get(b"SDL_RenderFlush")?,
            )
        };
        Ok(Self {
            library,
            renderer,
            copy,
            flush,
            pixels,
        })
    }

    /// A texture that is blended, unless the image is opaque.
    pub fn texture(&self, image: &Image) -> Result<Texture> {
        let (width, height) = (image.width as i32, image.height as i32);
        let is_blended = image.pixels.iter().any(|pixel| pixel >> 24 != 255);
        let format = if is_blended { ARGB } else { XRGB };
        // A static texture without alpha is run-length encoded, which only slows an opaque one.
        let streaming = 1;
        let texture = sdl!(self.library, SDL_CreateTexture(self.renderer => Handle, format => u32, streaming => i32, width => i32, height => i32) -> Handle);
        let status = sdl!(self.library, SDL_UpdateTexture(texture => Handle, null() => *const Rect, image.pixels.as_ptr() => *const u32, 4 * width => i32) -> i32);
        assert_eq!(status, 0);
        sdl!(self.library, SDL_SetTextureBlendMode(texture => Handle, is_blended.into() => i32) -> i32);
        Ok(Texture(texture))
    }

    pub fn copy(&mut self, texture: Texture, source: Rect, target: Rect) {
        // SAFETY: the renderer and its textures are never destroyed.
        unsafe { (self.copy)(self.renderer, texture.0, &source, &target) };
    }

    /// Returns once the pixels are there.
    pub fn finish(&mut self) {
        // SAFETY: as in `copy`.
        unsafe { (self.flush)(self.renderer) };
    }
}
