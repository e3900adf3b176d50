//! Draws the report of a `summary.json` again, with no need for the posts.
//!
//!     cargo run -p topicmood-report --example redraw -- summary.json report.html

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [summary, report] = &paths[..] else {
        return Err("give the summary to read and the report to write".into());
    };
    let summary = serde_json::from_slice(&fs::read(summary)?)?;
    Ok(topicmood_report::write(&summary, BufWriter::new(File::create_new(report)?))?)
}
