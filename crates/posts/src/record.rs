//! What every format delivers. A new format implements [`Records`] and joins `Format::open`.

use std::borrow::Cow;
use std::mem;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::columns::Role;
use crate::notice::Notices;
use crate::{Columns, ErrorKind, Fault, MAX_POST_BYTES, MAX_RECORD_BYTES, Post};

/// The rows of an input in one format.
pub(crate) trait Records: Send {
    fn columns(&self) -> Columns;

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind>;
}

pub(crate) struct Record {
    pub(crate) line: u64,
    pub(crate) fields: Result<Fields, Fault>,
}

/// A post whose time is still as it was written.
pub(crate) struct Fields {
    pub(crate) post: Post,
    pub(crate) time: Option<String>,
    pub(crate) clock: Option<String>,
    pub(crate) zone: Option<String>,
}

/// A cell of a format that has types, as text.
#[derive(Default)]
pub(crate) struct Value<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether it is a number too long for its type to hold every digit.
    is_rounded: bool,
}

/// A row's value for each role.
pub(crate) type Values<'a> = [Value<'a>; Role::ALL.len()];

impl<'a, Text: Into<Cow<'a, str>>> From<Text> for Value<'a> {
    fn from(text: Text) -> Self {
        Self { text: text.into(), is_rounded: false }
    }
}

/// A whole number has all its digits and no point. NaN is how pandas writes an empty cell.
pub(crate) fn number(value: f64) -> Value<'static> {
    /// Spreadsheets keep 15 digits.
    const EXACT_BELOW: f64 = 1e15;
    match value.abs() {
        size if size.is_nan() => Value::default(),
        ..EXACT_BELOW => value.to_string().into(),
        _ => Value { text: format!("{value:.0}").into(), is_rounded: true },
    }
}

impl Fields {
    /// Joins a text with the record's other cells, which `cell` looks up.
    pub(crate) fn new<'a>(
        text: Cow<'_, str>,
        mut cell: impl FnMut(Role) -> Option<Cow<'a, str>>,
    ) -> Result<Self, Fault> {
        let mut value = |role| {
            let cell = cell(role)?;
            Some(cell.trim()).filter(|value| !value.is_empty()).map(str::to_owned)
        };
        let body = text.trim().is_empty().then(|| value(Role::SelfText)).flatten();
        let (text, is_deleted) = join(value(Role::Title), body.map_or(text, Cow::Owned))?;
        let composed = |value: String| if is_nfc(&value) { value } else { value.nfc().collect() };
        let is_true = |flag: String| {
            ["true", "1", "1.0", "yes"].iter().any(|word| flag.eq_ignore_ascii_case(word))
        };
        let post = Post {
            text,
            id: value(Role::Id),
            time: None,
            group: value(Role::Group).map(composed),
            label: value(Role::Label).and_then(label).map(composed),
            is_repost: value(Role::Repost).is_some_and(is_true),
            is_deleted,
        };
        let [time, clock, zone] = [Role::Time, Role::Clock, Role::Zone].map(value);
        Ok(Self { post, time, clock, zone })
    }

    /// The same, for the row on `line` of a format that has types.
    pub(crate) fn of_values(
        mut values: Values<'_>,
        line: u64,
        notices: &mut Notices,
    ) -> Result<Self, Fault> {
        if values.iter().map(|value| value.text.len()).sum::<usize>() > MAX_RECORD_BYTES {
            return Err(Fault::RecordTooLong);
        }
        if values[Role::Id as usize].is_rounded {
            notices.rounded_id(line);
        }
        let mut take = |role| mem::take(&mut values[role as usize].text);
        Self::new(take(Role::Text), |role| Some(take(role)))
    }
}

/// Nothing for what R, pandas, Excel and databases write in an empty cell. pandas also writes whole
/// numbers as `1.0` once a column has such a cell.
fn label(cell: String) -> Option<String> {
    let is_missing = ["NA", "<NA>", "#N/A", "NaN", "nan", "NULL"].contains(&cell.as_str());
    let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok());
    (!is_missing).then(|| whole.unwrap_or(&cell).to_owned())
}

/// A title and a body as one text, and whether Reddit's marks of deletion were all that it had.
fn join(title: Option<String>, body: Cow<'_, str>) -> Result<(String, bool), Fault> {
    let is_mark = |text: &str| matches!(text.trim(), "[deleted]" | "[removed]");
    let has_mark = is_mark(&body) || title.as_deref().is_some_and(is_mark);
    let body = if is_mark(&body) { Cow::Borrowed("") } else { body };
    let text = match title.filter(|title| !is_mark(title)) {
        None => body,
        Some(title) if body.trim().is_empty() => title.into(),
        Some(title) => format!("{title}\n\n{body}").into(),
    };
    let is_deleted = has_mark && text.is_empty();
    match text.len() {
        ..=MAX_POST_BYTES => Ok((text.into_owned(), is_deleted)),
        _ => Err(Fault::PostTooLong),
    }
}
