//! A user's changes to topics: names, merges, and topics to hide.

mod syntax;

use std::io::Read;
use std::path::{Path, PathBuf};

use self::syntax::Edit;
use super::user_file::{self, Line, UserFileError};
use crate::Error;
use crate::topic_model::{Fate, Name};

const HEADINGS: &str = "topic topics id number no name names new label action edit value";

/// Renames, merges and hides topics, by the numbers that a report gave them.
///
/// No number changes: merged topics take the lowest of theirs, or the one after `into`. The edits
/// are saved with the topics, and later ones add to them until `restore` undoes them.
///
/// ```
/// use topicmood::{Analysis, Input, TopicEdits};
///
/// let edits = TopicEdits::read("merge 1, 3 as Care\nhide 2".as_bytes())?;
/// let posts = Input::texts(["fever clinic", "water shortage", "oxygen ward"]);
/// let analysis = Analysis::params().topics(3).edits(edits).fit(posts)?;
/// let topics = &analysis.summary().topics;
/// assert_eq!((topics.len(), topics[0].id, topics[0].about.name.as_str()), (1, 1, "Care"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TopicEdits {
    edits: Vec<(Line, Edit)>,
    pub(super) path: Option<PathBuf>,
}

impl TopicEdits {
    /// Reads UTF-8, or UTF-16 with a byte order mark. A line is one of `3: New name`,
    /// `merge 2, 5`, `merge 5 into 2 as New name`, `hide 7, 9` and `restore 7`.
    pub fn read(reader: impl Read) -> Result<Self, UserFileError> {
        let mut lines = user_file::lines(reader)?.into_iter().peekable();
        lines.next_if(|line| line.is_header(HEADINGS));
        let edits = lines.map(|line| syntax::parse(&line).map(|edit| (line, edit)));
        Ok(Self { edits: edits.collect::<Result<_, _>>()?, path: None })
    }

    /// [`read`](Self::read) from a file, which errors name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Ok(Self { path: Some(path.to_owned()), ..user_file::open(path, Self::read)? })
    }

    /// Fails if a topic is named that is not among the first `count`.
    pub(super) fn check(&self, count: usize) -> Result<(), Error> {
        let wrong = self.edits.iter().find_map(|(line, edit)| {
            let id = edit.topics().iter().find(|id| !(1..=count).contains(*id))?;
            Some(line.error(format!("there is no topic {id}: the topics are 1 to {count}")))
        });
        wrong.map_or(Ok(()), |error| Err(self.located(error)))
    }

    /// Applies the lines in order, so that a later one wins.
    pub(super) fn apply(&self, names: &mut [Name]) -> Result<(), Error> {
        self.check(names.len())?;
        for (_, edit) in &self.edits {
            match edit {
                Edit::Rename([id], name) => {
                    names[head(names, *id) - 1].own_name = Some(name.clone())
                }
                Edit::Hide(ids) => ids.iter().for_each(|&id| names[id - 1].fate = Fate::Hidden),
                Edit::Restore(ids) => ids.iter().for_each(|&id| restore(names, id)),
                Edit::Merge(ids, name) => merge(names, ids, name.as_ref()),
            }
        }
        match self.edits.last().filter(|_| names.iter().all(|name| name.fate != Fate::Shown)) {
            Some((line, _)) => Err(self.located(line.error("this leaves no topic to show"))),
            None => Ok(()),
        }
    }

    fn located(&self, error: UserFileError) -> Error {
        Error::in_file(self.path.as_deref().unwrap_or(Path::new("the topic edits")))(error)
    }
}

/// The topic that another is part of, or else itself.
fn head(names: &[Name], id: usize) -> usize {
    if let Fate::MergedInto(head) = names[id - 1].fate { head } else { id }
}

/// The first of `ids` takes in the others, with all that they hold.
fn merge(names: &mut [Name], ids: &[usize], name: Option<&String>) {
    let (target, heads) =
        (head(names, ids[0]), ids.iter().map(|&id| head(names, id)).collect::<Vec<_>>());
    for id in (1..=names.len()).filter(|&id| id != target) {
        if heads.contains(&head(names, id)) {
            names[id - 1].fate = Fate::MergedInto(target);
        }
    }
    let target = &mut names[target - 1];
    (target.fate, target.own_name) = (Fate::Shown, name.cloned().or(target.own_name.take()));
}

fn restore(names: &mut [Name], id: usize) {
    (names[id - 1].fate, names[id - 1].own_name) = (Fate::Shown, None);
    for name in names.iter_mut().filter(|name| name.fate == Fate::MergedInto(id)) {
        name.fate = Fate::Shown;
    }
}
