//! One file on a hub: what the hub says of it, and bringing it here whole.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::Duration;

use aws_lc_rs::digest::{self, SHA1_FOR_LEGACY_USE_ONLY, SHA256};
use reqwest::StatusCode;
use reqwest::blocking::{Client, RequestBuilder, Response};
use reqwest::header::{ACCEPT_ENCODING, RANGE};
use reqwest::redirect::Policy;

use super::Error;

const CONNECTING: Duration = Duration::from_secs(30);
/// How long a connection may stay silent. A mirror may first have to fetch the file itself.
const PATIENCE: Duration = Duration::from_secs(300);
const MOST_REDIRECTS: usize = 10;
const CHUNK: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct RemoteFile {
    pub name: &'static str,
    pub url: String,
    pub commit: String,
    pub size: u64,
    /// SHA-256 for a large file, and Git's SHA-1 for a small one.
    checksum: Option<String>,
}

pub(super) fn client(redirects: Policy) -> reqwest::Result<Client> {
    Client::builder().redirect(redirects).connect_timeout(CONNECTING).timeout(PATIENCE).build()
}

impl RemoteFile {
    /// `client` must not follow redirects: a hub describes a large file in the one that leads to
    /// its store, and a mirror may put its own before that.
    pub fn describe(client: &Client, url: String, name: &'static str) -> Result<RemoteFile, Error> {
        let (mut next, mut commit, mut checksum, mut size) = (url.clone(), None, None, None);
        for _ in 0..MOST_REDIRECTS {
            let response = send(client.head(&next), &url)?;
            let header = |name| response.headers().get(name)?.to_str().ok();
            let onward = header("location").and_then(|to| response.url().join(to).ok());
            let onward = onward.filter(|_| response.status().is_redirection());
            let own = |name| header(name).filter(|_| onward.is_none());
            commit = commit.or(header("x-repo-commit").and_then(hash));
            checksum = checksum.or(header("x-linked-etag").or(own("etag")).and_then(hash));
            let stated = header("x-linked-size").or(own("content-length"));
            size = size.or(stated.and_then(|size| size.parse().ok()));
            match onward {
                Some(to) if commit.is_none() || size.is_none() => next = to.into(),
                _ => break,
            }
        }
        match commit.zip(size) {
            Some((commit, size)) => Ok(RemoteFile { name, url, commit, size, checksum }),
            None => Err(Error::Damaged { url, cause: "the server is not a model hub".to_owned() }),
        }
    }

    /// Completes the file at `path`, reporting how much of it is there, and checks it.
    pub fn fetch(
        &self,
        client: &Client,
        path: &Path,
        reached: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = opened.map_err(Error::at(path))?;
        let mut furthest = file.seek(io::SeekFrom::End(0)).map_err(Error::at(path))?;
        reached(furthest.min(self.size))?;
        // A cut connection is tried again for as long as each try gets further.
        while furthest < self.size {
            let outcome = self.append(client, &mut file, path, reached);
            let length = file.stream_position().map_err(Error::at(path))?;
            match outcome {
                Err(Error::Network { .. }) if length > furthest => furthest = length,
                Err(error) => return Err(error),
                Ok(()) => break,
            }
        }
        if self.is_whole(&mut file).map_err(Error::at(path))? {
            return file.sync_all().map_err(Error::at(path));
        }
        file.set_len(0).map_err(Error::at(path))?;
        let cause = "its size or checksum is not the one announced".to_owned();
        Err(Error::Damaged { url: self.url.clone(), cause })
    }

    fn append(
        &self,
        client: &Client,
        file: &mut File,
        path: &Path,
        reached: &dyn Fn(u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut length = file.stream_position().map_err(Error::at(path))?;
        let mut request = client.get(&self.url);
        if length > 0 {
            request = request.header(RANGE, format!("bytes={length}-"));
        }
        let mut response = send(request, &self.url)?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            length = 0;
            file.set_len(0).and_then(|()| file.rewind()).map_err(Error::at(path))?;
        }
        let mut buffer = vec![0; CHUNK];
        while length <= self.size {
            let read = response.read(&mut buffer).map_err(|e| Error::network(&self.url, &e))?;
            if read == 0 {
                break;
            }
            file.write_all(&buffer[..read]).map_err(Error::at(path))?;
            length += read as u64;
            reached(length.min(self.size))?;
        }
        Ok(())
    }

    fn is_whole(&self, file: &mut File) -> io::Result<bool> {
        let has_size = file.metadata()?.len() == self.size;
        let Some(wanted) = self.checksum.as_ref().filter(|_| has_size) else {
            return Ok(has_size);
        };
        let mut sum = digest::Context::new(&SHA256);
        if wanted.len() == 40 {
            sum = digest::Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
            sum.update(format!("blob {}\0", self.size).as_bytes());
        }
        file.rewind()?;
        let mut buffer = vec![0; CHUNK];
        while let read @ 1.. = file.read(&mut buffer)? {
            sum.update(&buffer[..read]);
        }
        let found: String = sum.finish().as_ref().iter().map(|b| format!("{b:02x}")).collect();
        Ok(found.eq_ignore_ascii_case(wanted))
    }
}

fn send(request: RequestBuilder, url: &str) -> Result<Response, Error> {
    let response = request.header(ACCEPT_ENCODING, "identity").send();
    let response = response.map_err(|error| Error::network(url, &error.without_url()))?;
    match response.status().as_u16() {
        status @ 400.. => Err(Error::Refused { url: url.to_owned(), status }),
        _ => Ok(response),
    }
}

/// A SHA-1 or SHA-256 in a header. A commit becomes a folder's name, so nothing else will do.
fn hash(header: &str) -> Option<String> {
    let digits = header.trim_start_matches("W/").trim_matches('"');
    let is_hash = matches!(digits.len(), 40 | 64) && digits.bytes().all(|b| b.is_ascii_hexdigit());
    is_hash.then(|| digits.to_owned())
}
