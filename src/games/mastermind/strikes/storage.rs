//! A table's memory, and the budget that it comes from.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::memory::{Budget, Reservation};

/// Tables up to this size count as part of a connection, and not against the budget.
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
    /// Gives all `bytes` to one player, who has no neighbours to keep waiting.
    pub fn alone(bytes: u64) -> Self {
        Self {
            budget: Budget::new(bytes),
            per_player: bytes,
            disposal: drop,
        }
    }

    /// So many words of zeros, unless the budget or the system has no room.
    pub fn allocate(&self, count: usize) -> Option<TableWords> {
        let bytes = (count * size_of::<u64>()) as u64;
        if bytes <= LARGEST_ON_HEAP {
            return Some(TableWords::Heap(vec![0; count]));
        }
        // The padding of the blocks is not charged, so that a table of just the allowed size fits.
        let most_padding = self.per_player / 64;
        if bytes > self.per_player + most_padding {
            return None;
        }
        let reservation = self.budget.reserve(bytes.min(self.per_player), 0)?;
        let map = MmapMut::map_anon(bytes as usize).ok()?;
        // Without huge pages, page faults take most of the first pass. The system may ignore this advice.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(TableWords::Mapped(Some((map, reservation)), self.disposal))
    }
}

pub enum TableWords {
    Heap(Vec<u64>),
    /// This memory comes straight from the system. The option is `None` only while it is dropped.
    Mapped(Option<(MmapMut, Reservation)>, Disposal),
}

impl Deref for TableWords {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map, _) => {
                bytemuck::cast_slice(map.as_ref().map_or(&[][..], |(map, _)| map))
            }
        }
    }
}

impl DerefMut for TableWords {
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(words) => words,
            Self::Mapped(map, _) => {
                bytemuck::cast_slice_mut(map.as_mut().map_or(&mut [][..], |(map, _)| map))
            }
        }
    }
}

impl Drop for TableWords {
    fn drop(&mut self) {
        if let Self::Mapped(map, dispose) = self {
            dispose(Box::new(map.take()));
        }
    }
}
