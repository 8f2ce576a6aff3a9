//! A board's worth of 16-bit values. A large one asks for huge pages, since touching tens of
//! megabytes in small ones takes longer than searching them.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use rayon::prelude::*;

/// Values that one thread fills or reads at a time: one huge page.
pub(crate) const SHARE: usize = 1 << 20;

#[derive(Debug)]
pub(crate) enum Lanes {
    Heap(Vec<u16>),
    Mapped(MmapMut),
}

impl Lanes {
    pub fn filled(len: usize, value: u16) -> Self {
        let Some(pages) = (len >= 2 * SHARE).then(|| MmapMut::map_anon(2 * len).ok()).flatten() else {
            return Self::Heap(vec![value; len]);
        };
        // It is only advice, and small pages work too.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let mut lanes = Self::Mapped(pages);
        lanes.par_chunks_mut(SHARE).for_each(|share| share.fill(value));
        lanes
    }
}

impl Deref for Lanes {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl DerefMut for Lanes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u16] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
