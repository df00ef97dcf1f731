//! The model's process, as its parent sees it.

use std::io::{self, BufReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use tokio::sync::OwnedMutexGuard;
use tokio::sync::mpsc::{self, UnboundedReceiver};

use super::protocol::{self, Report};
use super::{Error, Prompt, Reply, lock};
use crate::ggml;

/// Dropping it ends the process, without waiting for the system to take its memory back.
#[derive(Debug)]
pub(super) struct Process {
    model: PathBuf,
    child: Arc<Mutex<Child>>,
    prompts: PipeWriter,
    reports: UnboundedReceiver<Report>,
}

impl Process {
    /// `room` is given up once the process and its memory are gone.
    pub fn start(
        program: &Path,
        model: &Path,
        room: OwnedMutexGuard<()>,
    ) -> Result<Process, Error> {
        if !ggml::runs_here() {
            return Err(Error::Processor);
        }
        let (input, prompts) = io::pipe().map_err(Error::crashed)?;
        let (reported, output) = io::pipe().map_err(Error::crashed)?;
        let mut command = Command::new(program);
        // Ctrl-C must reach only the parent, or a stop would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // There, a child with a hidden console of its own gets no Ctrl-C.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
        let child = command
            .arg(protocol::ARGUMENT)
            .arg(model)
            // On a crash, ggml would otherwise start a debugger.
            .env("GGML_NO_BACKTRACE", "1")
            // On a busy computer, a thread that spins for long holds up the one that it waits for.
            .env("GOMP_SPINCOUNT", "10000")
            .stdin(input)
            .stdout(output)
            .stderr(Stdio::null())
            .spawn()
            .map_err(Error::crashed)?;
        let (sender, reports) = mpsc::unbounded_channel();
        let child = Arc::new(Mutex::new(child));
        let watched = child.clone();
        thread::spawn(move || {
            for report in protocol::receive(BufReader::new(reported)) {
                let _ = sender.send(report);
            }
            let cause = lock(&watched).wait().map_or_else(Error::crashed, ended);
            drop(room);
            let _ = sender.send(Report::Done(Err(cause)));
        });
        Ok(Process { model: model.to_owned(), child, prompts, reports })
    }

    pub fn id(&self) -> u32 {
        lock(&self.child).id()
    }

    pub fn if_running(self, model: &Path) -> Option<Process> {
        let is_running = matches!(lock(&self.child).try_wait(), Ok(None));
        (is_running && self.model == model).then_some(self)
    }

    pub async fn reply(
        &mut self,
        prompt: &Prompt,
        on: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Reply, Error> {
        // A child that does not take the prompt has ended, and its last report or status says why.
        let _ = protocol::send(&self.prompts, prompt);
        while let Some(report) = self.reports.recv().await {
            match report {
                Report::Text(text) => on(&text),
                Report::Done(outcome) => return outcome,
            }
        }
        Err(Error::crashed("no report"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = lock(&self.child).kill();
    }
}

fn ended(status: ExitStatus) -> Error {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(9) {
        return Error::Killed;
    }
    Error::crashed(status)
}
