//! What a run tells its listener while it works.

/// One step of progress.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// A new step of the work has begun, and its cases are counted from 0.
    Step(&'a str),
    /// This many more cases are to be judged.
    Planned { cases: usize },
    /// Work on a submission has begun.
    Started { submission: &'a str },
    /// This many more cases have their verdict.
    Judged { cases: usize },
    /// Something that the user should know now, not when the run ends.
    Warning(&'a str),
}

/// Hears events, from any thread.
pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);
