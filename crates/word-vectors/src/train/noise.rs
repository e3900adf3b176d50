//! Draws negative samples in constant time, by Walker's alias method.

use rand::Rng;
use topicmood_core::SeededRng;

/// Unlike `rand_distr`'s alias table, this takes one random number and one load for a draw, which
/// happens for five in six of all training pairs.
pub(super) struct Noise {
    /// For each rank, the chance of keeping it, in 2^32 parts, and the rank to take otherwise.
    columns: Vec<(u32, u32)>,
}

impl Noise {
    /// Each rank's chance follows its count to the power 3/4. There must be at least one.
    pub(super) fn new(counts: &[u64]) -> Self {
        let mut heights: Vec<_> = counts.iter().map(|&count| (count as f64).powf(0.75)).collect();
        let mean = heights.iter().sum::<f64>() / heights.len() as f64;
        let ranks = 0..counts.len() as u32;
        let mut columns: Vec<_> = ranks.clone().map(|rank| (u32::MAX, rank)).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) =
            ranks.partition(|&rank| heights[rank as usize] < mean);
        while let (Some(low), Some(high)) = (short.pop(), tall.pop()) {
            let height = heights[low as usize];
            columns[low as usize] = ((height / mean * f64::from(u32::MAX)) as u32, high);
            heights[high as usize] -= mean - height;
            if heights[high as usize] < mean { &mut short } else { &mut tall }.push(high);
        }
        Self { columns }
    }

    #[inline]
    pub(super) fn draw(&self, rng: &mut SeededRng) -> u32 {
        let bits = rng.next_u64();
        let rank = ((bits >> 32) * self.columns.len() as u64) >> 32;
        let (chance, alias) = self.columns[rank as usize];
        std::hint::select_unpredictable((bits as u32) < chance, rank as u32, alias)
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use topicmood_core::Seed;

    use super::*;

    #[test]
    fn draws_follow_the_counts_to_the_power_three_quarters() {
        let (noise, mut rng) = (Noise::new(&[256, 81, 16, 16, 1]), Seed::default().rng());
        let mut drawn = [0.0; 5];
        for _ in 0..1_080_000 {
            drawn[noise.draw(&mut rng) as usize] += 1e-4;
        }
        assert_relative_eq!(drawn[..], [64.0, 27.0, 8.0, 8.0, 1.0][..], max_relative = 0.03);
    }
}
