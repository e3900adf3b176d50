//! Random numbers for the kernel, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use rand::RngExt;
use topicmood_core::Seed;

/// Sixteen xoshiro128+ generators (Blackman and Vigna) side by side, which costs a token about one
/// instruction where a scalar generator costs a dozen.
pub(crate) struct Uniforms<S: Simd>([u32x16<S>; 4]);

impl<S: Simd> Uniforms<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, seed: Seed) -> Self {
        let state: [[u32; 16]; 4] = seed.rng().random();
        Self(state.map(|words| u32x16::load_array(simd, words)))
    }

    /// Sixteen numbers in `[0, 1)`.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> [f32; 16] {
        let [a, b, c, d] = self.0;
        let (c, mixed) = (c ^ a, d ^ b);
        self.0 = [a ^ mixed, b ^ c, c ^ (b << 9), (mixed << 11) | (mixed >> 21)];
        let one_to_two: f32x16<S> = (((a + d) >> 9) | 1f32.to_bits()).bitcast();
        (one_to_two - 1.0).to_array()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn each_lane_is_the_published_generator() {
        let state: [[u32; 16]; 4] = Seed::new(5).rng().random();
        let drawn = dispatch!(Level::new(), simd => {
            let mut uniforms = Uniforms::new(simd, Seed::new(5));
            [(); 50].map(|()| uniforms.next())
        });
        for lane in 0..16 {
            let seed = state.map(|words| words[lane].to_le_bytes());
            let mut published =
                rand_xoshiro::Xoshiro128Plus::from_seed(seed.as_flattened().try_into().unwrap());
            for numbers in drawn {
                assert_eq!(numbers[lane], (published.next_u32() >> 9) as f32 / (1 << 23) as f32);
            }
        }
    }
}
