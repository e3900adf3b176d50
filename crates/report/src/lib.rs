#![doc = include_str!("../README.md")]

mod chart;
mod colour;
mod dendrogram;
mod figure;
mod findings;
mod format;
mod groups;
mod intensity;
mod page;
mod report;
mod scripts;
mod table;
mod timeline;
mod topics;

use std::io::{self, Write};

use askama::Template;

pub use page::Page;
pub use topicmood_trends::Summary;

/// Writes the report, in many small pieces: give it a buffered writer. Posts, names and labels stay
/// text, whatever markup they hold.
pub fn write(summary: &Summary, mut writer: impl Write) -> io::Result<()> {
    report::Report::of(summary).write_into(&mut writer)?;
    writer.flush()
}
