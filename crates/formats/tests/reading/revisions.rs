//! A Word file's own tracked changes and comments.

use proviso_documents::ChangeFlag::{Obligation, Party, Period, Reference};
use proviso_documents::{ChangeKind, Revisions};
use proviso_formats::read_revisions;

use crate::PLAINLY;
use crate::write_docx::{docx, paragraph, plain, run};

const PARTIES: &str =
    "This agreement is between Northwind Ltd (\"Supplier\") and Contoso Ltd (\"Buyer\").";

fn signed(author: &str) -> String {
    format!(r#"w:author="{author}" w:date="2031-05-04T09:00:00Z""#)
}

fn replaced(author: &str, old: &str, new: &str) -> String {
    let by = signed(author);
    format!(
        "<w:del {by}><w:r><w:delText>{old}</w:delText></w:r></w:del><w:ins {by}>{}</w:ins>",
        run(new)
    )
}

fn clause(before: &str, change: &str, after: &str) -> String {
    paragraph("", &[&run(before), change, &run(after)].concat())
}

fn revisions(body: &[String], comments: &str) -> Revisions {
    read_revisions("a.docx".as_ref(), &docx(&body.concat(), &[("comments", comments)]), &PLAINLY)
        .unwrap()
}

#[test]
fn each_change_has_its_clause_its_author_and_its_flags() {
    let cell = |content: &str| format!("<w:tc>{content}</w:tc>");
    let body = [
        plain(PARTIES),
        clause(
            "1. The Supplier ",
            &replaced("Sales", "shall", "may"),
            " deliver the goods each week.",
        ),
        clause(
            "2. The ",
            &replaced("Legal", "Supplier", "Buyer"),
            " bears the cost of all insurance.",
        ),
        clause(
            "3. Subject to clause ",
            &replaced("Legal", "1", "2"),
            ", title passes on delivery.",
        ),
        clause("4. 供应商", &replaced("法务", "应", "可"), "在收到通知后更换货物。"),
        format!(
            "<w:tbl><w:tr>{}{}</w:tr></w:tbl>",
            cell(&plain("Time to pay an invoice")),
            cell(&clause("", &replaced("Finance", "30", "60"), " days"))
        ),
    ];
    let changes = revisions(&body, "").changes();
    let listed = changes.iter().map(|it| {
        let authors = Vec::from_iter(it.by.iter().map(|by| &*by.author));
        (
            it.change.new.as_ref().unwrap().number.as_deref().unwrap(),
            authors,
            it.change.flags.clone(),
        )
    });
    assert_eq!(
        Vec::from_iter(listed),
        [
            ("1", vec!["Sales"], vec![Obligation]),
            ("2", vec!["Legal"], vec![Party]),
            ("3", vec!["Legal"], vec![Reference]),
            ("4", vec!["Finance", "法务"], vec![Period, Obligation]),
        ]
    );
    assert_eq!(changes[0].by[0].date.as_deref(), Some("2031-05-04T09:00:00Z"));
    assert!(changes[0].change.old.as_ref().unwrap().text().contains("Supplier shall deliver"));
}

#[test]
fn a_deleted_clause_keeps_its_author_and_its_comment() {
    let (by, reference) =
        (signed("Legal"), |id| format!(r#"<w:r><w:commentReference w:id="{id}"/></w:r>"#));
    let deleted = format!(
        "<w:del {by}><w:r><w:delText>2. Nobody else may be supplied.</w:delText></w:r>{}</w:del>",
        reference(1)
    );
    let body = [
        clause("1. Rent is due monthly.", &reference(0), ""),
        paragraph(&format!("<w:rPr><w:del {by}/></w:rPr>"), &deleted),
        plain("3. Notices are given in writing."),
    ];
    let comment = |id, text| format!(r#"<w:comment w:id="{id}" {by}>{}</w:comment>"#, plain(text));
    let revisions = revisions(&body, &(comment(0, "Agreed.") + &comment(1, "Too wide.")));
    let changes = revisions.changes();
    assert_eq!(
        (changes.len(), changes[0].change.kind, &*changes[0].by[0].author),
        (1, ChangeKind::Removed, "Legal")
    );
    let comments = revisions.comments();
    let comments =
        Vec::from_iter(comments.iter().map(|it| (it.clause.as_deref().unwrap(), &*it.text)));
    assert_eq!(comments, [("1", "Agreed."), ("2", "Too wide.")]);
}

#[test]
fn a_change_that_was_not_tracked_is_pointed_out() {
    let pay = |days: &str| clause("1. Invoices are paid within ", days, " days of receipt.");
    let term = |years: &str| clause("2. This agreement lasts for ", years, " years from today.");
    let law = |place: &str| clause("3. The law of ", place, " governs this agreement.");
    let cap = |sum: &str| clause("4. Liability is capped at ", sum, " pounds in all.");
    let (our_days, our_years) = (replaced("Us", "60", "30"), replaced("Us", "five", "two"));
    let ours = revisions(
        &[pay(&our_days), term(&our_years), law(&run("England")), cap(&run("9,000"))],
        "",
    );
    let theirs = [
        pay(&our_days),
        term(&run("two")),
        law(&replaced("Them", "England", "Texas")),
        cap(&run("900")),
    ];
    let untracked = revisions(&theirs, "").untracked_since(&ours);
    assert_eq!(
        Vec::from_iter(untracked.iter().map(|it| it.new.as_ref().unwrap().text())),
        ["4. Liability is capped at 900 pounds in all."]
    );
    let undone = [
        pay(&our_days),
        term(&our_years),
        law(&run("England")),
        cap(&replaced("Them", "900", "9,000")),
    ];
    assert_eq!(revisions(&undone, "").untracked_since(&ours), []);
}

#[test]
fn a_change_of_ours_that_they_rejected_without_a_trace_is_pointed_out() {
    let pay = |days: &str| clause("1. Invoices are paid within ", days, " days of receipt.");
    let law = |place: &str| clause("2. The law of ", place, " governs this agreement.");
    let ours = revisions(&[pay(&replaced("Us", "60", "30")), law(&run("England"))], "");
    let theirs = revisions(&[pay(&run("60")), law(&replaced("Them", "England", "Texas"))], "");
    let rows = theirs.rows_since(&ours);
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| (it.untracked, it.by.len()))),
        [(true, 0), (false, 1)]
    );
}

#[test]
fn a_clause_of_ours_that_they_dropped_is_pointed_out_unless_they_struck_it() {
    let (first, audit) = (plain("1. Rent is due monthly."), "2. We may audit the books.");
    let added = |runs: &str| paragraph("", &format!("<w:ins {}>{runs}</w:ins>", signed("Us")));
    let ours = revisions(&[first.clone(), added(&run(audit))], "");
    let untracked =
        |theirs: String| revisions(&[first.clone(), theirs], "").untracked_since(&ours).len();
    let struck =
        format!("<w:del {}><w:r><w:delText>{audit}</w:delText></w:r></w:del>", signed("Them"));
    assert_eq!([String::new(), added(&struck), added(&run(audit))].map(untracked), [1, 0, 0]);
}
