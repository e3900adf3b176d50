use burn::tensor::{IndexingUpdateOp, Tensor, TensorData};

use super::ops::{indices, select};
use super::{Layout, Packing};
use crate::device::read;
#[cfg(feature = "wgpu")]
use crate::gpu::{self, Reduction};

/// A batch of posts with a vector for each token.
#[derive(Debug, Clone)]
pub struct Sequences {
    pub(crate) rows: Tensor<2>,
    pub(crate) layout: Layout,
}

impl Sequences {
    /// From one row for each token, in the order of [`Packing::places`].
    pub fn new(vectors: Tensor<2>, packing: Packing) -> Self {
        Self { rows: vectors, layout: Layout::new(packing) }
    }

    /// From word ids, or `None` if the posts have no word between them.
    ///
    /// `look_up` is given the distinct ids in rising order and returns a row for each, from Burn's
    /// `Embedding` for instance. A recurrent layer then projects each word once, however often it
    /// occurs.
    pub fn embed(posts: &[&[u32]], look_up: impl FnOnce(&[u32]) -> Tensor<2>) -> Option<Self> {
        let (words, layout) = Layout::of_words(posts)?;
        Some(Self { rows: look_up(&words), layout })
    }

    /// The order of the tokens.
    pub fn packing(&self) -> &Packing {
        &self.layout.packing
    }

    /// One row for each token.
    pub fn vectors(&self) -> Tensor<2> {
        match self.layout.shared_rows() {
            Some(rows) => select(self.rows.clone(), rows.iter().map(|&row| row as usize)),
            None => self.rows.clone(),
        }
    }

    /// The same posts with other vectors, one row for each token.
    #[must_use]
    pub fn with_vectors(&self, vectors: Tensor<2>) -> Self {
        Self { rows: vectors, layout: self.layout.unshared() }
    }

    /// Each token's vector times its weight, from a column `[tokens, 1]`.
    #[must_use]
    pub fn weighted(&self, weights: Tensor<2>) -> Self {
        self.with_vectors(self.vectors() * weights)
    }

    /// The sum of each post's vectors, `[posts, width]`, in the order in which the posts were given.
    pub fn sum(&self) -> Tensor<2> {
        #[cfg(feature = "wgpu")]
        if gpu::holds(&self.rows) {
            return gpu::pool(self.vectors(), self.layout.clone(), Reduction::Sum);
        }
        Tensor::zeros([self.packing().posts(), self.width()], &self.rows.device()).select_assign(
            0,
            indices(self.owners(), &self.rows.device()),
            self.vectors(),
            IndexingUpdateOp::Add,
        )
    }

    /// Global average pooling. An empty post gives zeros.
    pub fn mean(&self) -> Tensor<2> {
        #[cfg(feature = "wgpu")]
        if gpu::holds(&self.rows) {
            return gpu::pool(self.vectors(), self.layout.clone(), Reduction::Mean);
        }
        self.sum() * self.by_length(|length| 1.0 / length.max(1) as f32)
    }

    /// Global max pooling. An empty post gives zeros.
    pub fn max(&self) -> Tensor<2> {
        #[cfg(feature = "wgpu")]
        if gpu::holds(&self.rows) {
            return gpu::pool(self.vectors(), self.layout.clone(), Reduction::Max);
        }
        let (posts, width) = (self.packing().posts(), self.width());
        // Finding the winners on the host needs no padding, and leaves a gradient for them alone. If
        // the rows cannot be read, nor can the result, and that is where the failure is reported.
        let rows = read(self.rows.clone()).unwrap_or_default();
        let mut highest = vec![f32::NEG_INFINITY; posts * width];
        let mut winners = vec![0; posts * width];
        for (token, (post, _)) in self.packing().places().enumerate() {
            let row = self.layout.row(token);
            let values = rows.get(row * width..(row + 1) * width).unwrap_or_default();
            let best = highest[post * width..].iter_mut().zip(&mut winners[post * width..]);
            for ((highest, winner), &value) in best.zip(values) {
                let wins = (value > *highest) | value.is_nan();
                (*highest, *winner) = if wins { (value, row as i32) } else { (*highest, *winner) };
            }
        }
        let winners =
            Tensor::from_data(TensorData::new(winners, [posts, width]), &self.rows.device());
        self.rows.clone().gather(0, winners) * self.by_length(|length| length.min(1) as f32)
    }

    /// Gives each token its post's row of `by_post`.
    pub(crate) fn spread(&self, by_post: Tensor<2>) -> Tensor<2> {
        select(by_post, self.owners())
    }

    fn width(&self) -> usize {
        self.rows.dims()[1]
    }

    fn owners(&self) -> impl Iterator<Item = usize> {
        self.packing().places().map(|(post, _)| post)
    }

    fn by_length(&self, value: impl Fn(usize) -> f32) -> Tensor<2> {
        let values = self.packing().lengths().iter().map(|&length| value(length)).collect();
        Tensor::from_data(TensorData::new(values, [self.packing().posts(), 1]), &self.rows.device())
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;

    use super::*;

    #[test]
    fn pooling_sees_only_a_posts_own_words() {
        let negated = |words: &[u32]| {
            let values = words.iter().map(|&word| -(word as f32)).collect();
            Tensor::from_data(TensorData::new(values, [words.len(), 1]), &Device::flex())
        };
        let words = Sequences::embed(&[&[7], &[], &[5, 2, 5], &[9, 3]], negated).unwrap();
        assert_eq!(read(words.sum()).unwrap(), [-7.0, 0.0, -12.0, -12.0]);
        assert_eq!(read(words.mean()).unwrap(), [-7.0, 0.0, -4.0, -6.0]);
        assert_eq!(read(words.max()).unwrap(), [-7.0, 0.0, -2.0, -3.0]);
    }
}
