//! The training features, with each value that is not zero replaced by the number of its bin.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use crate::ClassicError;
use crate::examples::{Examples, MAX_CELLS};
use crate::settings::within;
use crate::sparse::{Entry, Sparse};

/// Keeps a column's bins, at most about twice this, within a `u16`.
const MAX_BINS: usize = 30_000;

/// A rare word's values still get a bin for every this many rows.
const RARE_BIN_ROWS: usize = 16;

/// A column with a value in at least one of this many rows can be looked up by row.
const DENSE_SHARE: usize = 16;

/// The sizes of the values in a bin that lie farthest from zero and nearest to it.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub(super) outer: f32,
    pub(super) inner: f32,
}

impl Edges {
    pub(super) fn centre(self) -> f32 {
        0.5 * (self.outer + self.inner)
    }
}

/// The negative or the positive values of a column.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ray(u32);

impl Ray {
    fn of(column: usize, value: f32) -> Self {
        Self(2 * column as u32 + u32::from(value < 0.0))
    }

    pub(super) fn column(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn sign(self) -> f32 {
        if self.0.is_multiple_of(2) { 1.0 } else { -1.0 }
    }
}

/// Which of a column's own bins, counted from 0, each row is in.
pub(super) enum Cells {
    /// Rows and their bins, by rising bin.
    Listed(Box<[(u32, u16)]>),
    /// Every row's bin. A zero has the number after the last bin.
    ByRow(Box<[u16]>),
}

pub(super) struct Column {
    pub(super) bins: Range<u32>,
    /// How many of them are negative.
    pub(super) negatives: u16,
    pub(super) cells: Cells,
}

/// Bins are numbered through all columns. A column has its negative bins and then its positive
/// ones, each from the outermost in, so the far side of any split is the start of a ray.
pub(super) struct Bins {
    pub(super) columns: Vec<Column>,
    pub(super) rays: Vec<Ray>,
    pub(super) edges: Vec<Edges>,
    row_starts: Vec<u32>,
    row_bins: Vec<u32>,
}

impl Bins {
    pub(super) fn new(examples: &Examples<'_>, max_bins: usize) -> Result<Self, ClassicError> {
        within("max_bins", max_bins as f64, 2.0..=MAX_BINS as f64)?;
        let by_row = Sparse::rows_of(examples.features);
        let (rows, mut by_column) = (by_row.len(), by_row.transposed());
        // Falling bits put negative values first, and the larger sizes first within a sign.
        let mut lines = by_column.lines_mut();
        let order = |&(_, value): &Entry| Reverse(value.to_bits());
        lines.par_iter_mut().for_each(|line| line.sort_unstable_by_key(order));

        let row_starts = by_row.into_starts();
        let (mut next, row_bins) = (row_starts.clone(), vec![0; row_starts[rows] as usize]);
        let mut bins = Self { columns: vec![], rays: vec![], edges: vec![], row_starts, row_bins };
        for line in lines {
            let quota =
                (rows / max_bins).clamp(1, RARE_BIN_ROWS).max(line.len().div_ceil(max_bins));
            bins.push_column(line, quota, &mut next);
        }
        let (columns, classes) = (bins.columns.len(), examples.class_count());
        if bins.rays.len().saturating_mul(classes) > MAX_CELLS {
            return Err(ClassicError::TooLarge { rows, columns, classes });
        }
        Ok(bins)
    }

    pub(super) fn rows(&self) -> usize {
        self.row_starts.len() - 1
    }

    /// About how many values this many rows hold.
    pub(super) fn values_in(&self, rows: usize) -> usize {
        rows.saturating_mul(self.row_bins.len().div_ceil(self.rows()))
    }

    #[inline]
    pub(super) fn row(&self, row: u32) -> &[u32] {
        let row = row as usize;
        &self.row_bins[self.row_starts[row] as usize..self.row_starts[row + 1] as usize]
    }

    /// Cuts a sorted column into bins of at least `quota` rows. Equal values stay together, and a
    /// value that fills the quota alone shares its bin with no other.
    fn push_column(&mut self, line: &[Entry], quota: usize, next_in_row: &mut [u32]) {
        let (column, first) = (self.columns.len(), self.rays.len());
        let (mut cells, mut filled) = (Vec::with_capacity(line.len()), 0);
        for run in line.chunk_by(|left, right| left.1 == right.1) {
            let (ray, size) = (Ray::of(column, run[0].1), run[0].1.abs());
            if filled >= quota || run.len() >= quota || self.rays.last() != Some(&ray) {
                self.rays.push(ray);
                self.edges.push(Edges { outer: size, inner: size });
                filled = 0;
            }
            filled += run.len();
            let bin = self.rays.len() - 1;
            self.edges[bin].inner = size;
            for &(row, _) in run {
                cells.push((row, (bin - first) as u16));
                self.row_bins[next_in_row[row as usize] as usize] = bin as u32;
                next_in_row[row as usize] += 1;
            }
        }
        let cells = if line.len() * DENSE_SHARE < self.rows() {
            Cells::Listed(cells.into())
        } else {
            let mut by_row = vec![(self.rays.len() - first) as u16; self.rows()];
            cells.iter().for_each(|&(row, bin)| by_row[row as usize] = bin);
            Cells::ByRow(by_row.into())
        };
        let negatives = self.rays[first..].partition_point(|ray| ray.sign() < 0.0) as u16;
        self.columns.push(Column { bins: first as u32..self.rays.len() as u32, negatives, cells });
    }
}
