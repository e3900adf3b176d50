//! Tables of counts by topic, laid out for SIMD.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use crate::LdaError;

/// Topics are handled this many at a time. Rows are padded with topics that have no weight.
pub(crate) const LANES: usize = 16;

/// The counts of [`LANES`] neighbouring topics. The sampler waits on memory more than on
/// arithmetic, so each table uses the narrowest integer that its counts cannot overflow.
pub(crate) trait Chunk: Copy + Default + PartialEq + Send + Sync + 'static {
    const MAX: u64;

    fn get(&self, lane: usize) -> u32;

    /// The count, by way of the signed conversion that every SIMD level has.
    #[inline(always)]
    fn float(&self, lane: usize) -> f32 {
        self.get(lane) as i32 as f32
    }

    /// Adds one to a lane. The whole chunk is rewritten: a wide load that follows a narrow store
    /// has to wait for the store to reach the cache.
    fn increment(&mut self, lane: usize);

    /// Takes one from a lane, likewise.
    fn decrement(&mut self, lane: usize);
}

macro_rules! chunk {
    ($name:ident, $count:ty, $bytes:literal, $max:expr) => {
        #[derive(Clone, Copy, Default, PartialEq)]
        #[repr(align($bytes))]
        pub(crate) struct $name([$count; LANES]);

        impl $name {
            const ONE_IN_LANE: &[Self; LANES] = &{
                let mut chunks = [Self([0; LANES]); LANES];
                let mut lane = 0;
                while lane < LANES {
                    chunks[lane].0[lane] = 1;
                    lane += 1;
                }
                chunks
            };
        }

        impl Chunk for $name {
            const MAX: u64 = $max as u64;

            #[inline(always)]
            fn get(&self, lane: usize) -> u32 {
                self.0[lane].into()
            }

            #[inline(always)]
            fn increment(&mut self, lane: usize) {
                let one = Self::ONE_IN_LANE[lane].0;
                for (count, step) in self.0.iter_mut().zip(one) {
                    *count = count.wrapping_add(step);
                }
            }

            #[inline(always)]
            fn decrement(&mut self, lane: usize) {
                let one = Self::ONE_IN_LANE[lane].0;
                for (count, step) in self.0.iter_mut().zip(one) {
                    *count = count.wrapping_sub(step);
                }
            }
        }
    };
}

chunk!(Bytes, u8, 16, u8::MAX);
chunk!(Shorts, u16, 32, u16::MAX);
chunk!(Ints, u32, 64, i32::MAX);

/// The topic counts of one block of documents, or of words.
pub(crate) struct Table<C> {
    pub(crate) chunks: Vec<C>,
    row_length: usize,
}

impl<C: Chunk> Table<C> {
    pub(crate) fn zeros(rows: usize, topics: usize) -> Result<Self, LdaError> {
        let row_length = topics.div_ceil(LANES);
        let length = rows.saturating_mul(row_length);
        let mut chunks = Vec::new();
        chunks.try_reserve_exact(length).map_err(|_| LdaError::TooLarge { topics, rows })?;
        chunks.resize(length, C::default());
        Ok(Self { chunks, row_length })
    }

    pub(crate) fn increment(&mut self, row: u32, topic: u16) {
        let topic = usize::from(topic);
        self.chunks[row as usize * self.row_length + topic / LANES].increment(topic % LANES);
    }

    /// Calls `visit(row, topic, count)` for every count above zero.
    pub(crate) fn for_each_count(&self, level: Level, mut visit: impl FnMut(usize, usize, u32)) {
        dispatch!(level, simd => {
            for (row, chunks) in self.chunks.chunks_exact(self.row_length).enumerate() {
                // Most counts are zero, so they are passed over 64 at a time.
                for (first, chunks) in (0..).step_by(64).zip(chunks.chunks(64 / LANES)) {
                    let mut filled = 0;
                    for chunk in chunks.iter().rev() {
                        filled = filled << LANES | u32x16::from_fn(simd, |lane| chunk.get(lane)).simd_gt(0).to_bitmask();
                    }
                    while filled != 0 {
                        let offset = filled.trailing_zeros() as usize;
                        visit(row, first + offset, chunks[offset / LANES].get(offset % LANES));
                        filled &= filled - 1;
                    }
                }
            }
        });
    }

    /// The sum of every row.
    #[inline(always)]
    pub(crate) fn column_sums(&self, sums: &mut [[u32; LANES]]) {
        sums.fill([0; LANES]);
        for row in self.chunks.chunks_exact(self.row_length) {
            for (sum, chunk) in sums.iter_mut().zip(row) {
                *sum = std::array::from_fn(|lane| sum[lane] + chunk.get(lane));
            }
        }
    }
}
