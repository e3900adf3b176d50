//! One line of the text formats. Only ASCII white space separates: a no-break space is part of a
//! word.

use std::str::FromStr;

use super::errors::{Fault, excerpt};

pub(super) fn fields(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

pub(super) fn parse<T: FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}

/// How many values a line has: they start at the first number after the first field.
pub(super) fn count_values(line: &[u8]) -> usize {
    fields(line).skip(1).skip_while(|field| parse::<f32>(field).is_none()).count()
}

/// Fills `vector` from the end of the line, and returns what comes before it: the word.
pub(super) fn parse_line<'a>(line: &'a [u8], vector: &mut [f32]) -> Result<&'a [u8], Fault> {
    let expected = vector.len();
    let wrong_dimension = || Fault::Dimension { expected, found: count_values(line) };
    let mut rest = line.trim_ascii();
    for value in vector.iter_mut().rev() {
        let gap = rest.iter().rposition(u8::is_ascii_whitespace).ok_or_else(wrong_dimension)?;
        let field = &rest[gap + 1..];
        let number = parse(field).filter(|number: &f32| number.is_finite());
        *value = number.ok_or_else(|| Fault::Value(excerpt(field)))?;
        rest = rest[..gap].trim_ascii_end();
    }
    if count_values(rest) > 0 { Err(wrong_dimension()) } else { Ok(rest) }
}

/// Checks a last line that has no line break. Its final value was cut if it has fewer decimals than
/// every other, since programs write all values to about the same precision.
pub(super) fn check_unfinished_line(line: &[u8], dimension: usize) -> Result<(), Fault> {
    let decimals = |field: &[u8]| field.iter().skip_while(|&&byte| byte != b'.').count();
    let mut values = fields(line).rev().take(dimension);
    match (values.next(), values.map(decimals).min()) {
        (Some(last), Some(fewest)) if line.ends_with(last) && decimals(last) < fewest => {
            Err(Fault::CutValue(excerpt(last)))
        }
        _ => Ok(()),
    }
}
