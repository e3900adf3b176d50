//! Numbers and colours as the page shows them.

use std::borrow::Borrow;

/// `12345` as `12,345`.
pub(crate) fn count(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 post`, `1,200 posts`.
pub(crate) fn posts(number: impl Borrow<u64>) -> String {
    format!("{} post{}", count(number.borrow()), if *number.borrow() == 1 { "" } else { "s" })
}

/// A share in whole percent. One that is not quite none or all is never rounded to that.
pub(crate) fn percent(share: impl Borrow<f64>) -> String {
    match *share.borrow() * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "<1%".to_owned(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// The colour of a label: by its meaning where that is known, and otherwise by its place. The
/// palettes are Okabe and Ito's and Tol's, made for people with any colour vision.
pub(crate) fn colour(label: &str, index: impl Borrow<usize>) -> &'static str {
    const OTHERS: [&str; 6] = ["#332288", "#44aa99", "#882255", "#999933", "#88ccee", "#1c2430"];
    match label {
        "very negative" | "extremely negative" => "#7f3500",
        "very positive" | "extremely positive" => "#003c60",
        "anger" => "#d55e00",
        "disgust" => "#009e73",
        "fear" => "#cc79a7",
        "joy" => "#f0e442",
        "sadness" => "#56b4e9",
        "surprise" => "#e69f00",
        "negative" => "#d55e00",
        "neutral" => "#b4b9c0",
        "positive" => "#0072b2",
        _ => OTHERS[index.borrow() % OTHERS.len()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_small_shares_do_not_vanish() {
        assert_eq!([0, 999, 1000, 1_234_567].map(count), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!(
            [0.0, 0.004, 0.256, 0.999, 1.0].map(percent),
            ["0%", "<1%", "26%", ">99%", "100%"]
        );
    }
}
