//! Fits the two models to the examples in `assets/intents`, and writes their weights there. It first
//! prints how each does on examples that were held out in turn. It needs `proviso models fetch`.

use std::error::Error;
use std::fs;
use std::path::Path;

use proviso_context::Intent;
use proviso_intent::{Chances, Features, Linear, WORD_FEATURES, meaning_features, word_features};
use proviso_search::Models;

const FOLDS: usize = 4;
const RATE: f32 = 1.5;
const PASSES: usize = 25;
/// Steps through the examples in an order that mixes the intents. It is a prime.
const STRIDE: usize = 7_919;

struct Example {
    intent: usize,
    words: Features,
    meaning: Features,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, models) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/intents"),
        Models::in_default_cache(),
    );
    let mut examples = Vec::new();
    for (intent, (name, _)) in Intent::ALL.into_iter().enumerate() {
        for message in fs::read_to_string(folder.join(format!("{name}.txt")))?.lines() {
            let meaning = meaning_features(&models.meaning(message)?);
            examples.push(Example { intent, words: word_features(message), meaning });
        }
    }

    // For words alone, and then with meaning: those that are right, and the questions that are lost.
    let mut counts = [(0, 0); 2];
    for fold in 0..FOLDS {
        let (held, rest): (Vec<_>, Vec<_>) =
            examples.iter().enumerate().partition(|(n, _)| n % FOLDS == fold);
        let [words, meaning] = fit_both(&Vec::from_iter(rest.into_iter().map(|(_, it)| it)));
        for (_, example) in held {
            let by_meaning = [None, Some(Linear(&meaning).chances(&example.meaning))];
            for ((right, lost), by_meaning) in counts.iter_mut().zip(by_meaning) {
                let taken =
                    proviso_intent::likeliest(Linear(&words).chances(&example.words), || {
                        by_meaning
                    });
                let meant = Intent::ALL[example.intent].1;
                *right += usize::from(taken == meant);
                *lost += usize::from(taken != meant && meant == Intent::Question);
            }
        }
    }
    for (by, (right, lost)) in ["words", "words and meaning"].into_iter().zip(counts) {
        println!(
            "By {by}: {right} of {} right, and {lost} questions taken for something else",
            examples.len()
        );
    }

    let [words, meaning] = fit_both(&Vec::from_iter(&examples));
    fs::write(folder.join("by-words.weights"), words)?;
    Ok(fs::write(folder.join("by-meaning.weights"), meaning)?)
}

fn fit_both(examples: &[&Example]) -> [Vec<u8>; 2] {
    let words = Vec::from_iter(examples.iter().map(|it| (it.intent, it.words.clone())));
    [fit(&words, WORD_FEATURES), fit_meaning(examples)].map(|weights| Linear::pack(&weights))
}

/// All embeddings lie close together, so it is their spread around the mean that is fitted.
fn fit_meaning(examples: &[&Example]) -> Vec<Chances> {
    let mut mean = vec![0.0; examples[0].meaning.len()];
    for &(feature, value) in examples.iter().flat_map(|it| &it.meaning[1..]) {
        mean[feature] += value / examples.len() as f32;
    }
    let spread = (1.0 - mean.iter().map(|it| it * it).sum::<f32>()).sqrt();
    let centre = |&(feature, value): &(usize, f32)| (feature, (value - mean[feature]) / spread);
    let centred = examples.iter().map(|it| (it.intent, it.meaning.iter().map(centre).collect()));
    let mut weights = fit(&Vec::from_iter(centred), mean.len());
    weights.as_flattened_mut().iter_mut().for_each(|weight| *weight /= spread);
    for intent in 0..Intent::ALL.len() {
        weights[0][intent] -=
            weights.iter().zip(&mean).map(|(it, mean)| it[intent] * mean).sum::<f32>();
    }
    weights
}

/// By stochastic gradient descent. The number of passes is all that holds the weights back.
fn fit(examples: &[(usize, Features)], size: usize) -> Vec<Chances> {
    let (mut weights, steps) = (vec![[0.0; Intent::ALL.len()]; size], PASSES * examples.len());
    for step in 0..steps {
        let (intent, features) = &examples[step * STRIDE % examples.len()];
        let mut errors = Linear::chances_by(features, |feature| weights[feature]);
        errors[*intent] -= 1.0;
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for &(feature, value) in features {
            weights[feature]
                .iter_mut()
                .zip(errors)
                .for_each(|(weight, error)| *weight -= rate * error * value);
        }
    }
    weights
}
