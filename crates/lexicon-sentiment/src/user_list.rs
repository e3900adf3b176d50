//! A user's own words and phrases.

use std::io::Read;

use crate::Emotion;
use crate::list_file::{self, ListError, trim, unquote};
use crate::post::lexed;

/// No list has a wider scale.
const STRONGEST: f64 = 5.0;
const EXPECTED: &str = "a word or phrase, then a number from -5 to 5, an emotion or `none`";
/// What a header may call the column of entries, and that of values.
const ENTRY_COLUMNS: &str = "word words phrase term entry token text";
const VALUE_COLUMNS: &str =
    "value score valence weight rating strength polarity sentiment emotion label";

/// Words and phrases to add to a scorer's list, in place of any value that they have there.
///
/// A line of a file is an entry and its value, with a tab, a space, a comma or a semicolon between
/// them. The value is a number on the scale of the list that it joins, where 0 silences the entry;
/// or an [`Emotion`], where `none` does. Blank lines and lines that start with `# ` are skipped.
/// Under a header such as `word,score`, columns may come in any order and number. An entry's last
/// line stands.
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

enum Value {
    Rating(f64),
    Emotion(Option<Emotion>),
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
        for line in lines.skip(usize::from(header.is_some())) {
            let parsed = match &header {
                Some(header) => header.row(line.text),
                None => splits(line.text)
                    .find_map(|(entry, cell)| Some((entry.to_owned(), value(cell)?))),
            };
            list = match parsed.filter(|(entry, _)| is_matchable(entry)) {
                Some((entry, Value::Rating(rating))) if rating.abs() <= STRONGEST => {
                    list.rate(&entry, rating)
                }
                Some((entry, Value::Emotion(emotion))) => list.assign(&entry, emotion),
                _ => return Err(line.error(EXPECTED)),
            };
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
    let line = line.trim_end_matches([',', ';', ' ']);
    let by_space = line.rsplit_once(char::is_whitespace).map(|(entry, value)| {
        let bare = entry.trim_end().trim_end_matches([',', ';', '،', ':', '=']);
        (if bare.contains(char::is_alphabetic) { bare } else { entry }, value)
    });
    // In `good,"1,5"` the quotes say which comma parts the cells.
    let by_quote = line.strip_suffix('"').and_then(|line| line.rsplit_once(",\""));
    let others = [line.rsplit_once(';'), by_quote, by_space, line.rsplit_once([',', '،'])];
    (by_tab.into_iter().chain(others.into_iter().flatten().filter(move |_| by_tab.is_none())))
        .map(|(entry, value)| (unquote(entry), unquote(value)))
}

/// A word with a number stuck to it by a comma or semicolon is a row of three columns, misread.
fn is_matchable(entry: &str) -> bool {
    let ends_in_value = entry.rsplit_once([',', ';']).is_some_and(|(word, cell)| {
        word.contains(char::is_alphabetic) && value(unquote(cell)).is_some()
    });
    !ends_in_value && !lexed(entry).is_empty()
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
    columns: usize,
    entry: usize,
    value: usize,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        [b'\t', b';', b',', b' '].into_iter().find_map(|separator| {
            let names = cells(line, separator)?;
            let place = |known: &str| {
                names.iter().position(|name| {
                    known.split(' ').any(|known| trim(name).eq_ignore_ascii_case(known))
                })
            };
            // `credit score -1` is an entry.
            let has_value = names.iter().any(|name| value(trim(name)).is_some());
            let value = place(VALUE_COLUMNS).filter(|_| names.len() > 1 && !has_value)?;
            let entry = place(ENTRY_COLUMNS).unwrap_or(usize::from(value == 0));
            Some(Self { separator, columns: names.len(), entry, value })
        })
    }

    fn row(&self, line: &str) -> Option<(String, Value)> {
        let (entry, cell) = match self.separator {
            b' ' => {
                line.rsplit_once(' ').map(|(entry, cell)| (entry.to_owned(), cell.to_owned()))?
            }
            separator => {
                let cells = cells(line, separator)?;
                // A cell too many may be the end of `-2,5`.
                cells.iter().skip(self.columns).all(str::is_empty).then_some(())?;
                (cells.get(self.entry)?.to_owned(), cells.get(self.value)?.to_owned())
            }
        };
        Some((trim(&entry).to_owned(), value(trim(&cell))?))
    }
}

fn cells(line: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(separator).buffer_capacity(line.len() + 1);
    reader.from_reader(line.as_bytes()).into_records().next()?.ok()
}
