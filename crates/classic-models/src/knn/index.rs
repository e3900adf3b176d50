//! The search for the nearest rows.
//!
//! The nearest row `x` to a query `q` has the largest closeness, `q·x - |x|²/2`. A rare column adds
//! to the products through its list of rows. The common ones are kept in dense tiles, which several
//! queries share while they are in the cache.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::Features;
use crate::sparse::Sparse;

/// The rows of a tile, whose closenesses fit in vector registers.
const TILE: usize = 128;

/// A column with a value in at least one of this many rows goes into the tiles.
const COMMON_SHARE: usize = 8;

/// The queries of one parallel task.
const BLOCK: usize = 64;

type Tile = [f32; TILE];

/// A tile that starts a cache line, so that no vector load straddles two.
#[derive(Debug, Clone, PartialEq)]
#[repr(align(64))]
struct Aligned(Tile);

/// A closeness, and the training row that has it.
type Neighbour = (f32, usize);

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Index {
    columns: Sparse,
    /// The common columns, rising, each with what is taken from its values to centre them.
    common: Vec<(usize, f32)>,
    /// For each tile of rows, the centred values of each common column.
    tiles: Vec<Aligned>,
    /// Each row's closeness to a query of zeros. The rows that pad the last tile are never near.
    bases: Vec<Tile>,
}

impl Index {
    pub(super) fn new(columns: Sparse) -> Self {
        let (rows, tile_count) = (columns.width(), columns.width().div_ceil(TILE));
        let is_common = |column| columns.line(column).len() * COMMON_SHARE >= rows.max(TILE / 2);
        let common: Vec<_> = (0..columns.len()).filter(|&column| is_common(column)).collect();
        let mut tiles = vec![Aligned([0.0; TILE]); tile_count * common.len()];
        let mut bases = vec![[0.0; TILE]; tile_count];
        let centred = |(place, &column): (usize, &usize)| {
            let line = columns.line(column);
            // Products of values that lie far from zero would round their differences away.
            let mean = line.iter().map(|&(_, value)| f64::from(value)).sum::<f64>() / rows as f64;
            let centre = if 2 * line.len() > rows { mean as f32 } else { 0.0 };
            tiles[place..].iter_mut().step_by(common.len()).for_each(|tile| tile.0.fill(-centre));
            for &(row, value) in line {
                tiles[row as usize / TILE * common.len() + place].0[row as usize % TILE] += value;
            }
            (column, centre)
        };
        let common: Vec<_> = common.iter().enumerate().map(centred).collect();
        for (index, tile) in tiles.iter().enumerate() {
            let bases = bases[index / common.len()].iter_mut();
            bases.zip(&tile.0).for_each(|(base, value)| *base -= 0.5 * value * value);
        }
        let flat = bases.as_flattened_mut();
        for column in (0..columns.len()).filter(|&column| !is_common(column)) {
            for &(row, value) in columns.line(column) {
                flat[row as usize] -= 0.5 * value * value;
            }
        }
        flat[rows..].fill(f32::NEG_INFINITY);
        Self { columns, common, tiles, bases }
    }

    pub(super) fn columns(&self) -> &Sparse {
        &self.columns
    }

    /// Applies `finish` to the `count` nearest rows of each query, in the order of their nearness.
    pub(super) fn map_nearest<T: Send>(
        &self,
        queries: &Features<'_>,
        count: usize,
        finish: impl Fn(&[Neighbour]) -> T + Sync,
    ) -> Vec<T> {
        let level = Level::new();
        queries.map_blocks(BLOCK, |rows| {
            let nearest = dispatch!(level, _simd => self.nearest(queries, rows, count));
            nearest.into_iter().map(|mut nearest| finish(nearest.sorted())).collect()
        })
    }

    /// Each lane is a row of its own, so every vector width gives the same sums.
    #[inline(always)]
    fn nearest(&self, queries: &Features<'_>, rows: Range<usize>, count: usize) -> Vec<Nearest> {
        let mut all: Vec<_> = rows.clone().map(|_| Nearest::new(count)).collect();
        // Queries with no rare columns need nothing but the tiles, and take each one together.
        let (mut together, mut closenesses) = (Vec::new(), Vec::new());
        for (row, nearest) in rows.zip(&mut all) {
            let [common, rare] = self.divide(queries, row);
            if rare.is_empty() {
                together.push((common, nearest));
                continue;
            }
            closenesses.clone_from(&self.bases);
            let flat = closenesses.as_flattened_mut();
            for (column, value) in rare {
                for &(row, own) in self.columns.line(column) {
                    flat[row as usize] += value * own;
                }
            }
            for (tile, start) in closenesses.iter().enumerate() {
                self.offer(tile, start, &common, nearest);
            }
        }
        for (tile, start) in self.bases.iter().enumerate() {
            for (common, nearest) in &mut together {
                self.offer(tile, start, common, nearest);
            }
        }
        all
    }

    /// A query's centred values by place among the common columns, and its others by column.
    fn divide(&self, queries: &Features<'_>, row: usize) -> [Vec<(usize, f32)>; 2] {
        let mut common: Vec<_> =
            self.common.iter().map(|&(_, centre)| -centre).enumerate().collect();
        let mut rare = Vec::new();
        for (column, value) in queries.row(row) {
            match self.common.binary_search_by_key(&column, |&(column, _)| column) {
                Ok(place) => common[place].1 += value,
                Err(_) if self.columns.line(column).is_empty() => {}
                Err(_) => rare.push((column, value)),
            }
        }
        common.retain(|&(_, value)| value != 0.0);
        [common, rare]
    }

    /// Completes the closenesses of a tile's rows, and keeps those that are among the nearest.
    #[inline(always)]
    fn offer(&self, tile: usize, start: &Tile, query: &[(usize, f32)], nearest: &mut Nearest) {
        let (columns, mut sums) = (&self.tiles[tile * self.common.len()..], *start);
        for &(place, value) in query {
            let Aligned(column) = &columns[place];
            for lane in 0..TILE {
                sums[lane] += value * column[lane];
            }
        }
        let mut nearer = 0;
        for sum in sums {
            nearer += u32::from(sum > nearest.bar);
        }
        if nearer > 0 {
            nearest.take(tile * TILE, sums);
        }
    }
}

/// The nearest rows so far, among others that are dropped whenever the list has doubled.
struct Nearest {
    rows: Vec<Neighbour>,
    count: usize,
    /// The closeness that a row must beat.
    bar: f32,
}

impl Nearest {
    fn new(count: usize) -> Self {
        Self { rows: Vec::new(), count, bar: f32::NEG_INFINITY }
    }

    fn take(&mut self, first: usize, closenesses: Tile) {
        for (closeness, row) in closenesses.into_iter().zip(first..) {
            if closeness > self.bar {
                self.rows.push((closeness, row));
                if self.rows.len() == 2 * self.count {
                    self.sorted();
                    self.bar = self.rows[self.count - 1].0;
                }
            }
        }
    }

    fn sorted(&mut self) -> &[Neighbour] {
        self.rows.sort_by(|left, right| right.0.total_cmp(&left.0));
        self.rows.truncate(self.count);
        &self.rows
    }
}
