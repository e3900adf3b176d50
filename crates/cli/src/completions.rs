//! `topicmood completions`.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use topicmood::{BUILT_IN_SCORERS, Error};

use crate::Arguments;
use crate::learning::architectures;

#[derive(Args)]
pub(crate) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<(), Error> {
        // The generator panics if a write fails, so it is given memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command(), "topicmood", &mut script);
        io::stdout().write_all(&script).map_err(Error::Output)
    }
}

/// The arguments, with values to offer. The real parser cannot list these: most options also take
/// files or other spellings.
fn command() -> Command {
    Arguments::command().mut_subcommands(|command| command.mut_args(with_suggestions))
}

fn with_suggestions(option: Arg) -> Arg {
    let is_folder = option.get_value_names().is_some_and(|names| names == ["DIR"]);
    match option.get_long().and_then(names) {
        Some(names) => option.value_parser(PossibleValuesParser::new(names)),
        None if is_folder => option.value_hint(ValueHint::DirPath),
        // A shell would offer files for a number or a column.
        None if option.get_action().takes_values()
            && option.get_value_hint() == ValueHint::Unknown =>
        {
            option.value_hint(ValueHint::Other)
        }
        None => option,
    }
}

fn names(option: &str) -> Option<Vec<&'static str>> {
    Some(match option {
        "model" | "sentiment" | "label-with" => BUILT_IN_SCORERS.to_vec(),
        "emotion" => [BUILT_IN_SCORERS, &["none"]].concat(),
        "arch" => architectures().leak().split(", ").collect(),
        "format" => vec!["csv", "tsv", "jsonl", "json", "text", "xlsx", "parquet"],
        "date-order" => vec!["day-first", "month-first"],
        "labels" => vec!["phrase", "attribute-tag", "keywords"],
        "metric" => vec!["macro-f1", "macro-recall", "accuracy", "weighted-f1"],
        "device" => vec!["cpu", "gpu", "auto"],
        "cleaning" => {
            vec!["topics", "reddit-lstm", "hybrid", "weighted-words", "aisa-hcm", "bilingual"]
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use clap::error::ErrorKind;

    use super::*;

    #[test]
    fn the_real_parser_takes_every_value_that_is_offered() {
        let mut offered = 0;
        for subcommand in command().get_subcommands() {
            for option in subcommand.get_opts().filter(|option| option.get_action().takes_values())
            {
                for value in option.get_possible_values() {
                    let word = format!("--{}={}", option.get_long().unwrap(), value.get_name());
                    let words = ["topicmood", subcommand.get_name(), &word];
                    // Values are parsed before the missing posts are noticed.
                    let error = Arguments::command().try_get_matches_from(words).unwrap_err();
                    assert_eq!(error.kind(), ErrorKind::MissingRequiredArgument, "{error}");
                    offered += 1;
                }
            }
        }
        assert!(offered > 100, "{offered}");
    }
}
