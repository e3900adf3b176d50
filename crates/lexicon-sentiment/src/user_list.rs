//! A user's own words and phrases.

use std::io::Read;

use crate::Emotion;
use crate::list_file::{self, ListError, heading_words, trim, unquote};
use crate::post::lexed;

/// No list has a wider scale.
const STRONGEST: f64 = 5.0;
const EXPECTED: &str = "a word or phrase, then a number from -5 to 5, an emotion or `none`";
const EXPECTED_HEADER: &str = "columns named `word`, `english` or `urdu`, then `score` or \
    `emotion`, and `id` or `note` for any to skip";
/// What a header may call the columns of entries, those of values, and those that are skipped.
const ENTRY_COLUMNS: &str =
    "word words keyword keywords phrase term entry token text english urdu translation لفظ اردو";
const VALUE_COLUMNS: &str =
    "value score valence weight rating strength polarity sentiment emotion label";
const SKIPPED_COLUMNS: &str = "id no number index row note notes comment comments pos tag type \
    category source example count frequency language lang";

/// Words and phrases to add to a scorer's list, in place of any value that they have there.
///
/// A line of a file is an entry and its value, with a tab, a space, a comma or a semicolon between
/// them. The value is a number on the scale of the list that it joins, where 0 silences the entry;
/// or an [`Emotion`], where `none` does. Blank lines and lines that start with `# ` are skipped.
/// Under a header such as `word,score`, columns may come in any order, and each of a row's entries
/// (`english,urdu`) gets each of its values (`score,emotion`). An entry's last line stands.
///
/// ```
/// use topicmood_lexicon_sentiment::{SummedList, UserList};
///
/// let words = UserList::read("no beds -3\nخراب -2\n".as_bytes())?.rate("Positive", 0.0);
/// assert_eq!(SummedList::afinn().with_words(&words).sum("Positive, and no beds"), Some(-3.0));
/// # Ok::<(), topicmood_lexicon_sentiment::ListError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct UserList {
    ratings: Vec<(String, f64)>,
    emotions: Vec<(String, Option<Emotion>)>,
}

#[derive(Clone, Copy)]
enum Value {
    Rating(f64),
    Emotion(Option<Emotion>),
}

impl Value {
    fn is_rating(self) -> bool {
        matches!(self, Self::Rating(_))
    }
}

impl UserList {
    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read(reader: impl Read) -> Result<Self, ListError> {
        let (text, mut list) = (list_file::read_text(reader)?, Self::default());
        let is_comment = |line: &str| {
            line.starts_with('#')
                && line.trim_start_matches('#').chars().next().is_none_or(char::is_whitespace)
        };
        let mut lines = list_file::lines(&text).filter(|line| !is_comment(line.text)).peekable();
        let header = lines.peek().and_then(|line| Header::of(line.text));
        if let Some(header) = &header
            && let Some(line) = lines.next()
            && !header.is_understood()
        {
            return Err(line.error(EXPECTED_HEADER));
        }
        for line in lines {
            let row = match &header {
                Some(header) => header.row(line.text),
                None => splits(line.text)
                    .find_map(|(entry, cell)| Some(vec![(entry.to_owned(), value(cell)?)])),
            };
            for (entry, value) in row.ok_or_else(|| line.error(EXPECTED))? {
                list = match value {
                    _ if !is_matchable(&entry) => return Err(line.error(EXPECTED)),
                    _ if is_stem(&entry) && !(entry.is_ascii() && value.is_rating()) => {
                        return Err(
                            line.error("no `*`: only an English word with a number may be a stem")
                        );
                    }
                    Value::Rating(rating) if rating.abs() <= STRONGEST => list.rate(&entry, rating),
                    Value::Rating(_) => return Err(line.error(EXPECTED)),
                    Value::Emotion(emotion) => list.assign(&entry, emotion),
                };
            }
        }
        if list == Self::default() { Err(ListError::Empty) } else { Ok(list) }
    }

