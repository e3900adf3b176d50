/// How many threads a job runs on. The count never changes a result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Threads {
    /// The rayon pool that the caller is in: by default, one thread for each core.
    #[default]
    Ambient,
    /// A pool of this many threads, started for the job.
    Exactly(usize),
}

/// A thread pool could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ThreadsError {
    /// The count was zero or beyond [`Threads::MAX`].
    #[error("the thread count must be from 1 to {max}, not {0}", max = Threads::MAX)]
    OutOfRange(usize),
    /// The operating system refused.
    #[error("could not start the threads: {0}")]
    Refused(String),
}

impl Threads {
    /// The largest count accepted.
    pub const MAX: usize = 1024;

    /// Runs `job` so that its rayon calls use these threads.
    pub fn run<T: Send>(self, job: impl FnOnce() -> T + Send) -> Result<T, ThreadsError> {
        match self {
            // Entering the pool once spares each parallel step inside a hand-over between threads.
            Self::Ambient => Ok(rayon::scope(|_| job())),
            Self::Exactly(count @ 1..=Self::MAX) => rayon::ThreadPoolBuilder::new()
                .num_threads(count)
                .build()
                .map(|pool| pool.install(job))
                .map_err(|error| ThreadsError::Refused(error.to_string())),
            Self::Exactly(count) => Err(ThreadsError::OutOfRange(count)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_jobs_inherit_the_count() {
        let inner = || Threads::Ambient.run(rayon::current_num_threads).unwrap();
        assert_eq!(Threads::Exactly(3).run(inner).unwrap(), 3);
    }

    #[test]
    fn zero_threads_is_an_error() {
        assert!(matches!(Threads::Exactly(0).run(|| ()), Err(ThreadsError::OutOfRange(0))));
    }
}
