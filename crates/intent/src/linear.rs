//! Logistic regression over the intents.

use crate::Intent;

const INTENTS: usize = Intent::ALL.len();

/// Each feature's number and value.
pub type Features = Vec<(usize, f32)>;
/// One for each of [`Intent::ALL`]. They add up to 1.
pub type Chances = [f32; INTENTS];

/// The bytes of a scale, and then for each feature a signed byte for each intent.
pub struct Linear<'a>(pub &'a [u8]);

impl Linear<'_> {
    pub fn chances(&self, features: &Features) -> Chances {
        let (scale, weights) = self.0.split_first_chunk().unwrap_or((&[0; 4], &[]));
        let (scale, weights) = (f32::from_le_bytes(*scale), weights.as_chunks::<INTENTS>().0);
        Linear::chances_by(features, |feature| {
            weights
                .get(feature)
                .unwrap_or(&[0; INTENTS])
                .map(|it| f32::from(it.cast_signed()) * scale)
        })
    }

    /// `weights` gives those of one feature.
    pub fn chances_by(features: &Features, weights: impl Fn(usize) -> [f32; INTENTS]) -> Chances {
        let mut scores = [0.0; INTENTS];
        for &(feature, value) in features {
            scores
                .iter_mut()
                .zip(weights(feature))
                .for_each(|(score, weight)| *score += weight * value);
        }
        let best = scores.into_iter().fold(f32::MIN, f32::max);
        let odds = scores.map(|score| (score - best).exp());
        odds.map(|it| it / odds.iter().sum::<f32>())
    }

    pub fn pack(weights: &[[f32; INTENTS]]) -> Vec<u8> {
        let weights = weights.as_flattened();
        let scale = weights.iter().fold(f32::EPSILON, |most, it| most.max(it.abs())) / 127.0;
        let bytes = weights.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned());
        scale.to_le_bytes().into_iter().chain(bytes).collect()
    }
}
