//! Parsing in a child process, so that a crash, a hang or a memory bomb ends only that process.
//!
//! The parent writes a [`Job`] and the file to the child's standard input and holds it open.
//! Closing it, or dying, tells the child to stop. Nothing passes through the disk or the arguments.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Isolation, Limit, Progress, ReadFault, Reading, limits};

const ARGUMENT: &str = "--reader-process";
const POLL: Duration = Duration::from_millis(25);
/// Long enough for a child that was told to stop to end its Tesseract processes.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Serialize, Deserialize)]
pub(super) enum Wanted {
    Document,
    Revisions,
    Origins,
}

#[derive(Serialize, Deserialize)]
struct Job {
    wanted: Wanted,
    extension: String,
    password: Option<String>,
}

#[derive(Serialize, Deserialize)]
enum Report {
    Working,
    Progress(Progress),
    /// What was wanted, encoded.
    Done(Result<Vec<u8>, ReadFault>),
}

pub(super) fn read<T: DeserializeOwned>(
    binary: &Path,
    wanted: Wanted,
    extension: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Result<T, ReadFault> {
    let no_reader = |error: io::Error| ReadFault::NoReader(error.to_string());
    let (child_input, input) = io::pipe().map_err(no_reader)?;
    let (mut output, child_output) = io::pipe().map_err(no_reader)?;
    let mut child = Command::new(binary)
        .arg(ARGUMENT)
        .stdin(child_input)
        .stdout(child_output)
        .stderr(Stdio::null())
        .spawn()
        .map_err(no_reader)?;
    let job =
        Job { wanted, extension: extension.into(), password: reading.password.map(String::from) };

    thread::scope(|scope| {
        let (hold_open, released) = mpsc::channel::<()>();
        scope.spawn(move || {
            // A child that does not take its input shows as a crash below.
            let _ = send(&input, &job).and_then(|()| send_bytes(&input, bytes));
            let _ = released.recv();
        });
        let (sender, reports) = mpsc::channel();
        scope.spawn(move || while receive(&mut output).is_ok_and(|it| sender.send(it).is_ok()) {});

        let outcome = supervise(&reports, reading, limits::silence(bytes.len() as u64));
        drop(hold_open);
        if outcome == Err(ReadFault::Cancelled) {
            let _ = supervise(&reports, &Reading::new(reading.isolation), GRACE);
        }
        let _ = child.kill();
        let _ = child.wait();
        postcard::from_bytes(&outcome?).map_err(|_| ReadFault::Crashed)
    })
}

fn supervise(
    reports: &Receiver<Report>,
    reading: &Reading,
    silence: Duration,
) -> Result<Vec<u8>, ReadFault> {
    let mut heard = Instant::now();
    while heard.elapsed() < silence {
        reading.carry_on()?;
        match reports.recv_timeout(POLL) {
            Ok(Report::Done(outcome)) => return outcome,
            Ok(Report::Progress(progress)) => (reading.progress)(progress),
            Ok(Report::Working) => heard = Instant::now(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(ReadFault::Crashed),
        }
    }
    Err(ReadFault::TimedOut)
}

/// The first line of `main`. If this process was started as a reader, reads the file and exits.
pub fn serve_if_child() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        process::exit(serve().map_or(1, |()| 0));
    }
}

fn serve() -> io::Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);

    // A core dump would put the document's text on the disk.
    #[cfg(unix)]
    let _ = rlimit::setrlimit(rlimit::Resource::CORE, 0, 0);
    // Panics are expected and contained, and nobody reads their messages.
    std::panic::set_hook(Box::new(|_| {}));

    let threads = thread::available_parallelism().map_or(1, usize::from).min(limits::THREADS);
    let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();

    let job: Job = receive(&mut io::stdin())?;
    let bytes = receive_bytes(&mut io::stdin())?;
    let memory = limits::memory(bytes.len() as u64);
    thread::spawn(move || watch_memory(memory));
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        STOP.store(true, Ordering::Relaxed);
        thread::sleep(GRACE);
        process::exit(1);
    });

    let reading = Reading {
        isolation: &Isolation::InProcess,
        password: job.password.as_deref(),
        // Readers ask between pages and steps, so each asking also shows that work is moving.
        cancelled: &|| report(Report::Working).is_err() || STOP.load(Ordering::Relaxed),
        progress: &|progress| drop(report(Report::Progress(progress))),
    };
    report(Report::Done(match job.wanted {
        Wanted::Document => super::parse(&job.extension, &bytes, &reading).and_then(encode),
        Wanted::Revisions => {
            super::parse_revisions(&job.extension, &bytes, &reading).and_then(encode)
        }
        Wanted::Origins => super::parse_origins(&job.extension, &bytes, &reading).and_then(encode),
    }))
}

fn encode(read: impl Serialize) -> Result<Vec<u8>, ReadFault> {
    postcard::to_stdvec(&read).map_err(|_| ReadFault::Crashed)
}

/// Polled, since only Linux enforces a resource limit on memory.
fn watch_memory(limit: u64) {
    while memory_stats::memory_stats().is_none_or(|used| used.physical_mem as u64 <= limit) {
        thread::sleep(POLL);
    }
    let _ = report(Report::Done(Err(ReadFault::TooLarge(Limit::Memory))));
    process::exit(1);
}

fn report(report: Report) -> io::Result<()> {
    send(io::stdout().lock(), &report)
}

fn send(pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    send_bytes(pipe, &postcard::to_stdvec(message).map_err(io::Error::other)?)
}

fn send_bytes(mut pipe: impl Write, bytes: &[u8]) -> io::Result<()> {
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(bytes)?;
    pipe.flush()
}

fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    postcard::from_bytes(&receive_bytes(pipe)?).map_err(io::Error::other)
}

fn receive_bytes(pipe: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_reader_times_out_and_a_vanished_one_has_crashed() {
        let reading = Reading::new(&Isolation::InProcess);
        let (sender, reports) = mpsc::channel();
        assert_eq!(supervise(&reports, &reading, POLL), Err(ReadFault::TimedOut));
        drop(sender);
        assert_eq!(supervise(&reports, &reading, GRACE), Err(ReadFault::Crashed));
    }
}
