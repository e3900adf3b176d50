use std::cmp::Reverse;
use std::ops::Range;

/// The order of a batch's tokens: every first word, then every second word, and so on.
///
/// Within a step the posts go from longest to shortest, so those that are still running are always
/// the first ones, and no work is spent on padding.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packing {
    lengths: Vec<usize>,
    /// The posts that have tokens, longest first.
    sorted: Vec<usize>,
    /// Each step's first token, and then the number of tokens.
    starts: Vec<usize>,
}

impl Packing {
    /// The order for posts of these lengths, or `None` if they have no token between them.
    pub fn new(lengths: Vec<usize>) -> Option<Self> {
        let mut sorted: Vec<_> = (0..lengths.len()).filter(|&post| lengths[post] > 0).collect();
        sorted.sort_by_key(|&post| Reverse(lengths[post]));
        let mut starts = vec![0];
        for position in 0..lengths[*sorted.first()?] {
            starts
                .push(starts[position] + sorted.partition_point(|&post| lengths[post] > position));
        }
        Some(Self { lengths, sorted, starts })
    }

    /// The number of posts, empty ones included.
    pub fn posts(&self) -> usize {
        self.lengths.len()
    }

    /// The number of tokens.
    pub fn tokens(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    /// Each token's post and its position in that post.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.steps().enumerate().flat_map(|(position, step)| {
            self.sorted[..step.len()].iter().map(move |&post| (post, position))
        })
    }

    pub(crate) fn lengths(&self) -> &[usize] {
        &self.lengths
    }

    /// The posts that have tokens, longest first.
    #[cfg(feature = "wgpu")]
    pub(crate) fn sorted(&self) -> &[usize] {
        &self.sorted
    }

    /// The lengths of the posts that have tokens, longest first.
    pub(crate) fn sorted_lengths(&self) -> impl Iterator<Item = usize> {
        self.sorted.iter().map(|&post| self.lengths[post])
    }

    /// The posts that have tokens, each with its tokens in order.
    pub(crate) fn tokens_by_post(
        &self,
    ) -> impl Iterator<Item = (usize, impl Iterator<Item = usize>)> {
        self.sorted.iter().enumerate().map(|(rank, &post)| {
            (post, self.starts[..self.lengths[post]].iter().map(move |start| start + rank))
        })
    }

    /// The tokens of each time step.
    pub(crate) fn steps(
        &self,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> + ExactSizeIterator {
        self.starts.windows(2).map(|pair| pair[0]..pair[1])
    }

    /// For each token, the one `distance` later in its post.
    pub(crate) fn later(&self, distance: usize) -> impl Iterator<Item = Option<usize>> {
        self.places().enumerate().map(move |(token, (post, position))| {
            (position + distance < self.lengths[post])
                .then(|| self.moved(token, position, position + distance))
        })
    }

    /// For each token, the one as far from the end of its post as it is from the start.
    pub(crate) fn mirrored(&self) -> Vec<usize> {
        let mirror = |(token, (post, position)): (usize, (usize, usize))| {
            self.moved(token, position, self.lengths[post] - 1 - position)
        };
        self.places().enumerate().map(mirror).collect()
    }

    fn moved(&self, token: usize, from: usize, to: usize) -> usize {
        token - self.starts[from] + self.starts[to]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_go_by_position_and_then_by_length() {
        let packing = Packing::new(vec![1, 0, 3, 2]).unwrap();
        let places = [(2, 0), (3, 0), (0, 0), (2, 1), (3, 1), (2, 2)];
        assert_eq!(packing.places().collect::<Vec<_>>(), places);
        assert_eq!(packing.mirrored(), [5, 4, 2, 3, 1, 0]);
        let next = [Some(3), Some(4), None, Some(5), None, None];
        assert_eq!(packing.later(1).collect::<Vec<_>>(), next);
    }

    #[test]
    fn a_batch_without_tokens_has_no_packing() {
        assert_eq!((Packing::new(vec![]), Packing::new(vec![0, 0])), (None, None));
    }
}
