//! Marks up real files, and counts the edits that are refused. Each file gets a word changed in up
//! to four of its clauses, one clause at a time, a clause added, and a redline against a text with
//! many changes. Every result is read back, as it is for a user.
//!
//!     cargo run --release -p proviso-redline --example round_trip -- [--out FOLDER] FILE...

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Instant;

use proviso_documents::{Document, Signature};
use proviso_formats::{Isolation, Reading, load, read};
use proviso_redline::{Draft, Place, Proposal, Sending, edits_for, mark_up, redline};

const EDITS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let out = paths
        .first()
        .is_some_and(|it| it == "--out")
        .then(|| paths.drain(..2).next_back())
        .flatten();
    let by = &Signature { author: "Tester".into(), date: None };
    let reading = &Reading::new(&Isolation::InProcess);
    let sending = Sending { by, keep_comments_of: &[], reading };
    let (mut tried, mut refused) = (0, 0);
    for path in &paths {
        let bytes = load(path)?;
        let document = read(path, &bytes, reading)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let draft =
            Draft::new(path, Some(bytes), &document, reading).map_err(|it| format!("{it:?}"))?;
        let save = |kind: &str, docx: &[u8]| {
            out.iter()
                .try_for_each(|out| std::fs::write(out.join(format!("{name}.{kind}.docx")), docx))
        };
        for proposal in proposals(draft.document()) {
            tried += 1;
            let edits = edits_for(draft.document(), &[proposal]);
            match edits.and_then(|edits| mark_up(&draft, &edits, sending, |_| "Note".into())) {
                Ok((written, _)) => save("mark-up", &written.docx)?,
                Err(fault) => {
                    refused += 1;
                    println!("{name}: {fault:?}");
                }
            }
        }
        let changed = Document::from_text(&reworded(&draft.document().text).replace('\n', "\n\n"));
        let new = Draft::new(Path::new("new.txt"), None, &changed, reading)
            .map_err(|it| format!("{it:?}"))?;
        let started = Instant::now();
        match redline(&draft, &new, sending, |it| {
            println!("   {it:?}");
            format!("{it:?}")
        }) {
            Ok((written, untracked)) => {
                println!(
                    "{name}: a redline in {:.1?}, with {untracked} not tracked",
                    started.elapsed()
                );
                save("redline", &written.docx)?;
            }
            Err(fault) => println!("{name}: no redline: {fault:?}"),
        }
    }
    println!("{refused} of {tried} mark-ups were refused");
    Ok(())
}

fn reworded(text: &str) -> String {
    text.replace(" shall ", " may not ")
        .replace(" will ", " need not ")
        .replace(" any ", " every ")
        .replace('应', "可以")
        .replace(".50", ".75")
}

fn proposals(document: &Document) -> Vec<Proposal> {
    let clauses = document.clauses.iter().filter_map(|clause| {
        let quote =
            document.text[clause.body..clause.span.end].lines().find(|it| reworded(it) != *it)?;
        let place = Place {
            clause: document.number_at(clause.body).map(String::from),
            quote: quote.into(),
            near: clause.body,
        };
        Some(Proposal { place: Some(place), wording: Some(reworded(quote)), comment: None })
    });
    let clauses: Vec<_> = clauses.collect();
    let step = clauses.len().div_ceil(EDITS).max(1);
    let added =
        Proposal { place: None, wording: Some("The parties keep records.".into()), comment: None };
    clauses.into_iter().step_by(step).chain([added]).collect()
}
