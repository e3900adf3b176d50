//! The main job: posts in, topics and sentiment out.

mod assignment;
mod fitting;
mod intake;
mod joining;
mod label_words;
mod naming;
mod near_copies;
mod output;
mod params;
mod quote;
mod spool;
mod summarise;
mod topic_count;

use std::fmt;
use std::path::PathBuf;

use topicmood_trends::Summary;

pub use self::naming::Labels;
pub use self::params::AnalysisParams;
use self::summarise::Ledger;
use crate::TopicModel;

/// The topics and sentiment of a set of posts. Start from [`Analysis::params`].
///
/// Memory holds word ids. The posts' texts wait in a temporary file, which goes when this does.
pub struct Analysis {
    summary: Summary,
    model: TopicModel,
    ledger: Ledger,
    inputs: Vec<PathBuf>,
}

impl Analysis {
    /// Every number of the report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The topics, to save or to apply to other posts.
    pub fn model(&self) -> &TopicModel {
        &self.model
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Analysis").field("summary", &self.summary).finish_non_exhaustive()
    }
}
