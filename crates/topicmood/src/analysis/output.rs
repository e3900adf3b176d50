//! The four files of an analysis.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ledger::Entry;
use super::{Analysis, json};
use crate::Error;
use crate::files::{StagedFile, ensure_not_input};

const FILES: [&str; 4] = ["topics.tmood", "posts.csv", "summary.json", "report.html"];

const COLUMNS: [&str; 12] = [
    "row",
    "id",
    "time",
    "group",
    "language",
    "topic",
    "topic_name",
    "sentiment",
    "score",
    "emotion",
    "skipped",
    "text",
];

impl Analysis {
    /// Writes `report.html`, `summary.json`, `posts.csv` and `topics.tmood` into a folder, which is
    /// made if need be. Earlier files are replaced only once all four are complete.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        check_folder(folder, &self.inputs)?;
        std::fs::create_dir_all(folder).map_err(Error::in_file(folder))?;
        let [model, posts, summary, report] = FILES.map(|name| folder.join(name));
        let staged = [
            StagedFile::write(&model, |file| {
                self.model().save(file).map_err(Error::in_file(&model))
            })?,
            StagedFile::write(&posts, |file| {
                self.write_posts(file).map_err(|error| error.about_file(&posts))
            })?,
            StagedFile::write(&summary, |file| {
                json::write(&self.summary, file).map_err(Error::in_file(&summary))
            })?,
            StagedFile::write(&report, |file| {
                topicmood_report::write(&self.summary, file).map_err(Error::in_file(&report))
            })?,
        ];
        staged.into_iter().try_for_each(StagedFile::commit)
    }

    /// Writes `posts.csv` alone: one row for each input row, in order.
    pub fn write_posts(&self, mut writer: impl Write + Send) -> Result<(), Error> {
        // Without this mark, Excel reads Urdu as Windows-1252.
        writeln!(writer, "\u{feff}{}", COLUMNS.join(",")).map_err(Error::Output)?;
        let work = |entries| self.lines(entries).map_err(Error::Output);
        let collect = |lines: Vec<u8>| writer.write_all(&lines).map_err(Error::Output);
        self.threads.run(|| self.ledger.for_each_chunk(work, collect))??;
        writer.flush().map_err(Error::Output)
    }

    fn lines(&self, entries: Vec<Entry>) -> io::Result<Vec<u8>> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        for Entry { record, topic, .. } in entries {
            let [sentiment, emotion] = self.ledger.labels(&record).map(|label| label.map(as_text));
            table.serialize((
                record.row,
                record.id.as_deref().map(as_text),
                record.time,
                record.group.as_deref().map(as_text),
                record.language,
                topic,
                topic.and_then(|id| self.model().name(id)).map(as_text),
                sentiment,
                record.sentiment.map(|verdict| verdict.intensity),
                emotion,
                record.skipped.as_deref(),
                as_text(&record.text),
            ))?;
        }
        table.into_inner().map_err(|failure| failure.into_error())
    }
}

/// Fails if the results could not be written there, or would replace an input.
pub(super) fn check_folder(folder: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
    if !existing.is_dir() {
        let cause = "it is a file, and the results need a folder".into();
        return Err(Error::File { path: existing.to_owned(), cause });
    }
    if !folder.exists() {
        return tempfile::tempdir_in(existing).map(drop).map_err(Error::in_file(folder));
    }
    FILES.map(|name| folder.join(name)).iter().try_for_each(|path| {
        ensure_not_input(path, inputs).and_then(|()| StagedFile::try_out(path))
    })
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_negative_number = cell
        .strip_prefix('-')
        .is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()));
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
