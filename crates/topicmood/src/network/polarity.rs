//! What a label's name says about its feeling.

use crate::labels::without_degree;

/// -1 for a bad feeling, 1 for a good one, and 0 for any other label.
pub(super) fn of(label: &str) -> f32 {
    match without_degree(label) {
        "negative" | "neg" | "n" | "-1" | "منفی" => -1.0,
        "anger" | "angry" | "disgust" | "fear" | "sad" | "sadness" | "pessimism" => -1.0,
        "positive" | "pos" | "p" | "مثبت" | "joy" | "happy" | "happiness" | "love" | "optimism" => {
            1.0
        }
        _ => 0.0,
    }
}

/// Sorts labels from most negative to most positive, and otherwise by name.
pub(super) fn sort(labels: &mut [String]) {
    let strength =
        |label: &str| of(label) as i8 * if without_degree(label) == label { 1 } else { 2 };
    labels.sort_by(|a, b| (strength(a), a).cmp(&(strength(b), b)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_run_from_most_negative_to_most_positive() {
        let expected =
            ["extremely negative", "negative", "mixed", "neutral", "positive", "very_positive"];
        let mut labels = [4, 3, 5, 0, 2, 1].map(|index| expected[index].to_owned());
        sort(&mut labels);
        assert_eq!(labels, expected);
    }
}
