use proviso_terms::Kind::*;

use crate::{check, terms_on};

const DATED: &str = "SERVICES AGREEMENT\n\nThis Agreement is made on 10 March 2025 between Northwind Ltd (the \"Supplier\") and Contoso Ltd (the \"Customer\").";
const EFFECTIVE: &str = "SERVICES AGREEMENT\n\nThis Agreement is entered into as of April 1, 2025 (the \"Effective Date\") by and between Northwind, Inc. (\"Supplier\") and Contoso LLC (\"Customer\").";

#[test]
fn the_first_term() {
    check(
        EFFECTIVE,
        &[Ends],
        r#"
        The term of this Agreement is three (3) years from the Effective Date. => 2028-04-01
        Unless sooner terminated, this Agreement shall remain in force for a period of eighteen (18) months. => 2026-10-01
        Unless terminated earlier in accordance with Section 9 this Agreement will expire on the second anniversary of the Effective Date. => 2027-04-01
        This Agreement shall have an initial term of one year, and shall renew for two-year terms. => 2026-04-01
        The initial term (the "Initial Term") shall begin on the Effective Date and end at 11:59 p.m. on June 30, 2027. => 2027-06-30
        The term of this Agreement shall commence on the Effective Date and end five (5) years thereafter. => 2030-04-01
        "Term" means the period of 24 months starting on the Effective Date. => 2027-04-01
        "Term" shall mean the period commencing on the Effective Date and ending on December 31, 2029. => 2029-12-31
        The Term of this Agreement shall be for the period May 1, 2025 through April 30, 2026. => 2026-04-30
        This Agreement is for a two (2) year term. => 2027-04-01
        The initial term of this Agreement shall be a five-year period beginning on the Effective Date. => 2030-04-01
        Term. This Agreement becomes effective on the Effective Date and continues for ten (10) years. => 2035-04-01
        The term of this Agreement (the "Term") shall commence on the Effective Date and shall continue until the date that is three (3) years after the Effective Date. => 2028-04-01
        The Consultant's engagement shall be for a term of six months. => 2025-10-01
        This Agreement shall terminate two (2) years from the date hereof. => 2027-04-01
        This Agreement, unless terminated earlier, expires on 31 December 2026. => 2026-12-31
        The duration of this Agreement is 3 years. => 2028-04-01
        This Agreement will take effect on the Effective Date and remain in effect for a period of 1 year; it is then renewable. => 2026-04-01
        The term of this Agreement shall commence on the Effective Date and, unless terminated under Section 8.2, shall continue in effect for three years thereafter. => 2028-04-01
        Subject to Section 12 the term of this Agreement shall expire on the Expiration Date. ¶ "Expiration Date" means March 31, 2028. => 2028-03-31
        The term of this Agreement shall be ten (10) Contract Years. => 2035-04-01
        The term hereof shall be one year and six months. => 2026-10-01
        4. Term ¶ Supplier is appointed as distributor for a period of four years. => 2029-04-01
        Initial Term | 36 months => 2028-04-01
        End Date: 30 June 2027 => 2027-06-30
        This Agreement shall continue indefinitely. => perpetual
        This Agreement remains in effect until terminated by either party on thirty (30) days' notice. => perpetual
        The term of this Agreement shall be [***] years. => redacted
        This Agreement shall expire on ________, 20__. => blank
        The term of this Agreement is five years from the first commercial sale. => -
        During the term of this Agreement and for two (2) years thereafter, Supplier shall keep records. => -
        The obligations of confidence in this Agreement shall continue for five years after termination. => -
        If the plant is destroyed, this Agreement shall terminate thirty (30) days later. => -
        Supplier warrants the goods for a period of twelve (12) months. => -
        The term of each Statement of Work shall be six months. => -
    "#,
    );
}

#[test]
fn the_start() {
    check(
        DATED,
        &[Signed, Starts, Ends],
        r#"
        "Commencement Date" means 1 June 2025. ¶ This Agreement starts on the Commencement Date and lasts for two years. => 2025-03-10 / 2025-06-01 / 2027-06-01
        This Agreement shall commence on the date hereof and continue for one year. => 2025-03-10 / 2025-03-10 / 2026-03-10
        This Agreement takes effect on signature by both parties. => 2025-03-10 / 2025-03-10 / -
        The term of this Agreement is one year. => 2025-03-10 / - / 2026-03-10
        The term of this Agreement is one year commencing on 1 July 2025. => 2025-03-10 / 2025-07-01 / 2026-07-01
        Subscription Start Date: 15 January 2026 ¶ Subscription Term: 24 months => 2025-03-10 / 2026-01-15 / 2028-01-15
        Contractual Term: ten years beginning on and including 1 May 2025 and ending on and including 30 April 2035. => 2025-03-10 / 2025-05-01 / 2035-04-30
        Effective Date: 1 May 2025 ¶ Term: 12 months => 2025-03-10 / 2025-05-01 / 2026-05-01
        "Effective Date" means the date of this Agreement. => 2025-03-10 / 2025-03-10 / -
        "Effective Date" means the day on which the regulator approves. ¶ The term of this Agreement is one year from the Effective Date. => 2025-03-10 / - / -
        The Effective Date of this Agreement is [insert date]. => 2025-03-10 / blank / -
    "#,
    );
}

