//! The `topicmood` command line: arguments, progress bars and exit codes.

mod analyze;
mod compare;
mod completions;
mod console;
mod evaluate;
mod interrupt;
mod learning;
mod options;
mod score;
mod train;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use topicmood::Error;

const EXAMPLES: &str = "\
Examples:
  topicmood analyze tweets.csv --out report
  echo \"The clinic isn't safe\" | topicmood score -
  topicmood evaluate labelled.csv";

/// What people are talking about in social-media posts, and how they feel about it.
#[derive(Parser)]
#[command(name = "topicmood", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find topics and sentiment, and write a report
    Analyze(analyze::Analyze),
    /// Print each post's sentiment, and on request its topic, as a line of JSON
    Score(score::Score),
    /// Train a model on labelled posts
    Train(train::Train),
    /// Rank models on labelled posts, over repeated splits
    Compare(compare::Compare),
    /// Measure a model on labelled posts
    Evaluate(evaluate::Evaluate),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    interrupt::listen();
    let result = match Arguments::parse().command {
        Command::Analyze(command) => command.run(),
        Command::Score(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    match result {
        // A pipeline's other programs get the signal too, so a cut input can look like a whole one.
        _ if interrupt::is_asked() => {
            console::say("error", interrupt::MESSAGE);
            ExitCode::from(interrupt::EXIT_CODE)
        }
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as `head` does.
        Err(Error::Output(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            console::say("error", error);
            ExitCode::FAILURE
        }
    }
}
