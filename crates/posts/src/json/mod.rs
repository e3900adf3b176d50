//! JSON Lines: an object a line.

mod twitter;
mod value;

use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, MAX_RECORD_BYTES, ReadOptions};
use value::{Members, Value};

/// How many records are searched for field names: fields may be missing from the first.
const SEARCHED_RECORDS: usize = 200;
const SEARCHED_RECORDS_OF_STREAM: usize = 20;

/// How many field names are kept.
const MAX_NAMES: usize = 1024;

const ONE_POST_A_LINE: &str = "write one post's object on each line, as `jq -c` does";

/// Whether a line starts a JSON object, or a list of objects or strings.
pub(crate) fn is_opening(line: &[u8]) -> bool {
    let mut bytes = line.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (bytes.next(), bytes.next()),
        (Some(b'{' | b'['), Some(b'"') | None) | (Some(b'['), Some(b'{'))
    )
}

pub(crate) struct JsonLines {
    lines: Lines,
    names: Vec<String>,
    selection: Selection,
    text: usize,
}

impl JsonLines {
    pub(crate) fn new(
        mut lines: Lines,
        first: Line,
        reads_ahead: bool,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        refuse_document(lines.bytes(first))?;
        let survey = Survey::new(&mut lines, first, reads_ahead, options)?;
        let names = survey.names;
        if let Some(fault) = survey.first_fault.filter(|_| names.is_empty()) {
            return Err(ErrorKind::NoRecords { line: first.number, fault });
        }
        let selection = Selection::new(&names, options, position)?;
        let Some(text) = selection.get(Role::Text) else {
            let (found, remedy) = ("JSON with a page of posts in each record", ONE_POST_A_LINE);
            return Err(match survey.has_page {
                true => ErrorKind::Unsupported { found, remedy },
                false => ErrorKind::NoTextField(names),
            });
        };
        lines.resume_at(first);
        Ok(Self { lines, names, selection, text })
    }

    fn fields(&self, line: &str) -> Result<Fields, Fault> {
        let record = Members::of_record(line)?;
        let name = &self.names[self.text];
        let original = twitter::retweeted(&record);
        let text = if twitter::is_text_field(name) {
            let text_of = |tweet| twitter::full_text(tweet).or_else(|| tweet.find("text"));
            original.as_ref().and_then(text_of).or_else(|| text_of(&record))
        } else {
            None
        };
        let text = text.or_else(|| record.find(name)).ok_or_else(|| Fault::NoText(name.clone()))?;
        let text = text.text().ok_or_else(|| Fault::NotText(name.clone()))?;
        let mut fields =
            Fields::new(text, |role| record.find(&self.names[self.selection.get(role)?])?.text())?;
        fields.post.is_repost |= original.is_some();
        Ok(fields)
    }
}

impl Records for JsonLines {
    fn columns(&self) -> Columns {
        self.selection.columns(&self.names)
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        Ok(self.lines.start_filled_record()?.map(|line| {
            let fields = within_limit(self.lines.bytes(line))
                .and_then(|bytes| self.fields(&notices.text(bytes, line.number)));
            Record { line: line.number, fields }
        }))
    }
}

fn within_limit(record: &[u8]) -> Result<&[u8], Fault> {
    if record.len() > MAX_RECORD_BYTES { Err(Fault::RecordTooLong) } else { Ok(record) }
}

fn refuse_document(first_line: &[u8]) -> Result<(), ErrorKind> {
    let (found, remedy) = match first_line.trim_ascii() {
        [b'[', ..] => ("a JSON array", "turn it into JSON Lines, as `jq -c '.[]'` does"),
        b"{" => ("JSON that is spread over several lines", ONE_POST_A_LINE),
        _ => return Ok(()),
    };
    Err(ErrorKind::Unsupported { found, remedy })
}

/// What the first records hold.
#[derive(Default)]
struct Survey {
    names: Vec<String>,
    has_page: bool,
    first_fault: Option<Fault>,
}

impl Survey {
    /// On a stream it stops at the first record that has a text.
    fn new(
        lines: &mut Lines,
        first: Line,
        reads_ahead: bool,
        options: &ReadOptions,
    ) -> Result<Self, ErrorKind> {
        let mut survey = Self::default();
        let mut line = first;
        for _ in 0..if reads_ahead { SEARCHED_RECORDS } else { SEARCHED_RECORDS_OF_STREAM } {
            let added = within_limit(lines.bytes(line))
                .and_then(|bytes| survey.add(&String::from_utf8_lossy(bytes), options));
            survey.first_fault = survey.first_fault.or(added.err());
            let text = match options.asked(Role::Text) {
                Some(name) => position(&survey.names, name),
                None => Selection::usual(&survey.names).get(Role::Text),
            };
            if !reads_ahead && text.is_some() {
                break;
            }
            let Some(next) = lines.look_past(line)? else { break };
            line = next;
        }
        Ok(survey)
    }

    fn add(&mut self, line: &str, options: &ReadOptions) -> Result<(), Fault> {
        let record = Members::of_record(line)?;
        for (key, value) in record.iter() {
            match value.members().filter(|_| value.is_object()) {
                Some(nested) => {
                    nested.iter().for_each(|(child, _)| self.name(format!("{key}.{child}")))
                }
                None => self.name(key.to_owned()),
            }
            let first_item = value.members().filter(|_| value.is_list()).and_then(|l| l.get("0"));
            self.has_page |= first_item.and_then(Value::members).is_some_and(|item| {
                let keys: Vec<_> = item.iter().map(|(key, _)| key.to_owned()).collect();
                Selection::usual(&keys).get(Role::Text).is_some()
            });
        }
        for role in options.asked_roles() {
            let path = options.asked(role).unwrap_or_default();
            // A parent such as `place` is null in most records, so for all but the text it will do.
            let parent = path.split_once('.').filter(|_| role != Role::Text).map(|parts| parts.0);
            if record.find(parent.unwrap_or(path)).is_some()
                && position(&self.names, path).is_none()
            {
                self.names.push(path.to_owned());
            }
        }
        Ok(())
    }

    fn name(&mut self, name: String) {
        if self.names.len() < MAX_NAMES && !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}
