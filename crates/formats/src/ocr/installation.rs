//! Finds Tesseract: the copy in Proviso's own bundle, or else the system's.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// Where `scripts/package` puts it, from the program's folder: on Windows, and on macOS.
const BUNDLED: [&str; 2] = ["ocr", "../Resources/ocr"];
/// An app started from the desktop does not get the shell's search path.
const SYSTEM: &[&str] = &[
    "tesseract",
    #[cfg(target_os = "macos")]
    "/opt/homebrew/bin/tesseract",
    #[cfg(target_os = "macos")]
    "/usr/local/bin/tesseract",
    #[cfg(windows)]
    r"C:\Program Files\Tesseract-OCR\tesseract.exe",
];
const LANGUAGES: [&str; 3] = ["chi_sim", "chi_tra", "eng"];

pub enum Program {
    /// A folder that holds `bin/tesseract` and `tessdata`.
    Bundled(PathBuf),
    System(&'static str),
}

pub struct Installation {
    pub program: Program,
    pub languages: Vec<&'static str>,
}

impl Program {
    pub fn command(&self) -> Command {
        let mut command = match self {
            Program::System(program) => Command::new(program),
            Program::Bundled(folder) => {
                let mut command = Command::new(folder.join("bin").join("tesseract"));
                // Relative, since on Windows it cannot open a path with Chinese in it.
                command.current_dir(folder).env("TESSDATA_PREFIX", "tessdata");
                command
            }
        };
        // Pages are read side by side, and Tesseract's own threads only slow that down.
        command.env("OMP_THREAD_LIMIT", "1").stderr(Stdio::null());
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // no console
        command
    }
}

impl Installation {
    /// As it was when this process first asked.
    pub fn get() -> Option<&'static Installation> {
        static FOUND: OnceLock<Option<Installation>> = OnceLock::new();
        FOUND.get_or_init(Installation::find).as_ref()
    }

    fn find() -> Option<Installation> {
        // On macOS, the `proviso` on the path is a link into the bundle.
        let own = env::current_exe().ok().map(|own| own.read_link().unwrap_or(own));
        let bundled = own.iter().flat_map(|own| BUNDLED.map(|folder| own.with_file_name(folder)));
        let bundled = bundled.filter(|folder| folder.is_dir()).map(Program::Bundled);
        bundled.chain(SYSTEM.iter().copied().map(Program::System)).find_map(|program| {
            let listed =
                program.command().arg("--list-langs").stdin(Stdio::null()).output().ok()?;
            let listed = String::from_utf8_lossy(&listed.stdout);
            let is_listed = |language: &&str| listed.lines().any(|line| line == *language);
            Some(Installation {
                program,
                languages: LANGUAGES.into_iter().filter(is_listed).collect(),
            })
        })
    }
}

/// Those of the languages that Proviso reads which are installed at this moment.
pub fn languages() -> Vec<String> {
    Installation::find().into_iter().flat_map(|it| it.languages).map(String::from).collect()
}
