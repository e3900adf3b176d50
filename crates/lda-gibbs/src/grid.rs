//! Cuts a corpus into blocks of documents and of words, and orders the tokens of each cell.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;
use topicmood_core::Corpus;

use crate::counts::LANES;

/// The kernel redraws up to this many tokens at once, so that one's arithmetic fills another's waiting.
pub(crate) const GROUP: usize = 32;

/// A word with this many tokens may come twice in a group, where it does not see the other copy's
/// count. Without this, the commonest words could not fill groups at all.
const COMMON: u64 = 256;

/// A token, as rows in the tables of its cell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Token {
    pub(crate) document: u32,
    pub(crate) word: u32,
}

/// The tokens that one block of documents has from one block of words.
pub(crate) struct Cell {
    pub(crate) tokens: Vec<Token>,
    pub(crate) topics: Vec<u16>,
    /// The lengths of runs of tokens that share no document, and no word unless it is [`COMMON`].
    pub(crate) groups: Vec<u8>,
}

pub(crate) struct Grid {
    /// The documents of each block.
    pub(crate) documents: Vec<Range<usize>>,
    /// The word ids of each block, most frequent first, so that the busy rows share the cache.
    pub(crate) words: Vec<Vec<u32>>,
    /// By document block, then by word block.
    pub(crate) cells: Vec<Vec<Cell>>,
}

/// How many blocks each side of the grid has. One means the exact sampler.
pub(crate) fn side_for(tokens: usize, topics: usize) -> usize {
    const TOKENS_A_CELL: usize = 32_768;
    if tokens < 16_384.max(200 * topics) {
        return 1;
    }
    // A power of two divides evenly among the usual numbers of cores.
    1 << (tokens / TOKENS_A_CELL).isqrt().clamp(4, 64).ilog2()
}

impl Grid {
    pub(crate) fn new(corpus: &Corpus, word_counts: &[u64], side: usize) -> Self {
        let documents = document_blocks(corpus, side);
        let words = word_blocks(word_counts, side);
        let mut places = vec![(0, 0); word_counts.len()];
        for (block, ids) in words.iter().enumerate() {
            for (row, &id) in (0..).zip(ids) {
                places[id as usize] = (block, row);
            }
        }
        let common_in =
            |ids: &Vec<u32>| ids.partition_point(|&id| word_counts[id as usize] >= COMMON);
        let common_rows: Vec<usize> = words.iter().map(common_in).collect();
        // The exact sampler redraws one token at a time, and gains nothing from longer groups.
        let group = if side == 1 { LANES } else { GROUP };
        let cells_of = |block: &Range<usize>| {
            let mut cells = vec![Vec::new(); side];
            for (document, index) in (0..).zip(block.clone()) {
                for &id in corpus.document(index) {
                    let (block, word) = places[id as usize];
                    cells[block].push(Token { document, word });
                }
            }
            cells
                .iter()
                .zip(&common_rows)
                .map(|(tokens, &common)| Cell::grouped(tokens, common, group))
                .collect()
        };
        let cells = documents.par_iter().map(cells_of).collect();
        Self { documents, words, cells }
    }

    /// The topic of every token, laid out as the corpus.
    pub(crate) fn assignments(&self, corpus: &Corpus) -> Vec<Vec<u16>> {
        let mut drawn = vec![Vec::new(); corpus.len()];
        for (documents, cells) in self.documents.iter().zip(&self.cells) {
            for (ids, cell) in self.words.iter().zip(cells) {
                for (token, &topic) in cell.tokens.iter().zip(&cell.topics) {
                    drawn[documents.start + token.document as usize]
                        .push((ids[token.word as usize], topic));
                }
            }
        }
        // Copies of a word in one document are interchangeable, so matching by word is enough.
        let in_place = |(words, mut drawn): (&[u32], Vec<(u32, u16)>)| {
            drawn.sort_by_key(|&(word, _)| word);
            let mut positions: Vec<usize> = (0..words.len()).collect();
            positions.sort_by_key(|&position| words[position]);
            let mut topics = vec![0; words.len()];
            for (position, (_, topic)) in positions.into_iter().zip(drawn) {
                topics[position] = topic;
            }
            topics
        };
        corpus.documents().zip(drawn).map(in_place).collect()
    }
}

