//! Our twin of each job in `peers.py`, with the same flags and JSON keys. As there, times cover the
//! named work only, and no reading of files.

mod classic;
mod data;
#[cfg(feature = "nn")]
mod network;
mod posts;
mod scorers;
mod sentiment;
mod topics;
mod vectors;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone, Copy, ValueEnum)]
enum Job {
    /// Both VADER rule sets and the vader-sentimental crate, on one thread
    Vader,
    /// Every other word-list scorer, on one thread
    Lists,
    /// The built-in `sentiment` model from raw text, on one thread: the twin of `fasttext`
    Sentiment,
    /// Every scorer on few and many posts, short and long, English and Urdu
    Scorers,
    /// TF-IDF and a linear SVM, from raw text
    Svm,
    /// One classic model, on the features that `compare.py classic` writes
    Classic,
    /// The twin of `tomotopy` and `mallet`
    Lda,
    /// c_v and NPMI
    Coherence,
    /// Skip-gram
    Word2vec,
    /// The hybrid network; needs `--features nn`
    Hybrid,
    /// Times nothing, but writes `--posts` distinct posts as JSON Lines, to try `analyze` at scale
    Posts,
}

/// Times one job and prints one JSON object.
#[derive(Parser)]
struct Arguments {
    job: Job,
    /// The folder of the corpora
    #[arg(long, env = "TOPICMOOD_DATA")]
    data: Option<PathBuf>,
    /// One document of tokens per line [default: bench/tweets.txt.gz in the data folder]. For
    /// `posts`, a file of posts to splice [default: covid-tweets and corona/train]
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// lda: where to write one topic number per token; coherence: one topic's words per line
    #[arg(long)]
    state: Option<PathBuf>,
    #[arg(long, default_value_t = 14)]
    topics: usize,
    #[arg(long, default_value_t = 300)]
    sweeps: usize,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// lda: learn the priors, as the library does by default
    #[arg(long)]
    learn_priors: bool,
    /// posts: how many to write; hybrid: how many to train on
    #[arg(long, default_value_t = 8192)]
    posts: u64,
    #[command(flatten)]
    classic: classic::Options,
    #[command(flatten)]
    scorers: scorers::Options,
    #[cfg(feature = "nn")]
    #[command(flatten)]
    network: network::Options,
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

fn run(arguments: &Arguments) -> Result<()> {
    let mut figures: Value = match arguments.job {
        Job::Vader => sentiment::vader(arguments),
        Job::Lists => sentiment::lists(arguments),
        Job::Sentiment => sentiment::built_in(arguments),
        Job::Scorers => scorers::grid(arguments),
        Job::Svm => sentiment::svm(arguments),
        Job::Classic => classic::classic(arguments),
        Job::Lda => topics::lda(arguments),
        Job::Coherence => topics::coherence(arguments),
        Job::Posts => return posts::write(arguments),
        Job::Word2vec => vectors::word2vec(arguments),
        #[cfg(feature = "nn")]
        Job::Hybrid => network::hybrid(arguments),
        #[cfg(not(feature = "nn"))]
        Job::Hybrid => {
            Err("run: cargo run --release -p topicmood-bench --features nn -- hybrid".into())
        }
    }?;
    figures["job"] = arguments.job.to_possible_value().map(|job| job.get_name().to_owned()).into();
    Ok(writeln!(io::stdout(), "{figures}")?)
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_jobs_define_the_same_option() {
        super::Arguments::command().debug_assert();
    }
}
