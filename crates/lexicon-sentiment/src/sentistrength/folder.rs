//! Reads the tables of a SentiStrength folder.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use topicmood_textprep::Phrases;

use super::SentiStrengthTables;
use super::tables::STRONGEST;
use crate::list_file::{self, Line, ListError};
use crate::post::lexed;

type AddRow = fn(&mut SentiStrengthTables, Line<'_>) -> Result<(), ListError>;

/// Each table's names, the later edition's first. A table may refer to those before it.
const TABLES: [(&[&str], AddRow); 8] = [
    (&["SentimentLookupTable.txt", "EmotionLookupTable.txt"], add_term),
    (&["IdiomLookupTable.txt"], add_term),
    (&["EmoticonLookupTable.txt"], add_emoticon),
    (&["BoosterWordList.txt"], add_booster),
    (&["NegatingWordList.txt"], add_negator),
    (&["QuestionWords.txt"], add_question_word),
    (&["SlangLookupTable.txt"], add_slang),
    (&["Dictionary.txt", "EnglishWordList.txt"], add_spelling),
];

impl SentiStrengthTables {
    /// The names of the files that [`read`](Self::read) asks for.
    pub fn file_names() -> impl Iterator<Item = &'static str> {
        TABLES.iter().flat_map(|(names, _)| names.iter().copied())
    }

    /// Reads the original's tables, which `open` finds by their file names. Only the sentiment words
    /// must be there: any other file may be [`NotFound`](io::ErrorKind::NotFound).
    pub fn read<R: Read>(mut open: impl FnMut(&str) -> io::Result<R>) -> Result<Self, ListError> {
        let mut tables = Self::empty();
        for (index, (names, add_row)) in TABLES.into_iter().enumerate() {
            let is_missing = |file: &io::Result<R>| {
                file.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
            };
            let found =
                names.iter().map(|&name| (name, open(name))).find(|(_, file)| !is_missing(file));
            let is_required = index == 0;
            match found {
                Some((file, reader)) => (tables.add_table(reader, add_row, is_required))
                    .map_err(|cause| ListError::Table { file, cause: Box::new(cause) })?,
                None if is_required => return Err(ListError::NoSentimentTable),
                None => {}
            }
        }
        tables.add_miss();
        Ok(tables)
    }

    fn add_table(
        &mut self,
        reader: io::Result<impl Read>,
        add_row: AddRow,
        needs_rows: bool,
    ) -> Result<(), ListError> {
        let mut bytes = Vec::new();
        reader?.read_to_end(&mut bytes)?;
        // The published folders mix UTF-8 and Windows-1252.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        let text = detector.guess(None, Utf8Detection::Allow).decode(&bytes).0;
        if needs_rows && list_file::lines(&text).next().is_none() {
            return Err(ListError::Empty);
        }
        list_file::lines(&text).try_for_each(|line| add_row(self, line))
    }
}

/// The first two columns. Any others are comments.
fn cells(line: Line<'_>) -> (&str, &str) {
    let mut cells = line.text.split('\t').map(str::trim);
    (cells.next().unwrap_or_default(), cells.next().unwrap_or_default())
}

fn scored(line: Line<'_>) -> Result<(&str, i8), ListError> {
    let (entry, score) = cells(line);
    let score = score.parse().ok().filter(|score| (-STRONGEST..=STRONGEST).contains(score));
    Ok((entry, score.ok_or_else(|| line.error("an entry, a tab and a whole number from -5 to 5"))?))
}

fn add_term(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    scored(line).map(|(entry, strength)| tables.replace(entry, strength))
}

fn add_emoticon(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    scored(line).map(|(emoticon, score)| tables.add_emoticon(emoticon, score.signum()))
}

fn add_booster(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    let (word, boost) = scored(line)?;
    // A booster that a stem rates keeps that strength.
    let strength = tables.word(word).map_or(0, |term| term.strength);
    tables.change(word, |term| (term.boost, term.strength) = (Some(boost), strength));
    Ok(())
}

fn add_negator(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    tables.change(cells(line).0, |term| term.negates = true);
    Ok(())
}

fn add_question_word(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    tables.change(cells(line).0, |term| term.asks = true);
    Ok(())
}

/// Slang that is not itself listed stands for the strongest word of its expansion.
fn add_slang(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    let (slang, expansion) = cells(line);
    if expansion.is_empty() {
        return Err(line.error("slang, a tab and its expansion"));
    }
    let tokens = lexed(expansion);
    let terms = (tables.terms.matches(expansion, &tokens, |_| true))
        .filter_map(|found| found.value.copied().or_else(|| tables.by_stem(found.first.form)));
    let meant = terms
        .filter(|term| tokens.len() == 1 || term.strength.abs() > 1)
        .max_by_key(|term| term.strength.abs());
    if let Some(term) = meant.filter(|_| tables.word(&slang.to_lowercase()).is_none()) {
        tables.terms.insert(slang, term);
    }
    Ok(())
}

fn add_spelling(tables: &mut SentiStrengthTables, line: Line<'_>) -> Result<(), ListError> {
    let word = cells(line).0.to_lowercase();
    tables.dictionary.get_or_insert_with(Phrases::default).insert([word.as_str()], ());
    Ok(())
}