/// Runs of documents with about equal numbers of tokens.
fn document_blocks(corpus: &Corpus, side: usize) -> Vec<Range<usize>> {
    let (mut end, mut tokens) = (0, 0);
    let next_block = |block: usize| {
        let start = end;
        while end < corpus.len() && tokens * side < block * corpus.token_count() {
            tokens += corpus.document(end).len();
            end += 1;
        }
        start..end
    };
    (1..=side).map(next_block).collect()
}

/// Sets of words with about equal numbers of tokens. Unused words get no row.
fn word_blocks(counts: &[u64], side: usize) -> Vec<Vec<u32>> {
    let mut used: Vec<(u32, u64)> =
        (0..).zip(counts.iter().copied()).filter(|&(_, count)| count > 0).collect();
    used.sort_by_key(|&(_, count)| Reverse(count));
    let mut blocks = vec![(0, Vec::new()); side];
    for (id, count) in used {
        if let Some((tokens, ids)) = blocks.iter_mut().min_by_key(|(tokens, _)| *tokens) {
            *tokens += count;
            ids.push(id);
        }
    }
    blocks.into_iter().map(|(_, ids)| ids).collect()
}

impl Cell {
    /// Deals `tokens`, which come in document order, into groups of at most `longest`: one from each
    /// of a few open documents in turn. The words in the first `common_rows` rows are [`COMMON`].
    fn grouped(tokens: &[Token], common_rows: usize, longest: usize) -> Self {
        let mut waiting = tokens.chunk_by(|a, b| a.document == b.document);
        let mut open: VecDeque<&[Token]> = waiting.by_ref().take(2 * longest).collect();
        let mut cell = Self {
            tokens: Vec::with_capacity(tokens.len()),
            topics: vec![0; tokens.len()],
            groups: Vec::new(),
        };
        while !open.is_empty() {
            let start = cell.tokens.len();
            for _ in 0..open.len() {
                let Some(mut document) = open.pop_front() else { break };
                let (token, group) = (document[0], &cell.tokens[start..]);
                if (token.word as usize) < common_rows
                    || group.iter().all(|other| other.word != token.word)
                {
                    cell.tokens.push(token);
                    document = &document[1..];
                }
                open.extend(if document.is_empty() { waiting.next() } else { Some(document) });
                if cell.tokens.len() - start == longest {
                    break;
                }
            }
            cell.groups.push((cell.tokens.len() - start) as u8);
        }
        cell
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_grid_grows_with_the_corpus_and_small_totals_get_none() {
        let sides = [(16_000, 5), (19_000, 100), (20_000, 100), (20_000_000, 30), (1 << 32, 30)];
        assert_eq!(sides.map(|(tokens, topics)| side_for(tokens, topics)), [1, 1, 4, 16, 64]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_token_is_kept_and_no_group_shares_a_row(
            documents in prop::collection::vec(prop::collection::vec(0..30u32, 0..20), 0..40),
            side in 1..5usize,
        ) {
            let corpus: Corpus = documents.iter().cloned().collect();
            let mut grid = Grid::new(&corpus, &corpus.word_counts(), side);
            for cells in &mut grid.cells {
                for (ids, cell) in grid.words.iter().zip(cells) {
                    let mut rest = &cell.tokens[..];
                    for &length in &cell.groups {
                        let group = rest.split_off(..usize::from(length)).unwrap();
                        for (index, a) in group.iter().enumerate() {
                            prop_assert!(group[..index].iter().all(|b| a.document != b.document && a.word != b.word));
                        }
                    }
                    prop_assert!(rest.is_empty());
                    cell.topics = cell.tokens.iter().map(|token| ids[token.word as usize] as u16).collect();
                }
            }
            let words: Vec<Vec<u16>> = documents.iter().map(|words| words.iter().map(|&word| word as u16).collect()).collect();
            prop_assert_eq!(grid.assignments(&corpus), words);
        }
    }
}