#[test]
fn renewal_and_the_notice_to_stop_it() {
    check(
        EFFECTIVE,
        &[RenewsFor, NoticeToStopRenewal],
        r#"
        This Agreement renews automatically for successive one-year terms unless either party gives ninety (90) days' prior written notice. => P1Y / P90D
        Thereafter it shall be extended for further periods of six (6) months each, unless terminated by notice of at least three months. => P6M / P3M
        The Term will renew for additional 12 month periods. Either party may prevent renewal by notice at least 45 days before the end of the Term. => P12M / P45D
        This Agreement shall continue from year to year thereafter unless notice is given not more than 120 days nor less than 60 days before the anniversary. => P1Y / P60D
        Unless either party gives notice sixty days prior to expiry, this Agreement will automatically renew for two (2) successive three (3) year terms. => P3Y / P60D
        The term of this Agreement is two years. It renews automatically for like periods, unless a party objects in writing 30 days in advance. => P2Y / P30D
        The Agreement will be automatically renewed for another year unless cancelled with one month's notice. => P1Y / P1M
        This Agreement will automatically renew for an additional period of one (1) year unless notice is given between 90 and 120 days before expiry. => P1Y / P90D
        Auto-Renewal: Yes, 12 months ¶ Notice Period: 60 days before renewal => P12M / P60D
        Renewal Term: 12 months ¶ Non-renewal notice: 30 days => P12M / P30D
        Customer has the option to renew this Agreement for a further two years by notice given 90 days before expiry. => P2Y / -
        This Agreement automatically renews for [***] periods unless notice is given [***] days before expiry. => redacted / redacted
        This Agreement may be extended for one year by mutual agreement. => - / -
        This Agreement shall not automatically renew. => - / -
        The insurer shall give thirty (30) days' notice of non-renewal of the policy. => - / -
    "#,
    );
}

#[test]
fn termination_for_convenience() {
    check(EFFECTIVE, &[TerminationForConvenience], "
        Either party may terminate this Agreement for convenience on sixty (60) days' written notice. => P60D
        Customer may, by giving not less than three months' notice, terminate this Agreement. => P3M
        This Agreement may be terminated by either party, with or without cause, upon 30 days prior written notice. => P30D
        Customer may terminate this Agreement at any time for any reason. => allowed
        Either party may terminate this Agreement on 30 days' notice if the other is in material breach. => -
        9. Termination ¶ 9.1 It may be ended as follows: ¶ (a) on insolvency; ¶ (b) By either party upon sixty (60) days' notice. => P60D
        Neither party may terminate this Agreement for convenience. => -
        On termination of this Agreement for any reason, Supplier shall return the data within 30 days. => -
    ");
}

#[test]
fn payment_and_price() {
    check(EFFECTIVE, &[PaymentTerm, Price], "
        Customer shall pay a fee of $2,500 per month within thirty (30) days of the invoice. => P30D / $2,500 per month
        The total price is EUR 1.2 million. Payment terms are net 45. => P45D / EUR 1.2 million
        The annual fee is £12,000. Invoices are due 14 days after receipt. => P14D / £12,000 (annual)
        The purchase price is $[***]. => - / redacted
        Supplier shall refund any overpayment within 10 days, and carry insurance of $1,000,000. => - / -
    ");
}

#[test]
fn the_liability_cap() {
    check(EFFECTIVE, &[LiabilityCap], "
        Supplier's total liability shall not exceed $500,000. => $500,000
        IN NO EVENT WILL EITHER PARTY'S LIABILITY EXCEED THE FEES PAID IN THE LAST YEAR. => THE FEES PAID IN THE LAST YEAR
        Each party's liability is limited to twice the annual fees, except for fraud. => twice the annual fees
        Supplier's aggregate liability is capped at $[***]. => redacted
        Neither party is liable for indirect loss. => -
        Supplier is liable for all losses, including but not limited to legal fees. => -
    ");
}

#[test]
fn the_governing_law() {
    check(EFFECTIVE, &[GoverningLaw], "
        THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE STATE OF NEW YORK WITHOUT REGARD TO CONFLICTS. => New York
        English law governs this Agreement. => England
        This Agreement is construed under the laws of the United States and the State of Ohio. => Ohio
        This Agreement is governed by the laws of Costa Rica. => Costa Rica
        Governing law: Singapore => Singapore
        This Agreement is governed by the laws of the State of ________. => blank
        Supplier is organized under the laws of Delaware and governed by its board. => -
        Supplier shall comply with the laws of Texas. => -
    ");
}

#[test]
fn a_value_has_its_sentence_and_clause() {
    let text = format!(
        "{DATED}\n\n1. Scope\n\nAll of it.\n\n2. Law\n\n2.1 Notices are in writing. This Agreement is governed by Swiss law."
    );
    let terms = terms_on("2026-01-01", &text, &[]);
    let source = terms.get(GoverningLaw).unwrap().source.as_ref().unwrap();
    assert_eq!(source.quote, "This Agreement is governed by Swiss law.");
    assert_eq!(source.clause.as_deref(), Some("2.1"));
    let roles: Vec<_> = terms.parties.iter().map(|p| (&*p.name, p.role.as_deref())).collect();
    assert_eq!(roles, [("Northwind Ltd", Some("Supplier")), ("Contoso Ltd", Some("Customer"))]);
}

#[test]
fn struck_words_and_comments_are_not_terms() {
    check(
        EFFECTIVE,
        &[PaymentTerm],
        "
        Invoices are payable within [struck out: 30 days] 60 days of receipt. => P60D
        [comment: Legal: invoices should be payable within 10 days] => -
    ",
    );
}
