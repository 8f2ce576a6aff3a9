//! A value for each square of a board. A large buffer asks for huge pages, since touching tens
//! of megabytes of small pages for the first time takes longer than the search that fills them.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;
use rayon::prelude::*;

/// A huge page holds this many 16-bit values. A thread fills or reads that many at a time.
pub(crate) const VALUES_PER_HUGE_PAGE: usize = 1 << 20;

/// A buffer is mapped only if it fills about two huge pages.
const MIN_MAPPED_BYTES: usize = 4_000_000;

#[derive(Debug)]
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod + Send + Sync> Buffer<T> {
    /// A large buffer's pages cost time only when they are first touched.
    pub fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        let Some(Ok(pages)) = (bytes >= MIN_MAPPED_BYTES).then(|| MmapMut::map_anon(bytes)) else {
            return Self::Heap(vec![T::zeroed(); len]);
        };
        // The advice may be ignored, since small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Self::Mapped(pages)
    }

    pub fn filled(len: usize, value: T) -> Self {
        let mut buffer = Self::zeroed(len);
        match &mut buffer {
            Self::Heap(values) => values.fill(value),
            Self::Mapped(_) => buffer.par_chunks_mut(VALUES_PER_HUGE_PAGE).for_each(|page| page.fill(value)),
        }
        buffer
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
