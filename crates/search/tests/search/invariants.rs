use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_documents::{ClauseKind, Document};
use proviso_search::Index;

use crate::desk::{Desk, SUPPLY};

fn text(pieces: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        8 => "[a-z]{1,9} |[租金违约合同第条三]{1,9}",
        4 => r"\. |; |, |。|: |\n\n|\n\n[1-9]\.[1-9] |\n\n\([a-c]\) |\n\n第[一二三]条 ",
        2 => "clause 1\\.1|June|that contract|the 0th schedule|第0份|\"Fee\" means |pay ",
        1 => r"\PC{1,4}|x{900}|长{400}",
    ];
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn passages_are_short_and_hold_every_word_once(text in text(200)) {
        let document = Arc::new(Document::from_text(&text));
        let index = Index::new(document.clone());
        let passages: Vec<_> = index.spans().map(|span| &document.text[span]).collect();
        let clauses = document.clauses.iter().filter(|clause| clause.kind != ClauseKind::Contents);
        let whole: String = clauses.map(|clause| document.clause_text(clause)).collect();
        let ink = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(ink(&passages.concat()), ink(&whole));
        prop_assert!(passages.iter().all(|passage| passage.chars().count() < 1200));
    }

    #[test]
    fn hits_are_in_scope_and_never_overlap(other in text(60), name in text(3), first in text(8), second in text(8)) {
        let mut desk = Desk::with(&[("supply.txt", SUPPLY), (&name, &other)]);
        desk.ask(&first);
        let mut ranking = desk.rank(&second);
        ranking.hits.sort_by_key(|hit| (hit.source, hit.span.start));
        prop_assert!(ranking.hits.iter().all(|hit| hit.score.is_finite() && ranking.scope.contains(&hit.source)));
        prop_assert!(ranking.hits.windows(2).all(|w| w[0].source < w[1].source || w[0].span.end <= w[1].span.start));
    }
}
