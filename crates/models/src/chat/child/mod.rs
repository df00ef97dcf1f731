//! The model's process: loads one GGUF, and replies to prompts until its input closes.

mod reader;
mod sampling;
mod template;
mod writer;

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::{env, io, thread};

use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::model::params::LlamaModelParams;

use super::protocol::{self, Report};
use super::{Error, Prompt, machine};
use crate::{ggml, hub};
use reader::Reader;
use writer::Failure;

/// The first line of `main`. If this process was started to run a model, does that and exits.
pub fn serve_if_child() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_none_or(|first| first != protocol::ARGUMENT) {
        return;
    }
    // A core dump would put the prompt on the disk.
    #[cfg(unix)]
    let _ = rlimit::setrlimit(rlimit::Resource::CORE, 0, 0);
    let (sender, prompts) = mpsc::channel();
    thread::spawn(move || {
        protocol::receive(io::stdin().lock()).all(|prompt| sender.send(prompt).is_ok());
        ggml::exit_now()
    });
    if let Err(error) = serve(Path::new(&arguments.next().unwrap_or_default()), &prompts) {
        report(&Report::Done(Err(error)));
    }
    ggml::exit_now()
}

fn serve(file: &Path, prompts: &Receiver<Prompt>) -> Result<(), Error> {
    let bytes = file.metadata().map_err(|error| Error::unusable(file, error))?.len();
    if !hub::starts_well(file) {
        return Err(Error::unusable(file, "it is no GGUF file"));
    }
    let needed = machine::memory_for(bytes);
    let too_little = Error::Memory { needed_mb: needed / 1_000_000 };
    if !machine::has_memory(needed) {
        return Err(too_little);
    }

    ggml::catch_log();
    ggml::choose_kernels();
    let backend = LlamaBackend::init().map_err(Error::crashed)?;
    // The weights are repacked for the processor, so a mapped file would be in memory twice.
    let settings = LlamaModelParams::default().with_use_mmap(false);
    let model = LlamaModel::load_from_file(&backend, file, &settings).map_err(|error| {
        match ggml::first_error() {
            Some(cause) if cause.contains("alloc") => too_little.clone(),
            cause => Error::unusable(file, cause.unwrap_or(&error.to_string())),
        }
    })?;

    let mut reader = Reader::new(&backend, &model, too_little);
    for prompt in prompts {
        let tokens = template::tokens(&model, &prompt.messages, &prompt.shape.opening);
        let tokens = tokens.map_err(|why| Error::unusable(file, why))?;
        let start = prompt.before_last_paragraph().filter(|_| reader.needs_checkpoints());
        if let Some(Ok(start)) = start.map(|start| template::tokens(&model, &start, "")) {
            reader.checkpoint_at(reader::shared_length(&start, &tokens));
        }
        let on = &mut |text| report(&Report::Text(text));
        let reply = writer::reply(&mut reader, &tokens, &prompt, on).map_err(|why| match why {
            Failure::Thinks => Error::unusable(file, template::ALWAYS_THINKS),
            Failure::Other(error) => error,
        });
        report(&Report::Done(reply));
    }
    Ok(())
}

fn report(report: &Report) {
    // If the parent is gone, the input closes too, and that ends this process.
    let _ = protocol::send(io::stdout().lock(), report);
}
