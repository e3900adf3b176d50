//! Finds the topic that lies at a given share of the way through a token's weights.
//!
//! A token's row holds its weights summed down each lane, so the search is first for a lane, among
//! the sums in the row's last chunk, and then for a chunk in that lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use crate::counts::LANES;

/// Up to this many chunks, comparing all is quicker than halving, whose steps wait for each other.
const SHORT_ROW: usize = 8;

/// For each of sixteen tokens, its lane and how much of the way is left within that lane.
///
/// Transposed, each step serves all the tokens, and nothing is summed across a vector.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(
    simd: S,
    rows: &[f32x16<S>],
    row_length: usize,
    uniforms: [f32; LANES],
) -> ([u32; LANES], [f32; LANES]) {
    let mut sums = [rows[0]; LANES];
    for (sums, row) in sums.iter_mut().zip(rows.chunks_exact(row_length)) {
        *sums = row[row_length - 1];
    }
    for _ in 0..LANES.ilog2() {
        let rows = sums;
        for pair in 0..LANES / 2 {
            (sums[2 * pair], sums[2 * pair + 1]) = rows[pair].interleave(rows[pair + LANES / 2]);
        }
    }
    // A tree of sums, and then a descent, keep the chain of dependent steps short.
    for step in [1, 2, 4, 8] {
        for lane in (0..LANES).step_by(2 * step) {
            sums[lane + 2 * step - 1] += sums[lane + step - 1];
        }
    }
    let (mut lanes, mut rest) =
        (u32x16::splat(simd, 0), sums[LANES - 1] * f32x16::load_array(simd, uniforms));
    for half in [8, 4, 2, 1] {
        let is_passed = sums[half - 1].simd_le(rest);
        rest = is_passed.select(rest - sums[half - 1], rest);
        lanes = is_passed.select(lanes + half as u32, lanes);
        for lane in 0..half - 1 {
            sums[lane] = is_passed.select(sums[half + lane], sums[lane]);
        }
    }
    (lanes.to_array(), rest.to_array())
}

/// The same for one token.
///
/// `zero` must be one that the compiler cannot see. Shifting in a known zero compiles to
/// `vexpandps`, which on AMD cores waits for its destination register.
#[inline(always)]
pub(crate) fn lane<S: Simd>(simd: S, sums: f32x16<S>, uniform: f32, zero: f32) -> (u32, f32) {
    let mut through = sums;
    through += through.shift_elements_right::<1>(zero);
    through += through.shift_elements_right::<2>(zero);
    through += through.shift_elements_right::<4>(zero);
    through += through.shift_elements_right::<8>(zero);
    let target = f32x16::splat(simd, through[LANES - 1]) * uniform;
    let lane = through.simd_le(target).to_bitmask().count_ones() % LANES as u32;
    (lane, (target - (through - sums))[lane as usize].max(0.0))
}

/// The topic in `lane` at which a token's `row` passes `rest`. Rounding can make it one of the padding.
#[inline(always)]
pub(crate) fn topic<S: Simd>(row: &[f32x16<S>], lane: u32, rest: f32) -> usize {
    let (lane, row) = (lane as usize % LANES, &row[..row.len() - 1]);
    // Floats that are not negative sort as their bits do, and the integer units are idle.
    let is_passed = |sums: &f32x16<S>| sums[lane].to_bits() <= rest.to_bits();
    let chunk = if row.len() < SHORT_ROW {
        row.iter().map(|sums| usize::from(is_passed(sums))).sum()
    } else {
        row.partition_point(is_passed)
    };
    chunk * LANES + lane
}
