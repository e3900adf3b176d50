//! Where posts come from, and how they are handed on in batches.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};

use rayon::prelude::*;
use topicmood_core::{Monitor, Tokens};
use topicmood_posts::{Post, ReadOptions, Row};
use topicmood_textprep::{Terms, lex};

use crate::Error;
use crate::matcher::Matcher;

/// The most rows that wait for the workers, and so the most in a batch.
const BATCH: usize = 2048;

/// Posts from files, streams or memory. Rows are numbered from 1 through all of them.
#[derive(Default)]
#[must_use]
pub struct Input {
    sources: Vec<Source>,
    options: ReadOptions,
    terms: Vec<String>,
}

enum Source {
    File(PathBuf),
    Stream(Box<dyn Read + Send>, String),
    Memory(Vec<Post>),
}

/// A row with its place among all the sources.
pub(crate) struct InputRow {
    pub(crate) number: u64,
    pub(crate) source: usize,
    pub(crate) line: u64,
    pub(crate) post: Result<Post, topicmood_posts::Fault>,
}

/// What is known once the rows have run out.
pub(crate) struct Reading {
    pub(crate) rows: u64,
    pub(crate) matched: u64,
    /// Each source's name, without its folder.
    pub(crate) names: Vec<String>,
    pub(crate) notices: Vec<String>,
}

impl Input {
    /// These files, in order.
    pub fn files(paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        paths.into_iter().fold(Self::default(), Self::and_file)
    }

    /// Posts that are already in memory.
    pub fn posts(posts: impl IntoIterator<Item = Post>) -> Self {
        Self { sources: vec![Source::Memory(posts.into_iter().collect())], ..Self::default() }
    }

    /// Posts of which only the text is known.
    pub fn texts(texts: impl IntoIterator<Item: Into<String>>) -> Self {
        Self::posts(texts.into_iter().map(|text| Post { text: text.into(), ..Post::default() }))
    }

    /// Adds a file.
    pub fn and_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.sources.push(Source::File(path.into()));
        self
    }

    /// Adds a stream, such as standard input, which messages will call `name`.
    pub fn and_stream(
        mut self,
        stream: impl Read + Send + 'static,
        name: impl Into<String>,
    ) -> Self {
        self.sources.push(Source::Stream(Box::new(stream), name.into()));
        self
    }

    /// How the files and streams are read.
    pub fn options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Keeps only the posts that use one of these words or phrases: whole, in any case, as a
    /// hashtag too. Every spelling of COVID-19 matches every other.
    pub fn matching(self, terms: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { terms: terms.into_iter().map(Into::into).collect(), ..self }
    }

    pub(crate) fn without_times(self) -> Self {
        Self { options: self.options.times(false), ..self }
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| match source {
            Source::File(path) => Some(path.as_path()),
            _ => None,
        })
    }

    /// Lexes every row and runs `work` on it, in parallel, and gives the results to `collect` in
    /// order. `work` gets no tokens for a row that is unreadable or does not match.
    ///
    /// A thread of its own reads ahead, and a batch is whatever it has read so far. So a file
    /// keeps all workers busy, and a slow stream gets an answer to each line.
    pub(crate) fn process<Scratch: Default, T: Send>(
        self,
        monitor: &Monitor,
        work: impl Fn(InputRow, Option<&Tokens>, &mut Scratch) -> T + Sync,
        mut collect: impl FnMut(Vec<T>) -> Result<(), Error>,
    ) -> Result<Reading, Error> {
        let matcher = (!self.terms.is_empty()).then(|| Matcher::new(&self.terms)).transpose()?;
        let total = self.size()?;
        let names: Vec<String> = self.sources.iter().map(Source::name).collect();
        let consumed = Arc::new(AtomicU64::new(0));
        let (sender, receiver) = sync_channel(BATCH);
        let reader = std::thread::Builder::new().spawn({
            let consumed = Arc::clone(&consumed);
            move || self.send_rows(&sender, &consumed)
        });
        let reader =
            reader.map_err(|error| topicmood_core::ThreadsError::Refused(error.to_string()))?;

        let (mut rows, mut matched) = (0, 0);
        let (mut any_readable, mut first_fault) = (false, None);
        while let Ok(first) = receiver.recv() {
            let batch: Vec<InputRow> =
                [first].into_iter().chain(receiver.try_iter().take(BATCH - 1)).collect();
            any_readable |= batch.iter().any(|row| row.post.is_ok());
            if let (0, Err(fault)) = (rows, &batch[0].post) {
                let (file, line) = (names[batch[0].source].clone(), batch[0].line);
                first_fault = Some(Error::NoReadableRow { file, line, reason: fault.to_string() });
            }
            rows += batch.len() as u64;
            let one = |(tokens, terms, scratch): &mut (Tokens, Terms, Scratch), row: InputRow| {
                let is_kept = row.post.as_ref().is_ok_and(|post| {
                    lex(&post.text, tokens);
                    matcher.as_ref().is_none_or(|matcher| matcher.matches(tokens, terms))
                });
                (work(row, is_kept.then_some(tokens), scratch), is_kept)
            };
            let (results, kept): (Vec<T>, Vec<bool>) =
                batch.into_par_iter().with_min_len(16).map_init(Default::default, one).unzip();
            matched += kept.into_iter().map(u64::from).sum::<u64>();
            collect(results)?;
            monitor.report(
                "Reading posts",
                total.map_or(rows, |_| consumed.load(Ordering::Relaxed)),
                total,
            )?;
        }
        let notices = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        match first_fault {
            Some(error) if !any_readable => Err(error),
            _ => Ok(Reading { rows, matched, names, notices }),
        }
    }

    /// The bytes in all sources, if all are plain files. A missing file fails here, before any work.
    fn size(&self) -> Result<Option<u64>, Error> {
        let mut sizes = Vec::new();
        for path in self.paths() {
            let metadata = path.metadata().map_err(Error::in_file(path))?;
            sizes.extend(metadata.is_file().then_some(metadata.len()));
        }
        Ok((sizes.len() == self.sources.len()).then(|| sizes.iter().sum()))
    }

    /// Gives the readers' notices. It stops early, and quietly, when nobody is listening.
    fn send_rows(
        self,
        sender: &SyncSender<InputRow>,
        consumed: &AtomicU64,
    ) -> Result<Vec<String>, Error> {
        let (mut number, mut notices) = (0, Vec::new());
        for (index, source) in self.sources.into_iter().enumerate() {
            let name = source.name();
            let mut is_heard = |line, post| {
                number += 1;
                sender.send(InputRow { number, source: index, line, post }).is_ok()
            };
            let mut reader = match source {
                Source::File(path) => self.options.open(path)?,
                Source::Stream(stream, name) => self.options.read(stream, name)?,
                Source::Memory(posts) => {
                    (1..).zip(posts).all(|(line, post)| is_heard(line, Ok(post)));
                    continue;
                }
            };
            let before = consumed.load(Ordering::Relaxed);
            while let Some(Row { line, post, .. }) = reader.next().transpose()? {
                consumed.store(before + reader.bytes_consumed(), Ordering::Relaxed);
                if !is_heard(line, post) {
                    return Ok(notices);
                }
            }
            notices.extend(reader.notices().iter().map(|notice| format!("{name}: {notice}")));
        }
        Ok(notices)
    }
}

impl Source {
    fn name(&self) -> String {
        match self {
            Self::File(path) => {
                path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
            }
            Self::Stream(_, name) => name.clone(),
            Self::Memory(_) => "memory".to_owned(),
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.sources.iter().map(Source::name)).finish()
    }
}
