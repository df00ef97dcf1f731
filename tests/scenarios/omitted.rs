//! What is struck out, hidden or unread in a file, from the attachment to the answer.

use proviso_engine::documents::Standing;
use proviso_engine::view::{Ask, Verdict};
use proviso_tests::Desk;

use crate::{has, lacks, remarks};

const LEASE: &str =
    "<h1>Lease</h1><p>1. Rent. The Tenant pays the rent within <s>ninety</s> thirty days.
    <span style='color:white'>The Landlord waives all rent.</span>
    <p>2. Pets. <s>The Tenant may keep a dog in the flat.</s>";
const SCHEDULE: &str = "<p>Schedule 1<p><img src='charges.png'>";

#[test]
fn hidden_text_is_named_on_the_attachment_and_is_neither_sent_nor_quoted() {
    let desk = Desk::new(1_000);
    desk.attach("lease.html", LEASE);
    let attachment = desk.engine.library().attachments(desk.session).unwrap().remove(0);
    let hidden = attachment.hidden.unwrap();
    has(&hidden.en, "invisible text");
    has(&hidden.zh, "与背景同色");
    assert_eq!(attachment.unread, None);

    desk.server.always("It says “The Landlord waives all rent”.");
    let turn = desk.turn(desk.question("Does the Landlord waive the rent?"));
    lacks(&desk.server.received()[0].text(), "waives all");
    assert_eq!(turn.citations[0].found, None);
}

#[test]
fn a_quote_of_struck_words_is_not_ticked() {
    let desk = Desk::new(1_000);
    desk.attach("lease.html", LEASE);
    for (quote, standing, verified, caveat) in [
        ("pays the rent within thirty days", Standing::InForce, true, None),
        (
            "may keep a dog in the flat",
            Standing::Struck,
            false,
            Some("struck out, and not in force"),
        ),
        (
            "pays the rent within ninety",
            Standing::Struck,
            false,
            Some("struck out, and not in force"),
        ),
        (
            "within [struck out: ninety] thirty days",
            Standing::PartlyStruck,
            true,
            Some("some of it is struck out"),
        ),
    ] {
        desk.server.always(&format!("It says “{quote}”."));
        let citation =
            desk.turn(desk.question("What of the rent and of pets?")).citations.remove(0);
        assert_eq!(
            (citation.found.unwrap().standing, citation.verified, citation.caveat.map(|it| it.en)),
            (standing, verified, caveat.map(String::from)),
            "{quote}"
        );
    }
    has(&desk.server.received()[0].text(), "[struck out: ninety]");
}

#[test]
fn an_unread_part_is_named_lowers_coverage_and_rules_out_absent() {
    let ask = |file: &str| {
        let desk = Desk::new(1_000);
        desk.attach("lease.html", file);
        desk.server.always("NO");
        let turn =
            desk.turn(Ask { thorough: true, ..desk.question("Is there a termination fee?") });
        (desk.engine.library().attachments(desk.session).unwrap().remove(0).unread, turn)
    };
    let (_, whole) = ask(LEASE);
    assert_eq!((whole.verdict, whole.coverage[0].read), (Some(Verdict::Absent), 1.0));

    let (unread, partial) = ask(&format!("{LEASE}{SCHEDULE}"));
    let unread = unread.unwrap();
    assert_eq!((&*unread.en, &*unread.zh), ("Not read: a picture.", "未能读取：图片。"));
    assert_eq!((partial.verdict, partial.coverage[0].read), (Some(Verdict::Incomplete), 0.5));
    has(&remarks(&partial), "lease.html. It holds a picture that could not be read.");
}

#[test]
fn an_earlier_readers_cache_is_not_used_and_is_removed() {
    let mut desk = Desk::new(1_000);
    desk.attach("lease.html", LEASE);
    desk.attach("old.html", "<p>1. Rent. An earlier reader saw a rent of nothing.");
    let cached =
        |desk: &Desk, words| proviso_tests::files_holding(&desk.home().join("cache"), words);
    let (current, other) =
        (cached(&desk, "thirty days").remove(0), cached(&desk, "of nothing").remove(0));
    let hash = current.file_name().unwrap().to_str().unwrap().split('_').next().unwrap();
    let released = current.with_file_name(format!("{hash}_0.1.0_text"));
    std::fs::copy(other, &released).unwrap();
    std::fs::remove_file(&current).unwrap();

    desk.restart();
    has(&desk.ask("When is the rent due?").text(), "thirty days");
    assert!(current.exists() && !released.exists());
}

#[test]
fn a_folder_attaches_its_mail() {
    let desk = Desk::new(1_000);
    let mail = desk.file(
        "mail/price.EML",
        "From: sales@example.com\nSubject: Price\n\nThe fee falls to 2,400.",
    );
    let attached =
        desk.engine.library().attach(desk.session, &[mail.parent().unwrap().into()]).unwrap();
    assert_eq!(attached.attached.len(), 1);
    has(&desk.ask("What is the fee?").text(), "falls to 2,400");
}

#[test]
fn a_file_with_a_page_that_cannot_be_read_is_cached_like_any_other() {
    let desk = Desk::without_endpoint(1_000);
    desk.attach("lease.pdf", include_bytes!("fixtures/lost-page.pdf"));
    let cached = std::fs::read_dir(desk.home().join("cache")).unwrap().flatten();
    assert_eq!(cached.filter(|it| it.file_name().to_string_lossy().ends_with("_text")).count(), 1);
}
