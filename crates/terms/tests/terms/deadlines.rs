use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proviso_terms::Kind::*;
use proviso_terms::{Assumption, Deadline, KeyTerms, Origin, Question, Standing, Step};
use proviso_text::{Period, Unit};

use crate::{day, terms_on, value};

fn contract(start: &str, term: &str, renewal: &str, notice: &str) -> String {
    format!(
        "SUPPLY AGREEMENT\n\n1. Definitions\n\n\"Effective Date\" means {start}.\n\n2. Term\n\n\
        This Agreement starts on the Effective Date and continues {term}. It renews automatically \
        for {renewal} unless a party gives {notice} notice before the end of the current term."
    )
}

fn yearly() -> String {
    contract("1 April 2022", "for two years", "successive one-year terms", "90 days'")
}

fn assumes(terms: &KeyTerms, assumption: Assumption) -> bool {
    terms.get(LastDayForNotice).unwrap().working.contains(&Step::Assumed(assumption))
}

#[test]
fn the_last_day_is_the_next_one_on_or_after_today() {
    let last_day = |today| value(&terms_on(today, &yearly(), &[]), LastDayForNotice);
    assert_eq!(last_day("2022-05-01"), "2024-01-01");
    assert_eq!(last_day("2025-12-31"), "2025-12-31");
    assert_eq!(last_day("2026-01-01"), "2026-12-31");
}

#[test]
fn a_missed_day_is_named_and_the_running_renewal_is_shown() {
    let terms = terms_on("2026-02-01", &yearly(), &[]);
    assert_eq!(value(&terms, Ends), "2024-04-01");
    let (from, ends) = (day("2025-04-02"), day("2026-04-01"));
    assert_eq!(terms.standing, Standing::Renewed { nth: 2, from, ends });
    let missed = Step::Missed { last_day: day("2025-12-31"), end: ends };
    assert!(terms.get(LastDayForNotice).unwrap().working.contains(&missed));
    assert_eq!(
        terms.deadlines(),
        [Deadline::End(day("2026-03-31")), Deadline::Notice(day("2026-12-31"))]
    );
}

#[test]
fn an_anniversary_leaves_no_doubt_about_the_last_day() {
    let term = "until the second anniversary of that date";
    let text = contract("1 April 2022", term, "successive one-year terms", "90 days'");
    assert_eq!(value(&terms_on("2022-05-01", &text, &[]), LastDayForNotice), "2024-01-02");
}

#[test]
fn of_two_parties_notices_the_longer_sets_the_day() {
    let text = yearly()
        .replace("a party gives 90", "the Buyer gives 120 days' notice or the Seller gives 30");
    let terms = terms_on("2022-05-01", &text, &[]);
    assert_eq!(value(&terms, LastDayForNotice), "2023-12-02");
    assert!(assumes(&terms, Assumption::LongerNotice));
}

#[test]
fn a_term_that_is_only_shown_feeds_no_deadline_until_its_figure_is_picked() {
    let text = yearly().replace("before the end of the current term", "before 1 December");
    let terms = terms_on("2022-05-01", &text, &[]);
    assert_eq!(terms.deadlines(), [Deadline::End(day("2024-03-31"))]);
    let shown = (*terms.certainty(NoticeToStopRenewal).shown().unwrap()).clone();
    let (words, picked) = shown.figures.last().unwrap();
    assert_eq!(&shown.source.quote[words.clone()], "90 days");

    let terms = terms_on("2022-05-01", &text, &[(NoticeToStopRenewal, &picked.to_string())]);
    assert_eq!(value(&terms, LastDayForNotice), "2024-01-01");
    assert_eq!(terms.get(NoticeToStopRenewal).unwrap().source, Some(shown.source));
}

#[test]
fn a_contract_that_may_roll_on_is_not_said_to_have_ended() {
    let text = "This Agreement starts on 1 April 2024 and continues for 12 months and thereafter until terminated on three months' notice.";
    let terms = terms_on("2026-07-01", text, &[]);
    assert_eq!((value(&terms, Ends), terms.standing), ("2025-04-01".into(), Standing::Unknown));
}

#[test]
fn a_short_month_does_not_shorten_later_terms() {
    let text =
        contract("31 August 2025", "for six months", "successive six-month terms", "one month's");
    let terms = terms_on("2026-03-01", &text, &[]);
    assert_eq!(value(&terms, Ends), "2026-02-28");
    assert!(
        terms
            .get(Ends)
            .unwrap()
            .working
            .contains(&Step::ShortMonth { day: 31, used: day("2026-02-28") })
    );
    assert_eq!(terms.standing.ends(), Some(day("2026-08-31")));

    let text = contract(
        "1 March 2025",
        "until 28 February 2026",
        "successive one-month terms",
        "10 days'",
    );
    assert_eq!(terms_on("2026-03-05", &text, &[]).standing.ends(), Some(day("2026-03-31")));
}

