//! Buffers that outlive a training step.
//!
//! A step needs tens of megabytes for a few milliseconds. If they were freed, the allocator would
//! often hand them back to the system, and every page would fault again in the next step.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fearless_simd::Level;

/// The CPU's SIMD level, and the buffers that are not in use.
#[derive(Clone)]
pub(crate) struct Workspace {
    pub level: Level,
    spare: Arc<Mutex<Vec<Vec<f32>>>>,
}

/// Floats that go back to their workspace when dropped.
#[derive(Clone)]
pub(crate) struct Buffer {
    pub values: Vec<f32>,
    home: Workspace,
}

impl Workspace {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, spare: Arc::default() }
    }

    /// An empty buffer with room for this many values.
    pub(crate) fn reserve(&self, count: usize) -> Buffer {
        let mut buffer = self.take(count);
        buffer.values.clear();
        buffer
    }

    /// A buffer of this many values, which are whatever its last user left.
    pub(crate) fn stale(&self, count: usize) -> Buffer {
        let mut buffer = self.take(count);
        buffer.values.resize(count, 0.0);
        buffer
    }

    /// Takes the smallest buffer that is large enough. Failing that the largest is replaced, so there
    /// are never more buffers than were once in use together.
    fn take(&self, count: usize) -> Buffer {
        let mut spare = self.spare();
        let fitting = spare.partition_point(|values| values.capacity() < count);
        let values = if fitting < spare.len() {
            spare.remove(fitting)
        } else {
            spare.pop();
            Vec::with_capacity(count)
        };
        Buffer { values, home: self.clone() }
    }

    /// Sorted by capacity.
    fn spare(&self) -> MutexGuard<'_, Vec<Vec<f32>>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let mut spare = self.home.spare();
        let place = spare.partition_point(|values| values.capacity() < self.values.capacity());
        spare.insert(place, std::mem::take(&mut self.values));
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Buffer").finish_non_exhaustive()
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Workspace").finish_non_exhaustive()
    }
}
