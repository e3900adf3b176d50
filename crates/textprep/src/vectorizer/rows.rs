//! Rows to a matrix, in parallel.

use std::ops::Range;

use rayon::prelude::*;
use sprs::CsMat;

use super::weights::Weights;

/// Fewer rows than this are not worth a hand-over to another thread.
const LEAST_SHARE: usize = 256;

/// The cells of one or more rows.
#[derive(Debug, Clone, Default)]
pub(super) struct Entries {
    pub(super) indices: Vec<usize>,
    pub(super) values: Vec<f32>,
}

/// Each thread calls `reader` once, for a function that lists the columns of a row's n-grams.
pub(super) fn matrix<Reader: FnMut(usize, &mut Vec<u32>)>(
    rows: usize,
    weights: &Weights,
    reader: impl Fn() -> Reader + Sync,
) -> CsMat<f32> {
    let block = |rows: Range<usize>| {
        let (mut read, mut columns, mut entries) = (reader(), Vec::new(), Entries::default());
        let mut bounds = Vec::with_capacity(rows.len() + 1);
        bounds.push(0);
        for row in rows {
            columns.clear();
            read(row, &mut columns);
            weights.append_row(&mut columns, &mut entries);
            bounds.push(entries.indices.len());
        }
        (bounds, entries)
    };
    let (bounds, entries) = if rows <= LEAST_SHARE {
        block(0..rows)
    } else {
        let share = rows.div_ceil(rayon::current_num_threads()).max(LEAST_SHARE);
        let starts = (0..rows).into_par_iter().step_by(share);
        let blocks: Vec<_> = starts.map(|start| block(start..rows.min(start + share))).collect();
        let stacked =
            blocks.into_iter().reduce(|(mut bounds, mut entries), (next_bounds, next)| {
                bounds.extend(next_bounds[1..].iter().map(|end| entries.indices.len() + end));
                entries.indices.extend(next.indices);
                entries.values.extend(next.values);
                (bounds, entries)
            });
        stacked.unwrap_or_default()
    };
    CsMat::new((rows, weights.columns()), bounds, entries.indices, entries.values)
}
