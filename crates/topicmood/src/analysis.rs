//! The main job: posts in, topics and sentiment out.

mod assignment;
mod edits;
mod examples;
mod fitting;
mod intake;
mod joining;
mod json;
mod label_words;
mod ledger;
mod masking;
mod method;
mod naming;
mod near_copies;
mod new_words;
mod output;
mod params;
mod quote;
mod spool;
mod summarise;
mod topic_count;
mod user_file;
mod weighted_words;
mod word_groups;
mod word_posts;
mod word_quotes;

use std::fmt;
use std::path::PathBuf;

use topicmood_core::Threads;
use topicmood_trends::Summary;

pub use self::edits::TopicEdits;
use self::ledger::Ledger;
pub(crate) use self::masking::without_people;
pub use self::naming::TopicLabels;
pub use self::params::AnalysisParams;
pub use self::user_file::UserFileError;
pub use self::weighted_words::words_by_intensity;
pub use self::word_groups::WordGroups;
use crate::TopicModel;

/// The topics and sentiment of a set of posts. Start from [`Analysis::params`].
///
/// Memory holds word ids. The posts' texts wait in a temporary file, which goes when this does.
pub struct Analysis {
    summary: Summary,
    ledger: Ledger,
    inputs: Vec<PathBuf>,
    threads: Threads,
}

impl Analysis {
    /// Every number of the report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The topics, to save or to apply to other posts.
    pub fn model(&self) -> &TopicModel {
        &self.ledger.model
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Analysis").field("summary", &self.summary).finish_non_exhaustive()
    }
}
