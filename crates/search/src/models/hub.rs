//! The Hugging Face cache, in the layout its own clients use, and downloads into it.

use std::error::Error;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, iter};

use proviso_models::bert::FILES;
use reqwest::blocking::{Client, Response};
use reqwest::redirect::Policy;

use super::ModelError;

/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) struct Hub {
    pub cache: PathBuf,
    pub endpoint: String,
}

struct RemoteFile<'a> {
    repository: &'a str,
    name: &'static str,
    url: String,
    commit: String,
    size: u64,
}

pub(super) fn default_cache() -> PathBuf {
    let folder = |name| variable(name).map(PathBuf::from);
    let caches = || {
        folder("XDG_CACHE_HOME")
            .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
    };
    folder("HF_HUB_CACHE").unwrap_or_else(|| {
        folder("HF_HOME").unwrap_or_else(|| caches().join("huggingface")).join("hub")
    })
}

pub(super) fn default_endpoint() -> String {
    variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned())
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl Hub {
    /// The snapshot of the repository's main branch, if it holds every file.
    pub fn folder(&self, repository: &str) -> Option<PathBuf> {
        let root = self.root(repository);
        let commit = fs::read_to_string(root.join("refs/main")).ok()?;
        let folder = root.join("snapshots").join(commit.trim());
        FILES.iter().all(|file| folder.join(file).is_file()).then_some(folder)
    }

    pub fn download(
        &self,
        repositories: &[String],
        progress: &dyn Fn(u64, u64),
    ) -> Result<(), ModelError> {
        let client = |redirects| {
            let builder = Client::builder()
                .redirect(redirects)
                .connect_timeout(PATIENCE / 10)
                .timeout(PATIENCE);
            builder.build().map_err(|error| failed(&self.endpoint, &error))
        };
        // The hub describes a file in its first answer, which for a large one is a redirect.
        let (asking, fetching) = (client(Policy::none())?, client(Policy::default())?);
        let wanted =
            repositories.iter().flat_map(|repository| FILES.map(|name| (repository, name)));
        let files = wanted
            .map(|(repository, name)| self.describe(&asking, repository, name))
            .collect::<Result<Vec<_>, _>>()?;

        let total: u64 = files.iter().map(|file| file.size).sum();
        let mut done = 0;
        for file in files {
            let response = fetching.get(&file.url).send().and_then(Response::error_for_status);
            let response = response.map_err(|error| failed(&file.url, &error.without_url()))?;
            let root = self.root(file.repository);
            let path = root.join("snapshots").join(&file.commit).join(file.name);
            save(response, &file.url, &path, &mut |bytes| {
                done += bytes;
                progress(done, total.max(done));
            })?;
            save(file.commit.as_bytes(), &file.url, &root.join("refs/main"), &mut |_| ())?;
        }
        Ok(())
    }

    fn describe<'a>(
        &self,
        client: &Client,
        repository: &'a str,
        name: &'static str,
    ) -> Result<RemoteFile<'a>, ModelError> {
        let url =
            format!("{}/{repository}/resolve/main/{name}", self.endpoint.trim_end_matches('/'));
        let response = client.head(&url).send().and_then(Response::error_for_status);
        let response = response.map_err(|error| failed(&url, &error.without_url()))?;
        let header = |name| response.headers().get(name)?.to_str().ok();
        let size =
            header("x-linked-size").or(header("content-length")).and_then(|size| size.parse().ok());
        // The commit becomes a folder's name.
        let is_hash =
            |commit: &&str| !commit.is_empty() && commit.bytes().all(|b| b.is_ascii_hexdigit());
        let Some(commit) = header("x-repo-commit").filter(is_hash) else {
            return Err(ModelError::Download {
                url,
                cause: "the server is not a model hub".to_owned(),
            });
        };
        Ok(RemoteFile { repository, name, url, commit: commit.to_owned(), size: size.unwrap_or(0) })
    }

    fn root(&self, repository: &str) -> PathBuf {
        self.cache.join(format!("models--{}", repository.replace('/', "--")))
    }
}

/// The file appears whole or not at all.
fn save(
    mut body: impl Read,
    url: &str,
    path: &Path,
    arrived: &mut dyn FnMut(u64),
) -> Result<(), ModelError> {
    let unwritable = |cause| ModelError::Write { path: path.to_owned(), cause };
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(unwritable)?;
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(unwritable)?;
    let mut buffer = vec![0; 1 << 18];
    loop {
        match body.read(&mut buffer).map_err(|error| failed(url, &error))? {
            0 => return file.persist(path).map(drop).map_err(|error| unwritable(error.error)),
            read => {
                file.write_all(&buffer[..read]).map_err(unwritable)?;
                arrived(read as u64);
            }
        }
    }
}

fn failed(url: &str, error: &(dyn Error + 'static)) -> ModelError {
    let root = iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    ModelError::Download { url: url.to_owned(), cause: root.to_string() }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    /// A hub that announces four bytes for every file, and sends `body`.
    fn hub(cache: &Path, commit: &'static str, body: &'static str) -> Hub {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let endpoint = format!("http://{}/", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let body = if request[0].starts_with("GET") { body } else { "" };
                let headers =
                    format!("connection: close\r\ncontent-length: 4\r\nx-repo-commit: {commit}");
                write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{body}").unwrap();
            }
        });
        Hub { cache: cache.to_owned(), endpoint }
    }

    #[test]
    fn a_download_lands_in_the_standard_layout_with_progress() {
        let cache = tempfile::tempdir().unwrap();
        let (hub, last) = (hub(cache.path(), "abc1", "data"), Cell::new((0, 0)));
        hub.download(&["org/model".into()], &|done, total| last.set((done, total))).unwrap();
        let folder = cache.path().join("models--org--model/snapshots/abc1");
        assert_eq!(fs::read(folder.join("model.safetensors")).unwrap(), b"data");
        assert_eq!((hub.folder("org/model"), last.get()), (Some(folder), (12, 12)));
    }

    #[test]
    fn a_cut_download_or_a_commit_that_is_a_path_installs_nothing() {
        for (commit, body) in [("abc1", "da"), ("../up", "data")] {
            let cache = tempfile::tempdir().unwrap();
            let hub = hub(cache.path(), commit, body);
            let result = hub.download(&["org/model".into()], &|_, _| ());
            assert!(matches!(result, Err(ModelError::Download { .. })), "{result:?}");
            assert_eq!(hub.folder("org/model"), None);
        }
    }
}
