//! Status codes, the caller's error struct, and the guard around every export.

use std::{
    any::Any,
    fmt::Display,
    panic::{AssertUnwindSafe, catch_unwind},
};

use libc::c_char;

use super::memory::{Growable, fixed_text, write_struct};
use crate::base::{Error, ErrorKind, Subject};

/// `LSM_OK`, or one of `LSM_ERROR_*`.
pub type LsmStatus = u32;
/// The call worked.
pub const LSM_OK: LsmStatus = 0;
/// The input is malformed or contradicts itself.
pub const LSM_ERROR_INVALID: LsmStatus = 1;
/// The input is past a documented limit.
pub const LSM_ERROR_LIMIT: LsmStatus = 2;
/// The job was cancelled.
pub const LSM_ERROR_CANCELLED: LsmStatus = 3;
/// Someone else changed the data that the call would write.
pub const LSM_ERROR_CONFLICT: LsmStatus = 4;
/// A file could not be read or written.
pub const LSM_ERROR_IO: LsmStatus = 5;
/// A handle is zero, destroyed or of another kind.
pub const LSM_ERROR_HANDLE: LsmStatus = 6;
/// A buffer is too short. Its `count` is set to the capacity that it needs.
pub const LSM_ERROR_CAPACITY: LsmStatus = 7;
/// A fault in the library. Its objects remain usable.
pub const LSM_ERROR_INTERNAL: LsmStatus = 8;

/// About nothing in particular.
pub const LSM_SUBJECT_NONE: u32 = 0;
/// About `LsmSubject::curve`.
pub const LSM_SUBJECT_CURVE: u32 = 1;
/// About `LsmSubject::component`.
pub const LSM_SUBJECT_COMPONENT: u32 = 2;
/// About `LsmSubject::instance`.
pub const LSM_SUBJECT_INSTANCE: u32 = 3;

/// The part of the input that an error or a warning is about.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct LsmSubject {
    /// A curve's id.
    pub curve: i64,
    /// An instance's id.
    pub instance: u64,
    /// A landscape component's key.
    pub component: [i32; 2],
    /// Which of the above is set: one of `LSM_SUBJECT_*`.
    pub kind: u32,
}

impl From<Option<Subject>> for LsmSubject {
    fn from(subject: Option<Subject>) -> Self {
        let none = Self { kind: LSM_SUBJECT_NONE, ..Self::default() };
        match subject {
            None => none,
            Some(Subject::Curve(curve)) => Self { kind: LSM_SUBJECT_CURVE, curve, ..none },
            Some(Subject::Component(component)) => {
                Self { kind: LSM_SUBJECT_COMPONENT, component, ..none }
            }
            Some(Subject::Instance(instance)) => {
                Self { kind: LSM_SUBJECT_INSTANCE, instance, ..none }
            }
        }
    }
}

/// Why a call failed. A call that works leaves it alone.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LsmError {
    /// `sizeof(LsmError)`.
    pub struct_size: u32,
    /// The status that the call returned.
    pub status: LsmStatus,
    /// The curve or component at fault.
    pub subject: LsmSubject,
    /// The thing, the cause and the way out.
    pub message: [c_char; 1024],
}

unsafe impl Growable for LsmError {
    const FIRST_SIZE: usize = 1064;
}

/// A failure on its way to C, which tells apart more kinds than Rust callers can meet.
pub(super) struct Failure {
    status: LsmStatus,
    error: Error,
}

/// The result of the body of an export.
pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub(super) fn new(status: LsmStatus, message: impl Into<String>) -> Self {
        Self { status, error: Error::invalid(message) }
    }

    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::new(LSM_ERROR_INVALID, message)
    }

    /// Puts the name of whatever held the input before the message.
    pub(super) fn within(self, place: impl Display) -> Self {
        Self { error: self.error.within(place), ..self }
    }

    pub(super) fn in_curve(self, id: i64) -> Self {
        Self { error: self.error.about(Subject::Curve(id)), ..self }
            .within(format_args!("curve {id}"))
    }

    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no cause given");
        Self::new(LSM_ERROR_INTERNAL, format!("a fault in Levelsmith: {cause}. Please report it."))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Invalid => LSM_ERROR_INVALID,
            ErrorKind::Limit => LSM_ERROR_LIMIT,
            ErrorKind::Cancelled => LSM_ERROR_CANCELLED,
            ErrorKind::Conflict => LSM_ERROR_CONFLICT,
            ErrorKind::Io => LSM_ERROR_IO,
        };
        Self { status, error }
    }
}

/// Runs the body of an export, and turns its failure or panic into a status.
pub(super) unsafe fn guard(error: *mut LsmError, body: impl FnOnce() -> Outcome) -> LsmStatus {
    let mut body = Some(body);
    unsafe { run_guarded(error, &mut || body.take().map_or(Ok(()), |body| body())) }
}

/// Not generic, so that it is compiled once and not for each export.
#[inline(never)]
unsafe fn run_guarded(error: *mut LsmError, body: &mut dyn FnMut() -> Outcome) -> LsmStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return LSM_OK,
        Ok(Err(failure)) => failure,
        Err(payload) => Failure::from_panic(&*payload),
    };
    let report = LsmError {
        struct_size: 0,
        status: failure.status,
        subject: failure.error.subject().into(),
        message: fixed_text(&failure.error.to_string()),
    };
    // A null or undersized error struct still leaves the caller the status.
    _ = unsafe { write_struct(error, "error", report) };
    failure.status
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        let mut error: LsmError = unsafe { std::mem::zeroed() };
        error.struct_size = size_of::<LsmError>() as u32;
        let status = unsafe { guard(&raw mut error, || panic!("on purpose")) };
        assert_eq!((status, error.status), (LSM_ERROR_INTERNAL, LSM_ERROR_INTERNAL));
        let message = unsafe { CStr::from_ptr(error.message.as_ptr()) };
        assert!(message.to_str().unwrap().contains("on purpose"));
    }
}
