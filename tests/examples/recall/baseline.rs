//! The plain recipe: fixed chunks, ranked by BM25 on the latest question alone.

use std::collections::{BTreeSet, HashMap};

use proviso_engine::context::Tokenizer;
use proviso_engine::search::terms;

const CHARACTERS: usize = 512;
/// The rest of a budget is taken to go on instructions, history and the question.
const PERCENT_FOR_CHUNKS: u32 = 80;
const K1: f64 = 1.2;
const B: f64 = 0.75;

#[derive(Default)]
pub struct Chunks {
    texts: Vec<(String, u32)>,
    lengths: Vec<f64>,
    counts: HashMap<String, HashMap<usize, f64>>,
}

impl Chunks {
    pub fn new(documents: &[String]) -> Chunks {
        let mut chunks = Chunks::default();
        for document in documents {
            for text in
                document.chars().collect::<Vec<_>>().chunks(CHARACTERS).map(String::from_iter)
            {
                let (terms, tokens) = (terms(&text), Tokenizer::O200k.count(&text));
                chunks.lengths.push(terms.len() as f64);
                for term in terms {
                    *chunks
                        .counts
                        .entry(term)
                        .or_default()
                        .entry(chunks.texts.len())
                        .or_default() += 1.0;
                }
                chunks.texts.push((text, tokens));
            }
        }
        chunks
    }

    /// The best chunks that fit, in reading order.
    pub fn best(&self, question: &str, budget: u32) -> String {
        let total = self.texts.len() as f64;
        let mean = self.lengths.iter().sum::<f64>() / total;
        let mut scores = vec![0.0; self.texts.len()];
        for counts in
            BTreeSet::from_iter(terms(question)).iter().filter_map(|term| self.counts.get(term))
        {
            let rarity = ((total + 1.0) / (counts.len() as f64 + 0.5)).ln();
            for (&chunk, count) in counts {
                scores[chunk] +=
                    rarity * count / (count + K1 * (1.0 - B + B * self.lengths[chunk] / mean));
            }
        }
        let mut order: Vec<_> = (0..scores.len()).collect();
        order.sort_by(|&a, &b| f64::total_cmp(&scores[b], &scores[a]));
        let mut spent = 0;
        let taken = order.into_iter().take_while(|&chunk| {
            spent += self.texts[chunk].1;
            spent <= budget * PERCENT_FOR_CHUNKS / 100
        });
        BTreeSet::from_iter(taken).into_iter().map(|chunk| self.texts[chunk].0.as_str()).collect()
    }
}
