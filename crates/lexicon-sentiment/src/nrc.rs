//! The two published layouts of the NRC Emotion Lexicon.

use std::collections::BTreeMap;
use std::io::Read;

use topicmood_textprep::Language;

use crate::SummedList;
use crate::list_file::{self, Line, ListError, heading_words, unquote};
use crate::post::lexed;

const CATEGORIES: &str =
    "anger anticipation disgust fear joy negative positive sadness surprise trust";
/// The first letter after the Latin script.
const GREEK: char = '\u{370}';
/// How many translated words show their language.
const LANGUAGE_SAMPLE: usize = 200;

/// The positive and negative words of the NRC Emotion Lexicon (Mohammad and Turney 2013), from the
/// user's own copy: its terms do not let us ship it.
///
/// A word counts 1 if positive, -1 if negative and 0 if both. A translation that several English
/// words share counts their mean.
///
/// ```
/// use topicmood_lexicon_sentiment::Nrc;
///
/// let nrc = Nrc::read("queue\tnegative\t1\nqueue\tpositive\t0\n".as_bytes())?;
/// assert_eq!(nrc.english.and_then(|list| list.sum("A long queue")), Some(-1.0));
/// # Ok::<(), topicmood_lexicon_sentiment::ListError>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Nrc {
    /// The English words, if the file has any.
    pub english: Option<SummedList>,
    /// The Urdu words, if the file is the table for Urdu.
    pub urdu: Option<SummedList>,
}

/// Each word's total, and the number of rows that it is shared among.
#[derive(Default)]
struct Totals(BTreeMap<String, (f64, f64)>);

impl Nrc {
    /// Reads lines of `word, category, 0 or 1`; or a table with a header, a column of 0 or 1 for each
    /// category, and the English word before them, its translation after them, or both.
    pub fn read(reader: impl Read) -> Result<Self, ListError> {
        let text = list_file::read_text(reader)?;
        // Some editions open with their terms of use.
        let start = list_file::lines(&text).find_map(|line| {
            let fits = |&separator: &char| {
                let cells = cells(line, separator);
                Columns::of(&cells).is_some() || (cells.len() >= 3 && is_category(cells[1]))
            };
            Some((line, ['\t', ',', ';', ' '].into_iter().find(fits)?))
        });
        let Some((first, separator)) = start else {
            let expected =
                "a word, a category and 0 or 1, or a header with `positive` and `negative`";
            return Err(list_file::lines(&text)
                .next()
                .map_or(ListError::Empty, |line| line.error(expected)));
        };
        let lines = list_file::lines(&text).skip_while(|line| line.number < first.number);
        let header = cells(first, separator);
        let columns = Columns::of(&header);
        let (words, mut translated) = match &columns {
            Some(columns) => {
                let places = [columns.english, columns.translation].into_iter().flatten();
                if let Some(other) = places.map(|at| header[at]).find(|name| !may_be_ours(name)) {
                    return Err(ListError::Language(other.to_owned()));
                }
                columns.read(lines.skip(1), separator)?
            }
            None => (read_pairs(lines, separator)?, Totals::default()),
        };
        // A file may have translations in place of the English words.
        let is_latin =
            |word: &str| !word.contains(|mark: char| mark >= GREEK && mark.is_alphabetic());
        let (english, others) = words.0.into_iter().partition(|(word, _)| is_latin(word));
        let english = Totals(english);
        translated.0.extend::<BTreeMap<_, _>>(others);

        let sample: Vec<_> =
            translated.0.keys().rev().take(LANGUAGE_SAMPLE).map(String::as_str).collect();
        if lexed(&sample.join(" ")).language().is_some_and(|found| found != Language::Urdu) {
            return Err(ListError::Language(
                sample.first().copied().unwrap_or_default().to_owned(),
            ));
        }
        let nrc = Self {
            english: english.into_list("nrc", Language::English),
            urdu: translated.into_list("nrc", Language::Urdu),
        };
        if nrc.english.is_none() && nrc.urdu.is_none() { Err(ListError::Empty) } else { Ok(nrc) }
    }
}

fn cells(line: Line<'_>, separator: char) -> Vec<&str> {
    line.text.trim_matches(separator).split(separator).map(unquote).collect()
}

