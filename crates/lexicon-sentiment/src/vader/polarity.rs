//! Words' valences to a post's four scores.

use super::post::Post;
use crate::post::squash;

/// VADER's four scores, rounded as the original rounds them.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Polarity {
    /// The negative share of the post, to three decimals.
    pub negative: f64,
    /// The neutral share. The three add up to about 1, unless the post has no words.
    pub neutral: f64,
    /// The positive share.
    pub positive: f64,
    /// The sum of the valences, squashed to lie from -1 to 1, to four decimals.
    pub compound: f64,
}

impl Polarity {
    pub(super) fn of(post: &Post) -> Self {
        if post.length == 0 {
            return Self::default();
        }
        // A neutral word weighs 1, so any other weighs 1 more than its strength.
        let (mut sum, mut positive, mut negative, mut neutral) = (0.0, 0.0, 0.0, post.length);
        for valence in post.words.iter().map(|word| word.valence) {
            let (is_positive, is_negative) = (valence > 0.0, valence < 0.0);
            sum += valence;
            positive += f64::from(is_positive) * (1.0 + valence);
            negative += f64::from(is_negative) * (1.0 - valence);
            neutral -= usize::from(is_positive | is_negative);
        }
        let emphasis = emphasis(post);
        if sum != 0.0 {
            sum += emphasis.copysign(sum);
        }
        if positive != negative {
            *(if positive > negative { &mut positive } else { &mut negative }) += emphasis;
        }
        let total = positive + negative + neutral as f64;
        Self {
            negative: round(negative / total, 1e3),
            neutral: round(neutral as f64 / total, 1e3),
            positive: round(positive / total, 1e3),
            compound: round(squash(sum), 1e4),
        }
    }
}

/// What `!` and `?` add, by the paper's measurements.
fn emphasis(post: &Post) -> f64 {
    let questions = match post.question_marks {
        0 | 1 => 0.0,
        count @ (2 | 3) => count as f64 * 0.18,
        _ => 0.96,
    };
    post.exclamation_marks.min(4) as f64 * 0.292 + questions
}

/// Python's `round`: to the nearest multiple of `1 / scale` by the exact value, and ties to even.
fn round(value: f64, scale: f64) -> f64 {
    let scaled = value * scale;
    // Floats this large are whole, so the sum rounds, ties to even, with no call into the C library.
    const WHOLE: f64 = 1.5 * (1_u64 << 52) as f64;
    let mut nearest = scaled + WHOLE - WHOLE;
    if (scaled - nearest).abs() == 0.5 {
        // The product may have been rounded onto the tie. Its exact error says from which side.
        let error = value.mul_add(scale, -scaled);
        if error != 0.0 {
            nearest = scaled + 0.5_f64.copysign(error);
        }
    }
    nearest / scale
}

#[cfg(test)]
mod tests {
    use super::round;

    #[test]
    fn rounding_goes_by_the_exact_value_as_formatting_does() {
        for half_steps in -2000..=2000 {
            let value = f64::from(half_steps) / 2000.0;
            assert_eq!(round(value, 1e3), format!("{value:.3}").parse::<f64>().unwrap(), "{value}");
        }
    }
}
