//! The other side's tracked changes and comments: listed in their places, and asked about.

use std::collections::HashMap;

use proviso_engine::formats::ooxml::Package;
use proviso_engine::view::{Ask, AttachmentId, Versions};
use proviso_tests::Desk;

use crate::{has, lacks};

const BY: &str = r#"w:author="Mira Voss" w:date="2031-05-04T09:00:00Z""#;

fn run(text: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// Clause 1 has a comment, clause 2 a tracked deletion, and clause 3 is as given.
fn their_draft(desk: &Desk, third: &str) -> AttachmentId {
    let deleted = "<w:r><w:delText>, with a copy to desk@example.com</w:delText></w:r>";
    let paragraphs = [
        run("1. 租金 is due monthly.") + r#"<w:r><w:commentReference w:id="0"/></w:r>"#,
        format!("{}<w:del {BY}>{deleted}</w:del>{}", run("2. Notices go by post"), run(".")),
        run(third),
    ];
    let body = format!("<w:body><w:p>{}</w:p></w:body>", paragraphs.join("</w:p><w:p>"));
    let comment =
        format!(r#"<w:comment w:id="0" {BY}><w:p>{}</w:p></w:comment>"#, run("Too often."));
    let part = |(name, xml)| {
        let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
        (format!("word/{name}.xml"), format!(r#"<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>"#))
    };
    let parts = HashMap::from([("document", body), ("comments", comment)].map(part));
    desk.attach("theirs.docx", Package::empty().unwrap().saved(&parts).unwrap())
}

#[test]
fn each_change_and_comment_has_its_place_in_the_text_that_is_shown() {
    let desk = Desk::without_endpoint(1_000);
    let attachment = their_draft(&desk, "3. The cap is 900 pounds.");
    let rows =
        desk.engine.library().compare(desk.session, Versions::Tracked { attachment }).unwrap();
    let text: Vec<_> =
        desk.engine.library().document_text(attachment).unwrap().text.encode_utf16().collect();
    let row = &rows[1];
    let shown = String::from_utf16_lossy(&text[row.span.start as usize..row.span.end as usize]);
    assert_eq!((&*shown, &*row.by[0].author), ("2. Notices go by post.", "Mira Voss"));
    assert_eq!(rows[0].comments[0].text, "Too often.");
}

#[test]
fn a_question_about_them_sends_the_deleted_words_masked_and_stays_in_the_history() {
    for question in ["What did they delete?", "What changed?", "对方删了什么？", "有哪些批注？"]
    {
        let desk = Desk::new(2_000);
        their_draft(&desk, "3. The cap is 900 pounds.");
        desk.server.always("They struck the copy.");
        let sent = desk.ask(question).text();
        ["Notices go by post, with a copy to", "2031-05-04", "Too often."]
            .iter()
            .for_each(|it| has(&sent, it));
        ["desk@example.com", "Voss"].iter().for_each(|it| lacks(&sent, it));

        let next = desk.ask("How are notices sent?").text();
        has(&next, "They struck the copy.");
        lacks(&next, "with a copy to");
    }
}

#[test]
fn beside_our_last_version_what_they_did_not_track_is_pointed_out() {
    let desk = Desk::new(2_000);
    let ours = "1. 租金 is due monthly.\n2. Notices go by post, with a copy to desk@example.com.\n3. The cap is 9,000 pounds.";
    let (old, new) =
        (desk.attach("ours.txt", ours), their_draft(&desk, "3. The cap is 900 pounds."));
    let versions = Versions::Attachments { old, new };
    let rows = desk.engine.library().compare(desk.session, versions).unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.untracked)), [false, false, true]);
    let sent = desk.send(Ask { changes: Some(versions), ..desk.question("Anything hidden?") });
    has(sent.last(), "Changed without tracking.\nOld 3");
}
