//! What every format delivers. A new format implements [`Records`] and joins `Format::open`.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::columns::Role;
use crate::notice::Notices;
use crate::{Columns, ErrorKind, Fault, MAX_POST_BYTES, Post};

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
}

impl Fields {
    /// Joins a text with the record's other cells, which `cell` looks up.
    pub(crate) fn new<'a>(
        text: Cow<'_, str>,
        mut cell: impl FnMut(Role) -> Option<Cow<'a, str>>,
    ) -> Result<Self, Fault> {
        if text.len() > MAX_POST_BYTES {
            return Err(Fault::PostTooLong);
        }
        let mut value = |role| {
            let cell = cell(role)?;
            Some(cell.trim()).filter(|value| !value.is_empty()).map(str::to_owned)
        };
        let composed = |value: String| if is_nfc(&value) { value } else { value.nfc().collect() };
        let is_true = |flag: String| {
            ["true", "1", "1.0", "yes"].iter().any(|word| flag.eq_ignore_ascii_case(word))
        };
        let post = Post {
            text: text.into_owned(),
            id: value(Role::Id),
            time: None,
            group: value(Role::Group).map(composed),
            label: value(Role::Label).map(composed),
            is_repost: value(Role::Repost).is_some_and(is_true),
        };
        Ok(Self { post, time: value(Role::Time), clock: value(Role::Clock) })
    }
}
