//! Words by intensity.
#![cfg(test)]

use topicmood_trends::{Cell, IntensityMatrix};

#[test]
fn a_post_has_one_voice_for_a_word_and_any_number_has_a_place() {
    let mut matrix = IntensityMatrix::default();
    matrix.add(-0.504, [("بخار", -3.0), ("😷", 0.5), ("بخار", -1.0)]);
    matrix.add(-0.496, [("بخار", -1.0)]);
    matrix.add(7.0, [("بخار", f64::NAN)]);
    let cells: Vec<_> =
        matrix.cells().map(|cell| (cell.word, cell.intensity, cell.posts, cell.mean)).collect();
    assert_eq!(cells, [("بخار", -50, 2, -1.5), ("بخار", 100, 1, 0.0), ("😷", -50, 1, 0.5)]);
    assert_eq!(matrix.at(-50).iter().map(|cell| cell.word).collect::<Vec<_>>(), ["بخار", "😷"]);
}

#[test]
fn a_coarse_band_pools_its_posts_and_sentiment_words_cannot_crowd_out_the_rest() {
    let strong: Vec<String> = (0..300).map(|n| format!("awful{n}")).collect();
    let mut matrix = IntensityMatrix::default();
    matrix.add(-0.95, strong.iter().map(|word| (word.as_str(), -9.0)).chain([("queue", -1.0)]));
    matrix.add(-1.0, [("queue", -0.25)]);
    matrix.add(-1.0, [("queue", -0.25)]);
    let words = matrix.leading_words(|word| word.is_sentiment = word.word != "queue");

    assert_eq!(
        words.precisions.iter().map(|all| all.bands.len()).collect::<Vec<_>>(),
        [201, 41, 11]
    );
    let band = &words.precisions[2].bands[0];
    let queue = words.words.iter().position(|word| word.word == "queue").unwrap();
    assert_eq!((band.intensity, band.posts, band.cells.len()), (-100, 3, 101));
    assert_eq!((band.cells[100], words.words.len()), (Cell(queue, 3, -0.5), 101));
}
