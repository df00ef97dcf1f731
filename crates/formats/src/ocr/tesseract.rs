//! Runs Tesseract. Pictures and text pass through pipes, never through files.

use std::io::{self, Read, Write};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use image::GrayImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::hocr::Recognised;
use super::installation::Installation;
use crate::{Reading, limits};

/// The Chinese that is read beside English. Given both, Tesseract mixes them in one word.
#[derive(Debug, Clone, Copy)]
pub enum Script {
    Simplified,
    Traditional,
}

impl Script {
    pub fn language(self) -> &'static str {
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

pub fn knows(script: Script) -> bool {
    Installation::get().is_some_and(|it| it.languages.contains(&script.language()))
}

pub fn recognise(
    picture: &GrayImage,
    script: Script,
    layout: Layout,
    reading: &Reading,
) -> Result<Recognised, Fault> {
    let installed = &Installation::get().ok_or(Fault::NotInstalled)?.languages;
    if !installed.contains(&"eng") {
        return Err(Fault::NoLanguage("eng"));
    }
    let chinese = script.language();
    let languages = match layout {
        _ if !knows(script) => "eng".to_owned(),
        Layout::ChineseLines => chinese.to_owned(),
        Layout::Page | Layout::Lines => format!("{chinese}+eng"),
    };
    let mode = if layout == Layout::Page { "3" } else { "6" };
    let arguments = [
        "-l",
        &languages,
        "--psm",
        mode,
        "-c",
        "tessedit_create_hocr=1",
        "-c",
        "hocr_char_boxes=1",
    ];
    Recognised::parse(&run(picture, &arguments, reading)?).ok_or(Fault::Failed)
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

    let mut command = Installation::get().ok_or(Fault::NotInstalled)?.program.command();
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
