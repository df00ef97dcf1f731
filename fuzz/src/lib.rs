//! Fuzz targets: what must hold of Proviso's own parsers, whatever bytes they are given. Each starts
//! from the files in `seeds/NAME`.

#[cfg(test)]
mod seeded;
mod word;

use proviso_documents::{Document, Signature, compare};
use proviso_formats::{Isolation, ReadError, ReadFault, Reading};
use proviso_redline::{Draft, Edit, Sending};
use proviso_terms::{KeyTerms, Stated, slips};
use proviso_text::{Date, DateOrder};

/// Panics if the bytes show a fault.
pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 7] = [
    ("word", word),
    ("rtf", |bytes| drop(read("a.rtf", &[b"{\\rtf1", bytes].concat()))),
    ("html", |bytes| drop(read("a.html", bytes))),
    ("mail", |bytes| drop(read("a.eml", bytes))),
    ("clauses", clauses),
    ("figures", figures),
    ("redline", redline),
];

/// Stands between the two versions in an input that has two.
const NEXT_VERSION: &str = "\n=====\n";

fn reading() -> Reading<'static> {
    Reading::new(&Isolation::InProcess)
}

/// A file may be refused, but never by a crash.
fn refusable<T>(result: Result<T, ReadError>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.cause, ReadFault::Crashed)).ok()
}

fn read(name: &str, bytes: &[u8]) -> Option<Document> {
    refusable(proviso_formats::read(name.as_ref(), bytes, &reading())).inspect(check_tree)
}

/// Clauses lie in the text in order, apart, and after their parents.
fn check_tree(document: &Document) {
    let mut end = 0;
    for (index, clause) in document.clauses.iter().enumerate() {
        assert!(end <= clause.span.start, "{clause:?} overlaps the clause before it");
        assert!(document.text.get(clause.span.start..clause.body).is_some(), "{clause:?}");
        assert!(document.text.get(clause.body..clause.span.end).is_some(), "{clause:?}");
        assert!(clause.parent.is_none_or(|parent| parent < index), "{clause:?}");
        assert!(clause.references.iter().all(|&to| to < document.clauses.len()), "{clause:?}");
        end = clause.span.end;
    }
}

fn word(bytes: &[u8]) {
    let docx = word::file(&String::from_utf8_lossy(bytes));
    read("a.docx", &docx);
    refusable(proviso_formats::read_revisions("a.docx".as_ref(), &docx, &reading()));
}

/// The clause tree, and all that is worked out from it without a model.
fn clauses(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (old, new) = text.split_once(NEXT_VERSION).unwrap_or((&text, ""));
    let [old, new] = [old, new].map(Document::from_text);
    check_tree(&old);
    assert_eq!(compare(&old, &old).changes().count(), 0);
    compare(&old, &new);
    slips(&old);
    let today = Date::from_ymd_opt(2030, 1, 31).expect("a day of the calendar");
    KeyTerms::work_out(&Stated::read(&old, "old"), &[&Stated::read(&new, "new")], &[], today);
}

/// Every date, sum and period is a piece of the text, and counting with it never overflows.
fn figures(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let dates = proviso_text::dates(&text, DateOrder::of(&text));
    let periods = proviso_text::periods(&text);
    for period in periods.iter().filter_map(|it| it.period.filled()).take(8) {
        for date in dates.iter().filter_map(|it| it.date.filled()).take(8) {
            assert!(period.after(date).is_none_or(|after| after >= date));
            assert!(period.before(date).is_none_or(|before| before <= date));
        }
    }
    let spans = (dates.into_iter().map(|it| it.span))
        .chain(periods.into_iter().map(|it| it.span))
        .chain(proviso_text::sums(&text).into_iter().flat_map(|it| [it.span, it.figure]))
        .chain(proviso_text::rates(&text))
        .chain(proviso_text::figures(&text).into_iter().map(|it| it.span));
    for span in spans {
        assert!(text.get(span.clone()).is_some_and(|it| !it.is_empty()), "{span:?}");
    }
}

/// The writer reads its own file back and may refuse it. What it hands over must open.
fn redline(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Some((old, new)) = text.split_once(NEXT_VERSION) else { return };
    let files = [old, new].map(word::file);
    let [Some(old), Some(new)] = files.each_ref().map(|docx| read("a.docx", docx)) else { return };
    let reading = &reading();
    let [old_file, new_file] = files;
    let draft = |docx, document| Draft::new("a.docx".as_ref(), Some(docx), document, reading);
    let (Ok(ours), Ok(theirs)) = (draft(old_file, &old), draft(new_file, &new)) else { return };
    let by = &Signature { author: "Us".into(), date: None };
    let sending = Sending { by, keep_comments_of: &[], reading };

    let reworded = old.clauses.iter().zip(&new.clauses).map(|(was, is)| Edit::Replace {
        span: was.body..was.span.end,
        with: new.text[is.body..is.span.end].to_owned(),
        comment: Some("Why.".into()),
    });
    let edits = Vec::from_iter(reworded.skip(bytes.len() % 4).take(2));
    let marked_up = proviso_redline::mark_up(&ours, &edits, sending, |_| "Note.".into());
    let compared = proviso_redline::redline(&ours, &theirs, sending, |_| "Untracked.".into());
    for written in [marked_up.map(|it| it.0), compared.map(|it| it.0)].into_iter().flatten() {
        let revisions = proviso_formats::read_revisions("b.docx".as_ref(), &written.docx, reading);
        assert!(matches!(revisions, Ok(_) | Err(ReadError { cause: ReadFault::NoText, .. })));
    }
}
