//! A few documents and a conversation about them.

use std::ops::Range;
use std::sync::Arc;

use proviso_documents::Document;
use proviso_search::{Earlier, Embedder, Index, Models, Query, Ranking, Source, Why, rank};

pub const SUPPLY: &str = include_str!("supply.txt");
pub const LEASE: &str = include_str!("lease.txt");

type DrewOn = Vec<(usize, Range<usize>)>;

pub struct Desk {
    documents: Vec<(String, Index)>,
    turns: Vec<(String, DrewOn)>,
    models: Models,
    pub viewing: Option<usize>,
}

pub struct Found {
    pub scope: Vec<String>,
    pub hits: Vec<(usize, String, Why)>,
    pub semantic: bool,
}

impl Desk {
    /// Keyword search only.
    pub fn with(documents: &[(&str, &str)]) -> Desk {
        let index = |text| Index::new(Arc::new(Document::from_text(text)));
        Desk {
            documents: documents.iter().map(|&(name, text)| (name.into(), index(text))).collect(),
            turns: Vec::new(),
            models: Models::at("no-models".into()),
            viewing: None,
        }
    }

    pub fn embedded(mut self) -> Desk {
        self.models = Models::in_default_cache();
        for (_, index) in &self.documents {
            for model in Embedder::ALL {
                self.models.embed(index, model, &|| false).expect("the models are fetched");
            }
        }
        self
    }

    pub fn rank(&self, question: &str) -> Ranking {
        let turns = self.turns.iter();
        let earlier: Vec<_> = turns
            .map(|(question, drew_on)| Earlier { question, answer: "", drew_on: drew_on.clone() })
            .collect();
        let query =
            Query { question, earlier: &earlier, viewing: self.viewing, ..Query::default() };
        rank(&query, &self.sources(), &self.models)
    }

    pub fn ask(&mut self, question: &str) -> Found {
        let Ranking { scope, hits, semantic, .. } = self.rank(question);
        let drew_on = hits.iter().take(2).map(|hit| (hit.source, hit.span.clone())).collect();
        self.turns.push((question.into(), drew_on));
        Found {
            scope: scope.iter().map(|&source| self.documents[source].0.clone()).collect(),
            hits: hits
                .into_iter()
                .map(|h| (h.source, self.text(h.source)[h.span].into(), h.why))
                .collect(),
            semantic,
        }
    }

    pub fn first_quote(&self, question: &str) -> &str {
        let quote = self.rank(question).quotes(&self.sources(), 1).remove(0);
        &self.text(quote.source)[quote.span]
    }

    fn text(&self, source: usize) -> &str {
        &self.documents[source].1.document().text
    }

    fn sources(&self) -> Vec<Source<'_>> {
        self.documents.iter().map(|(name, index)| Source { name, index }).collect()
    }
}

impl Found {
    /// Why the passage that holds `words` is among the first `count`.
    #[track_caller]
    pub fn within(&self, count: usize, words: &str) -> Why {
        let hit = self.hits.iter().take(count).find(|(_, text, _)| text.contains(words));
        hit.unwrap_or_else(|| panic!("no {words:?} in the first {count} of {:#?}", self.hits)).2
    }

    pub fn lacks(&self, words: &str) -> bool {
        !self.hits.iter().any(|(_, text, _)| text.contains(words))
    }
}
