//! What a request and its manifest hold, when the vault knows the documents.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_context::{
    Assembly, Budget, Findings, Job, Kind, Masked, Register, Request, Restorer, Task, Tokenizer,
    Typed, Vault, View, assemble, isolated,
};

const BUDGET: Budget = Budget { tokens: 6_000, tokenizer: Tokenizer::O200k };
const LEASE: &str = "This lease is between Quillmere Foods Ltd and Edda Marrowby, of 14 Larch Road, \
    Leeds LS6 2AB, born 3 March 1980.\nStaff | Passport\nIvo | 533418276\nUna | 533418277";

fn knowing(document: &str) -> Vault {
    Vault::default().knowing(Arc::new(Register::new([(1, &Findings::of(document))])))
}

fn request(text: &str, vault: &mut Vault) -> Request {
    isolated("", text, BUDGET, vault).expect("room for it")
}

fn sent(text: &str, vault: &mut Vault) -> String {
    request(text, vault).messages().last().expect("a message").content.clone()
}

#[test]
fn what_a_document_shows_to_be_private_is_masked_far_from_there() {
    let mut vault = knowing(LEASE);
    assert_eq!(sent("Una | 533418277", &mut vault), "Una | [PASSPORT_1]");
    assert_eq!(vault.entries().len(), 1, "only what was sent is kept");
    assert_eq!(sent("can marrowby sublet?", &mut vault), "can [PERSON_1_SURNAME] sublet?");
    assert_eq!(sent("EDDA MARROWBY", &mut vault), "[PERSON_1]");
    assert_eq!(
        vault.restore(r"Ms [PERSON\_1\_SURNAME] is PERSON_1, or [PERSON_1_ALIAS]."),
        "Ms Marrowby is Edda Marrowby, or Edda Marrowby."
    );
}

#[test]
fn a_person_whom_the_user_introduced_stays_masked_in_later_turns() {
    let mut vault = Vault::default();
    assert_eq!(sent("I act for Mr. Ivo Strell.", &mut vault), "I act for Mr. [PERSON_1].");
    let mut later = Vault::new(vault.entries().to_vec(), &[]);
    assert_eq!(sent("Must Strell pay?", &mut later), "Must [PERSON_1_SURNAME] pay?");
}

#[test]
fn revealing_a_name_reveals_its_parts_and_nothing_else() {
    let mut vault = knowing(LEASE).revealing(&["edda marrowby".into()]);
    assert_eq!(
        sent("Edda Marrowby, Ms Marrowby, 533418276", &mut vault),
        "Edda Marrowby, Ms Marrowby, [PASSPORT_1]"
    );
}

#[test]
fn a_model_inside_proviso_is_shown_people_but_the_record_is_masked() {
    let question =
        "Is Edda Marrowby at 14 Larch Road, Leeds LS6 2AB, born 3 March 1980, 533418276?";
    let view = View::Isolated(Typed { question: question.into(), selection: None });
    let job = Job {
        reply_form: None,
        shares: proviso_context::Shares::USUAL,
        instructions: "Answer.",
        task: Task::Ask,
        states_task: false,
        fingerprint: String::new(),
        budget: BUDGET,
    };
    let Assembly { request, manifest } =
        assemble(view, &job, &mut knowing(LEASE).showing_people(true)).unwrap();
    assert!(request.shows_people());
    assert_eq!(
        request.messages()[1].content,
        "Is Edda Marrowby at 14 Larch Road, Leeds LS6 2AB, born [BIRTHDATE_1], [PASSPORT_1]?"
    );
    assert_eq!(
        manifest.replay().unwrap()[1].content,
        "Is [PERSON_1] at [ADDRESS_1], born [BIRTHDATE_1], [PASSPORT_1]?"
    );
}

