//! JSON in its usual shapes: an object a line, an array, indented objects, and pages of posts.

mod extent;
mod frames;
mod page;
mod posts;
mod survey;
mod twitter;
mod value;

use crate::columns::{Role, Selection, position};
use crate::lines::Lines;
use crate::notice::Notices;
use crate::record::{Fields, Record, Records};
use crate::{Columns, ErrorKind, Fault, Format, ReadOptions};
use frames::Frames;
use posts::Posts;
use survey::Survey;
use value::Members;

/// Dumps mix kinds of record, such as comments and submissions, that name their text differently.
const OTHER_TEXTS: [&str; 6] = ["full_text", "text", "rawContent", "content", "body", "selftext"];

/// Whether these bytes start a JSON object, or a list of objects or strings.
pub(crate) fn is_opening(start: &[u8]) -> bool {
    let mut bytes = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (bytes.next(), bytes.next(), bytes.next()),
        (Some(b'{' | b'['), Some(b'"') | None, _)
            | (Some(b'['), Some(b'{'), _)
            | (Some(b'['), Some(b'['), Some(b'{'))
            | (Some(b'['), Some(b']'), None)
    )
}

pub(crate) struct Json {
    posts: Posts,
    /// `None` if there are no records.
    schema: Option<Schema>,
}

struct Schema {
    names: Vec<String>,
    selection: Selection,
    text: usize,
    is_text_asked: bool,
}

impl Json {
    pub(crate) fn new(
        lines: Lines,
        reads_ahead: bool,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Self, ErrorKind> {
        let asked_text = options.asked(Role::Text);
        let mut posts = Posts::new(Frames::new(lines, asked_text), asked_text);
        let survey = Survey::new(&mut posts, reads_ahead, options, notices)?;
        let names = survey.names;
        if survey.posts == 0 {
            return Ok(Self { posts, schema: None });
        } else if let Some((line, fault)) = survey.first_fault.filter(|_| names.is_empty()) {
            return Err(ErrorKind::NoRecords { line, fault });
        }
        let selection = Selection::new(&names, options, position)?;
        let Some(text) = selection.get(Role::Text) else {
            return Err(ErrorKind::NoTextField(names));
        };
        posts.rewind(&names[text]);
        let is_text_asked = asked_text.is_some();
        Ok(Self { posts, schema: Some(Schema { names, selection, text, is_text_asked }) })
    }

    pub(crate) fn format(&self) -> Format {
        if self.posts.frames.is_a_record_a_line() { Format::JsonLines } else { Format::Json }
    }
}

impl Schema {
    fn fields(&self, record: &Members<'_>) -> Result<Fields, Fault> {
        let cell = |role| record.find(&self.names[self.selection.get(role)?]);
        let usual = self.names[self.text].as_str();
        let others = OTHER_TEXTS.into_iter().filter(|_| !self.is_text_asked);
        let own = [usual].into_iter().chain(others).find_map(|key| Some((key, record.find(key)?)));
        let name = own.map_or(usual, |(name, _)| name);
        let is_submission = name == "selftext" && !self.is_text_asked;
        let title = if is_submission { record.get("title") } else { cell(Role::Title) };

        let original = twitter::retweeted(record);
        let text =
            match twitter::whole_text(name, record, original.as_ref()).or(own.map(|own| own.1)) {
                Some(text) => text.text().ok_or_else(|| Fault::NotText(name.to_owned()))?,
                None if title.is_some() => "".into(),
                None => return Err(Fault::NoText(name.to_owned())),
            };
        let mut fields =
            Fields::new(text, |role| if role == Role::Title { title } else { cell(role) }?.text())?;
        fields.post.is_repost |= original.is_some();
        Ok(fields)
    }
}

impl Records for Json {
    fn columns(&self) -> Columns {
        let columns = |schema: &Schema| schema.selection.columns(&schema.names);
        self.schema.as_ref().map(columns).unwrap_or_default()
    }

    fn next_record(&mut self, notices: &mut Notices) -> Result<Option<Record>, ErrorKind> {
        let Some(schema) = &self.schema else { return Ok(None) };
        self.posts.next(notices, |line, post| Record {
            line,
            fields: post.and_then(|post| schema.fields(post)),
        })
    }
}
