//! Draws a [`Summary`] as one HTML file that needs no network and no server. It computes no
//! statistics: every number on the page is in the summary.
//!
//! ```
//! let mut page = Vec::new();
//! topicmood_report::write(&topicmood_trends::Summary::default(), &mut page)?;
//! assert!(page.starts_with(b"<!doctype html>"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod chart;
mod colour;
mod dendrogram;
mod figure;
mod format;
mod page;
mod scripts;
mod table;

use std::io::{self, Write};

use askama::Template;
use topicmood_trends::{Summary, TopicCountRule};

pub use page::Page;

#[derive(Template)]
#[template(path = "report.html")]
struct Report<'a> {
    summary: &'a Summary,
    tree: dendrogram::Drawing<'a>,
    largest_share: f64,
}

/// Writes the report. All text from posts is escaped.
pub fn write(summary: &Summary, mut writer: impl Write) -> io::Result<()> {
    let largest_share =
        summary.topics.iter().map(|topic| topic.share).fold(f64::MIN_POSITIVE, f64::max);
    Report { summary, tree: dendrogram::Drawing::of(summary), largest_share }
        .write_into(&mut writer)
}
