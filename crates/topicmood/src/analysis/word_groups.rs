//! A user's named groups of words, and the search for them in posts.

use std::io::Read;
use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use topicmood_core::Tokens;
use topicmood_textprep::{Pipeline, Terms, lexed};

use super::user_file::{self, Line, SEPARATORS, UserFileError, unquote};
use crate::cleaner::Cleaned;
use crate::{Error, matcher};

const MOST_GROUPS: usize = 50;
const MOST_WORDS: usize = 2000;
const HEADINGS: &str = "group groups name topic topics theme category word words keyword keywords term terms phrase phrases search";

/// Named groups of words and phrases, whose posts an analysis counts and quotes.
///
/// A line is a name, a colon, and words with commas between them. They match whole, in any case,
/// as hashtags too, and `job` also matches `jobs`. A row of a spreadsheet works as well, and so
/// does a name and colon alone, with its words on the lines below. A table that may have a group in
/// each column is refused.
///
/// ```
/// use topicmood::{Analysis, Input, WordGroups};
///
/// let groups = WordGroups::read("Economy: job, cost of living\nWater: پانی".as_bytes())?;
/// let posts = Input::texts(["Jobs are gone", "The cost of living rose", "No beds"]);
/// let analysis = Analysis::params().word_groups(groups).fit(posts)?;
/// assert_eq!(analysis.summary().word_groups[0].share.posts, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct WordGroups {
    pub(super) groups: Vec<(String, Vec<String>)>,
    pub(super) path: Option<PathBuf>,
}

impl WordGroups {
    /// Reads UTF-8, or UTF-16 with a byte order mark: at most 50 groups and 2,000 words in all.
    pub fn read(reader: impl Read) -> Result<Self, UserFileError> {
        let (mut all, mut heading) = (Self::default(), None::<(Line, String)>);
        let lines = user_file::lines(reader)?;
        if let Some(line) = lines.first().filter(|line| is_other_table(line)) {
            return Err(
                line.error("a table needs the names first, then the words, and nothing else")
            );
        }
        if let [line, _, ..] = &lines[..]
            && may_head_columns(line)
        {
            return Err(line.error(
                "this may be a row of names, but each group needs a line of its own: write \
                 `Name: word, word`, or if each row is a group, add a first row `group,words`",
            ));
        }
        for line in
            &lines[usize::from(lines.first().is_some_and(|line| line.is_header(HEADINGS)))..]
        {
            let named = line
                .text
                .trim_start_matches(|mark| mark == '"' && line.text.contains(':'))
                .split_once([':', '='])
                .filter(|(name, _)| {
                    // In `Faces,:)` the colon is no separator, and in `Jobs, pay: wage` the comma is none.
                    !name.trim_end().ends_with(SEPARATORS)
                        && !name.contains('\t')
                        && !name.contains(",\"")
                });
            let (name, words) = match (named, &heading) {
                (None, Some((_, name))) => (name.clone(), line.text.as_str()),
                _ => {
                    let (name, words) =
                        named.or_else(|| first_cell(&line.text)).ok_or_else(|| {
                            line.error(
                                "expected a name, a colon, and words with commas between them",
                            )
                        })?;
                    all.check_heading(heading.take())?;
                    heading = words
                        .trim()
                        .is_empty()
                        .then_some(line.name(name)?)
                        .map(|name| (line.clone(), name));
                    (line.name(name)?, words)
                }
            };
            for word in words.split(SEPARATORS).map(|word| unquote(word).trim_matches(['"', ' '])) {
                all.add(&name, word, line)?;
            }
            if heading.is_none() {
                all.check_heading(Some((line.clone(), name)))?;
            }
        }
        all.check_heading(heading)?;
        if all.groups.is_empty() { Err(UserFileError::NoGroups) } else { Ok(all) }
    }