#[test]
fn a_listed_name_is_found_in_a_file_name_and_when_cut_short() {
    let names = [
        "Heron Holdings".into(),
        "Lark & Pryce".into(),
        "Société Vireo".into(),
        "苍鹭控股集团".into(),
    ];
    for (text, masked) in [
        ("Heron_Holdings.pdf", "[NAME_1].pdf"),
        ("2024.heron.holdings.v2.pdf", "2024.[NAME_1].v2.pdf"),
        ("Heron%20Holdings+MSA Heron+Holdings", "[NAME_1]+MSA [NAME_1]"),
        ("SignedHeronHoldingsMSA.pdf", "Signed[NAME_1]MSA.pdf"),
        ("Lark_and_Pryce.pdf Societe-Vireo.pdf", "[NAME_1].pdf [NAME_2].pdf"),
        ("苍鹭_控股集团.docx", "[NAME_1].docx"),
        ("Lease of Heron Hol…final.pdf", "Lease of [NAME_1]…final.pdf"),
        ("Lease…ron_Holdings.pdf 与苍鹭控…", "Lease…[NAME_1].pdf 与[NAME_2]…"),
        ("A heronry holding… and so on", "A heronry holding… and so on"),
    ] {
        assert_eq!(sent(text, &mut Vault::new(Vec::new(), &names)), masked);
    }
}

#[test]
fn placeholders_from_the_first_release_keep_their_meaning() {
    let stored = |placeholder: &str, kind, value: &str| Masked {
        placeholder: placeholder.into(),
        kind,
        value: value.into(),
    };
    let entries = vec![
        stored("[NAME_1]", Kind::Name, "Edda Marrowby"),
        stored("[PHONE_2]", Kind::Phone, "9123 4567"),
    ];
    let mut vault =
        Vault::new(entries, &[]).knowing(Arc::new(Register::new([(1, &Findings::of(LEASE))])));
    let masked = sent("Edda Marrowby, Marrowby, 91234567, 13812345678", &mut vault);
    assert_eq!(masked, "[NAME_1], [NAME_1_SURNAME], [PHONE_2], [PHONE_3]");
    assert_eq!(vault.restore(&masked), "Edda Marrowby, Marrowby, 9123 4567, 13812345678");
}

#[test]
fn a_passage_is_never_cut_inside_a_value() {
    let (findings, street) = (Findings::of(LEASE), LEASE.find("14 Larch").unwrap());
    assert_eq!(findings.cut_from(street), street);
    assert!(LEASE[findings.cut_from(street + 14)..].starts_with(", born"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn people_are_restored_however_the_stream_is_cut(
        words in prop::collection::vec(prop::sample::select(vec![
            "Edda Marrowby", "Ms Marrowby", "Edda", "[PERSON_1_SURNAME]", "PERSON_1", "14 Larch Road, Leeds LS6 2AB", "pays", "张伟先生",
        ]), 1..10),
        chunk in 1..7usize,
    ) {
        let (text, mut vault) = (words.join("; "), knowing(LEASE));
        let sent = sent(&text, &mut vault);
        prop_assert!(["Edda", "Marrowby", "Larch", "张"].iter().all(|value| !sent.contains(value)));

        let (mut restorer, letters) = (Restorer::new(&vault), sent.chars().collect::<Vec<_>>());
        let streamed: String = letters.chunks(chunk).map(|piece| restorer.push(&String::from_iter(piece))).collect();
        prop_assert_eq!(streamed + &restorer.flush(), text);
    }

    #[test]
    fn any_text_passes_the_gate(
        text in "(Mr |Name: |Edda|Marrowby|É|İ|姓名：|张|伟|先生|路|号| Road|Suite |born |Tel|Password| \\| |…|%20|@|[0-9]{1,7}|[ .,_'’()“”\"\n\t-]|[A-Za-z]{1,4}){1,40}"
    ) {
        let mut vault = knowing(&text);
        let request = request(&text, &mut vault);
        prop_assert!(request.messages().iter().all(|message| !vault.restore(&message.content).contains("[PERSON_")));
    }
}
