//! Temperature scaling (Guo et al. 2017), which changes probabilities and no label.

use crate::posts::Labelled;

/// The factor, from 0.5 to 1.5, under which the labels of the posts are likeliest.
pub(crate) fn sharpness<const LABELS: usize>(sums: &[[f32; LABELS]], posts: &[Labelled]) -> f32 {
    let loss = |factor: f32| -> f64 {
        let of_post = |(sums, post): (&[f32; LABELS], &Labelled)| {
            let odds = sums.iter().map(|sum| f64::from((sum - sums[post.label]) * factor).exp());
            f64::from(post.weight) * odds.sum::<f64>().ln()
        };
        sums.iter().zip(posts).map(of_post).sum()
    };
    let factors = (50..=150_u8).map(|percent| f32::from(percent) / 100.0);
    factors.min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1.0)
}