/// Whether a heading names English, Urdu or no language. Words alone may not tell Arabic from Urdu.
fn may_be_ours(heading: &str) -> bool {
    let words = heading_words(heading);
    let is_in = |known: &str, word: &String| known.split(' ').any(|known| known == word);
    words.iter().any(|word| is_in("english en urdu ur اردو", word))
        || words.iter().all(|word| is_in("word words term token translation translated لفظ", word))
}

fn is_category(cell: &str) -> bool {
    CATEGORIES.split(' ').any(|name| cell.eq_ignore_ascii_case(name))
}

fn flag(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|flag| *flag == 0.0 || *flag == 1.0)
}

fn read_pairs<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    separator: char,
) -> Result<Totals, ListError> {
    // Keyed by word and sign, so that a repeated line changes nothing.
    let mut flags = BTreeMap::new();
    for line in lines {
        let wrong = || line.error("a word, one of NRC's ten categories, and 0 or 1");
        let [word, category, cell] = cells(line, separator)[..] else { return Err(wrong()) };
        let flag = flag(cell).filter(|_| is_category(category)).ok_or_else(wrong)?;
        for (name, sign) in [("positive", 1), ("negative", -1)] {
            if category.eq_ignore_ascii_case(name) {
                flags.insert((word, sign), flag);
            }
        }
    }
    let mut totals = Totals::default();
    for ((word, sign), flag) in flags {
        totals.0.entry(word.to_owned()).or_insert((0.0, 1.0)).0 += f64::from(sign) * flag;
    }
    Ok(totals)
}

/// Where a table has its words and their polarity.
struct Columns {
    categories: Vec<usize>,
    positive: usize,
    negative: usize,
    english: Option<usize>,
    translation: Option<usize>,
}

impl Columns {
    fn of(header: &[&str]) -> Option<Self> {
        let place = |name| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        let naming =
            |language| header.iter().position(|cell| cell.to_lowercase().starts_with(language));
        let (categories, others): (Vec<_>, Vec<_>) =
            (0..header.len()).partition(|&at| is_category(header[at]));
        // A sentence about the categories is no header, nor is the row `positive, negative, 0`.
        let is_prose = others.len() > 4 && categories.len() < 10;
        if is_prose || header.iter().any(|cell| flag(cell).is_some()) {
            return None;
        }
        let (positive, negative, urdu) = (place("positive")?, place("negative")?, naming("urdu"));
        let english =
            naming("english").or(others.first().copied().filter(|&at| at == 0 && urdu != Some(0)));
        let translation = urdu.or(others.into_iter().find(|&at| Some(at) != english));
        Some(Self { categories, positive, negative, english, translation })
    }

    fn read<'a>(
        &self,
        lines: impl Iterator<Item = Line<'a>>,
        separator: char,
    ) -> Result<(Totals, Totals), ListError> {
        let (mut english, mut translated) = (Totals::default(), Totals::default());
        for line in lines {
            let cells = cells(line, separator);
            let cell = |at: Option<usize>| cells.get(at?).copied();
            let flag = |at: usize| cell(Some(at)).and_then(flag);
            // A missing or extra cell shifts a word into one of these columns.
            let is_aligned = self.categories.iter().all(|&at| flag(at).is_some());
            let (positive, negative) = (flag(self.positive)
                .zip(flag(self.negative))
                .filter(|_| is_aligned))
            .ok_or_else(|| line.error("the header's columns, with 0 or 1 for each category"))?;
            let word = cell(self.english);
            word.into_iter().for_each(|word| english.add(word, positive - negative));
            // Some words were left untranslated.
            if let Some(translation) =
                cell(self.translation).filter(|&translation| Some(translation) != word)
            {
                translated.add(translation, positive - negative);
            }
        }
        Ok((english, translated))
    }
}

impl Totals {
    /// Spellings that the lexer makes equal are one word.
    fn add(&mut self, word: &str, value: f64) {
        let spelling = lexed(word).forms_from(0).collect::<Vec<_>>().join(" ");
        let (total, rows) = self.0.entry(spelling).or_default();
        (*total, *rows) = (*total + value, *rows + 1.0);
    }

    fn into_list(self, name: &str, language: Language) -> Option<SummedList> {
        let means = self.0.iter().map(|(word, (total, rows))| (word.as_str(), total / rows));
        let mut rated = means.filter(|(_, mean)| *mean != 0.0).peekable();
        rated.peek()?;
        Some(SummedList::new(name, language, rated))
    }
}
