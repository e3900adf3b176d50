//! Matrix products whose right side is packed once and then used at every time step.
//!
//! A general library cannot keep the packed weights between calls, which costs it most when a step
//! has few rows. Here each result is also one chain of multiply-adds in a fixed order, so it does
//! not depend on how the rows were shared out.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;

use super::lanes::{LANES, load, store};
use super::workspace::{Buffer, Workspace};

/// With a panel's width, as many sums as the registers hold.
pub(crate) const TILE_ROWS: usize = 6;
/// The rows of one parallel task.
const BLOCK_ROWS: usize = 96;
/// The most rows summed in one pass of [`add_outer_products`], so that they stay in the cache.
const BLOCK_DEPTH: usize = 512;

/// Rows that start a fixed distance apart in a larger buffer.
#[derive(Clone, Copy)]
pub(crate) struct Strided<Values> {
    pub values: Values,
    pub stride: usize,
}

/// A matrix cut into upright panels, each stored row by row from a cache-line boundary.
#[derive(Debug)]
pub(crate) struct Panels {
    level: Level,
    buffer: Buffer,
    aligned: Range<usize>,
    depth: usize,
    columns: usize,
}

/// Whether a panel is four vectors wide and not one: only AVX-512 has the registers.
const fn is_wide<S: Simd>() -> bool {
    <S::f32s as SimdBase<S>>::LEN == LANES
}

fn panel_width<S: Simd>(_: S) -> usize {
    if is_wide::<S>() { 4 * LANES } else { LANES }
}

impl Panels {
    /// Packs the matrix that has these rows.
    pub(crate) fn from_rows(workspace: &Workspace, rows: &[&[f32]]) -> Self {
        let (mut panels, width) = Self::unfilled(workspace, rows.len(), rows[0].len());
        let values = &mut panels.buffer.values[panels.aligned.clone()];
        dispatch!(workspace.level, simd => {
            for (index, row) in rows.iter().enumerate() {
                for (panel, part) in row.chunks(width).enumerate() {
                    let target = &mut values[(panel * rows.len() + index) * width..][..width];
                    for (part, target) in part.chunks(LANES).zip(target.chunks_exact_mut(LANES)) {
                        store(load(simd, part), target);
                    }
                }
            }
        });
        panels
    }

    /// Packs the matrix that has these columns.
    pub(crate) fn from_columns(workspace: &Workspace, columns: &[&[f32]]) -> Self {
        let depth = columns[0].len();
        let (mut panels, width) = Self::unfilled(workspace, depth, columns.len());
        let values = panels.buffer.values[panels.aligned.clone()].chunks_mut(depth * width);
        for (columns, values) in columns.chunks(width).zip(values) {
            transpose(workspace.level, columns, 0..depth, Strided { values, stride: width });
        }
        panels
    }

    /// The last panel may reach beyond `columns`. What is computed there is never stored.
    fn unfilled(workspace: &Workspace, depth: usize, columns: usize) -> (Self, usize) {
        let level = workspace.level;
        let width = dispatch!(level, simd => panel_width(simd));
        let size = depth * columns.next_multiple_of(width);
        let buffer = workspace.stale(size + LANES);
        let start = buffer.values.as_ptr().align_offset(64).min(LANES);
        (Self { level, buffer, aligned: start..start + size, depth, columns }, width)
    }

    /// Adds the product of `rows` rows of `left` and this matrix to `sums`.
    pub(crate) fn multiply_add(
        &self,
        rows: usize,
        left: Strided<&[f32]>,
        sums: Strided<&mut [f32]>,
    ) {
        dispatch!(self.level, simd => self.multiply_at_level(simd, rows, left, sums));
    }

    /// The same for every row of `sums`, on all threads.
    pub(crate) fn par_multiply_add(&self, left: Strided<&[f32]>, sums: Strided<&mut [f32]>) {
        let stride = sums.stride;
        sums.values.par_chunks_mut(BLOCK_ROWS * stride).enumerate().for_each(|(block, values)| {
            let left = Strided { values: &left.values[block * BLOCK_ROWS * left.stride..], ..left };
            self.multiply_add(values.len() / stride, left, Strided { values, stride });
        });
    }

