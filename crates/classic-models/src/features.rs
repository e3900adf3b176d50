use std::ops::Range;

use rayon::prelude::*;
use sprs::CsMat;

use crate::ClassicError;

/// A borrowed matrix with one row for each example, sparse or dense.
///
/// Models refuse a matrix that fails [`validate`](Self::validate).
///
/// ```
/// use topicmood_classic_models::{Features, sprs::CsMat};
///
/// let sparse = CsMat::new((2, 3), vec![0, 1, 2], vec![2, 0], vec![0.5, 4.0]);
/// let dense = Features::dense(&[0.0, 0.0, 0.5, 4.0, 0.0, 0.0], 3)?;
/// assert!(Features::from(&sparse).row(0).eq(dense.row(0)));
/// assert!(dense.row(1).eq([(0, 4.0)]));
/// # Ok::<(), topicmood_classic_models::ClassicError>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Features<'a> {
    storage: Storage<'a>,
    rows: usize,
    columns: usize,
}

#[derive(Debug, Clone, Copy)]
enum Storage<'a> {
    Sparse(&'a CsMat<f32>),
    Dense(&'a [f32]),
}

impl<'a> From<&'a CsMat<f32>> for Features<'a> {
    fn from(matrix: &'a CsMat<f32>) -> Self {
        Self { storage: Storage::Sparse(matrix), rows: matrix.rows(), columns: matrix.cols() }
    }
}

impl<'a> Features<'a> {
    /// The largest size of a value. Sums of squares then stay within `f32`.
    pub const MAX_VALUE: f32 = 1e15;

    /// Rows of `columns` values each, one after another.
    pub fn dense(values: &'a [f32], columns: usize) -> Result<Self, ClassicError> {
        if columns == 0 || !values.len().is_multiple_of(columns) {
            return Err(ClassicError::Ragged { values: values.len(), columns });
        }
        Ok(Self { storage: Storage::Dense(values), rows: values.len() / columns, columns })
    }

    /// The number of examples.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of features.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The columns and values of a row that are not zero, by rising column. There are none past the
    /// last row, or in a matrix that is stored by column.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, f32)> + Clone + use<'a> {
        let (columns, sparse) = self.sparse_row(row);
        let dense = match self.as_dense() {
            Some(values) if row < self.rows => &values[row * self.columns..][..self.columns],
            _ => &[],
        };
        let sparse = columns.iter().copied().zip(sparse.iter().copied());
        sparse.chain(dense.iter().copied().enumerate()).filter(|&(_, value)| value != 0.0)
    }

    /// Checks that the matrix is stored by row, and that every value is a number within
    /// [`MAX_VALUE`](Self::MAX_VALUE).
    pub fn validate(&self) -> Result<(), ClassicError> {
        if matches!(self.storage, Storage::Sparse(matrix) if matrix.is_csc()) {
            return Err(ClassicError::ColumnMajor);
        }
        match self.find(|value| !is_usable(value)) {
            Some((row, column, value)) => Err(ClassicError::Value { row, column, value }),
            None => Ok(()),
        }
    }

    /// The same, for a model that was fitted on this many columns.
    pub(crate) fn validate_for(&self, columns: usize) -> Result<(), ClassicError> {
        if self.columns != columns {
            return Err(ClassicError::Columns { expected: columns, found: self.columns });
        }
        self.validate()
    }

    /// The row, column and value of the first entry that is not zero and passes `test`.
    pub(crate) fn find(&self, test: impl Fn(f32) -> bool) -> Option<(usize, usize, f32)> {
        // A pass with no early exit is vectorised, and nearly always finds nothing.
        if !self.stored().iter().fold(false, |found, &value| found | test(value)) {
            return None;
        }
        (0..self.rows).find_map(|row| {
            self.row(row)
                .find(|&(_, value)| test(value))
                .map(|(column, value)| (row, column, value))
        })
    }

    /// All the values of a dense matrix.
    pub(crate) fn as_dense(&self) -> Option<&'a [f32]> {
        matches!(self.storage, Storage::Dense(_)).then(|| self.stored())
    }

    /// The columns and values that a sparse matrix stores for a row.
    #[inline]
    pub(crate) fn sparse_row(&self, row: usize) -> (&'a [usize], &'a [f32]) {
        match self.storage {
            Storage::Sparse(matrix) if row < self.rows && matrix.is_csr() => {
                let range = matrix.indptr().outer_inds_sz(row);
                (&matrix.indices()[range.clone()], &matrix.data()[range])
            }
            _ => (&[], &[]),
        }
    }

    /// Joins what `work` gives for each block of rows. A single block starts no threads.
    pub(crate) fn map_blocks<T: Send>(
        &self,
        block: usize,
        work: impl Fn(Range<usize>) -> Vec<T> + Sync,
    ) -> Vec<T> {
        if self.rows <= block {
            return work(0..self.rows);
        }
        let starts = (0..self.rows).into_par_iter().step_by(block);
        starts.flat_map_iter(|start| work(start..self.rows.min(start + block))).collect()
    }

    /// Every value that is stored, zeros included.
    pub(crate) fn stored(&self) -> &'a [f32] {
        match self.storage {
            Storage::Sparse(matrix) => matrix.data(),
            Storage::Dense(values) => values,
        }
    }
}

pub(crate) fn is_usable(value: f32) -> bool {
    value.abs() <= Features::MAX_VALUE
}
