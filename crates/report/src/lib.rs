//! Draws a [`Summary`] as one HTML file that needs no network and no server. It computes no
//! statistics: every number on the page is in the summary. A [`Page`] holds figures of your own in
//! the same style.
//!
//! ```
//! let mut page = Vec::new();
//! topicmood_report::write(&topicmood_trends::Summary::default(), &mut page)?;
//! assert!(page.starts_with(b"<!doctype html>"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Text and tables are plain HTML, and read and print without a script. Charts are drawn by
//! Plotly.js, which makes up 4.7 MB of every file, and each comes with a table of its numbers. The
//! file's content security policy forbids every request.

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
use topicmood_trends::Summary;

pub use page::Page;

/// Writes the report, in many small pieces: give it a buffered writer. Posts, names and labels stay
/// text, whatever markup they hold.
pub fn write(summary: &Summary, mut writer: impl Write) -> io::Result<()> {
    report::Report::of(summary).write_into(&mut writer)?;
    writer.flush()
}
