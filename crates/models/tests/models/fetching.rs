//! What a hub's answers leave in the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use proviso_models::chat::GRANITE;
use proviso_models::hub::{Error, Source, Stage, Watch};

use crate::mock_hub::{MAIN, MockHub};
use crate::tiny;

const SOURCE: Source = Source {
    repository: "org/model",
    commit: "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
    files: &["model.gguf"],
};
const GGUF: &str = "granite-3.3-2b-instruct-Q4_0.gguf";
const HTML: &[u8] = b"<html>Sign in</html>";

fn weights() -> Vec<u8> {
    b"GGUF".iter().copied().chain((0..1_000_000_u32).map(|n| (n % 251) as u8)).collect()
}

fn hub() -> MockHub {
    MockHub::new("org/model", vec![("model.gguf", weights())])
}

fn install(mock: &MockHub, watch: Watch) -> Result<PathBuf, Error> {
    mock.hub.describe(&SOURCE)?.install(watch, |_| Ok::<_, String>(()))
}

fn is_installed(mock: &MockHub) -> bool {
    mock.hub.folder(&SOURCE).is_some_and(|it| fs::read(it.join("model.gguf")).unwrap() == weights())
}

#[test]
fn the_size_comes_first_and_the_tested_revision_lands_in_the_standard_layout() {
    let (mock, size) = (hub(), weights().len() as u64);
    assert_eq!(mock.hub.describe(&SOURCE).unwrap().bytes(), size);
    assert_eq!(mock.state().bytes_sent, 0);

    let seen = Mutex::new(Vec::new());
    let progress = &|_, done, total| seen.lock().unwrap().push((done, total));
    let folder = install(&mock, Watch { progress, ..Watch::NONE }).unwrap();
    assert_eq!(folder, mock.hub.cache.join("models--org--model/snapshots").join(SOURCE.commit));
    assert!(is_installed(&mock));
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted());
    assert_eq!((seen[0], seen[seen.len() - 1]), ((0, size), (size, size)));
}

#[test]
fn a_hub_with_only_the_main_branch_serves_that() {
    let mock = hub();
    mock.state().main_only = true;
    assert!(install(&mock, Watch::NONE).unwrap().ends_with(MAIN));
    assert!(is_installed(&mock));
}

#[test]
fn a_cut_connection_goes_on_from_where_it_was() {
    let mock = hub();
    mock.state().cut_after = Some(300_000);
    install(&mock, Watch::NONE).unwrap();
    assert!(is_installed(&mock));
    assert!(mock.state().bytes_sent < weights().len() * 2);
}

#[test]
fn a_stopped_download_is_finished_by_the_next_whether_or_not_the_server_takes_ranges() {
    for ignores_ranges in [false, true] {
        let (mock, done) = (hub(), Mutex::new(0));
        let progress = &|_, bytes, _| *done.lock().unwrap() = bytes;
        let stopped = install(&mock, Watch { progress, cancelled: &|| *done.lock().unwrap() > 0 });
        assert!(matches!(stopped, Err(Error::Cancelled)) && !is_installed(&mock));

        mock.state().ignores_ranges = ignores_ranges;
        mock.state().bytes_sent = 0;
        install(&mock, Watch::NONE).unwrap();
        assert!(is_installed(&mock));
        let kept = if ignores_ranges { 0 } else { *done.lock().unwrap() as usize };
        assert_eq!(mock.state().bytes_sent, weights().len() - kept);
    }
}

#[test]
fn a_wrong_bit_installs_nothing_and_does_not_spoil_the_next_try() {
    let mock = hub();
    mock.state().flips_a_bit = true;
    assert!(matches!(install(&mock, Watch::NONE), Err(Error::Damaged { .. })));
    assert_eq!(mock.stored(), [""; 0]);
    mock.state().flips_a_bit = false;
    install(&mock, Watch::NONE).unwrap();
    assert!(is_installed(&mock));
}

#[test]
fn a_commit_that_is_a_path_and_a_file_larger_than_the_disk_are_refused_before_downloading() {
    let (path, huge) = (hub(), hub());
    path.state().claimed_commit = Some("../up");
    huge.state().claimed_size = Some(1 << 60);
    assert!(matches!(install(&path, Watch::NONE), Err(Error::Damaged { .. })));
    assert!(matches!(install(&huge, Watch::NONE), Err(Error::DiskFull { .. })));
    assert_eq!((path.state().bytes_sent, huge.state().bytes_sent), (0, 0));
}

#[test]
fn a_web_page_is_no_model_even_with_the_right_checksum() {
    let ready_made =
        MockHub::new("ibm-granite/granite-3.3-2b-instruct-GGUF", vec![(GGUF, HTML.into())]);
    let original = tiny::hub();
    original.state().files.values_mut().for_each(|bytes| *bytes = HTML.into());
    for mock in [ready_made, original] {
        let error = GRANITE.describe(&mock.hub).unwrap().run(Watch::NONE).unwrap_err();
        assert!(matches!(error, Error::Damaged { .. }), "{error}");
        assert_eq!((GRANITE.path(&mock.hub), mock.stored()), (None, vec![]));
    }
}

#[test]
fn a_web_page_already_in_the_cache_does_not_count_as_installed() {
    let mock = hub();
    fs::write(install(&mock, Watch::NONE).unwrap().join("model.gguf"), HTML).unwrap();
    assert_eq!(mock.hub.folder(&SOURCE), None);
}

#[test]
fn the_publishers_gguf_is_preferred() {
    let mock = tiny::hub();
    let key = format!("ibm-granite/granite-3.3-2b-instruct-GGUF/{GGUF}");
    mock.state().files.insert(key, weights());
    let path = GRANITE.describe(&mock.hub).unwrap().run(Watch::NONE).unwrap();
    assert_eq!(fs::read(&path).unwrap(), weights());
    assert_eq!((GRANITE.path(&mock.hub), mock.state().bytes_sent), (Some(path), weights().len()));
}

#[test]
fn where_the_gguf_is_refused_the_weights_are_converted_and_only_the_result_is_kept() {
    let (mock, last) = (tiny::hub(), Mutex::new(None));
    let progress = &|stage, done, total| *last.lock().unwrap() = Some((stage, done == total));
    let path = GRANITE.describe(&mock.hub).unwrap().run(Watch { progress, ..Watch::NONE }).unwrap();
    assert_eq!(*last.lock().unwrap(), Some((Stage::Converting, true)));
    assert_eq!((GRANITE.path(&mock.hub), mock.stored()), (Some(path), vec![GGUF.to_owned()]));

    GRANITE.remove(&mock.hub).unwrap();
    assert_eq!((GRANITE.path(&mock.hub), mock.stored()), (None, vec![]));
}

#[cfg(unix)]
#[test]
fn removal_frees_what_another_client_downloaded_and_leaves_its_other_files() {
    let mock = hub();
    let root = mock.hub.cache.join("models--org--model");
    let snapshot = root.join("snapshots").join(MAIN);
    for folder in [&snapshot, &root.join("blobs"), &root.join("refs")] {
        fs::create_dir_all(folder).unwrap();
    }
    fs::write(root.join("refs/main"), MAIN).unwrap();
    fs::write(root.join("blobs/1234"), weights()).unwrap();
    fs::write(snapshot.join("other.gguf"), weights()).unwrap();
    std::os::unix::fs::symlink("../../blobs/1234", snapshot.join("model.gguf")).unwrap();
    assert!(is_installed(&mock));

    mock.hub.remove(&SOURCE).unwrap();
    assert_eq!(mock.stored(), ["main", "other.gguf"]);
}
