//! Weights in groups of four classes, so that one pass over a row serves the four at once.
//!
//! Four floats fill the vector that every 64-bit CPU has, so nothing is chosen at run time.

use std::array::from_fn;

use crate::sparse::Entry;

pub(super) const LANES: usize = 4;

/// One value for each class of a group.
pub(super) type Lanes = [f32; LANES];

/// `sum + scale * lanes`.
#[inline(always)]
pub(super) fn add_scaled(sum: Lanes, scale: f32, lanes: Lanes) -> Lanes {
    from_fn(|lane| sum[lane] + scale * lanes[lane])
}

/// The sum of each entry's value times its place's lanes, in a table of `groups` for each place.
#[inline(always)]
pub(super) fn weighted_sum(entries: &[Entry], table: &[Lanes], groups: usize) -> Lanes {
    let add = |sum, (place, value): Entry| add_scaled(sum, value, table[place as usize * groups]);
    // Two sums, as each addition waits for the one before.
    let (pairs, rest) = entries.as_chunks();
    let (mut even, mut odd) = ([0.0; LANES], [0.0; LANES]);
    for &[first, second] in pairs {
        (even, odd) = (add(even, first), add(odd, second));
    }
    add_scaled(rest.iter().copied().fold(even, add), 1.0, odd)
}

/// Drops the lanes that pad each column's classes to whole groups.
pub(super) fn unpadded(table: &[Lanes], classes: usize) -> Vec<f32> {
    let columns = table.as_flattened().chunks(classes.next_multiple_of(LANES));
    columns.flat_map(|column| &column[..classes]).copied().collect()
}
