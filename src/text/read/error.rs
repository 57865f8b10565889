//! What went wrong, and where.

/// Why a record could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.0)]
pub struct ReadError(Box<(String, Option<u64>)>);

impl ReadError {
    pub(super) fn new(cause: String, line: Option<u64>) -> Self {
        Self(Box::new((cause, line)))
    }

    /// Whether the fault lies with the input as a whole, and not with one record: a failed read,
    /// binary data, a limit, or no puzzle at all. Nothing more is read after it.
    pub fn is_fatal(&self) -> bool {
        self.line().is_none()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.1
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.line().map(|_| 1)
    }

    /// `file:line:column: cause`, for people.
    pub fn report(&self, file_name: &str) -> String {
        match self.line() {
            Some(line) => format!("{file_name}:{line}:1: {self}"),
            None => format!("{file_name}: {self}"),
        }
    }
}
