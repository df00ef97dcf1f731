//! Picks each next token: the likeliest that the grammar allows.

use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::sampling::LlamaSampler;
use llama_cpp_2::token::LlamaToken;
use llama_cpp_2::token::data::LlamaTokenData;
use llama_cpp_2::token::data_array::LlamaTokenDataArray;

use crate::chat::Error;

pub struct Sampler {
    grammar: Option<LlamaSampler>,
}

impl Sampler {
    pub fn new(model: &LlamaModel, grammar: Option<&str>) -> Result<Sampler, Error> {
        let grammar = grammar.map(|rules| LlamaSampler::grammar(model, rules, "root"));
        Ok(Sampler { grammar: grammar.transpose().map_err(|_| Error::Grammar)? })
    }

    pub fn best(&mut self, scores: &[f32]) -> Result<LlamaToken, Error> {
        // Putting the whole vocabulary to the grammar costs as much as running the model.
        let favourite = self.allowed(favourite(scores)).pop();
        let best =
            favourite.or_else(|| self.allowed(candidates(scores)).into_iter().max_by(by_score));
        Ok(best.ok_or(Error::Grammar)?.id())
    }

    /// The `count` likeliest tokens, each with its share among all that are allowed.
    pub fn likeliest(&mut self, scores: &[f32], count: usize) -> Vec<(LlamaToken, f32)> {
        if count == 0 {
            return Vec::new();
        }
        let mut allowed = self.allowed(candidates(scores));
        allowed.sort_by(|a, b| b.logit().total_cmp(&a.logit()));
        let top = allowed.first().map_or(0.0, LlamaTokenData::logit);
        let weight = |token: &LlamaTokenData| (token.logit() - top).exp();
        let total: f32 = allowed.iter().map(weight).sum();
        allowed.iter().take(count).map(|token| (token.id(), weight(token) / total)).collect()
    }

    pub fn accept(&mut self, token: LlamaToken) {
        if let Some(grammar) = &mut self.grammar {
            grammar.accept(token);
        }
    }

    fn allowed(&mut self, tokens: impl IntoIterator<Item = LlamaTokenData>) -> Vec<LlamaTokenData> {
        let mut tokens = LlamaTokenDataArray::from_iter(tokens, false);
        if let Some(grammar) = &mut self.grammar {
            grammar.apply(&mut tokens);
        }
        tokens.data.retain(|token| token.logit().is_finite());
        tokens.data
    }
}

/// The likeliest token, whatever the grammar.
pub fn favourite(scores: &[f32]) -> Option<LlamaTokenData> {
    candidates(scores).max_by(by_score)
}

fn by_score(a: &LlamaTokenData, b: &LlamaTokenData) -> std::cmp::Ordering {
    a.logit().total_cmp(&b.logit())
}

fn candidates(scores: &[f32]) -> impl Iterator<Item = LlamaTokenData> {
    (0..).zip(scores).map(|(id, &score)| LlamaTokenData::new(LlamaToken(id), score, 0.0))
}
