//! What differs between Unix and Windows. Each has a module with the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::{
    fs::{self, File, OpenOptions},
    hint, io,
    path::Path,
};

pub use native::*;

use crate::interrupt;

/// Opens `path`. That waits, for a named pipe, until its other end is opened or a signal comes.
pub fn open(path: &Path, options: &OpenOptions) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        let (path, options) = (path.to_owned(), options.clone());
        interrupt::unless_stopped(move || options.open(path))
    } else {
        options.open(path)
    }
}

/// Has each batch use the memory of the last. glibc hands large blocks back to the system, to be
/// faulted in again, until it has seen a larger one freed: see `M_MMAP_THRESHOLD` in mallopt(3).
pub fn keep_freed_memory() {
    let mut block = Vec::<u8>::new();
    block.try_reserve(4 << 20).ok();
    hint::black_box(block);
}
