//! Just enough OpenGL, through Mesa's off-screen library, to draw one lit, textured mesh.
#![allow(unsafe_code, reason = "calls a C library")]

use std::ffi::{CStr, c_char, c_void};

use libloading::Library;
use vitrine_host::assets::{Mesh, Texture};
use vitrine_host::render::Frame;

use crate::Result;

const BGRA: u32 = 0x80e1;
const UNSIGNED_BYTE: u32 = 0x1401;
const FLOAT: u32 = 0x1406;
const TEXTURE_2D: u32 = 0x0de1;
const LIGHT0: u32 = 0x4000;
const ARRAY_BUFFER: u32 = 0x8892;
const ELEMENT_ARRAY_BUFFER: u32 = 0x8893;

/// Calls a function of the library with arguments of the given C types.
macro_rules! gl {
    ($library:expr, $name:ident($($value:expr => $ty:ty),*) $(-> $result:ty)?) => {
        // SAFETY: each use gives the function's documented signature, and pointers to data that
        // outlives the call or, for the colour buffer, the context.
        unsafe {
            let lookup = $library.get::<unsafe extern "C" fn(*const c_char) -> *const c_void>(b"OSMesaGetProcAddress")?;
            let address = lookup(concat!(stringify!($name), "\0").as_ptr().cast());
            assert!(!address.is_null(), stringify!($name));
            std::mem::transmute::<*const c_void, unsafe extern "C" fn($($ty),*) $(-> $result)?>(address)($($value),*)
        }
    };
}

pub struct Llvmpipe {
    library: &'static Library,
    /// Top row first.
    pub pixels: Vec<u32>,
    indices: i32,
}

impl Llvmpipe {
    /// Sets up `frame`'s camera and light, with the mesh and its texture in buffers of Mesa's own.
    pub fn new(frame: &Frame, mesh: &Mesh, texture: &Texture) -> Result<Self> {
        // SAFETY: Mesa's initialisers have no preconditions. Its threads outlive us, so it stays loaded.
        let library = &*Box::leak(Box::new(unsafe { Library::new("libOSMesa.so.8") }?));
        let (width, height) = (frame.width as i32, frame.height as i32);
        let mut pixels = vec![0; (width * height) as usize];
        let context = gl!(library, OSMesaCreateContextExt(1 => u32, 24 => i32, 0 => i32, 0 => i32, 0 => usize) -> usize);
        gl!(library, OSMesaMakeCurrent(context => usize, pixels.as_mut_ptr() => *mut u32, UNSIGNED_BYTE => u32, width => i32, height => i32));
        gl!(library, OSMesaPixelStore(0x11 => i32, 0 => i32));
        let name = gl!(library, glGetString(0x1f01 => u32) -> *const c_char);
        // SAFETY: with a current context, that is a static C string.
        let name = unsafe { CStr::from_ptr(name) };
        assert!(name.to_bytes().starts_with(b"llvmpipe"), "{name:?}");

        // Depth test, back-face culling, lighting, one light and the texture.
        for capability in [0x0b71, 0x0b44, 0x0b50, LIGHT0, TEXTURE_2D] {
            gl!(library, glEnable(capability => u32));
        }
        gl!(library, glDisable(0x0bd0 => u32));
        let peer = Self {
            library,
            pixels,
            indices: mesh.indices.len() as i32,
        };
        peer.set_view_and_light(frame)?;
        peer.upload(mesh, texture)?;
        Ok(peer)
    }

    fn set_view_and_light(&self, frame: &Frame) -> Result {
        let library = self.library;
        let [view, projection] = vitrine_host::render::BundleHeader::matrices(&frame.view);
        for (mode, matrix) in [(0x1701, projection), (0x1700, view)] {
            gl!(library, glMatrixMode(mode => u32));
            gl!(library, glLoadMatrixf(matrix.as_ptr() => *const f32));
        }
        let with = |[a, b, c]: [f32; 3], last: f32| [a, b, c, last];
        let light = &frame.lighting;
        let toward = with(light.direction.map(|value| -value), 0.0);
        gl!(library, glLightfv(LIGHT0 => u32, 0x1203 => u32, toward.as_ptr() => *const f32));
        gl!(library, glLightfv(LIGHT0 => u32, 0x1201 => u32, with(light.color, 1.0).as_ptr() => *const f32));
        gl!(library, glLightModelfv(0x0b53 => u32, with(light.ambient, 1.0).as_ptr() => *const f32));
        gl!(library, glMaterialfv(0x0408 => u32, 0x1602 => u32, [1.0f32; 4].as_ptr() => *const f32));
        let [r, g, b, a] = frame.background;
        gl!(library, glClearColor(r => f32, g => f32, b => f32, a => f32));
        Ok(())
    }

    fn upload(&self, mesh: &Mesh, texture: &Texture) -> Result {
        let library = self.library;
        for (level, image) in (0..).zip(&texture.levels) {
            let (width, height, pixels) = (image.width, image.height, image.pixels.as_ptr());
            gl!(library, glTexImage2D(TEXTURE_2D => u32, level => i32, 0x8058 => u32, width => u32, height => u32, 0 => i32, BGRA => u32, UNSIGNED_BYTE => u32, pixels => *const u32));
        }
        // Bilinear within the nearest level, as ours is.
        gl!(library, glTexParameteri(TEXTURE_2D => u32, 0x2801 => u32, 0x2701 => i32));

        let fill = |target: u32, buffer: u32, data: *const c_void, words: usize| -> Result {
            gl!(library, glBindBuffer(target => u32, buffer => u32));
            gl!(library, glBufferData(target => u32, words * 4 => usize, data => *const c_void, 0x88e4 => u32));
            Ok(())
        };
        fill(
            ARRAY_BUFFER,
            1,
            mesh.positions.as_ptr().cast(),
            mesh.positions.len() * 3,
        )?;
        gl!(library, glVertexPointer(3 => i32, FLOAT => u32, 0 => i32, 0 => usize));
        fill(
            ARRAY_BUFFER,
            2,
            mesh.normals.as_ptr().cast(),
            mesh.normals.len() * 3,
        )?;
        gl!(library, glNormalPointer(FLOAT => u32, 0 => i32, 0 => usize));
        fill(
            ARRAY_BUFFER,
            3,
            mesh.uvs.as_ptr().cast(),
            mesh.uvs.len() * 2,
        )?;
        gl!(library, glTexCoordPointer(2 => i32, FLOAT => u32, 0 => i32, 0 => usize));
        fill(
            ELEMENT_ARRAY_BUFFER,
            4,
            mesh.indices.as_ptr().cast(),
            mesh.indices.len(),
        )?;
        for array in [0x8074, 0x8075, 0x8078] {
            gl!(library, glEnableClientState(array => u32));
        }
        Ok(())
    }

    /// Clears, draws, and waits until the pixels are there.
    pub fn draw(&mut self) -> Result {
        gl!(self.library, glClear(0x4100 => u32));
        gl!(self.library, glDrawElements(4 => u32, self.indices => i32, 0x1405 => u32, 0 => usize));
        gl!(self.library, glFinish());
        Ok(())
    }
}
