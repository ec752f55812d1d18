//! Copy-on-write images of a memory, which follow it by copying its dirty pages.

use std::sync::Arc;

use vitrine_rewrite::layout::{CHARGED, MARK_REACH, PAGE_SHIFT, WRITTEN};

/// The size of the pages in which a memory is tracked and shared.
pub const PAGE_BYTES: usize = 1 << PAGE_SHIFT;
const CHUNK_PAGES: usize = 64;
const MOST_PAGES: usize = 1 << (32 - PAGE_SHIFT);

type Page = [u8; PAGE_BYTES];
/// `None` stands for zeros, here and for a whole chunk.
type Chunk = [Option<Arc<Page>>; CHUNK_PAGES];

static ZEROS: Page = [0; PAGE_BYTES];

/// A running memory and the marks on the pages written since it last equalled its image.
pub struct LiveMemory<'a> {
    /// The memory.
    pub bytes: &'a mut [u8],
    /// One mark for each of its pages.
    pub dirty: &'a mut [u8],
}

impl LiveMemory<'_> {
    /// Counts the pages that were marked since the last count, and all that lie past `old_bytes`.
    ///
    /// A long write may mark a page past the memory's end, and that mark outlives an observation.
    /// New pages therefore count whatever their marks say.
    #[inline]
    pub fn count_written(&mut self, old_bytes: usize) -> usize {
        const LOW_BITS: u128 = u128::from_ne_bytes([WRITTEN; 16]);
        // A memory is a whole number of wasm pages, each of which has 16 marks.
        let (groups, _) = self.dirty.as_chunks_mut::<16>();
        let old_groups = old_bytes / (16 * PAGE_BYTES);
        let mut count = 16 * groups.len().saturating_sub(old_groups);
        for (index, group) in groups.iter_mut().enumerate() {
            let marks = u128::from_ne_bytes(*group);
            let written = marks & LOW_BITS;
            if written != 0 {
                *group = ((marks ^ written) | (written * u128::from(CHARGED))).to_ne_bytes();
                if index < old_groups {
                    count += written.count_ones() as usize;
                }
            }
        }
        count
    }

    /// Clears the marks, visiting each page that may have changed with how far it may have.
    fn drain(&mut self, mut visit: impl FnMut(usize, &mut Page, usize)) {
        const STRIDE: usize = 128;
        let (pages, _) = self.bytes.as_chunks_mut::<PAGE_BYTES>();
        for first in (0..self.dirty.len()).step_by(STRIDE) {
            let stride = first..(first + STRIDE).min(self.dirty.len());
            if self.dirty[stride.clone()]
                .iter()
                .fold(0, |any, mark| any | mark)
                == 0
            {
                continue;
            }
            for index in stride {
                if std::mem::take(&mut self.dirty[index]) == 0 {
                    continue;
                }
                visit(index, &mut pages[index], PAGE_BYTES);
                // Addresses wrap, so in the largest memory the first page follows the last.
                let next = (index + 1) % MOST_PAGES;
                if self.dirty.get(next) == Some(&0) {
                    visit(next, &mut pages[next], MARK_REACH);
                }
            }
        }
    }
}

/// The content of a memory at one moment. Clones share their pages.
#[derive(Clone, Default)]
pub struct Image {
    chunks: Vec<Option<Arc<Chunk>>>,
    pages: usize,
}

impl Image {
    /// An image of `pages` pages of zeros.
    pub fn zeroed(pages: usize) -> Self {
        let mut image = Self::default();
        image.extend_to(pages);
        image
    }

    /// The size of the memory.
    pub fn byte_len(&self) -> usize {
        self.pages * PAGE_BYTES
    }

    /// The pages that hold anything but zeros, with their numbers, in order.
    pub fn used_pages(&self) -> impl Iterator<Item = (usize, &[u8; PAGE_BYTES])> {
        let stored = (0..self.pages).filter_map(|index| Some((index, &**self.stored(index)?)));
        stored.filter(|(_, page)| **page != ZEROS)
    }

    /// Replaces a page. One past the end is left out.
    pub fn set_page(&mut self, index: usize, content: &[u8; PAGE_BYTES]) {
        if index >= self.pages {
            return;
        }
        let chunk = self.chunks[index / CHUNK_PAGES]
            .get_or_insert_with(|| Arc::new([const { None }; CHUNK_PAGES]));
        let slot = &mut Arc::make_mut(chunk)[index % CHUNK_PAGES];
        match slot.as_mut().and_then(Arc::get_mut) {
            Some(unshared) => *unshared = *content,
            // `Arc::new` would copy the page twice, by way of the stack.
            None => *slot = Arc::<[u8]>::from(&content[..]).try_into().ok(),
        }
    }

    /// Reads a whole memory, whatever its marks say.
    pub fn scan(bytes: &[u8]) -> Self {
        let (pages, _) = bytes.as_chunks::<PAGE_BYTES>();
        let mut image = Self::zeroed(pages.len());
        for (index, page) in pages.iter().enumerate().filter(|(_, page)| **page != ZEROS) {
            image.set_page(index, page);
        }
        image
    }

    /// Takes in what the memory has changed.
    pub fn absorb(&mut self, live: &mut LiveMemory) {
        self.extend_to(live.dirty.len());
        live.drain(|index, page, reach| {
            if page[..reach] != self.page(index)[..reach] {
                self.set_page(index, page);
            }
        });
    }

    /// Undoes what the memory has changed.
    pub fn revert(&self, live: &mut LiveMemory) {
        live.drain(|index, page, reach| page[..reach].copy_from_slice(&self.page(index)[..reach]));
    }

    /// Makes the memory, which has the size of `target`, and this image equal to `target`.
    pub fn switch_to(&mut self, target: &Self, live: &mut LiveMemory) {
        self.truncate(target.pages);
        self.extend_to(target.pages);
        self.revert(live);
        let (pages, _) = live.bytes.as_chunks_mut::<PAGE_BYTES>();
        for (number, pages) in pages.chunks_mut(CHUNK_PAGES).enumerate() {
            if same(self.chunks[number].as_ref(), target.chunks[number].as_ref()) {
                continue;
            }
            for (index, page) in (number * CHUNK_PAGES..).zip(pages) {
                if !same(self.stored(index), target.stored(index)) {
                    *page = *target.page(index);
                }
            }
            self.chunks[number].clone_from(&target.chunks[number]);
        }
    }

    fn truncate(&mut self, pages: usize) {
        if pages >= self.pages {
            return;
        }
        self.pages = pages;
        self.chunks.truncate(pages.div_ceil(CHUNK_PAGES));
        if let Some(Some(cut)) = self.chunks.get_mut(pages / CHUNK_PAGES) {
            Arc::make_mut(cut)[pages % CHUNK_PAGES..].fill(None);
        }
    }

    fn extend_to(&mut self, pages: usize) {
        if pages > self.pages {
            self.pages = pages;
            self.chunks.resize(pages.div_ceil(CHUNK_PAGES), None);
        }
    }

    fn stored(&self, index: usize) -> Option<&Arc<Page>> {
        self.chunks.get(index / CHUNK_PAGES)?.as_ref()?[index % CHUNK_PAGES].as_ref()
    }

    fn page(&self, index: usize) -> &Page {
        self.stored(index).map_or(&ZEROS, |page| page)
    }
}

fn same<T>(a: Option<&Arc<T>>, b: Option<&Arc<T>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr)
}
