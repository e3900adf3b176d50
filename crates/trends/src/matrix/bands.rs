//! Cuts a matrix down to what a cloud can show.

use std::cmp::Reverse;

use super::{IntensityMatrix, Row, STRONGEST, Sum};
use crate::{Band, Cell, Precision, Word, Words};

/// Each step, with the cells that a band keeps of all words, and again of those that are neither
/// sentiment words nor emoji.
const STEPS: [(u8, usize); 3] = [(1, 40), (5, 75), (20, 100)];

/// Only the commonest words are shown. Among this many posts or more, a word needs three.
const VOCABULARY: usize = 4000;
const MANY_POSTS: u64 = 2000;

struct Entry<'a> {
    word: Word,
    row: &'a Row,
    /// The share of the explained posts that use it.
    usage: f64,
}

impl IntensityMatrix {
    /// The leading words of each band, at each precision. `describe` is given each word with its
    /// posts in this matrix, to set its flags and anything else that is known.
    ///
    /// Words lead by the size of their mean contribution, times the logarithm of their posts so
    /// that one odd post does not decide. Of those that contribute nothing, as most do under a word
    /// list, the ones lead that are commoner in the band than elsewhere.
    pub fn leading_words(&self, mut describe: impl FnMut(&mut Word)) -> Words {
        let explained = self.posts();
        let posts_of = |row: &Row| row.iter().map(|(_, sum)| sum.posts).sum::<u64>();
        let least = if explained >= MANY_POSTS { 3 } else { 1 };
        let rows = self.words.iter().map(|(word, row)| (posts_of(row), word, row));
        let mut rows: Vec<_> = rows.filter(|&(posts, ..)| posts >= least).collect();
        rows.sort_unstable_by_key(|&(posts, word, _)| (Reverse(posts), word));
        rows.truncate(VOCABULARY);
        rows.sort_unstable_by_key(|&(_, word, _)| word);
        let entries = rows.into_iter().map(|(posts, word, row)| {
            let mut word = Word { word: word.clone(), posts, ..Word::default() };
            describe(&mut word);
            Entry { word, row, usage: posts as f64 / explained as f64 }
        });
        let entries: Vec<Entry<'_>> = entries.collect();
        let mut precisions: Vec<Precision> = STEPS
            .map(|(step, kept)| Precision { step, bands: self.bands(&entries, step, kept) })
            .into();

        let mut cells: Vec<&mut Cell> = precisions
            .iter_mut()
            .flat_map(|precision| &mut precision.bands)
            .flat_map(|band| &mut band.cells)
            .collect();
        cells.sort_by_key(|cell| cell.0);
        let mut words = Vec::new();
        for same in cells.chunk_by_mut(|a, b| a.0 == b.0) {
            words.push(entries[same[0].0].word.clone());
            same.iter_mut().for_each(|cell| cell.0 = words.len() - 1);
        }
        Words { explained, of: explained, words, precisions, quotes: Vec::new() }
    }

    fn bands(&self, entries: &[Entry<'_>], step: u8, kept: usize) -> Vec<Band> {
        let nearest =
            |intensity: i8| (f64::from(intensity) / f64::from(step)).round() as i8 * step as i8;
        let band = |intensity: i8| {
            let all = -STRONGEST..=STRONGEST;
            let posts =
                all.filter(|&own| nearest(own) == intensity).map(|own| self.posts_at(own)).sum();
            let sums = entries.iter().map(|entry| {
                let from = entry.row.partition_point(|&(own, _)| nearest(own) < intensity);
                let own =
                    entry.row[from..].iter().take_while(|&&(own, _)| nearest(own) == intensity);
                own.fold(Sum::default(), |all, (_, sum)| Sum {
                    posts: all.posts + sum.posts,
                    weight: all.weight + sum.weight,
                })
            });
            Band { intensity, posts, cells: leading(entries, sums, posts, kept) }
        };
        (-STRONGEST..=STRONGEST).step_by(step.into()).map(band).collect()
    }
}

fn leading(
    entries: &[Entry<'_>],
    sums: impl Iterator<Item = Sum>,
    posts: u64,
    kept: usize,
) -> Vec<Cell> {
    let ranked = sums.enumerate().filter(|(_, sum)| sum.posts > 0).map(|(word, sum)| {
        let (count, expected) = (sum.posts as f64, entries[word].usage * posts as f64);
        let mean = (sum.weight / count * 1e3).round() / 1e3 + 0.0;
        let cell = Cell(word, u32::try_from(sum.posts).unwrap_or(u32::MAX), mean);
        (mean.abs() * count.ln_1p(), (count - expected) / (expected + 1.0).sqrt(), cell)
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let mut plain = 0;
    let cells = ranked.into_iter().map(|(.., cell)| cell).enumerate().filter(|(rank, cell)| {
        let word = &entries[cell.0].word;
        let is_plain = !word.is_sentiment && !word.is_emoji;
        plain += usize::from(is_plain);
        *rank < kept || (is_plain && plain <= kept)
    });
    cells.map(|(_, cell)| cell).collect()
}
