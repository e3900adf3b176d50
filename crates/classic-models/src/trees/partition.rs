use std::ops::Range;

use super::bins::{Bins, Cells};
use super::split::Split;

/// The rows of a tree, ordered so that each node's are one range.
pub(super) struct Partition {
    rows: Vec<u32>,
    /// Where each row is in `rows`, or `u32::MAX` if it was not drawn. It lets a rare word split a
    /// large node at the cost of its own few rows.
    places: Vec<u32>,
    far: Vec<u32>,
}

impl Partition {
    pub(super) fn new(all: usize) -> Self {
        Self { rows: Vec::new(), places: vec![0; all], far: vec![0; all] }
    }

    /// Starts a tree on these rows, and returns its root.
    pub(super) fn reset(&mut self, rows: impl Iterator<Item = u32>) -> Range<usize> {
        self.rows.clear();
        self.rows.extend(rows);
        self.places.fill(u32::MAX);
        self.record(0..self.rows.len());
        0..self.rows.len()
    }

    pub(super) fn rows(&self, node: &Range<usize>) -> &[u32] {
        &self.rows[node.clone()]
    }

    #[inline(always)]
    pub(super) fn holds(&self, node: &Range<usize>, row: u32) -> bool {
        (self.places[row as usize] as usize).wrapping_sub(node.start) < node.end - node.start
    }

    /// Returns the near child and the far one.
    pub(super) fn split(
        &mut self,
        bins: &Bins,
        node: Range<usize>,
        split: &Split,
    ) -> [Range<usize>; 2] {
        let column = &bins.columns[bins.rays[split.first as usize].column()];
        let [first, last] = [split.first, split.last].map(|bin| (bin - column.bins.start) as u16);
        let is_far = |bin: u16| bin.wrapping_sub(first) <= last - first;
        let mut middle = node.end;
        match &column.cells {
            Cells::Listed(cells) => {
                for &(row, bin) in cells.iter().take_while(|&&(_, bin)| bin <= last) {
                    if self.holds(&node, row) && is_far(bin) {
                        middle -= 1;
                        let place = self.places[row as usize];
                        self.places.swap(row as usize, self.rows[middle] as usize);
                        self.rows.swap(place as usize, middle);
                    }
                }
            }
            Cells::ByRow(cells) => {
                let (rows, far, mut moved) = (&mut self.rows[node.clone()], &mut self.far[..], 0);
                for index in 0..rows.len() {
                    // Writing to both sides avoids a branch that cannot be predicted.
                    let row = rows[index];
                    (rows[index - moved], far[moved]) = (row, row);
                    moved += usize::from(is_far(cells[row as usize]));
                }
                middle -= moved;
                self.rows[middle..node.end].copy_from_slice(&far[..moved]);
                self.record(node.clone());
            }
        }
        [node.start..middle, middle..node.end]
    }

    fn record(&mut self, node: Range<usize>) {
        for (&row, place) in self.rows[node.clone()].iter().zip(node) {
            self.places[row as usize] = place as u32;
        }
    }
}
