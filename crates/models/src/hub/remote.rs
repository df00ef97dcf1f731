//! Requests to a hub: whether it has a file, and bringing one here whole.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use reqwest::StatusCode;
use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::header::{ACCEPT_ENCODING, RANGE, RETRY_AFTER};

use super::source::{CHUNK, Pinned};
use super::{Error, Stage, Watch};

const CONNECTING: Duration = Duration::from_secs(30);
/// How long a connection may stay silent. A mirror may first have to fetch the file itself.
const PATIENCE: Duration = Duration::from_secs(300);
/// A busy hub is asked again this many times, each after twice the wait of the last.
const MOST_WAITS: u32 = 8;
const LONGEST_WAIT: Duration = Duration::from_secs(600);
/// How often a wait looks for a stop.
const POLL: Duration = Duration::from_millis(100);

pub(super) struct Remote<'a> {
    client: Client,
    watch: Watch<'a>,
}

impl<'a> Remote<'a> {
    pub fn new(endpoint: &str, watch: Watch<'a>) -> Result<Remote<'a>, Error> {
        let client = Client::builder().connect_timeout(CONNECTING).timeout(PATIENCE).build();
        Ok(Remote { client: client.map_err(|error| Error::network(endpoint, &error))?, watch })
    }

    pub fn probe(&self, url: &str) -> Result<(), Error> {
        self.send(|| self.client.head(url), url).map(drop)
    }

    /// Completes the file at `path`, reporting how much of it is there, and checks it.
    pub fn fetch(
        &self,
        url: &str,
        wanted: &Pinned,
        path: &Path,
        reached: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let opened = File::options().write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(Error::at(path))?;
        let mut furthest = file.seek(io::SeekFrom::End(0)).map_err(Error::at(path))?;
        reached(furthest.min(wanted.bytes))?;
        // A cut connection is tried again for as long as each try gets further.
        while furthest < wanted.bytes {
            let outcome = self.append(url, wanted.bytes, &mut file, path, reached);
            let length = file.stream_position().map_err(Error::at(path))?;
            match outcome {
                Err(Error::Network { .. }) if length > furthest => furthest = length,
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        if wanted.is_at(path).map_err(Error::at(path))? {
            return file.sync_all().map_err(Error::at(path));
        }
        file.set_len(0).map_err(Error::at(path))?;
        let cause = "its checksum is not the one that Proviso expects".to_owned();
        Err(Error::Damaged { url: url.to_owned(), cause })
    }

    fn append(
        &self,
        url: &str,
        size: u64,
        file: &mut File,
        path: &Path,
        reached: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut length = file.stream_position().map_err(Error::at(path))?;
        let request = || match length {
            0 => self.client.get(url),
            from => self.client.get(url).header(RANGE, format!("bytes={from}-")),
        };
        let mut response = self.send(request, url)?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            length = 0;
            file.set_len(0).and_then(|()| file.rewind()).map_err(Error::at(path))?;
        }
        let mut buffer = vec![0; CHUNK];
        while length <= size {
            let read = response.read(&mut buffer).map_err(|error| Error::network(url, &error))?;
            if read == 0 {
                break;
            }
            file.write_all(&buffer[..read]).map_err(Error::at(path))?;
            length += read as u64;
            reached(length.min(size))?;
        }
        Ok(())
    }

    /// Waits out a hub that is busy. That says nothing of whether it has the file.
    fn send(&self, request: impl Fn() -> RequestBuilder, url: &str) -> Result<Response, Error> {
        let mut waits = 0;
        loop {
            let response = request().header(ACCEPT_ENCODING, "identity").send();
            let response = response.map_err(|error| Error::network(url, &error.without_url()))?;
            match response.status().as_u16() {
                status @ (408 | 429 | 500..) => {
                    let wait = asked_wait(&response).unwrap_or(Duration::from_secs(1 << waits));
                    if waits == MOST_WAITS || wait > LONGEST_WAIT {
                        return Err(Error::Throttled { url: url.to_owned(), status });
                    }
                    self.wait(wait)?;
                    waits += 1;
                }
                status @ 400.. => return Err(Error::Refused { url: url.to_owned(), status }),
                _ => return Ok(response),
            }
        }
    }

    fn wait(&self, time: Duration) -> Result<(), Error> {
        let started = Instant::now();
        loop {
            self.watch.reached(Stage::Waiting, started.elapsed().as_secs(), time.as_secs())?;
            let Some(left) = time.checked_sub(started.elapsed()) else { return Ok(()) };
            thread::sleep(left.min(POLL));
        }
    }
}

fn asked_wait(response: &Response) -> Option<Duration> {
    let seconds = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim().parse().ok()?;
    Some(Duration::from_secs(seconds))
}
