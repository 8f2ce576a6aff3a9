//! A 16-bit value for each square of a board. A large buffer asks for huge pages, since touching tens
//! of megabytes of small pages for the first time takes longer than the search that fills them.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use rayon::prelude::*;

/// Also the number of values that one thread fills or reads at a time.
pub(crate) const VALUES_PER_HUGE_PAGE: usize = 1 << 20;

#[derive(Debug)]
pub(crate) enum U16Buffer {
    Heap(Vec<u16>),
    Mapped(MmapMut),
}

impl U16Buffer {
    pub fn filled(len: usize, value: u16) -> Self {
        if len < 2 * VALUES_PER_HUGE_PAGE {
            return Self::Heap(vec![value; len]);
        }
        let Ok(pages) = MmapMut::map_anon(len * size_of::<u16>()) else { return Self::Heap(vec![value; len]) };
        // It is only advice, and small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let mut buffer = Self::Mapped(pages);
        buffer.par_chunks_mut(VALUES_PER_HUGE_PAGE).for_each(|page| page.fill(value));
        buffer
    }
}

impl Deref for U16Buffer {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for U16Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u16] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
