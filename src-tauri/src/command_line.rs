//! Puts `proviso` on the path on macOS, where a disk image has no installer to do it.

use std::process::Command;
use std::{env, io};

/// macOS asks for the password, and shows any fault but the user's own Cancel.
const LINK: &str = r#"on run arguments
    try
        do shell script "mkdir -p /usr/local/bin && ln -sf " & quoted form of item 1 of arguments & " /usr/local/bin/proviso" with administrator privileges
    on error cause number code
        if code is not -128 then display alert cause
    end try
end run"#;

/// Blocks until the user has answered.
pub fn link() -> io::Result<()> {
    let program = env::current_exe()?.with_file_name("proviso");
    Command::new("/usr/bin/osascript").args(["-e", LINK]).arg(program).status().map(drop)
}
