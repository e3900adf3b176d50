//! One time, as it was written.

use jiff::Timestamp;
use jiff::civil::{Date, Time, date};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

/// What a value means if the day comes first, and if the month does. Most mean the same in both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Readings {
    pub(super) day_first: Option<Timestamp>,
    pub(super) month_first: Option<Timestamp>,
}

const MONTHS: [(&str, &str); 12] = [
    ("january", "جنوری"),
    ("february", "فروری"),
    ("march", "مارچ"),
    ("april", "اپریل"),
    ("may", "مئی"),
    ("june", "جون"),
    ("july", "جولائی"),
    ("august", "اگست"),
    ("september", "ستمبر"),
    ("october", "اکتوبر"),
    ("november", "نومبر"),
    ("december", "دسمبر"),
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 8] = ["t", "at", "of", "st", "nd", "rd", "th", "ء"];

/// Hours east of Greenwich: the zones of RFC 2822, central Europe's and Pakistan's.
const ZONES: [(&str, i32); 15] = [
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("est", -5),
    ("edt", -4),
    ("cst", -6),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
    ("cet", 1),
    ("cest", 2),
    ("pkt", 5),
];

/// No spelling is longer, so longer values need not be copied.
const MAX_BYTES: usize = 128;

pub(super) fn read(value: &str) -> Readings {
    let certain = |time| Readings { day_first: time, month_first: time };
    if value.len() > MAX_BYTES {
        return certain(None);
    }
    match number(value).or_else(|| iso(value)) {
        Some(time) => certain(Some(time)),
        None => Parts::scan(value).and_then(Parts::readings).unwrap_or(certain(None)),
    }
}

/// A spreadsheet's day number, or Unix time in any unit. The ranges, which end in the year 2100,
/// do not overlap.
fn number(value: &str) -> Option<Timestamp> {
    const UNIX_EPOCH_IN_SPREADSHEETS: f64 = 25_569.0;
    const SECONDS: std::ops::Range<f64> = 1e8..4_102_444_800.0;
    let number: f64 = value.parse().ok()?;
    if (30_000.0..73_051.0).contains(&number) {
        let seconds = ((number - UNIX_EPOCH_IN_SPREADSHEETS) * 86_400.0).round();
        return Timestamp::from_second(seconds as i64).ok();
    }
    let unit = [1.0, 1e3, 1e6, 1e9].into_iter().find(|unit| SECONDS.contains(&(number / unit)))?;
    Timestamp::from_microsecond((number / unit * 1e6).round() as i64).ok()
}

fn iso(value: &str) -> Option<Timestamp> {
    // A bare number of six or eight digits is a date to the parser.
    let pieces = Pieces::parse(value).ok().filter(|_| value.len() >= "20240403".len())?;
    let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    moment(pieces.date(), pieces.time().unwrap_or(Time::midnight()), offset)
}

fn moment(day: Date, time: Time, offset: Offset) -> Option<Timestamp> {
    // Years such as 0001 and 9999 are what databases write for "no date".
    let is_plausible = (date(1900, 1, 1)..date(2100, 1, 1)).contains(&day);
    offset.to_timestamp(day.to_datetime(time)).ok().filter(|_| is_plausible)
}

/// The pieces of a date that people spelled, in any order and with any punctuation.
#[derive(Default)]
struct Parts {
    /// The numbers of the date, each with its count of digits.
    numbers: Vec<(i32, usize)>,
    month: Option<i32>,
    time: Option<Time>,
    offset_seconds: i32,
}

impl Parts {
    fn scan(value: &str) -> Option<Self> {
        let value: String = value.chars().map(western_digit).collect();
        let value = value.to_ascii_lowercase().replace(".m.", "m");
        let (mut parts, mut rest) = (Self::default(), value.as_str());
        // A sign is an offset after a clock or a zone, and a dash elsewhere.
        let mut may_be_offset = false;
        while let Some(first) = rest.chars().next() {
            if first.is_ascii_digit() {
                let (number, digits) = take_number(&mut rest)?;
                may_be_offset = rest.starts_with(':') && parts.time.is_none();
                match may_be_offset {
                    true => parts.time = Some(take_clock(number, &mut rest)?),
                    false => parts.numbers.push((number, digits)),
                }
            } else if first.is_alphabetic() {
                parts.add_word(take_while(&mut rest, char::is_alphabetic))?;
            } else {
                rest = &rest[first.len_utf8()..];
                let is_signed = rest.starts_with(|c: char| c.is_ascii_digit());
                if may_be_offset && is_signed && matches!(first, '+' | '-') {
                    parts.offset_seconds =
                        take_offset(&mut rest)? * if first == '+' { 1 } else { -1 };
                }
            }
        }
        Some(parts)
    }

    fn add_word(&mut self, word: &str) -> Option<()> {
        let abbreviates = |name: &str| word.len() >= 3 && name.starts_with(word);
        if let Some(month) = MONTHS.iter().position(|&(en, ur)| abbreviates(en) || word == ur) {
            return self.month.replace(month as i32 + 1).is_none().then_some(());
        } else if let Some((_, hours)) = ZONES.iter().find(|zone| zone.0 == word) {
            self.offset_seconds = hours * 3600;
        } else if matches!(word, "am" | "pm") {
            let time = self.time.filter(|time| time.hour() <= 12 || word == "pm")?;
            let hour = time.hour() % 12 + if word == "pm" { 12 } else { 0 };
            self.time = Some(time.with().hour(hour).build().ok()?);
        } else if !FILLERS.contains(&word) && !WEEKDAYS.into_iter().any(abbreviates) {
            return None;
        }
        Some(())
    }

