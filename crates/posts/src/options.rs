use std::io::Read;
use std::path::Path;

use crate::columns::Role;
use crate::source::{Origin, Source};
use crate::{DateOrder, Format, PostReader, PostsError};

/// How to read posts. Whatever is not set is found from the input.
///
/// A column is named in any case and spacing. In a table, a number is a position from 1; in JSON
/// and Parquet, dots lead to a nested field, as in `user.location`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) date_order: Option<DateOrder>,
    pub(crate) encoding: Option<String>,
    pub(crate) sheet: Option<String>,
    skips_times: bool,
    columns: [Option<String>; Role::ALL.len()],
}

impl ReadOptions {
    /// Options that leave everything to be found.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the format. A workbook or a Parquet file is known by its content whatever this says.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Names the column of the posts' text.
    pub fn text_column(self, name: impl Into<String>) -> Self {
        self.column(Role::Text, name.into())
    }

    /// Names the column of the posts' ids.
    pub fn id_column(self, name: impl Into<String>) -> Self {
        self.column(Role::Id, name.into())
    }

    /// Names the column of the posts' times.
    pub fn time_column(self, name: impl Into<String>) -> Self {
        self.column(Role::Time, name.into())
    }

    /// Names the column of the posts' groups.
    pub fn group_column(self, name: impl Into<String>) -> Self {
        self.column(Role::Group, name.into())
    }

    /// Names the column of the posts' labels.
    pub fn label_column(self, name: impl Into<String>) -> Self {
        self.column(Role::Label, name.into())
    }

    /// Says how to read a date such as `03/04/2024`.
    pub fn date_order(mut self, order: DateOrder) -> Self {
        self.date_order = Some(order);
        self
    }

    /// Sets the encoding, by a label of the WHATWG Encoding Standard such as `windows-1252`.
    pub fn encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Reads only this sheet of a workbook, given by its name or by its position from 1.
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Whether to read times, as is the default. If not, no date can cause an error or a notice.
    pub fn times(mut self, read: bool) -> Self {
        self.skips_times = !read;
        self
    }

    /// Opens a file, and looks at its start to find the encoding, the format and the columns.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<PostReader, PostsError> {
        let path = path.as_ref();
        PostReader::new(Source::file(path, self), path.display().to_string(), self)
    }

    /// Reads a stream, such as standard input, which messages will call `name`.
    ///
    /// Unless the options say otherwise, it is UTF-8 with a post a line, blank lines included.
    /// This call waits for the first line, or for the header. After that, each row is yielded as
    /// soon as it has arrived.
    pub fn read(
        &self,
        stream: impl Read + Send + 'static,
        name: impl Into<String>,
    ) -> Result<PostReader, PostsError> {
        PostReader::new(Source::new(stream, Origin::Stream, self), name.into(), self)
    }

    /// The column that the caller named for a role.
    pub(crate) fn asked(&self, role: Role) -> Option<&str> {
        self.columns[role as usize].as_deref().filter(|_| self.reads(role))
    }

    /// The roles for which the caller named a column.
    pub(crate) fn asked_roles(&self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(|&role| self.asked(role).is_some())
    }

    pub(crate) fn reads(&self, role: Role) -> bool {
        !(self.skips_times && matches!(role, Role::Time | Role::Clock | Role::Zone))
    }

    fn column(mut self, role: Role, name: String) -> Self {
        self.columns[role as usize] = Some(name);
        self
    }
}
