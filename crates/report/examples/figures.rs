//! Writes a page with one figure of each kind, from made-up numbers, and with the figures of a
//! `summary.json` if one is given.
//!
//!     cargo run -p topicmood-report --example figures -- figures.html [summary.json]

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;

use topicmood_report::Page;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of the file to write")?;
    // Labels are text, whatever they hold.
    let topics = ["hospital beds", "ڈینگی وارڈ 12 (ICU)", "<a href=x>$5 or $6</a> %{x}"];
    let loss = |floor: f64| (1..=6).map(f64::from).map(move |epoch| (epoch, floor + 0.6 / epoch));
    let posts = [("negative", [52.0, 31.0, 9.0]), ("positive", [20.0, 44.0, 12.0])];
    let words = ["fever", "بخار", "ward", "😷", "ڈینگی وارڈ", "<b>nurse</b>", "platelets", "queue"];

    let mut page = Page::new("Figures");
    page.paragraph("The numbers of the first two sections are made up.")
        .heading("Training")
        .lines("Loss", ["Epoch", "Loss"], [("training", loss(0.2)), ("validation", loss(0.35))])
        .table(["Model", "Features", "F1"], [["LSTM", "vectors", "0.81"], ["SVM", "words", "0.78"]])
        .confusion_matrix("Errors", topics, [[1200, 50, 3], [140, 860, 20], [9, 31, 400]])
        .heading("Topics")
        .grouped_bars("Sentiment, side by side", "Posts", topics, posts)
        .stacked_bars("Sentiment, end to end", "Posts", topics, posts)
        .word_cloud("Words", words.into_iter().zip((1..).map(|rank| 1.0 / f64::from(rank))));
    if let Some(path) = std::env::args_os().nth(2) {
        let summary = serde_json::from_slice(&fs::read(path)?)?;
        page.heading("From the summary")
            .dendrogram(&summary)
            .coherence_curve(&summary)
            .topic_clouds(&summary)
            .sentiment_by_topic(&summary)
            .words_by_intensity(&summary);
    }
    Ok(page.write(BufWriter::new(File::create_new(path)?))?)
}
