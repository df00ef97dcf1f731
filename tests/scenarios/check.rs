use proviso_engine::formats::{load, read_revisions};
use proviso_engine::view::Consent;
use proviso_engine::view::{
    Cell, CellAnswer, CellState, FindingEdit, HousePosition, Judgement, Playbook, ReviewRun,
    Sending, Suggestion, SuggestionState, Table,
};
use proviso_engine::{MarkUp, Replace};
use proviso_tests::{Desk, ENGLISH, Reply, files_holding};

use crate::export::{READING, read_back};
use crate::review::{run, run_all};
use crate::{has, lacks};

const DRAFT: &str = "SERVICES AGREEMENT

This Agreement is dated 1 March 2025 and is made between Alder Foods Ltd (the \"Customer\") and Birch Tools Inc. (the \"Supplier\").

1. This Agreement shall continue for five (5) years from the date of this Agreement.

2. The Supplier may subcontract any of the services.

3. The Supplier warrants the deliverables for ninety (90) days.

4. This Agreement is governed by the laws of the State of Delaware.

Signed for the Customer and the Supplier.
";
const SUBCONTRACTING: &str = "The supplier needs our consent to subcontract.";
const FALLBACK: &str = "[Them] shall not subcontract without the consent of [us].";

fn set(desk: &Desk, positions: &[(&str, Option<&str>)], party: Option<&str>) {
    let position = |(text, fallback): &(&str, Option<&str>)| HousePosition {
        fallback: fallback.map(str::to_owned),
        ..HousePosition::new(text)
    };
    let playbook =
        Playbook { positions: positions.iter().map(position).collect(), ..Playbook::default() };
    desk.engine.checks().set_positions(desk.session, playbook, party, Consent::NotAsked).unwrap();
}

fn findings(desk: &Desk) -> Vec<(Cell, CellAnswer)> {
    let table = desk.engine.reviews().table(desk.session).unwrap();
    let row = table.rows.into_iter().next().unwrap();
    let cell = |column| Cell { attachment: row.attachment, column };
    table.columns.iter().zip(row.cells).map(|(it, answer)| (cell(it.id), answer.unwrap())).collect()
}

fn checked(desk: &Desk, position: &str, reply: &str) -> (Judgement, CellAnswer) {
    desk.server.always(reply);
    set(desk, &[(position, None)], Some("Alder"));
    run(desk, ReviewRun { again: true, ..ReviewRun::new(desk.session) });
    let (_, answer) = findings(desk).remove(0);
    let CellState::Judged { judgement } = answer.state else { panic!("{:?}", answer.state) };
    (judgement, answer)
}

fn desk() -> Desk {
    let desk = Desk::new(6_000);
    desk.attach("draft.txt", DRAFT);
    desk
}

#[test]
fn a_position_on_a_key_term_is_decided_with_nothing_sent() {
    let desk = desk();
    let (judgement, term) = checked(&desk, "three years at most", "MEETS");
    assert_eq!(judgement, Judgement::Conflicts);
    has(
        &term.answer,
        "First term: 5 years. Your position was read as “First term: at most three years”",
    );
    assert_eq!(term.citations[0].found.as_ref().unwrap().clause.as_deref(), Some("1"));
    has(&term.suggestion.unwrap().wording.unwrap(), "continue for three years from");
    assert_eq!(checked(&desk, "English or Delaware law", "CONFLICTS").0, Judgement::Meets);
    assert!(desk.server.received().is_empty());
}

#[test]
fn the_model_gets_the_drafts_name_for_us_and_never_the_fallback() {
    let desk = desk();
    desk.server.always("CONFLICTS The Supplier may subcontract freely [#3].");
    set(&desk, &[(SUBCONTRACTING, Some(FALLBACK))], Some("Alder Foods"));
    run_all(&desk);
    let [request] = &desk.server.received()[..] else { panic!("one request") };
    has(request.last(), "The supplier needs Customer's consent to subcontract.");
    lacks(&request.text(), "without the consent");

    let (_, finding) = findings(&desk).remove(0);
    assert_eq!(finding.state, CellState::Judged { judgement: Judgement::Conflicts });
    has(&finding.citations[0].quote, "The Supplier may subcontract any of the services.");
    assert_eq!(
        finding.suggestion.unwrap().wording.unwrap(),
        "The Supplier shall not subcontract without the consent of the Customer."
    );
}

#[test]
fn nothing_is_met_without_a_quote_that_bears_it_out() {
    let desk = desk();
    for reply in [
        "MEETS It says “subcontractors need the Customer's prior written approval”.",
        "It probably meets the position.",
        "MEETS",
    ] {
        let (judgement, finding) = checked(&desk, SUBCONTRACTING, reply);
        assert_eq!(judgement, Judgement::Unclear, "{reply}");
        lacks(&finding.answer, "prior written approval");
    }
    let warranty = "MEETS “The Supplier warrants the deliverables for ninety (90) days.”";
    let (judgement, finding) = checked(&desk, "The warranty lasts at least 12 months", warranty);
    assert_eq!(judgement, Judgement::Unclear);
    has(&finding.answer, "outside your limit");
    assert_eq!(checked(&desk, "The warranty lasts at least 60 days", warranty).0, Judgement::Meets);
}

#[test]
fn we_means_nobody_until_the_party_is_known() {
    let desk = desk();
    for (party, reason) in [(None, "Say which party"), (Some("Cedar"), "no party called “Cedar”")]
    {
        set(&desk, &[(SUBCONTRACTING, None)], party);
        run_all(&desk);
        has(&findings(&desk)[0].1.answer, reason);
    }
    assert!(desk.server.received().is_empty());
}

#[test]
fn a_draft_is_silent_only_once_all_of_it_was_read() {
    let desk = Desk::new(1_000);
    let hidden = "Zebras may graze wherever the other side pleases.";
    desk.attach("long.txt", ENGLISH.contract("Supply Agreement", &[hidden], 120));
    let (judgement, finding) = checked(&desk, "Livestock stays outside.", "SILENT");
    assert_eq!(judgement, Judgement::Unclear);
    has(&finding.answer, "% of the draft that was read");

    let thorough = ReviewRun { thorough: true, again: true, ..ReviewRun::new(desk.session) };
    run(&desk, thorough.clone());
    has(&findings(&desk)[0].1.answer, "All of it was read.");
    desk.server.script(move |request| match request.last().contains(hidden) {
        true => Reply::Text(format!("CONFLICTS “{hidden}”")),
        false => Reply::text("SILENT"),
    });
    run(&desk, thorough);
    assert_eq!(findings(&desk)[0].1.state, CellState::Judged { judgement: Judgement::Conflicts });
    assert!(desk.server.received().iter().all(|request| request.tokens() <= 1_000));
}

#[test]
fn only_accepted_wording_enters_the_mark_up() {
    let mut desk = desk();
    desk.server.script(|request| match request.last().ends_with("subcontract.") {
        true => Reply::text(
            "CONFLICTS Our margin is at risk. “The Supplier may subcontract any of the services.”",
        ),
        false => Reply::text("SILENT"),
    });
    let positions = [
        ("three years at most", None),
        (SUBCONTRACTING, Some(FALLBACK)),
        ("We may audit the supplier.", Some("[Us] may audit [them] once a year.")),
        ("The supplier carries insurance.", Some("A million would do.")),
        ("Delaware law", Some("We would settle for Texas.")),
    ];
    set(&desk, &positions, Some("Customer"));
    run_all(&desk);
    let all = findings(&desk);
    for (cell, finding) in &all[1..3] {
        let accepted =
            Suggestion { state: SuggestionState::Accepted, ..finding.suggestion.clone().unwrap() };
        desk.engine.checks().settle(*cell, accepted).unwrap();
    }
    desk.restart();
    run(&desk, ReviewRun { again: true, ..ReviewRun::new(desk.session) });

    let path = desk.path("out.docx");
    let out = desk.engine.exports().output(&path, &[], Replace::OwnFile).unwrap();
    let file = desk.engine.library().attachments(desk.session).unwrap().remove(0);
    let choices = &Sending { author: Some("Counsel".into()), ..Sending::default() };
    let asked =
        MarkUp { attachment: file.id, version: &file.version.unwrap(), slips: false, choices };
    let written = desk.engine.redlines().of_findings(&asked, None, &out).unwrap();
    let text = read_back(&path);
    has(&text, "2. The Supplier shall not subcontract without the consent of the Customer.");
    has(&text, "Delaware.\nThe Customer may audit the Supplier once a year.\nSigned");
    has(&text, "five (5) years");
    let revisions =
        format!("{:?}", read_revisions(&path, &load(&path).unwrap(), &READING).unwrap());
    has(&revisions, "Counsel");
    for secret in ["three years", "needs our consent", "margin", "insurance", "million", "Texas"] {
        lacks(&format!("{text}{revisions}{}", written.cover_note), secret);
    }
}

#[test]
fn a_verdict_follows_an_amendment_and_suggests_no_change_to_its_words() {
    let desk = desk();
    assert_eq!(checked(&desk, "Delaware law", "").0, Judgement::Meets);
    let amendment = desk.attach(
        "amendment.txt",
        "AMENDMENT NO. 1\n\nThis Amendment is made on 5 May 2025 between Alder Foods Ltd and Birch Tools Inc.\n\n1. Clause 4 is replaced by: \"This Agreement is governed by the laws of Texas.\"",
    );
    let (judgement, finding) = checked(&desk, "Delaware law", "");
    assert_eq!((judgement, finding.suggestion), (Judgement::Conflicts, None));
    assert_eq!(finding.citations[0].found.as_ref().unwrap().attachment, amendment);
}

#[test]
fn with_no_model_the_user_picks_the_clause_gives_the_verdict_and_takes_the_fallback() {
    let desk = desk();
    set(&desk, &[(SUBCONTRACTING, Some(FALLBACK))], Some("Alder"));
    let check =
        || run(&desk, ReviewRun { quotes: true, again: true, ..ReviewRun::new(desk.session) });
    check();
    let (cell, unclear) = findings(&desk).remove(0);
    assert_eq!(unclear.state, CellState::Judged { judgement: Judgement::Unclear });
    has(&unclear.citations[0].quote, "may subcontract");
    has(&unclear.answer, "look for whether “The supplier needs Customer's consent to subcontract”");

    let edit = |edit| desk.engine.checks().edit(cell, &edit);
    assert!(edit(FindingEdit::Clause("no such words".into())).is_err());
    edit(FindingEdit::Clause("3".into())).unwrap();
    edit(FindingEdit::Verdict(Judgement::Conflicts)).unwrap();
    edit(FindingEdit::Fallback).unwrap();
    check();
    let (_, own) = findings(&desk).remove(0);
    assert!(own.own_verdict && own.state == CellState::Judged { judgement: Judgement::Conflicts });
    has(&own.citations[0].quote, "warrants the deliverables");
    has(&own.suggestion.unwrap().wording.unwrap(), "The Supplier shall not subcontract");

    edit(FindingEdit::Undo).unwrap();
    assert_eq!(findings(&desk)[0].1.citations, unclear.citations);
    assert!(desk.server.received().is_empty());
}

#[test]
fn a_playbook_is_suggested_by_the_kind_of_contract_and_the_side() {
    let desk = Desk::new(1_000);
    let draft = desk.attach("draft.txt", DRAFT);
    let names = |party| {
        let suggested = desk.engine.playbooks().suggested(draft, party).unwrap();
        suggested.into_iter().map(|playbook| playbook.name).collect::<Vec<_>>()
    };
    assert_eq!(names(None), ["Services, customer", "Services, supplier"]);
    assert_eq!(names(Some("Birch")), ["Services, supplier"]);
}

fn own(wording: &str, state: SuggestionState) -> Suggestion {
    Suggestion { wording: Some(wording.into()), comment: None, state, own: true }
}

#[test]
fn the_users_wording_outlasts_another_party_a_failure_and_a_changed_file() {
    let desk = desk();
    let reply = "CONFLICTS “The Supplier may subcontract any of the services.”";
    checked(&desk, SUBCONTRACTING, reply);
    let accepted = own("No subcontracting.", SuggestionState::Accepted);
    desk.engine.checks().settle(findings(&desk)[0].0, accepted.clone()).unwrap();
    let again = || {
        run(&desk, ReviewRun { again: true, ..ReviewRun::new(desk.session) });
        findings(&desk).remove(0).1.suggestion.unwrap()
    };

    desk.server.take();
    set(&desk, &[(SUBCONTRACTING, Some(FALLBACK))], Some("Birch"));
    run_all(&desk);
    has(desk.server.received()[0].last(), "needs Supplier's consent");
    assert_eq!(findings(&desk)[0].1.suggestion.as_ref(), Some(&accepted));

    desk.server.always("");
    assert_eq!(again(), accepted);
    desk.server.always(reply);
    desk.file("draft.txt", DRAFT.replace("five (5) years", "four (4) years"));
    assert_eq!(again(), accepted);

    desk.server.always("SILENT");
    for _ in 0..2 {
        assert_eq!(again(), own("No subcontracting.", SuggestionState::Open));
    }
}

#[test]
fn a_fallback_accepted_for_one_party_is_not_kept_for_the_other() {
    let desk = desk();
    desk.server.always("SILENT");
    let suggested = |party| {
        set(&desk, &[("We may audit.", Some("[Us] may audit [them]."))], Some(party));
        run_all(&desk);
        findings(&desk).remove(0).1.suggestion.unwrap()
    };
    let accepted = Suggestion { state: SuggestionState::Accepted, ..suggested("Alder") };
    desk.engine.checks().settle(findings(&desk)[0].0, accepted.clone()).unwrap();
    assert_eq!(suggested("Customer"), accepted);
    let Suggestion { wording, state, .. } = suggested("Birch");
    assert_eq!(wording.unwrap(), "The Supplier may audit the Customer.");
    assert_eq!(state, SuggestionState::Open);
}

#[test]
fn clear_erases_the_findings_and_leaves_the_playbooks() {
    let desk = desk();
    let own = Playbook {
        name: "Ours".into(),
        roles: vec![],
        positions: vec![HousePosition::new("No zebras")],
    };
    desk.engine.playbooks().save(own.clone()).unwrap();
    checked(&desk, SUBCONTRACTING, "CONFLICTS Quokkas abound: “The Supplier may subcontract”.");
    assert!(!files_holding(&desk.home(), "Quokkas").is_empty());
    desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
    for gone in ["Quokkas", SUBCONTRACTING] {
        assert_eq!(files_holding(&desk.home(), gone), Vec::<std::path::PathBuf>::new());
    }
    assert_eq!(desk.engine.playbooks().get("ours").unwrap(), own);
}

#[test]
fn every_shipped_playbook_reads_back_as_it_is_shared() {
    let desk = Desk::new(1_000);
    let playbooks = desk.engine.playbooks();
    let shipped = playbooks.list().unwrap();
    assert_eq!(shipped.len(), 32);
    for playbook in shipped.into_iter().map(|listed| listed.playbook) {
        assert!(playbook.positions.len() >= 5 && !playbook.roles.is_empty(), "{}", playbook.name);
        let path = desk.file("shared.md", playbooks.text(playbook.clone()).unwrap());
        assert_eq!(playbooks.read(&path).unwrap(), playbook);
    }
}

#[test]
fn a_playbook_reads_as_people_type_it() {
    let desk = Desk::new(1_000);
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let numbered = "Our positions, 2026\r\n\r\n1. 1.5 years at most\r\n2) No zebras,\r\n   ever\r\n   FALLBACK: Horses\r\n   only.\r\n";
    let plain = "1.5 years at most\n\nNo zebras, ever\nFallback: Horses only.";
    for bytes in [numbered.into(), utf16(numbered), plain.into()] {
        let read = desk.engine.playbooks().read(&desk.file("ours.txt", bytes)).unwrap();
        let zebras = HousePosition {
            fallback: Some("Horses only.".into()),
            ..HousePosition::new("No zebras, ever")
        };
        assert_eq!(
            (read.name, read.positions),
            ("ours".into(), vec![HousePosition::new("1.5 years at most"), zebras])
        );
    }
}
