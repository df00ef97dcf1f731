//! `read`: a file's text as Proviso reads it. It opens no store.

use std::path::{Path, PathBuf};

use proviso_engine::documents::{ClauseKind, Document, PageReading, Unread};
use proviso_engine::formats::{self, Reading};
use proviso_engine::{Config, Error, catalogue};
use serde_json::{Value, json};

use crate::attach::{pages, password_for, why_locked};
use crate::{Fault, Result, output};

#[derive(clap::Args)]
pub struct Read {
    #[arg(long)]
    json: bool,
    file: PathBuf,
}

impl Read {
    pub fn run(self) -> Result {
        let document = read(&self.file)?;
        if self.json {
            output::json(&report(&document))?
        } else {
            output::line(document.text.trim_end())?
        }
        for (number, page) in (1..).zip(&document.pages) {
            if let PageReading::Unread { cause } = &page.reading {
                output::remark(format!("Page {number} could not be read: {cause}"));
            }
        }
        omissions(&document).for_each(output::remark);
        if let scanned @ [_, ..] = &document.scanned_pages()[..] {
            output::remark(format!(
                "From a scan, so check the page for figures and for words struck out: {}.",
                pages(scanned)
            ));
        }
        if document.has_scanned_parts() {
            output::remark("The text that is marked as scanned came from a picture, so check it.");
        }
        if document.tracked_changes {
            output::remark("It has tracked changes, which were read as accepted.");
        }
        Ok(())
    }
}

/// The parts that could not be read, the hidden text that was left out, and what is uncertain.
pub fn omissions(document: &Document) -> impl Iterator<Item = String> {
    let omitted = &document.omitted;
    let sentences = [
        catalogue::unread(&omitted.unread),
        catalogue::hidden(&omitted.hidden),
        catalogue::uncertain(&omitted.uncertainties),
    ];
    sentences.into_iter().flatten().map(|words| output::worded(&words))
}

/// Each has a `page` and a `what`, and a `name` only if it has one.
pub fn unread_report(unread: &[Unread]) -> Value {
    let report = |Unread { page, what, name }: &Unread| match name {
        Some(name) => json!({ "page": page, "what": what, "name": name }),
        None => json!({ "page": page, "what": what }),
    };
    unread.iter().map(report).collect()
}

pub fn read(path: &Path) -> Result<Document> {
    read_with(path, formats::read)
}

/// Asks for the password of a locked file.
pub fn read_with<T>(
    path: &Path,
    read: fn(&Path, &[u8], &Reading) -> std::result::Result<T, formats::ReadError>,
) -> Result<T> {
    let config = Config::from_env()?;
    let bytes = formats::load(path).map_err(Error::from)?;
    let attempt = |password: Option<&str>| {
        let progress = &|at: formats::Progress| {
            output::status(format!("Scanned page {} of {}", at.done, at.total))
        };
        let read = read(
            path,
            &bytes,
            &Reading { isolation: &config.isolation, password, cancelled: &|| false, progress },
        );
        output::status("");
        read.map_err(Error::from)
    };
    match attempt(config.overrides.document_password.as_deref()) {
        Err(error) if error.needs_password() => {
            let name = path.display().to_string();
            let password =
                password_for(&name).ok_or_else(|| Fault::Other(why_locked(&name, &error)))?;
            Ok(attempt(Some(&password))?)
        }
        read => Ok(read?),
    }
}

fn report(document: &Document) -> Value {
    let clauses = document.clauses.iter().map(|clause| {
        json!({
            "number": clause.number,
            "heading": clause.heading,
            "kind": clause.kind,
            "page": document.page_at(clause.span.start),
            "text": document.clause_text(clause),
        })
    });
    let clauses =
        clauses.zip(&document.clauses).filter(|(_, clause)| clause.kind != ClauseKind::Contents);
    json!({
        "title": document.card.title,
        "parties": document.card.parties,
        "date": document.card.date,
        "pages": document.pages.len(),
        "unread_pages": document.unread_pages(),
        "unread": unread_report(&document.unread()),
        "hidden": document.omitted.hidden,
        "uncertain": document.omitted.uncertainties,
        "scanned_parts": document.has_scanned_parts(),
        "scanned_pages": document.scanned_pages(),
        "tracked_changes": document.tracked_changes,
        "terms": document.terms.iter().map(|term| term.name.as_str()).collect::<Value>(),
        "clauses": clauses.map(|(json, _)| json).collect::<Value>(),
    })
}