    /// [`read`](Self::read) from a file, which errors name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { path: Some(path.to_owned()), ..user_file::open(path, Self::read)? })
    }

    fn place(&self, name: &str) -> Option<usize> {
        let forms = |name: &str| {
            lexed(name.trim_end_matches('.'))
                .iter()
                .map(|token| token.form.to_owned())
                .collect::<Vec<_>>()
        };
        let wanted = forms(name);
        self.groups.iter().position(|(known, _)| forms(known) == wanted)
    }

    fn check_heading(&self, heading: Option<(Line, String)>) -> Result<(), UserFileError> {
        heading
            .filter(|(_, name)| self.place(name).is_none())
            .map_or(Ok(()), |(line, _)| Err(line.error("the group has no words")))
    }

    fn add(&mut self, name: &str, word: &str, line: &Line) -> Result<(), UserFileError> {
        if word.is_empty() {
            return Ok(());
        }
        let word = line.name(word)?;
        if word.ends_with('*') {
            return Err(line.error(format!(
                "`{word}` is a stem: list its words, each of which matches in all its forms"
            )));
        }
        if !lexed(&word).iter().any(|token| matcher::is_matchable(token.kind)) {
            return Err(line.error(format!(
                "`{word}` cannot be matched: it needs a word, a number or an emoji"
            )));
        }
        let place = self.place(name).unwrap_or_else(|| {
            self.groups.push((name.to_owned(), Vec::new()));
            self.groups.len() - 1
        });
        let words = &mut self.groups[place].1;
        if !words.contains(&word) {
            words.push(word);
        }
        if place >= MOST_GROUPS
            || self.groups.iter().map(|(_, words)| words.len()).sum::<usize>() > MOST_WORDS
        {
            return Err(line.error(format!(
                "there may be at most {MOST_GROUPS} groups and {MOST_WORDS} words"
            )));
        }
        Ok(())
    }
}

/// Whether a first line shows columns that would be misread as names and words.
fn is_other_table(line: &Line) -> bool {
    let text = line.text.to_lowercase();
    let is_words = |cell: &str| matches!(unquote(cell), "word" | "words" | "keywords" | "terms");
    let mut cells = text.split(SEPARATORS).map(is_words);
    text.starts_with("sep=")
        || cells.next() == Some(true)
        || (cells.next() == Some(true) && !text.contains(':') && !line.is_header(HEADINGS))
}

/// Whether a first line could as well be the names of several groups, each with its words below it.
/// Only a capital on its first cell, and none on a later one, shows a name with its words.
fn may_head_columns(line: &Line) -> bool {
    let Some((name, words)) = first_cell(&line.text) else { return false };
    let is_word = |cell| unquote(cell).trim_start_matches('"').starts_with(char::is_lowercase);
    let is_row =
        unquote(name).starts_with(char::is_uppercase) && words.split(SEPARATORS).any(is_word);
    !(is_row || line.text.contains([':', '=']) || line.is_header(HEADINGS))
}

/// A row's first cell, which may be quoted, and the rest.
fn first_cell(row: &str) -> Option<(&str, &str)> {
    let start = row.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |at| at + 1);
    // A mark inside a later cell's quotes says nothing about what parts the cells.
    let unquoted = row[start..].split(",\"").next()?;
    let separator = ['\t', ';'].into_iter().find(|&mark| unquoted.contains(mark));
    let at = row[start..]
        .find(|letter| separator.map_or(SEPARATORS.contains(&letter), |mark| letter == mark))?;
    Some(row.split_at(start + at))
}

/// A phrase's forms, with the index of its group and its own in that.
type Phrase = (Vec<String>, (usize, usize));

pub(super) struct WordFinder {
    pipeline: Pipeline,
    by_first_form: HashMap<String, Vec<Phrase>>,
}

impl WordFinder {
    pub(super) fn new(groups: &WordGroups) -> Result<Self, Error> {
        let (pipeline, mut by_first_form) = (matcher::pipeline()?, HashMap::<_, Vec<_>>::new());
        for (group, (_, words)) in groups.groups.iter().enumerate() {
            for (word, forms) in words.iter().map(|word| pipeline.clean(word)).enumerate() {
                if let Some(first) = forms.first().cloned() {
                    by_first_form.entry(first).or_default().push((forms, (group, word)));
                }
            }
        }
        Ok(Self { pipeline, by_first_form })
    }

    /// The words that a post uses, as written or as lemmas, in order and each once.
    pub(super) fn find(
        &self,
        tokens: &Tokens,
        cleaned: &Cleaned,
        terms: &mut Terms,
    ) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for as_lemmas in [false, true].into_iter().filter(|_| !self.by_first_form.is_empty()) {
            self.pipeline.terms_with(
                tokens,
                |token| cleaned.lemma(token).filter(|_| as_lemmas),
                terms,
            );
            let forms: Vec<&str> = terms.forms().collect();
            for (start, &form) in forms.iter().enumerate() {
                let phrases = self.by_first_form.get(form).into_iter().flatten();
                let is_here = |(phrase, _): &&Phrase| {
                    forms[start..].iter().take(phrase.len()).eq(phrase.iter())
                };
                found.extend(phrases.filter(is_here).map(|&(_, place)| place));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
