//! Compiles ggml's CPU kernels again for newer x86 processors. `ggml.rs` picks a set at run time.
//!
//! llama-cpp-sys-2 builds them for AVX2, and goes further only with compiler flags, which
//! `cargo install` does not take from a repository, or with shared libraries, which it does not
//! install. So each further set is linked into one object that exports a single name.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const AVX2: &[&str] = &["SSE42", "AVX", "AVX2", "BMI2", "F16C", "FMA"];
const SETS: [(&str, &[&str]); 2] =
    [("avx512", &["AVX512", "AVX512_VNNI"]), ("avx_vnni", &["AVX_VNNI"])];

fn main() -> Result {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(wider_kernels)");
    let target = env::var("TARGET")?;
    if target != "x86_64-unknown-linux-gnu" || target != env::var("HOST")? {
        return Ok(());
    }
    let (source, out) = (llama_source()?, PathBuf::from(env::var("OUT_DIR")?));
    let mut library = cc::Build::new();
    for (name, instructions) in SETS {
        // One build folder for all sets, so that what they share is compiled once.
        let archive = compile(&source, instructions);
        let object = out.join(name).with_extension("o");
        seal(&archive, &format!("proviso_{name}_kernels"), &object)?;
        library.object(object);
    }
    library.compile("wider-kernels");
    println!("cargo::rustc-cfg=wider_kernels");
    Ok(())
}

/// The source that llama-cpp-sys-2 built, as its CMake cache names it.
fn llama_source() -> Result<PathBuf> {
    let installed = PathBuf::from(env::var("DEP_LLAMA_GGML_CMAKE_DIR")?);
    let cache = fs::read_to_string(installed.join("../../build/CMakeCache.txt"))?;
    let source = cache.lines().find_map(|line| line.strip_prefix("CMAKE_HOME_DIRECTORY:INTERNAL="));
    Ok(source.ok_or("llama.cpp's source was not found")?.into())
}

fn compile(source: &Path, instructions: &[&str]) -> PathBuf {
    let mut config = cmake::Config::new(source);
    for part in ["APP", "COMMON", "EXAMPLES", "SERVER", "TESTS", "TOOLS"] {
        config.define(format!("LLAMA_BUILD_{part}"), "OFF");
    }
    for name in SETS.iter().flat_map(|(_, all)| *all).chain(AVX2) {
        let wanted = AVX2.contains(name) || instructions.contains(name);
        config.define(format!("GGML_{name}"), if wanted { "ON" } else { "OFF" });
    }
    if cc::Build::new().cpp(true).get_compiler().is_like_gnu() {
        // Such symbols cannot be hidden.
        config.cxxflag("-fno-gnu-unique");
    }
    config.define("GGML_NATIVE", "OFF").define("BUILD_SHARED_LIBS", "OFF");
    config.profile("Release").build_target("ggml-cpu").build().join("build/ggml/src/libggml-cpu.a")
}

/// Hides every name but the entry, so that the linker cannot mix one set's code into another's.
fn seal(archive: &Path, entry: &str, object: &Path) -> Result {
    let merge = ["--relocatable", "--force-group-allocation", "--whole-archive"];
    run(Command::new("ld").args(merge).arg(archive).arg("-o").arg(object))?;
    run(Command::new("objcopy")
        .arg(format!("--redefine-sym=ggml_backend_cpu_reg={entry}"))
        .arg(format!("--keep-global-symbol={entry}"))
        .arg(object))
}

fn run(command: &mut Command) -> Result {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
