//! Errors, which stop a call, and warnings, which come with its result.

use std::fmt;

use glam::DVec3;

/// The result of any call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. The message names the thing, the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    subject: Option<Subject>,
}

/// What a program can do about an [`Error`] without reading its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or contradicts itself.
    Invalid,
    /// The input is past a documented limit.
    Limit,
    /// The job was cancelled.
    Cancelled,
    /// Someone else changed the data that the call would write.
    Conflict,
    /// A file could not be read or written.
    Io,
}

/// The part of the input that an [`Error`] or a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A curve, by id.
    Curve(i64),
    /// A landscape component, by key.
    Component([i32; 2]),
    /// An instance, by the bits of its id.
    Instance(u64),
}

impl Error {
    /// An error of any kind.
    #[cold]
    #[inline(never)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), subject: None }
    }

    /// An error of kind [`ErrorKind::Invalid`].
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Puts the name of a file, or of whatever else held the input, before the message.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        self.prefixed(&place)
    }

    #[cold]
    #[inline(never)]
    fn prefixed(self, place: &dyn fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The curve or component at fault, if there is one.
    pub fn subject(&self) -> Option<Subject> {
        self.subject
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Something that the artist should know about a result that is still usable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// A stable name in snake case, for scripts to match on.
    pub code: &'static str,
    /// The thing, the cause and the way out.
    pub message: String,
    /// Where to look.
    pub position: Option<DVec3>,
    /// What to select.
    pub subject: Option<Subject>,
}

impl Warning {
    pub(crate) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), position: None, subject: None }
    }

    pub(crate) fn at(self, position: DVec3) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match self.position {
            Some(at) => write!(f, " (at {:.0}, {:.0}, {:.0})", at.x, at.y, at.z),
            None => Ok(()),
        }
    }
}
