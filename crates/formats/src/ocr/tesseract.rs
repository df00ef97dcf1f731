//! Runs Tesseract. Pictures and text pass through pipes, never through files.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use image::GrayImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::hocr::Recognised;
use crate::{Reading, limits};

/// An app started from the desktop does not get the shell's search path.
const PROGRAMS: &[&str] = &[
    "tesseract",
    #[cfg(target_os = "macos")]
    "/opt/homebrew/bin/tesseract",
    #[cfg(target_os = "macos")]
    "/usr/local/bin/tesseract",
    #[cfg(windows)]
    r"C:\Program Files\Tesseract-OCR\tesseract.exe",
];
const LANGUAGES: [&str; 3] = ["chi_sim", "chi_tra", "eng"];

/// The Chinese that is read beside English. Given both, Tesseract mixes them in one word.
#[derive(Debug, Clone, Copy)]
pub enum Script {
    Simplified,
    Traditional,
}

impl Script {
    fn language(self) -> &'static str {
        match self {
            Script::Simplified => "chi_sim",
            Script::Traditional => "chi_tra",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Tesseract looks for columns and pictures.
    Page,
    /// It takes everything for lines of text.
    Lines,
    /// And reads them with the Chinese model alone, which knows Latin letters too.
    ChineseLines,
}

/// Each message says why a page is unread.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Fault {
    #[error("it is a scan, and Tesseract is not installed; install it and attach the file again")]
    NotInstalled,
    #[error(
        "it is a scan, and Tesseract lacks its {0} language data; install that and attach the file again"
    )]
    NoLanguage(&'static str),
    #[error("it is a picture with no legible English or Chinese text")]
    Illegible,
    #[error("OCR went past the time limit")]
    TimedOut,
    #[error("Tesseract failed on it")]
    Failed,
}

impl Fault {
    /// Whether the same Tesseract might read the picture on another try.
    pub fn may_pass(&self) -> bool {
        matches!(self, Fault::TimedOut | Fault::Failed)
    }
}

impl From<io::Error> for Fault {
    fn from(_: io::Error) -> Self {
        Fault::Failed
    }
}

struct Installation {
    program: &'static str,
    languages: Vec<&'static str>,
}

fn installation() -> Result<&'static Installation, Fault> {
    static FOUND: OnceLock<Option<Installation>> = OnceLock::new();
    FOUND.get_or_init(find_installation).as_ref().ok_or(Fault::NotInstalled)
}

fn find_installation() -> Option<Installation> {
    let try_program = |&program| {
        let listed =
            command(program).arg("--list-langs").stdin(Stdio::null()).output().ok()?.stdout;
        let listed = String::from_utf8_lossy(&listed);
        let languages = LANGUAGES.into_iter().filter(|it| listed.lines().any(|line| line == *it));
        Some(Installation { program, languages: languages.collect() })
    };
    PROGRAMS.iter().find_map(try_program)
}

/// Those of the languages that Proviso reads which are installed at this moment.
pub fn languages() -> Vec<String> {
    find_installation().into_iter().flat_map(|it| it.languages).map(String::from).collect()
}

fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    // Pages are read side by side, and Tesseract's own threads only slow that down.
    command.env("OMP_THREAD_LIMIT", "1").stderr(Stdio::null());
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // no console
    command
}

pub fn knows(script: Script) -> bool {
    installation().is_ok_and(|it| it.languages.contains(&script.language()))
}

pub fn recognise(
    picture: &GrayImage,
    script: Script,
    layout: Layout,
    reading: &Reading,
) -> Result<Recognised, Fault> {
    let installed = &installation()?.languages;
    let wanted = [script.language(), "eng"].into_iter().take(if layout == Layout::ChineseLines {
        1
    } else {
        2
    });
    let (languages, missing): (Vec<&str>, Vec<_>) = wanted.partition(|it| installed.contains(it));
    let (missing, mode) =
        (missing.first().copied(), if layout == Layout::Page { "3" } else { "6" });
    let arguments = [
        "-l",
        &languages.join("+"),
        "--psm",
        mode,
        "-c",
        "tessedit_create_hocr=1",
        "-c",
        "hocr_char_boxes=1",
    ];
    let found = run(picture, &arguments, reading)
        .and_then(|it| Recognised::parse(&it).ok_or(Fault::Failed));
    match missing {
        Some(language) if !found.as_ref().is_ok_and(|it| it.confidence() >= super::DOUBTFUL) => {
            Err(Fault::NoLanguage(language))
        }
        _ => found,
    }
}

/// How far to turn the picture to make its text upright.
pub fn clockwise_degrees(picture: &GrayImage, reading: &Reading) -> Option<u32> {
    let report = run(picture, &["--psm", "0", "-c", "min_characters_to_try=10"], reading).ok()?;
    report.lines().find_map(|line| line.strip_prefix("Rotate: ")?.parse().ok())
}

fn run(picture: &GrayImage, arguments: &[&str], reading: &Reading) -> Result<String, Fault> {
    // PNG, because on Windows other formats are decoded by way of a temporary file.
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);
    picture.write_with_encoder(encoder).map_err(|_| Fault::Failed)?;

    let mut command = command(installation()?.program);
    command.args(["stdin", "stdout", "--dpi", "300"]).args(arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, mut output) =
        child.stdin.take().zip(child.stdout.take()).ok_or(Fault::Failed)?;
    thread::scope(|scope| {
        let talk = scope.spawn(move || {
            input.write_all(&png)?;
            drop(input);
            let mut text = String::new();
            output.read_to_string(&mut text).map(|_| text)
        });
        let started = Instant::now();
        while !talk.is_finished() {
            if (reading.cancelled)() || started.elapsed() > limits::OCR_PAGE_TIME {
                let _ = child.kill().and_then(|()| child.wait());
                return Err(Fault::TimedOut);
            }
            thread::sleep(Duration::from_millis(25));
        }
        let succeeded = child.wait()?.success();
        talk.join().ok().and_then(Result::ok).filter(|_| succeeded).ok_or(Fault::Failed)
    })
}
