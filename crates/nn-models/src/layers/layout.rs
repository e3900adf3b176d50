use std::sync::Arc;

use super::Packing;

/// Where each token's vector is.
#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub packing: Arc<Packing>,
    /// The rank of each token's word among the batch's, if the batch was made from words.
    pub word_rows: Arc<Vec<u32>>,
    /// Whether tokens of one word share a row.
    shares_rows: bool,
    #[cfg(feature = "wgpu")]
    pub sent: Arc<crate::gpu::Sent>,
}

impl Layout {
    /// With a row for each token.
    pub(crate) fn new(packing: Packing) -> Self {
        Self {
            packing: Arc::new(packing),
            word_rows: Arc::default(),
            shares_rows: false,
            #[cfg(feature = "wgpu")]
            sent: Arc::default(),
        }
    }

    /// The posts' distinct words in rising order, and a layout with a row for each.
    pub(crate) fn of_words(posts: &[&[u32]]) -> Option<(Vec<u32>, Self)> {
        let packing = Packing::new(posts.iter().map(|post| post.len()).collect())?;
        // A bit for each id. A word's row is the number of bits that are set before its own.
        let largest = posts.iter().filter_map(|post| post.iter().max()).max()?;
        let mut used = vec![0_u64; *largest as usize / 64 + 1];
        posts
            .iter()
            .copied()
            .flatten()
            .for_each(|&word| used[word as usize / 64] |= 1 << (word % 64));
        let (mut words, mut before) = (Vec::new(), Vec::with_capacity(used.len()));
        for (block, mut bits) in (0..).zip(used.iter().copied()) {
            before.push(words.len() as u32);
            while bits != 0 {
                words.push(64 * block + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        let mut rows = vec![0; packing.tokens()];
        for (post, tokens) in packing.tokens_by_post() {
            for (token, &word) in tokens.zip(posts[post]) {
                let earlier = used[word as usize / 64] & ((1 << (word % 64)) - 1);
                rows[token] = before[word as usize / 64] + earlier.count_ones();
            }
        }
        Some((words, Self { word_rows: rows.into(), shares_rows: true, ..Self::new(packing) }))
    }

    /// The same posts with a row for each token.
    pub(crate) fn unshared(&self) -> Self {
        Self { shares_rows: false, ..self.clone() }
    }

    pub(crate) fn shared_rows(&self) -> Option<&[u32]> {
        self.shares_rows.then_some(&self.word_rows)
    }

    pub(crate) fn row(&self, token: usize) -> usize {
        self.shared_rows().map_or(token, |rows| rows[token] as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_of_one_word_share_its_row() {
        let (words, layout) = Layout::of_words(&[&[64, 0], &[], &[700, 63, 64]]).unwrap();
        assert_eq!(words, [0, 63, 64, 700]);
        assert_eq!(layout.shared_rows().unwrap(), [3, 2, 1, 0, 2]);
    }
}
