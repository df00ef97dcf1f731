//! Finding an approved change again by its clause and its words.

use proviso_redline::{Fault, Obstacle, Place, Proposal, edits_for};

use crate::file::*;

fn file(lines: &[&str]) -> File {
    File::of(&lines.iter().map(|line| plain(line)).collect::<String>())
}

fn ours(file: &File, clause: &str, quote: &str, wording: &str) -> Result<Vec<String>, Obstacle> {
    let place = Some(Place { clause: Some(clause.into()), quote: quote.into(), near: 0 });
    match edits_for(
        &file.document,
        &[Proposal { place, wording: Some(wording.into()), comment: None }],
    ) {
        Ok(edits) => Ok(file.sent(&edits, &[]).unwrap().0.ours()),
        Err(Fault::Unplaced { edit, .. }) => Err(edit.why),
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
fn an_edit_lands_on_its_words_in_its_clause_or_is_refused() {
    let draft =
        file(&["1. Fees. Pay within 30 days.", "2. Refunds. Pay within 30 days, or 15 years."]);
    let edits = ours(&draft, "1", "Pay within 30 days.", "Pay within 60 days.");
    assert_eq!(edits.unwrap(), ["-30", "+60"]);
    assert_eq!(ours(&draft, "3", "Pay within 30 days", "Pay now"), Err(Obstacle::WordsGone));
    assert_eq!(ours(&draft, "2", "5 years", "2 years"), Err(Obstacle::WordsGone));
}

#[test]
fn a_fallback_replaces_one_clause_and_never_its_neighbours() {
    let lines =
        ["1. General", "1.1 Logos. We may show your logo.", "1.2 Notices. They go by post."];
    let (draft, fallback) = (file(&lines), "Nobody uses a mark without consent.");
    assert_eq!(ours(&draft, "1.1", &lines[1..].join(" "), fallback), Err(Obstacle::SeveralClauses));
    assert!(!ours(&draft, "1.1", lines[1], fallback).unwrap().concat().contains("Logos"));
}

#[test]
fn words_added_after_a_quote_of_two_items_change_only_the_second() {
    let lines = ["16. The Supplier shall:", "(a) keep records; and", "(b) allow audits."];
    let quote = lines[1..].join(" ");
    let wording = quote.replace("audits", "audits at its own cost");
    assert_eq!(ours(&file(&lines), "16(a)", &quote, &wording).unwrap(), ["+ at its own cost"]);
}

#[test]
fn their_footnote_outlives_new_wording_for_its_sentence() {
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, plain("Before tax."));
    let runs =
        run("1. The fee") + r#"<w:r><w:footnoteReference w:id="1"/></w:r>"# + &run(" is due.");
    let draft = File::with(&paragraph(&runs), &[("footnotes", &note)]);
    let edits = ours(&draft, "1", "The fee[1] is due.", "The price is late.").unwrap();
    assert_eq!(edits, ["-fee", "+price", "-due", "+late"]);
}
