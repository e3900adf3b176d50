//! A record that holds a list of posts, as the answers of most APIs do.

use super::frames::Frames;
use super::twitter::Includes;
use super::value::{Members, Value};
use crate::columns::{Role, Selection};
use crate::notice::Notices;
use crate::{ErrorKind, Fault};

/// A list of posts under one of these keys makes a page, even beside a `message` or a `comment`.
const LIST_KEYS: [&str; 7] = ["data", "statuses", "tweets", "posts", "results", "items", "records"];

pub(super) struct Page {
    frames: Frames,
    text: String,
    includes: Includes,
    /// The line of the record, until it has shown itself to be a page.
    doubted: Option<u64>,
}

/// Whether an object has a text, by the name that was asked for or a usual one.
pub(super) fn is_post(record: &Members<'_>, asked_text: Option<&str>) -> bool {
    if asked_text.and_then(|name| record.find(name)).is_some() {
        return true;
    }
    let scalars = record.iter().filter(|(_, value)| value.is_scalar());
    let keys: Vec<_> = scalars.map(|(key, _)| key.to_owned()).collect();
    Selection::usual(&keys).get(Role::Text).is_some()
}

/// Whether a record has a list that is more surely its posts than any text of its own is one.
pub(super) fn has_list_of_posts(record: &Members<'_>, asked_text: Option<&str>) -> bool {
    let starts_with_post = |list: Value<'_>| {
        let first = list.members().and_then(|items| items.get("0")?.members());
        first.is_some_and(|first| is_post(&first, asked_text))
    };
    lists(record).any(starts_with_post)
}

fn lists<'a>(record: &Members<'a>) -> impl Iterator<Item = Value<'a>> {
    let lists = record.iter().filter(|(key, value)| value.is_list() && LIST_KEYS.contains(key));
    lists.map(|(_, list)| list)
}

impl Page {
    /// `record` is parsed from `text`, which starts on `line`.
    pub(super) fn new(
        text: &str,
        record: &Members<'_>,
        line: u64,
        asked_text: Option<&str>,
    ) -> Self {
        let count = record.find("meta.result_count").and_then(Value::text);
        let is_empty = count.is_some_and(|count| count == "0")
            || lists(record).any(|list| list.members().is_some_and(|items| items.is_empty()));
        Self {
            frames: Frames::inside(text, line, asked_text),
            text: text.to_owned(),
            includes: Includes::new(text, record),
            doubted: (!is_empty).then_some(line),
        }
    }

    /// Gives the next post and its line to `take`. If there are none, it gives the record itself.
    pub(super) fn next<T>(
        &mut self,
        take: impl FnOnce(u64, Result<&Members<'_>, Fault>) -> T,
    ) -> Result<Option<T>, ErrorKind> {
        let doubted = self.doubted.take();
        // The text has been decoded, and its bad bytes counted, already.
        let (line, text) = match (self.frames.next(&mut Notices::default())?, doubted) {
            (Some(frame), _) => (frame.line, frame.text),
            (None, Some(line)) => (line, Ok(self.text.as_str().into())),
            (None, None) => return Ok(None),
        };
        let mut post = text.as_deref().map_err(Fault::clone).and_then(Members::of_record);
        if let Ok(post) = &mut post {
            self.includes.link(&self.text, post);
        }
        Ok(Some(take(line, post.as_ref().map_err(Fault::clone))))
    }
}