    #[inline(always)]
    fn multiply_at_level<S: Simd>(
        &self,
        simd: S,
        rows: usize,
        left: Strided<&[f32]>,
        sums: Strided<&mut [f32]>,
    ) {
        let vectors = self.buffer.values[self.aligned.clone()].as_chunks::<LANES>().0;
        let full = panel_width(simd);
        for (index, panel) in vectors.chunks(self.depth * full / LANES).enumerate() {
            let width = (self.columns - index * full).min(full);
            let sums = Strided { values: &mut sums.values[index * full..], stride: sums.stride };
            if const { !is_wide::<S>() } {
                multiply_panel::<S, 1, 1>(simd, rows, left, panel.as_chunks().0, sums, width);
            } else if width <= 3 * LANES {
                multiply_panel::<S, 3, 4>(simd, rows, left, panel.as_chunks().0, sums, width);
            } else {
                multiply_panel::<S, 4, 4>(simd, rows, left, panel.as_chunks().0, sums, width);
            }
        }
    }
}

/// Multiplies by the first `VECTORS` of the `STORED` vectors in each row of a panel.
#[inline(always)]
fn multiply_panel<S: Simd, const VECTORS: usize, const STORED: usize>(
    simd: S,
    rows: usize,
    left: Strided<&[f32]>,
    panel: &[[[f32; LANES]; STORED]],
    sums: Strided<&mut [f32]>,
    width: usize,
) {
    let mut row = 0;
    // Tiles of even height: a last tile of one or two rows would leave the units idle.
    for tiles_left in (1..=rows.div_ceil(TILE_ROWS)).rev() {
        let height = (rows - row).div_ceil(tiles_left);
        let left = Strided { values: &left.values[row * left.stride..], ..left };
        let sums = Strided { values: &mut sums.values[row * sums.stride..], stride: sums.stride };
        match height {
            1 => tile::<S, 1, VECTORS, STORED>(simd, left, panel, sums, width),
            2 => tile::<S, 2, VECTORS, STORED>(simd, left, panel, sums, width),
            3 => tile::<S, 3, VECTORS, STORED>(simd, left, panel, sums, width),
            4 => tile::<S, 4, VECTORS, STORED>(simd, left, panel, sums, width),
            5 => tile::<S, 5, VECTORS, STORED>(simd, left, panel, sums, width),
            _ => tile::<S, TILE_ROWS, VECTORS, STORED>(simd, left, panel, sums, width),
        }
        row += height;
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant ranges unroll into registers")]
fn tile<S: Simd, const ROWS: usize, const VECTORS: usize, const STORED: usize>(
    simd: S,
    left: Strided<&[f32]>,
    panel: &[[[f32; LANES]; STORED]],
    sums: Strided<&mut [f32]>,
    width: usize,
) {
    let mut rows: [&[f32]; ROWS] = [&[]; ROWS];
    for row in 0..ROWS {
        rows[row] = &left.values[row * left.stride..][..panel.len()];
    }
    let mut products = [[f32x16::splat(simd, 0.0); VECTORS]; ROWS];
    for step in 0..panel.len() {
        for row in 0..ROWS {
            let factor = f32x16::splat(simd, rows[row][step]);
            for vector in 0..VECTORS {
                let weights = f32x16::load_array_ref(simd, &panel[step][vector]);
                products[row][vector] = weights.mul_add(factor, products[row][vector]);
            }
        }
    }
    if width == VECTORS * LANES {
        for row in 0..ROWS {
            let sums = sums.values[row * sums.stride..][..VECTORS * LANES].as_chunks_mut().0;
            for vector in 0..VECTORS {
                let sum = f32x16::load_array_ref(simd, &sums[vector]) + products[row][vector];
                sum.store_array(&mut sums[vector]);
            }
        }
    } else {
        let mut spilled = [[[0.0; LANES]; VECTORS]; ROWS];
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                products[row][vector].store_array(&mut spilled[row][vector]);
            }
        }
        for row in 0..ROWS {
            let sums = &mut sums.values[row * sums.stride..][..width];
            for (sum, product) in sums.iter_mut().zip(spilled[row].as_flattened()) {
                *sum += product;
            }
        }
    }
}

/// The transpose of a matrix with this many columns.
pub(crate) fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    let rows: Vec<_> = values.chunks(columns).collect();
    let stride = rows.len().next_multiple_of(LANES);
    let mut turned = vec![0.0; columns * stride];
    transpose(Level::new(), &rows, 0..columns, Strided { values: &mut turned, stride });
    for column in 1..columns {
        turned.copy_within(column * stride..column * stride + rows.len(), column * rows.len());
    }
    turned.truncate(values.len());
    turned
}

