//! JSON has no header, so the names of its fields are gathered from the first posts.

use super::posts::Posts;
use super::value::Members;
use crate::columns::{Role, Selection, position};
use crate::notice::Notices;
use crate::{ErrorKind, Fault, MAX_RECORD_BYTES, ReadOptions};

const SEARCHED_POSTS_OF_FILE: usize = 200;
const SEARCHED_POSTS_OF_STREAM: usize = 20;

/// How many names are kept in all, and of one nested object, which may be a large map.
const MAX_NAMES: usize = 1024;
const MAX_NESTED_NAMES: usize = 64;

#[derive(Default)]
pub(super) struct Survey {
    /// The fields of the top two levels, and the deeper ones that were asked for.
    pub(super) names: Vec<String>,
    pub(super) first_fault: Option<(u64, Fault)>,
    pub(super) posts: usize,
}

impl Survey {
    /// On a stream it stops at the first post that has a text.
    pub(super) fn new(
        posts: &mut Posts,
        reads_ahead: bool,
        options: &ReadOptions,
        notices: &mut Notices,
    ) -> Result<Self, ErrorKind> {
        let mut survey = Self::default();
        let most = if reads_ahead { SEARCHED_POSTS_OF_FILE } else { SEARCHED_POSTS_OF_STREAM };
        while survey.posts < most
            && posts.kept_bytes() <= MAX_RECORD_BYTES
            && (reads_ahead || !survey.has_text(options))
        {
            let taken = posts.next(notices, |line, post| match post {
                Ok(post) => survey.add(post, options),
                Err(fault) => _ = survey.first_fault.get_or_insert((line, fault)),
            })?;
            let Some(()) = taken else { break };
            survey.posts += 1;
        }
        Ok(survey)
    }

    fn has_text(&self, options: &ReadOptions) -> bool {
        match options.asked(Role::Text) {
            Some(name) => position(&self.names, name).is_some(),
            None => Selection::usual(&self.names).get(Role::Text).is_some(),
        }
    }

    fn add(&mut self, record: &Members<'_>, options: &ReadOptions) {
        for (key, value) in record.iter() {
            match value.object() {
                Some(nested) => {
                    for (child, _) in nested.iter().take(MAX_NESTED_NAMES) {
                        self.add_name(format!("{key}.{child}"));
                    }
                }
                None => self.add_name(key.to_owned()),
            }
        }
        for role in Role::ALL {
            let Some(path) = options.asked(role) else { continue };
            // A parent such as `place` is null in most records, so for all but the text it will do.
            let parent = path.split_once('.').filter(|_| role != Role::Text).map(|parts| parts.0);
            let is_present = record.find(parent.unwrap_or(path)).is_some();
            if is_present && position(&self.names, path).is_none() {
                self.names.push(path.to_owned());
            }
        }
    }

    fn add_name(&mut self, name: String) {
        if self.names.len() < MAX_NAMES && !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}
