//! Where posts come from, and how they are handed on in batches.

mod stage;

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use rayon::prelude::*;
use topicmood_core::{Monitor, Scorer, ThreadsError};
use topicmood_posts::{Post, ReadOptions, Row};

pub(crate) use self::stage::Scored;
use self::stage::Stage;
use crate::Error;
use crate::matcher::Matcher;

/// The places that one worker takes at a time: enough for a network's matrix products to run well.
/// An ordinary row takes one.
const CHUNK: usize = 256;

/// A long row takes another place for every so many bytes, which bounds the memory of a batch.
const BYTES_A_PLACE: usize = 2048;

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

/// A place in the queue: a row, or `None` for more of the row before it.
type Place = Option<InputRow>;

/// What is known once the rows have run out.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) rows: u64,
    pub(crate) unreadable: u64,
    matched: u64,
    cut: u64,
    /// Each source's name, without its folder.
    pub(crate) names: Vec<String>,
    pub(crate) notices: Vec<String>,
}

impl Reading {
    /// Fails if there was no row, or none that matched.
    pub(crate) fn ensure_some(&self) -> Result<(), Error> {
        match (self.rows, self.matched) {
            (0, _) => Err(Error::NoRows(self.names.join(", "))),
            (_, 0) => Err(Error::NoMatch),
            _ => Ok(()),
        }
    }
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

    /// Lexes and scores every row and runs `work` on it, in parallel, and gives the results to
    /// `collect` in order. `work` gets nothing more for a row that is unreadable or does not match.
    ///
    /// A thread of its own reads ahead. From a stream, a batch is whatever it has read so far, so
    /// that each line gets its answer at once. From files, chunks are the same in every run.
    pub(crate) fn process<Scratch: Default + Send, T: Send>(
        self,
        scorers: &[&dyn Scorer],
        monitor: &Monitor,
        work: impl Fn(InputRow, Option<Scored<'_>>, &mut Scratch) -> T + Sync,
        mut collect: impl FnMut(Vec<T>) -> Result<(), Error>,
    ) -> Result<Reading, Error> {
        let matcher = (!self.terms.is_empty()).then(|| Matcher::new(&self.terms)).transpose()?;
        let total = self.size()?;
        let is_in_memory = matches!(self.sources[..], [Source::Memory(_)]);
        let is_live = total.is_none() && !is_in_memory;
        let names: Vec<String> = self.sources.iter().map(Source::name).collect();
        let consumed = Arc::new(AtomicU64::new(0));
        let (sender, receiver) = sync_channel(CHUNK * chunks_a_batch());
        let reader = std::thread::Builder::new().spawn({
            let consumed = Arc::clone(&consumed);
            move || self.send_rows(&sender, &consumed)
        });
        let reader = reader.map_err(|error| ThreadsError::Refused(error.to_string()))?;

        let stage = Stage::new(matcher, scorers);
        let mut reading = Reading { names, ..Reading::default() };
        let (mut first_fault, mut results) = (None, Vec::new());
        loop {
            let chunks = next_batch(&receiver, is_live, !results.is_empty());
            if chunks.is_empty() && results.is_empty() {
                break;
            }
            if let (0, Some(InputRow { source, line, post: Err(fault), .. })) =
                (reading.rows, chunks.iter().flatten().next())
            {
                let file = reading.names[*source].clone();
                first_fault =
                    Some(Error::NoReadableRow { file, line: *line, reason: fault.to_string() });
            }
            // One batch is collected while the other threads work on the next.
            let mut worked = Ok(Vec::new());
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    worked = chunks.into_par_iter().map(|chunk| stage.run(chunk, &work)).collect();
                });
                if results.is_empty() {
                    return Ok(());
                }
                collect(std::mem::take(&mut results))?;
                let done = total.map_or(reading.rows, |_| consumed.load(Ordering::Relaxed));
                monitor.report("Reading posts", done, total).map_err(Error::from)
            })?;
            for (more, counts) in worked? {
                reading.rows += more.len() as u64;
                reading.unreadable += counts.unreadable;
                reading.matched += counts.matched;
                reading.cut += counts.cut;
                results.extend(more);
            }
        }
        reading.notices = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if reading.rows == 0 && !is_in_memory {
            return Err(Error::NoRows(reading.names.join(", ")));
        }
        if reading.cut > 0 {
            let (cut, posts) = (reading.cut, if reading.cut == 1 { "post" } else { "posts" });
            reading.notices.push(format!("The model read only the start of {cut} long {posts}."));
        }
        first_fault.filter(|_| reading.unreadable == reading.rows).map_or(Ok(reading), Err)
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
        sender: &SyncSender<Place>,
        consumed: &AtomicU64,
    ) -> Result<Vec<String>, Error> {
        let (mut number, mut notices) = (0, Vec::new());
        let has_several = self.sources.len() > 1;
        for (index, source) in self.sources.into_iter().enumerate() {
            let name = source.name();
            let mut is_heard = |line, post: Result<Post, _>| {
                number += 1;
                let more_places = post.as_ref().map_or(0, bytes_of) / BYTES_A_PLACE;
                sender.send(Some(InputRow { number, source: index, line, post })).is_ok()
                    && (0..more_places).all(|_| sender.send(None).is_ok())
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
            let mut has_post = false;
            while let Some(Row { line, post, .. }) = reader.next().transpose()? {
                has_post |= post.is_ok();
                consumed.store(before + reader.bytes_consumed(), Ordering::Relaxed);
                if !is_heard(line, post) {
                    return Ok(notices);
                }
            }
            notices.extend(reader.notices().iter().map(|notice| format!("{name}: {notice}")));
            if has_several && !has_post {
                notices.push(format!("{name}: no post could be read from it"));
            }
        }
        Ok(notices)
    }
}

fn bytes_of(post: &Post) -> usize {
    let others = [&post.id, &post.group, &post.label].into_iter().flatten();
    post.text.len() + others.map(String::len).sum::<usize>()
}

/// The next rows, in chunks that are not empty. Waits for a whole batch unless the input is live,
/// and then for one row unless an answer `is_owed`.
fn next_batch(receiver: &Receiver<Place>, is_live: bool, is_owed: bool) -> Vec<Vec<InputRow>> {
    let places = |waits: bool| {
        std::iter::from_fn(
            move || if waits { receiver.recv().ok() } else { receiver.try_recv().ok() },
        )
    };
    let chunk = |index: usize| {
        let first = places(!is_live || index == 0 && !is_owed).flatten().next()?;
        Some([first].into_iter().chain(places(!is_live).take(CHUNK - 1).flatten()).collect())
    };
    (0..chunks_a_batch()).map_while(chunk).collect()
}

/// Enough to give every thread a few.
fn chunks_a_batch() -> usize {
    (4 * rayon::current_num_threads()).max(16)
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