    fn readings(self) -> Option<Readings> {
        let offset = Offset::from_seconds(self.offset_seconds).ok()?;
        let on = |(year, digits): (i32, usize), month: i32, day: i32| {
            let year = match (digits, year) {
                (2, ..69) => 2000 + year,
                (2, _) => 1900 + year,
                _ => year,
            };
            let day =
                Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?);
            moment(day.ok()?, self.time.unwrap_or(Time::midnight()), offset)
        };
        let [day_first, month_first] = match (self.month, &self.numbers[..]) {
            (Some(month), &[year @ (_, 4), (day, _)] | &[(day, _), year]) => {
                [on(year, month, day); 2]
            }
            (None, &[year @ (_, 4), (month, _), (day, _)]) => [on(year, month, day); 2],
            (None, &[(first, _), (second, _), year]) => {
                [on(year, second, first), on(year, first, second)]
            }
            _ => return None,
        };
        Some(Readings { day_first, month_first })
    }
}

fn western_digit(character: char) -> char {
    let digit = |zero: char| char::from(b'0' + (character as u32 - zero as u32) as u8);
    match character {
        '\u{660}'..='\u{669}' => digit('\u{660}'),
        '\u{6F0}'..='\u{6F9}' => digit('\u{6F0}'),
        _ => character,
    }
}

fn take_while<'a>(rest: &mut &'a str, keep: impl Fn(char) -> bool) -> &'a str {
    let (taken, left) = rest.split_at(rest.find(|c| !keep(c)).unwrap_or(rest.len()));
    *rest = left;
    taken
}

/// A number, and how many digits it has.
fn take_number(rest: &mut &str) -> Option<(i32, usize)> {
    let digits = take_while(rest, |c| c.is_ascii_digit());
    Some((digits.parse().ok()?, digits.len()))
}

/// The number after `separator`, or 0 if the separator does not come next.
fn take_after(separator: char, rest: &mut &str) -> Option<(i32, usize)> {
    match rest.strip_prefix(separator).filter(|left| left.starts_with(|c: char| c.is_ascii_digit()))
    {
        Some(left) => {
            *rest = left;
            take_number(rest)
        }
        None => Some((0, 0)),
    }
}

fn take_clock(hour: i32, rest: &mut &str) -> Option<Time> {
    let (minute, _) = take_after(':', rest)?;
    let (second, _) = take_after(':', rest)?;
    let (fraction, digits) = take_after('.', rest)?;
    let nanosecond = fraction * 10_i32.pow(9_usize.checked_sub(digits)? as u32);
    Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, nanosecond)
        .ok()
}

/// Seconds in `5`, `0530` or `05:30`.
fn take_offset(rest: &mut &str) -> Option<i32> {
    let (hours, minutes) = match take_number(rest)? {
        (packed, 4) => (packed / 100, packed % 100),
        (hours, ..=2) => (hours, take_after(':', rest)?.0),
        _ => return None,
    };
    (minutes < 60).then(|| (hours * 60 + minutes) * 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_all_mean(expected: &str, spellings: &[&str]) {
        let time = Some(expected.parse().unwrap());
        for spelling in spellings {
            assert_eq!(
                read(spelling),
                Readings { day_first: time, month_first: time },
                "{spelling}"
            );
        }
    }

    #[test]
    fn usual_spellings_of_one_moment_agree() {
        let spellings = [
            "2024-04-03T15:00:00.000Z",
            "2024-04-03 15:00",
            "2024-04-03 3:00 PM",
            "2024-04-03 20:00:00+05:00",
            "2024-04-03 20:30:00 +0530",
            "2024-04-03 20:00:00 PKT",
            "2024-04-03 15:00:00 UTC",
            "2024/4/3 11:00 GMT-4",
            "Wed Apr 03 15:00:00 +0000 2024",
            "Wed, 03 Apr 2024 10:00:00 -0500",
            "April 3rd, 2024 at 3:00\u{202F}p.m.",
            "3:00 PM · Apr 3, 2024",
            "3:00 PM - 3 Apr 2024",
            "1712156400",
            "1712156400.0",
            "1.7121564E9",
            "1712156400000",
            "1712156400000000000",
            "45385.625",
        ];
        assert_all_mean("2024-04-03T15:00:00Z", &spellings);
    }

    #[test]
    fn a_date_alone_is_midnight() {
        let spellings =
            ["2024-04-03", "20240403", "3-Apr-24", "۳ اپریل ۲۰۲۴ء", "2024.04.03 12:00 AM", "45385"];
        assert_all_mean("2024-04-03T00:00:00Z", &spellings);
    }

    #[test]
    fn what_is_no_whole_date_is_not_guessed() {
        let values = [
            "0",
            "2024",
            "202404",
            "14:05",
            "April 2024",
            "2024-02-30",
            "31/31/2024",
            "3/4/5",
            "NaN",
            "inf",
            "yesterday",
            "😷",
            "0001-01-01",
            "2024-04-03 25:00",
            "2024-04-03 15:00 XYZ",
            "2024-04-03 15:00 AM",
            "99999999999999999999999",
        ];
        for value in values {
            assert_eq!(read(value), Readings { day_first: None, month_first: None }, "{value}");
        }
    }
}
