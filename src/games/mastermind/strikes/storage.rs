//! A table's memory, and the budget that it comes from.

use std::io;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::memory::{Budget, Reservation};

/// Tables up to this size count as part of a connection, so that an exhausted
/// budget never keeps anyone from an everyday board.
const LARGEST_ON_HEAP: u64 = 32 << 10;

/// Drops what is slow to drop. A game may end on a thread that others are waiting for.
pub type Disposal = fn(Box<dyn Send>);

#[derive(Clone)]
pub struct TableMemory {
    pub budget: Budget,
    pub per_player: u64,
    pub disposal: Disposal,
}

impl TableMemory {
    /// All of it for one player, whom nobody waits for.
    pub fn alone(bytes: u64) -> Self {
        Self {
            budget: Budget::new(bytes),
            per_player: bytes,
            disposal: drop,
        }
    }

    /// Sets the bytes of a table aside, or fails with how many are free.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, u64> {
        self.budget
            .reserve(if bytes > LARGEST_ON_HEAP { bytes } else { 0 }, 0)
    }
}

pub enum Words {
    Heap(Vec<u64>),
    /// Straight from the system. It is `None` only while it is dropped.
    Mapped(Option<MmapMut>, Disposal),
}

impl Words {
    pub fn zeroed(count: usize, disposal: Disposal) -> io::Result<Self> {
        let bytes = count * size_of::<u64>();
        if bytes as u64 <= LARGEST_ON_HEAP {
            return Ok(Self::Heap(vec![0; count]));
        }
        let map = MmapMut::map_anon(bytes)?;
        // Only advice: without huge pages, page faults take most of the first pass.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(Some(map), disposal))
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map, _) => bytemuck::cast_slice(map.as_deref().unwrap_or_default()),
        }
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map, _) => {
                bytemuck::cast_slice_mut(map.as_deref_mut().unwrap_or_default())
            }
        }
    }
}

impl Drop for Words {
    fn drop(&mut self) {
        if let Self::Mapped(map, dispose) = self {
            dispose(Box::new(map.take()));
        }
    }
}
