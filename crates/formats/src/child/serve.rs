//! The child's side: reads each file that it is sent, under a limit on its memory.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc;
use std::{env, io, process, thread};

use serde::Serialize;

use super::{ARGUMENT, GRACE, Job, POLL, Report, Wanted, receive, receive_bytes, send};
use crate::{Isolation, Limit, ReadFault, Reading, limits};

/// What Linux gives a main thread. Windows gives an eighth, which a deeply nested file would use up.
const STACK: usize = 8 << 20;

static STOP: AtomicBool = AtomicBool::new(false);
/// In bytes, for the file in hand.
static MOST_MEMORY: AtomicU64 = AtomicU64::new(u64::MAX);

/// The first line of `main`. If this process was started as a reader, it reads files and exits.
pub fn serve_if_child() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        let served = thread::Builder::new().stack_size(STACK).spawn(serve).map(|it| it.join());
        process::exit(i32::from(!matches!(served, Ok(Ok(Ok(()))))));
    }
}

fn serve() -> io::Result<()> {
    // A core dump would put the document's text on the disk.
    #[cfg(unix)]
    let _ = rlimit::setrlimit(rlimit::Resource::CORE, 0, 0);
    // Panics are expected and contained, and nobody reads their messages.
    std::panic::set_hook(Box::new(|_| {}));

    let threads = thread::available_parallelism().map_or(1, usize::from).min(limits::THREADS);
    let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();

    thread::spawn(watch_memory);
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        while receive_job().is_ok_and(|job| sender.send(job).is_ok()) {}
        drop(sender);
        STOP.store(true, Ordering::Relaxed);
        thread::sleep(GRACE);
        process::exit(1);
    });
    jobs.into_iter().try_for_each(|(job, bytes)| report(Report::Done(work(&job, &bytes))))
}

fn receive_job() -> io::Result<(Job, Vec<u8>)> {
    Ok((receive(&mut io::stdin())?, receive_bytes(&mut io::stdin())?))
}

fn work(Job { wanted, extension, password }: &Job, bytes: &[u8]) -> Result<Vec<u8>, ReadFault> {
    MOST_MEMORY.store(limits::memory(bytes.len() as u64), Ordering::Relaxed);
    let reading = &Reading {
        isolation: &Isolation::InProcess,
        password: password.as_deref(),
        // Readers ask between pages and steps, so each asking also shows that work is moving.
        cancelled: &|| report(Report::Working).is_err() || STOP.load(Ordering::Relaxed),
        progress: &|progress| drop(report(Report::Progress(progress))),
    };
    match wanted {
        Wanted::Document => crate::parse(extension, bytes, reading).and_then(encode),
        Wanted::Revisions => crate::parse_revisions(extension, bytes, reading).and_then(encode),
        Wanted::Origins => crate::parse_origins(extension, bytes, reading).and_then(encode),
        Wanted::Enclosures => crate::parse_enclosures(extension, bytes, reading).and_then(encode),
    }
}

fn encode(read: impl Serialize) -> Result<Vec<u8>, ReadFault> {
    postcard::to_stdvec(&read).map_err(|_| ReadFault::Crashed)
}

/// Polled, since only Linux enforces a resource limit on memory.
fn watch_memory() {
    let limit = || MOST_MEMORY.load(Ordering::Relaxed);
    while memory_stats::memory_stats().is_none_or(|used| used.physical_mem as u64 <= limit()) {
        thread::sleep(POLL);
    }
    let _ = report(Report::Done(Err(ReadFault::TooLarge(Limit::Memory))));
    process::exit(1);
}

fn report(report: Report) -> io::Result<()> {
    send(io::stdout().lock(), &report)
}
