//! The nodes of a fitted tree, and the walk from its root to a leaf.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::set_bits;
use crate::Features;

/// The rows that go through each tree together, one for each bit of a word.
pub(super) const BLOCK: usize = 64;

/// The dense rows whose steps are interleaved, so that their loads overlap.
const STRIDE: usize = 8;

/// The most nodes of a tree in which it is quicker to put every test to a whole dense block.
const SMALL_TREE: usize = 127;

/// The slots in the table that says which sparse rows may have a column.
const SLOTS: usize = 4096;

/// A test or a leaf. A test's near child is the next node.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Node {
    /// A test's column, or a leaf's number.
    column: u32,
    /// A value is far if, times `sign`, it exceeds `reach`.
    sign: f32,
    reach: f32,
    pub(super) far: u32,
}

impl Node {
    /// The sign of the threshold, even of a zero, says which way is far.
    pub(super) fn test(column: usize, threshold: f32) -> Self {
        Self { column: column as u32, sign: threshold.signum(), reach: threshold.abs(), far: 0 }
    }

    /// A leaf sends every value to itself, so that rows can step together until all have arrived.
    pub(super) fn leaf(number: usize, index: usize) -> Self {
        Self { column: number as u32, sign: 0.0, reach: -1.0, far: index as u32 }
    }

    /// A test's column and threshold, or `None` for a leaf.
    pub(super) fn as_test(&self) -> Option<(u32, f32)> {
        (self.sign != 0.0).then_some((self.column, self.sign * self.reach))
    }

    #[inline(always)]
    fn is_far(&self, value: f32) -> bool {
        value * self.sign > self.reach
    }
}

/// Up to [`BLOCK`] rows, ready to be walked through trees.
pub(super) enum Block<'a> {
    Dense {
        rows: Vec<&'a [f32]>,
        /// The same values by column, once a small tree has needed them.
        columns: Vec<[f32; BLOCK]>,
    },
    Sparse {
        rows: Vec<(&'a [usize], &'a [f32])>,
        /// A bit for each row that has a column in this slot.
        slots: Vec<u64>,
        /// Nodes, and the rows that wait at them.
        waiting: Vec<(u32, u64)>,
    },
}

impl<'a> Block<'a> {
    pub(super) fn new(features: &Features<'a>, rows: Range<usize>) -> Self {
        if let Some(values) = features.as_dense() {
            let all = values.chunks_exact(features.columns());
            let rows: Vec<_> = all.skip(rows.start).take(rows.len()).collect();
            return Self::Dense { rows, columns: Vec::new() };
        }
        let rows: Vec<_> = rows.map(|row| features.sparse_row(row)).collect();
        let mut slots = vec![0; SLOTS];
        for (bit, (columns, _)) in rows.iter().enumerate() {
            columns.iter().for_each(|column| slots[column % SLOTS] |= 1 << bit);
        }
        Self::Sparse { rows, slots, waiting: Vec::new() }
    }

    /// Writes the number of the leaf that each row reaches.
    pub(super) fn walk(&mut self, nodes: &[Node], reached: &mut [u32; BLOCK]) {
        match self {
            Self::Dense { rows, columns } if rows.len() == BLOCK && nodes.len() <= SMALL_TREE => {
                let turned = |column| std::array::from_fn(|row| rows[row][column]);
                columns.extend((columns.len()..rows[0].len()).map(turned));
                *reached = dispatch!(Level::new(), _simd => sweep(nodes, columns));
            }
            Self::Dense { rows, .. } => {
                let (strides, rest) = rows.as_chunks::<STRIDE>();
                let (first, others) = reached.split_at_mut(strides.len() * STRIDE);
                for (rows, reached) in strides.iter().zip(first.as_chunks_mut().0) {
                    *reached = walk_dense(nodes, rows);
                }
                for (&row, reached) in rest.iter().zip(others) {
                    [*reached] = walk_dense(nodes, &[row]);
                }
            }
            Self::Sparse { rows, slots, waiting } => {
                waiting.push((0, u64::MAX.unbounded_shr((BLOCK - rows.len()) as u32)));
                walk_sparse(nodes, rows, &slots[..SLOTS], waiting, reached);
            }
        }
    }
}

#[inline(always)]
fn walk_dense<const ROWS: usize>(nodes: &[Node], rows: &[&[f32]; ROWS]) -> [u32; ROWS] {
    let (mut places, mut moved) = ([0; ROWS], 1);
    while moved != 0 {
        moved = 0;
        for (place, row) in places.iter_mut().zip(rows) {
            let node = &nodes[*place as usize];
            let is_far = node.is_far(row[(node.column as usize).min(row.len() - 1)]);
            let next = select_unpredictable(is_far, node.far, *place + 1);
            moved |= std::mem::replace(place, next) ^ next;
        }
    }
    places.map(|place| nodes[place as usize].column)
}

/// Puts each test in turn to all the rows, as vectors, and moves on those that are at it.
#[inline(always)]
fn sweep(nodes: &[Node], columns: &[[f32; BLOCK]]) -> [u32; BLOCK] {
    let (mut tests, mut count) = ([0; SMALL_TREE + 1], 0);
    for (node, index) in nodes.iter().zip(0_u32..) {
        tests[count] = index;
        count += usize::from(node.as_test().is_some());
    }
    let mut places = [0; BLOCK];
    for &index in &tests[..count] {
        let node = nodes[index as usize];
        for (place, &value) in places.iter_mut().zip(&columns[node.column as usize]) {
            let next = select_unpredictable(node.is_far(value), node.far, index + 1);
            *place = select_unpredictable(*place == index, next, *place);
        }
    }
    places.map(|place| nodes[place as usize].column)
}

/// Trees of text are chains of hundreds of near children. The rows run down each chain as one set,
/// and only those that may have a test's column are looked at.
#[inline(always)]
fn walk_sparse(
    nodes: &[Node],
    rows: &[(&[usize], &[f32])],
    slots: &[u64],
    waiting: &mut Vec<(u32, u64)>,
    reached: &mut [u32; BLOCK],
) {
    while let Some((start, mut set)) = waiting.pop() {
        for node in &nodes[start as usize..] {
            if node.as_test().is_none() {
                set_bits(set).for_each(|row| reached[row] = node.column);
                break;
            }
            let suspects = slots[node.column as usize % SLOTS] & set;
            if suspects == 0 {
                continue;
            }
            let far = set_bits(suspects).fold(0, |far, row| {
                let (columns, values) = rows[row];
                let found = columns.binary_search(&(node.column as usize));
                far | u64::from(found.is_ok_and(|index| node.is_far(values[index]))) << row
            });
            if far != 0 {
                waiting.push((node.far, far));
            }
            set &= !far;
            if set == 0 {
                break;
            }
        }
    }
}
