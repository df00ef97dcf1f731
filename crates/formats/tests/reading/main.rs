//! Reading files of each format, on files that the tests make.
#![expect(clippy::unwrap_used, reason = "a fixture that cannot be made fails its test")]

mod comparing;
mod docx;
mod docx_meaning;
mod docx_parts;
mod formats;
mod layout;
mod mail;
mod numbering;
mod office;
mod pdf;
mod pdf_annotations;
mod pdf_characters;
mod pdf_hidden;
mod pdf_marks;
mod pdf_order;
mod pictures;
mod refusals;
mod revisions;
mod scans;
mod web;
mod workbooks;
mod write_docx;
mod write_pdf;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use proviso_documents::{Document, HiddenKind, UnreadKind};
use proviso_formats::{Isolation, ReadFault, Reading};

const PLAINLY: Reading = Reading {
    isolation: &Isolation::InProcess,
    password: None,
    cancelled: &|| false,
    progress: &|_| {},
};

fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    reading: &Reading,
) -> Result<Document, ReadFault> {
    proviso_formats::read(Path::new(name), bytes.as_ref(), reading).map_err(|error| error.cause)
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    read_with(name, bytes, &PLAINLY).unwrap()
}

fn lines(document: &Document) -> Vec<&str> {
    document.text.lines().collect()
}

fn numbers(document: &Document) -> Vec<&str> {
    document.clauses.iter().filter_map(|clause| clause.number.as_deref()).collect()
}

fn unread(document: &Document) -> Vec<UnreadKind> {
    document.unread().iter().map(|unread| unread.what).collect()
}

fn hidden(document: &Document) -> Vec<HiddenKind> {
    document.omitted.hidden.iter().map(|hidden| hidden.what).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
