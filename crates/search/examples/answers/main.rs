//! How often the first quote holds a question's evidence, and how often the first passages do.
//!
//! docs/measurements.md gives the sets' format.

mod kept;

use std::collections::HashMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use proviso_search::{
    Earlier, Hit, Models, Query, RerankWeights, Source, Weights, model_for, rank_with, rerank_with,
};
use proviso_text::fold_case;
use serde::Deserialize;

use kept::Kept;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What a small model reads first, in tokens.
const FIRST_TOKENS: f32 = 600.0;

#[derive(Parser)]
struct Options {
    /// Files of labelled questions
    sets: Vec<PathBuf>,
    /// A folder that holds their documents
    #[arg(long, required = true)]
    documents: Vec<PathBuf>,
    /// A folder that keeps embeddings and the reranker's scores for the next run
    #[arg(long)]
    keep: PathBuf,
    /// Weights to try, as NAME=VALUE,NAME=VALUE. `passages=0` leaves the reranker out
    #[arg(long, default_value = "")]
    vary: Vec<String>,
    /// Search without the embedding models
    #[arg(long)]
    keywords: bool,
    /// Show each first quote that misses
    #[arg(long)]
    misses: bool,
}

#[derive(Deserialize)]
struct Row {
    doc: String,
    dialogue: String,
    question: String,
    evidence: Vec<String>,
}

#[derive(Default)]
struct Tally {
    answerable: u32,
    first_quote: u32,
    first_tokens: u32,
    follow_ups: u32,
    follow_ups_first: u32,
    quote_tokens: f32,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (models, kept) = (Models::in_default_cache(), Kept::in_folder(&options.keep)?);
    let mut indexes = HashMap::new();
    for variation in &options.vary {
        let weights = varied(variation)?;
        for set in &options.sets {
            let rows = fs::read_to_string(set)?;
            let rows = serde_json::Deserializer::from_str(&rows).into_iter();
            let rows: Vec<Row> = rows.collect::<serde_json::Result<_>>()?;
            let mut tally = Tally::default();
            for dialogue in rows.chunk_by(|a, b| a.dialogue == b.dialogue) {
                let name = &dialogue[0].doc;
                if !indexes.contains_key(name) {
                    let mut paths = options.documents.iter().map(|folder| folder.join(name));
                    let path = paths.find(|path| path.exists()).ok_or(format!("no {name}"))?;
                    indexes.insert(name.clone(), kept.index(&path)?);
                }
                let index = &indexes[name];
                let mut earlier = Vec::new();
                for row in dialogue {
                    if !options.keywords {
                        kept.embed(name, index, model_for(index, Some(&row.question)), &models)?;
                    }
                    let query =
                        Query { question: &row.question, earlier: &earlier, ..Query::default() };
                    let (sources, scorer) =
                        ([Source { name, index }], |it: &[(&str, &str)]| kept.score(it, &models));
                    let ranking = match weights.1.passages {
                        0 => rank_with(&weights.0, &query, &sources, &models),
                        _ => rerank_with(
                            (&weights.0, &weights.1),
                            &scorer,
                            &query,
                            &sources,
                            &models,
                        )?,
                    };
                    let quotes = ranking.quotes(&sources, 3);
                    let text = |hit: &Hit| &index.document().text[hit.span.clone()];
                    let quote = quotes.first().map_or("", text);
                    let is_right =
                        tally.add(row, !earlier.is_empty(), quote, ranking.hits.iter().map(text));
                    if options.misses && !is_right {
                        println!(
                            "{}\n  wanted {:?}\n  quoted {quote:?}",
                            row.question, row.evidence
                        );
                    }
                    // As in a conversation of quotes, which has no model's answer to lean on.
                    let quoted = quotes.into_iter().map(|quote| (quote.source, quote.span));
                    earlier.push(Earlier {
                        question: &row.question,
                        answer: "",
                        drew_on: quoted.collect(),
                    });
                }
            }
            tally.print(set, variation);
        }
    }
    kept.save()
}

/// The default weights of both rankings, with some of them changed.
fn varied(changes: &str) -> Result<(Weights, RerankWeights)> {
    let mut first = serde_json::to_value(Weights::default())?;
    let mut second = serde_json::to_value(RerankWeights::default())?;
    for change in changes.split(',').filter(|change| !change.is_empty()) {
        let (name, value) = change.split_once('=').ok_or("expected NAME=VALUE")?;
        *first.get_mut(name).or(second.get_mut(name)).ok_or(format!("no weight {name}"))? =
            value.parse()?;
    }
    Ok((serde_json::from_value(first)?, serde_json::from_value(second)?))
}

impl Tally {
    /// False if there is evidence, and the quote does not hold it.
    fn add<'a>(
        &mut self,
        row: &Row,
        is_follow_up: bool,
        quote: &str,
        passages: impl Iterator<Item = &'a str>,
    ) -> bool {
        if row.evidence.is_empty() {
            return true;
        }
        let holds = |text: &str| row.evidence.iter().any(|it| letters(text).contains(&letters(it)));
        let mut spent = 0.0;
        let mut first = passages.take_while(|text| {
            spent += proviso_search::size(text);
            spent <= FIRST_TOKENS
        });
        self.answerable += 1;
        self.first_quote += u32::from(holds(quote));
        self.first_tokens += u32::from(first.any(holds));
        self.follow_ups += u32::from(is_follow_up);
        self.follow_ups_first += u32::from(is_follow_up && holds(quote));
        self.quote_tokens += proviso_search::size(quote);
        holds(quote)
    }

    fn print(&self, set: &Path, variation: &str) {
        let percent = |count: u32| 100.0 * count as f32 / self.answerable as f32;
        println!(
            "{:<12} {} questions: first quote {:.0}% ({:.0} tokens; follow-ups {}/{}), first {FIRST_TOKENS} tokens {:.0}%  {variation}",
            set.file_name().unwrap_or_default().to_string_lossy(),
            self.answerable,
            percent(self.first_quote),
            self.quote_tokens / self.answerable as f32,
            self.follow_ups_first,
            self.follow_ups,
            percent(self.first_tokens),
        );
    }
}

fn letters(text: &str) -> String {
    fold_case(text).replace(|c: char| !c.is_alphanumeric(), "")
}
