use proviso_documents::Document;
use proviso_terms::Kind::*;
use proviso_terms::Stated;

use crate::{check, terms_on};

const DATED: &str = "SERVICES AGREEMENT\n\nThis Agreement is made on 10 March 2025 between Northwind Ltd (the \"Supplier\") and Contoso Ltd (the \"Customer\").";
const EFFECTIVE: &str = "SERVICES AGREEMENT\n\nThis Agreement is entered into as of April 1, 2025 (the \"Effective Date\") by and between Northwind, Inc. (\"Supplier\") and Contoso LLC (\"Customer\").";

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
fn a_value_has_its_sentence_and_clause() {
    let text = format!(
        "{DATED}\n\n1. Scope\n\nAll of it.\n\n2. Law\n\n2.1 Notices are in writing. This Agreement is governed by Swiss law."
    );
    let terms = terms_on("2026-01-01", &text, &[]);
    let source = terms.get(GoverningLaw).unwrap().source.as_ref().unwrap();
    assert_eq!(source.quote, "This Agreement is governed by Swiss law.");
    assert_eq!(source.clause.as_deref(), Some("2.1"));
    let parties = Stated::read(&Document::from_text(&text), "").facts.parties;
    let roles: Vec<_> = parties.iter().map(|p| (&*p.name, p.role.as_deref())).collect();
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
