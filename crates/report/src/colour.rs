//! Colours, from Okabe and Ito's and Tol's palettes, which were made for any colour vision.

use std::borrow::Borrow;

/// The colour of a label: by its meaning where that is known, and otherwise by its place.
pub(crate) fn of_label(label: &str, index: impl Borrow<usize>) -> &'static str {
    const OTHERS: [&str; 9] = [
        "#33608c", "#e69f00", "#44aa99", "#882255", "#88ccee", "#999933", "#332288", "#cc6677",
        "#1c2430",
    ];
    match label.to_lowercase().as_str() {
        "very negative" | "extremely negative" => "#7f3500",
        "negative" | "anger" => "#d55e00",
        "neutral" => "#b4b9c0",
        "positive" | "joy" => "#0072b2",
        "very positive" | "extremely positive" => "#003c60",
        "disgust" => "#009e73",
        "fear" => "#882255",
        "sadness" | "sad" => "#56b4e9",
        "anticipation" | "optimism" => "#999933",
        "trust" => "#332288",
        "surprise" => "#e69f00",
        _ => OTHERS[index.borrow() % OTHERS.len()],
    }
}
