//! What passes between C and Rust: memory, requests, and the imports, through the C bindings.
//!
//! Both languages use `malloc`, so each may free what the other has allocated.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::sync::Once;

use glam::{Quat, Vec3};
use vitrine_physics::{Error, Scene};

/// A list or a string, as the bindings have it.
#[repr(C)]
struct List<T> {
    items: *const T,
    len: usize,
}

impl<T: Clone> List<T> {
    const EMPTY: Self = Self {
        items: std::ptr::null(),
        len: 0,
    };

    fn of(items: &[T]) -> Self {
        Self {
            items: items.as_ptr(),
            len: items.len(),
        }
    }

    /// Only for a list that C has made, or whose slice is still there.
    fn items(&self) -> &[T] {
        if self.len == 0 {
            return &[];
        }
        // SAFETY: C keeps what it lends until the call returns.
        unsafe { std::slice::from_raw_parts(self.items, self.len) }
    }

    /// The list that an import writes, which this frees.
    fn taken(import: impl FnOnce(&mut Self)) -> Vec<T> {
        let mut list = Self::EMPTY;
        import(&mut list);
        if list.len == 0 {
            return Vec::new();
        }
        // SAFETY: the bindings have it from `malloc`, as `Malloc` would, and leave it to the caller.
        unsafe { Vec::from_raw_parts(list.items.cast_mut(), list.len, list.len) }
    }
}

type Text = List<u8>;
type Words = List<u32>;

// Each takes pointers only as references, and keeps none.
unsafe extern "C" {
    safe fn run_dt() -> f32;
    safe fn scene_paused() -> bool;
    safe fn scene_alive(id: u32) -> bool;
    safe fn scene_name(id: u32, name: &mut Text);
    safe fn scene_model(id: u32, model: &mut Text);
    safe fn scene_children(id: u32, children: &mut Words);
    safe fn assets_model_triangles(name: &Text, lists: &mut [Words; 2]) -> bool;
    safe fn bodies_changes(json: &mut Text);
    safe fn bodies_places(ids: &Words, places: &mut Words);
    safe fn bodies_local_bounds(id: u32, bounds: &mut [[f32; 3]; 2]) -> bool;
    safe fn bodies_terrain_grid(name: &Text, grid: &mut Words);
    safe fn bodies_map_shapes(tags: &List<[usize; 2]>, shapes: &mut Words);
    safe fn physics_place(changes: &Words);

    fn host_fail(message: *const u8, length: usize) -> !;
    fn malloc(size: usize) -> *mut u8;
    fn aligned_alloc(align: usize, size: usize) -> *mut u8;
    fn realloc(block: *mut u8, size: usize) -> *mut u8;
    fn free(block: *mut u8);
}

struct Malloc;

#[global_allocator]
static MALLOC: Malloc = Malloc;

/// What `malloc` aligns every block to.
const ALIGN: usize = 16;

