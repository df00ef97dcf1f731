//! What a hub's answers leave in the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use proviso_models::chat::{GRANITE, Machine, Published, QWEN3};
use proviso_models::hub::{Error, Pinned, Scrutiny, Source, Stage, Watch};

use crate::mock_hub::MockHub;
use crate::tiny;

const COMMIT: &str = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb";
#[cfg(unix)]
const MAIN: &str = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";
static SOURCE: LazyLock<Source> = LazyLock::new(|| {
    let (other_name, commit) = (Some("ORG/model"), Some(COMMIT));
    hub().pinned(Source { repository: "org/model", other_name, commit, files: &[] })
});
const GGUF: &str = "granite-3.3-2b-instruct-Q4_0.gguf";
const HTML: &[u8] = b"<html>Sign in</html>";

fn weights() -> Vec<u8> {
    b"GGUF".iter().copied().chain((0..1_000_000_u32).map(|n| (n % 251) as u8)).collect()
}

fn hub() -> MockHub {
    MockHub::new("org/model", vec![("model.gguf", weights())])
}

fn install(mock: &MockHub, watch: Watch) -> Result<PathBuf, Error> {
    mock.hub.locate(&SOURCE, watch)?.install(watch)
}

fn fetch(model: &'static Published, mock: &MockHub, watch: Watch) -> Result<PathBuf, Error> {
    model.locate(&mock.hub, watch)?.run(watch)
}

/// A hub with both the weights and the GGUF, and Granite as it has them.
fn with_both() -> (MockHub, &'static Published) {
    let (mock, source) = (tiny::hub(), GRANITE.ready_made.unwrap());
    mock.state().files.insert(format!("{}/{GGUF}", source.repository), weights());
    let ready_made = Some(mock.pinned(source));
    let model = Box::leak(Box::new(Published { ready_made, ..*tiny::published(&mock) }));
    (mock, model)
}

fn is_installed(mock: &MockHub) -> bool {
    mock.hub.folder(&SOURCE).is_some_and(|it| fs::read(it.join("model.gguf")).unwrap() == weights())
}

#[test]
fn the_size_comes_first_and_the_tested_revision_lands_in_the_standard_layout() {
    let (mock, size) = (hub(), weights().len() as u64);
    assert_eq!(mock.hub.locate(&SOURCE, Watch::NONE).unwrap().bytes(), size);
    assert_eq!(mock.state().bytes_sent, 0);

    let seen = Mutex::new(Vec::new());
    let progress = &|_, done, total| seen.lock().unwrap().push((done, total));
    let folder = install(&mock, Watch { progress, ..Watch::NONE }).unwrap();
    assert_eq!(folder, mock.hub.cache.join("models--org--model/snapshots").join(COMMIT));
    assert!(is_installed(&mock));
    let seen = seen.into_inner().unwrap();
    assert!(seen.is_sorted());
    assert_eq!((seen[0], seen[seen.len() - 1]), ((0, size), (size, size)));
}

#[test]
fn a_mirror_with_its_own_branches_and_spelling_serves_the_same_file() {
    for (repository, revision) in [("org/model", "main"), ("ORG/model", "master")] {
        let mock = MockHub::new(repository, vec![("model.gguf", weights())]);
        mock.state().only_revision = Some(revision);
        assert!(install(&mock, Watch::NONE).unwrap().ends_with(COMMIT));
        assert!(is_installed(&mock));
    }
    let hub = hub().hub;
    assert_eq!(hub.through("ModelScope").endpoint, "https://modelscope.cn/models");
    assert_eq!(hub.through(" mirror.example").endpoint, "https://mirror.example");
}

#[test]
fn a_busy_hub_is_waited_for_and_never_taken_to_lack_the_file() {
    let (mock, model) = with_both();
    mock.state().busy = vec![503, 429, 429];
    let located = model.locate(&mock.hub, Watch::NONE).unwrap();
    mock.state().busy = vec![429];
    assert_eq!(fs::read(located.run(Watch::NONE).unwrap()).unwrap(), weights());

    mock.state().busy = vec![429; 99];
    assert!(matches!(model.locate(&mock.hub, Watch::NONE), Err(Error::Throttled { .. })));
    let stopped = model.locate(&mock.hub, Watch { cancelled: &|| true, ..Watch::NONE });
    assert!(matches!(stopped, Err(Error::Cancelled)));
}

#[test]
fn a_file_that_is_overwritten_in_the_cache_is_named() {
    let mock = hub();
    let folder = install(&mock, Watch::NONE).unwrap();
    let damaged = |scrutiny| mock.hub.damaged_file(&SOURCE, &folder, scrutiny).unwrap();
    assert_eq!(damaged(Scrutiny::Always), None);

    let (path, mut altered) = (folder.join("model.gguf"), weights());
    let written = path.metadata().unwrap().modified().unwrap();
    let date = |time| fs::File::options().write(true).open(&path)?.set_modified(time);
    altered[5_000] ^= 1;
    fs::write(&path, altered).unwrap();
    date(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(damaged(Scrutiny::IfChanged), Some("model.gguf"));
    // A failing disk leaves the date as it was. Once a fetch has seen that, so does every load.
    date(written).unwrap();
    assert_eq!(damaged(Scrutiny::Always), Some("model.gguf"));
    assert_eq!(damaged(Scrutiny::IfChanged), Some("model.gguf"));
}

#[test]
fn the_larger_model_is_the_default_only_with_both_memory_and_speed() {
    let suited = |memory, speed| Published::suited_to(&Machine { memory, speed }).name;
    assert_eq!(suited(16 << 30, 1e12), QWEN3.name);
    assert_eq!([suited(4 << 30, 1e12), suited(16 << 30, 1e11)], [GRANITE.name; 2]);
    assert!(Machine::measure().speed > 0.0);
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
fn a_file_larger_than_the_disk_is_refused_before_downloading() {
    let (mock, files) = (hub(), vec![Pinned { bytes: 1 << 60, ..SOURCE.files[0] }].leak());
    let download = mock.hub.locate(&Source { files, ..*SOURCE }, Watch::NONE).unwrap();
    assert!(matches!(download.install(Watch::NONE), Err(Error::DiskFull { .. })));
    assert_eq!(mock.state().bytes_sent, 0);
}

#[test]
fn other_bytes_than_the_pinned_ones_are_no_model() {
    let ready_made =
        MockHub::new("ibm-granite/granite-3.3-2b-instruct-GGUF", vec![(GGUF, weights())]);
    for mock in [ready_made, tiny::hub()] {
        let error = fetch(&GRANITE, &mock, Watch::NONE).unwrap_err();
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
    let (mock, model) = with_both();
    let path = fetch(model, &mock, Watch::NONE).unwrap();
    assert_eq!(fs::read(&path).unwrap(), weights());
    assert_eq!((GRANITE.path(&mock.hub), mock.state().bytes_sent), (Some(path), weights().len()));
}

#[test]
fn where_the_gguf_is_refused_the_weights_are_converted_and_only_the_result_is_kept() {
    let (mock, last) = (tiny::hub(), Mutex::new(None));
    let progress = &|stage, done, total| *last.lock().unwrap() = Some((stage, done == total));
    let path = fetch(tiny::published(&mock), &mock, Watch { progress, ..Watch::NONE }).unwrap();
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
