//! Parsing in a child process, so that a crash, a hang or a memory bomb ends only that process.
//!
//! The parent writes a [`Job`] and the file to the child's standard input and holds it open.
//! Closing it, or dying, tells the child to stop. Nothing passes through the disk or the arguments.

mod serve;
mod supervise;

use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::serve::serve_if_child;
pub(crate) use self::supervise::read;
use crate::{Progress, ReadFault};

const ARGUMENT: &str = "--reader-process";
const POLL: Duration = Duration::from_millis(25);
/// Long enough for a child that was told to stop to end its Tesseract processes.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Serialize, Deserialize)]
pub(crate) enum Wanted {
    Document,
    Revisions,
    Origins,
    Enclosures,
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
