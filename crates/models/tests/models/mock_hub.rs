//! A hub on loopback, behind a mirror that redirects to it, with faults to order.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use aws_lc_rs::digest::{SHA256, digest};
use proviso_models::hub::{Hub, Pinned, Source};
use tempfile::TempDir;

#[derive(Default)]
pub struct State {
    /// By `repository/name`. Anything else is forbidden.
    pub files: HashMap<String, Vec<u8>>,
    /// The one revision that is served, if not all are.
    pub only_revision: Option<&'static str>,
    /// The statuses of the next requests, last first.
    pub busy: Vec<u16>,
    pub ignores_ranges: bool,
    /// Each connection is cut after this many bytes.
    pub cut_after: Option<usize>,
    pub flips_a_bit: bool,
    pub bytes_sent: usize,
}

pub struct MockHub {
    pub hub: Hub,
    state: Arc<Mutex<State>>,
    _cache: TempDir,
}

impl MockHub {
    pub fn new(repository: &str, files: Vec<(&str, Vec<u8>)>) -> MockHub {
        let files = files.into_iter().map(|(name, bytes)| (format!("{repository}/{name}"), bytes));
        let state = Arc::new(Mutex::new(State { files: files.collect(), ..State::default() }));
        let (listener, served) = (TcpListener::bind("127.0.0.1:0").unwrap(), state.clone());
        let endpoint = format!("http://{}/mirror/", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let reply = served.lock().unwrap().reply(&stream);
                let _ = stream.write_all(&reply);
            }
        });
        let cache = tempfile::tempdir().unwrap();
        MockHub { hub: Hub { cache: cache.path().to_owned(), endpoint }, state, _cache: cache }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// `source`, with the files that this hub now has in its repository pinned in place of its own.
    pub fn pinned(&self, source: Source) -> Source {
        let state = self.state();
        let files = state.files.iter().filter_map(|(key, bytes)| {
            let name = key.strip_prefix(source.repository)?.strip_prefix('/')?;
            let sum = digest(&SHA256, bytes);
            let sha256: String = sum.as_ref().iter().map(|b| format!("{b:02x}")).collect();
            let bytes = bytes.len() as u64;
            Some(Pinned { name: name.to_owned().leak(), bytes, sha256: sha256.leak() })
        });
        Source { files: files.collect::<Vec<_>>().leak(), ..source }
    }

    /// The names of the cache's files that hold anything.
    pub fn stored(&self) -> Vec<String> {
        let (mut names, mut folders) = (Vec::new(), vec![self.hub.cache.clone()]);
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().unwrap().map(Result::unwrap) {
                if entry.path().is_dir() {
                    folders.push(entry.path());
                } else if entry.metadata().unwrap().len() > 0 {
                    names.push(entry.file_name().into_string().unwrap());
                }
            }
        }
        names.sort();
        names
    }
}

impl State {
    fn reply(&mut self, stream: &TcpStream) -> Vec<u8> {
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let path = request[0].split(' ').nth(1).unwrap();
        if let Some(path) = path.strip_prefix("/mirror") {
            return head(308, &format!("location: {path}"), 0);
        }
        if let Some(status) = self.busy.pop() {
            return head(status, "retry-after: 0", 0);
        }
        if let Some(key) = path.strip_prefix("/store/") {
            let range = request.iter().find_map(|line| line.strip_prefix("range: bytes="));
            let from = range.filter(|_| !self.ignores_ranges).map(|r| r.trim_end_matches('-'));
            let mut body = self.files[key][from.map_or(0, |it| it.parse().unwrap())..].to_vec();
            let head = head(if from.is_some() { 206 } else { 200 }, "server: store", body.len());
            if request[0].starts_with("HEAD") {
                return head;
            }
            *body.last_mut().unwrap() ^= u8::from(self.flips_a_bit);
            body.truncate(self.cut_after.unwrap_or(usize::MAX));
            self.bytes_sent += body.len();
            return [head, body].concat();
        }
        let (repository, rest) = path[1..].split_once("/resolve/").unwrap();
        let (revision, name) = rest.split_once('/').unwrap();
        let key = format!("{repository}/{name}");
        if !self.files.contains_key(&key) || self.only_revision.is_some_and(|it| it != revision) {
            return head(403, "server: hub", 0);
        }
        head(302, &format!("location: /store/{key}"), 0)
    }
}

fn head(status: u16, headers: &str, length: usize) -> Vec<u8> {
    format!(
        "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n\r\n"
    )
    .into()
}
