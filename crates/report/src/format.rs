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

/// A whole number in full, and any other to four significant digits or so.
pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "–".to_owned(),
        size if size >= 1e15 || (size > 0.0 && size < 1e-4) => format!("{value:.3e}"),
        size if size >= 1000.0 || size.fract() == 0.0 => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, count(size.round()))
        }
        size => format!("{value:.*}", (3.0 - size.log10().floor()) as usize),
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