/// Writes each of `columns` as a row of `target`, with zeros up to a multiple of sixteen.
fn transpose(level: Level, rows: &[&[f32]], columns: Range<usize>, target: Strided<&mut [f32]>) {
    dispatch!(level, simd => {
        for (block, rows) in rows.chunks(LANES).enumerate() {
            for column in columns.clone().step_by(LANES) {
                let mut square = [f32x16::splat(simd, 0.0); LANES];
                for (vector, row) in square.iter_mut().zip(rows) {
                    *vector = load(simd, &row[column..]);
                }
                // Four perfect shuffles transpose a square of sixteen.
                let square = shuffle(shuffle(shuffle(shuffle(square))));
                for (vector, column) in square.iter().zip(column..columns.end) {
                    let start = (column - columns.start) * target.stride + block * LANES;
                    vector.store_slice(&mut target.values[start..][..LANES]);
                }
            }
        }
    });
}

#[inline(always)]
fn shuffle<S: Simd>(square: [f32x16<S>; LANES]) -> [f32x16<S>; LANES] {
    let mut shuffled = square;
    for row in 0..LANES / 2 {
        (shuffled[2 * row], shuffled[2 * row + 1]) =
            square[row].interleave(square[row + LANES / 2]);
    }
    shuffled
}

/// Adds the outer product of each left row and its right row to `sums`, on all threads.
pub(crate) fn add_outer_products(
    workspace: &Workspace,
    left: &[&[f32]],
    right: &[&[f32]],
    sums: &mut [f32],
) {
    for (left, right) in left.chunks(BLOCK_DEPTH).zip(right.chunks(BLOCK_DEPTH)) {
        let panels = Panels::from_rows(workspace, right);
        let width = panels.columns;
        // An odd number of cache lines keeps the rows out of each other's cache sets.
        let stride = (left.len().div_ceil(LANES) | 1) * LANES;
        sums.par_chunks_mut(BLOCK_ROWS * width).enumerate().for_each_init(
            || workspace.stale(BLOCK_ROWS * stride),
            |Buffer { values: turned, .. }, (block, values)| {
                let (first, rows) = (block * BLOCK_ROWS, values.len() / width);
                transpose(
                    workspace.level,
                    left,
                    first..first + rows,
                    Strided { values: turned, stride },
                );
                let turned = Strided { values: &turned[..], stride };
                panels.multiply_add(rows, turned, Strided { values, stride: width });
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The best level of this CPU, and the lower ones that have another panel width.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::new(), Level::baseline()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        levels
    }

    /// Small whole numbers, whose sums are exact in any order.
    fn matrix(rows: usize, columns: usize) -> Vec<f32> {
        (0..rows * columns).map(|index| (index * index % 11) as f32 - 5.0).collect()
    }

    fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
        (0..columns).flat_map(|column| values[column..].iter().step_by(columns)).copied().collect()
    }

    #[test]
    fn every_product_matches_plain_loops_at_every_level() {
        let shapes = [
            (1, 1, 1),
            (2, 5, 64),
            (4, 2, 48),
            (6, 3, 49),
            (3, 16, 17),
            (9, 33, 100),
            (103, 7, 130),
            (5, 520, 3),
        ];
        for (level, (rows, depth, columns)) in
            levels().into_iter().flat_map(|level| shapes.map(|shape| (level, shape)))
        {
            let workspace = &Workspace::new(level);
            workspace.stale(1 << 16).values.fill(f32::NAN);
            let (left, right) = (matrix(rows, depth), matrix(depth, columns));
            let mut expected = matrix(rows, columns);
            for (index, sum) in expected.iter_mut().enumerate() {
                let (row, column) = (index / columns, index % columns);
                *sum += (0..depth)
                    .map(|step| left[row * depth + step] * right[step * columns + column])
                    .sum::<f32>();
            }

            let right_rows: Vec<_> = right.chunks(columns).collect();
            for panels in [
                Panels::from_rows(workspace, &right_rows),
                Panels::from_columns(
                    workspace,
                    &transposed(&right, columns).chunks(depth).collect::<Vec<_>>(),
                ),
            ] {
                let mut sums = matrix(rows, columns);
                panels.par_multiply_add(
                    Strided { values: &left, stride: depth },
                    Strided { values: &mut sums, stride: columns },
                );
                assert_eq!(sums, expected, "{level:?} {rows} {depth} {columns}");
            }

            let (mut sums, turned) = (matrix(rows, columns), transposed(&left, depth));
            add_outer_products(
                workspace,
                &turned.chunks(rows).collect::<Vec<_>>(),
                &right_rows,
                &mut sums,
            );
            assert_eq!(sums, expected, "{level:?} {rows} {depth} {columns}");
        }
    }
}