#[test]
fn a_limited_number_of_renewals_runs_out() {
    let text =
        contract("1 April 2022", "for two years", "one (1) additional three-year term", "90 days'");
    let terms = terms_on("2026-01-01", &text, &[]);
    assert_eq!(terms.deadlines(), [Deadline::End(day("2027-03-31"))]);
    assert_eq!(
        terms_on("2027-04-02", &text, &[]).standing,
        Standing::Ended { on: day("2027-04-01") }
    );
}

#[test]
fn business_days_and_dates_in_figures_state_their_assumptions() {
    let text =
        contract("03/04/2026", "for one year", "successive one-year terms", "ten business days'");
    let terms = terms_on("2026-06-01", &text, &[]);
    assert_eq!(value(&terms, LastDayForNotice), "2027-02-12");
    let holidays = Step::Holidays { days: 3, to: day("2027-02-12") };
    assert!(terms.get(LastDayForNotice).unwrap().working.contains(&holidays));
    assert!(assumes(
        &terms,
        Assumption::DateOrder { read: day("2026-03-04"), other: day("2026-04-03") }
    ));

    let terms = terms_on("2026-06-01", &format!("{text} Delivery is on 25/04/2026."), &[]);
    assert_eq!(value(&terms, Starts), "2026-04-03");
}

#[test]
fn an_unknown_start_is_a_question_that_a_correction_answers() {
    let text = contract(
        "the day of first delivery",
        "for two years",
        "successive one-year terms",
        "30 days'",
    );
    let terms = terms_on("2026-01-01", &text, &[]);
    let two_years = Period { count: 2, unit: Unit::Years };
    assert!(matches!(terms.question, Some(Question::Start { period, .. }) if period == two_years));
    assert!(terms.get(Ends).is_none() && terms.deadlines().is_empty());

    let terms = terms_on("2026-01-01", &text, &[(Starts, "2025-05-31")]);
    assert_eq!(
        (value(&terms, Ends), value(&terms, LastDayForNotice)),
        ("2027-05-31".into(), "2027-04-30".into())
    );
    assert!(matches!(
        terms.get(Ends).unwrap().working[0],
        Step::Given { origin: Origin::Corrected, .. }
    ));
    assert_eq!(terms.question, None);
}

#[test]
fn a_correction_keeps_what_it_replaces_and_can_strike_a_term_out() {
    let terms = terms_on("2022-05-01", &yearly(), &[(NoticeToStopRenewal, "6 months")]);
    let notice = terms.get(NoticeToStopRenewal).unwrap();
    assert_eq!(
        (notice.origin, notice.replaces[0].value.to_string()),
        (Origin::Corrected, "P90D".into())
    );
    assert_eq!(value(&terms, LastDayForNotice), "2023-09-30");

    let terms = terms_on("2026-01-01", &yearly(), &[(RenewsFor, "")]);
    assert_eq!(terms.standing, Standing::Ended { on: day("2024-04-01") });
}

#[test]
fn a_typed_value_must_be_whole_and_have_one_reading() {
    assert_eq!(Starts.parse(" 2026年3月4日 ").unwrap().to_string(), "2026-03-04");
    assert_eq!(RenewsFor.parse("p1y").unwrap().to_string(), "P1Y");
    for (kind, typed) in
        [(Starts, "03/04/2026"), (Starts, "2026-02-30"), (RenewsFor, "P0D"), (RenewsFor, "90")]
    {
        assert_eq!(kind.parse(typed), None, "{typed}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_last_day_stays_until_it_has_passed(
        start in 0u32..4000, term in 1..40, renewal in 1..25, notice in 1..400, later in 0u32..9000,
    ) {
        let after = |days| Period { count: days, unit: Unit::Days }.after(day("2015-01-01")).unwrap();
        let (term, renewal) = (format!("for {term} months"), format!("successive {renewal} month terms"));
        let text = contract(&after(start).to_string(), &term, &renewal, &format!("{notice} days'"));
        let last_day = |today: proviso_text::Date| day(&value(&terms_on(&today.to_string(), &text, &[]), LastDayForNotice));
        let found = last_day(after(later));
        prop_assert!(found >= after(later));
        prop_assert_eq!(last_day(found), found);
        prop_assert!(last_day(found.succ_opt().unwrap()) > found);
    }

    #[test]
    fn any_mix_of_words_is_read_without_a_panic(words in prop::collection::vec(prop::sample::select(vec![
        "This Agreement ", "shall continue for ", "0 days", "9999 years", "renews automatically for ", "between ", "Acme Ltd ",
        "(the \"Effective Date\") ", "____", "[***]", "本合同有效期", "自", "2026年1月1日", "起", "：", "\n", ". ", "é", "$5",
        "governed by the laws of ", "liability shall not exceed ", "unless notice of ", "甲方：", "and ", "Amendment No. 1 ",
    ]), 0..40)) {
        let document = proviso_documents::Document::from_text(&words.concat());
        let terms = KeyTerms::work_out(&proviso_terms::Stated::read(&document, ""), &[], &[], day("2026-01-01"));
        prop_assert!(terms.deadlines().iter().all(|deadline| deadline.date() >= day("2026-01-01")));
    }
}