    /// Gives an entry a number, which is kept within -5 to 5. NaN counts as 0.
    pub fn rate(mut self, entry: &str, rating: f64) -> Self {
        let rating = if rating.is_nan() { 0.0 } else { rating.clamp(-STRONGEST, STRONGEST) };
        self.ratings.push((entry.to_owned(), rating));
        self
    }

    /// Gives an entry an emotion, or takes its emotion away.
    pub fn assign(mut self, entry: &str, emotion: Option<Emotion>) -> Self {
        self.emotions.push((entry.to_owned(), emotion));
        self
    }

    /// These entries and then those of `later`, which win.
    pub fn followed_by(mut self, later: Self) -> Self {
        self.ratings.extend(later.ratings);
        self.emotions.extend(later.emotions);
        self
    }

    /// The entries that have a number, in order.
    pub fn ratings(&self) -> impl Iterator<Item = (&str, f64)> {
        self.ratings.iter().map(|(entry, rating)| (entry.as_str(), *rating))
    }

    /// Whether an entry with a number is a stem, such as `queue*`. Only SentiStrength reads those.
    pub fn has_stems(&self) -> bool {
        self.ratings().any(|(entry, _)| is_stem(entry))
    }

    /// The entries that have an emotion or `none`, in order.
    pub fn emotions(&self) -> impl Iterator<Item = (&str, Option<Emotion>)> {
        self.emotions.iter().map(|(entry, emotion)| (entry.as_str(), *emotion))
    }
}

/// The ways to cut a line into an entry and a value, likeliest first. Columns after the second are
/// comments if tabs part them. The comma comes last, as it is also a decimal mark.
fn splits(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut cells = line.split('\t').filter(|cell| !cell.trim().is_empty());
    let by_tab = cells.next().zip(cells.next());
    // A number beside an emotion is no comment, and only a header can say what it is.
    let kind = |cell| value(unquote(cell)).map(Value::is_rating);
    let has_both_kinds = by_tab
        .is_some_and(|(_, first)| cells.filter_map(kind).any(|later| Some(later) != kind(first)));
    let line = line.trim_end_matches([',', ';', ' ']);
    let by_space = line.rsplit_once(char::is_whitespace).map(|(entry, value)| {
        let bare = entry.trim_end().trim_end_matches([',', ';', '،', ':', '=']);
        (if bare.contains(char::is_alphabetic) { bare } else { entry }, value)
    });
    // In `good,"1,5"` the quotes say which comma parts the cells.
    let by_quote = line.strip_suffix('"').and_then(|line| line.rsplit_once(",\""));
    let others = [line.rsplit_once(';'), by_quote, by_space, line.rsplit_once([',', '،'])];
    (by_tab.into_iter().chain(others.into_iter().flatten().filter(move |_| by_tab.is_none())))
        .filter(move |(entry, _)| !has_both_kinds && !is_several_cells(entry, line))
        .map(|(entry, value)| (unquote(entry), unquote(value)))
}

/// Whether the start of a line holds, outside quotes, the separator that follows it: `queue,noun,-2`.
fn is_several_cells(entry: &str, line: &str) -> bool {
    let next = line.strip_prefix(entry).and_then(|rest| rest.trim_start().chars().next());
    let is_unquoted = |mark| entry.split('"').step_by(2).any(|part| part.contains(mark));
    entry.contains(char::is_alphabetic)
        && next.is_some_and(|mark| ",;،".contains(mark) && is_unquoted(mark))
}

fn is_stem(entry: &str) -> bool {
    entry
        .strip_suffix('*')
        .is_some_and(|stem| stem.ends_with(char::is_alphabetic) && !stem.contains('*'))
}

