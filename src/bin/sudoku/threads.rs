//! Starts rayon's global pool.

use std::{
    env, io,
    sync::{Once, mpsc},
    thread,
};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::console;

/// Starts `wanted` threads, or by default one for each core. If the system refuses any, all the work
/// is done on this one. Only the first call counts.
pub fn start(wanted: Option<usize>) {
    static POOL: Once = Once::new();
    POOL.call_once(|| build_pool(wanted));
}

fn build_pool(wanted: Option<usize>) {
    let count = wanted
        .or_else(|| env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&count| count > 0))
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    // The pool can be built only once, so its threads must be in hand before that is tried.
    let spare: io::Result<Vec<_>> =
        (0..if count > 1 { count } else { 0 }).map(|_| idle()).collect();
    let spare = spare.unwrap_or_else(|error| {
        console::warning(format_args!("working on one thread, as {count} cannot start: {error}"));
        Vec::new()
    });
    let pool = ThreadPoolBuilder::new().num_threads(spare.len().max(1));
    let pool = if spare.is_empty() { pool.use_current_thread() } else { pool };
    let hand_over = |worker: ThreadBuilder| {
        spare[worker.index()].send(worker).map_err(|_| io::ErrorKind::BrokenPipe.into())
    };
    // This fails only if rayon has been used already, and has then started its default pool.
    pool.spawn_handler(hand_over).build_global().ok();
}

/// A thread that waits to be made one of a pool's.
fn idle() -> io::Result<mpsc::SyncSender<ThreadBuilder>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || receiver.recv().map(ThreadBuilder::run).is_ok())?;
    Ok(sender)
}
