use rand::RngExt;
use topicmood_core::SeededRng;

use super::bins::Bins;

/// The columns that a forest draws from. A node's pool is a start of this list that has every column
/// in which the node holds a value. Drawing the same share of a shorter pool gives each such column
/// the same chance, and skips the empty ones, which in a small node of text are nearly all.
pub(super) struct Pool {
    columns: Vec<u32>,
    places: Vec<u32>,
}

impl Pool {
    pub(super) fn new(columns: usize) -> Self {
        Self { columns: (0..columns as u32).collect(), places: (0..columns as u32).collect() }
    }

    /// The length of the pool of a node, given its parent's. It is cut only where that halves it.
    pub(super) fn narrow(&mut self, length: usize, bins: &Bins, rows: &[u32]) -> usize {
        if bins.values_in(rows.len()) > length / 2 {
            return length;
        }
        let mut length = 0;
        for &bin in rows.iter().flat_map(|&row| bins.row(row)) {
            let place = self.places[bins.rays[bin as usize].column()] as usize;
            if place >= length {
                self.swap(place, length);
                length += 1;
            }
        }
        length
    }

    /// Draws a column that is not among the `drawn` before it.
    pub(super) fn draw(&mut self, drawn: usize, length: usize, rng: &mut SeededRng) -> usize {
        self.swap(drawn, rng.random_range(drawn..length));
        self.columns[drawn] as usize
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.columns.swap(first, second);
        self.places[self.columns[first] as usize] = first as u32;
        self.places[self.columns[second] as usize] = second as u32;
    }
}
