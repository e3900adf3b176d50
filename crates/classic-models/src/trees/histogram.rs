//! The sums of a node's rows in each bin. Empty bins are left out, so the work on a node is bounded
//! by the values that it holds, however many columns there are.

use std::ops::Range;

use super::bins::{Bins, Cells, Column};
use super::objective::Objective;
use super::partition::Partition;

#[derive(Default)]
pub(super) struct Histogram {
    /// Rising.
    pub(super) bins: Vec<u32>,
    /// The objective's sums, for one bin after another.
    pub(super) sums: Vec<i32>,
}

/// A slot for every bin, in which histograms are added up. It is all zero between uses.
pub(super) struct Tally {
    sums: Vec<i32>,
    /// A bit for each slot in use.
    marks: Vec<u64>,
}

impl Tally {
    pub(super) fn new(bins: &Bins, width: usize) -> Self {
        let slots = bins.rays.len() + 1;
        Self { sums: vec![0; slots * width], marks: vec![0; slots.div_ceil(64)] }
    }

    /// The histogram of every column, from the rows' lists of bins.
    pub(super) fn all_columns(
        &mut self,
        bins: &Bins,
        objective: &impl Objective,
        rows: &[u32],
        histogram: &mut Histogram,
    ) {
        let slots = bins.rays.len();
        let cells = rows.iter().map(|&row| (row, bins.row(row).iter().map(|&bin| bin as usize)));
        self.add_up(objective, cells, bins.values_in(rows.len()), 0..slots as u32, histogram);
    }

    /// Takes from a histogram that of some of its rows.
    pub(super) fn subtract(
        &mut self,
        objective: &impl Objective,
        whole: &mut Histogram,
        part: &Histogram,
    ) {
        let (width, slots) = (objective.width(), &mut self.sums[..]);
        for (&bin, sums) in part.bins.iter().zip(part.sums.chunks_exact(width)) {
            slots[bin as usize * width..][..width].copy_from_slice(sums);
        }
        let (bins, sums, mut kept) = (&mut whole.bins[..], &mut whole.sums[..], 0);
        for index in 0..bins.len() {
            let (bin, mut any) = (bins[index], 0);
            for (sum, share) in slots[bin as usize * width..][..width].iter_mut().enumerate() {
                let rest = sums[index * width + sum] - std::mem::take(share);
                sums[kept * width + sum] = rest;
                any |= rest;
            }
            bins[kept] = bin;
            kept += usize::from(any != 0);
        }
        whole.bins.truncate(kept);
        whole.sums.truncate(kept * width);
    }

    /// The histogram of one column in a node.
    pub(super) fn one_column(
        &mut self,
        column: &Column,
        objective: &impl Objective,
        (partition, node): (&Partition, &Range<usize>),
        histogram: &mut Histogram,
    ) {
        let bins = column.bins.clone();
        match &column.cells {
            Cells::ByRow(cells) => {
                let cell = |&row: &u32| (row, [usize::from(cells[row as usize])]);
                let cells = partition.rows(node).iter().map(cell);
                self.add_up(objective, cells, node.len(), bins, histogram);
            }
            Cells::Listed(cells) => {
                let cells = cells.iter().filter(|&&(row, _)| partition.holds(node, row));
                let cells = cells.map(|&(row, bin)| (row, [usize::from(bin)]));
                self.add_up(objective, cells, 0, bins, histogram);
            }
        }
    }

    /// Adds each row to its slots, which count from the first of `bins`, and moves the sums to the
    /// histogram. The slot after the last bin takes zeros, and is dropped.
    #[inline(always)]
    fn add_up<O: Objective>(
        &mut self,
        objective: &O,
        cells: impl Iterator<Item = (u32, impl IntoIterator<Item = usize>)>,
        values: usize,
        bins: Range<u32>,
        histogram: &mut Histogram,
    ) {
        let (width, slots) = (objective.width(), bins.len());
        let (sums, marks) = (&mut self.sums[..(slots + 1) * width], &mut self.marks[..=slots / 64]);
        // Where most slots will be used, looking at all of them is quicker than marking them.
        let is_crowded = values >= 2 * slots;
        for (row, slots) in cells {
            let part = objective.part(row);
            for slot in slots {
                O::add(part, &mut sums[slot * width..(slot + 1) * width]);
                if !is_crowded {
                    marks[slot / 64] |= 1 << (slot % 64);
                }
            }
        }
        sums[slots * width..].fill(0);
        marks[slots / 64] &= !(1 << (slots % 64));
        let room = if is_crowded {
            slots
        } else {
            marks.iter().map(|word| word.count_ones() as usize).sum()
        };
        histogram.bins.resize(room, 0);
        histogram.sums.resize(room * width, 0);
        let (kept_bins, kept_sums, mut kept) =
            (&mut histogram.bins[..], &mut histogram.sums[..], 0);
        let mut keep = |slot: usize| {
            let (from, mut any) = (&mut sums[slot * width..(slot + 1) * width], 0);
            for (to, from) in kept_sums[kept * width..(kept + 1) * width].iter_mut().zip(from) {
                *to = std::mem::take(from);
                any |= *to;
            }
            kept_bins[kept] = bins.start + slot as u32;
            kept += usize::from(any != 0);
        };
        if is_crowded {
            (0..slots).for_each(keep);
        } else {
            for (index, word) in marks.iter_mut().enumerate() {
                super::set_bits(std::mem::take(word)).for_each(|bit| keep(index * 64 + bit));
            }
        }
        histogram.bins.truncate(kept);
        histogram.sums.truncate(kept * width);
    }
}