/// A word with a value stuck to it by a comma or semicolon, or followed by a signed number, is a row
/// of three columns, misread.
fn is_matchable(entry: &str) -> bool {
    let ends_in_value = entry.rsplit_once([',', ';']).is_some_and(|(word, cell)| {
        word.contains(char::is_alphabetic) && value(unquote(cell)).is_some()
    });
    let ends_in_signed = (entry.rsplit_once(' '))
        .is_some_and(|(_, cell)| cell.starts_with(['-', '−', '+']) && value(cell).is_some());
    !ends_in_value && !ends_in_signed && !lexed(entry).is_empty()
}

fn value(cell: &str) -> Option<Value> {
    if cell.eq_ignore_ascii_case("none") {
        return Some(Value::Emotion(None));
    }
    let number = || trim(cell).replace(['−', '–'], "-").replace(',', ".").parse().ok();
    (Emotion::from_name(cell).map(|emotion| Value::Emotion(Some(emotion))))
        .or_else(|| number().map(Value::Rating))
}

/// The first line of a list that was saved from a spreadsheet.
struct Header {
    separator: u8,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Entry,
    Value,
    Skipped,
    Unknown,
}

impl Column {
    /// The last known word decides: `sentiment word`, `word id`.
    fn named(heading: &str) -> Self {
        let kinds = [
            (ENTRY_COLUMNS, Self::Entry),
            (VALUE_COLUMNS, Self::Value),
            (SKIPPED_COLUMNS, Self::Skipped),
        ];
        let words = heading_words(heading);
        let known = words.iter().rev().find_map(|word| {
            kinds.iter().find(|(names, _)| names.split(' ').any(|name| name == word))
        });
        known.map_or(if words.is_empty() { Self::Skipped } else { Self::Unknown }, |known| known.1)
    }
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        // `credit score -1` and `credit score,-1` are entries.
        if splits(line).any(|(_, cell)| value(cell).is_some()) {
            return None;
        }
        [b'\t', b';', b',', b' '].into_iter().find_map(|separator| {
            let mut columns: Vec<_> = cells(line, separator)?.iter().map(Column::named).collect();
            if !columns.contains(&Column::Entry)
                && let Some(first) = columns.iter_mut().find(|column| **column == Column::Unknown)
            {
                *first = Column::Entry;
            }
            (columns.len() > 1 && columns.contains(&Column::Value))
                .then_some(Self { separator, columns })
        })
    }

    fn is_understood(&self) -> bool {
        self.columns.contains(&Column::Entry) && !self.columns.contains(&Column::Unknown)
    }

    /// Each of a row's entries with each of its values, which are a number, an emotion or one of each.
    fn row(&self, line: &str) -> Option<Vec<(String, Value)>> {
        let cells = match (self.separator, &self.columns[..]) {
            (b' ', [Column::Entry, Column::Value]) => {
                line.rsplit_once(' ').map(|(entry, cell)| vec![entry, cell])?.into()
            }
            _ => cells(line, self.separator)?,
        };
        // A cell too many may be the end of `-2,5`.
        cells.iter().skip(self.columns.len()).all(str::is_empty).then_some(())?;
        let under = |kind| {
            let named = cells.iter().map(trim).zip(&self.columns);
            named
                .filter(move |&(cell, &column)| column == kind && !cell.is_empty())
                .map(|cell| cell.0)
        };
        // A label beside a number only repeats its sign.
        let is_label = |cell: &str| {
            ["positive", "negative", "neutral"].iter().any(|label| cell.eq_ignore_ascii_case(label))
        };
        let values = under(Column::Value).filter(|cell| !is_label(cell)).map(value);
        let values: Vec<_> = values.collect::<Option<_>>()?;
        let ratings = values.iter().filter(|value| value.is_rating()).count();
        let pairs: Vec<_> = under(Column::Entry)
            .flat_map(|entry| values.iter().map(move |&value| (entry.to_owned(), value)))
            .collect();
        (ratings <= 1 && values.len() - ratings <= 1 && !pairs.is_empty()).then_some(pairs)
    }
}

fn cells(line: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator).buffer_capacity(line.len() + 1);
    reader.from_reader(line.as_bytes()).into_records().next()?.ok()
}
