//! The second ranking and the quotes, with a stand-in for the model that likes one phrase.

use std::cell::Cell;
use std::sync::Arc;

use proviso_documents::Document;
use proviso_search::{
    Index, ModelError, Models, Query, RerankWeights, Source, Weights, Why, rank, rerank,
    rerank_with,
};

use crate::desk::SUPPLY;

fn index(text: &str) -> Index {
    Index::new(Arc::new(Document::from_text(text)))
}

/// Each hit's text and reason, and how many passages the model read.
fn reranked(documents: &[&str], question: &str, liked: &str) -> (Vec<(String, Why)>, usize) {
    let indexes: Vec<_> = documents.iter().map(|text| index(text)).collect();
    let sources: Vec<_> = indexes.iter().map(|index| Source { name: "a.txt", index }).collect();
    let read = Cell::new(0);
    let scorer = |pairs: &[(&str, &str)]| {
        read.set(read.get() + pairs.len());
        Ok(pairs.iter().map(|(_, text)| if text.contains(liked) { 9.0 } else { -9.0 }).collect())
    };
    let (query, models) = (Query { question, ..Query::default() }, Models::at("no-models".into()));
    let weights = (&Weights::default(), &RerankWeights::default());
    let hits = rerank_with(weights, &scorer, &query, &sources, &models).unwrap().hits;
    let text = |source: usize| &indexes[source].document().text;
    (
        hits.into_iter().map(|hit| (text(hit.source)[hit.span].to_owned(), hit.why)).collect(),
        read.get(),
    )
}

#[test]
fn a_passage_that_the_model_lifts_brings_its_amendment() {
    let amendment = "AMENDMENT NO. 1\n\nAlder Components Ltd and Birch Machines Inc. amend their \
        Supply Agreement.\n\n1. In clause 4.2, \"4%\" becomes \"6%\".";
    let (hits, _) = reranked(&[SUPPLY, amendment], "Must we pay invoices?", "Overdue sums");
    assert!(hits[0].0.contains("Overdue sums"), "{hits:?}");
    assert!(hits[1].0.contains("6%") && hits[1].1 == Why::Amendment, "{hits:?}");
}

#[test]
fn the_model_has_no_say_where_the_structure_answers() {
    for question in ["What does clause 4.2 say?", "Summarise this contract", "Who are the parties?"]
    {
        assert_eq!(reranked(&[SUPPLY], question, "pallets").1, 0, "{question}");
    }
}

#[test]
fn without_the_model_reranking_is_ranking() {
    let (index, models) = (index(SUPPLY), Models::at("no-models".into()));
    let sources = [Source { name: "a.txt", index: &index }];
    let query = Query { question: "Must we pay invoices?", ..Query::default() };
    let reranked = rerank(&query, &sources, &models, &|| false).unwrap();
    assert_eq!(reranked.hits, rank(&query, &sources, &models).hits);
}

#[test]
fn a_quote_takes_in_the_exception_at_the_end_of_its_clause_and_none_repeats_another() {
    let steps = "It shall keep a log of each step that it takes, and show the log on request. ";
    let text = format!(
        "1. Fees. They are due monthly.\n\n2. Repairs. The Supplier shall repair a faulty pump. {}\
         None of this applies after misuse.\n\n3. Pumps. Each pump is painted blue.",
        steps.repeat(7)
    );
    let (index, models) = (index(&text), Models::at("no-models".into()));
    let sources = [Source { name: "a.txt", index: &index }];
    let query = Query { question: "Who repairs a faulty pump?", ..Query::default() };
    let ranking = rank(&query, &sources, &models);
    let text = &index.document().text;
    assert!(!text[ranking.hits[0].span.clone()].contains("misuse"));
    let quotes: Vec<_> = ranking.quotes(&sources, 3).into_iter().map(|it| &text[it.span]).collect();
    assert!(quotes[0].starts_with("2. Repairs") && quotes[0].ends_with("misuse."), "{quotes:?}");
    assert!(quotes[1..].iter().all(|quote| !quote.contains("log")), "{quotes:?}");
}

#[test]
#[ignore = "needs `proviso models fetch`"]
fn reranking_can_be_cancelled() {
    let index = index(SUPPLY);
    let sources = [Source { name: "a.txt", index: &index }];
    let query = Query { question: "Must we pay invoices?", ..Query::default() };
    let result = rerank(&query, &sources, &Models::in_default_cache(), &|| true);
    assert!(matches!(result, Err(ModelError::Cancelled)));
}
