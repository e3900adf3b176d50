//! Numbers, dates and names as a reader sees them.

use std::borrow::Borrow;

use jiff::Timestamp;
use jiff::civil::Date;
use topicmood_trends::{Difference, LabelCount, Mood, Share, TimeUnit};

/// Follows a figure that rests on few posts.
pub(crate) const SMALL: &str = "†";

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

/// A whole number in full, and any other to four significant digits.
pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        size if !size.is_finite() => "–".to_owned(),
        size if size >= 1e15 || (size > 0.0 && size < 1e-4) => format!("{value:.3e}"),
        size if size >= 1000.0 || size.fract() == 0.0 => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, count(size.round()))
        }
        size => {
            let digits = format!("{value:.*}", (3.0 - size.log10().floor()) as usize);
            digits.trim_end_matches('0').trim_end_matches('.').to_owned()
        }
    }
}

/// A share in hundredths, with a decimal if it is small. One that is not quite none or all is never
/// rounded to that.
fn hundredths(share: f64) -> String {
    match share * 100.0 {
        size if size > 0.0 && size < 0.1 => "<0.1".to_owned(),
        size if size > 0.0 && size < 9.95 => format!("{size:.1}"),
        size if size > 99.0 && size < 100.0 => ">99".to_owned(),
        size => format!("{size:.0}"),
    }
}

pub(crate) fn percent(share: impl Borrow<f64>) -> String {
    format!("{}%", hundredths(*share.borrow()))
}

/// A difference of shares in percentage points, with its sign.
pub(crate) fn points(difference: impl Borrow<f64>) -> String {
    match *difference.borrow() {
        difference if difference.abs() < 0.001 => "0".to_owned(),
        fall if fall < 0.0 => format!("−{}", hundredths(-fall)),
        rise => format!("+{}", hundredths(rise)),
    }
}

/// `10–14%`.
pub(crate) fn interval(low: impl Borrow<f64>, high: impl Borrow<f64>) -> String {
    format!("{}–{}", hundredths(*low.borrow()), percent(high))
}

/// A share with all that is needed to judge it. It displays as `12% (10–14%), 120 of 1,000`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Estimate {
    pub(crate) share: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
    /// From the share among all posts, or 0 if that may be chance.
    pub(crate) clear_difference: f64,
    posts: u64,
    of: u64,
}

impl Estimate {
    pub(crate) fn of(share: &Share) -> Self {
        let &Share { share, low, high, posts, of, difference, .. } = share;
        Self { share, low, high, posts, of, clear_difference: if_clear(difference) }
    }

    /// `None` if nothing was scored, which is not a share of zero.
    pub(crate) fn of_label(mood: &Mood, index: usize) -> Option<Self> {
        let &LabelCount { share, low, high, posts, difference, .. } = mood.labels.get(index)?;
        let clear_difference = if_clear(difference);
        (mood.scored > 0).then_some(Self {
            share,
            low,
            high,
            posts,
            of: mood.scored,
            clear_difference,
        })
    }

    pub(crate) fn is_small(&self) -> bool {
        self.of < topicmood_trends::SMALL_CELL
    }

    /// The share alone, marked if it rests on few posts.
    pub(crate) fn brief(&self) -> String {
        format!("{}{}", percent(self.share), if self.is_small() { SMALL } else { "" })
    }

    /// `120 of 1,000 posts: 12% (10–14%)`.
    pub(crate) fn in_words(&self) -> String {
        let interval = interval(self.low, self.high);
        format!("{} of {}: {} ({interval})", count(self.posts), posts(self.of), self.brief())
    }

    /// The interval and the counts.
    pub(crate) fn grounds(&self) -> String {
        format!("({}), {} of {}", interval(self.low, self.high), count(self.posts), count(self.of))
    }
}

fn if_clear(difference: Option<Difference>) -> f64 {
    difference.filter(|gap| gap.is_clear).map_or(0.0, |gap| gap.value)
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {}", self.brief(), self.grounds())
    }
}

/// A table's cell, which is a dash where there is no value.
pub(crate) fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "–".to_owned(), |value| value.to_string())
}

const DATE: &str = "%-d %b %Y";

pub(crate) fn date(date: &Date) -> String {
    date.strftime(DATE).to_string()
}

pub(crate) fn day(time: &Timestamp) -> String {
    time.strftime(DATE).to_string()
}

/// A time, as finely as periods of this length need.
pub(crate) fn time(time: &Timestamp, unit: &TimeUnit) -> String {
    match unit {
        TimeUnit::Hour => format!("{} {}", day(time), time.strftime("%H:%M")),
        _ => day(time),
    }
}

pub(crate) fn unit(unit: impl Borrow<TimeUnit>) -> &'static str {
    match unit.borrow() {
        TimeUnit::Hour => "hour",
        TimeUnit::Day => "day",
        TimeUnit::Week => "week",
        TimeUnit::Month => "month",
        TimeUnit::Year => "year",
    }
}

/// Text that keeps its own direction inside a sentence, and cannot change that of the sentence.
pub(crate) fn isolated(text: &str) -> String {
    let is_control = |mark| matches!(mark, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    format!("\u{2068}{}\u{2069}", text.replace(is_control, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_small_shares_do_not_vanish() {
        assert_eq!([0, 999, 1000, 1_234_567].map(count), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!(
            [0.0, 0.0004, 0.005, 0.0999, 0.256, 0.999, 1.0].map(percent),
            ["0%", "<0.1%", "0.5%", "10%", "26%", ">99%", "100%"]
        );
        assert_eq!([-0.123, -0.0001, 0.05].map(points), ["−12", "0", "+5.0"]);
    }

    #[test]
    fn a_number_keeps_four_digits_at_any_size() {
        assert_eq!(
            [0.0, 0.012345, -2.5, -123_456.7, 3e-7, f64::NAN].map(number),
            ["0", "0.01235", "-2.5", "-123,457", "3.000e-7", "–"]
        );
    }

    #[test]
    fn a_name_cannot_end_its_own_isolation() {
        assert_eq!(isolated("وارڈ\u{2069}\u{202e} 😷"), "\u{2068}وارڈ 😷\u{2069}");
    }
}
