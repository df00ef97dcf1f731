//! What a file for the other side holds, and what it does not.

use proviso_redline::{CommentsBy, Fault, LeftOut};

use crate::file::*;

const LAW: &str = "1. New York law governs.";

fn links(all: &[(&str, &str)]) -> String {
    let link = |(kind, target): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="http://a.example/{kind}" Target="{target}"/>"#)
    };
    format!("<Relationships>{}</Relationships>", all.iter().map(link).collect::<String>())
}

fn sent(file: &File) -> (String, Vec<LeftOut>) {
    let (marked, written) = file.sent(&[file.replace("New York", "English")], &[]).unwrap();
    assert!(marked.accepted().contains("English law governs."), "{}", marked.accepted());
    (marked.everything(), written.left_out)
}

#[test]
fn text_that_is_hidden_in_any_way_is_left_out() {
    let hidden = |look: &str| styled(look, "SECRET");
    let note = r#"<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="1"/></w:r>"#;
    let text_box = format!(
        r#"<w:r><w:drawing><w:anchor><w:docPr hidden="1"/><w:txbxContent>{}</w:txbxContent></w:anchor></w:drawing></w:r>"#,
        plain("SECRET")
    );
    let runs = [
        run(LAW),
        hidden("<w:vanish/>"),
        hidden(r#"<w:rStyle w:val="Aside"/>"#),
        hidden(r#"<w:color w:val="FFFFFF"/>"#),
        hidden(r#"<w:sz w:val="2"/>"#),
        theirs("del", 1, &hidden("<w:vanish/>")),
        note.into(),
        text_box,
    ];
    let unshown_header = r#"<w:p><w:pPr><w:sectPr><w:headerReference xmlns:r="http://a.example/relationships" w:type="first" r:id="header"/></w:sectPr></w:pPr></w:p>"#;
    let file = File::with_more(
        &(paragraph(&runs.concat()) + unshown_header),
        &[
            ("styles", r#"<w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>"#),
            ("footnotes", &format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, plain("SECRET"))),
            ("hdr", &plain("SECRET")),
        ],
        &[("word/_rels/document.xml.rels", &links(&[("header", "hdr.xml")]))],
    );
    let (everything, left_out) = sent(&file);
    assert!(!everything.contains("SECRET"), "{everything}");
    assert_eq!(left_out, [LeftOut::HiddenText]);
}

#[test]
fn wording_that_was_inserted_and_withdrawn_is_left_out_and_other_tracked_changes_stay() {
    let withdrawn = theirs("ins", 1, &theirs("del", 2, &run("SECRET"))).replace("Them", "Trainee");
    let both = r#"<w:ins w:id="3" w:author="Trainee"/><w:del w:id="4" w:author="Trainee"/>"#;
    let body = [
        paragraph(&(run(LAW) + &withdrawn + &theirs("ins", 5, &run(" Always.")))),
        paragraph(&format!("<w:pPr><w:rPr>{both}</w:rPr></w:pPr>{withdrawn}")),
        plain("2. Prices:"),
        table(&[&["SECRET", "9"], &["Desk", "5"]]).replacen(
            "<w:tr>",
            &format!("<w:tr><w:trPr>{both}</w:trPr>"),
            1,
        ),
    ];
    let file = File::of(&body.concat());
    let (marked, written) = file.sent(&[], &[]).unwrap();
    assert!(!marked.everything().contains("SECRET"));
    assert_eq!(
        (written.left_out, written.revisers),
        (vec![LeftOut::WithdrawnWording], vec!["Them".into()])
    );
}

#[test]
fn comments_are_listed_by_author_and_only_the_chosen_ones_stay() {
    let authors = ["Them", "Partner", "Partner"];
    let reference = |id| {
        format!(
            r#"<w:commentRangeStart w:id="{id}"/><w:commentRangeEnd w:id="{id}"/><w:r><w:commentReference w:id="{id}"/></w:r>"#
        )
    };
    let comment = |id: usize| {
        format!(
            r#"<w:comment w:id="{id}" w:author="{0}">{1}</w:comment>"#,
            authors[id],
            plain(&format!("Said by {}", authors[id]))
        )
    };
    let file = File::with_more(
        &paragraph(&(run(LAW) + &[0, 1, 2].map(reference).concat())),
        &[("comments", &[0, 1, 2].map(comment).concat())],
        &[
            ("word/people.xml", "<people>Partner</people>"),
            ("word/_rels/document.xml.rels", &links(&[("people", "people.xml")])),
        ],
    );
    let by = |author: &str, count| CommentsBy { author: author.into(), count };
    assert_eq!(
        file.draft().unwrap().comments(&READING).unwrap(),
        [by("Partner", 2), by("Them", 1)]
    );
    assert!(!sent(&file).0.contains("Said by"));

    let (marked, written) = file.sent(&[], &["Them".into()]).unwrap();
    assert_eq!(marked.document.text, format!("{LAW}\n[comment: Them: Said by Them]"));
    assert!(!marked.everything().contains("Partner"));
    assert_eq!(marked.everything().matches("<w:commentRe").count(), 1);
    assert_eq!(written.left_out, [LeftOut::Comments(by("Partner", 2))]);
}

#[test]
fn properties_macros_and_parts_that_nothing_needs_are_left_out() {
    let shown = field("DOCPROPERTY Ref", &run("A-1"));
    let settings = r#"<w:attachedTemplate w:val="SECRET"/><w:docVars><w:docVar w:name="a" w:val="SECRET"/></w:docVars>"#;
    let file = File::with_more(
        &(plain(LAW) + &paragraph(&shown)),
        &[("settings", settings)],
        &[
            (
                "_rels/.rels",
                &links(&[
                    ("officeDocument", "word/document.xml"),
                    ("core-properties", "core.xml"),
                    ("custom-properties", "custom.xml"),
                ]),
            ),
            (
                "word/_rels/document.xml.rels",
                &links(&[
                    ("vbaProject", "vbaProject.bin"),
                    ("customXml", "../item.xml"),
                    ("hyperlink", "SECRET"),
                    ("theme", "theme.xml"),
                ]),
            ),
            ("core.xml", "<title>SECRET</title>"),
            (
                "custom.xml",
                r#"<Properties><property name="Ref">Shown</property><property name="Re">SECRET</property></Properties>"#,
            ),
            ("item.xml", "<matter>SECRET</matter>"),
            ("stray.txt", "SECRET"),
            ("word/vbaProject.bin", "SECRET"),
            ("word/theme.xml", "<theme>Colours</theme>"),
        ],
    );
    let (everything, left_out) = sent(&file);
    assert!(!everything.contains("SECRET") && !everything.contains("vbaProject"), "{everything}");
    assert!(everything.contains("Shown") && everything.contains("Colours"));
    assert_eq!(left_out, [LeftOut::Properties, LeftOut::Macros]);
}

fn message(attachments: &[(&str, &str)]) -> String {
    let attached = |(name, content): &(&str, &str)| {
        format!(
            "--{b}\nContent-Disposition: attachment; filename={name}\n\n{content}\n",
            b = attachments[0].0
        )
    };
    let (boundary, all) = (
        attachments.first().map_or("b", |it| it.0),
        attachments.iter().map(attached).collect::<String>(),
    );
    format!(
        "From: a@a.example\nSubject: SECRET\nContent-Type: multipart/mixed; boundary={boundary}\n\n--{boundary}\n\nSECRET advice.\n{all}--{boundary}--\n"
    )
}

#[test]
fn of_an_e_mail_only_its_one_attached_draft_is_sent() {
    let direct = message(&[("draft.txt", LAW)]);
    for mail in [message(&[("forwarded.eml", &direct)]), direct] {
        let (marked, written) = File::read("a.eml", mail.into()).sent(&[], &[]).unwrap();
        assert_eq!((&*marked.document.text, written.left_out), (LAW, vec![LeftOut::Message]));
    }
    for attached in [&[][..], &[("draft.txt", LAW), ("advice.txt", "SECRET")]] {
        let fault = File::read("a.eml", message(attached).into()).draft().err();
        let attached = attached.iter().map(|it| it.0.to_owned()).collect();
        assert_eq!(fault, Some(Fault::NoOneDraft { attached }));
    }
}

#[test]
fn a_file_made_from_the_text_has_none_of_the_readers_marks() {
    let text = format!(
        "{LAW} Pay\u{1} in [struck out: thirty] ten days.\n\n[comment: Partner: SECRET]\n\n[footer: Draft 2]"
    );
    let file = File::read("a.txt", text.into());
    let (marked, written) = file.sent(&[file.replace("Pay\u{1} in", "Settle in")], &[]).unwrap();
    assert_eq!(
        marked.accepted(),
        format!("{LAW} Settle in [struck out: thirty] ten days.\n[footer: Draft 2]")
    );
    assert!(["SECRET", "struck out", "[footer"].iter().all(|it| !marked.everything().contains(it)));
    assert_eq!(written.left_out, [LeftOut::AllComments]);
}

#[test]
fn track_changes_is_left_on_and_protection_is_pointed_out() {
    let settings = r#"<w:zoom/><w:documentProtection w:edit="forms" w:enforcement="1"/>"#;
    let (marked, written) =
        File::with(&plain(LAW), &[("settings", settings)]).sent(&[], &[]).unwrap();
    assert!(
        marked
            .part("word/settings.xml")
            .contains("<w:zoom/><w:trackRevisions/><w:documentProtection")
    );
    assert!(written.is_protected);
    let (marked, written) = File::of(&plain(LAW)).sent(&[], &[]).unwrap();
    assert!(
        marked.part("word/settings.xml").contains("<w:trackRevisions/>") && !written.is_protected
    );
}

#[test]
fn nothing_is_made_if_accepting_would_not_give_the_wording() {
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, plain("Before tax."));
    let body = paragraph(&(run("The fee") + r#"<w:r><w:footnoteReference w:id="1"/></w:r>"#))
        + &plain("It is due.");
    let file = File::with(&body, &[("footnotes", &note)]);
    let fault = file.sent(&[file.replace("due", "due[1]")], &[]).err();
    assert!(matches!(fault, Some(Fault::NotAsAsked(it)) if it.old == "It is due[1]."));
}
