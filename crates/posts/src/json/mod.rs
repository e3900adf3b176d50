//! JSON Lines: an object a line.

mod survey;
mod twitter;
mod value;

use crate::columns::{Role, Selection, position};
use crate::lines::{Line, Lines};
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, MAX_RECORD_BYTES, ReadOptions};
use survey::Survey;
use value::Members;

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
        let text = twitter::whole_text(name, &record, original.as_ref());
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
