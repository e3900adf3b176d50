use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

/// How far a long job has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// What is being done, in words fit for a progress bar.
    pub stage: &'static str,
    /// Steps finished in this stage.
    pub done: u64,
    /// Steps in this stage, where that is known.
    pub total: Option<u64>,
}

/// The caller's [`Monitor`] asked the job to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// A callback that hears of progress and may cancel the job. The default ignores it.
///
/// ```
/// use std::ops::ControlFlow;
/// use topicmood_core::{Cancelled, Monitor};
///
/// let monitor = Monitor::new(|progress| match progress.done {
///     ..10 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// });
/// assert_eq!(monitor.report("counting", 9, None), Ok(()));
/// assert_eq!(monitor.report("counting", 10, None), Err(Cancelled));
/// ```
#[derive(Clone, Default)]
pub struct Monitor(Option<Arc<Callback>>);

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

impl Monitor {
    /// Wraps a callback, which may be called from any thread.
    pub fn new(callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    /// Tells the callback how far the job has come.
    pub fn report(
        &self,
        stage: &'static str,
        done: u64,
        total: Option<u64>,
    ) -> Result<(), Cancelled> {
        match &self.0 {
            Some(callback) if callback(Progress { stage, done, total }).is_break() => {
                Err(Cancelled)
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Monitor").finish_non_exhaustive()
    }
}
