//! The parent's side: starts a reader, hands it a file, and ends it if it goes wrong.
//!
//! A new reader spends longer compiling its patterns than a short file takes to read. So one that
//! has read such a file without fault waits a moment for the next.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::{ARGUMENT, GRACE, Job, POLL, Report, Wanted, receive, send, send_bytes};
use crate::{ReadFault, Reading, limits};

/// A waiting reader's memory still holds what it read, so it does not wait long.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// A reader that took longer may have grown, and a new one would cost little beside the work.
const QUICK: Duration = Duration::from_secs(2);

static WAITING: Mutex<Vec<Waiting>> = Mutex::new(Vec::new());
static JOINED: Condvar = Condvar::new();

struct Waiting {
    reader: Reader,
    input: ChildStdin,
    since: Instant,
}

/// Dropping it ends the process.
struct Reader {
    binary: PathBuf,
    process: Child,
    reports: Receiver<Report>,
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn waiting() -> MutexGuard<'static, Vec<Waiting>> {
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reader {
    fn start(binary: &Path) -> io::Result<(Reader, ChildStdin)> {
        let mut command = Command::new(binary);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn()?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (input, mut output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, reports) = mpsc::channel();
        thread::spawn(
            move || while receive(&mut output).is_ok_and(|it| sender.send(it).is_ok()) {},
        );
        Ok((Reader { binary: binary.into(), process, reports }, input))
    }

    fn take_waiting(binary: &Path) -> Option<(Reader, ChildStdin)> {
        let mut waiting = waiting();
        let at = waiting.iter().rposition(|it| it.reader.binary == binary)?;
        let Waiting { mut reader, input, .. } = waiting.remove(at);
        matches!(reader.process.try_wait(), Ok(None)).then_some((reader, input))
    }

    fn wait_for_more(self, input: ChildStdin) {
        static TIMER: Once = Once::new();
        waiting().push(Waiting { reader: self, input, since: Instant::now() });
        TIMER.call_once(|| drop(thread::spawn(end_those_kept_waiting)));
        JOINED.notify_one();
    }
}

fn end_those_kept_waiting() {
    loop {
        drop(JOINED.wait_while(waiting(), |all| all.is_empty()));
        thread::sleep(LONGEST_WAIT / 4);
        waiting().retain(|it| it.since.elapsed() < LONGEST_WAIT);
    }
}

pub(crate) fn read<T: DeserializeOwned>(
    binary: &Path,
    wanted: Wanted,
    extension: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Result<T, ReadFault> {
    let started = Instant::now();
    let reader = Reader::take_waiting(binary).map_or_else(|| Reader::start(binary), Ok);
    let (reader, input) = reader.map_err(|error| ReadFault::NoReader(error.to_string()))?;
    let job =
        Job { wanted, extension: extension.into(), password: reading.password.map(String::from) };

    thread::scope(|scope| {
        let sending = scope.spawn(move || {
            // A child that does not take its input shows as a crash below.
            let _ = send(&input, &job).and_then(|()| send_bytes(&input, bytes));
            input
        });
        let outcome = supervise(&reader.reports, reading, limits::silence(bytes.len() as u64));
        match &outcome {
            Ok(_) if started.elapsed() < QUICK && reading.password.is_none() => {
                if let Ok(input) = sending.join() {
                    reader.wait_for_more(input);
                }
            }
            Err(ReadFault::Cancelled) if sending.is_finished() => {
                drop(sending.join());
                let _ = supervise(&reader.reports, &Reading::new(reading.isolation), GRACE);
                drop(reader);
            }
            // Ending it also frees the thread that may still be writing to it.
            _ => drop(reader),
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Isolation;

    #[test]
    fn a_silent_reader_times_out_and_a_vanished_one_has_crashed() {
        let reading = Reading::new(&Isolation::InProcess);
        let (sender, reports) = mpsc::channel();
        assert_eq!(supervise(&reports, &reading, POLL), Err(ReadFault::TimedOut));
        drop(sender);
        assert_eq!(supervise(&reports, &reading, GRACE), Err(ReadFault::Crashed));
    }
}
