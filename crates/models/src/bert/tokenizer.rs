//! Text becomes token ids.
//!
//! The `tokenizers` crate does all of it for WordPiece models. Its trie of the multilingual model's
//! 250,000 pieces takes most of a second and 300 MB to build, and the command line would pay that
//! for every question, so for those models a hash map here takes the trie's place.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use tokenizers::{
    Normalizer, NormalizerWrapper, OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer,
    PreTokenizerWrapper, Result, TruncationParams,
};

use super::files::{Error, TOKENIZER};

const MAX_TOKENS: usize = 256;
/// SentencePiece's limit, in characters.
const LONGEST_PIECE: usize = 16;
/// Below the log probability of any piece.
const UNKNOWN_SCORE: f32 = -30.0;

pub enum Tokenizer {
    Library(Box<tokenizers::Tokenizer>),
    Unigram(Box<Unigram>),
}

impl Tokenizer {
    pub fn load(folder: &Path) -> std::result::Result<Tokenizer, Error> {
        Ok(Tokenizer::read(&std::fs::read(folder.join(TOKENIZER))?)?)
    }

    fn read(json: &[u8]) -> Result<Tokenizer> {
        if let Ok(unigram) = serde_json::from_slice(json) {
            return Ok(Tokenizer::Unigram(unigram));
        }
        let mut tokenizer = tokenizers::Tokenizer::from_bytes(json)?;
        let truncation = TruncationParams { max_length: MAX_TOKENS, ..Default::default() };
        tokenizer.with_padding(None).with_truncation(Some(truncation))?;
        Ok(Tokenizer::Library(Box::new(tokenizer)))
    }

    pub fn single(&self, text: &str) -> Result<Vec<u32>> {
        match self {
            Tokenizer::Library(library) => Ok(library.encode_fast(text, true)?.get_ids().to_vec()),
            Tokenizer::Unigram(unigram) => {
                let mut ids = unigram.ids(text)?;
                ids.truncate(MAX_TOKENS - 2);
                Ok([unigram.marker("<s>")?, ids, unigram.marker("</s>")?].concat())
            }
        }
    }

    pub fn pair(&self, first: &str, second: &str) -> Result<Vec<u32>> {
        let Tokenizer::Unigram(unigram) = self else {
            return Err("a reranker's tokenizer must be a unigram model".into());
        };
        let (mut first, mut second) = (unigram.ids(first)?, unigram.ids(second)?);
        let room = MAX_TOKENS - 4;
        first.truncate(room - second.len().min(room / 2));
        second.truncate(room - first.len());
        let end = unigram.marker("</s>")?;
        Ok([unigram.marker("<s>")?, first, end.repeat(2), second, end].concat())
    }
}

#[derive(Deserialize)]
pub struct Unigram {
    normalizer: NormalizerWrapper,
    pre_tokenizer: PreTokenizerWrapper,
    model: Pieces,
}

#[derive(Deserialize)]
#[serde(from = "PieceList")]
struct Pieces {
    unknown: u32,
    ids_and_scores: HashMap<Box<str>, (u32, f32)>,
}

#[derive(Deserialize)]
struct PieceList {
    unk_id: u32,
    vocab: Vec<(Box<str>, f32)>,
}

impl From<PieceList> for Pieces {
    fn from(list: PieceList) -> Pieces {
        let pieces = (0..).zip(list.vocab).map(|(id, (piece, score))| (piece, (id, score)));
        Pieces { unknown: list.unk_id, ids_and_scores: pieces.collect() }
    }
}

impl Unigram {
    fn ids(&self, text: &str) -> Result<Vec<u32>> {
        let mut words = PreTokenizedString::from(text);
        words.normalize(|text| self.normalizer.normalize(text))?;
        self.pre_tokenizer.pre_tokenize(&mut words)?;
        let words = words.get_splits(OffsetReferential::Normalized, OffsetType::None);
        Ok(words.iter().flat_map(|(word, ..)| self.model.split(word)).take(MAX_TOKENS).collect())
    }

    fn marker(&self, piece: &str) -> Result<Vec<u32>> {
        let &(id, _) = self.model.ids_and_scores.get(piece).ok_or("a marker is missing")?;
        Ok(vec![id])
    }
}

impl Pieces {
    /// The likeliest way to spell `word` in pieces, by Viterbi's algorithm from its end.
    fn split(&self, word: &str) -> Vec<u32> {
        let bounds: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let last = bounds.len() - 1;
        // For the rest of the word from each character: its score, first piece, and that piece's end.
        let mut best = vec![(0.0, self.unknown, last); bounds.len()];
        for start in (0..last).rev() {
            best[start] = (best[start + 1].0 + UNKNOWN_SCORE, self.unknown, start + 1);
            for end in start + 1..=last.min(start + LONGEST_PIECE) {
                if let Some(&(id, score)) =
                    self.ids_and_scores.get(&word[bounds[start]..bounds[end]])
                    && score + best[end].0 > best[start].0
                {
                    best[start] = (score + best[end].0, id, end);
                }
            }
        }
        let starts = std::iter::successors(Some(0), |&start| Some(best[start].2));
        let mut ids: Vec<_> =
            starts.take_while(|&start| start < last).map(|at| best[at].1).collect();
        ids.dedup_by(|a, b| *a == self.unknown && *b == self.unknown);
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODEL: &str = r#"{
        "normalizer": {"type": "NFKC"},
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"},
        "post_processor": {"type": "BertProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
        "model": {"type": "Unigram", "unk_id": 2, "vocab": [
            ["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -3], ["违", -9], ["约", -8], ["金", -7],
            ["违约", -10], ["约金", -9.5], ["▁re", -6], ["nt", -6], ["▁rent", -13], ["s", -4]]}}"#;

    #[test]
    fn pieces_are_those_that_the_library_chooses() {
        let ours = Tokenizer::read(MODEL.as_bytes()).unwrap();
        assert!(matches!(ours, Tokenizer::Unigram(_)));
        let library = tokenizers::Tokenizer::from_bytes(MODEL).unwrap();
        for text in ["", "违约金", "ｒents 金违约", "rent罕见字金 ?"] {
            assert_eq!(ours.single(text).unwrap(), library.encode(text, true).unwrap().get_ids());
        }
    }
}
