//! A table's memory.

use std::ops::{Deref, DerefMut};
use std::{io, thread};

use memmap2::MmapMut;

const LARGEST_ON_HEAP: usize = 32 << 10;
/// Unmapping more than this can take milliseconds.
const SLOW_TO_UNMAP: usize = 4 << 20;

pub enum Words {
    Heap(Vec<u64>),
    /// Straight from the system, because an allocator might never give it back.
    Mapped(Mapping),
}

impl Words {
    pub fn zeroed(count: usize) -> io::Result<Self> {
        let bytes = count * size_of::<u64>();
        if bytes <= LARGEST_ON_HEAP {
            return Ok(Self::Heap(vec![0; count]));
        }
        let map = MmapMut::map_anon(bytes)?;
        // Only advice: without huge pages, page faults take most of the first pass.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(Mapping(Some(map))))
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map) => bytemuck::cast_slice(map.0.as_deref().unwrap_or_default()),
        }
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map.0.as_deref_mut().unwrap_or_default()),
        }
    }
}

/// `None` only while it is dropped.
pub struct Mapping(Option<MmapMut>);

impl Drop for Mapping {
    /// A game may end on a thread that other players are waiting for.
    fn drop(&mut self) {
        if let Some(map) = self.0.take_if(|map| map.len() > SLOW_TO_UNMAP) {
            // If there is no thread to be had, the map is dropped here after all.
            let _ = thread::Builder::new().spawn(move || drop(map));
        }
    }
}
