//! What a label's name says about its feeling.

use crate::labels::without_degree;

/// Codes that mean negative and positive only when both are there: a lone `n` may be "no".
const PAIRS: [[&str; 2]; 3] = [["-1", "1"], ["-1", "+1"], ["n", "p"]];

/// -1 for a bad feeling, 1 for a good one, and 0 for any other of the `labels`.
pub(crate) fn of(label: &str, labels: &[String]) -> f32 {
    let is_there = |code: &&str| labels.iter().any(|label| label == code);
    let is_code =
        |side: usize| PAIRS.iter().any(|pair| pair[side] == label && pair.iter().all(is_there));
    match without_degree(label) {
        "negative" | "neg" | "منفی" => -1.0,
        "anger" | "angry" | "disgust" | "fear" | "sad" | "sadness" | "pessimism" => -1.0,
        "positive" | "pos" | "مثبت" | "joy" | "happy" | "happiness" | "love" | "optimism" => {
            1.0
        }
        _ => f32::from(is_code(1)) - f32::from(is_code(0)),
    }
}

/// The labels from most negative to most positive, and otherwise by name.
pub(crate) fn sorted(labels: &[String]) -> Vec<String> {
    let strength =
        |label: &str| of(label, labels) as i8 * if without_degree(label) == label { 1 } else { 2 };
    let mut sorted = labels.to_vec();
    sorted.sort_by(|a, b| (strength(a), a).cmp(&(strength(b), b)));
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_run_from_most_negative_to_most_positive() {
        let expected =
            ["extremely negative", "negative", "mixed", "neutral", "positive", "very_positive"];
        let labels = [4, 3, 5, 0, 2, 1].map(|index| expected[index].to_owned());
        assert_eq!(sorted(&labels), expected);
    }

    #[test]
    fn a_code_has_a_feeling_only_beside_its_opposite() {
        let polarities =
            |labels: [&str; 3]| labels.map(|label| of(label, &labels.map(String::from)));
        assert_eq!(polarities(["-1", "0", "1"]), [-1.0, 0.0, 1.0]);
        assert_eq!(polarities(["n", "o", "p"]), [-1.0, 0.0, 1.0]);
        assert_eq!([polarities(["0", "1", "2"]), polarities(["n", "y", "?"])], [[0.0; 3]; 2]);
    }
}