// SAFETY: C's allocator gives blocks of the size that is asked, and each alignment is seen to.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: both take any size, and a layout's alignment is a power of two.
        unsafe {
            match layout.align() {
                ..=ALIGN => malloc(layout.size()),
                align => aligned_alloc(align, layout.pad_to_align().size()),
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller had it from this allocator.
        unsafe { free(block) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller had the block from this allocator, and the new layout is valid.
        unsafe {
            if layout.align() <= ALIGN {
                return realloc(block, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                free(block);
            }
            moved
        }
    }
}

/// The host, through the C bindings.
pub struct Host;

fn text(import: impl FnOnce(&mut Text)) -> String {
    String::from_utf8(List::taken(import)).unwrap_or_default()
}

impl Scene for Host {
    fn dt(&self) -> f32 {
        run_dt()
    }

    fn is_paused(&self) -> bool {
        scene_paused()
    }

    fn is_alive(&self, id: u32) -> bool {
        scene_alive(id)
    }

    fn name(&self, id: u32) -> String {
        text(|name| scene_name(id, name))
    }

    fn model(&self, id: u32) -> String {
        text(|model| scene_model(id, model))
    }

    fn children(&self, id: u32) -> Vec<u32> {
        List::taken(|children| scene_children(id, children))
    }

    fn place(&self, moved: &[(u32, Vec3, Quat)]) {
        const POSITION_AND_ROTATION: u32 = 3;
        let mut words = Vec::with_capacity(9 * moved.len());
        for (id, position, rotation) in moved {
            words.extend([*id, POSITION_AND_ROTATION]);
            words.extend(position.to_array().map(f32::to_bits));
            words.extend(rotation.to_array().map(f32::to_bits));
        }
        physics_place(&List::of(&words));
    }

    fn model_triangles(&self, model: &str) -> Option<(Vec<u32>, Vec<u32>)> {
        let mut lists = [List::EMPTY, List::EMPTY];
        let is_known = assets_model_triangles(&List::of(model.as_bytes()), &mut lists);
        is_known.then(|| lists.map(|list| List::taken(|it| *it = list)).into())
    }

    fn changes(&self) -> String {
        text(|json| bodies_changes(json))
    }

    fn places(&self, ids: &[u32]) -> Vec<u32> {
        List::taken(|places| bodies_places(&List::of(ids), places))
    }

    fn local_bounds(&self, id: u32) -> Option<[Vec3; 2]> {
        let mut bounds = [[0.0; 3]; 2];
        bodies_local_bounds(id, &mut bounds).then(|| bounds.map(Vec3::from_array))
    }

    fn terrain_grid(&self, name: &str) -> Vec<u32> {
        List::taken(|grid| bodies_terrain_grid(&List::of(name.as_bytes()), grid))
    }

    fn map_shapes(&self, tags: &[String]) -> Vec<u32> {
        let span = |tag: &String| [tag.as_ptr().expose_provenance(), tag.len()];
        let tags: Vec<_> = tags.iter().map(span).collect();
        List::taken(|shapes| bodies_map_shapes(&List::of(&tags), shapes))
    }
}

/// The `Call` of `api/physics.c`.
#[repr(C)]
pub struct Call {
    name: *const c_char,
    id: u32,
    other: u32,
    vectors: [[f32; 3]; 2],
    has_vector: [bool; 2],
    sensors: bool,
    groups: Words,
    json: Text,
    /// These last until the next call.
    words: Words,
    refusal: Text,
}

/// What a script asks for.
pub struct Request<'a> {
    pub name: &'a str,
    /// An entity, or a joint's number.
    pub id: u32,
    /// The other end of a joint, or what a search ignores.
    pub other: Option<u32>,
    /// A single number is a vector's x.
    pub vectors: [Option<Vec3>; 2],
    pub sensors: bool,
    pub groups: &'a [u32],
    pub json: &'a str,
}

impl Call {
    /// Sets `words` and returns true, or sets `refusal`.
    pub fn answer(&mut self, answer: fn(&Request, &mut Vec<u32>) -> Result<(), Error>) -> bool {
        thread_local! {
            static KEPT: RefCell<(Vec<u32>, String)> = const { RefCell::new((Vec::new(), String::new())) };
        }
        static HOOK: Once = Once::new();
        HOOK.call_once(report_panics);

        // SAFETY: C gives a string literal.
        let name = unsafe { CStr::from_ptr(self.name) };
        let request = Request {
            name: name.to_str().unwrap_or_default(),
            id: self.id,
            other: Some(self.other).filter(|&id| id != 0),
            vectors: [0, 1].map(|at| self.has_vector[at].then(|| self.vectors[at].into())),
            sensors: self.sensors,
            groups: self.groups.items(),
            json: str::from_utf8(self.json.items()).unwrap_or_default(),
        };
        let (words, refusal) = KEPT.with_borrow_mut(|(words, refusal)| {
            words.clear();
            *refusal =
                (answer(&request, words).err()).map_or_else(String::new, |it| it.to_string());
            (List::of(words), List::of(refusal.as_bytes()))
        });
        self.words = words;
        self.refusal = refusal;
        self.refusal.len == 0
    }
}

fn report_panics() {
    std::panic::set_hook(Box::new(|info| {
        let message = format!("physics {info}");
        // SAFETY: the pointer and the length are those of one string.
        unsafe { host_fail(message.as_ptr(), message.len()) }
    }));
}
