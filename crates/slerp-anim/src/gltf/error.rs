use std::prelude::rust_2024::*;
use std::{fmt, format, io};

/// Why a file could not be read. Its message says where in the file, and what is wrong there.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file or a buffer is missing, unreadable, or not a regular file in the right folder.
    Io,
    /// It is not glTF 2.
    Version,
    /// It breaks glTF's rules.
    Damaged,
    /// It is past one of the [limits](super#limits).
    TooLarge,
}

impl Error {
    /// The broad cause.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(super) fn damaged(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Damaged, message)
    }
}

/// Does `work`, and puts `place` in front of any error's message.
pub(super) fn at<T>(
    place: fmt::Arguments<'_>,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    work().map_err(|Error { kind, message }| Error { kind, message: format!("{place}: {message}") })
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let is_large = error.kind() == io::ErrorKind::FileTooLarge;
        Self::new(if is_large { ErrorKind::TooLarge } else { ErrorKind::Io }, error)
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::damaged(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
